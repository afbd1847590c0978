"""The cards that give verdicts: on an answer, and on a pupil's function."""

from collections.abc import Collection
from dataclasses import dataclass

from markupsafe import Markup

from bowling_nb.course.answers import LONGEST_ANSWER, read_number
from bowling_nb.course.marking import RIGHT, Mark, Verdict
from bowling_nb.course.questions import Exercise, Number, Pick
from bowling_nb.course.session import TRIES_BEFORE_HELP
from bowling_nb.drawing.html import authored, each, note, tag
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base import assets
from bowling_nb.widgets.base.controls import TextBox, button, row
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.lesson.cards import AnswerCard, LessonContext


class ExerciseCard(AnswerCard):
    """Checks answers. The working stays in the kernel until it is earned."""

    _kind = "exercise"

    def __init__(self, context: LessonContext, name: str) -> None:
        exercise, box = context.session.exercise(name), None
        if isinstance(exercise, Number):
            label = f"Answer ({exercise.unit})" if exercise.unit else "Answer"
            box = TextBox("answer", label, "", on_enter="send", longest=LONGEST_ANSWER)
        self._mark: Mark | None = None
        self._marked, self._marked_by = "", exercise
        super().__init__(context, name, box, "Check")

    @property
    def _exercise(self) -> Exercise:
        return self._session.exercise(self.id)

    def _stored(self) -> object:
        return self._session.work.tries(self.id)[-1:]

    def _recall(self) -> None:
        self._show("", None)
        for last in self._session.work.tries(self.id)[-1:]:
            options = self._exercise.choices if isinstance(self._exercise, Pick) else []
            text = next((option.words for option in options if option.id == last.detail), last.text)
            mark = self._exercise.mark(text)
            if mark.kind != last.kind:  # Its table has grown, or the option has gone.
                mark = RIGHT if last.kind == "right" else Mark("nudge", "Have another try.")
            elif mark.kind == "wrong" and self._session.work.of(self.id, "remarked"):
                mark = mark._replace(
                    message=f"Your teacher has changed this question. {mark.message}"
                )
            self._show(text[:LONGEST_ANSWER], mark)

    def _resume(self, state: Message) -> None:
        """A solved exercise comes back solved, whatever was typed over it."""
        if not self._session.work.has_solved(self.id):
            super()._resume(state)

    def _show(self, text: str, mark: Mark | None) -> None:
        self._box.value, self._marked, self._mark = text, text, mark
        self._marked_by = self._exercise

    def _take(self, text: str) -> None:
        self._show(text, self._session.answer(self.id, text))

    def _changed(self, names: Collection[str]) -> None:
        # A hint stays while the pupil retypes. A tick beside unchecked text would mislead.
        if self._mark and self._mark.kind == "right":
            self._mark = None

    def _may_have_help(self) -> bool:
        wrong = (event for event in self._session.work.marked(self.id) if event.kind == "wrong")
        readings = (read_number(event.text) for event in wrong)
        different = {reading.values for reading in readings if reading}  # 1 and 1.0 are one try.
        exercise = self._exercise
        offered = isinstance(exercise, Number) and bool(exercise.working)
        return offered and len(different) >= TRIES_BEFORE_HELP

    def _do_help(self, message: Message) -> None:
        if not self._may_have_help():
            raise BowlingError("Have a few tries of your own first.")
        self._session.show_working(self.id)
        self._show(self._box.value, Mark("nudge", "Follow the working, then type the answer."))

    def _content(self) -> Page:
        exercise, mark = self._exercise, self._mark
        if mark and mark.kind != "right" and exercise != self._marked_by:
            mark = None  # It was said of other runs.
        after, is_right = Markup(), mark and mark.kind == "right"
        if self._session.work.of(self.id, "help") or is_right:
            steps = each(Markup("<p>{}</p>"), exercise.working.splitlines())
            after = steps and tag("div.bn-working", steps)
        elif self._may_have_help():
            cost = note("If you look, you can still finish, but you do not get the mark.")
            after = row(button("help", "Show me how"), cost)
        elif isinstance(exercise, Pick) and not self._session.work.tries(self.id):
            after = note("Only your first choice can get the mark.")
        if isinstance(exercise, Pick):
            chosen = exercise.find(self._marked) if self._marked else None
            options = self._buttons(exercise.choices, chosen.id if chosen else "")
            words, tried = exercise.prompt, "that one"
        else:
            # Naming the try makes each verdict news, even when the hint is the same as the last.
            options, tried = {}, self._marked.strip().rstrip(".")
            words = f"{exercise.prompt} {exercise.instruction}".strip()
        title = f"Exercise {self._session.number_of(self.id)}"
        prompt = self._prompt(title, words, exercise.figure, mark.kind if mark else "open")
        return Page(
            slots={"prompt": prompt, **options, "after": after},
            status=_spoken(mark.verdict, tried) if mark else "",
            data={"meanwhile": {"send": "Checking…"} | ({"set": ""} if is_right else {})},
        )


@dataclass(frozen=True)
class Feedback:
    """The verdict on a pupil's function. It draws itself in a notebook."""

    verdict: Verdict

    def __repr__(self) -> str:
        return _spoken(self.verdict)

    def _repr_html_(self) -> str:
        css = authored(assets.read("base/panel.css") + assets.read("lesson/cards.css"))
        return Markup(
            '<style>{}</style><div class="bowling bn-snapshot mathjax_ignore"><div class="bn-card">'
            '<p class="bn-kicker" data-verdict="{}">Your code</p><p>{}</p></div></div>'
        ).format(css, self.verdict.kind, repr(self))


def _spoken(verdict: Verdict, tried: str = "yet") -> str:
    opening = {"right": "✓ ", "wrong": f"✗ Not {tried}. ", "nudge": ""}[verdict.kind]
    return opening + verdict.message
