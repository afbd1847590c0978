"""Every throw at one rack, on a grid of aims and powers, for a perfect hand or a shaky one."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowling_nb.arcade.many_rolls import pinfall
from bowling_nb.arcade.physics import FULL_RACK, Rack
from bowling_nb.arcade.timing import BAR, MARKER

AIMS = np.arange(-100, 101) / 100
POWERS = np.arange(101) / 100
_SMALL_SLIP = 30  # Milliseconds. Of throws that do equally well, the best forgives this most.


class ThrowMap(NamedTuple):
    """What a player can expect from going for each throw. Arrays are [power, aim]."""

    rack: Rack
    timing_error: float
    pins: NDArray[np.float64]  # The average number felled.
    cleared: NDArray[np.float64]  # The chance that none is left.

    def at(self, aim: float, power: float) -> tuple[float, float]:
        """The average pins and the chance of clearing, at the nearest point of the grid."""
        cell = abs(POWERS - power).argmin(), abs(AIMS - aim).argmin()
        return float(self.pins[cell]), float(self.cleared[cell])

    @property
    def best(self) -> tuple[float, float]:
        """The aim and power that fell the most pins on average."""
        forgiving = throw_map(self.rack, self.timing_error + _SMALL_SLIP).pins
        # Rounded, so that mirrored throws tie, and the one on the right is always chosen.
        order = np.lexsort([forgiving.round(9).ravel(), self.pins.round(9).ravel()])
        power, aim = divmod(int(order[-1]), len(AIMS))
        return float(AIMS[aim]), float(POWERS[power])


@lru_cache(maxsize=8)
def throw_map(rack: Rack = FULL_RACK, timing_error: float = 0) -> ThrowMap:
    """The map for taps that are out by `timing_error` milliseconds, as a standard deviation."""
    knocked = _knocked(rack)
    across, up = MARKER.scatter(len(AIMS), timing_error), BAR.scatter(len(POWERS), timing_error)
    pins, cleared = (up @ grid @ across.T for grid in (knocked, knocked == len(rack.standing)))
    return ThrowMap(rack, timing_error, pins, cleared.clip(0, 1))


@lru_cache(maxsize=8)
def _knocked(rack: Rack) -> NDArray[np.int64]:
    return pinfall(AIMS, POWERS[:, None], rack)
