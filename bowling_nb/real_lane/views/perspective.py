"""The camera behind the bowler. It rides down the middle of the lane, at one height.

Lines that run down the lane then never move on the screen, so the boards are a backdrop. Whatever
stands across the lane is drawn once, as a `Flat`, which grows about the vanishing point.
"""

from typing import NamedTuple

from bowling_nb.drawing.shapes import Group, Picture, Point
from bowling_nb.real_lane.equipment import LANE_LENGTH

SIZE = WIDTH, HEIGHT = 1024, 480  # A narrow screen shows only the middle.
VANISHING_X, VANISHING_Y = WIDTH / 2, 22
EYE = 1.42  # Metres above the boards.
FOCAL_LENGTH = 1950

# Where the camera starts and stops, measured from the foul line.
AT_THE_LINE, AT_THE_PINS = -7.0, LANE_LENGTH - 7.6


def scale_at(y: float, camera: float) -> float:
    """Units to a metre, this far down the lane."""
    return FOCAL_LENGTH / (y - camera)


def project(x: float, y: float, z: float, camera: float) -> Point:
    """Where a point is seen, measured from the vanishing point."""
    scale = scale_at(y, camera)
    return x * scale, (EYE - z) * scale


def on_screen(x: float, y: float, z: float = 0, camera: float = AT_THE_LINE) -> Point:
    """Where a point is seen, measured from the picture's corner."""
    right, down = project(x, y, z, camera)
    return VANISHING_X + right, VANISHING_Y + down


class Flat(NamedTuple):
    """Shapes about `y` metres down the lane, as `project` puts them for the camera `drawn_from`."""

    shapes: Picture
    y: float
    drawn_from: float

    def seen_from(self, camera: float) -> Group:
        growth = (self.y - self.drawn_from) / (self.y - camera)
        return Group(self.shapes, VANISHING_X, VANISHING_Y, scale=growth)
