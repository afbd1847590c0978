import itertools
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bowling_nb as bn
from tests.strategies import cards, rule_sets

TYPED = json.loads((Path(__file__).parents[1] / "data/typed-games.json").read_text("utf-8"))


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["typed"])
@pytest.mark.filterwarnings("ignore:Frame 2. 10 is scored")
def test_typed_games(case):
    if "refused" in case:
        with pytest.raises(bn.BowlingError, match=r"^Frame (2|10): "):
            bn.score(case["typed"])
    else:
        card = bn.score(case["typed"])
        assert (card.total, card.is_complete) == (case["total"], case["complete"])


@pytest.mark.parametrize(
    "typed",
    [
        "X, 7, /, 9, -",
        "X,7/,9-",
        "X,,7,/,9,-",
        "10, , 7, 3, 9, 0",
        "X 7 / 9-",
        "X|7|/|9|0",
        "| X | 7 / | 9 - |",
        "X; 7,3; 9,0",
        "10 | 7 3 | 9 0",
        "X 7,/ 9,-",
        "(10, 7, 3, 9, 0)",
        "10.0, 7.0, 3.0, 9.0, 0.0,",
        "['X', '7/', '9-']",
        "\ufeff x\t7/\r\n9g ",
        "X\u00a07/\u00a09\u2014",
        "\uff38 \uff17\uff0f \uff19\uff0d",
        ["X", "7/", "9-"],
        ["X", 7, "/", 9, 0],
    ],
    ids=ascii,
)
def test_one_game_however_it_is_typed(typed):
    assert bn.score(typed).rolls == (10, 7, 3, 9, 0)


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        ("10", (10,)),
        ("81 72", (8, 1, 7, 2)),
        ("91 05", (9, 1, 0, 5)),
        ("-X", (0, 10)),
        ("X 10", (10, 1, 0)),
        ("81 7", (8, 1, 7)),
        ("XXX 72", (10, 10, 10, 7, 2)),
        ("(8)", (8,)),
        ("(8)1 (7)", (8, 1, 7)),
        ("-- " * 9 + "X 7 /", (0,) * 18 + (10, 7, 3)),
    ],
)
@pytest.mark.filterwarnings("ignore:Frame 2. 10 is scored")
def test_readings(typed, rolls):
    assert bn.score(typed).rolls == rolls


@pytest.mark.parametrize("typed", ["S8/", "s8/", "8*/", "(8)/", "⑧/", "➇/", "❽/"])
def test_every_way_to_write_a_split(typed):
    assert bn.score(f"X {typed}").marks == "X (8)/"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("3, 4, 11", "Frame 2: .*not 11"),
        ("10, 10, 11", "Frame 3: .*not 11"),
        ("[11]", "Frame 1: .*not 11"),
        ("5, 2, -1", "Frame 2: .*not -1"),
        ("2.5", "Frame 1: .*not 2.5"),
        ("81 7 72", "Frame 2: .*only one ball"),
        ("10 | 7 | 2 1", "Frame 2: .*only one ball"),
        ("X | 7 | 2 1", "Frame 2: .*only one ball"),
        ("X || 72", "Frame 2: .*empty"),
        ("10, 7,, 2", "Frame 2: .*empty"),
        ("7/ 10 9-", "Frame 2: .*X or 1-"),
        ("7X", "Frame 1: X is all ten pins"),
        ("X 7?", "Frame 2: '\\?' is not a mark"),
        ("X" * 13, "Frame 10: .*after the end"),
        ("9" * 5000, "Frame 1: 9 then 9"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_point_at_the_frame(typed, message):
    with pytest.raises(bn.BowlingError, match=message):
        bn.score(typed)


@given(cards(), st.sampled_from([" ", ", ", " | ", ";", "", "\n"]), st.booleans())
def test_a_game_survives_the_trip_to_marks_and_back(card, separator, lower):
    typed = separator.join(card.marks.split())
    assert bn.score(typed.lower() if lower else typed, card.rules) == card


@given(cards())
def test_a_game_survives_the_trip_to_pin_counts_and_back(card):
    assert bn.score(str(list(card.rolls)), card.rules).rolls == card.rolls


@settings(max_examples=1500)
@given(st.text() | st.text("X/-FGS*()[]0123456789 ,;|.'⑧"), rule_sets)
def test_any_text_gives_a_card_or_a_bowling_error(text, rules):
    with suppress(bn.BowlingError):
        card = bn.score(text, rules)
        assert bn.score(card.marks, rules).rolls == card.rolls


@pytest.mark.parametrize(
    ("typed", "marks"),
    [
        ("7-2 8-1 X 6-3", "72 81 X 63"),
        ("10, 7-3, 0-10, 9-/", "X 7/ -/ 9/"),
        ("X X 7-2", "X X 72"),
        ("10-7-3-9-0", "X 7/ 9-"),
        ("9-0 " * 9 + "10-10-7", "9- " * 9 + "XX7"),
        ("X " * 9 + "X-7", "X " * 9 + "X-7"),
        ("9-9-9", "9- 9- 9"),
        ("X|7/|9-|X|-8|8/|-6|X|X|X||81", "X 7/ 9- X -8 8/ -6 X X X81"),
        ("5/|" * 10 + "|5", "5/ " * 9 + "5/5"),
        ("9-|" * 10 + "|", "9- " * 9 + "9-"),
        ("-" * 20, "-- " * 9 + "--"),
    ],
)
def test_hyphens_and_double_bars(typed, marks):
    assert bn.score(typed).marks == marks


@pytest.mark.parametrize("typed", ["X 7-2 81", "81 7-2", "X|7-/|9-", "X||81"])
def test_a_slip_is_blamed_on_its_own_frame(typed):
    with pytest.raises(bn.BowlingError, match=r"^Frame 2"):
        bn.score(typed)


def test_10_among_strikes_warns():
    with pytest.warns(UserWarning, match="Frame 3: 10 is scored as 1 and then a miss"):
        assert bn.score("X X 10 X").total == 43


def test_endless_input_is_refused():
    with pytest.raises(bn.BowlingError, match="10,000 characters"):
        bn.score("X" * 10**6)
    with pytest.raises(bn.BowlingError, match="standing"):
        bn.score("").after(8, itertools.repeat(1))
