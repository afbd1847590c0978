"""One throw on a real lane, from the foul line to the last pin."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowling_nb.arrays import read_only
from bowling_nb.errors import BowlingError, check_iterable, check_seed, check_whole
from bowling_nb.pins import PINS
from bowling_nb.real_lane import rigid_bodies
from bowling_nb.real_lane.deck import PinAction, pin_action, spotted
from bowling_nb.real_lane.equipment import (
    BALL_RADIUS,
    DRY,
    LANE_LENGTH,
    OILED,
    PIN_SPOTS,
    REACH,
    board_at,
    inward_angle,
)
from bowling_nb.real_lane.oil import Oil, check_oil
from bowling_nb.real_lane.path import Outcome, Stretch, ball_reaching, follow
from bowling_nb.real_lane.release import Ball, Release, check_release, rim_speed

Phase = Literal["skid", "hook", "roll"]

HAND_OVER = LANE_LENGTH - REACH - 0.05  # Where the deck takes the ball, just short of any pin.
_SAMPLES = 200
_HOOKING_FRICTION = (OILED + DRY) / 2
_LEAST_HOOK = 0.01  # A sideways acceleration, in m/s².


@dataclass(frozen=True, eq=False)
class Shot:
    """The finished record of one throw. The arrays follow the ball as if no pin were in its way.

    Each has a row for each of `times`. Pairs are (x, y): x to the right of the middle of the
    lane, and y down the lane from the foul line.
    """

    release: Release
    oil: Oil
    outcome: Outcome  # "pins", "gutter", "came back" or "stalled".
    times: NDArray[np.float64]
    path: NDArray[np.float64]
    velocity: NDArray[np.float64]
    spin: NDArray[np.float64]  # The velocity at which the ball's spin would roll it.
    phases: tuple[Phase, ...]
    stretches: tuple[Stretch, ...]
    spots: Mapping[int, complex]  # Where each pin stood, as x + yj from the head pin's spot.

    @property
    def rack(self) -> frozenset[int]:
        """The numbers of the pins that stood before the throw."""
        return frozenset(self.spots)

    @property
    def gutter(self) -> bool:
        """Did the ball leave the lane before the head pin's row?"""
        return self.outcome == "gutter"

    @property
    def rolls_from(self) -> float | None:
        """How far down the lane the ball stops slipping, or None if it never does."""
        return next((s.ball.position.imag for s in self.stretches if s.is_rolling), None)

    @property
    def entry_board(self) -> float | None:
        """The board on which the ball reaches the head pin's row, or None if it never does."""
        return board_at(float(self.path[-1, 0])) if self.outcome == "pins" else None

    @property
    def entry_angle(self) -> float | None:
        """How many degrees to the left the ball is heading there, or None."""
        return inward_angle(complex(*self.velocity[-1])) if self.outcome == "pins" else None

    @property
    def energy(self) -> NDArray[np.float64]:
        """The ball's kinetic energy, of moving and of spinning together."""
        release, ball = self.release, self.stretches[0].ball
        spinning = ball.inertia * (np.hypot(*self.spin.T) ** 2 + _like_a_top(release) ** 2)
        moving = np.hypot(*self.velocity.T) ** 2
        return read_only(np.asarray(ball.mass / 2 * (moving + spinning)))

    @property
    def standing(self) -> frozenset[int]:
        """The numbers of the pins left standing."""
        return self.rack.difference(self.action.falls if self.action else ())

    @property
    def knocked(self) -> int:
        """How many pins fell."""
        return len(self.spots) - len(self.standing)

    @cached_property
    def action(self) -> PinAction | None:
        """What happened on the pin deck, or None if the ball never got there."""
        if self.outcome != "pins":
            return None
        start, ball = ball_reaching(self.stretches, HAND_OVER)
        twist = _like_a_top(self.release) / BALL_RADIUS
        ball = replace(ball, position=ball.position - LANE_LENGTH * 1j, twist=twist)
        return pin_action(ball, self.spots, start)

    def __repr__(self) -> str:
        if self.outcome != "pins":
            return f"Shot(outcome={self.outcome!r})"
        entry = f"entry_board={self.entry_board:.1f}, entry_angle={self.entry_angle:.1f}"
        if rigid_bodies.missing():
            return f"Shot({entry})"
        return f"Shot({entry}, standing={sorted(self.standing)})"


def throw(
    release: Release | None = None,
    oil: str | Oil = "house",
    standing: Iterable[int] | None = None,
    seed: int | None = None,
) -> Shot:
    """Bowl one ball. `oil` is "house", "flat", "short", "long", "dry" or an `Oil`.

    `standing` is the pins to bowl at, by default all ten. With a `seed`, they are set a little
    off their spots, as a pinsetter would set them.

    >>> throw(Release(rpm=0, angle=3)).gutter
    True
    """
    release, oil, rack = check_release(release), check_oil(oil), check_standing(standing)
    spots = PIN_SPOTS if seed is None else spotted(np.random.default_rng(check_seed(seed)))
    stretches, outcome = follow(Ball.released(release), oil)

    starts = np.array([stretch.start for stretch in stretches])
    # Not np.union1d, whose first call spends a tenth of a second importing numpy.ma.
    times = np.array(
        sorted({*starts.tolist(), *np.linspace(0, stretches[-1].end, _SAMPLES).tolist()})
    )
    within = np.searchsorted(starts, times, side="right") - 1
    table = [(s.ball.position, s.ball.velocity, s.ball.spin, s.acceleration) for s in stretches]
    position, velocity, spin, acceleration = np.array(table)[within].T
    # One stretch of arrays, so that every sample is worked out at once.
    balls = replace(stretches[0].ball, position=position, velocity=velocity, spin=spin)
    balls = (
        stretches[0]._replace(ball=balls, acceleration=acceleration).after(times - starts[within])
    )
    phases = [_phase(stretch) for stretch in stretches]
    return Shot(
        release,
        oil,
        outcome,
        read_only(times),
        path=_pairs(balls.position),
        velocity=_pairs(balls.velocity),
        spin=_pairs(balls.spin),
        phases=tuple(phases[index] for index in within.tolist()),
        stretches=tuple(stretches),
        spots={pin: spots[pin] for pin in sorted(rack)},
    )


def check_standing(standing: Iterable[int] | None) -> frozenset[int]:
    """The numbers of one to ten pins. None is a full rack."""
    if standing is None:
        return frozenset(PINS)
    check_iterable("standing", standing, "a list of pin numbers, such as [7, 10]")
    pins = [check_whole("a pin's number", pin, 1, 10) for pin in islice(standing, len(PINS) + 1)]
    if not 1 <= len(pins) <= len(PINS):
        raise BowlingError("standing must name from 1 to 10 pins, such as [7, 10].")
    return frozenset(pins)


def _like_a_top(release: Release) -> float:
    """The rim speed of spin about the upright axis. It rolls nothing, and friction leaves it be."""
    hand = -1 if release.axis_rotation < 0 else 1
    return hand * rim_speed(release.rpm) * math.sin(math.radians(release.axis_tilt))


def _phase(stretch: Stretch) -> Phase:
    """A slipping ball hooks where the lane is nearer dry than oiled and friction turns it."""
    if stretch.is_rolling:
        return "roll"
    velocity = stretch.ball.velocity
    turning = abs((stretch.acceleration * velocity.conjugate()).imag) > _LEAST_HOOK * abs(velocity)
    return "hook" if turning and stretch.friction > _HOOKING_FRICTION else "skid"


def _pairs(vectors: ArrayLike) -> NDArray[np.float64]:
    return read_only(np.column_stack([np.real(vectors), np.imag(vectors)]))
