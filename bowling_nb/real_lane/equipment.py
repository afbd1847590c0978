"""The measurements of a real lane, its pins and its ball, in SI units.

x is measured to the right of the middle of the lane, and y down the lane from the foul line.
Inside this package a point or a velocity is the complex number x + yj.
"""

import cmath
import math

from bowling_nb.pins import spots

GRAVITY = 9.81
FOOT, MILE_PER_HOUR, POUND = 0.3048, 0.44704, 0.45359237
INCH = FOOT / 12

LANE_LENGTH = 18.288  # From the foul line to the head pin.
LANE_WIDTH = 1.0541
LANE_EDGE = LANE_WIDTH / 2
BOARDS = 39
BOARD_WIDTH = LANE_WIDTH / BOARDS
DECK_LENGTH = 0.868  # From the head pin to the pit.
KICKBACK_GAP = 1.527  # Between the walls on either side of the deck.
GUTTER_DEPTH = 0.085
PIT_DEPTH, PIT_LENGTH = 0.3, 0.3  # The pit takes a body that is this far down, or past the deck.

BALL_RADIUS, HEAVIEST_BALL, USUAL_BALL = 0.1085, 7.26, 6.8
PIN_RADIUS, PIN_MASS, PIN_SPACING = 0.1211 / 2, 1.588, 0.3048
PIN_HEIGHT, PIN_CENTRE = 15 * INCH, 5.781 * INCH  # The second is its centre of mass.
PIN_GYRATION = (math.sqrt(13.9) * INCH, math.sqrt(1.9) * INCH)  # Radii: across it, and along it.
PIN_PROFILE = tuple(  # Heights and radii, from base to crown.
    (height * INCH, diameter / 2 * INCH)
    for height, diameter in zip(
        (0, 0.75, 2.25, 3.375, 4.5, 5.875, 7.25, 8.375, 9.375, 10, 10.875, 12.625, 13.5, 14.6, 15),
        (2.03, 2.83, 3.91, 4.51, 4.77, 4.56, 3.7, 2.47, 1.97, 1.8, 1.87, 2.41, 2.55, 1.85, 0),
        strict=True,
    )
)
REACH = BALL_RADIUS + PIN_RADIUS  # Between the centres of a ball and a pin that touch.
PIN_SPOTS = {  # From the head pin.
    pin: complex(*spot) for pin, spot in spots(PIN_SPACING, PIN_SPACING * math.sqrt(3) / 2).items()
}
POCKET = (0.064, 0.089)  # The ball's centre, to the right of the head pin's, as they meet.

OILED, DRY = 0.04, 0.20  # Coefficients of friction.
# Against a pin. Most of these are assumed or fitted: docs/pin-deck.md says which.
BALL_ON_PIN, PIN_ON_PIN, PIN_ON_KICKBACK, PIN_ON_DECK = 0.67, 0.67, 0.7, 0.3  # Restitution.
BALL_FRICTION, PIN_FRICTION, KICKBACK_FRICTION, DECK_FRICTION = 0.3, 0.35, 0.3, DRY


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
