"""A kernel under bowling-class. Who its pupil is comes from the server, never from the page."""

import secrets
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.records import Pupil
from bowling_nb.classbook.results import ClassResults
from bowling_nb.course.events import ITEM_KINDS, Event
from bowling_nb.course.plan import digest
from bowling_nb.course.session import LessonSession, Store
from bowling_nb.course.work import Work
from bowling_nb.errors import BowlingError, NotYet
from bowling_nb.widgets.games.game_stage import GameStage
from bowling_nb.widgets.lesson.environment import PageEnvironment

MOST_TRIES_A_MINUTE = 40
_SIGNED_OUT = "You have been signed out on this computer."


class PreviewEnvironment(PageEnvironment):
    """The teacher, seeing what a pupil sees. Nothing reaches the class book."""

    in_class = True

    def __init__(self, folder: str, class_id: int) -> None:
        super().__init__()
        self.book, self.class_id = ClassBook(folder), class_id
        self.storage_scope = secrets.token_hex(4)

    def admit(self, session: LessonSession) -> None:
        session.start("Preview")

    def class_games(self) -> list[str]:
        """The codes of the games that the class has finished in this lesson, with no names."""
        lessons = ClassResults(self.book, self.class_id).lessons.values()
        here = (it for it in lessons if it.assignment.lesson == self.lesson)
        return sorted(code for lesson in here for _, code in lesson.games())


class ClassEnvironment(PreviewEnvironment):
    """Making one reads nothing, so it cannot fail and leave the kernel without a class's limits."""

    def __init__(
        self, folder: str, pupil: Sequence[Any], code: str, notebook: str, steps: Sequence[int] = ()
    ) -> None:
        """`steps` has the step of each of the notebook's cells."""
        self.pupil, self.notebook = Pupil(*pupil), notebook
        super().__init__(folder, self.pupil.class_id)
        self.storage_scope = f"{code}/{self.pupil.id}"
        self._tries: deque[float] = deque(maxlen=MOST_TRIES_A_MINUTE)
        self._session: LessonSession | None = None
        self._is_whole = True  # No cell has failed.
        self._games: list[str] = []  # Finished outside the lesson's work.
        self._steps, self._step_of = iter([0, *steps]), dict[tuple[str, str], int]()
        GameStage.report = self._keep_game
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._note_step)

    def admit(self, session: LessonSession) -> None:
        if (seed := self.book.attempts.seed(self.pupil, self.lesson)) != self.pupil.seed:
            self.storage_scope += f"/{digest(seed)}"  # A retake starts with nothing in the browser.
        session.start(seed)
        session.permit, self._session = self._permit, session

    def finish_page(self) -> object:
        """Only now are all the lesson's questions known."""
        work_panel, assignments = self.work_panel(), self.book.assignments
        if self._session:
            with suppress(BowlingError), self.book.transaction():  # The next page will do it.
                assignment = assignments.of_lesson(self.class_id, self.lesson, self.notebook)
                if self._is_whole:
                    assignments.note_questions(assignment, self._session.work)
        return work_panel

    def store(self, session: LessonSession) -> Store:
        return _InTheBook(self, session)

    def fetch_news(self, session: LessonSession) -> None:
        session.feedback = self.book.attempts.feedback(self.pupil, session.work.lesson)
        if (pupil := self.signed_in()) and pupil.name != session.work.pupil:
            session.work = session.work.named(pupil.name, pupil.renamed)

    def take_in(self, session: LessonSession, work: Work) -> None:
        self._permit(Event(0, "wrong", ""))  # Marking a copy afresh is a way to try answers.
        session.recheck(work)

    def explain(self, error: Exception) -> str:
        self._is_whole = False
        return "Tell your teacher."  # The cause could name the answer. Preview shows it.

    def signed_in(self) -> Pupil | None:
        return self.book.pupils.signed_in(self.pupil.id, self.pupil.browser or "")

    def _note_step(self, result: object) -> None:
        step = next(self._steps, 0)
        for item in self._session.work.items if self._session else ():
            self._step_of.setdefault((item.kind, item.id), step)

    def _keep_game(self, code: str) -> None:
        """One that cannot be saved now goes with the next."""
        self._games.append(code)
        with self.book.transaction():
            assignment = self.book.assignments.of_notebook(self.class_id, self.notebook)
            for game in self._games if self.signed_in() else ():
                self.book.attempts.add_game(assignment, self.pupil, game)

    def _permit(self, event: Event) -> None:
        """The page keeps to the teacher's pace too, but only this is out of a pupil's reach."""
        if event.kind in ("settled", "game"):
            return
        try:
            refusal = self._refusal(self._step_of.get((ITEM_KINDS[event.kind], event.item), 0))
        except BowlingError as error:  # The book cannot be read just now.
            refusal = str(error)
        if refusal:
            raise NotYet(refusal)
        if event.kind in ("right", "wrong", "help", "guess"):
            if len(self._tries) == MOST_TRIES_A_MINUTE and time.monotonic() - self._tries[0] < 60:
                raise BowlingError("That is a lot of answers. Take a minute to work this one out.")
            self._tries.append(time.monotonic())

    def _refusal(self, step: int) -> str:
        with self.book.transaction(write=False):
            if not self.signed_in():
                return _SIGNED_OUT
            found = self.book.assignments.find(self.class_id, self.notebook)
            if found and self.book.assignments.is_closed_to(found, self.pupil.id):
                return "Your teacher has closed this lesson."
        if found and found.paused:
            return "Your teacher has paused the lesson."
        if found and found.hold and step > found.hold:
            return "Wait for your teacher before you go on to this step."
        return ""


class _InTheBook(NamedTuple):
    """Where one lesson's work lies."""

    environment: ClassEnvironment
    session: LessonSession

    def keep(self, work: Work) -> Work:
        book, key = self.environment.book, self.session.answer_key(work)
        with book.transaction():
            if not (pupil := self.environment.signed_in()):
                raise BowlingError(_SIGNED_OUT)
            return book.attempts.keep(pupil, work, key)
