"""How the ball leaves a right-hander's hand."""

import math
from dataclasses import dataclass

from bowling_nb.errors import BowlingError, check_number, quote
from bowling_nb.real_lane.equipment import (
    BALL_RADIUS,
    BOARDS,
    HEAVIEST_BALL,
    USUAL_BALL,
    board_x,
    heading,
)

LIMITS = {
    "speed": (0.1, 15, "m/s"),
    "rpm": (-1000, 1000, ""),
    "axis_rotation": (-180, 180, "degrees"),
    "axis_tilt": (0, 90, "degrees"),
    "board": (1, BOARDS, ""),
    "angle": (-10, 10, "degrees"),
    "mass": (1, HEAVIEST_BALL, "kg"),
    "gyration_radius": (0.01, BALL_RADIUS, "m"),
}


@dataclass(frozen=True)
class Release:
    """A ball at the foul line. The defaults find the pocket on the house oil."""

    speed: float = 8
    rpm: float = 300  # Negative for backspin.
    axis_rotation: float = 55  # 0 spins straight ahead, 90 straight to the left.
    axis_tilt: float = 13  # 90 spins like a top.
    board: float = 15
    angle: float = 2  # Positive is outward, to the right.
    mass: float = USUAL_BALL
    gyration_radius: float = 0.0635

    def __post_init__(self) -> None:
        for name, limits in LIMITS.items():
            object.__setattr__(self, name, check_number(name, getattr(self, name), *limits))


def check_release(release: object) -> Release:
    """The release to bowl: the usual one for None."""
    if not isinstance(release, Release | None):
        raise BowlingError(f"release must be a real_lane.Release, not {quote(release)}.")
    return release or Release()


@dataclass(frozen=True)
class Ball:
    """A ball on the move."""

    position: complex
    velocity: complex
    spin: complex  # The velocity at which its spin would roll it.
    mass: float
    inertia: float  # k = I / (m R²), which is 2/5 for a uniform ball.
    twist: float = 0  # Radians a second, like a top. Positive is anticlockwise from above.

    @classmethod
    def released(cls, release: Release) -> "Ball":
        """The ball as it crosses the foul line."""
        rolling_speed = rim_speed(release.rpm) * math.cos(math.radians(release.axis_tilt))
        return cls(
            position=complex(board_x(release.board)),
            velocity=release.speed * heading(-release.angle),
            spin=rolling_speed * heading(release.axis_rotation - release.angle),
            mass=release.mass,
            inertia=(release.gyration_radius / BALL_RADIUS) ** 2,
        )

    @property
    def slip(self) -> complex:
        """How fast the bottom of the ball slides over the lane."""
        return self.velocity - self.spin


def rim_speed(rpm: float) -> float:
    """How fast a spinning ball's equator moves round its centre."""
    return rpm / 60 * math.tau * BALL_RADIUS
