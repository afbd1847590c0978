"""What a picture says, and where its shapes lie."""

import cmath

from bowling_nb.drawing.shapes import Group, Text


def words(picture):
    found = [shape.text for shape in picture if isinstance(shape, Text)]
    return found + [text for it in picture if isinstance(it, Group) for text in words(it.shapes)]


def box(group):
    """The left, top, right and bottom of a label or an arrow."""
    origin, turn = complex(group.x, group.y), cmath.rect(group.scale, group.angle)
    points = [origin + turn * complex(*point) for point in group.shapes[0].points]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return min(xs), min(ys), max(xs), max(ys)
