import io
import math

import numpy as np
from PIL import Image

from bowling_nb.drawing import still
from bowling_nb.drawing.shapes import Circle, Group, Line, Raster, Rect, Text, arrow

RED, BLUE, WHITE = [255, 0, 0], [0, 0, 255], [255, 255, 255]


def drawn(*shapes):
    with Image.open(io.BytesIO(still.png(shapes, 100, 100))) as image:
        return np.asarray(image)


def test_a_group_is_scaled_turned_clockwise_and_then_moved():
    image = drawn(Group([Circle(10, 0, 2, "#ff0000")], 50, 50, angle=math.pi / 2, scale=3))
    assert image[80, 50].tolist() == image[84, 50].tolist() == RED
    assert image[50, 80].tolist() == WHITE


def test_colours_and_groups_can_be_see_through():
    image = drawn(
        Rect(0, 0, 40, 40, "#00000080"), Group([Rect(60, 0, 40, 40, "#000000")], alpha=0.5)
    )
    assert image[20, 20].tolist() == image[20, 80].tolist() == [127] * 3


def test_dashes_run_on_round_a_corner():
    image = drawn(Line([(0, 10), (25, 10), (25, 90)], "#0000ff", 2, dash=(10, 10)))
    points = [(5, 10), (15, 10), (22, 10), (25, 13), (25, 20), (25, 30)]
    assert [image[y, x].tolist() for x, y in points] == [BLUE, WHITE, BLUE, BLUE, WHITE, BLUE]


def test_a_raster_is_stretched():
    pixels = np.array([[[*RED, 255], [*BLUE, 255]]], dtype=np.uint8)
    image = drawn(Raster(pixels, 0, 0, 100, 50))
    assert [image[y, x].tolist() for x, y in [(45, 25), (55, 25), (55, 75)]] == [RED, BLUE, WHITE]


def test_an_arrow_ends_at_its_tip_and_text_starts_at_its_left():
    inked = np.nonzero(drawn(arrow((10, 50), (70, 50), "#000000"))[..., 0] < 250)[1]
    assert (inked.min(), inked.max()) == (10, 70)
    inked = np.nonzero(drawn(Text("H×", 50, 50, "#000000", align="left"))[..., 0] < 250)[1]
    assert 50 <= inked.min() <= 52
