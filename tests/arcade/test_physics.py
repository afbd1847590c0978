import csv
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from bowling_nb import BowlingError, arcade
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import SLIDE_KEPT, Body
from tests.strategies import aims, powers

FRAMES = list(
    csv.DictReader((Path(__file__).parents[1] / "data/arcade-rolls.csv").read_text().splitlines())
)
MIRROR = {1: 1, 2: 3, 3: 2, 4: 6, 5: 5, 6: 4, 7: 10, 8: 9, 9: 8, 10: 7}


@pytest.mark.parametrize("frame", FRAMES, ids=lambda frame: f"{frame['aim1']},{frame['power1']}")
def test_frames_from_an_independent_implementation(frame):
    rack = None
    for ball in "12" if frame["aim2"] else "1":
        roll = arcade.roll(float(frame[f"aim{ball}"]), float(frame[f"power{ball}"]), rack)
        assert roll.ticks == int(frame[f"ticks{ball}"])
        assert roll.standing == set(map(int, frame[f"standing{ball}"].split()))
        rack = roll.rack


def test_the_guide_line_and_the_true_path():
    assert arcade.guide_x(0.2) == pytest.approx(188)
    assert [round(arcade.arrival_x(0.2, power)) for power in (1, 0.1)] == [178, 201]
    honest_power = (688 / 120 - 3) / 7
    assert round(honest_power, 2) == 0.39
    assert arcade.arrival_x(0.4, honest_power) == pytest.approx(arcade.guide_x(0.4))
    assert [round(arcade.max_safe_aim(power), 2) for power in (1, 0.5, 0)] == [0.70, 0.55, 0.32]


@given(powers)
def test_full_left_is_in_the_gutter_on_tick_17(power):
    roll = arcade.roll(-1, power)
    assert roll.ball[0].tolist() == [80, 520]
    assert roll.ball[16, 0] > 53
    assert (roll.ball[17:, 0] == 53).all()
    assert (roll.gutter, roll.knocked) == (True, 0)


@given(powers)
def test_the_formulas_describe_the_engine(power):
    limit = arcade.max_safe_aim(power)
    for aim in (0.99 * limit, 1.01 * limit):
        x, y = arcade.roll(aim, power).ball[::-1].T
        expected = min(arcade.arrival_x(aim, power), 247)
        assert np.interp(lane.HEAD_PIN_Y, y, x) == pytest.approx(expected, abs=0.3)
        assert (expected == 247) == (aim > limit)


def test_a_pin_shoved_at_3_6_slides_60():
    pin = Body(0, 0, 3.6, 0)
    for _ in range(400):
        pin = pin.moved(SLIDE_KEPT)
    assert pin.x == pytest.approx(60)


@pytest.mark.parametrize(("power", "ticks"), [(1, 16), (0.2, 37)])
def test_ticks_from_the_head_pin_to_the_end_after_three_hits(power, ticks):
    speed = lane.forward_speed(power) * arcade.physics.FORWARD_KEPT**3
    assert round((lane.HEAD_PIN_Y - lane.END_Y) / speed) == ticks


def test_leftover_pins_topple_others_while_the_ball_is_in_the_gutter():
    firsts = (arcade.roll(aim / 100, 1) for aim in range(40))
    second = next(roll for first in firsts if (roll := arcade.roll(1, 0, first.rack)).knocked)
    assert second.gutter
    assert {fall.cause for fall in second.falls} == {"leftover"}


@given(aims, powers, aims, powers)
def test_mirrored_throws_give_mirrored_results(aim1, power1, aim2, power2):
    rack = mirrored_rack = None
    for aim, power in (aim1, power1), (aim2, power2):
        roll, mirrored = arcade.roll(aim, power, rack), arcade.roll(-aim, power, mirrored_rack)
        assert mirrored.standing == {MIRROR[pin] for pin in roll.standing}
        assert mirrored.ball[:, 0] == pytest.approx(300 - roll.ball[:, 0])
        rack, mirrored_rack = roll.rack, mirrored.rack


@given(aims, powers, aims, powers)
def test_pins_never_rise_and_standing_pins_never_move(aim1, power1, aim2, power2):
    first = arcade.roll(aim1, power1)
    second = arcade.roll(aim2, power2, first.rack)
    assert second.standing <= first.standing
    assert first.knocked + second.knocked + len(second.standing) == 10
    assert (second.pins[0] == first.pins[-1]).all()
    assert second.pins.shape == (second.ticks + 1, 10, 2)
    for pin in second.standing:
        assert (second.pins[:, pin - 1] == lane.PIN_SPOTS[pin]).all()


def test_a_record_cannot_be_changed():
    roll = arcade.roll(0, 1)
    for array in roll.ball, roll.pins, roll.velocity:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


@pytest.mark.parametrize("bad", [2, -1.001, float("nan"), float("inf"), "0.5", None, True, 1j, [0]])
def test_a_bad_number_names_the_range(bad):
    for call in arcade.guide_x, lambda aim: arcade.roll(aim, 1), lambda a: arcade.arrival_x(a, 1):
        with pytest.raises(BowlingError, match="aim must be a number from -1 to 1"):
            call(bad)
    for call in arcade.max_safe_aim, lambda power: arcade.roll(0, power):
        with pytest.raises(BowlingError, match="power must be a number from 0 to 1"):
            call(bad)


def test_a_roll_is_not_a_rack():
    with pytest.raises(BowlingError, match=r"earlier roll's \.rack"):
        arcade.roll(0, 1, arcade.roll(0, 0))


def test_the_rounded_safe_aim_reaches_the_pins_and_the_next_one_does_not():
    def in_the_gutter(aim, power, ticks):
        return arcade.roll(aim, power).ball[ticks, 0] == lane.CENTRE_X + lane.SAFE_OFFSET

    for power in np.linspace(0, 1, 101).tolist():
        aim, ticks = lane.rounded_safe_aim(power), lane.ticks_to_head_pin(power)
        # The row lies between two ticks.
        assert not in_the_gutter(aim, power, int(ticks)), power
        assert in_the_gutter(aim + 0.01, power, int(ticks) + 1), power
