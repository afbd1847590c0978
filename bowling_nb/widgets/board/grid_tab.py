"""The tab with the grid of pupils by questions, where the teacher also gives marks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from markupsafe import Markup

from bowling_nb.classbook.records import Attempt
from bowling_nb.course.events import now
from bowling_nb.course.feedback import FULL_MARKS
from bowling_nb.drawing.html import note
from bowling_nb.errors import BowlingError, NotYet, check_list, check_whole
from bowling_nb.widgets.base.controls import slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board import close_ups, grid
from bowling_nb.widgets.board.class_view import NOW
from bowling_nb.widgets.board.section import Section, number_in


class GridTab(Section):
    tab, is_of_lesson = "Grid", True
    markup = Markup(
        '<div class="bn-room"><div class="bn-stack">{}{}</div>'
        '<aside class="bn-close-up" data-slot="close_up" tabindex="0" aria-label="Details"></aside>'
        "</div>"
    ).format(slot("legend"), slot("grid", "bn-blocks"))
    _pupil: int | None = None
    _question = ""
    _order: dict[int, None]  # The answers in view. A new one goes last, so that none moves.

    def changed(self, names: Collection[str]) -> None:
        if "viewed" in names:
            self._do_shut({})

    def _do_pupil(self, message: Message) -> None:
        if pressed_in := self.view.lessons.get(str(message.get("lesson"))):  # Under Marks.
            self.view.look_at(pressed_in, "grid")
        self._pupil, column, lesson = number_in(message), message.get("column"), self.view.lesson
        pressed = [q for n, q in enumerate(lesson.questions) if n == column]
        first = pressed[0] if pressed else lesson.stuck.get(self._pupil)
        self._question = first.key if first else ""

    def _do_question(self, message: Message) -> None:
        self._pupil, self._question = None, str(message.get("value"))
        self._order = {}

    def _do_shut(self, message: Message) -> None:
        self._pupil, self._question = None, ""

    def _do_mark(self, message: Message) -> None:
        """A mark goes to the words that the teacher saw. Pressing the one given takes it away."""
        points = None if message.get("pressed") else number_in(message)
        check_whole("mark", points or 0, 0, FULL_MARKS)
        at = check_whole("at", message.get("at"), 0, 2**53)
        attempt, question = self._answer(message.get("answer"))
        with _waiting_for_the_book():
            self.view.book.attempts.mark(attempt.id, question, points, at)

    def _do_comment(self, message: Message) -> None:
        """On one answer, or on all that have the same mistake."""
        words = str(message.get("words", "")).strip().encode(errors="replace").decode()
        if len(words) > close_ups.LONGEST_COMMENT:
            raise BowlingError(f"A comment can have up to {close_ups.LONGEST_COMMENT} characters.")
        answers = list(map(self._answer, check_list("answers", message.get("answers"))))
        with _waiting_for_the_book(), self.view.book.transaction():
            for attempt, question in answers:
                self.view.book.attempts.comment(attempt.id, question, words)

    def _answer(self, id: object) -> tuple[Attempt, str]:
        question = str(id).split(" ", 2)[-1]
        for attempt in (it for lesson in self.view.lessons.values() for it in lesson.every):
            if id == close_ups.answer_id(attempt, question):
                return attempt, question
        raise BowlingError("That answer is not on the board any more.")

    def _do_retake(self, message: Message) -> None:
        """For one pupil, or with 0 for all."""
        view, id, assignment = self.view, number_in(message), self.view.lesson.assignment
        pupils = [view.pupil(id)] if id else view.pupils

        def retake() -> None:
            with view.book.transaction():
                if not [pupil for pupil in pupils if view.book.attempts.retake(assignment, pupil)]:
                    raise BowlingError(
                        "Nobody needs one: they have not used the numbers they have."
                    )

        who = view.names.of(pupils[0]) if id else "everyone"
        words = f"Open this lesson to {who}, with fresh numbers? The best attempt counts."
        view.ask(words, "Allow a retake", retake)

    def _do_excuse(self, message: Message) -> None:
        pupil, assignment = self.view.pupil(number_in(message)), self.view.lesson.assignment
        self.view.book.assignments.excuse(assignment.id, pupil.id, not message.get("pressed"))

    def _do_allow(self, message: Message) -> None:
        self.view.book.attempts.allow(number_in(message))

    def describe(self) -> Page:
        view = self.view
        lesson, names = view.lesson, view.names
        if not (lesson.attempts or (lesson.questions and view.pupils)):
            return Page({"legend": note("Nobody has started this lesson yet.")})
        pupil = next((p for p in view.pupils if p.id == self._pupil), None)
        question = next((q for q in lesson.questions if q.key == self._question), None)
        if pupil:
            close_up = close_ups.of_pupil(lesson, pupil, names, self._question, view.is_live)
        elif question:
            close_up = close_ups.of_question(lesson, question, names, self._order, view.is_live)
        else:
            close_up = grid.summary(lesson, names, view.is_live)
        clock = now() if view.is_live and view.viewed.value == NOW and view.here else 0
        cells = grid.grid(lesson, names, self._pupil, "" if pupil else self._question, clock)
        return Page({"legend": grid.legend(), "grid": cells, "close_up": close_up})


@contextmanager
def _waiting_for_the_book() -> Iterator[None]:
    try:
        yield
    except BowlingError as error:
        raise NotYet(f"{error} What you gave waits on this computer.") from error
