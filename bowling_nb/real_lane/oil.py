"""Oil, as a grid of friction over the lane."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from bowling_nb.errors import BowlingError, check_choice, check_list, check_number, is_list, quote
from bowling_nb.real_lane.equipment import BOARDS, DRY, FOOT, LANE_LENGTH, OILED


@dataclass(frozen=True, init=False, eq=False)
class Oil:
    """Coefficients of friction, in rows from the foul line to the head pin.

    A row is one number for the whole width, or a list of equal strips from the right edge to the
    left: 39 of them are the boards. `ends` says where each row but the last ends, in metres.
    Without it, the rows are equally long.

    >>> Oil([0.04, 0.2], ends=[12.0])
    <Oil: 2 by 1, friction 0.04 to 0.2>
    """

    friction: tuple[tuple[float, ...], ...]  # With every row at full width.
    ends: tuple[float, ...]

    def __init__(
        self, friction: Iterable[float | Iterable[float]], ends: Iterable[float] | None = None
    ) -> None:
        rows = [_check_row(row) for row in check_list("friction", friction)]
        strips = max(map(len, rows))
        if any(len(row) not in (1, strips) for row in rows):
            raise BowlingError(f"Each row of friction must have 1 number or {strips}.")
        grid = tuple(row * (strips // len(row)) for row in rows)
        # Frozen fields cannot be assigned in the usual way.
        vars(self).update(friction=grid, ends=_check_ends(ends, len(rows)))

    def __repr__(self) -> str:
        grid = self.friction
        low, high = min(map(min, grid)), max(map(max, grid))
        return f"<Oil: {len(grid)} by {len(grid[0])}, friction {low:g} to {high:g}>"


def _check_row(row: object) -> tuple[float, ...]:
    strips = check_list("A row of friction", row) if is_list(row) else [row]
    return tuple(check_number("friction", strip, 0, 1) for strip in strips)


def _check_ends(ends: object, rows: int) -> tuple[float, ...]:
    if ends is None:
        return tuple(LANE_LENGTH * row / rows for row in range(1, rows))
    listed = check_list("ends", ends, fewest=0)
    checked = tuple(check_number("Each of ends", end, 0, LANE_LENGTH, "m") for end in listed)
    if len(checked) != rows - 1 or any(near >= far for near, far in pairwise(checked)):
        raise BowlingError(
            f"ends must rise, and have one distance for each row but the last ({rows - 1} here), "
            f"not {quote(list(checked))}."
        )
    return checked


def _flat(feet: float) -> Oil:
    return Oil([OILED, DRY], ends=[feet * FOOT])


def _house() -> Oil:
    """Heavy oil from the tenth board inward, thinning out towards the outer five."""
    middle, outside = 0.03, 0.07
    from_the_edge = (min(board, BOARDS + 1 - board) for board in range(1, BOARDS + 1))
    thinning = (min(max((10 - board) / 5, 0), 1) for board in from_the_edge)
    return Oil([[middle + (outside - middle) * share for share in thinning], DRY], ends=[40 * FOOT])


PATTERNS = {
    "house": _house(),
    "flat": _flat(40),
    "short": _flat(33),
    "long": _flat(47),
    "dry": Oil([DRY]),
}


def check_oil(oil: object) -> Oil:
    """An `Oil`, given one or the name of a pattern."""
    if isinstance(oil, Oil):
        return oil
    return PATTERNS[check_choice("oil, unless it is a real_lane.Oil,", oil, PATTERNS)]
