"""The release whose path passes closest to measured points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowling_nb.errors import BowlingError, quote
from bowling_nb.real_lane.equipment import BALL_RADIUS, BOARDS, LANE_EDGE, LANE_LENGTH, board_at
from bowling_nb.real_lane.oil import Oil, check_oil
from bowling_nb.real_lane.path import follow
from bowling_nb.real_lane.release import Ball, Release

Numbers = NDArray[np.float64]

FEWEST_POINTS, MOST_POINTS = 8, 10_000
FITTED = {"rpm": (0, 700), "axis_rotation": (-90, 90), "board": (1, BOARDS), "angle": (-10, 10)}
_LOW, _HIGH = np.array(list(FITTED.values()), float).T
_SHORTEST = 2  # Metres of lane that the points must cover.
_NEAR = 0.02  # Metres. A point that is much further than this from the path has little say.
_FIRST_SPINS = ((200, 30), (400, 60), (200, -30), (400, -60))  # For either hand.
_LOOSE = 0.05  # Of a value's range: the points hardly constrain one that is less sure than this.


@dataclass(frozen=True)
class Fit:
    """What `fit` returns. Of the release, only the values named in `FITTED` were fitted."""

    release: Release
    miss: float  # The median distance across the lane from a point to the path, in metres.
    loose: tuple[str, ...]  # Fitted values that the points hardly constrain, or push to a limit.
    oil: Oil = field(repr=False)

    @property
    def assumed(self) -> dict[str, object]:
        """The values that a path cannot tell, and that the fit took as given."""
        given = {name: value for name, value in vars(self.release).items() if name not in FITTED}
        return given | {"oil": self.oil}

    def across(self, down: ArrayLike) -> Numbers:
        """The path, in metres right of the middle, at these distances from the foul line."""
        return path_across(self.release, self.oil, down)


def path_across(release: Release, oil: Oil, down: ArrayLike) -> Numbers:
    """Where a ball that never turns back is. Past the lane's end or edge, it goes straight on."""
    stretches, _ = follow(Ball.released(release), oil)
    balls = [*(s.ball for s in stretches), stretches[-1].last_ball]
    starts = np.array([ball.position for ball in balls])
    at = np.maximum(np.searchsorted(starts.imag, np.asarray(down, float)) - 1, 0)
    velocity = np.array([ball.velocity for ball in balls])[at]
    gain = np.array([*(s.acceleration for s in stretches), 0])[at]
    gap = np.asarray(down, float) - starts.imag[at]
    arrival = np.sqrt(np.maximum(velocity.imag**2 + 2 * gain.imag * gap, 0))
    time = 2 * gap / (velocity.imag + arrival)
    across: Numbers = (starts[at] + velocity * time + gain * time**2 / 2).real
    return across


def fit(
    down: Iterable[float | None],
    across: Iterable[float | None],
    oil: str | Oil = "house",
    speed: float = 8.0,
) -> Fit:
    """Fit rpm, axis rotation, board and angle to points, given the oil and the speed in m/s.

    `down` is metres from the foul line, and `across` metres right of the middle of the lane.
    None and NaN are blanks.
    """
    pattern, given = check_oil(oil), Release(speed=speed)
    y, x = _on_the_lane(down, across)

    def release(shares: Numbers) -> Release:
        values = (_LOW + shares * (_HIGH - _LOW)).tolist()
        return replace(given, **dict(zip(FITTED, values, strict=True)))

    def misses(shares: Numbers) -> Numbers:
        return path_across(release(shares), pattern, y) - x

    # The early path is nearly straight, and medians find its line despite any wild points.
    first, second, *_ = np.array_split(np.column_stack([y, x]), 4)
    (y1, x1), (y2, x2) = np.median(first, axis=0), np.median(second, axis=0)
    heading = np.arctan2(x2 - x1, y2 - y1)
    line = board_at(x1 - y1 * np.tan(heading)), np.degrees(heading)
    guesses = ((np.array([*spin, *line]) - _LOW) / (_HIGH - _LOW) for spin in _FIRST_SPINS)
    tries = (_descend(misses, guess.clip(0, 1)) for guess in guesses)
    best = min(tries, key=lambda shares: _loss(misses(shares)))

    miss, slopes = float(np.median(abs(misses(best)))), _slopes(misses, best)
    # A camera's errors run together, so the points count as only a few separate measurements.
    certainty = slopes.T @ slopes * FEWEST_POINTS / len(y) / max(miss, 0.001) ** 2
    doubts = np.sqrt(np.diag(np.linalg.inv(certainty + np.eye(len(best)))))
    is_loose = (doubts > _LOOSE) | (best == 0) | (best == 1)
    loose = tuple(name for name, it in zip(FITTED, is_loose, strict=True) if it)
    return Fit(release(best), miss, loose, pattern)


def _on_the_lane(down: Any, across: Any) -> tuple[Numbers, Numbers]:
    """The usable points, in order down the lane."""
    y, x = _numbers("down", down), _numbers("across", across)
    if len(y) != len(x):
        raise BowlingError(f"down has {len(y)} numbers and across has {len(x)}. They must pair up.")
    on = (y >= 0) & (y <= LANE_LENGTH) & (abs(x) <= LANE_EDGE + BALL_RADIUS)
    if on.sum() < np.sum(~np.isnan(y) & ~np.isnan(x)) / 2:
        raise BowlingError(
            "Most of the points are off the lane. They must be in metres: down the lane from the "
            "foul line, and across from its middle."
        )
    if on.sum() < FEWEST_POINTS:
        raise BowlingError(f"A fit needs {FEWEST_POINTS} points on the lane, not {on.sum()}.")
    if np.ptp(y[on]) < _SHORTEST:
        raise BowlingError(f"The points must cover at least {_SHORTEST} m of the lane.")
    order = np.argsort(y[on])
    return y[on][order], x[on][order]


def _numbers(name: str, values: Any) -> Numbers:
    try:
        numbers = np.fromiter(islice(values, MOST_POINTS + 1), float)
    except (TypeError, ValueError, OverflowError):
        raise BowlingError(f"{name} must be a list of numbers, not {quote(values)}.") from None
    if len(numbers) > MOST_POINTS:
        raise BowlingError(f"A fit takes at most {MOST_POINTS:,} points.")
    return numbers


def _loss(misses: Numbers) -> float:
    """Cauchy's loss, which grows only slowly for a wild point."""
    return float(np.log1p((misses / _NEAR) ** 2).sum())


def _slopes(misses: Callable[[Numbers], Numbers], shares: Numbers) -> Numbers:
    here, nudges = misses(shares), np.diag(np.where(shares < 0.5, 1e-6, -1e-6))
    return np.column_stack([(misses(shares + nudge) - here) / nudge.sum() for nudge in nudges])


def _descend(misses: Callable[[Numbers], Numbers], shares: Numbers) -> Numbers:
    """Levenberg and Marquardt's method, with each value as a share of its range."""
    damping, now = 1e-2, misses(shares)
    for _ in range(40):
        slopes, weights = _slopes(misses, shares), 1 / (1 + (now / _NEAR) ** 2)
        downhill = -slopes.T @ (weights * now)
        free = ~((shares == 0) & (downhill < 0) | (shares == 1) & (downhill > 0))
        curve = (slopes * free).T @ (slopes * free * weights[:, None])
        for _ in range(10):
            step = np.linalg.solve(curve + damping * np.eye(len(shares)), downhill * free)
            moved = (shares + step).clip(0, 1)
            if (gain := _loss(now) - _loss(then := misses(moved))) > 0:
                break
            damping *= 5
        else:
            break
        shares, now, damping = moved, then, damping / 5
        if gain < 1e-4 * _loss(now) + 1e-7:
            break
    return shares
