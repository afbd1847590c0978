"""Shapes as a PNG, for saved notebooks, exports and the lessons' diagrams."""

import cmath
import io
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFont

from bowling_nb.drawing.shapes import Circle, Group, Line, Picture, Polygon, Raster, Rect, Text

_OVERSAMPLING = 2  # Pillow draws hard edges, so draw large and shrink.
_ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}


class _Place(NamedTuple):
    """Where a group has put its shapes. Multiplying by `turn` both turns and scales a point."""

    origin: complex
    turn: complex
    alpha: float

    def at(self, x: float, y: float) -> complex:
        return self.origin + self.turn * complex(x, y)

    def ink(self, colour: str | None) -> tuple[int, ...] | None:
        if colour is None:
            return None
        red, green, blue, alpha = (*ImageColor.getrgb(colour), 255)[:4]
        return red, green, blue, round(alpha * self.alpha)

    def width(self, line_width: float) -> int:
        return max(1, round(line_width * abs(self.turn)))


def png(picture: Picture, width: int, height: int, zoom: float = 1) -> bytes:
    """`picture` on white, `zoom` pixels to a unit. Text and rasters stay upright."""
    size = (round(width * zoom) * _OVERSAMPLING, round(height * zoom) * _OVERSAMPLING)
    image = Image.new("RGB", size, "white")
    _paint(image, picture, _Place(0j, zoom * _OVERSAMPLING, 1))
    file = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _paint(image: Image.Image, picture: Picture, place: _Place) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    scale = abs(place.turn)
    for shape in picture:
        match shape:
            case Group(shapes, x, y, angle, zoom, alpha):
                turn = place.turn * cmath.rect(zoom, angle)
                _paint(image, shapes, _Place(place.at(x, y), turn, place.alpha * alpha))
            case Rect(x, y, width, height, fill):
                corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
                _paint(image, [Polygon(corners, fill)], place)
            case Polygon(points, fill, stroke, line_width):
                if fill:
                    pen.polygon(_pairs([place.at(*point) for point in points]), place.ink(fill))
                if stroke:
                    _paint(image, [Line([*points, points[0]], stroke, line_width)], place)
            case Circle(x, y, radius, fill, stroke, line_width):
                reach = (radius + (line_width / 2 if stroke else 0)) * scale * (1 + 1j)
                box = _pairs([place.at(x, y) - reach, place.at(x, y) + reach])
                pen.ellipse(box, place.ink(fill), place.ink(stroke), place.width(line_width))
            case Line(points, stroke, line_width, dash):
                path = [place.at(*point) for point in points]
                for piece in _dashes(path, dash[0] * scale, dash[1] * scale) if dash else [path]:
                    pen.line(_pairs(piece), place.ink(stroke), place.width(line_width), "curve")
            case Text(text, x, y, fill, size, bold, align):
                font = _font(max(1, round(size * scale)), bold)
                pen.text(_pairs([place.at(x, y)])[0], text, place.ink(fill), font, _ANCHORS[align])
            case Raster(pixels, x, y, width, height):
                stretched = (round(width * scale), round(height * scale))
                tile = Image.fromarray(pixels).resize(stretched, Image.Resampling.NEAREST)
                image.paste(tile, (round(place.at(x, y).real), round(place.at(x, y).imag)), tile)


def _pairs(points: list[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


def _dashes(path: list[complex], dash: float, gap: float) -> Iterator[list[complex]]:
    begins = 0.0  # Where the current dash begins, measured from the start of this segment.
    for start, end in pairwise(path):
        length = abs(end - start)
        while length and begins < length:
            if begins + dash > 0:
                ends = (max(begins, 0), min(begins + dash, length))
                yield [start + (end - start) * along / length for along in ends]
            if begins + dash > length:
                break
            begins += dash + gap
        begins -= length


@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """matplotlib's DejaVu, which has the maths signs, found without the cost of importing it."""
    spec = find_spec("matplotlib")
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    if spec and spec.origin:
        file = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / name
        if file.is_file():
            return ImageFont.truetype(str(file), size)
    return ImageFont.load_default(size)
