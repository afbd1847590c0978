"""The pin deck: discs in pymunk, seen from above. Positions are measured from the head pin."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pymunk
from numpy.typing import NDArray

from bowling_nb.arrays import read_only
from bowling_nb.pins import PINS
from bowling_nb.real_lane import equipment
from bowling_nb.real_lane.equipment import DECK_LENGTH, GRAVITY, LANE_EDGE, PIN_MASS, PIN_RADIUS
from bowling_nb.real_lane.release import Ball

STEP = 0.001
STEPS_PER_FRAME = 5
FRAME = STEP * STEPS_PER_FRAME
LONGEST_ACTION = 3.0  # Seconds.
DECK_FRICTION = equipment.DRY
TOPPLING_SPEED = 0.4
FALLING_TIME = 0.1
# A fallen pin sweeps more of the deck than a standing one, so its disc grows to this radius.
# It is fitted to published strike rates: see docs/real-lane.md.
FALLEN_RADIUS = 0.089

_AT_REST = 0.001  # m/s.
_WALL_RADIUS = 0.1
# pymunk multiplies the elasticities of the two shapes that meet.
_PIN_ELASTICITY = math.sqrt(equipment.PIN_ON_PIN)


@dataclass(frozen=True, eq=False)
class PinAction:
    """What happened on the deck, a `FRAME` at a time. A body that has left the deck is at NaN."""

    falls: Mapping[int, float]  # When each fallen pin began to fall, in order.
    times: NDArray[np.float64] = field(repr=False)  # (frames,)
    ball: NDArray[np.complex128] = field(repr=False)  # (frames,)
    pins: NDArray[np.complex128] = field(repr=False)  # (frames, 10)


def pin_action(ball: Ball) -> PinAction:
    """Send a ball into a full rack, and watch until nothing moves."""
    deck = _Deck(ball, equipment.PIN_SPOTS)
    frames = [list(deck.places.values())]
    while deck.advance():
        frames.append(list(deck.places.values()))
    places = read_only(np.array([*frames, list(deck.places.values())]))
    times = read_only(np.linspace(0, deck.time, len(places)))
    return PinAction(deck.falls, times, places[:, 0], places[:, 1:])


def is_strike(ball: Ball, spots: Mapping[int, complex]) -> bool:
    """Does this ball fell all the pins on these spots?"""
    deck = _Deck(ball, spots)
    while deck.standing and deck.advance():
        pass
    return not deck.standing


_BALL = 0  # Its number among the bodies, beside pins 1 to 10.


class _Deck:
    def __init__(self, ball: Ball, spots: Mapping[int, complex]) -> None:
        self.time = 0.0
        self.falls: dict[int, float] = {}
        self.places = {_BALL: ball.position, **spots}
        self._spin, self._inertia = ball.spin, ball.inertia
        self._space = pymunk.Space()
        self._space.collision_slop = 0.0005  # The default, 0.1, is meant for pixels.
        self._bodies: dict[int, pymunk.Body] = {}
        self._discs: dict[int, pymunk.Circle] = {}
        self._growing: list[int] = []

        elasticity = equipment.BALL_ON_PIN / _PIN_ELASTICITY
        self._add_disc(_BALL, ball.mass, equipment.BALL_RADIUS, elasticity)
        self._bodies[_BALL].velocity = ball.velocity.real, ball.velocity.imag
        for pin in PINS:
            self._add_disc(pin, PIN_MASS, PIN_RADIUS, _PIN_ELASTICITY)
            self._add_friction(self._bodies[pin])
        self.standing = {pin: self._bodies[pin] for pin in PINS}
        for side in (-1, 1):
            self._add_kickback(side * (equipment.KICKBACK_GAP / 2 + _WALL_RADIUS))

    def _add_disc(self, number: int, mass: float, radius: float, elasticity: float) -> None:
        body = pymunk.Body(mass, math.inf)  # Smooth discs never set each other turning.
        body.position = self.places[number].real, self.places[number].imag
        disc = pymunk.Circle(body, radius)
        disc.elasticity = elasticity
        self._space.add(body, disc)
        self._bodies[number], self._discs[number] = body, disc

    def _add_friction(self, pin: pymunk.Body) -> None:
        """A joint that resists sliding, up to the force of friction, and never pulls back."""
        joint = pymunk.PivotJoint(self._space.static_body, pin, (0, 0), (0, 0))
        joint.max_bias, joint.max_force = 0, DECK_FRICTION * PIN_MASS * GRAVITY
        self._space.add(joint)

    def _add_kickback(self, x: float) -> None:
        ends = (x, -DECK_LENGTH), (x, DECK_LENGTH)
        wall = pymunk.Segment(self._space.static_body, *ends, _WALL_RADIUS)
        wall.elasticity = equipment.PIN_ON_KICKBACK / _PIN_ELASTICITY
        self._space.add(wall)

    def advance(self) -> bool:
        """Move on by one frame, and say whether there is more to see."""
        for _ in range(STEPS_PER_FRAME):
            self._space.step(STEP)
            self.time += STEP
            for pin, body in list(self.standing.items()):
                if math.hypot(*body.velocity) > TOPPLING_SPEED:
                    self._fell(pin)
            self._grow()
        self._grip()
        self._look()
        moving = (math.hypot(*body.velocity) > _AT_REST for body in self._bodies.values())
        return self.time < LONGEST_ACTION and any(moving)

    def _fell(self, pin: int) -> None:
        del self.standing[pin]
        self.falls[pin] = self.time
        self._growing.append(pin)

    def _grow(self) -> None:
        for pin in list(self._growing):
            tipped = min(1, (self.time - self.falls[pin]) / FALLING_TIME)
            self._discs[pin].unsafe_set_radius(PIN_RADIUS + (FALLEN_RADIUS - PIN_RADIUS) * tipped)
            if tipped == 1:
                self._growing.remove(pin)

    def _grip(self) -> None:
        """A hit changes the ball's velocity but not its spin, so it slips and friction acts."""
        if body := self._bodies.get(_BALL):
            velocity = complex(*body.velocity)
            if slip := velocity - self._spin:
                to_roll = abs(slip) / (1 + 1 / self._inertia)
                gain = -slip / abs(slip) * min(DECK_FRICTION * GRAVITY * FRAME, to_roll)
                self._spin -= gain / self._inertia
                body.velocity = velocity.real + gain.real, velocity.imag + gain.imag

    def _look(self) -> None:
        """Note where everything is, and take away whatever has left the deck."""
        for number, body in list(self._bodies.items()):
            x, y = body.position
            self.places[number] = complex(x, y)
            in_gutter, gone = abs(x) > LANE_EDGE, abs(y) > DECK_LENGTH
            if number in self.standing and (in_gutter or gone):
                self._fell(number)
            # Pins cross the shallow gutter to the kickback and return. The ball drops in.
            if gone or (in_gutter and number == _BALL):
                self._space.remove(*body.constraints, self._discs[number], body)
                self.places[number] = complex(math.nan, math.nan)
                del self._bodies[number]
