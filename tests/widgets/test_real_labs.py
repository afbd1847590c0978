import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bowling_nb as bn
from bowling_nb.real_lane import Oil, Release, throw
from tests.real_lane.test_path import oils, releases
from tests.widgets.driving import send, set_controls, slot, status


def table_row(lab, name):
    cells = re.search(f">{name}</th>(.*?)</tr>", slot(lab, "accounts"))[1]
    return re.findall("<td>(.*?)</td>", cells)


def test_the_collision_lab_keeps_the_accounts():
    lab = bn.collision_lab(speed=1)
    assert status(lab) == "Momentum is conserved. 10.4% of the kinetic energy is lost."
    assert table_row(lab, "Pin after") == ["2.15", "1.46"]
    set_controls(lab, offset=0.1, restitution=1)
    assert table_row(lab, "Change") == ["0.00"] * 3
    assert table_row(lab, "Pin after")[1] == "−" + table_row(lab, "Ball after")[1]
    assert "None of the kinetic energy" in status(lab)
    send(lab, "reset")
    assert lab._values == bn.collision_lab(speed=1)._values


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "invents 1.55 kg m/s of forward momentum."),
        ({"ball_mass": 10, "pin_mass": 1}, "loses 3.60 kg m/s of forward momentum."),
        ({"ball_mass": 5.5, "pin_mass": 1}, "Momentum is conserved."),
        ({"offset": 0.1}, "invents 4.13 kg m/s of sideways momentum."),
        ({"ball_mass": 1, "pin_mass": 1}, "Kinetic energy grows by 11."),
    ],
)
def test_the_arcade_rule_is_shown_up(settings, words):
    lab = bn.collision_lab(arcade=True, **settings)
    assert words in status(lab)
    assert lab._page["disabled"] == ["restitution"]


@settings(max_examples=15)
@given(st.data())
def test_the_collision_lab_draws_any_setting(data):
    lab = bn.collision_lab(arcade=data.draw(st.booleans()))
    sliders = [control for name, control in lab._controls.items() if name != "arcade"]
    assert set_controls(lab, **{s.name: data.draw(st.floats(s.low, s.high)) for s in sliders}) == ""
    assert lab._film["length"] == 1
    assert send(lab, "film") == ""
    assert lab._film["length"] > 60
    lab.close()


@pytest.mark.parametrize("bad", [{"ball_mass": -1}, {"restitution": 1.5}, {"speed": math.nan}])
def test_the_collision_lab_refuses_bad_settings(bad):
    with pytest.raises(bn.BowlingError, match="must be a number from"):
        bn.collision_lab(**bad)


def test_the_lane_lab_throws_what_its_controls_say():
    lab = bn.lane_lab()
    assert status(lab) == "Entry board 17.4, entry angle 4.1°. It is a strike!"
    backdrop = lab._backdrop["id"]
    values = {"speed": 7, "rpm": 200, "axis_rotation": 40, "axis_tilt": 5, "board": 12, "mass": 5}
    set_controls(lab, angle=1, **values)
    assert (lab._backdrop["id"], lab._film["length"]) == (backdrop, 1)
    set_controls(lab, oil="flat")
    shot = throw(Release(angle=1, **values), "flat")
    assert lab._backdrop["id"] == backdrop + 1
    assert f"board {shot.entry_board:.1f}, entry angle {shot.entry_angle:.1f}°" in status(lab)
    assert f"{shot.rolls_from:.2f} m" in slot(lab, "figures")
    assert "mass must be a number from 2.7 to 7.26 kg" in set_controls(lab, mass=-1)
    send(lab, "reset")
    assert lab._values == bn.lane_lab()._values


def test_bowlers_units_and_si_follow_each_other():
    lab = bn.lane_lab()
    set_controls(lab, bowlers_units=True)
    assert (lab._values["speed"], lab._values["speed_in_mph"]) == (8, 17.9)
    set_controls(lab, speed_in_mph=17, mass_in_lb=16)
    assert (lab._shot.release.speed, lab._shot.release.mass) == (7.6, 7.26)
    assert " ft<" in slot(lab, "figures")
    set_controls(lab, rpm=0, angle=5)
    assert re.fullmatch(r"The ball drops into the right gutter after [\d.]+ ft\.", status(lab))


def test_a_path_is_kept_once_until_cleared():
    lab = bn.lane_lab()
    for oil in ("house", "house", "dry"):
        set_controls(lab, oil=oil)
        send(lab, "keep")
    assert len(lab._ghosts) == 2
    send(lab, "clear")
    assert lab._page["disabled"] == ["clear"]


def test_the_lane_lab_takes_a_release_and_oil_of_your_own():
    lab = bn.lane_lab(Release(speed=1, rpm=-600, angle=0, axis_rotation=0), Oil([0.1]))
    assert "comes back" in status(lab)
    assert lab._values["oil"] == "custom"
    set_controls(lab, speed=0.1, rpm=0)
    assert "still on its way" in status(lab)


@settings(max_examples=25)
@given(releases, oils)
def test_the_lane_lab_draws_any_throw(release, oil):
    lab = bn.lane_lab(release, oil)
    assert lab._shot.release == release
    assert send(lab, "film") == ""
    assert 1 < lab._film["length"] < 1000
    lab.close()
