"""SVG as Chromium draws it. No Jupyter is needed."""

import math
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from bowling_nb.drawing.illustration import Illustration, new_figure
from bowling_nb.drawing.shapes import Circle, Group, Line, Rect, Text, arrow
from bowling_nb.drawing.svg import svg
from tests.drawing.gallery import pictures

PHONE_COLUMN = 310  # A screen 360 pixels wide, less a page's margins.

UNREADABLE = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
    const sheet = svg.getBoundingClientRect(), faults = [], seen = [];
    for (const text of svg.querySelectorAll("text:not(:empty)")) {
        const box = text.getBoundingClientRect(), { a, b } = text.getScreenCTM();
        const size = Math.hypot(a, b) * text.getAttribute("font-size");
        const [top, bottom] = [box.top + size / 4, box.bottom - size / 4];
        const report = (fault) => faults.push(`${svg.parentNode.id}: ${text.textContent} ${fault}`);
        if (size < 11) report(`is ${size} px`);
        if (box.left < sheet.left || box.right > sheet.right) report("is cut off");
        if (top < sheet.top || bottom > sheet.bottom) report("is cut off");
        const under = seen.find(
            (o) => o.left < box.right && box.left < o.right && o.top < bottom && top < o.bottom);
        if (under) report(`lies on ${under.words}`);
        seen.push({ left: box.left, right: box.right, top, bottom, words: text.textContent });
    }
    return faults;
})"""


@pytest.fixture
def page(browser):
    with browser.new_page(viewport={"width": PHONE_COLUMN, "height": 600}) as page:
        yield page


def show(page, named):
    body = "".join(f'<div id="{name}">{html}</div>' for name, html in named.items())
    page.set_content(f'<body style="margin: 0">{body}')


def test_every_word_of_every_picture_can_be_read_on_a_phone(page):
    show(page, pictures())
    assert page.locator("text").count() > 500
    assert page.evaluate(UNREADABLE) == []


def test_shapes_land_where_the_canvas_would_put_them(page):
    red, blue, white = [255, 0, 0], [0, 0, 255], [255, 255, 255]
    shapes = [
        Group([Circle(10, 0, 2, "#ff0000")], 50, 50, angle=math.pi / 2, scale=3),
        Rect(100, 0, 40, 40, "#00000080"),
        Group([Rect(160, 0, 40, 40, "#000000")], alpha=0.5),
        Line([(0, 10), (25, 10), (25, 90)], "#0000ff", 2, dash=(10, 10)),
        arrow((110, 60), (170, 60), "#000000"),
        Text("<b>&", 110, 85, "#000000", align="left"),
    ]
    show(page, {"shapes": svg(shapes, (200, 100), '"Shapes"')})
    with Image.open(BytesIO(page.screenshot())) as shot:
        image = np.asarray(shot.convert("RGB"))
    assert [image[y, x].tolist() for x, y in [(50, 84), (80, 50)]] == [red, white]
    assert image[20, [120, 180], 0].tolist() == pytest.approx([127, 127], abs=1)
    assert [image[y, x].tolist() for x, y in [(5, 10), (15, 10), (25, 13)]] == [blue, white, blue]
    inked = 100 + np.nonzero(image[50:70, 100:200, 0] < 250)[1]
    assert (inked.min(), inked.max()) == (110, 169)
    words = page.get_by_role("img", name='"Shapes"').get_by_text("<b>&").bounding_box()
    assert (words["x"], words["y"] + words["height"] / 2) == pytest.approx((110, 85), abs=1)


def test_a_figure_from_matplotlib_is_still_taken(page):
    figure = new_figure(4, 2)
    figure.subplots().plot([0, 1])
    show(page, {"figure": Illustration.of_figure(figure, "A <line>").html()})
    assert page.get_by_alt_text("A <line>").evaluate("img => img.naturalWidth") == 4 * 96
