import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bowling_nb as bn
from bowling_nb.drawing.shapes import Group, Line, Polygon
from bowling_nb.lessons.collisions import collision
from bowling_nb.real_lane import Oil, Release, throw
from bowling_nb.real_lane.equipment import REACH
from bowling_nb.real_lane.path import ball_at
from bowling_nb.real_lane.views import close_up, real_alley
from tests.drawing.reading import box, words
from tests.real_lane.test_path import oils, releases
from tests.widgets.driving import send, set_controls, slot, status


def table_row(lab, name):
    cells = re.search(f">{name}</th>(.*?)</tr>", slot(lab, "readings"))[1]
    return re.findall("<td>(.*?)</td>", cells)


def test_the_collision_lab_keeps_the_accounts():
    lab = bn.collision_lab(speed=1, revealed=True)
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
    lab = bn.collision_lab(arcade=True, revealed=True, **settings)
    assert words in status(lab)
    assert lab._page["disabled"] == ["restitution"]


def check_arrows(picture):
    """Every arrow on the boards is whole, and under no label."""
    groups = [shape for shape in picture if isinstance(shape, Group) and shape.shapes]
    marks = [group for group in groups if isinstance(group.shapes[0], Polygon)]
    arrows, labels = ([box(it) for it in marks if len(it.shapes) == n] for n in (1, 2))
    assert arrows
    assert len(labels) >= 2
    for left, top, right, bottom in arrows + labels:
        assert 0 <= left <= right <= collision.WIDTH
        assert 0 <= top <= bottom <= collision.LANE_HEIGHT
    for _, top, _, bottom in arrows:
        assert all(bottom < label[1] or label[3] < top for label in labels)


def ends_or_between(low, high):
    return st.sampled_from([low, high]) | st.floats(low, high)


@settings(max_examples=60)
@given(
    *[ends_or_between(0.5, 10)] * 2,
    ends_or_between(1, 10),
    ends_or_between(0, 1),
    st.integers(-33, 33).map(lambda steps: steps * 0.005),
    st.booleans(),
)
def test_the_collision_lab_keeps_its_arrows_whole_and_clear(ball, pin, speed, e, offset, arcade):
    lab = bn.collision_lab(ball, pin, speed, e, offset, arcade, revealed=True)
    assert f"pin {abs(lab._hit.after.pin.velocity):.2f} m/s" in words(lab._at_rest)
    for picture in [lab._at_rest, *lab._frames(suspense=False)[::-20]]:
        check_arrows(picture)
    lab.close()


@pytest.mark.parametrize("bad", [{"ball_mass": -1}, {"restitution": 1.5}, {"speed": math.nan}])
def test_the_collision_lab_refuses_bad_settings(bad):
    with pytest.raises(bn.BowlingError, match="must be a number from"):
        bn.collision_lab(**bad)


def test_the_lane_lab_throws_what_its_controls_say():
    lab = bn.lane_lab(revealed=True)
    assert status(lab) == "Entry board 17.4, entry angle 4.1°. It is a strike!"
    backdrop = lab._backdrop["id"]
    values = {"speed": 7, "rpm": 200, "axis_rotation": 40, "axis_tilt": 5, "board": 12, "mass": 5}
    set_controls(lab, angle=1, **values)
    assert (lab._backdrop["id"], lab._film["length"]) == (backdrop, 1)
    set_controls(lab, oil="flat")
    shot = throw(Release(angle=1, **values), "flat")
    assert lab._backdrop["id"] == backdrop + 1
    assert f"board {shot.entry_board:.1f}, entry angle {shot.entry_angle:.1f}°" in status(lab)
    assert f"{shot.rolls_from:.2f} m" in slot(lab, "readings")
    assert "mass must be a number from 2.7 to 7.26 kg" in set_controls(lab, mass=-1)
    send(lab, "reset")
    assert lab._values == bn.lane_lab()._values


def test_bowlers_units_and_si_follow_each_other():
    lab = bn.lane_lab(revealed=True)
    set_controls(lab, bowlers_units=True)
    assert (lab._values["speed"], lab._values["speed_in_mph"]) == (8, 17.9)
    set_controls(lab, speed_in_mph=17, mass_in_lb=16)
    assert (lab.release.speed, lab.release.mass) == pytest.approx((7.6, 7.257), abs=0.001)
    assert "17.00 → " in slot(lab, "readings")
    assert " ft<" in slot(lab, "readings")
    set_controls(lab, rpm=0, angle=5)
    assert re.fullmatch(r"The ball drops into the right gutter after [\d.]+ ft\.", status(lab))


def test_a_path_is_kept_once_until_cleared():
    lab = bn.lane_lab(revealed=True)
    for oil in ("house", "house", "dry"):
        set_controls(lab, oil=oil)
        send(lab, "keep")
    assert len(lab._kept) == 2
    send(lab, "clear")
    assert lab._page["disabled"] == ["clear"]


def test_the_lane_lab_takes_a_release_and_oil_of_your_own():
    lab = bn.lane_lab(
        Release(speed=1, rpm=-600, angle=0, axis_rotation=0), Oil([0.1]), revealed=True
    )
    assert "comes back" in status(lab)
    assert lab._values["oil"] == "custom"
    set_controls(lab, speed=0.1, rpm=0)
    assert "still on its way" in status(lab)


@settings(max_examples=25)
@given(releases, oils)
def test_the_lane_lab_draws_any_throw(release, oil):
    lab, shot = bn.lane_lab(release, oil), throw(release, oil)
    assert close_up.frames(shot, slice(-1, None))
    assert send(lab, "film") == ""
    assert 1 < lab._film["length"] < 1000
    assert real_alley.marked_path(shot) in lab._at_rest[0].shapes
    assert real_alley.ball(complex(*shot.path[0])) in lab._frames(suspense=True)[0]
    ending = "STRIKE!" if not shot.standing else f"{shot.knocked} down"
    assert (ending if shot.outcome == "pins" else shot.outcome) in words(lab._at_rest)
    lab.close()


def test_the_spin_has_its_own_share_of_the_energy():
    joules = re.findall(r"([\d.]+) → [\d.]+ J", slot(bn.lane_lab(revealed=True), "readings"))
    assert joules == [f"{6.8 * 8**2 / 2:.1f}", "13.5", "231.1"]


def test_the_lane_lab_bowls_at_a_spare():
    lab = bn.lane_lab(revealed=True)
    set_controls(lab, standing="5")
    assert (lab.standing, status(lab).endswith("It is a spare!")) == ({5}, True)
    lab.standing = [7]
    assert status(lab).endswith("0 down and 1 standing.")


def test_an_offset_runs_columns_are_the_pictures_speeds_and_give_its_energy():
    lab = bn.collision_lab(offset=0.12, restitution=0.5)
    lab.record()
    (run,), after = lab.table, lab._hit.after
    speeds = run["ball_speed_after"], run["pin_speed_after"]
    assert speeds == tuple(round(abs(body.velocity), 2) for body in after)
    energy = (run["ball_mass"] * speeds[0] ** 2 + run["pin_mass"] * speeds[1] ** 2) / 2
    assert energy == pytest.approx(run["energy_after"], rel=0.002)
    meeting_speed = 8 * (1 - (0.12 / REACH) ** 2) ** 0.5
    assert run["parting_speed"] == round(0.5 * meeting_speed, 2)
    assert "Ball after, forward" in slot(lab, "runs")


def test_with_no_measuring_error_what_is_conserved_is_recorded_as_equal():
    for mass, offset in [(6.8, 0), (6.35, 0), (4.45, 0.1), (1, -0.05)]:
        lab = bn.collision_lab(ball_mass=mass, restitution=1, offset=offset, revealed=True)
        for speed in (1, 2, 2.1, 3, 4.5, 7.3):
            lab.speed = speed
            lab.record()
            assert table_row(lab, "Total after")[0] == table_row(lab, "Ball before")[0]
        for run in lab.table:
            assert run["momentum_after"] == run["momentum_before"]
            assert run["energy_after"] == run["energy_before"]


def test_runs_stored_without_the_newer_columns_still_plot_and_count():
    stored = [
        {"speed": v, "ball_after": 0.69 * v, "momentum_before": 6.8 * v, "momentum_after": 6.8 * v}
        for v in (2, 4, 6, 8)
    ]
    lesson = bn.lesson("momentum")
    lab = lesson.attach(bn.collision_lab(), "hits")
    lab.table = stored
    lab.record()
    assert lab.table[:4] == stored
    assert "for 5 runs" in slot(lab, "plot")
    assert status(lesson.ask("slope", answer=1)).startswith("✓")


def test_the_lane_labs_table_says_that_its_pins_stood_before_the_ball():
    lab = bn.lane_lab(standing=[7, 10])
    lab.record()
    assert "Pins standing before" in slot(lab, "runs")
    assert lab.table[0]["standing"] == "7, 10"


@pytest.mark.parametrize(
    ("make", "name", "value"),
    [
        (bn.aim_lab, "aim", -0.4),
        (bn.aim_lab, "power", 0.3),
        (bn.collision_lab, "speed", 3),
        (bn.collision_lab, "offset", 0.03),
        (bn.lane_lab, "board", 30),
        (bn.lane_lab, "angle", -3),
        (bn.lane_lab, "oil_end", 9),
    ],
)
def test_a_dragged_handle_is_where_the_next_picture_puts_it(make, name, value):
    lab = make()
    (old,) = (it for it in lab._page["data"]["handles"] if it["name"] == name)
    set_controls(lab, **{name: value})
    (new,) = (it for it in lab._page["data"]["handles"] if it["name"] == name)
    moved = [old[axis] + (value - old["value"]) * old[f"d{axis}"] for axis in "xy"]
    assert moved == pytest.approx([new["x"], new["y"]], abs=0.6)


def test_the_end_of_the_oil_moves_until_a_pattern_is_chosen():
    lab = bn.lane_lab(oil="flat")
    set_controls(lab, oil_end=9)
    lab.record()
    assert (lab.oil.ends, lab.table[0]["oil"]) == (pytest.approx([9]), "custom")
    set_controls(lab, oil="long")
    assert (lab.oil, lab._values["oil_end"]) == ("long", 14.3)
    set_controls(lab, oil="dry")
    assert [it["name"] for it in lab._page["data"]["handles"]] == ["board", "angle"]


def arrow_length(frame, ink):
    """To the right, or None if there is no such arrow."""
    for shape in frame:
        match shape:
            case Group(shapes=[Polygon(points, fill)]) if fill == ink:
                return max(x for x, _ in points) * math.cos(shape.angle)
    return None


@pytest.mark.parametrize(("rpm", "forward"), [(0, 1), (600, -1)])
def test_the_close_up_shows_the_engines_slip_until_the_ball_rolls(rpm, forward):
    shot = throw(Release(speed=5, rpm=rpm, angle=0, axis_rotation=0, axis_tilt=0), "dry")
    rolls = next(stretch.start for stretch in shot.stretches if stretch.is_rolling)
    film = close_up.frames(shot)
    assert "rolling: no slip" in words(film[-1])
    for moment, frame in zip(close_up.moments(shot), film, strict=True):
        ball = ball_at(shot.stretches, moment.time)
        per_speed = arrow_length(frame, close_up.SPEED_INK) / ball.velocity.imag
        slip, friction = (
            arrow_length(frame, it) for it in (close_up.SLIP_INK, close_up.FRICTION_INK)
        )
        speed, spin = (it.points[-1][1] for it in [s for s in frame if isinstance(s, Line)][-2:])
        assert f"{ball.velocity.imag:.2f} m/s" in words(frame)
        if moment.time < rolls:
            assert slip == pytest.approx(per_speed * ball.slip.imag)
            assert friction * forward < 0 < (spin - speed) * forward
        else:
            assert (slip, friction, spin) == (None, None, speed)


def test_momentum_stays_the_same_all_through_a_real_hit():
    hit = bn.collision_lab(offset=0.1)._hit
    assert (hit.during(0), hit.during(1)) == (hit.before, hit.after)
    assert hit.during(0.4).momentum == pytest.approx(hit.before.momentum)


def test_in_the_close_up_a_faster_balls_lines_meet_later():
    def ends(speed):
        (frame,) = close_up.frames(throw(Release(speed, rpm=0, angle=0), "dry"), slice(-1, None))
        first, *_, meeting, _ = [shape for shape in frame if isinstance(shape, Line)][-2].points
        return (meeting[0] - first[0]) / speed

    assert [ends(speed) for speed in range(2, 13)] == pytest.approx([ends(8)] * 11, rel=0.02)


def test_the_film_is_at_its_end_when_the_picture_is():
    lab = bn.lane_lab(revealed=True)
    for is_close in False, True:
        set_controls(lab, close_up=is_close)
        assert lab._page["data"]["atEnd"] == is_close
        send(lab, "film")
        assert lab._film["stop"] == is_close * (lab._film["length"] - 1)


def test_the_oils_name_is_followed_by_any_change_to_its_end():
    lab = bn.lane_lab(oil="long")
    set_controls(lab, oil_end=10.3)
    assert "The oil is changed to end at 10.3 m." in slot(lab, "controls")
    set_controls(lab, oil="short")
    assert "changed" not in slot(lab, "controls")
