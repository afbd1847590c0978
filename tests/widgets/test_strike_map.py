import math

import numpy as np
import pytest

import bowling_nb as bn
from bowling_nb import arcade
from bowling_nb.arcade.physics import FULL_RACK
from bowling_nb.arcade.throw_map import AIMS, POWERS, throw_map
from bowling_nb.arcade.views import strike_map as picture
from bowling_nb.pins import name_pins
from tests.widgets.driving import send, set_controls, slot, status


def click(widget, aim, power):
    x, y = picture.place(aim, power)
    return send(widget, "point", x=x, y=y)


def test_every_cell_is_where_a_click_finds_it():
    for throw in zip(AIMS, np.resize(POWERS, len(AIMS)), strict=True):
        assert picture.throw_at(*picture.place(*throw)) == throw
    assert picture.throw_at(picture.LEFT - 5, picture.TOP - 5) == (-1, 1)


@pytest.mark.parametrize(
    "throw", [(0.1, 0.5), (0.55, 0.9), (1, 0.2)], ids=["hit", "miss", "gutter"]
)
def test_the_close_up_shows_the_path_from_its_bottom_edge(throw):
    roll = arcade.roll(*throw)
    _, close_up = picture.preview(roll, FULL_RACK)
    start, *_, end = close_up.shapes[0].points
    assert start[1] >= picture._VIEWS_HEIGHT
    assert list(end) == roll.ball[-1].tolist()


def test_more_pins_is_always_lighter():
    light = (picture.colours(np.arange(11) / 10)[:, :3] / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]
    assert (np.diff(light) > 0.01).all()


def test_a_click_plays_that_throw():
    widget = bn.strike_map()
    assert click(widget, 0, 0.2) == ""
    assert status(widget) == "Aim 0 at power 0.2: 8 down, leaving pins 7-10."
    assert (widget._film["play"], widget._film["length"]) == (True, arcade.roll(0, 0.2).ticks + 1)


def test_a_click_on_the_lane_plays_the_same_throw_again():
    widget = bn.strike_map(0.123, 0.9)
    send(widget, "point", x=200, y=50)
    assert (widget._film["play"], widget._values["aim"]) == (True, 0.123)


def test_only_a_new_map_is_painted_again():
    widget = bn.strike_map()
    set_controls(widget, aim=0.3, power=0.9)
    assert widget._backdrop["id"] == 1
    set_controls(widget, timing_error=100)
    assert widget._backdrop["id"] == 2
    assert f"<td>{throw_map(timing_error=100).at(0.3, 0.9)[0]:.1f}</td>" in slot(widget, "table")
    send(widget, "best")
    assert (widget._values["aim"], widget._values["power"]) == throw_map(timing_error=100).best


def test_the_second_ball_and_back():
    widget = bn.strike_map(0.3, 0.5)
    send(widget, "second")
    click(widget, 1, 1)
    left = name_pins(arcade.roll(1, 1, arcade.roll(0.3, 0.5).rack).standing)
    assert status(widget).endswith(f"3 down, leaving pins {left}. Leftover pins toppled 3.")
    send(widget, "best")
    assert "a spare" in status(widget)
    send(widget, "first")
    assert status(widget).startswith("Aim 0.3 at power 0.5: 3 down")


def test_a_strike_has_no_second_ball():
    widget = bn.strike_map(0, 1)
    assert widget._page["disabled"] == ["second"]
    assert "no second ball" in send(widget, "second")
    assert status(widget).endswith("a strike.")


@pytest.mark.parametrize(
    "arguments",
    [{"aim": 2}, {"timing_error": -1}, {"after": 0.3}, {"after": (0, 2)}, {"after": (0, 1)}],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(bn.BowlingError):
        bn.strike_map(**arguments)


def test_bad_messages_change_nothing():
    widget = bn.strike_map()
    before = dict(widget._values)
    assert "x must be a number" in send(widget, "point", x=math.nan, y=300)
    assert "0 to 400 ms" in set_controls(widget, timing_error=9999)
    assert widget._values == before


def test_a_best_throw_that_touches_no_pin_is_explained():
    assert "Leftover pins do the work" in slot(bn.strike_map(after=(0, 0.2)), "best")
    assert slot(bn.strike_map(), "best") == ""


def test_each_cell_of_the_map_has_the_colour_of_its_throw():
    painted = np.full((2 * picture.MAP_HEIGHT, 2 * picture.MAP_WIDTH), "", object)
    for boxes, fill in picture._cells(throw_map()):
        for x, y, width, height in boxes:
            painted[y : y + height, x : x + width] += fill
    assert {len(fill) for fill in painted.flat} == {len("#rrggbb")}, "Each pixel is painted once"
    for aim, power in [(0, 1), (0.3, 0.5), (-0.1, 0.07), (1, 0)]:
        x, y = (2 * (np.array(picture.place(aim, power)) - (picture.LEFT, picture.TOP))).astype(int)
        colour = picture.colours(arcade.roll(aim, power).knocked / 10)
        assert painted[y, x] == "#" + colour[:3].tobytes().hex()
