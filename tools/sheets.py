"""The printed sheets, as whole HTML pages that need no network."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path

from bowling_nb.course.plan import Plan
from bowling_nb.course.questions import Exercise, Number, Prediction, lettered
from bowling_nb.lessons import built_in
from bowling_nb.scoring import score
from bowling_nb.scoring.views.score_sheet import sheet, sheet_css

_GAMES_TO_A_PAGE = 5
_EXAMPLE = "X 7/ 9-"


def score_sheet() -> str:
    """Blank games, under the rules and a worked example."""
    example = score(_EXAMPLE)
    rules = [
        *built_in("scoring").facts,
        "Write a miss as a dash. In the big box, write the total so far, once the bonus is known.",
        "In frame 10, a strike earns two more balls and a spare earns one. "
        "(The arcade game has no such balls: leave the last box empty.)",
    ]
    worked = "; ".join(f"frame {step.frame} is {step.working}" for step in example.steps)
    game = f'<section class="game">{_blanks("Player", "Final score")}{sheet(score([]))}</section>'
    return _page(
        "Bowling score sheet",
        "<h1>Bowling score sheet</h1>",
        _facts("How to score", rules),
        f"<h2>Example</h2>{sheet(example)}<p>Here {worked}.</p>",
        *[game] * _GAMES_TO_A_PAGE,
    )


def exercise_sheet(plan: Plan) -> str:
    """One lesson for a pupil: what they need to know, the predictions and the exercises."""
    figures = "".join(plan.pictures[name]().html() for name in plan.on_paper)
    return _page(
        _title(plan),
        f"<h1>{escape(_title(plan))}</h1>{_blanks('Name', 'Date')}",
        _facts("What you need to know", plan.facts, figures),
        "<h2>Guess first</h2>",
        *(_prediction(make()) for make in plan.predictions.values()),
        "<h2>Work it out</h2>",
        *(_exercise(n, plan.exercise(name)) for n, name in enumerate(plan.exercises, 1)),
        f"<section><h2>Look back</h2><p>Were your guesses right? Now answer the big question in "
        f"your own words: <b>{escape(plan.question)}</b></p>{_blanks('') * 2}</section>",
    )


def answer_key(plans: Sequence[Plan], notes: Mapping[str, str]) -> str:
    """Every lesson's answers. `notes` holds each one's HTML on how the predictions turn out."""
    parts = []
    for plan in plans:
        answers = (_answer(n, plan.exercise(name)) for n, name in enumerate(plan.exercises, 1))
        heading = f"<h1>Answers to {escape(_title(plan))}</h1>"
        parts += [f'<div class="lesson">{heading}{notes[plan.name]}', *answers, "</div>"]
    return _page("Answer key", *parts)


def _prediction(prediction: Prediction) -> str:
    reply = _options(prediction.options) if prediction.options else _blanks("My guess")
    return _question(f"<p>{escape(prediction.prompt)}</p>{prediction.figure}{reply}")


def _exercise(number: int, exercise: Exercise) -> str:
    words = [exercise.prompt]
    if isinstance(exercise, Number):
        words.append(exercise.instruction)
        reply = f'<div class="blanks answer">Answer <i></i> {escape(exercise.unit)}</div>'
    else:
        reply = _options(list(exercise.options))
    prompt = escape(" ".join(filter(None, words)))
    reading = exercise.on_paper and f"<p><i>{escape(exercise.on_paper)}</i></p>"
    return _question(f"<p><b>{number}.</b> {prompt}</p>{reading}{exercise.figure}{reply}")


def _answer(number: int, exercise: Exercise) -> str:
    steps = "<br>".join(map(escape, exercise.working.splitlines()))
    mistakes = []
    if isinstance(exercise, Number):
        mistakes = [f"If {exercise.write(value)}: {hint}" for value, hint in exercise.mistakes]
    return _question(
        f"<p><b>{number}.</b> {escape(exercise.prompt)} <b>{escape(exercise.key)}</b></p>"
        f'<p class="steps">{steps}</p><p class="mistakes">{"<br>".join(map(escape, mistakes))}</p>'
    )


def _title(plan: Plan) -> str:
    return f"Lesson {plan.number}: {plan.question}"


def _question(html: str) -> str:
    return f'<section class="question">{html}</section>'


def _options(options: Sequence[str]) -> str:
    boxes = (
        f"<span>☐ <b>{letter}</b> {escape(words)}</span>" for letter, words in lettered(options)
    )
    return f'<p class="options">{"".join(boxes)}</p>'


def _blanks(*labels: str) -> str:
    return f'<div class="blanks">{" ".join(f"{label} <i></i>" for label in labels)}</div>'


def _facts(heading: str, facts: Iterable[str], figures: str = "") -> str:
    items = "".join(f"<li>{_unbroken(escape(fact))}</li>" for fact in facts)
    figure = figures and f"<figure>{figures}</figure>"
    return f'<section class="facts"><div><h2>{heading}</h2><ul>{items}</ul></div>{figure}</section>'


def _unbroken(text: str) -> str:
    """Keep each formula on one line."""
    return re.sub(r" ([=+×÷−≤]) ", r"&nbsp;\1&nbsp;", text)


def _page(title: str, *parts: str) -> str:
    css = sheet_css() + Path(__file__).with_name("print.css").read_text(encoding="utf-8")
    head = (
        "<!doctype html>\n<!-- Made by `python -m tools.course_docs`. Do not edit. -->\n"
        f'<html lang="en-GB"><head><meta charset="utf-8"><title>{escape(title)}</title>\n'
        f"<style>{' '.join(css.split())}</style></head><body>"
    )
    return "\n".join([head, *parts, "</body></html>\n"])
