"""Shapes as SVG, whose words stay text: sharp at any size, and open to search and translation."""

import math
from collections.abc import Sequence

from markupsafe import Markup, escape

from bowling_nb.drawing.shapes import (
    FONT,
    Circle,
    Group,
    Line,
    Picture,
    Point,
    Polygon,
    Rect,
    Rects,
    Shape,
    Text,
)

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_MIDDLE_TO_BASELINE = 0.35  # As a share of the size. Safari does not inherit dominant-baseline.


def svg(picture: Picture, size: tuple[float, float], description: str, zoom: float = 1) -> Markup:
    """`picture`, at `zoom` pixels to a unit, or smaller where the page is narrow."""
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" class="bn-picture mathjax_ignore tex2jax_ignore" '
        'role="img" aria-label="{0}" viewBox="0 0 {1:g} {2:g}" width="{3:g}" '
        'style="max-width: 100%; height: auto; border-radius: 8px" '
        'font-family="{4}" stroke-linejoin="round">{5}</svg>'
    ).format(description, *size, zoom * size[0], FONT, elements(picture))


def elements(picture: Picture) -> Markup:
    """The shapes alone, to go inside an SVG."""
    return Markup("".join(map(_element, picture)))  # noqa: S704


def _element(shape: Shape) -> str:
    """Only words and colours can hold anything but a number, so only they are escaped."""
    match shape:
        case Group(shapes, x, y, angle, scale, alpha):
            moves = f"translate({_n(x)} {_n(y)})"
            moves += f" rotate({_n(math.degrees(angle))})" if angle else ""
            moves += f" scale({scale:.4g})" if scale != 1 else ""
            opacity = f' opacity="{_n(alpha)}"' if alpha < 1 else ""
            return f'<g transform="{moves}"{opacity}>{elements(shapes)}</g>'
        case Rect(x, y, width, height, fill):
            outline = f"M{_n(x)} {_n(y)}h{_n(width)}v{_n(height)}h{_n(-width)}z"
            return f'<path d="{outline}"{_ink(fill)}/>'
        case Rects(boxes, fill):
            outlines = "".join(f"M{x} {y}h{w}v{h}h{-w}z" for x, y, w, h in boxes.tolist())
            return f'<path d="{outlines}" shape-rendering="crispEdges"{_ink(fill)}/>'
        case Circle(x, y, radius, fill, stroke, line_width):
            ink = _ink(fill, stroke, line_width)
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}"{ink}/>'
        case Polygon(points, fill, stroke, line_width):
            return f'<polygon points="{_points(points)}"{_ink(fill, stroke, line_width)}/>'
        case Line(points, stroke, line_width, dash):
            dashes = f' stroke-dasharray="{_points([dash])}"' if dash else ""
            return f'<polyline points="{_points(points)}"{_ink(None, stroke, line_width)}{dashes}/>'
        case Text(text, x, y, fill, size, bold, align):
            baseline, weight = y + _MIDDLE_TO_BASELINE * size, ' font-weight="700"' if bold else ""
            return (
                f'<text x="{_n(x)}" y="{_n(baseline)}" font-size="{_n(size)}" '
                f'text-anchor="{_ANCHORS[align]}"{weight}{_ink(fill)}>{escape(text)}</text>'
            )


def _ink(fill: str | None, stroke: str | None = None, line_width: float = 1) -> str:
    outline = f' stroke="{escape(stroke)}" stroke-width="{_n(line_width)}"' if stroke else ""
    return f' fill="{escape(fill or "none")}"{outline}'


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _n(number: float) -> str:
    return f"{round(float(number), 2):g}"
