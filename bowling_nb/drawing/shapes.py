"""What a picture is made of. Shapes go to the stage's canvas, or to SVG.

Colours are "#rrggbb" or "#rrggbbaa". Angles are radians, clockwise on the screen. Never change a
shape's points once it is made: the stage records the same object only once.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str


class Rects(NamedTuple):
    """Thousands of rectangles of one colour, each a row of whole numbers: x, y, width, height."""

    boxes: NDArray[np.int32]
    fill: str


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    line_width: float = 1


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str | None = None
    stroke: str | None = None
    line_width: float = 1


class Line(NamedTuple):
    points: Sequence[Point]
    stroke: str
    line_width: float = 1
    dash: tuple[float, float] | None = None  # The length of a dash, then of a gap.


class Text(NamedTuple):
    text: str
    x: float
    y: float  # The middle of the letters.
    fill: str
    size: float = 12
    bold: bool = False
    align: Align = "center"


class Group(NamedTuple):
    """Shapes scaled and turned about their origin, which is then moved to (x, y)."""

    shapes: Sequence[Shape]
    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1
    alpha: float = 1


Shape = Rect | Rects | Circle | Polygon | Line | Text | Group
Picture = Sequence[Shape]

FONT = "system-ui, sans-serif"
_LETTER_WIDTH = 0.62  # As a share of the size: wide enough for the usual system fonts.


def rounded_rect(x: float, y: float, width: float, height: float, radius: float) -> list[Point]:
    """The outline of a rectangle with round corners."""
    left, right, top, bottom = x + radius, x + width - radius, y + radius, y + height - radius
    return [
        (cx + radius * math.cos(angle), cy + radius * math.sin(angle))
        for quarter, (cx, cy) in enumerate(
            [(right, bottom), (left, bottom), (left, top), (right, top)]
        )
        for angle in ((quarter + step / 4) * math.pi / 2 for step in range(5))
    ]


def label(text: str, x: float, y: float, ink: str, paper: str, size: float = 12) -> Group:
    """Text on a pill, centred on (x, y), readable over anything."""
    width, height = label_width(text, size), size * 1.5
    pill = Polygon(rounded_rect(-width / 2, -height / 2, width, height, height / 3), paper)
    return Group([pill, Text(text, 0, 0.5, ink, size, bold=True)], x, y)


def label_width(text: str, size: float = 12) -> float:
    """How wide `label` makes its pill."""
    return text_width(text, size) + 0.9 * size


def text_width(text: str, size: float) -> float:
    """Room enough for these words. Only the browser knows their true width."""
    return len(text) * _LETTER_WIDTH * size


def arrow(start: Point, end: Point, colour: str, line_width: float = 2) -> Group:
    """An arrow whose tip is exactly at `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    head, shaft = min(length, 3.5 * line_width), line_width / 2
    neck = length - head
    upper = [(0, -shaft), (neck, -shaft), (neck, -head / 2)]
    outline = [*upper, (length, 0), *((x, -y) for x, y in reversed(upper))]
    return Group([Polygon(outline, colour)], *start, angle=math.atan2(dy, dx))


def mix(colour: str, other: str, share: float) -> str:
    """The "#rrggbb" colour that is `share` of the way from `colour` to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
