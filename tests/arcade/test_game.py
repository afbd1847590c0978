import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bowling_nb import BowlingError, arcade, codes
from tests.strategies import aims, powers, rule_sets

STRIKE, GUTTER, SEVEN_TEN = (0, 1), (1, 1), (0, 0.2)
STORED = json.loads((Path(__file__).parents[1] / "data/arcade-codes-v1.json").read_text())


def bowled(*throws, **settings):
    game = arcade.Game(**settings)
    for throw in throws:
        game.throw(*throw)
    return game


def described(game):
    throws = [[roll.aim, roll.power] for roll in game.rolls]
    return [
        game.level,
        game.rules,
        game.speed,
        game.timed,
        throws,
        game.card.marks,
        game.card.total,
    ]


def test_a_perfect_game_under_each_rule_set():
    assert bowled(*[STRIKE] * 10).card.total == 270
    assert bowled(*[STRIKE] * 12, rules="standard").card.total == 300
    assert bowled(*[STRIKE] * 10, rules="world").card.total == 300


def test_the_second_ball_meets_what_the_first_left_and_the_next_frame_a_full_rack():
    game = bowled(SEVEN_TEN)
    assert game.rack.standing == {7, 10}
    assert game.card.marks == "(8)"
    game.throw(*GUTTER)
    assert len(game.rack.standing) == 10


def test_the_third_ball_of_the_tenth_meets_what_the_second_left():
    assert bowled(*[STRIKE] * 10, SEVEN_TEN, rules="standard").rack.standing == {7, 10}


def test_a_final_total_equal_to_the_target_wins():
    game = bowled(*[STRIKE] * 3, GUTTER, GUTTER, STRIKE, level="easy")
    assert (game.card.total, game.won) == (70, False)
    while game.card.turn:
        game.throw(*GUTTER)
    assert (game.card.total, game.won) == (70, True)
    game.level = "normal"
    assert not game.won


def test_throws_are_rounded_to_three_decimals():
    roll = arcade.Game().throw(-0.00049, 0.98765)
    assert (str(roll.aim), roll.power) == ("0.0", 0.988)


@pytest.mark.parametrize("throw", [(2, 1), (1.0004, 1), (float("nan"), 1), (0, -0.1), (0, "1")])
def test_a_bad_throw_changes_nothing(throw):
    game = bowled(SEVEN_TEN)
    before = game.code
    with pytest.raises(BowlingError, match="must be a number from"):
        game.throw(*throw)
    assert game.code == before


def test_a_throw_after_the_end_changes_nothing():
    game = bowled(*[STRIKE] * 10)
    with pytest.raises(BowlingError, match="game is over"):
        game.throw(*STRIKE)
    assert len(game.rolls) == 10


@pytest.mark.parametrize(
    "setting", [{"level": "expert"}, {"rules": 3}, {"speed": 0}, {"timed": "False"}], ids=str
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(BowlingError, match=f"^{next(iter(setting))} must be"):
        arcade.Game(**setting)


@settings(max_examples=30)
@given(
    st.builds(
        arcade.Game,
        st.sampled_from(["easy", "normal", "hard"]),
        rule_sets,
        st.floats(0.1, 10),
        st.booleans(),
    ),
    st.lists(st.tuples(aims, powers), max_size=21),
)
def test_a_game_survives_the_trip_to_a_code_and_back(game, throws):
    for throw in throws:
        if game.card.turn:
            game.throw(*throw)
    assert described(arcade.Game.from_code(game.code)) == described(game)


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["code"][:16])
def test_version_1_codes_open_for_ever(stored):
    assert described(arcade.Game.from_code(stored["code"])) == stored["game"]


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\x09\x01\x01\x03\xe8",
        b"\x01\x01\x01\x03\xe8\x00",
        b"\x01\x01\x01\x03\xe8\xff\xff\xff",
    ],
)
def test_nonsense_in_a_sound_envelope_is_damage(payload):
    with pytest.raises(BowlingError, match="damaged"):
        arcade.Game.from_code(codes.pack("arcade", payload))
