"""A real lane from above, squeezed lengthwise so that all of it fits, with a shot's path on it."""

import math
import random
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from bowling_nb import sprites
from bowling_nb.drawing.colours import NIGHT, PALE, WHITE
from bowling_nb.drawing.shapes import (
    Circle,
    Group,
    Line,
    Picture,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
    label,
    label_width,
    mix,
)
from bowling_nb.real_lane import Oil, Release, Shot
from bowling_nb.real_lane.equipment import (
    BOARD_WIDTH,
    BOARDS,
    DECK_LENGTH,
    DRY,
    FOOT,
    LANE_EDGE,
    LANE_LENGTH,
    LANE_WIDTH,
    PIN_SPOTS,
    board_x,
)
from bowling_nb.real_lane.shot import Phase

WIDTH, HEIGHT = 164, 500
OIL_BLUE = "#7fd0ff"
PHASE_INK: dict[Phase, str] = {"skid": "#0b47c2", "hook": "#c2102e", "roll": "#0d6b38"}

_MIDDLE, _FOUL_LINE = 94, 472
_ACROSS, _ALONG = 110, 24  # Units to a metre.
_GUTTER = 10
_LEFT, _RIGHT = _MIDDLE - _ACROSS * LANE_EDGE, _MIDDLE + _ACROSS * LANE_EDGE
_PIT = _FOUL_LINE - _ALONG * (LANE_LENGTH + DECK_LENGTH) - 3
_FINEST_OIL = 60  # Rows or strips: any more could not be seen.


def place(x: float, y: float) -> Point:
    """Where a point of the lane is drawn."""
    return _MIDDLE + _ACROSS * x, _FOUL_LINE - _ALONG * y


def planks(left: float, top: float, length: float, scale: float) -> list[Shape]:
    """The lane's boards, where a metre across is `scale` units."""
    grain = random.Random(6)  # Any fixed seed: the wood only has to look the same every time.
    board = scale * BOARD_WIDTH
    return [
        Rect(left + n * board, top, (BOARDS - n) * board, length, sprites.wood(grain))
        for n in range(BOARDS)
    ]


@cache
def bare_lane() -> Picture:
    """The boards, gutters, arrows and pins."""
    length = _FOUL_LINE - _PIT
    shapes: list[Shape] = []
    for edge in (_LEFT - _GUTTER, _RIGHT):
        shapes += [
            Rect(edge + inset, _PIT, _GUTTER - 2 * inset, length, mix("#4a5470", NIGHT, inset / 5))
            for inset in range(5)
        ]
    shapes += [Rect(x, _PIT, 1.5, length, "#39d0ff") for x in (_LEFT - 12, _RIGHT + 10.5)]
    shapes += planks(_LEFT, _PIT, length, _ACROSS)
    for number in range(5, BOARDS, 5):
        x, y = place(board_x(number), (16 - abs(number - 20) / 5) * FOOT)
        shapes.append(Polygon([(x, y), (x + 2.5, y + 9), (x - 2.5, y + 9)], "#6b3a17"))
    for spot in PIN_SPOTS.values():
        shapes.append(Circle(*place(spot.real, LANE_LENGTH + spot.imag), 3.4, WHITE, "#d81e34"))
    shapes.append(Rect(_LEFT, _FOUL_LINE - 1, _RIGHT - _LEFT, 2, "#d81e34"))
    shapes += [Text(str(n), place(board_x(n), 0)[0], HEIGHT - 10, PALE, 13) for n in (10, 20, 30)]
    return (*shapes, Text("board", 4, HEIGHT - 10, PALE, align="left"))


def distance_marks(feet: bool = False) -> list[Shape]:
    """Distances from the foul line, down the left side."""
    unit, metres, marks = ("ft", FOOT, range(0, 61, 15)) if feet else ("m", 1, range(0, 19, 3))
    numbers = [Text(str(n), 20, place(0, n * metres)[1], PALE, 13, align="right") for n in marks]
    return [*numbers, Text(unit, 20, 12, PALE, 13, align="right")]


def oil_film(oil: Oil) -> list[Shape]:
    """The oil: the slipperier, the bluer."""
    rows, strips = len(oil.friction), len(oil.friction[0])
    row_step, strip_step = math.ceil(rows / _FINEST_OIL), math.ceil(strips / _FINEST_OIL)
    lines = [0, *oil.ends, LANE_LENGTH]
    shapes: list[Shape] = []
    for row in range(0, rows, row_step):
        near, far = (place(0, lines[min(n, rows)])[1] for n in (row, row + row_step))
        shown, right = oil.friction[row][::strip_step], _RIGHT
        for friction, alike in groupby(shown):
            width = _ACROSS * LANE_WIDTH * len(list(alike)) / len(shown)
            right -= width
            if (depth := (DRY - friction) / DRY) > 0:
                blue = f"{OIL_BLUE}{round(20 + 200 * depth**3):02x}"
                shapes.append(Rect(right, far, width, near - far, blue))
    if shapes and min(oil.friction[0]) < DRY:
        shapes.append(Text("oil", _LEFT + 4, _FOUL_LINE - 34, "#0a3d66", 13, True, "left"))
    return shapes


def phase_runs(shot: Shot) -> Iterator[tuple[Phase, slice]]:
    """Each unbroken run of one phase, as a slice of the shot's samples that meets the next."""
    start = 0
    for phase, samples in groupby(shot.phases):
        end = start + len(list(samples))
        yield phase, slice(start, end + 1)
        start = end


def thinned(points: list[Point]) -> list[Point]:
    """Enough of a smooth curve's points to draw it."""
    return [*points[:-1:4], points[-1]]


def _drawn_path(shot: Shot) -> list[Point]:
    return [place(x, y) for x, y in shot.path.tolist()]


def ghost(shot: Shot) -> Line:
    """A kept path."""
    return Line(thinned(_drawn_path(shot)), "#3b4258a0", 2)


def straight_line(release: Release) -> list[Point]:
    """The ends of the line that a release points along, as far as the pins or the gutter."""
    x, slope = board_x(release.board), math.tan(math.radians(release.angle))
    to_gutter = (math.copysign(LANE_EDGE, slope) - x) / slope if slope else math.inf
    length = min(LANE_LENGTH, to_gutter)
    return [(x, 0), (x + slope * length, length)]


def launch_line(shot: Shot) -> Line:
    """That line, dashed."""
    return Line([place(*end) for end in straight_line(shot.release)], NIGHT, 1.3, dash=(5, 4))


def marked_path(shot: Shot) -> Group:
    """The path and its launch line, with a dot where the phase changes and each phase named."""
    points = _drawn_path(shot)
    lines: list[Shape] = []
    names: dict[Phase, Shape] = {}
    heights: list[float] = []
    for phase, run in phase_runs(shot):
        part = points[run]
        lines.append(Line(thinned(part), PHASE_INK[phase], 3))
        lines.append(Circle(*part[0], 3, WHITE, NIGHT))
        if phase not in names:
            x, y = part[len(part) // 2]
            y = min(max(y, 52), _FOUL_LINE - 14)
            while any(abs(y - taken) < 21 for taken in heights):
                y -= 3
            heights.append(y)
            beside = math.copysign(label_width(phase, 13) / 2 + 10, _MIDDLE - 0.01 - x)
            names[phase] = label(phase, x + beside, y, WHITE, PHASE_INK[phase], 13)
    if shot.gutter:
        x, y = points[-1]
        lit = Rect(x if x > _MIDDLE else x - _GUTTER, _PIT, _GUTTER, y - _PIT, "#ff3b52b0")
        lines.insert(0, lit)
    return Group([*lines, launch_line(shot), *names.values()])


def ball(position: complex) -> Group:
    """The ball, a little smaller than the lane's width would make it."""
    x, y = place(position.real, position.imag)
    return Group(sprites.rolled_ball(-3 * y), x, y, scale=9 / sprites.BALL_SIZE)
