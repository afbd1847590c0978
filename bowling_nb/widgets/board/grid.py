"""The grid of pupils by questions, and the summary that stands beside it."""

import math
from collections import Counter
from functools import lru_cache

from markupsafe import Markup

from bowling_nb.classbook.names import Names
from bowling_nb.classbook.records import Attempt, Pupil
from bowling_nb.classbook.results import STUCK_AFTER, LessonResults, ListedQuestion
from bowling_nb.drawing.html import each, join, note, tag
from bowling_nb.widgets.base.controls import button, link

# Each way to stand has a sign of its own, as well as a colour.
STANDINGS = {
    "first": ("✓", "right first time"),
    "later": ("✓{}", "right later"),
    "helped": ("H", "right with help"),
    "wrong": ("✗{}", "wrong so far"),
    "open": ("·", "not reached"),
}
_ROWS = 16  # In a block. Two blocks side by side put a whole class on a laptop's screen.
_MOST_STUCK = 12
_NOT_SHOWN = "The best attempt, which is not the one shown"
_CELL = Markup('<td data-is="{0}" title="{2}"><span role="img" aria-label="{2}">{1}</span></td>')
_QUIET = Markup(
    '<th scope="col" class="bn-quiet" title="Minutes since they did anything">Quiet</th>'
)


def pupil_link(pupil: Pupil, names: Names) -> Markup:
    return link("pupil", tag("bdi", names.of(pupil)), pupil.id)


def sign(standing: str, tries: object = "") -> Markup:
    """A cell's sign, outside the grid."""
    return tag("i", STANDINGS[standing][0].format(tries), data_is=standing, aria_hidden=True)


def legend() -> Markup:
    words = {standing: said for standing, (_, said) in STANDINGS.items()}
    words["helped"] = "right with help or a second choice: no mark"
    keys = [sign(standing, 2) + said for standing, said in words.items()]
    keys.append(Markup('<i data-is="wrote" aria-hidden="true">✎</i>to mark'))
    return tag("p.bn-legend", each(Markup("<span>{}</span>"), [*keys, "2 is the number of tries"]))


def grid(lesson: LessonResults, names: Names, pupil: int | None, question: str, at: int) -> Markup:
    """With the open `pupil` or `question` marked. Given the time, it shows who has gone quiet."""
    pupils = names.in_order(lesson.pupils)
    head = Markup('<tr><th scope="col">Pupil</th>{}<th scope="col">Total</th>{}</tr>').format(
        join(_heading(q, q.key == question) for q in lesson.questions),
        _QUIET if at else "",
    )
    rows = [_row(lesson, p, names, p.id == pupil, at) for p in pupils]
    each_has = math.ceil(len(rows) / 2) if _ROWS < len(rows) <= 3 * _ROWS else _ROWS
    return join(
        tag(
            "table.bn-grid",
            tag("thead", head) + tag("tbody", *rows[n : n + each_has]),
            style=f"--questions: {len(lesson.questions)}",
            aria_label=f"Grid, from row {n + 1}" if n else "Grid",
        )
        for n in range(0, len(rows), each_has)
    )


def _heading(question: ListedQuestion, is_open: bool) -> Markup:
    words = {"title": question.title, "aria_label": f"{question.number}. {question.title}"}
    opener = link("question", question.number, question.key, **words, aria_pressed=is_open)
    return tag("th", opener, scope="col")


def _row(lesson: LessonResults, pupil: Pupil, names: Names, is_open: bool, at: int) -> Markup:
    attempt, stuck = lesson.attempts.get(pupil.id), lesson.stuck.get(pupil.id)
    if attempt is None:
        width = len(lesson.questions) + 1 + bool(at)
        words = "excused" if pupil.id in lesson.excused else "not started"
        cells = tag("td.bn-absent", words, colspan=width)
    else:
        cells = join(_cell(attempt, question, question == stuck) for question in lesson.questions)
        is_best, total = lesson.best.get(pupil.id, attempt) is attempt, lesson.score(pupil) or "–"
        cells += tag("td", total) if is_best else tag("td", total, "*", title=_NOT_SHOWN)
        if at:
            minutes = (at - attempt.saved) // 60_000
            cells += tag("td.bn-quiet", f"{minutes} min" if 2 <= minutes < 60 else "")
    flag = Markup('<b role="img" aria-label="stuck" title="Stuck">⚑</b>') if stuck else ""
    name = tag("th", tag("div", pupil_link(pupil, names), flag), scope="row")
    return tag("tr.bn-open" if is_open else "tr", name, cells, data_pupil=pupil.id)


def _cell(attempt: Attempt, question: ListedQuestion, stuck: bool) -> Markup:
    name = question.item.id
    if question.item.kind == "exercise":
        standing, tries = attempt.work.standing(name), len(attempt.work.tries(name))
        shown, words = STANDINGS[standing]
        if standing == "later" and not attempt.earned(name):
            standing, shown, words = "helped", "H", "right at a later choice, for no mark"
        kind = f"{standing} stuck" if stuck else standing
        words = f"{words}, {tries} tries" if tries > 1 else words
        return _drawn(kind, shown.format(tries), words)
    if attempt.awaits_mark(name):
        return _drawn("wrote", "✎", "to mark")
    if (points := attempt.points(name)) is not None:
        return _drawn("marked", points, f"marked {points}")
    return _drawn("open", *STANDINGS["open"])


@lru_cache(maxsize=256)  # A grid has thousands of cells, of a few kinds.
def _drawn(kind: str, shown: object, words: str) -> Markup:
    return _CELL.format(kind, shown, words)


def shares(standings: Counter[str]) -> Markup:
    """One bar, divided as the class is."""
    words = ", ".join(f"{standings[name]} {said}" for name, (_, said) in STANDINGS.items())
    parts = (tag("i", data_is=s, style=f"flex: {standings[s]}") for s in STANDINGS if standings[s])
    return tag("span.bn-shares", *parts, role="img", aria_label=words, title=words)


def summary(lesson: LessonResults, names: Names, is_live: bool) -> Markup:
    """Who needs the teacher, and how each question is going."""
    stuck = names.in_order(lesson.attempts[pupil].pupil for pupil in lesson.stuck)
    chips = [
        Markup("{} on {}").format(pupil_link(pupil, names), lesson.stuck[pupil.id].number)
        for pupil in stuck[:_MOST_STUCK]
    ]
    if len(stuck) > _MOST_STUCK:
        chips.append(Markup("{} more").format(len(stuck) - _MOST_STUCK))
    why = note(f"{STUCK_AFTER} wrong tries or more, and nothing solved since.")
    return Markup(
        '<h3>{}</h3><ul class="bn-chips bn-stuck" aria-label="Stuck">{}</ul>{}'
        '<h3>Questions</h3><table class="bn-questions" aria-label="Questions">{}</table><p>{}</p>'
    ).format(
        f"⚑ {len(stuck)} stuck" if stuck else "Nobody is stuck",
        each(Markup("<li>{}</li>"), chips),
        why if stuck else "",
        join(_progress(lesson, question) for question in lesson.questions),
        button("retake", "Retake for everyone", 0) if is_live else "",
    )


def _progress(lesson: LessonResults, question: ListedQuestion) -> Markup:
    name = question.item.id
    if question.item.kind == "exercise":
        standings = lesson.standings(question)
        solved = standings.total() - standings["wrong"] - standings["open"]
        figures = Markup("<td>{}</td><td>{} right</td>").format(shares(standings), solved)
    else:
        wrote = [it for it in filter(lesson.counts, lesson.every) if it.work.written(name).strip()]
        waiting = sum(attempt.awaits_mark(name) for attempt in wrote)
        words = f"{len(wrote)} written, {waiting} to mark" if waiting else f"{len(wrote)} written"
        figures = Markup('<td colspan="2">{}</td>').format(words)
    opener = tag("th", link("question", question.title, question.key), scope="row")
    return tag("tr", tag("td", question.number), opener, figures)
