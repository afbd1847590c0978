"""Reading typed numbers, and judging answers and functions."""

import json
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling_nb.course import tasks
from bowling_nb.course.questions import Number, Pick
from bowling_nb.course.tasks import Case, Task
from bowling_nb.errors import BowlingError
from bowling_nb.lessons import built_in


def number(answer, **details):
    return Number("Which power?", answer=answer, working="Working.", hint="Begin here.", **details)


POWER = number(0.3905, places=2, mistakes=[(5.733, "That is the speed.")])
SPEED = number(-4.25, places=2, unit="m/s")
SHARE = number(37.5, unit="%")
LIMIT = number(0.6174, places=2, limit="upper")
ENERGY = number(14.4, places=0, unit="J")
MOMENTUM = number(33.6, places=1, unit="kg m/s")
TICKS = number(84.314, places=1, unit="ticks")
GAMES = number(5_726_805_883_325_784_576)

RIGHT = [
    (POWER, ["0.39", "0,39", ".39", ",39", "0.390", "0.3905", "+0.39", "00.39", "0.39.", "3.9e-1"]),
    (POWER, ["p = 0.39", "p=0,39", "≈0.39", "about 0.39", "power: 0.39", "0.39 power", "±0.39"]),
    (POWER, ["39%", "39 per cent", "41/105", "39 out of 100", "(5.73 - 3) / 7 = 0.39"]),
    (POWER, ["\uff10.\uff13\uff19", "\u00a00.39\u200b", "power 0.39", "Power is 0.39", "(0.39)"]),
    (SPEED, ["-4.25", "−4,25", "–4.25", "- 4.25", "minus 4.25", "-4 1/4", "−4¼", "-17/4"]),
    (SPEED, ["-4.25m/s", "-4.25 M/S", "-4.25 m s⁻¹", "-4.25 ms^-1", "-4.25 metres per second"]),
    (SHARE, ["37.5", "37,5 %", "37½%", "3/8", "3 in 8", "37.5 percent"]),
    (number(1250), ["1250", "1,250", "1 250", "1'250", "1250.0", "1,250.00", "1.25 × 10³"]),
    (number(1.25), ["1,250", "1.250", "5 ÷ 4"]),
    (
        number(1_500_000),
        ["1.500.000", "1,500,000", "1.5 million", "1.5x10^6", "1\u202f500\u202f000"],
    ),
    (number(2, unit="pins"), ["2 pins", "two", "Two pins", "2!"]),
    (number(9.81, unit="m/s²"), ["9.81 m/s2", "9.81 m/s^2", "9.81 m/s²"]),
    (number(49, unit="kg m/s"), ["49 kg·m/s", "49 kgm/s", "49 N s"]),
    (number(6, unit="°"), ["6°", "6 degrees", "6º"]),
    (number(66**10), ["66^10", "66**10", "66¹⁰"]),
    (number(0.125, places=2), ["0.13", "0.125"]),
    (number(np.float32(0.5)), ["0.5"]),
    (number(np.int64(3)), ["3", "3.0000000000000000000000000"]),
    (GAMES, ["5,726,805,883,325,784,576"]),
    (LIMIT, ["0.61", "0.617", "a ≤ 0.61", "a<=.61", "a < 0.61", "at most 0.61", "±0.61"]),
    (ENERGY, ["14", "14.4", "14.40 J", "14 joules", "14 (J)", "14 J (nearest whole number)"]),
    (MOMENTUM, ["33.6 (kg m/s)", "33.6 kg-m/s", "33.6 kg⋅m/s", "33.6 [kg m s^-1]"]),
    (MOMENTUM, ["33.6 kilogram metres per second", "33.6 newton seconds", "33.6 kg.m/s (1 d.p.)"]),
    (TICKS, ["84.3 (1dp)", "84.3 to 1 d.p.", "84.3 ticks, to one decimal place", "84.3 (3 s.f.)"]),
    (TICKS, ["84.3 (1dp) ticks", "84.31 tick", "84.3 (rounded)", "84.3 3sf", "8.43 e1"]),
    (number(9.9, unit="m/s"), ["٩٫٩", "۹.۹", "९.९ m/s", "৯,৯", "\u200f٩٫٩"]),  # noqa: RUF001
    (number(55, one_in=True), ["55", "1 in 55", "one in 55", "1/55", "1 out of 55"]),
    (number(12, unit="Ω"), ["12 Ω", "12"]),
    (number(6.67e-11), ["6.67e-11", "6.67 × 10^-11"]),
    (number(9.8, within=0.2), ["9.6", "10"]),
]
WRONG = [
    (POWER, ["0.38", "0.4", "39", "3.9", "-0.39", "0.39%", "0"]),
    (SHARE, ["0.375", "0.375%", "38", "3/8 %"]),
    (number(48), ["47.6", "4.8", "4,8", "480", "48 thousand", "48²", "minus 48"]),
    (GAMES, ["5726805883325784577", "5.7e18"]),
    (LIMIT, ["0.62", "0.618", "0.60", "a > 0.61", "a ≥ 0.61", "more than 0.61", "at least 0.61"]),
    (ENERGY, ["15", "13", "14.6", "13.6"]),
    (number(0.125, places=2), ["0.12"]),
    (number(55, one_in=True), ["1 in 54", "2 in 55"]),
    (number(6.67e-11), ["0", "6.67e-10"]),
]
WRONG_UNIT = [
    (SPEED, ["km/s", "cm/s", "miles per hour", "m", "ms", "m/s²", "%", "bananas", "mm/s", "Mm/h"]),
    (ENERGY, ["W", "kJ", "mJ", "watts", "N", "J/s", "calories", "pins"]),
    (MOMENTUM, ["kg m/s²", "kg", "g m/s", "kg/m/s", "N"]),
    (TICKS, ["s", "pins", "minutes"]),
    (POWER, ["m/s", "W", "seconds", "furlongs", "x"]),
]
NOT_A_TRY = [
    *["", " ", "?", "dunno", "nan", "inf", "1/0", "0^-1", "1e999999999", "9^9^9", "1.2.3", "--1"],
    *[
        "0.39 or 0.5",
        "0.39 + 1",
        "p > 0.39",
        "less than 0.39",
        "0.39, 0.5",
        "not 0.39",
        "two thirds",
        "one hundred",
        "__import__('os')",
        "9" * 5000,
    ],
]


@pytest.mark.parametrize(("exercise", "spellings"), RIGHT)
def test_right_answers(exercise, spellings):
    assert [typed for typed in spellings if exercise.judge(typed).kind != "right"] == []


@pytest.mark.parametrize(("exercise", "spellings"), WRONG)
def test_wrong_answers(exercise, spellings):
    assert [typed for typed in spellings if exercise.judge(typed).kind != "wrong"] == []


@pytest.mark.parametrize(("exercise", "units"), WRONG_UNIT)
def test_no_other_unit_passes(exercise, units):
    for unit in units:
        kind, message = exercise.judge(f"{exercise.write(exercise.answer)} {unit}")
        assert (kind, message[:14]) == ("nudge", "Check the unit"), unit


@given(st.fractions(-1000, 1000, max_denominator=10**4), st.integers(0, 3), st.integers(-2, 2))
def test_of_all_the_rounded_values_only_the_key_is_right(answer, places, steps):
    for limit in ("", "upper", "lower"):
        exercise = number(answer, places=places, limit=limit)
        key = Fraction(exercise.key.replace("−", "-").replace(",", ""))
        typed = f"{float(key + Fraction(steps, 10**places)):.{places}f}"
        assert (exercise.judge(typed).kind == "right") == (steps == 0)
        assert {"": True, "upper": key <= answer, "lower": key >= answer}[limit]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Pick("?", options=["1", "2"], answer="3"), "“3” is not among the options: “1”"),
        (lambda: Pick("?", options="ab", answer="a"), "options must be a list"),
        (lambda: Pick("?", options=["a"], answer="a"), "at least two"),
        (lambda: Pick("?", options=["a", "a"], answer="a"), "words of its own"),
        (lambda: Number("?", answer="6"), "no quotes round it"),
        (lambda: Number("?", answer=float("nan")), "answer must be a number"),
        (lambda: Number("", answer=6), "starts with its words"),
        (lambda: Number("?", answer=6, places=-1), "places must be a whole number"),
        (lambda: Number("?", answer=6, mistakes=[5]), "a number and its hint"),
        (lambda: Number("?", answer=6, id="<b>"), "id must be"),
    ],
)
def test_a_slip_in_a_question_is_told_in_words(make, words):
    with pytest.raises(BowlingError, match=words):
        make()


def test_text_that_is_not_one_number_gets_a_nudge():
    assert [typed for typed in NOT_A_TRY if POWER.judge(typed).kind != "nudge"] == []


@given(st.text() | st.text("0123456789.,/^e-+% x×½²=", max_size=12))
def test_no_text_raises(typed):
    assert SPEED.judge(typed).message


@pytest.mark.parametrize(
    ("exercise", "typed", "hint"),
    [
        (POWER, "", "Begin here."),
        (POWER, "5,73", "That is the speed."),
        (POWER, "0.38", "Very close"),
        (TICKS, "84", "Give one more decimal place"),
        (LIMIT, "0.62", "past the limit"),
        (LIMIT, "a > 0.62", "which way round"),
        (POWER, "0.9", "Begin here."),
        (SPEED, "4.25", "Check the sign."),
        (SPEED, "-4.25 mph", "this answer is in m/s"),
        (SHARE, "0.375", "Multiply it by 100"),
    ],
)
def test_each_mistake_has_its_hint(exercise, typed, hint):
    assert hint in exercise.judge(typed).message


def test_the_key_is_written_as_at_school():
    keys = [POWER, SPEED, SHARE, number(0.125, places=2), number(-0.001, places=1), number(1250.0)]
    assert [exercise.key for exercise in keys] == [
        "0.39",
        "−4.25 m/s",
        "37.5%",
        "0.13",
        "0.0",
        "1,250",
    ]


@pytest.mark.parametrize("answer", [Fraction(1, 3), 2**0.5, 1e-7, 123456.789012345, 1e22])
def test_every_key_is_accepted(answer):
    for exercise in (number(answer), number(answer, places=0), number(answer, places=8)):
        assert exercise.judge(exercise.key).kind == "right"


def test_a_mistake_that_could_be_taken_for_the_answer_is_unclear():
    assert POWER.is_clear
    assert not replace(POWER, mistakes=[(0.396, "")]).is_clear
    assert not replace(POWER, mistakes=[(1, "One."), (1, "Another.")]).is_clear


def test_an_option_is_named_by_words_before_letters():
    pick = Pick("?", options={"B": "No.", "A": ""}, answer="A", working="")
    assert [pick.judge(typed).kind for typed in ("a", "B: A", "A: B", "C")] == [
        *("right", "right", "wrong", "nudge")
    ]


def test_a_pupil_gets_the_same_numbers_in_every_process_and_spelling():
    code = (
        "from bowling_nb.lessons import *; print(built_in('scoring', 7).exercise('total').prompt)"
    )
    elsewhere = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert elsewhere.strip() == built_in("scoring", " 7 ").exercise("total").prompt
    first, second = built_in("scoring", "Player 1"), built_in("Scoring", "player  1")
    assert first.exercise("total") == second.exercise("total")


TOTAL = Task([Case(([1, 2],), 3), Case(([5, 5],), 10, "Add them.")])


def endless(balls):
    while True:
        try:
            balls.append(balls.pop())
        except Exception:
            continue


def recursive(balls):
    return recursive(balls)


@pytest.mark.parametrize(
    ("function", "kind", "words"),
    [
        (sum, "right", "all 2 tests"),
        (lambda balls: np.float64(balls.pop() + balls.pop()), "right", "all 2 tests"),
        (3, "nudge", "no brackets"),
        (lambda balls: None, "nudge", "no answer yet"),
        (lambda balls: 3, "wrong", "returned 3, but should return 10. Add them."),
        (lambda balls: "3", "wrong", "returned '3'"),
        (np.array, "wrong", "returned array"),
        (lambda balls: float("nan"), "wrong", "returned nan"),
        (lambda balls: balls[2], "wrong", "IndexError"),
        (lambda: 3, "wrong", "TypeError"),
        (sys.exit, "wrong", "SystemExit"),
        (recursive, "wrong", "RecursionError"),
        (endless, "wrong", "Does every loop come to an end?"),
    ],
)
def test_a_pupils_function_gets_words_whatever_it_does(function, kind, words, monkeypatch):
    monkeypatch.setattr(tasks, "_PATIENCE", 0.3)
    tracer = sys.gettrace()
    verdict = TOTAL.judge(function)
    assert verdict.kind == kind
    assert words in verdict.message
    assert sys.gettrace() is tracer
    assert TOTAL.cases[0].arguments == ([1, 2],)


def test_passes_are_counted_only_once_there_are_some():
    assert TOTAL.judge(len).message.startswith("len([1, 2]) returned 2")
    assert TOTAL.judge(lambda _: 3).message.startswith("1 of 2 tests passed, and then")


def test_the_known_faults_in_typed_answers():
    cases = json.loads((Path(__file__).parents[1] / "data/input-faults.json").read_text("utf-8"))
    typed = [case for case in cases if "answer_typed" in case]
    marked = [number(c["answer"], places=c.get("places")).judge(c["answer_typed"]) for c in typed]
    assert [verdict.kind for verdict in marked] == [case["verdict"] for case in typed] != []
