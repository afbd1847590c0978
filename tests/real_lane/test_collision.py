import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bowling_nb import BowlingError, arcade
from bowling_nb.lessons.collisions.hit import arcade_hit, real_hit
from bowling_nb.real_lane import collide
from bowling_nb.real_lane.equipment import REACH

masses, speeds, bounces = st.floats(0.01, 100), st.floats(-50, 50), st.floats(0, 1)
pairs = st.tuples(speeds, speeds).map(np.array)


def energy(m1, v1, m2, v2):
    return (m1 * np.dot(v1, v1) + m2 * np.dot(v2, v2)) / 2


def test_a_ball_on_a_pin():
    ball, pin = collide(6.8, 1, 1.588, 0, 0.67)
    assert (type(ball), type(pin)) == (float, float)
    assert (round(ball, 3), round(pin, 3)) == (0.684, 1.354)
    assert round(100 * (1 - energy(6.8, ball, 1.588, pin) / 3.4), 1) == 10.4


@given(masses, speeds, masses, speeds, bounces)
def test_head_on(m1, v1, m2, v2, restitution):
    w1, w2 = collide(m1, v1, m2, v2, restitution)
    assert m1 * w1 + m2 * w2 == pytest.approx(m1 * v1 + m2 * v2, abs=1e-10)
    assert w2 - w1 == pytest.approx(restitution * (v1 - v2), abs=1e-10)
    assert energy(m1, w1, m2, w2) <= energy(m1, v1, m2, v2) * (1 + 1e-12) + 1e-300


@given(masses, pairs, masses, pairs, bounces, pairs)
def test_glancing(m1, v1, m2, v2, restitution, normal):
    assume(normal.any())
    w1, w2 = collide(m1, v1, m2, v2, restitution, normal)
    turn = math.atan2(normal[1], normal[0])
    along, across = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    assert m1 * w1 + m2 * w2 == pytest.approx(m1 * v1 + m2 * v2, abs=1e-10)
    assert (w2 - w1) @ along == pytest.approx(restitution * (v1 - v2) @ along, abs=1e-10)
    assert w1 @ across == pytest.approx(v1 @ across, abs=1e-10)
    assert energy(m1, w1, m2, w2) <= energy(m1, v1, m2, v2) * (1 + 1e-12) + 1e-300


def test_equal_masses_that_bounce_perfectly_part_at_a_right_angle():
    normal = np.array([1.0, 2.0])
    ball, pin = collide(2, (0, 8), 2, [0, 0], 1, normal)
    assert ball @ pin == pytest.approx(0, abs=1e-12)
    assert normal.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((-1, 1, 1, 0, 0.5), "m1 must be a number from"),
        ((1, 1, 0, 0, 0.5), "m2 must be a number from"),
        ((1, 1, 1, 0, 1.01), "restitution must be a number from 0 to 1"),
        ((1, math.nan, 1, 0, 0.5), "v1 must be a number from"),
        ((1, 1, 1, "0", 0.5), "v2 must be a number from"),
        ((1, (0, 1), 1, (0, 0), 0.5), "also give normal"),
        ((1, 1, 1, 0, 0.5, (0, 1)), "v1 must be a pair"),
        ((1, (0, 1, 2), 1, (0, 0), 0.5, (0, 1)), "v1 must be a pair"),
        ((1, (0, math.inf), 1, (0, 0), 0.5, (0, 1)), "Each part of v1"),
        ((1, (0, 1), 1, (0, 0), 0.5, (0, 0)), "normal must point somewhere"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(BowlingError, match=message):
        collide(*arguments)


def test_the_arcade_hit_is_what_the_game_does():
    roll = arcade.roll(0, 0.5)
    tick = roll.falls[0].tick
    hit = arcade_hit(6.8, 1.588, speed=-roll.velocity[0, 1])
    assert hit.after.ball.velocity.imag == pytest.approx(-roll.velocity[tick, 1])
    first_slide = roll.pins[tick - 1, 0, 1] - roll.pins[tick, 0, 1]
    assert hit.after.pin.velocity.imag == pytest.approx(first_slide)


def test_a_hit_on_the_right_sends_the_pin_left():
    real, game = real_hit(6.8, 1.588, 8, 0.67, REACH / 2), arcade_hit(6.8, 1.588, 8, REACH / 2)
    assert real.after.pin.velocity.real < 0 < real.after.ball.velocity.real
    assert real.conserves_momentum
    assert game.momentum_gained.real == pytest.approx(-1.588 * 0.55 * 8 / 2)
