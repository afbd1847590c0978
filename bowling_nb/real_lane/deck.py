"""The pin deck: a ball and pins that topple, spin and fly.

Positions are from the head pin's spot: x to the right, y down the lane, and z up from the boards.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowling_nb.arrays import read_only
from bowling_nb.real_lane import equipment as eq
from bowling_nb.real_lane import rigid_bodies
from bowling_nb.real_lane.equipment import BALL_RADIUS, DECK_LENGTH, INCH, LANE_EDGE, PIN_MASS
from bowling_nb.real_lane.release import Ball
from bowling_nb.real_lane.rigid_bodies import FRAME, Body, Frame, Part

LONGEST_ACTION = 2.5  # Seconds, after the time that the ball takes to cross the deck.
SPOT_ERROR = 0.0015  # The standard deviation of a pinsetter's aim.
BALL = 0  # Its number among the bodies, beside pins 1 to 10.

_LINGER = 0.9  # Seconds of record after the last pin starts to fall, to see it land.
_SLOWEST_CROSSING = 6.0
_AT_REST = 0.03  # m/s.
_SWEEP = 0.3  # How far a fallen pin reaches from its centre of mass to a standing pin's axis.
_COASTING = 1.0  # Seconds for which a fallen pin might keep its speed.
_LEANING, _FALLEN = math.cos(math.radians(15)), math.cos(math.radians(60))
_FOOT = 1.016 * INCH  # The radius of a pin's base.
# How far a pin's centre of mass must rise to pass over the edge of its base.
_TIPPING = math.hypot(eq.PIN_CENTRE, _FOOT) - eq.PIN_CENTRE
_ASKEW = math.sin(math.radians(5) / 2) ** 2  # Half the tilt that tips it, as a quaternion has it.
_NOWHERE = (math.nan,) * 7
_ECHO = 0.04  # Seconds within which two knocks between the same bodies are one hit.

# A flat base, three balls for the belly, the neck and the head: rounds collide fastest.
PIN_PARTS = (
    Part("cylinder", (0.5 * INCH, _FOOT), (0, 0, 0.5 * INCH)),
    *(
        Part("ball", (radius * INCH,), (0, 0, height * INCH))
        for height, radius in ((2.4, 1.9), (4.5, 2.383), (6.2, 2.05), (13.727, 1.273))
    ),
    Part("capsule", (2.2 * INCH, 0.95 * INCH), (0, 0, 10.3 * INCH)),
)


class Hit(NamedTuple):
    """A knock that could be heard."""

    time: float
    first: int  # 0 for the ball, or a pin's number.
    second: int | str  # A pin's number, "lane" or "kickback".
    speed: float  # How hard: the speed that its impulse would give a pin.


@dataclass(frozen=True, eq=False)
class PinAction:
    """What happened on the deck, a `FRAME` at a time.

    Body 0 is the ball, placed by its centre. Bodies 1 to 10 are the pins, placed by the middle
    of their bases. A body that is not in the rack, or that the pit has taken, is at NaN.
    """

    start: float  # The time, in its shot, at which the deck takes the ball.
    falls: Mapping[int, float]  # When each fallen pin began to fall, in order.
    hits: tuple[Hit, ...] = field(repr=False)
    times: NDArray[np.float64] = field(repr=False)  # (frames,), from 0.
    positions: NDArray[np.float64] = field(repr=False)  # (frames, 11, 3)
    rotations: NDArray[np.float64] = field(repr=False)  # (frames, 11, 4): quaternions x, y, z, w.

    @property
    def axes(self) -> NDArray[np.float64]:
        """Each body's own upward direction, which for a pin runs from base to head."""
        x, y, z, w = np.moveaxis(self.rotations, -1, 0)
        return np.stack([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)], -1)

    @property
    def ball(self) -> NDArray[np.complex128]:
        """The ball from above, as x + yj."""
        return self.positions[:, BALL, 0] + 1j * self.positions[:, BALL, 1]

    @property
    def pins(self) -> NDArray[np.complex128]:
        """Each pin's centre of mass from above: (frames, 10)."""
        centres = (self.positions + eq.PIN_CENTRE * self.axes)[:, 1:]
        return centres[..., 0] + 1j * centres[..., 1]


def pin_action(ball: Ball, spots: Mapping[int, complex], start: float = 0) -> PinAction:
    """Send a ball into the pins on these spots, and record it all."""
    deck = _Deck(ball, spots)
    now: list[tuple[float, ...]] = [_NOWHERE] * (len(eq.PIN_SPOTS) + 1)
    for body, number in zip(deck.bodies, deck.numbers, strict=False):
        now[number] = (*body.position, 0, 0, 0, 1)
    record = now.copy()
    names: list[int | str] = [*deck.numbers, "lane", "kickback"]
    hits: list[Hit] = []
    latest: dict[tuple[int, int], int] = {}
    for at, frame in enumerate(deck.play(linger=_LINGER), 1):
        for body_at, pose in frame.poses.items():
            now[deck.numbers[body_at]] = pose
        for body_at in frame.gone:
            now[deck.numbers[body_at]] = _NOWHERE
        record += now
        for one, other, impulse in frame.knocks:
            pair = min(one, other), max(one, other)
            hit = Hit(at * FRAME, deck.numbers[pair[0]], names[pair[1]], impulse / PIN_MASS)
            if pair in latest and hit.time - (echoed := hits[latest[pair]]).time < _ECHO:
                hits[latest[pair]] = echoed._replace(speed=echoed.speed + hit.speed)
            else:
                latest[pair] = len(hits)
                hits.append(hit)
    poses = read_only(np.fromiter(chain.from_iterable(record), np.float64).reshape(-1, len(now), 7))
    times = read_only(FRAME * np.arange(len(poses), dtype=np.float64))
    return PinAction(start, deck.falls, tuple(hits), times, poses[..., :3], poses[..., 3:])


def left_standing(ball: Ball, spots: Mapping[int, complex]) -> frozenset[int]:
    """The pins that `pin_action` would leave, without the cost of a record."""
    deck = _Deck(ball, spots)
    for _ in deck.play(linger=0):
        pass
    return frozenset(spots).difference(deck.falls)


def spotted(random: np.random.Generator) -> dict[int, complex]:
    """A full rack as a pinsetter sets it, with each pin a little off its spot."""
    errors = random.normal(0, SPOT_ERROR, (len(eq.PIN_SPOTS), 2)).tolist()
    return {pin: spot + complex(*errors[pin - 1]) for pin, spot in eq.PIN_SPOTS.items()}


class _Deck:
    """Watches the bodies, and judges which pins are down."""

    def __init__(self, ball: Ball, spots: Mapping[int, complex]) -> None:
        self.numbers = [BALL, *spots]
        self.bodies = [_ball(ball), *map(_pin, spots.values()), *_surroundings()]
        self._leaning: dict[int, float] = {}
        crossing = min((DECK_LENGTH - ball.position.imag) / abs(ball.velocity), _SLOWEST_CROSSING)
        self._end = crossing + LONGEST_ACTION

    @property
    def falls(self) -> dict[int, float]:
        return {self.numbers[body]: time for body, time in self._leaning.items()}

    def play(self, linger: float) -> Iterator[Frame]:
        """Each frame until the result is settled, and `linger` seconds past the last fall."""
        upright = {body: self.bodies[body].position for body in range(1, len(self.numbers))}
        frames = rigid_bodies.simulate(self.bodies, -eq.PIT_DEPTH, DECK_LENGTH + eq.PIT_LENGTH)
        for count, frame in enumerate(frames, 1):
            time = count * FRAME
            for body in upright.keys() & [*frame.poses, *frame.gone]:
                height = _uprightness(frame.poses.get(body))
                if height > _LEANING:
                    self._leaning.pop(body, None)  # It has rocked back.
                else:
                    self._leaning.setdefault(body, time)
                if height < _FALLEN:
                    del upright[body]
            yield frame
            if time >= self._end:
                return
            if count % 4 or time < max(self._leaning.values(), default=0) + linger:
                continue
            if not upright or not any(_threatens(frame, body, upright) for body in frame.poses):
                return


def _threatens(frame: Frame, body: int, upright: Mapping[int, rigid_bodies.Vector]) -> bool:
    """Might this body yet fall, or fell a pin?"""
    if body == BALL:
        return True
    speed, (x, y, z, i, j, k, w) = frame.speeds[body], frame.poses[body]
    up = eq.PIN_CENTRE
    height = z + up * (1 - 2 * (i * i + j * j))
    if body in upright:  # It may rock for seconds with too little energy to tip.
        return i * i + j * j > _ASKEW or height - up + speed**2 / (2 * eq.GRAVITY) > _TIPPING / 2
    if speed < _AT_REST:
        return False
    centre = x + 2 * up * (i * k + w * j), y + 2 * up * (j * k - w * i)
    in_gutter = height < 0 and speed < 1
    reach = _SWEEP + speed * _COASTING
    return not in_gutter and any(math.dist(centre, spot[:2]) < reach for spot in upright.values())


def _uprightness(pose: tuple[float, ...] | None) -> float:
    """The cosine of a pin's tilt, or 0 once it has dropped off the deck."""
    if pose is None or (pose[2] < -eq.GUTTER_DEPTH / 2 and abs(pose[0]) > LANE_EDGE):
        return 0
    return 1 - 2 * (pose[3] ** 2 + pose[4] ** 2)


def _surface(friction: float, restitution: float) -> tuple[float, float]:
    """A body's own friction and restitution, which multiply with a pin's to give these."""
    return friction / math.sqrt(eq.PIN_FRICTION), restitution / math.sqrt(eq.PIN_ON_PIN)


def _ball(ball: Ball) -> Body:
    inertia = ball.inertia * ball.mass * BALL_RADIUS**2
    return Body(
        [Part("ball", (BALL_RADIUS,))],
        *_surface(eq.BALL_FRICTION, eq.BALL_ON_PIN),
        position=(ball.position.real, ball.position.imag, BALL_RADIUS),
        mass=ball.mass,
        inertia=(inertia, inertia, inertia),
        velocity=(ball.velocity.real, ball.velocity.imag, 0),
        spin=(-ball.spin.imag / BALL_RADIUS, ball.spin.real / BALL_RADIUS, ball.twist),
    )


def _pin(spot: complex) -> Body:
    across, along = (PIN_MASS * radius**2 for radius in eq.PIN_GYRATION)
    return Body(
        PIN_PARTS,
        *_surface(eq.PIN_FRICTION, eq.PIN_ON_PIN),
        position=(spot.real, spot.imag, 0),
        mass=PIN_MASS,
        centre_of_mass=(0, 0, eq.PIN_CENTRE),
        inertia=(across, across, along),
    )


def _surroundings() -> list[Body]:
    """The lane with its gutters, and the kickbacks. Each is a block too thick to pass through."""
    half, wall = 2.0, eq.KICKBACK_GAP / 2
    middle = DECK_LENGTH - half
    lane = Part("cuboid", (LANE_EDGE, half, 0.5), (0, middle, -0.5))
    gutters = Part("cuboid", (wall, half, 0.5), (0, middle, -0.5 - eq.GUTTER_DEPTH))
    kickbacks = [Part("cuboid", (0.5, half, half), (side * (wall + 0.5), 0, 0)) for side in (-1, 1)]
    return [
        Body([lane, gutters], *_surface(eq.DECK_FRICTION, eq.PIN_ON_DECK)),
        Body(kickbacks, *_surface(eq.KICKBACK_FRICTION, eq.PIN_ON_KICKBACK)),
    ]
