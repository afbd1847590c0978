"""What all of a board's sections look at: one class of the book, and one of its lessons."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.names import Names
from bowling_nb.classbook.records import Assignment, Pupil
from bowling_nb.classbook.results import ClassResults, LessonResults
from bowling_nb.course.events import now
from bowling_nb.course.work import LONGEST_NAME
from bowling_nb.errors import BowlingError
from bowling_nb.score_files.reader import ScoreFile
from bowling_nb.widgets.base.controls import Choice, Control, TextBox, Toggle
from bowling_nb.widgets.base.panel import Message

NOW = "now"  # Among the lessons: whichever one the class is on.
_ARRIVED_FOR = 90 * 60_000  # Milliseconds after a pupil's page last saved.
_TICK = 5000  # Milliseconds. Pupils go quiet, and a disk fills, with no word to the class book.


class Asking(NamedTuple):
    """What waits for the teacher to confirm it, or to fill in a box."""

    words: str
    yes: str = ""
    deed: Callable[[], object] = lambda: None
    boxes: Sequence[Control[Any]] = ()
    choices: Sequence[tuple[str, str, int]] = ()  # In place of `yes`: actions, words and values.


class ClassView:
    """The book is the truth for every control, so two of the teacher's pages agree."""

    def __init__(self, book: ClassBook | None = None) -> None:
        """Without a `book` it has one of its own, in memory."""
        self.book, self.is_live = book or ClassBook(), book is not None
        self.hide = Toggle("hide", "Hide names", False)
        self.viewed = Choice("viewed", "Results of", NOW, {NOW: ""})
        self.name = TextBox("name", "Name", "", on_enter="confirm", longest=10 * LONGEST_NAME)
        self.controls = self.hide, self.viewed, self.name
        self.tab = ""
        self.asking: Asking | None = None
        self.score_files: Sequence[ScoreFile] = ()  # Games that came from no pupil's work.
        self.names = Names((), False)
        self.send: Callable[..., None] = lambda *sent: None
        self._seen: tuple[object, int] = None, 0
        self.catch_up()

    def has_news(self) -> bool:
        return self._seen != (self.book.changes(), self._tick())

    def catch_up(self) -> None:
        seen = self.book.changes(), self._tick()
        if seen[0] != self._seen[0]:
            self.classes = self.book.classes.all()
            self.group, self.hide.value = self.classes[0], self.book.hides_names()
            if self.hide.value != self.names.hidden:  # A question may have a name in it.
                self.name.value, self.asking = "", None
            self.results = ClassResults(self.book, self.group.id)
            self.pupils = self.results.pupils
            every = self.results.lessons.values()
            used = (it for it in every if it.every or it.games() or it.assignment.state)
            self.lessons = {str(it.assignment.id): it for it in used}
            self.shown = self.book.assignments.shown_to(self.group) if self.is_live else ""
            self.round = self.book.rounds.on_screen(self.group.id)
            self._offer_lessons()
            self.take_score_files(self.score_files)
        self._seen = seen

    def take_score_files(self, files: Sequence[ScoreFile]) -> None:
        players = [name for file in files for name in file.players]
        self.score_files, self.names = files, Names(self.pupils, self.hide.value, players)
        self.names.former = self.book.pupils.former_names(self.group.id)

    def lesson_in(self, notebook: str) -> LessonResults:
        """With nothing in it, if the class has not met that notebook."""
        found = (it for it in self.results.lessons.values() if it.assignment.notebook == notebook)
        nothing = LessonResults(Assignment(), {}, self.pupils, ())
        return next(found, nothing) if notebook else nothing

    @property
    def lesson(self) -> LessonResults:
        return self.lessons.get(self.viewed.value) or self.lesson_in(self.shown)

    def look_at(self, lesson: LessonResults, tab: str) -> None:
        key = str(lesson.assignment.id)
        self.tab, self.viewed.value = tab, key if key in self.viewed.options else NOW

    def pupil(self, id: int) -> Pupil:
        for pupil in self.pupils:
            if pupil.id == id:
                return pupil
        raise BowlingError("That pupil is not in this class any more.")

    def offer_pupils(self, choice: Choice, pupils: Sequence[Pupil]) -> None:
        offered = {str(pupil.id): self.names.of(pupil) for pupil in self.names.in_order(pupils)}
        choice.options, choice.value = {"": "Choose a pupil"} | offered, ""

    def chosen(self, choice: Choice) -> Pupil:
        if not choice.value:
            raise BowlingError("Choose a pupil first.")
        return self.pupil(int(choice.value))

    @property
    def here(self) -> set[int]:
        """The pupils who have arrived."""
        every = (it for lesson in self.lessons.values() for it in lesson.every)
        saved = {it.pupil.id: it.saved for it in sorted(every, key=lambda it: it.saved)}
        signed_in = (pupil.id for pupil in self.pupils if pupil.browser)
        return {id for id in signed_in if now() - saved.get(id, now()) < _ARRIVED_FOR}

    def changed(self, names: Collection[str]) -> None:
        if "hide" in names:
            self.book.hide_names(self.hide.value)

    def ask(self, words: str, yes: str, deed: Callable[[], object], *boxes: Control[Any]) -> None:
        self.asking = Asking(words, yes, deed, boxes)

    def ask_name(self, words: str, old: str, deed: Callable[[str], object]) -> None:
        self.name.value = old
        self.ask(words, "Save", lambda: deed(self.name.value), self.name)

    def download(self, request: Message, name: str, data: bytes) -> None:
        name = f"{self.group.name} {name}" if self.is_live else name
        self.send({"download": request.get("download"), "name": name}, [data])

    def _tick(self) -> int:
        return now() // _TICK if self.is_live else 0

    def _offer_lessons(self) -> None:
        on_screen = self.lesson_in(self.shown)
        others = {key: it.title for key, it in self.lessons.items() if it is not on_screen}
        first = {NOW: "What is on screen"} if self.shown or not others else {}
        self.viewed.options = first | others
        if self.viewed.value not in self.viewed.options:
            self.viewed.value = next(iter(self.viewed.options))
