"""A lesson on paper, and its key: whole HTML pages that need no network."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from importlib.resources import files
from string import ascii_uppercase

from markupsafe import Markup

from bowling_nb.course.plan import Plan
from bowling_nb.course.questions import Exercise, Number, Option, Prediction, Question, Written
from bowling_nb.drawing.html import authored, each, join, tag
from bowling_nb.scoring.views.score_sheet import sheet_css


class Sheet(str):
    """A page's HTML. In a notebook it shows itself, with a link to save and print it."""

    def _repr_html_(self) -> str:
        # A frame, because the page's styles are for a whole document.
        return Markup(
            '<p><a download="sheet.html" href="data:text/html;base64,{}">Save this sheet</a>, then '
            'open it and print.</p><iframe title="The sheet" srcdoc="{}" '
            'style="width: 100%; height: 520px; border: 1px solid #888"></iframe>'
        ).format(b64encode(self.encode()).decode(), str(self))

    def _repr_pretty_(self, printer: object, cycle: bool) -> None:
        """Nothing: a notebook would store the whole page again as text."""


class Withheld(Sheet):
    """What stands for a key where pupils could see it."""

    def _ipython_display_(self) -> None:
        """Nothing at all."""


def lesson_sheet(plan: Plan, key: bool = False, versions: int = 1) -> Sheet:
    """Version 1 has the plan's own numbers. Any other has those of the seat with its number."""
    plans = [plan, *(plan.dealt_to(seat) for seat in range(2, versions + 1))]
    labels = [f" (version\xa0{n})" if versions > 1 else "" for n in range(1, versions + 1)]
    return page(plan.title, *map(answers if key else questions, plans, labels))


def questions(plan: Plan, label: str = "") -> Markup:
    """One lesson for a pupil: what they need to know, the predictions and the exercises."""
    figures = join(plan.pictures[name]().html() for name in plan.on_paper)
    exercises = [plan.exercise(name) for name in plan.exercises]
    return _lesson(
        plan.title + label,
        blanks("Name", "Date"),
        facts("What you need to know", plan.facts, figures) if plan.facts else "",
        _part("Guess first", map(_prediction, plan.predictions.values())),
        _part("Work it out", (_exercise(n, e) for n, e in enumerate(exercises, 1))),
        _part("Explain", (_question(it, blanks("") * 2) for it in plan.written.values())),
    )


def answers(plan: Plan, label: str = "") -> Markup:
    """The same lesson for the teacher."""
    return _lesson(
        f"Answers to {plan.title}{label}",
        _part("Predictions", map(_told, plan.predictions.values())),
        _part("Exercises", (_answer(n, plan.exercise(e)) for n, e in enumerate(plan.exercises, 1))),
        _part("Written answers", map(_told, plan.written.values())),
    )


def blanks(*labels: str) -> Markup:
    """Lines to write on."""
    return Markup('<div class="blanks">{}</div>').format(each(Markup("{} <i></i> "), labels))


def facts(heading: str, lines: Iterable[str], figures: str = "") -> Markup:
    """A box of things to know. Each formula stays on one line."""
    items = each(Markup("<li>{}</li>"), (re.sub(" ([=+×÷−≤]) ", "\xa0\\1\xa0", s) for s in lines))
    words = tag("div", tag("h2", heading), tag("ul", items))
    return tag("section.facts", words, figures and tag("figure", figures))


def page(title: str, *parts: object) -> Sheet:
    """A whole document."""
    css = sheet_css() + files(__package__).joinpath("print.css").read_text(encoding="utf-8")
    head = Markup(
        '<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8"><title>{}</title>\n'
    ).format(title)
    body = join(parts, "\n")
    return Sheet(
        f"{head}<style>{' '.join(css.split())}</style></head><body>\n{body}</body></html>\n"
    )


def _lesson(title: str, *parts: object) -> Markup:
    return Markup('<div class="lesson"><h1>{}</h1>\n{}</div>').format(title, join(parts, "\n"))


def _part(heading: str, questions: Iterable[Markup]) -> Markup:
    listed = join(questions, "\n")
    return listed and Markup("<h2>{}</h2>\n{}").format(heading, listed)


def _question(question: Question, reply: object, words: object = None) -> Markup:
    prompt = tag("p", words or question.prompt)
    return tag("section.question", prompt, authored(question.figure), reply)


def _prediction(prediction: Prediction) -> Markup:
    options = prediction.choices
    return _question(prediction, _options(options) if options else blanks("My guess"))


def _exercise(number: int, exercise: Exercise) -> Markup:
    if isinstance(exercise, Number):
        words = f"{exercise.prompt} {exercise.instruction}".strip()
        reply = Markup('<div class="blanks answer">Answer <i></i> {}</div>').format(exercise.unit)
    else:
        words, reply = exercise.prompt, _options(exercise.choices)
    reading = exercise.on_paper and Markup("<br><i>{}</i>").format(exercise.on_paper)
    return _question(exercise, reply, Markup("<b>{}.</b> {}{}").format(number, words, reading))


def _options(options: Sequence[Option]) -> Markup:
    box = Markup("<span>☐ <b>{0}</b> {1.words}</span>")
    return tag("p.options", *map(box.format, ascii_uppercase, options))


def _answer(number: int, exercise: Exercise) -> Markup:
    mistakes = []
    if isinstance(exercise, Number):
        mistakes = [f"If {exercise.write(value)}: {hint}" for value, hint in exercise.mistakes]
        if exercise.within:
            mistakes.append(f"Allow {float(exercise.within):.2g} either way.")
    steps, known = (
        join(lines, Markup("<br>")) for lines in (exercise.working.splitlines(), mistakes)
    )
    return Markup(
        '<section class="question"><p><b>{}.</b> {} <b>{}</b></p>'
        '<p class="steps">{}</p><p class="mistakes">{}</p></section>'
    ).format(number, exercise.prompt, exercise.key, steps, known)


def _told(question: Prediction | Written) -> Markup:
    answer = question.outcome if isinstance(question, Prediction) else question.working
    return tag("section.question", tag("p", question.prompt, " ", tag("b", answer)))
