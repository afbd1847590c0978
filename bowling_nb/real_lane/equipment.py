"""The measurements of a real lane, its pins and its ball, in SI units.

x is measured to the right of the middle of the lane, and y down the lane from the foul line.
Inside this package a point or a velocity is the complex number x + yj.
"""

import cmath
import math

from bowling_nb.pins import spots

GRAVITY = 9.81
FOOT, MILE_PER_HOUR, POUND = 0.3048, 0.44704, 0.45359237

LANE_LENGTH = 18.288  # From the foul line to the head pin.
LANE_WIDTH = 1.0541
LANE_EDGE = LANE_WIDTH / 2
BOARDS = 39
BOARD_WIDTH = LANE_WIDTH / BOARDS
DECK_LENGTH = 0.868  # From the head pin to the pit.
KICKBACK_GAP = 1.527  # Between the walls on either side of the deck.

BALL_RADIUS, HEAVIEST_BALL, USUAL_BALL = 0.1085, 7.26, 6.8
PIN_RADIUS, PIN_MASS, PIN_SPACING = 0.1211 / 2, 1.588, 0.3048
REACH = BALL_RADIUS + PIN_RADIUS  # Between the centres of a ball and a pin that touch.
PIN_SPOTS = {  # From the head pin.
    pin: complex(*spot) for pin, spot in spots(PIN_SPACING, PIN_SPACING * math.sqrt(3) / 2).items()
}
POCKET = (0.064, 0.089)  # The ball's centre, to the right of the head pin's, as they meet.

OILED, DRY = 0.04, 0.20  # Coefficients of friction.
BALL_ON_PIN, PIN_ON_PIN, PIN_ON_KICKBACK = 0.67, 0.60, 0.55  # Coefficients of restitution.


def board_x(board: float) -> float:
    """The middle of a board. They are counted from the right, and board 20 is the middle one."""
    return LANE_EDGE - (board - 0.5) * BOARD_WIDTH


def board_at(x: float) -> float:
    """The board at `x`, with a fraction: 17.5 is the joint between boards 17 and 18."""
    return (LANE_EDGE - x) / BOARD_WIDTH + 0.5


def heading(inward: float) -> complex:
    """The unit vector that points `inward` degrees to the left of straight down the lane."""
    return 1j * cmath.rect(1, math.radians(inward))


def inward_angle(velocity: complex) -> float:
    """How many degrees to the left of straight down the lane a velocity points."""
    return math.degrees(math.atan2(-velocity.real, velocity.imag)) + 0.0  # Never -0.0.
