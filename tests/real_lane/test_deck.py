import math
from statistics import fmean

import numpy as np
import pytest

from bowling_nb import BowlingError
from bowling_nb.real_lane import Release, collide, deck, strike_rate, strike_table, throw
from bowling_nb.real_lane.release import Ball

FRESH_SEED = 2718  # Nothing was fitted on it.


def straight(x, speed=8):
    return deck.pin_action(Ball(complex(x, -0.2), speed * 1j, speed * 1j, 6.8, 0.34))


def speeds(track):
    return np.diff(track) / deck.FRAME


def test_the_first_hit_is_the_two_body_collision():
    action = straight(0)
    frame = np.searchsorted(action.times, action.falls[1])
    ball, pin = collide(6.8, 8, 1.588, 0, 0.67)
    # Pushing the discs apart, where they overlap, adds a little to each frame's movement.
    assert speeds(action.ball)[frame + 2].imag == pytest.approx(ball, abs=0.1)
    assert speeds(action.pins[:, 0])[frame + 2].imag == pytest.approx(pin, abs=0.1)


def test_a_pin_bounces_off_the_kickback_and_friction_slows_it(monkeypatch):
    monkeypatch.setattr(deck, "DECK_LENGTH", 50)
    sideways = speeds(straight(0.52).pins[:, 9])
    sliding = abs(sideways[np.flatnonzero(sideways)[0] + 10 :][:10])
    assert np.diff(sliding) / deck.FRAME == pytest.approx(-0.2 * 9.81, abs=0.02)
    across = speeds(straight(0.40).pins[:, 9]).real
    turn = np.argmax(across < -0.1)
    assert -across[turn + 4] / across[turn - 3] == pytest.approx(0.55, abs=0.04)


def test_the_ball_keeps_its_spin_and_picks_up_speed_again():
    action = straight(0.52, speed=2)
    after = speeds(action.ball)[np.searchsorted(action.times, action.falls[10]) + 2 :].imag
    assert after[2] > after[0]


def test_a_ball_down_the_edge_takes_only_the_corner_pin():
    assert throw(Release(rpm=0, angle=0, board=1)).standing == set(range(1, 10))


def test_a_nudge_does_not_topple_a_pin():
    action = straight(0, speed=0.2)
    assert abs(action.pins[-1, 0]) > 0.01
    assert not action.falls


def test_the_pocket_strikes_on_average():
    rates = strike_table((0.064, 0.072, 0.081, 0.089), (4, 5, 6), 20, FRESH_SEED).rates
    assert fmean(rate for by_offset in rates.values() for rate in by_offset.values()) >= 0.8


def test_dead_centre_seldom_strikes_on_average():
    assert fmean(strike_rate(0, angle, 40, FRESH_SEED) for angle in (0, 2, 4, 6)) <= 0.15


def test_an_angle_helps_and_the_means_are_those_of_the_docs():
    rates = strike_table(angles=(0, 6), shots=50, seed=FRESH_SEED).rates
    level, steep = (fmean(rates[angle].values()) for angle in (0, 6))
    assert steep - level >= 0.08
    assert (level, steep) == pytest.approx((0.39, 0.52), abs=0.04)


def test_the_seed_decides():
    rates = [strike_rate(0.05, 4, 10, seed) for seed in (1, 1, 2, 3, 4)]
    assert rates[0] == rates[1]
    assert len(set(rates)) > 1


def test_a_table_draws_itself():
    html = strike_table([0.08, 0], [6], shots=3)._repr_html_()
    assert 'aria-label="Simulated strike rate against offset. The mean is at 6 degrees' in html


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: strike_rate(7, 6), "offset must be a number from -0.52705 to 0.52705 m"),
        (lambda: strike_rate(0, math.nan), "angle must be a number from -20 to 20"),
        (lambda: strike_rate(0, 0, shots=0), "shots must be a whole number from 1"),
        (lambda: strike_rate(0, 0, seed=-1), "seed must be a whole number from 0"),
        (lambda: strike_table(offsets=0.07), "offsets must be a list"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(BowlingError, match=message):
        call()


def test_a_table_that_would_take_days_is_refused():
    with pytest.raises(BowlingError, match="6,000,000 shots, and the most is 1,000,000"):
        strike_table(shots=100_000)
