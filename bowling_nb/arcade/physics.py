"""One roll of the arcade game, a tick at a time.

Here x is measured from the middle of the lane, so that mirrored throws round alike and give
exactly mirrored results. A `Roll` reports positions on the grid.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowling_nb.arcade import lane
from bowling_nb.arrays import read_only
from bowling_nb.errors import BowlingError, quote
from bowling_nb.pins import PINS

BALL_REACH = lane.BALL_RADIUS + lane.PIN_RADIUS
PIN_REACH = 2 * lane.PIN_RADIUS
BALL_PUSH = 0.55  # The share of the ball's speed that a pin leaves with.
PIN_PUSH = 0.7  # Likewise for a pin that another pin hits.
SIDEWAYS_KEPT, FORWARD_KEPT = 0.86, 0.90  # What each pin leaves of the ball's speed.
SLIDE_KEPT = 0.94  # What each tick leaves of a fallen pin's speed.


class Body(NamedTuple):
    """The ball or a pin: where it is, and how far it moves each tick."""

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0

    @property
    def speed(self) -> float:
        return math.hypot(self.vx, self.vy)

    def distance_to(self, other: Body) -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def moved(self, speed_kept: float = 1.0) -> Body:
        """The body one tick later."""
        return Body(self.x + self.vx, self.y + self.vy, self.vx * speed_kept, self.vy * speed_kept)

    def pushed(self, strikers: list[Body], share: float) -> Body:
        """The pin sent straight away from each striker at a share of its speed: their mean."""
        pushes = [(hit, share * hit.speed / self.distance_to(hit)) for hit in strikers]
        vx = math.fsum((self.x - hit.x) * push for hit, push in pushes) / len(pushes)
        vy = math.fsum((self.y - hit.y) * push for hit, push in pushes) / len(pushes)
        return Body(self.x, self.y, vx, vy)


@dataclass(frozen=True)
class Rack:
    """The ten pins between two balls. Fallen pins are not swept: they keep their velocity."""

    standing: frozenset[int]
    bodies: tuple[Body, ...] = field(repr=False)  # Pins 1 to 10.


FULL_RACK = Rack(
    frozenset(PINS), tuple(Body(x - lane.CENTRE_X, y) for x, y in lane.PIN_SPOTS.values())
)

Cause = Literal["ball", "pin", "leftover"]


class Fall(NamedTuple):
    """When a pin fell, and why. "leftover" traces back to a pin that the last ball felled."""

    pin: int
    tick: int
    cause: Cause


@dataclass(frozen=True, eq=False)
class Roll:
    """The finished record of one ball."""

    aim: float
    power: float
    gutter: bool
    rack: Rack  # As this ball left it.
    falls: tuple[Fall, ...] = field(repr=False)
    ball: NDArray[np.float64] = field(repr=False)  # Positions, (ticks + 1, 2).
    velocity: NDArray[np.float64] = field(repr=False)  # The ball's, (ticks + 1, 2).
    pins: NDArray[np.float64] = field(repr=False)  # Positions, (ticks + 1, 10, 2).

    @property
    def standing(self) -> frozenset[int]:
        """The numbers of the pins left standing."""
        return self.rack.standing

    @property
    def knocked(self) -> int:
        """How many pins fell during this ball."""
        return len(self.falls)

    @property
    def ticks(self) -> int:
        """How long the roll lasted."""
        return len(self.ball) - 1

    def __repr__(self) -> str:
        return (
            f"Roll(aim={self.aim:g}, power={self.power:g}, knocked={self.knocked}, "
            f"standing={sorted(self.standing)}, gutter={self.gutter}, ticks={self.ticks})"
        )


def check_rack(rack: object) -> Rack:
    """The rack to bowl at: a full one for None."""
    if rack is None:
        return FULL_RACK
    if not isinstance(rack, Rack):
        raise BowlingError(f"rack must be None or an earlier roll's .rack, not {quote(rack)}.")
    return rack


def roll(aim: float, power: float, rack: Rack | None = None) -> Roll:
    """Bowl one ball at a full rack, or at the `.rack` that the previous roll left.

    >>> sorted(roll(aim=0, power=0.2).standing)
    [7, 10]
    """
    aim, power = lane.check_aim(aim), lane.check_power(power)
    deck = _Deck(check_rack(rack))
    ball = Body(
        x=lane.START_PER_AIM * aim,
        y=lane.START_Y,
        vx=lane.DRIFT_PER_AIM * aim,
        vy=-lane.forward_speed(power),
    )
    gutter = False
    ball_track, pin_track = [ball], [deck.bodies()]

    while ball.y >= lane.END_Y:  # 6. The roll ends with the ball, even if pins are still sliding.
        tick = len(ball_track)
        ball = ball.moved()  # 1. The ball has no friction.
        if abs(ball.x) > lane.SAFE_OFFSET:  # 2. The gutter holds it.
            ball = ball._replace(x=math.copysign(lane.SAFE_OFFSET, ball.x), vx=0.0)
            gutter = True
        if not gutter and ball.y < lane.HEAD_PIN_Y + BALL_REACH:
            ball = deck.hit_with(ball, tick)  # 3. The ball fells pins.
        if deck.fallen:
            deck.slide()  # 4. Fallen pins slide and slow down.
            deck.topple(tick)  # 5. Fallen pins fell others.
        ball_track.append(ball)
        pin_track.append(deck.bodies())

    return Roll(
        aim,
        power,
        gutter,
        Rack(frozenset(deck.standing), deck.bodies()),
        tuple(deck.falls.values()),
        ball=_on_the_grid(ball_track),
        velocity=read_only(np.array([(ball.vx, ball.vy) for ball in ball_track])),
        pins=_on_the_grid([pin for pins in pin_track for pin in pins]).reshape(-1, len(PINS), 2),
    )


class _Deck:
    """The pins during a roll."""

    def __init__(self, rack: Rack) -> None:
        self.pins = dict(zip(PINS, rack.bodies, strict=True))
        self.standing = sorted(rack.standing)
        self.fallen = [pin for pin in PINS if pin not in rack.standing]
        self.falls: dict[int, Fall] = {}

    def bodies(self) -> tuple[Body, ...]:
        return tuple(self.pins.values())

    def hit_with(self, ball: Body, tick: int) -> Body:
        """Fell every standing pin that the ball touches, and return the ball, slowed by each."""
        slowed = ball
        for pin in [pin for pin in self.standing if ball.distance_to(self.pins[pin]) < BALL_REACH]:
            self._fell(Fall(pin, tick, "ball"), [ball], BALL_PUSH)
            slowed = slowed._replace(vx=slowed.vx * SIDEWAYS_KEPT, vy=slowed.vy * FORWARD_KEPT)
        return slowed

    def slide(self) -> None:
        for pin in self.fallen:
            self.pins[pin] = self.pins[pin].moved(SLIDE_KEPT)

    def topple(self, tick: int) -> None:
        """Fell every standing pin that a pin already down touches. The striker is not slowed."""
        already_down = list(self.fallen)
        for pin in list(self.standing):
            body = self.pins[pin]
            strikers = [by for by in already_down if body.distance_to(self.pins[by]) < PIN_REACH]
            if strikers:
                cause: Cause = "leftover" if all(map(self._is_leftover, strikers)) else "pin"
                self._fell(Fall(pin, tick, cause), [self.pins[by] for by in strikers], PIN_PUSH)

    def _is_leftover(self, fallen_pin: int) -> bool:
        return fallen_pin not in self.falls or self.falls[fallen_pin].cause == "leftover"

    def _fell(self, fall: Fall, strikers: list[Body], share: float) -> None:
        self.pins[fall.pin] = self.pins[fall.pin].pushed(strikers, share)
        self.standing.remove(fall.pin)
        self.fallen.append(fall.pin)
        self.falls[fall.pin] = fall


def _on_the_grid(bodies: list[Body]) -> NDArray[np.float64]:
    xs, ys = [lane.CENTRE_X + body.x for body in bodies], [body.y for body in bodies]
    return read_only(np.column_stack([xs, ys]))
