"""The live board's Marks tab, where handed-in work joins the class book."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bowling_nb.classbook import homework
from bowling_nb.classbook.handed_in import File, Found, Trouble, work_in_files
from bowling_nb.classbook.results import LessonResults
from bowling_nb.course.work import Work
from bowling_nb.drawing.html import join, note, tag
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.controls import Choice, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board import library
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.files_bar import trouble_list
from bowling_nb.widgets.board.leaderboard import Pager
from bowling_nb.widgets.board.marks_tab import MarksTab
from bowling_nb.widgets.board.section import number_in
from bowling_nb.widgets.board.upload import TakesFiles, upload_button
from bowling_nb.words import counted


class HomeworkTab(MarksTab, TakesFiles):
    markup = row(upload_button("Add handed-in work"), slot("taken", "bn-note")) + join(
        [slot("unplaced", "bn-stack"), slot("troubles", "bn-stack"), MarksTab.markup]
    )
    _downloads = (("school", "For your gradebook"), *MarksTab._downloads)  # type: ignore[assignment]

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self._whose = Choice("whose", "It belongs to", "", {"": ""})
        self.controls = (self._whose,)
        self._pager = Pager("troubles")
        self._do_troubles = self._pager.turn
        self._last: tuple[int, str, list[Trouble]] = 0, "", []  # Its class, and how it went.

    def take_files(self, files: Sequence[File]) -> None:
        view, found = self.view, work_in_files(files, None)
        works = [one.work for one in found if isinstance(one, Found)]
        with view.book.transaction():
            before = self._events_kept()
            waiting = homework.take_in(view.book, view.group.id, works)
            self._mark_afresh(works)
        said = [f"Read {counted(len(works), 'work code')}."]
        if works and not waiting and self._events_kept() == before:
            said.append("The class book had all of that already.")
        if waiting:
            said.append(f"You have {counted(waiting, 'piece')} of work to place.")
        troubles = [one for one in found if isinstance(one, Trouble)]
        self._last = view.group.id, " ".join(said), troubles

    def _events_kept(self) -> int:
        return sum(len(it.work.events) for it in self.view.book.attempts.of(self.view.group.id)[0])

    def _mark_afresh(self, works: Sequence[Work]) -> None:
        book, lessons = self.view.book, {work.lesson for work in works}
        for assignment in book.assignments.of(self.view.group.id):
            notebook = book.notebooks().get(assignment.notebook)
            if assignment.lesson in lessons and notebook and (plan := library.plan_of(notebook)):
                homework.mark_afresh(book, assignment, plan, with_keys=not notebook.is_ours)

    def _uncounted(self, lesson: LessonResults) -> Iterator[Markup]:
        handed_in = [it for it in lesson.every if it.source != "class"]
        if handed_in and not (lesson.assignment.state and lesson.assignment.homework):
            yield note(f"“{lesson.title}” is not set as homework, so its codes do not count.")
            return
        for attempt in (it for it in handed_in if not it.allowed):
            who = self.view.names.of(attempt.pupil)
            words = f"{who} handed in “{lesson.title}” with a second set of numbers."
            yield row(tag("span", words), button("allow", "Let it count", attempt.id))

    def _unplaced_in(self, message: Message) -> tuple[int, Work]:
        id = number_in(message)
        if not (work := self.view.book.unplaced.of(self.view.group.id).get(id)):
            raise BowlingError("That work is not waiting any more.")
        return id, work

    def _do_place(self, message: Message) -> None:
        view, (id, work) = self.view, self._unplaced_in(message)

        def place() -> None:
            pupil = view.chosen(self._whose)
            with view.book.transaction():
                homework.place(view.book, pupil, work)
                view.book.unplaced.drop(id)
                self._mark_afresh([work])

        view.offer_pupils(self._whose, view.pupils)
        view.ask(self._described(work), "Place it", place, self._whose)

    def _do_discard(self, message: Message) -> None:
        view, (id, work) = self.view, self._unplaced_in(message)
        words = f"Discard this work in “{work.title}”? This cannot be undone."
        view.ask(words, "Discard it", lambda: view.book.unplaced.drop(id))

    def _described(self, work: Work) -> str:
        if self.view.names.hidden:
            return f"Whose is the work in “{work.title}” that came under a hidden name?"
        if work.pupil:
            return f"Whose is the work in “{work.title}” that came under “{work.pupil}”?"
        return f"Whose is the work in “{work.title}” that came under no name?"

    def describe(self) -> Page:
        page, view = super().describe(), self.view
        said, troubles = self._last[1:] if self._last[0] == view.group.id else ("", [])
        unplaced = [
            row(
                tag("span", self._described(work)),
                button("place", "Place it", id),
                button("discard", "Discard", id),
            )
            for id, work in view.book.unplaced.of(view.group.id).items()
        ]
        unplaced += (line for lesson in view.lessons.values() for line in self._uncounted(lesson))
        troubled = self._pager.html(trouble_list(troubles, view.names.hidden))
        hint = "Drop a form's export, work files, emails or a zip of them anywhere on this page."
        slots = {"taken": said or hint, "unplaced": join(unplaced), "troubles": troubled}
        return Page({**page.slots, **slots})
