"""The cards of a lesson: a prediction, an exercise, and the look back over both."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import ClassVar

from markupsafe import Markup

from bowling_nb.course.answers import read_number
from bowling_nb.course.questions import (
    Exercise,
    Number,
    Pick,
    Prediction,
    Verdict,
    find_option,
    lettered,
)
from bowling_nb.drawing.html import join
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base import assets
from bowling_nb.widgets.base.controls import MESSAGES, TextBox, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page, Panel

TRIES_BEFORE_HELP = 3
_LONGEST_ANSWER = 300


@dataclass
class Attempt:
    """What a pupil has done with one question. It outlives the card, should the cell run again."""

    text: str = ""
    verdict: Verdict | None = None
    wrong: set[object] = field(default_factory=set)
    solved: bool = False
    helped: bool = False


class Card(Panel):
    """A question with a box to type in, or with a button for each of its options."""

    _styles = ("lesson/cards.css",)
    _kind: ClassVar[str]
    _verb: ClassVar[str]

    def __init__(
        self,
        options: Sequence[str],
        label: str,
        attempt: Attempt,
        on_change: Callable[[], None],
    ) -> None:
        self._options, self._attempt, self._on_change = options, attempt, on_change
        self._box = TextBox("answer", label, attempt.text, on_enter="send", longest=_LONGEST_ANSWER)
        send = button("send", self._verb, main=True)
        entry = slot("options", "bn-options") if options else row(self._box, send)
        markup = (
            f'<div class="bn-card bn-stack">{slot("prompt")}{entry}{MESSAGES}{slot("after")}</div>'
        )
        super().__init__(markup, () if options else (self._box,))
        self._publish()

    def submit(self, answer: object) -> None:
        """Give an answer, as if it had been typed or chosen."""
        text = str(answer)[:_LONGEST_ANSWER]
        self._box.value = text = find_option(text, self._options) or text
        self._take(text)
        self._publish()
        self._on_change()

    def _take(self, text: str) -> None:
        raise NotImplementedError

    def _do_send(self, message: Message) -> None:
        self.submit(message.get("value", "") if self._options else self._box.value)

    def _slots(self, title: str, words: str, figure: str, state: str, after: str) -> dict[str, str]:
        prompt = (
            f'<p class="bn-kicker" data-kind="{self._kind}" data-verdict="{state}">{title}</p>'
            f"<p>{escape(words)}</p>{figure and f'<div>{figure}</div>'}"
        )
        options = "".join(
            f'<button type="button" data-action="send" value="{letter}: {escape(option)}" '
            f'aria-pressed="{str(option == self._attempt.text).lower()}">'
            f"<b>{letter}</b> <span>{escape(option)}</span></button>"
            for letter, option in lettered(self._options)
        )
        return {"prompt": prompt, **({"options": options} if options else {}), "after": after}


class PredictionCard(Card):
    """Keeps a guess, and says nothing of whether it is right."""

    _kind, _verb = "prediction", "Save my guess"

    def __init__(
        self, prediction: Prediction, attempt: Attempt, on_change: Callable[[], None]
    ) -> None:
        self._prediction, self._nudge = prediction, ""
        super().__init__(prediction.options, "My guess", attempt, on_change)

    def _take(self, text: str) -> None:
        if text in self._options or (text.strip() and not self._options):
            self._attempt.text, self._nudge = text.strip(), ""
        else:
            self._nudge = "Make a guess first. A wrong guess costs nothing."

    def _describe(self) -> Page:
        prediction, guess = self._prediction, self._attempt.text
        state = "made" if guess else "open"
        return Page(
            slots=self._slots("Predict", prediction.prompt, prediction.figure, state, ""),
            status=self._nudge
            or (guess and f"You predict: {guess.rstrip('.')}. You will test it soon."),
        )


class ExerciseCard(Card):
    """Checks answers. The working stays in the kernel until it is earned."""

    _kind, _verb = "exercise", "Check"

    def __init__(
        self, title: str, exercise: Exercise, attempt: Attempt, on_change: Callable[[], None]
    ) -> None:
        self._title, self._exercise = title, exercise
        options = list(exercise.options) if isinstance(exercise, Pick) else []
        unit = exercise.unit if isinstance(exercise, Number) else ""
        super().__init__(options, f"Answer ({unit})" if unit else "Answer", attempt, on_change)

    def _take(self, text: str) -> None:
        attempt = self._attempt
        attempt.text, attempt.verdict = text, self._exercise.judge(text)
        attempt.solved |= attempt.verdict.kind == "right"
        if attempt.verdict.kind == "wrong":
            reading = read_number(text)  # So that 1 and 1.0 are the same try.
            attempt.wrong.add(reading.values if reading else text)

    def _changed(self, names: Collection[str]) -> None:
        # A hint stays while the pupil retypes. A tick beside unchecked text would mislead.
        if self._attempt.verdict and self._attempt.verdict.kind == "right":
            self._attempt.verdict = None

    def _do_help(self, message: Message) -> None:
        if len(self._attempt.wrong) < TRIES_BEFORE_HELP:
            raise BowlingError("Have a few tries of your own first.")
        self._attempt.helped = True
        self._attempt.verdict = Verdict("nudge", "Follow the working, then type the answer.")
        self._on_change()

    def _describe(self) -> Page:
        exercise, attempt, verdict = self._exercise, self._attempt, self._attempt.verdict
        after = ""
        if attempt.helped or (verdict and verdict.kind == "right"):
            steps = "".join(f"<p>{escape(step)}</p>" for step in exercise.working.splitlines())
            after = f'<div class="bn-working">{steps}</div>'
        elif len(attempt.wrong) >= TRIES_BEFORE_HELP and not self._options:
            after = button("help", "Show me how")
        instruction = exercise.instruction if isinstance(exercise, Number) else ""
        words = f"{exercise.prompt} {instruction}".strip()
        state = verdict.kind if verdict else "open"
        # Naming the try makes each verdict news, even when the hint is the same as the last.
        tried = "that one" if self._options else attempt.text.strip().rstrip(".")
        return Page(
            slots=self._slots(self._title, words, exercise.figure, state, after),
            status=_spoken(verdict, tried) if verdict else "",
        )


class Review(Panel):
    """A pupil's predictions, and how far each exercise has got. It keeps itself up to date."""

    _styles = ("lesson/cards.css",)

    def __init__(
        self, guesses: Sequence[tuple[str, Attempt]], exercises: Mapping[str, Attempt]
    ) -> None:
        self._guesses, self._exercises = guesses, exercises
        parts = f"{slot('guesses')}{slot('exercises')}{MESSAGES}"
        super().__init__(f'<div class="bn-card bn-stack">{parts}</div>')
        self.refresh()

    def refresh(self) -> None:
        """Show the attempts as they now stand."""
        self._publish()

    def _describe(self) -> Page:
        guesses = "".join(
            f"<li>{escape(prompt)} <b>{escape(attempt.text) or 'No guess yet.'}</b></li>"
            for prompt, attempt in self._guesses
        )
        chips = join(
            Markup('<span class="bn-chip" data-solved="{}">{}: {}</span>').format(
                str(attempt.solved).lower(), title, _progress(attempt)
            )
            for title, attempt in self._exercises.items()
        )
        solved = sum(attempt.solved for attempt in self._exercises.values())
        cheer = " A clean sheet!" * (solved == len(self._exercises))
        return Page(
            slots={
                "guesses": '<p class="bn-kicker">Look back</p>'
                f"<p>Would you still give these answers?</p><ul>{guesses}</ul>",
                "exercises": row(chips),
            },
            status=f"You have solved {solved} of {len(self._exercises)} exercises.{cheer}",
        )


@dataclass(frozen=True)
class Feedback:
    """The verdict on a pupil's function. It draws itself in a notebook."""

    verdict: Verdict

    def __repr__(self) -> str:
        return _spoken(self.verdict)

    def _repr_html_(self) -> str:
        return (
            f"<style>{assets.read('base/panel.css')}{assets.read('lesson/cards.css')}</style>"
            '<div class="bowling bn-snapshot mathjax_ignore"><div class="bn-card">'
            f'<p class="bn-kicker" data-verdict="{self.verdict.kind}">Your code</p>'
            f"<p>{escape(repr(self))}</p></div></div>"
        )


def _spoken(verdict: Verdict, tried: str = "yet") -> str:
    opening = {"right": "✓ ", "wrong": f"✗ Not {tried}. ", "nudge": ""}[verdict.kind]
    return opening + verdict.message


def _progress(attempt: Attempt) -> str:
    if attempt.solved:
        return "✓ with help" if attempt.helped else "✓"
    return "tried" if attempt.wrong else "to do"
