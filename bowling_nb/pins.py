"""The triangle of ten pins, as all three games see it.

7 8 9 10
 4 5 6
  2 3
   1
"""

from collections.abc import Iterable
from itertools import pairwise

ROWS = ((1,), (2, 3), (4, 5, 6), (7, 8, 9, 10))
PINS = tuple(pin for row in ROWS for pin in row)
HEAD_PIN = 1

# Columns are half a pin spacing wide and counted from the head pin; rows are counted back from it.
_GRID = {
    pin: (2 * place - row, row) for row, pins in enumerate(ROWS) for place, pin in enumerate(pins)
}
NEIGHBOURS = {
    pin: frozenset(
        other
        for other, (across, back) in _GRID.items()
        if (abs(across - column), abs(back - row)) in ((2, 0), (1, 1))  # Beside it, or diagonal.
    )
    for pin, (column, row) in _GRID.items()
}


def spots(pin_spacing: float, row_spacing: float) -> dict[int, tuple[float, float]]:
    """Where each pin stands: how far to the right of the head pin, and how far behind it."""
    return {
        pin: (column * pin_spacing / 2, row * row_spacing) for pin, (column, row) in _GRID.items()
    }


def is_split(standing: Iterable[int]) -> bool:
    """Is the head pin down, with a gap between the standing pins (7-10) or just ahead (5-6)?"""
    cells = {_GRID[pin] for pin in standing}
    if _GRID[HEAD_PIN] in cells:
        return False
    columns = sorted({column for column, _ in cells})
    gap_between = any(right - left > 1 for left, right in pairwise(columns))
    gap_ahead = any(
        (column + 2, row) in cells and (column + 1, row - 1) not in cells for column, row in cells
    )
    return gap_between or gap_ahead


def name_pins(pins: Iterable[int]) -> str:
    """Pins as bowlers name them: 7-10."""
    return "-".join(map(str, sorted(pins)))
