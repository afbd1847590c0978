"""The look of the arcade alley: its lane, and how its pins and its ball move."""

import math
import random
from functools import cache

import numpy as np

from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import Rack, Roll
from bowling_nb.drawing.colours import NIGHT
from bowling_nb.drawing.shapes import Circle, Group, Line, Picture, Polygon, Rect, Shape, mix
from bowling_nb.pins import PINS
from bowling_nb.sprites import BALL as BALL
from bowling_nb.sprites import FALLEN_PIN, STANDING_PIN, rolled_ball, wood

GUIDE_BLUE = "#0b57e3"
PATH_RED = "#b3122e"

_BOARDS = 20
_MARKINGS = "#6b3a17"
_TICKS_TO_TIP = 7


@cache
def alley() -> Picture:
    """Everything that never moves."""
    left, right = lane.LEFT_GUTTER, lane.RIGHT_GUTTER
    shapes: list[Shape] = [Rect(0, 0, lane.WIDTH, lane.HEIGHT, NIGHT), *_boards()]
    for edge in (left - 24, right):
        shapes += [
            Rect(
                edge + inset, 0, 24 - 2 * inset, lane.HEIGHT, mix("#4a5470", "#1c2238", inset / 10)
            )
            for inset in range(0, 12, 2)
        ]
    shapes += [Rect(x, 0, 2, lane.HEIGHT, "#39d0ff") for x in (left - 27, right + 25)]
    # The pit's shadow, fading out over the pin deck.
    shapes += [
        Rect(left, y, right - left, 2, f"#1d140c{round(185 * (1 - y / 140)):02x}")
        for y in range(0, 140, 2)
    ]
    shapes += [Circle(x, y + 6, 3, "#6b3a1770") for x, y in lane.PIN_SPOTS.values()]
    for place in range(-3, 4):
        x, y = lane.CENTRE_X + 27.5 * place, 290.0 + 15 * abs(place)
        shapes.append(
            Polygon([(x, y), (x + 4.5, y + 18), (x, y + 14), (x - 4.5, y + 18)], _MARKINGS)
        )
        shapes.append(Circle(x, 450, 2, _MARKINGS))
    return tuple(shapes)


def _boards() -> list[Shape]:
    grain = random.Random(10)  # Any fixed seed: the wood only has to look the same every time.
    width = (lane.RIGHT_GUTTER - lane.LEFT_GUTTER) / _BOARDS
    shapes: list[Shape] = []
    for board in range(_BOARDS):
        x = lane.LEFT_GUTTER + board * width
        for joint in (0, grain.randint(130, 320), grain.randint(340, 540)):
            shapes.append(Rect(x, joint, width, lane.HEIGHT - joint, wood(grain)))
        shapes.append(Rect(x, 0, 0.5, lane.HEIGHT, "#8a5a2450"))
    # The shine of the polish.
    return shapes + [
        Rect(lane.CENTRE_X - half, 0, 2 * half, lane.HEIGHT, "#ffffff0c") for half in (22, 44, 66)
    ]


def ball(x: float, y: float) -> Group:
    """The ball, turned as far as it has rolled."""
    return Group(rolled_ball(lane.START_Y - y), x, y)


_UPRIGHT = {pin: Group(STANDING_PIN, x, y) for pin, (x, y) in lane.PIN_SPOTS.items()}


def _fallen(pin: int, x: float, y: float, tipped: float = 1) -> Group:
    """A pin that tips over the way it was sent, and spins on as it slides."""
    home_x, home_y = lane.PIN_SPOTS[pin]
    angle = tipped * (1.35 + 0.04 * math.hypot(x - home_x, y - home_y))
    return Group(FALLEN_PIN, x, y, math.copysign(angle, x - home_x), 1 - 0.12 * tipped)


def rack(pins: Rack) -> Group:
    """The pins between two balls."""
    fallen = [
        _fallen(pin, lane.CENTRE_X + body.x, body.y)
        for pin, body in zip(PINS, pins.bodies, strict=True)
        if pin not in pins.standing
    ]
    return Group(fallen + [_UPRIGHT[pin] for pin in sorted(pins.standing, reverse=True)])


def pin_action(roll: Roll) -> list[Group]:
    """The pins at every tick. Ticks that look alike share one group, which a film records once."""
    fell_at = dict.fromkeys(set(PINS) - roll.standing, -_TICKS_TO_TIP)
    fell_at |= {fall.pin: fall.tick for fall in roll.falls}
    action: list[Group] = []
    posed = cache(_fallen)
    # Half a unit is a pixel, so a pin that has all but stopped is not drawn afresh.
    for tick, positions in enumerate((2 * roll.pins).round() / 2):
        down = [pin for pin, fell in fell_at.items() if fell <= tick]
        pins = [
            posed(
                pin, *positions[pin - 1].tolist(), min(1, (tick - fell_at[pin] + 1) / _TICKS_TO_TIP)
            )
            for pin in sorted(down)
        ]
        pins += [_UPRIGHT[pin] for pin in reversed(PINS) if pin not in down]
        action.append(action[-1] if action and action[-1].shapes == pins else Group(pins))
    return action


def roll_frames(roll: Roll, under: Picture = ()) -> list[list[Shape]]:
    """One picture for each tick of a roll, with `under` drawn on the boards."""
    frames: list[list[Shape]] = []
    for pins, (x, y) in zip(pin_action(roll), roll.ball.tolist(), strict=True):
        if abs(x - lane.CENTRE_X) < lane.SAFE_OFFSET:
            frames.append([*under, pins, ball(x, y)])
        else:
            lit = _LIT_GUTTERS[x > lane.CENTRE_X]
            frames.append([lit, *under, pins, ball(x, y)._replace(alpha=0.75)])
    return frames


_LIT_GUTTERS = [
    Rect(x, 0, 24, lane.HEIGHT, "#ff3b5290") for x in (lane.LEFT_GUTTER - 24, lane.RIGHT_GUTTER)
]


def guide_line(aim: float) -> Line:
    """The line that the game shows while a player aims."""
    ends = [(lane.start_x(aim), lane.START_Y), (lane.guide_x(aim), lane.HEAD_PIN_Y)]
    return Line(ends, GUIDE_BLUE, 2.5, dash=(9, 7))


def true_path(roll: Roll, colour: str = PATH_RED) -> Line:
    """Where the ball's centre really went."""
    # It runs straight between the ticks at which its velocity changes.
    turns = np.flatnonzero(np.diff(roll.velocity, axis=0).any(axis=1)).tolist()
    corners = sorted({0, *turns, *(tick + 1 for tick in turns), roll.ticks})
    return Line(roll.ball[corners].tolist(), colour, 2.5)
