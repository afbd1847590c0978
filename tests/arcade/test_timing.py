"""Timing errors, and the map and the simulated bowler that are built on them."""

from itertools import pairwise
from statistics import fmean, pstdev

import numpy as np
import pytest

import bowling_nb as bn
from bowling_nb import arcade
from bowling_nb.arcade import SimulatedBowler
from bowling_nb.arcade.throw_map import throw_map
from bowling_nb.arcade.timing import BAR, MARKER

TICK = 1000 / 60


def test_meters_move_at_the_games_speeds_and_turn_at_their_limits():
    assert MARKER.tapped(0, [-TICK, 0, 10 * TICK]) == pytest.approx([-0.022, 0, 0.22])
    assert MARKER.tapped(0.9, 10 * TICK) == pytest.approx(0.88)
    assert BAR.tapped(1, [-5 * TICK, 5 * TICK, 100 * TICK]) == pytest.approx([0.9, 0.9, 1])
    assert BAR.tapped(0.04, -5 * TICK) == pytest.approx(0.06)


@pytest.mark.parametrize("error", [0, 1e-300, 1, 50, 1000])
def test_every_tap_lands_somewhere(error):
    assert BAR.scatter(101, error).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(("aim", "power", "error"), [(0, 1, 80), (0.2, 0.5, 40), (-0.9, 0, 400)])
def test_the_shaky_map_matches_random_taps(aim, power, error):
    late = np.random.default_rng(0).normal(0, error, (2, 40_000))
    knocked = arcade.pinfall(MARKER.tapped(aim, late[0]), BAR.tapped(power, late[1]))
    pins, strikes = throw_map(timing_error=error).at(aim, power)
    assert pins == pytest.approx(knocked.mean(), abs=0.1)
    assert strikes == pytest.approx((knocked == 10).mean(), abs=0.03)


@pytest.mark.parametrize("error", [0, 100])
def test_no_throw_beats_the_best(error):
    throws = throw_map(arcade.roll(0.3, 0.5).rack, error)
    assert throws.at(*throws.best)[0] == pytest.approx(throws.pins.max())


def test_a_perfect_hand_repeats_its_throw():
    [game] = SimulatedBowler(0, 1, 0).games(1, rules="standard", level="hard")
    assert (game.card.total, game.level, game.won) == (300, "hard", True)


def test_a_seed_repeats_its_games_and_they_replay_from_their_codes():
    def codes(count, seed):
        return [game.code for game in SimulatedBowler().games(count, seed)]

    assert codes(3, 1)[:2] == codes(2, 1) != codes(2, 2)
    assert arcade.Game.from_code(codes(1, 1)[0]).card.is_complete


def test_games_are_played_only_when_asked_for():
    games = bn.progress(SimulatedBowler().games(10**9), 10**9)
    assert next(games).card.is_complete


def test_first_balls_scatter_by_the_timing_error_times_the_speed():
    games = SimulatedBowler(0.1, 0.5, 25).games(30, speed=2)
    firsts = [game.rolls[step.start] for game in games for step in game.card.steps]
    aims, powers = [roll.aim for roll in firsts], [roll.power for roll in firsts]
    assert (fmean(aims), fmean(powers)) == pytest.approx((0.1, 0.5), abs=0.015)
    assert (pstdev(aims), pstdev(powers)) == pytest.approx((3 * 0.022, 3 * 0.02), rel=0.15)


def test_a_shakier_hand_scores_less():
    hands = (SimulatedBowler(timing_error=error) for error in (40, 150, 400))
    means = [fmean(game.card.total for game in hand.games(8)) for hand in hands]
    assert all(steadier > shakier + 30 for steadier, shakier in pairwise(means))


def test_the_second_ball_is_nearly_as_good_as_the_best_aim():
    bowler, ours, best = SimulatedBowler(), 0, 0
    for aim in np.linspace(-0.4, 0.4, 41):
        rack = arcade.roll(aim, 0.6).rack
        knocked = arcade.roll(bowler.aim_at(rack), 1, rack).knocked
        assert knocked or not rack.standing
        ours += knocked
        best += arcade.pinfall(np.linspace(-0.5, 0.5, 101), 1, rack).max()
    assert ours >= 0.95 * best


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: SimulatedBowler(aim=2), "aim"),
        (lambda: SimulatedBowler(timing_error=-1), "0 to 1000 milliseconds"),
        (lambda: SimulatedBowler().games(2.5), "count"),
        (lambda: SimulatedBowler().games(1, seed="lucky"), "seed"),
        (lambda: SimulatedBowler().games(1, level="expert"), "level"),
    ],
)
def test_bad_input_is_refused_at_once(make, cause):
    with pytest.raises(bn.BowlingError, match=cause):
        make()
