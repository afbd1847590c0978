"""The arcade lane's measurements, and the formulas for a ball that touches nothing.

Lengths are grid units, with y growing down the screen. Time is in ticks.
"""

import math

from bowling_nb.errors import check_number
from bowling_nb.pins import spots

WIDTH, HEIGHT = 300, 560
CENTRE_X = WIDTH / 2
LEFT_GUTTER, RIGHT_GUTTER = 40, 260
BALL_RADIUS, PIN_RADIUS = 13, 8
SAFE_OFFSET = RIGHT_GUTTER - CENTRE_X - BALL_RADIUS  # Further from the centre is the gutter.

START_Y, HEAD_PIN_Y, END_Y = 520, 90, -30
LENGTH = START_Y - HEAD_PIN_Y
PIN_SPACING, ROW_SPACING = 26, 22
PIN_SPOTS = {
    pin: (CENTRE_X + right, HEAD_PIN_Y - behind)
    for pin, (right, behind) in spots(PIN_SPACING, ROW_SPACING).items()
}

# What a throw's two numbers mean.
START_PER_AIM = 70
DRIFT_PER_AIM = 1.6
LEAN_PER_AIM = 120  # The guide line's lean, which takes no notice of the power.
SLOWEST_SPEED, SPEED_PER_POWER = 3, 7

TICKS_PER_SECOND = 60
AIM_PER_TICK, POWER_PER_TICK = 0.022, 0.02  # How fast the marker and the bar move.


def check_aim(aim: object) -> float:
    """An aim, from -1 (left) to 1 (right)."""
    return check_number("aim", aim, -1, 1)


def check_power(power: object) -> float:
    """A power, from 0 to 1."""
    return check_number("power", power, 0, 1)


def forward_speed(power: float) -> float:
    """How far up the lane the ball moves each tick."""
    return SLOWEST_SPEED + SPEED_PER_POWER * check_power(power)


def ticks_to_head_pin(power: float) -> float:
    """How long the ball takes to reach the head pin's row."""
    return LENGTH / forward_speed(power)


def start_x(aim: float) -> float:
    """Where the ball starts."""
    return CENTRE_X + START_PER_AIM * check_aim(aim)


def guide_x(aim: float) -> float:
    """Where the guide line says the ball will cross the head pin's row."""
    return start_x(aim) + LEAN_PER_AIM * float(aim)


def arrival_x(aim: float, power: float) -> float:
    """Where the ball really crosses that row, if neither a pin nor the gutter stops it."""
    return start_x(aim) + DRIFT_PER_AIM * float(aim) * ticks_to_head_pin(power)


def max_safe_aim(power: float) -> float:
    """The largest aim, either way, that is still on the lane at the head pin's row."""
    return SAFE_OFFSET / (arrival_x(1, power) - CENTRE_X)


def rounded_safe_aim(power: float, places: int = 2) -> float:
    """`max_safe_aim`, rounded down: rounded up, it would be a gutter ball."""
    return math.floor(max_safe_aim(power) * 10.0**places) / 10.0**places
