"""An imperfect hand: how a tap that is early or late becomes a wrong aim or power."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowling_nb.arcade import lane
from bowling_nb.errors import check_number

LARGEST_ERROR = 1000  # Milliseconds. By then a tap lands almost anywhere.
_MS_PER_SECOND = 1000
_FURTHEST_SLIP = 5  # In standard deviations: fewer than one tap in a million is further out.


class Meter(NamedTuple):
    """The marker or the bar, which sweeps between two limits."""

    low: float
    high: float
    per_tick: float

    @property
    def per_ms(self) -> float:
        """How far it moves in a millisecond, at the game's usual speed."""
        return self.per_tick * lane.TICKS_PER_SECOND / _MS_PER_SECOND

    def tapped(self, wanted: ArrayLike, late: ArrayLike) -> NDArray[np.float64]:
        """Its value `late` milliseconds after rising through `wanted`. It turns at each limit."""
        span = self.high - self.low
        travelled = np.subtract(wanted, self.low) + np.multiply(late, self.per_ms)
        return np.asarray(self.high - abs(travelled % (2 * span) - span))

    def scatter(self, points: int, timing_error: float) -> NDArray[np.float64]:
        """For `points` even steps from limit to limit: the chance of [wanted, got].

        Taps are early or late by a normal amount, whose standard deviation is `timing_error`.
        """
        values, step = np.linspace(self.low, self.high, points, retstep=True)
        ms_per_step = step / self.per_ms
        reach = int(_FURTHEST_SLIP * check_timing_error(timing_error) / ms_per_step)
        if not reach:
            return np.identity(points)
        late = np.arange(-reach, reach + 1) * ms_per_step
        bell = np.exp(-0.5 * (late / timing_error) ** 2)
        got = np.rint((self.tapped(values[:, None], late) - self.low) / step).astype(int)
        return np.array([np.bincount(row, bell, points) for row in got]) / float(bell.sum())


MARKER = Meter(-1, 1, lane.AIM_PER_TICK)
BAR = Meter(0, 1, lane.POWER_PER_TICK)


def check_timing_error(timing_error: object) -> float:
    """The standard deviation of a tap, in milliseconds."""
    return check_number("timing error", timing_error, 0, LARGEST_ERROR, "milliseconds")
