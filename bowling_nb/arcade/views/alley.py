"""The look of the arcade alley: its lane, its pins and its ball."""

import math
import random
from functools import cache

import numpy as np

from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import Rack, Roll
from bowling_nb.drawing.shapes import Circle, Group, Line, Picture, Polygon, Rect, Shape, mix
from bowling_nb.pins import PINS

NIGHT = "#141a2e"
WHITE = "#ffffff"
GUIDE_BLUE = "#0b57e3"
PATH_RED = "#b3122e"

_BOARDS = 20
_MAPLE, _PINE = "#f0cd92", "#d9a660"
_MARKINGS = "#6b3a17"
_TICKS_TO_TIP = 7


def _pin(body: str, shade: str, stripe: str) -> Picture:
    """A pin seen from the approach, with its belly on the origin."""
    # Half its width at each height, from the crown down to the base.
    side = [(0.9, -22), (2.6, -21.2), (3.6, -19.4), (3.7, -17.4), (3, -14.6), (2.6, -12.4)]
    side += [(3.1, -10), (4.8, -7), (6.8, -3.6), (7.6, 0), (7.3, 3.2), (5.9, 6.8), (4.1, 9.5)]
    outline = side + [(-x, y) for x, y in reversed(side)]
    return (
        Polygon(outline, body),
        Polygon(side + [(0.35 * x, y) for x, y in reversed(side)], shade),
        Rect(-2.9, -14.4, 5.8, 1.6, stripe),
        Rect(-2.9, -11.6, 5.8, 1.6, stripe),
        Polygon(outline, stroke="#33281f", line_width=0.8),
    )


STANDING_PIN = (Circle(1.5, 6, 7.5, "#00000030"), *_pin(WHITE, "#dfe3ec", "#d81e34"))
FALLEN_PIN = _pin("#d5d0c8", "#b4aea5", "#a8525b")

_SHELL = (
    Circle(2, 3, lane.BALL_RADIUS, "#00000040"),
    *(
        Circle(-4 * t, -4.5 * t, lane.BALL_RADIUS * (1 - 0.8 * t), mix("#2a0f63", "#a97bff", t))
        for t in (step / 9 for step in range(10))
    ),
    Circle(-4.6, -5.4, 2, "#ffffffd0"),
)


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
            colour = mix(_MAPLE, _PINE, 0.6 * grain.random())
            shapes.append(Rect(x, joint, width, lane.HEIGHT - joint, colour))
        shapes.append(Rect(x, 0, 0.5, lane.HEIGHT, "#8a5a2450"))
    # The shine of the polish.
    return shapes + [
        Rect(lane.CENTRE_X - half, 0, 2 * half, lane.HEIGHT, "#ffffff0c") for half in (22, 44, 66)
    ]


def _ball_turned(angle: float) -> tuple[Circle, ...]:
    """The ball with those of its finger holes that face up."""
    return _SHELL + tuple(
        Circle(across, -10 * math.sin(angle + ahead), 1 + facing, "#12062b")
        for across, ahead in ((-1, 0.2), (4.5, 0.2), (2, -0.45))
        if (facing := math.cos(angle + ahead)) > 0.2
    )


# A few fixed poses, because a film records each only once.
_POSES = [_ball_turned(math.tau * pose / 24) for pose in range(24)]
_DISTANCE_PER_POSE = 10  # It turns more slowly than a real ball, which would only flicker.
BALL = _POSES[0]


def ball(x: float, y: float) -> Group:
    """The ball, turned as far as it has rolled."""
    return Group(_POSES[round((lane.START_Y - y) / _DISTANCE_PER_POSE) % len(_POSES)], x, y)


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
