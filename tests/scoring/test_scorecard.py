import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

import bowling_nb as bn
from bowling_nb.scoring import Scorecard
from tests.strategies import cards

EXERCISM = Path(__file__).parents[3] / "shared/data/exercism-bowling.json"
SAMPLE = "X X X 72 (8)/ F9 X 7/ 9- XX8"


@pytest.mark.parametrize(
    ("rules", "strikes", "perfect", "nine_one", "all_spares"),
    [("arcade", 10, 270, 20, 181), ("standard", 12, 300, 21, 190), ("world", 10, 300, 20, 190)],
)
def test_the_three_rule_sets(rules, strikes, perfect, nine_one, all_spares):
    for rolls, total in ([10] * strikes, perfect), (([9, 1] * 11)[:nine_one], all_spares):
        card = bn.score(rolls, rules)
        assert (card.total, card.is_complete) == (total, True)
    assert bn.score([], rules).max_possible == perfect


@pytest.mark.parametrize(
    ("game", "running"),
    [
        ([10, 7, 3, 9, 0], (20, 39, 48)),
        ([0, 10, 5, 2], (15, 22)),
        (SAMPLE, (30, 57, 76, 85, 95, 104, 124, 143, 152, 180)),
        ("9/ 9/ 9/ 9/ 9- 9- 9- 9- 9- 9-", (19, 38, 57, 76, 85, 94, 103, 112, 121, 130)),
    ],
)
def test_running_totals(game, running):
    assert bn.score(game).running == running


def test_steps_explain_each_frame():
    steps = bn.score([10, 7, 3, 9, 0]).steps
    assert [(step.branch, step.balls, step.bonus, step.working) for step in steps] == [
        ("strike", (10,), (7, 3), "10 + 7 + 3 = 20"),
        ("spare", (7, 3), (9,), "10 + 9 = 19"),
        ("open", (9, 0), (), "9 + 0 = 9"),
    ]


def test_a_frame_is_provisional_until_its_bonus_is_bowled():
    card = bn.score([10, 10])
    assert [step.working for step in card.steps] == ["10 + 10 + ? = 20", "10 + ? + ? = 10"]
    assert not any(step.settled for step in card.steps)
    assert all(step.settled for step in bn.score([10] * 10, "arcade").steps)
    assert all(step.settled for step in bn.score([10, 7, 3], "world").steps)


def test_bonus_balls_belong_to_the_tenth_frame():
    assert bn.score(SAMPLE).frames[-2:] == ((9, 0), (10, 10, 8))


@pytest.mark.parametrize(
    ("tenth", "marks"),
    [([10, 0, 10], "X-/"), ([0, 10, 10], "-/X"), ([10, 10, 10], "XXX"), ([10, 3, 7], "X3/")],
)
def test_marks_in_the_tenth(tenth, marks):
    assert bn.score([0] * 18 + tenth).marks.split()[-1] == marks


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ([8, 7], "Frame 1: 8 then 7 is 15"),
        ([10, 11], "Frame 2: .* 0 to 10, not 11"),
        ([-1], "Frame 1: .* not -1"),
        ([1, 2, 2.5], "Frame 2: .*whole number.* not 2.5"),
        ([float("nan")], "not nan"),
        ([10**5000], "a huge number"),
        ([True], "not True"),
        (["seven"], "'S' is not a mark"),
        ([None], "not None"),
        ([0] * 21, "Frame 10: .*after the end"),
        (itertools.repeat(10), "after the end"),
        (None, "A game is a list"),
        (7, "A game is a list"),
        ({7, 2}, "A game is a list"),
    ],
    ids=range(14),
)
def test_an_impossible_game_names_its_frame_and_cause(rolls, message):
    with pytest.raises(bn.BowlingError, match=message) as caught:
        bn.score(rolls)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_rules_are_checked():
    assert bn.score([], " World").rules == "world"
    with pytest.raises(bn.BowlingError, match="'standard', 'arcade', 'world', not 'candlepin'"):
        bn.score([], "candlepin")
    with pytest.raises(bn.BowlingError, match="arcade rules give no bonus balls"):
        bn.score([10] * 12, "arcade")


def test_numpy_and_whole_floats_are_pin_counts():
    assert bn.score(np.array([10, 7, 3])) == bn.score([10.0, 7.0, 3.0]) == bn.score([10, 7, 3])


def test_a_card_prints_as_text():
    assert str(bn.score("X 7/")).splitlines()[1:] == [
        "|  X  |  7/ |" + "     |" * 8,
        "|  20 | 30+ |" + "     |" * 8,
        "Total 30 so far (standard rules)",
    ]


def test_a_card_built_by_hand_equals_the_typed_one():
    typed = bn.score("(8)F")
    assert {Scorecard([8, 0], splits=[0], fouls={1})} == {typed}
    assert bn.score("").after(8, standing={7, 10}) == bn.score("(8)")
    assert [typed.mark(0), typed.mark(1)] == ["8", "F"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Scorecard((8, 1), splits={2}), "place in the list of rolls .* 0 to 1, not 2"),
        (lambda: Scorecard(fouls={0}), "No ball has been bowled"),
        (lambda: Scorecard((8, 0)).mark(-1), "0 to 1, not -1"),
        (lambda: Scorecard().after(8, {7, 11}), "pin's number .* 1 to 10, not 11"),
    ],
)
def test_marks_go_only_on_balls_and_pins_that_exist(mistake, cause):
    with pytest.raises(bn.BowlingError, match=cause):
        mistake()


@given(cards())
def test_totals_grow_and_stay_within_bounds(card):
    totals = [bn.score(card.rolls[:n], card.rules).total for n in range(len(card.rolls) + 1)]
    assert totals == sorted(totals)
    perfect = 270 if card.rules == "arcade" else 300
    assert sum(card.rolls) <= card.total <= card.max_possible <= perfect
    assert sum(card.frames, ()) == card.rolls
    if all(step.branch == "open" for step in card.steps):
        assert card.total <= 90


@given(cards(finished=True))
def test_no_finish_beats_max_possible_and_a_settled_frame_never_changes(card):
    for bowled in range(len(card.rolls) + 1):
        earlier = bn.score(card.rolls[:bowled], card.rules)
        assert earlier.max_possible >= card.total
        assert all(s.score == card.steps[s.frame - 1].score for s in earlier.steps if s.settled)
    assert card.max_possible == card.total


@pytest.mark.skipif(not EXERCISM.exists(), reason="Exercism's cases are not beside the checkout")
def test_exercism_cases():
    cases = json.loads(EXERCISM.read_text())["cases"]
    assert len(cases) == 31
    for case in cases:
        rolls = case["input"]["previousRolls"]
        card = bn.score(rolls)
        if case["property"] == "roll":
            with pytest.raises(bn.BowlingError):
                bn.score([*rolls, case["input"]["roll"]])
        elif isinstance(case["expected"], int):
            assert (card.total, card.is_complete) == (case["expected"], True), case["description"]
        else:
            assert not card.is_complete, case["description"]
