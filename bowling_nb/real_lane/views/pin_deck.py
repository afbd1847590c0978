"""The real pin deck from above, to scale."""

import cmath
import math
from functools import cache

from bowling_nb import sprites
from bowling_nb.drawing.colours import NIGHT, WHITE
from bowling_nb.drawing.shapes import Circle, Group, Line, Picture, Point, Rect, Shape, label
from bowling_nb.pins import PINS
from bowling_nb.real_lane import Shot, rigid_bodies
from bowling_nb.real_lane.equipment import (
    BALL_RADIUS,
    DECK_LENGTH,
    KICKBACK_GAP,
    LANE_EDGE,
    LANE_LENGTH,
    PIN_RADIUS,
    PIN_SPOTS,
)
from bowling_nb.real_lane.path import ball_reaching
from bowling_nb.real_lane.shot import HAND_OVER
from bowling_nb.real_lane.views.real_alley import planks

WIDTH, HEIGHT = 168, 190

_SCALE = 106  # Units to a metre.
_HEAD_PIN_Y = 112
_PIN_SIZE = PIN_RADIUS * _SCALE / sprites.PIN_SIZE
_IN_VIEW = (HEIGHT - _HEAD_PIN_Y) / _SCALE  # How much of the lane shows before the head pin.
_TIPPED = math.cos(math.radians(30))
_CROSS: Picture = (
    Circle(0, 0, 5.5, NIGHT),
    *(Line([(-2.6, -slope), (2.6, slope)], WHITE, 1.5) for slope in (-2.6, 2.6)),
)


def place(spot: complex) -> Point:
    """Where a point is drawn, given from the head pin."""
    return WIDTH / 2 + _SCALE * spot.real, _HEAD_PIN_Y - _SCALE * spot.imag


@cache
def bare_deck() -> Picture:
    """The boards, the gutters, the kickbacks and the pit."""
    left, pit = place(complex(-LANE_EDGE, DECK_LENGTH))
    wall, _ = place(complex(-KICKBACK_GAP / 2))
    return (
        Rect(0, 0, WIDTH, HEIGHT, "#05070f"),
        Rect(wall, pit, WIDTH - 2 * wall, HEIGHT - pit, "#343c56"),
        *planks(left, pit, HEIGHT - pit, _SCALE),
        *(Rect(left, pit, WIDTH - 2 * left, depth, "#1a0f0508") for depth in range(5, 110, 5)),
        *(Rect(x, 0, wall, HEIGHT, "#39d0ff") for x in (0, WIDTH - wall)),
        *(Circle(*place(spot), 2, "#6b3a1770") for spot in PIN_SPOTS.values()),
    )


_UPRIGHT = {
    pin: Group(sprites.STANDING_PIN, *place(spot), scale=_PIN_SIZE)
    for pin, spot in PIN_SPOTS.items()
}


def rack(shot: Shot) -> Group:
    """The pins that the ball is bowled at."""
    return Group([_UPRIGHT[pin] for pin in sorted(shot.rack, reverse=True)])


def ball(spot: complex) -> Group:
    """The ball, given from the head pin."""
    x, y = place(spot)
    size = BALL_RADIUS * _SCALE / sprites.BALL_SIZE
    return Group(sprites.rolled_ball(-y), x, y, scale=size)


def arrival(shot: Shot) -> list[Shape]:
    """The ball about to hit, and a cross on each pin that will fall."""
    if shot.outcome != "pins":
        return [rack(shot), caption(shot.outcome)]
    near, far = (
        ball_reaching(shot.stretches, y)[1].position - LANE_LENGTH * 1j
        for y in (LANE_LENGTH - _IN_VIEW, HAND_OVER)
    )
    trail = Line([place(near), place(far)], NIGHT, 2)
    fallen = () if rigid_bodies.missing() else sorted(shot.rack - shot.standing)
    crosses = [Group(_CROSS, *place(PIN_SPOTS[pin])) for pin in fallen]
    return [trail, rack(shot), *crosses, ball(far), result(shot)]


def caption(words: str) -> Group:
    """A few words at the foot of the deck."""
    return label(words, WIDTH / 2, HEIGHT - 13, WHITE, NIGHT, 13)


def result(shot: Shot) -> Group:
    """How many pins fell."""
    if rigid_bodies.missing():
        return caption("path only")
    if shot.standing:
        return caption(f"{shot.knocked} down")
    words = "STRIKE!" if len(shot.rack) == len(PINS) else "SPARE!"
    return label(words, WIDTH / 2, HEIGHT - 13, NIGHT, "#ffc933", 13)


def action_frames(shot: Shot) -> list[list[Shape]]:
    """The ball and the pins, for each frame of the pin action."""
    if rigid_bodies.missing() or (action := shot.action) is None:
        return []
    frames = []
    for ball_spot, spots, axes in zip(
        action.ball.tolist(), action.pins.tolist(), action.axes[:, 1:].tolist(), strict=True
    ):
        fallen: list[Shape] = []
        upright: list[Shape] = []
        for pin, spot, (x, y, z) in reversed(list(zip(PINS, spots, axes, strict=True))):
            if not _in_view(spot):
                continue
            if z < _TIPPED:
                fallen.append(Group(sprites.FALLEN_PIN, *place(spot), math.atan2(x, y), _PIN_SIZE))
            elif spot == PIN_SPOTS[pin]:
                upright.append(_UPRIGHT[pin])
            else:
                upright.append(Group(sprites.STANDING_PIN, *place(spot), scale=_PIN_SIZE))
        frames.append([*fallen, *upright, *([ball(ball_spot)] if _in_view(ball_spot) else [])])
    return frames


def _in_view(spot: complex) -> bool:
    return not cmath.isnan(spot) and spot.imag > PIN_RADIUS - _IN_VIEW
