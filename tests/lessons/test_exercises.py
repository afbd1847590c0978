"""Every lesson's questions, over a large class. Run one lesson's share with `-k scoring`."""

import json
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import islice
from random import Random

import pytest

import bowling_nb as bn
from bowling_nb.course.events import Item
from bowling_nb.course.questions import Number
from bowling_nb.course.slope import Slope
from bowling_nb.lessons import LESSONS, built_in
from tests.lessons.course import solution
from tests.widgets.driving import send, set_controls, slot, status

PUPILS = ["", "Player 1", "Ünal 李", *range(1, 33)]
EXERCISES = [(lesson, name) for lesson in LESSONS for name in built_in(lesson).exercises]
every_exercise = pytest.mark.parametrize(("lesson", "name"), EXERCISES)
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


@cache
def dealt(lesson, name):
    """The exercise as each of the pupils gets it."""
    return [built_in(lesson, pupil).exercise(name) for pupil in PUPILS]


def spellings(exercise):
    written = exercise.write(exercise.answer)
    plain = written.replace(",", "").replace("−", "-")
    yield from (exercise.key, written, plain, f" {plain} ", f"x = {plain}", f"{plain}.")
    yield from (plain.replace(".", ","), written.replace(",", " "), f"{plain}{exercise.unit}")
    if plain.startswith("0."):
        yield plain[1:]
    if exercise.places is not None:
        yield f"{float(exercise.answer):.9f}"
    if not exercise.unit:
        yield f"{float(exercise.answer) * 100:.9f} %" if abs(exercise.answer) <= 1 else plain


def check_number(exercise):
    for typed in spellings(exercise):
        assert exercise.judge(typed).kind == "right", typed
    for value, hint in exercise.mistakes:
        assert exercise.judge(exercise.write(value)) == ("wrong", hint)
    written = exercise.write(exercise.answer)
    key, step = value_of(written), Fraction(1, 10 ** (exercise.places or 0))
    if exercise.within:  # Only a slope, which is read from a line placed by eye.
        assert "slope" in exercise.prompt
        step = key / 4  # test_slopes.py finds the edges, which depend on the runs.
    for wrong in (key + step, key - step):
        assert exercise.judge(exercise.write(wrong)).kind == "wrong"
    for unit in {"km/s", "m/s", "W", "J", "kg m/s²", "miles per hour", "s"} - {exercise.unit}:
        assert exercise.judge(f"{written} {unit}").kind == "nudge"
    steps = re.findall(r"−?\d[\d,]*(?:\.\d+|/\d+)?(?<!,)", exercise.working)
    assert any(exercise.judge(typed).kind == "right" for typed in steps), exercise.working
    assert exercise.mistakes or exercise.within
    assert exercise.hint


def value_of(written):
    return Fraction(written.replace(",", "").replace("−", "-"))


def check_pick(exercise):
    for letter, option in zip("ABCD", exercise.choices, strict=False):
        verdict = exercise.judge(option.words)
        assert verdict.kind == ("right" if option == exercise.right else "wrong")
        assert option == exercise.right or verdict.message in (option.hint, exercise.hint)
        assert exercise.judge(f"{letter}: {option.words.upper()}") == verdict
        assert option.id != option.words, "A built-in option has an id of its own"


def sums_in(working):
    """Each `a × b = c` with only numbers in it, as its two sides' values and c's last place."""
    number = r"\(*−?\d+(?:\.\d+)?(?:/\d+)?²?\)*"
    pattern = (
        rf"(?<![\w.+×÷−] )(?<![\w.(])({number}(?: [+×÷−] {number})+) = (−?[\d.]*\d)(?![\d/,]\d)"
    )
    for left, right in re.findall(pattern, working):
        python = left.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", "²": "**2"}))
        if "/" not in right and python.count("(") == python.count(")"):
            yield left, eval(python), float(value_of(right)), len(right.partition(".")[2])


def test_every_sum_in_every_working_is_true():
    sums = {s for each in EXERCISES for exercise in dealt(*each) for s in sums_in(exercise.working)}
    assert len(sums) > 500
    assert [s for s in sums if abs(s[1] - s[2]) > 10 ** -s[3] * (1 if s[3] else 0.5) + 1e-9] == []


def test_no_question_says_1_pins_or_speaks_of_python():
    words = " ".join(repr(exercise) for each in EXERCISES for exercise in dealt(*each))
    assert re.findall(r"(?<![\d.,])1 (?:pin|ball|frame|card|tick)s|[Kk]ernel|Python", words) == []


def test_no_place_in_a_multiple_choice_is_the_likely_answer():
    keys = [exercise.key for each in EXERCISES for exercise in dealt(*each)]
    letters = Counter(key[0] for key in keys if key[0].isalpha())
    assert max(letters.values()) < 0.33 * letters.total()


@every_exercise
def test_accepts_the_answer_and_rejects_mistakes(lesson, name):
    for exercise in dealt(lesson, name):
        (check_number if isinstance(exercise, Number) else check_pick)(exercise)
        assert {exercise.judge(typed).kind for typed in ("", "  ", "no idea?!")} == {"nudge"}
        assert exercise.working
    assert built_in(lesson, PUPILS[-1]).exercise(name) == exercise


@every_exercise
def test_the_working_reaches_the_browser_only_when_earned(lesson, name):
    card = bn.lesson(lesson).ask(name)
    if isinstance(slope := built_in(lesson).exercises[name], Slope):
        card._session.outline([Item("lab", slope.lab, "")])
        card._session.record(slope.lab, slope.sample(Random(0)))
    exercise = card._exercise
    last_step = json.dumps(exercise.working.splitlines()[-1])[1:-1]
    send(card, "send")
    assert last_step not in json.dumps([card._markup, card._page, card._values])
    if isinstance(exercise, Number):
        set_controls(card, answer=exercise.key)
    assert send(card, "send", value=exercise.key) == ""
    assert status(card).startswith("✓")
    assert "bn-working" in slot(card, "after")


@every_lesson
def test_pupils_get_numbers_of_their_own(lesson):
    plans = [built_in(lesson, pupil) for pupil in PUPILS[:6]]
    assert len({tuple(plan.exercise(name).key for name in plan.exercises) for plan in plans}) > 1


@every_lesson
def test_tasks_pass_their_solution_and_fail_a_stub(lesson):
    for name, make in built_in(lesson).tasks.items():
        task, (function, source), defined = make(), solution(lesson, name), {}
        exec(source, defined)
        assert task.judge(defined[function]).kind == "right"
        assert task.judge(lambda *_: None).kind == "nudge"
        assert task.judge(lambda *_, task=task: task.cases[0].expected).kind == "wrong"


@every_lesson
def test_pictures_are_described_and_experiments_are_seeded(lesson):
    plan = built_in(lesson)
    for make in plan.pictures.values():
        assert len(make().description.split()) >= 5
    for make in plan.experiments.values():
        trials = make()
        first, again = (list(islice(trials.run(), 3)) for _ in range(2))
        assert trials.report(first) == trials.report(again)
        assert trials.report(first[:1]), "Stop can be pressed after one trial"
