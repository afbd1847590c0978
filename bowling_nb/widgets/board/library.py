"""The folder's notebooks as lessons: what each holds, and keeping the class book true to it."""

import random
import re
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from bowling_nb import sprites
from bowling_nb.classbook import homework
from bowling_nb.classbook.book import ClassBook, Notebook
from bowling_nb.classbook.records import Assignment
from bowling_nb.course.plan import Plan, digest
from bowling_nb.drawing.shapes import Group, Rect
from bowling_nb.drawing.svg import svg
from bowling_nb.lessons import LESSONS, built_in, teachers_page
from bowling_nb.widgets.lesson.survey import survey

_BUILT_IN = re.compile(r"\blesson\(\s*[\"'](\w+)")
_GAME = re.compile(r"\bplay(_real_lane|_solitaire)?\(")


class About(NamedTuple):
    """What one of our lessons says of itself."""

    topic: str = ""
    standards: str = ""
    picture: str = ""
    notes: str = ""  # The teacher's page, in Markdown.


def our_lesson(notebook: Notebook) -> str:
    """The built-in lesson that a notebook is, or was made from. "" if there is none."""
    return next(
        (name for name in _BUILT_IN.findall(" ".join(notebook.cells)) if name in LESSONS), ""
    )


@cache
def about(lesson: str) -> About:
    if not lesson:
        return About()
    plan, notes = built_in(lesson), teachers_page(lesson).read_text("utf-8")
    picture = plan.pictures[next(iter([*plan.on_paper, *plan.pictures]))]().html()
    return About(LESSONS[lesson].topic, LESSONS[lesson].standards, picture, notes)


def cover(notebook: Notebook) -> str:
    """The picture on a notebook's card, if it has one."""
    has_game = any(map(_GAME.search, notebook.cells))
    return about(our_lesson(notebook)).picture or (picture_of_pins() if has_game else "")


@cache
def picture_of_pins() -> Markup:
    grain = random.Random(10)
    boards = [Rect(x, 0, 10.5, 100, sprites.wood(grain)) for x in range(0, 330, 10)]
    pins = [  # Each pin's place, and how far it has turned.
        Group(sprites.STANDING_PIN if not turn else sprites.STANDING_PIN[1:], x, y, turn, 1.7)
        for x, y, turn in [
            *((52, 42, -1.2), (92, 66, -0.7), (106, 34, -0.35), (146, 44, 0), (184, 44, 0)),
            *((226, 36, 0.4), (238, 70, 1.0), (282, 44, 1.9)),
        ]
    ]
    ball = Group(sprites.BALL, 165, 68, 0, 2.1)
    return svg([*boards, *pins, ball], (330, 100), "A ball scatters the pins")


def plan_of(notebook: Notebook) -> Plan | None:
    """With any questions that the teacher has added or changed."""
    if notebook.is_ours and (lesson := our_lesson(notebook)):
        return built_in(lesson)
    return survey(tuple(notebook.cells)).plan


def mistakes_in(notebook: Notebook) -> list[str]:
    slips = [] if notebook.is_ours else survey(tuple(notebook.cells)).slips
    return list(filter(None, [notebook.trouble, *notebook.problems, *slips]))


def bring_up_to_date(book: ClassBook, assignment: Assignment) -> None:
    """If its notebook is new or edited, write down its questions and mark its work again."""
    notebook = book.notebooks().get(assignment.notebook)
    if not (notebook and notebook.steps) or assignment.edition == (
        edition := digest(str(notebook.cells))
    ):
        return
    plan, work, slips = survey(tuple(notebook.cells))
    with book.transaction():
        id = assignment.id
        if plan and work:
            id = book.assignments.of_lesson(assignment.class_id, plan.name, assignment.notebook)
            if not slips:  # Or a slip in one cell would retire its question.
                book.assignments.note_questions(id, work)
            homework.mark_afresh(book, assignment._replace(id=id), plan, with_keys=True)
        book.assignments.note_edition(id, plan.title if plan else notebook.title, edition)
