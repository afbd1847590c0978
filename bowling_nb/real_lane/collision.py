"""Two smooth bodies meet: momentum is conserved, and restitution says how well they bounce."""

import math
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowling_nb.errors import BowlingError, check_list, check_number, is_list, quote

Vector = NDArray[np.float64]

_LIGHTEST, _HEAVIEST, _FASTEST = 1e-6, 1e6, 1e6


@overload
def collide(
    m1: float, v1: float, m2: float, v2: float, restitution: float, normal: None = None
) -> tuple[float, float]: ...


@overload
def collide(
    m1: float, v1: ArrayLike, m2: float, v2: ArrayLike, restitution: float, normal: ArrayLike
) -> tuple[Vector, Vector]: ...


def collide(
    m1: float, v1: Any, m2: float, v2: Any, restitution: float, normal: Any = None
) -> tuple[float, float] | tuple[Vector, Vector]:
    """The velocities of two bodies after they collide.

    Head-on, velocities are numbers. For a glancing hit they are pairs (x, y), and `normal` is the
    line through the two centres, of any length and pointing either way.

    >>> ball, pin = collide(6.8, 1.0, 1.588, 0.0, restitution=0.67)
    >>> round(ball, 3), round(pin, 3)
    (0.684, 1.354)
    """
    m1 = check_number("m1", m1, _LIGHTEST, _HEAVIEST, "kg")
    m2 = check_number("m2", m2, _LIGHTEST, _HEAVIEST, "kg")
    restitution = check_number("restitution", restitution, 0, 1)
    if normal is None:
        v1, v2 = _check_speed("v1", v1), _check_speed("v2", v2)
        closing = v1 - v2
    else:
        v1, v2 = _check_pair("v1", v1), _check_pair("v2", v2)
        line = _check_direction(normal)
        closing = line * ((v1 - v2) @ line)  # Smooth bodies can push only along this line.
    impulse = (1 + restitution) * closing * m1 * m2 / (m1 + m2)
    return v1 - impulse / m1, v2 + impulse / m2


def _check_speed(name: str, value: object) -> float:
    if is_list(value):
        raise BowlingError(
            f"{name} must be one number for a head-on hit, not {quote(value)}. "
            "For a glancing hit, also give normal, the line through the two centres."
        )
    return check_number(name, value, -_FASTEST, _FASTEST, "m/s")


def _check_pair(name: str, value: object) -> Vector:
    parts = check_list(name, value) if is_list(value) else []
    if len(parts) != 2:
        raise BowlingError(f"{name} must be a pair (x, y) for a glancing hit, not {quote(value)}.")
    return np.array([check_number(f"Each part of {name}", x, -_FASTEST, _FASTEST) for x in parts])


def _check_direction(normal: object) -> Vector:
    line = _check_pair("normal", normal)
    if not line.any():
        raise BowlingError("normal must point somewhere, so it cannot be (0, 0).")
    line /= abs(line).max()  # The length of a tiny vector cannot be found accurately.
    return line / math.hypot(*line)
