"""Lesson 3's figures. They are measured on real rolls, so they check the formulas as well."""

import re

import numpy as np
import pytest

from bowling_nb import arcade
from bowling_nb.arcade import lane
from bowling_nb.errors import BowlingError
from bowling_nb.lessons import built_in

GIVEN = ["aim 0.2", "power 0.1", "power 0"]
LENGTH = lane.START_Y - lane.HEAD_PIN_Y


def speeds(aim, power):
    sideways, forward = arcade.roll(aim, power).velocity[0]
    return sideways, -forward


def arrival(aim, power):
    """Where a real roll's first tick, carried on, meets the head pin's row."""
    sideways, forward = speeds(aim, power)
    return arcade.roll(aim, power).ball[0, 0] + sideways * LENGTH / forward


def honest_powers(aim):
    gaps = [arrival(aim, step / 100) - arcade.guide_x(aim) for step in range(101)]
    crossings = np.flatnonzero(np.diff(np.sign(gaps)))
    return [min(at, at + 1, key=lambda step: abs(gaps[step])) / 100 for at in crossings]


def figures():
    centre = arcade.roll(0, 1).ball[0, 0]
    start, guide = arcade.roll(1, 1).ball[0, 0] - centre, arcade.guide_x(1) - centre
    (sideways, slow), (_, fast) = speeds(1, 0), speeds(1, 1)
    drift, half = sideways * LENGTH, lane.RIGHT_GUTTER - centre
    room = arcade.roll(1, 1).ball[:, 0].max() - centre
    bracket = rf"a\left({start:g} + \frac{{{drift:g}}}{{v}}\right)"
    rescue = next(p / 100 for p in range(101) if arrival(0.6, p / 100) <= centre + room)
    return [
        f"from ${lane.check_aim(-1):g}$ (far left) to ${lane.check_aim(1):g}$",
        f"from ${lane.check_power(0):g}$ (gentle) to ${lane.check_power(1):g}$",
        f"centre is $x = {centre:g}$",
        f"starting point by ${start:g}a$",
        f"${guide - start:g}a$",
        f"= {centre:g} + {start:g}a + {guide - start:g}a",
        f"= {centre:g} + {guide:g}a",
        f"{lane.TICKS_PER_SECOND} ticks in a second",
        f"With aim 0.25 that distance is {0.25 * sideways:g}, which is {sideways:g} times",
        f"speed}} = {sideways:g}a",
        f"v = {slow:g} + {fast - slow:g}p",
        f"{LENGTH} units away",
        rf"\frac{{{LENGTH}}}{{v}}",
        rf"v = {slow:g} + {fast - slow:g} \times 1 = {fast:g}$",
        rf"${LENGTH} \div {fast:g} = {lane.ticks_to_head_pin(1):g}$ ticks",
        rf"drift}} = {sideways:g}a \times",
        rf"= \frac{{{drift:g}a}}{{v}}",
        rf"= {centre:g} + {start:g}a + \frac{{{drift:g}a}}{{v}}",
        f"{centre:g} + {bracket}",
        rf"{centre:g} + 0.2 \times ({start:g} + {drift / fast:g}) = {arrival(0.2, 1):.1f}$",
        f"promised {arcade.guide_x(0.2):g}",
        f"Take {centre:g} from both",
        rf"{start:g} + \frac{{{drift:g}}}{{v}} = {guide:g}",
        f"begins at $x = {lane.RIGHT_GUTTER}$, which is {half:g} from",
        f"radius of {lane.BALL_RADIUS}",
        f"${half:g} - {lane.BALL_RADIUS} = {room:g}$",
        rf"{bracket} \le {room:g}",
        f"still moves {slow:g} units",
        f"run to {lane.rounded_safe_aim(0):.2f} at",
        f"{lane.rounded_safe_aim(0.5):.2f} at half power",
        f"and {lane.rounded_safe_aim(1):.2f} at full",
        f"arrives at {arrival(0.2, 0.1):.0f} at power 0.1, and at {arrival(0.2, 1):.0f} at full",
        f"exactly one power, {honest_powers(0.2)[0]}",
        f"from power {rescue} upwards",
        f"should be ${drift / fast:g}a$",
        f"drift is ${drift / slow:.1f}a$",
    ]


@pytest.mark.parametrize("aim", [-0.3, 0.05, 0.3])
def test_one_power_is_honest_whatever_the_aim(aim):
    assert honest_powers(aim) == [float(built_in("guide_line").exercise("honest_power").key)]


def test_the_ranges_end_where_the_lesson_says():
    for aim, power in [(-1.01, 1), (1.01, 1), (0, -0.01), (0, 1.01)]:
        with pytest.raises(BowlingError):
            arcade.roll(aim, power)


@pytest.mark.parametrize("pupil", range(30))
def test_the_answers_are_where_real_rolls_go(pupil):
    plan = built_in("guide_line", pupil)
    exercise = plan.exercise("arrival")
    aim, power = map(float, re.findall(r"\d\.\d+", exercise.prompt))
    assert exercise.answer == pytest.approx(arrival(aim, power))
    assert aim < arcade.max_safe_aim(power)

    exercise = plan.exercise("safe_aim")
    power = float(re.search(r"\d\.\d+", exercise.prompt)[0])
    before_the_row = int(lane.ticks_to_head_pin(power))
    for change, in_gutter in ((0, False), (0.01, True)):
        x = arcade.roll(float(exercise.key) + change, power).ball[before_the_row + in_gutter, 0]
        assert (x == lane.CENTRE_X + lane.SAFE_OFFSET) == in_gutter
