"""The pin, the ball and the wood, as every game draws them. Each is centred on the origin."""

import math
import random

from bowling_nb.drawing.colours import WHITE
from bowling_nb.drawing.shapes import Circle, Picture, Polygon, Rect, mix

BALL_SIZE, PIN_SIZE = 13, 8  # Their radii as drawn: scale a sprite by the radius wanted, over this.
MAPLE, PINE = "#f0cd92", "#d9a660"


def wood(grain: random.Random) -> str:
    """The colour of one plank."""
    return mix(MAPLE, PINE, 0.6 * grain.random())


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
    Circle(2, 3, BALL_SIZE, "#00000040"),
    *(
        Circle(-4 * t, -4.5 * t, BALL_SIZE * (1 - 0.8 * t), mix("#2a0f63", "#a97bff", t))
        for t in (step / 9 for step in range(10))
    ),
    Circle(-4.6, -5.4, 2, "#ffffffd0"),
)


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


def rolled_ball(distance: float) -> Picture:
    """The ball after rolling this far up the picture."""
    return _POSES[round(distance / _DISTANCE_PER_POSE) % len(_POSES)]
