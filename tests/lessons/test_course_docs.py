"""The generated docs: the printed sheets and the guide's table."""

import re

import pytest
from markupsafe import escape

import bowling_nb as bn
from bowling_nb.classbook.backups import DAYS_KEPT
from bowling_nb.classbook.pupils import MINUTES_LET_IN
from bowling_nb.classbook.rounds import LENGTHS
from bowling_nb.commands import serve_class
from bowling_nb.commands.class_server.loading import SECONDS_A_CELL
from bowling_nb.course.feedback import FULL_MARKS
from bowling_nb.course.session import TRIES_BEFORE_HELP
from bowling_nb.lessons import LESSONS, built_in, teachers_page
from tests.lessons.course import NOTEBOOKS, audit, guide, periods
from tools import course_docs

STALE = "is out of date: run python -m tools.course_docs"


def test_the_committed_sheets_are_current():
    pages = course_docs.printed_sheets()
    assert set((course_docs.DOCS / "print").iterdir()) == set(pages)
    stale = [path.name for path, page in pages.items() if path.read_text(encoding="utf-8") != page]
    assert not stale, STALE


def test_the_links_are_current():
    for path, page in course_docs.guide().items():
        assert path.read_text(encoding="utf-8") == page, f"{path.name} {STALE}"


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_sheet_has_the_questions_and_only_the_key_has_the_working(lesson):
    plan = built_in(lesson)
    sheet, key = bn.lesson(lesson).sheet(), bn.lesson(lesson).sheet(key=True)
    for exercise in map(plan.exercise, plan.exercises):
        last_step = escape(exercise.working.splitlines()[-1])
        assert escape(exercise.prompt) in sheet
        assert last_step not in sheet
        assert last_step in key
        assert f"<b>{escape(exercise.key)}</b>" in key
    assert not re.search(r'(?<!xmlns=")https?:|<script', sheet + key), (
        "It must print with no network"
    )


@pytest.mark.parametrize("lesson", LESSONS)
def test_only_the_key_says_how_the_predictions_turn_out(lesson):
    for prediction in built_in(lesson).predictions.values():
        outcome = escape(prediction.outcome)
        assert outcome in bn.lesson(lesson).sheet(key=True)
        assert outcome not in bn.lesson(lesson).sheet()


def test_the_teachers_guide_is_true_of_the_lessons():
    pages = "teaching.md", "marking.md", "hubs.md"
    text = "".join((course_docs.DOCS / page).read_text(encoding="utf-8") for page in pages)
    power = built_in("guide_line").exercise("honest_power")
    spellings = ["0.39", "0,39", ".39", "39%", "39/100", "p = 0.39"]
    assert {power.judge(typed).kind for typed in spellings} == {"right"}
    not_understood = ["10 + 7", "sqrt 16"]
    assert {power.judge(typed).kind for typed in not_understood} == {"nudge"}
    (length,) = {length for stem in NOTEBOOKS for length in periods(guide(stem))}
    words = {3: "three", 10: "ten"}
    figures = [
        f"{words[len(LESSONS)].title()} lessons of {length} minutes",
        f"After {words[TRIES_BEFORE_HELP]} different wrong numbers",
        *(f"`{typed}`" for typed in [*spellings, *not_understood]),
        f"fewer than {serve_class.MOST_PUPILS} pupils",
        f"last {DAYS_KEPT} days",
        f"over {SECONDS_A_CELL} seconds",
        f"enough for {MINUTES_LET_IN} minutes",
        "{}, {} or {} frames".format(*LENGTHS),
        f"keys 0, 1 and {FULL_MARKS} give",
    ]
    given = [
        "ages 13 to 18",
        "`00_play`",
        "5b, 6 and 9",
        "python3",
        "repo2docker",
        "100 users",
    ]  # Binder's limit.
    assert audit(text, figures + given) == ([], [])
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (course_docs.DOCS / target).exists(), target


@pytest.mark.parametrize("name", LESSONS)
def test_the_library_and_the_teachers_page_give_the_same_standards(name):
    links = teachers_page(name).read_text("utf-8").splitlines()[2]
    assert links.endswith(f": {LESSONS[name].standards}")
