import math

import numpy as np
import pytest

import bowling_nb as bn
from bowling_nb import arcade
from bowling_nb.arcade import many_rolls, physics


def one_by_one(aims, powers, rack=None):
    return [arcade.roll(aim, power, rack).knocked for aim, power in np.broadcast(aims, powers)]


def test_agrees_with_roll_on_20_000_seeded_throws():
    rng = np.random.default_rng(5)
    aims = np.concatenate([rng.uniform(-0.4, 0.4, 17_000), rng.uniform(-1, 1, 3000)])
    powers = rng.uniform(0, 1, 20_000)
    assert arcade.pinfall(aims, powers).tolist() == one_by_one(aims, powers)


def test_agrees_with_roll_on_second_balls():
    rng = np.random.default_rng(6)
    from_the_gutter = 0
    for aim, power in zip(rng.uniform(-0.4, 0.4, 60), rng.uniform(0, 1, 60), strict=True):
        rack = arcade.roll(aim, power).rack
        aims, powers = np.append(rng.uniform(-0.5, 0.5, 39), 1), rng.uniform(0, 1, 40)
        knocked = arcade.pinfall(aims, powers, rack)
        assert knocked.tolist() == one_by_one(aims, powers, rack)
        from_the_gutter += knocked[-1]
    assert from_the_gutter, "the sample should include pins that only leftovers topple"


def test_agrees_with_roll_on_round_numbers_where_hits_tie():
    for aims, powers in ((0, np.arange(501) / 500), (np.arange(401) / 1000, 1)):
        assert arcade.pinfall(aims, powers).tolist() == one_by_one(aims, powers)


@pytest.mark.parametrize("ticks", range(42, 136, 3))
def test_agrees_with_roll_when_the_ball_lands_exactly_on_a_pins_reach(ticks):
    power = ((520 - 90 - 21) / ticks - 3) / 7
    assert arcade.pinfall(0, power) == arcade.roll(0, power).knocked


def test_roll_is_asked_only_about_close_calls_and_only_once_each(monkeypatch):
    asked, roll = [], physics.roll
    monkeypatch.setattr(physics, "roll", lambda *throw: asked.append(throw) or roll(*throw))
    arcade.pinfall(np.linspace(-0.4, 0.4, 200), np.linspace(0.01, 0.99, 50)[:, None])
    assert len(asked) < 10
    asked.clear()
    arcade.pinfall(np.zeros(2 * many_rolls._CHUNK), (409 / 50 - 3) / 7)
    assert len(asked) == 1


def test_shares_its_constants_with_roll(monkeypatch):
    aims = np.linspace(-0.3, 0.3, 40)
    before = arcade.pinfall(aims, 0.6).tolist()
    for name in ("BALL_PUSH", "PIN_PUSH", "SLIDE_KEPT", "FORWARD_KEPT", "SIDEWAYS_KEPT"):
        monkeypatch.setattr(physics, name, 0.97 * getattr(physics, name))
    assert before != arcade.pinfall(aims, 0.6).tolist() == one_by_one(aims, 0.6)


def test_broadcasts_like_a_ufunc():
    grid = arcade.pinfall([-0.2, 0, 0.2], [[0.2], [1]])
    assert grid.shape == (2, 3)
    assert grid.ravel().tolist() == one_by_one([-0.2, 0, 0.2], [[0.2], [1]])
    assert isinstance(arcade.pinfall(0, 1), np.integer)
    assert arcade.pinfall([], 1).shape == (0,)
    assert arcade.pinfall(np.float32([0]), range(2)).tolist() == one_by_one(0, [0, 1])


def test_an_empty_rack_has_nothing_to_fell():
    assert arcade.pinfall([0, 1], 1, arcade.roll(0, 1).rack).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([0, 1.5], 1), "aim must be a number from -1 to 1, not 1.5"),
        ((0, [0.5, math.nan]), "power must be a number from 0 to 1, not nan"),
        (([0, "left"], 1), "not 'left'"),
        (([0, None], 1), "not None"),
        ((True, 1), "not True"),
        ((1j, 1), "not 1j"),
        (([[0], [0, 0]], 1), "Each row of aims"),
        (([0, 0, 0], [1, 1]), "do not pair up"),
        ((np.zeros(10**5), np.zeros((10**5, 1))), "10,000,000,000 throws"),
        ((0, 1, {7, 10}), "rack must be"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(bn.BowlingError, match=cause):
        arcade.pinfall(*arguments)


@pytest.mark.parametrize(
    "aims",
    [
        range(10**9),
        range(10**30),
        [range(10**8)],
        [[0] * 10**5] * 10**5,
        np.broadcast_to(0, 10**10),
    ],
    ids=["range", "huge range", "range in a list", "repeated row", "view"],
)
def test_too_many_throws_are_refused_before_they_take_any_memory(aims):
    with pytest.raises(bn.BowlingError, match=r"aim must be|the most is 100,000,000"):
        arcade.pinfall(aims, 1)
