"""The live board's Marks tab, where handed-in work joins the class book."""

from collections.abc import Sequence

from bowling_nb.classbook import homework
from bowling_nb.classbook.handed_in import File, Found, Trouble, work_in_files
from bowling_nb.course.work import Work
from bowling_nb.drawing.html import join, tag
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
            uncounted = self._mark_afresh(works)
        said = [f"Read {counted(len(works), 'work code')}."]
        if works and not waiting and self._events_kept() == before:
            said.append("The class book had all of that already.")
        if waiting:
            said.append(f"You have {counted(waiting, 'piece')} of work to place.")
        said += [
            f"“{title}” is not set as homework, so what came for it does not count yet."
            for title in uncounted
        ]
        troubles = [one for one in found if isinstance(one, Trouble)]
        self._last = view.group.id, " ".join(said), troubles

    def _events_kept(self) -> int:
        return sum(len(it.work.events) for it in self.view.book.attempts.of(self.view.group.id)[0])

    def _mark_afresh(self, works: Sequence[Work]) -> list[str]:
        """Returns the titles of those lessons in which handed-in work does not count."""
        book, titles = self.view.book, {work.lesson: work.title for work in works}
        notebooks = book.notebooks()
        for assignment in book.assignments.of(self.view.group.id):
            notebook = notebooks.get(assignment.notebook)
            if assignment.lesson in titles and notebook and (plan := library.plan_of(notebook)):
                homework.mark_afresh(book, assignment, plan, with_keys=not notebook.is_ours)
                if assignment.state and assignment.homework:
                    del titles[assignment.lesson]
        return list(titles.values())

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
        view.ask(self._described(work), "Discard it", lambda: view.book.unplaced.drop(id))

    def _described(self, work: Work) -> str:
        if self.view.names.hidden:
            return f"Whose is the work in “{work.title}” that came under a hidden name?"
        if work.pupil:
            return f"Whose is the work in “{work.title}” that came under “{work.pupil}”?"
        return f"Whose is the work in “{work.title}” that came under no name?"

    def describe(self) -> Page:
        page, view = super().describe(), self.view
        said, troubles = self._last[1:] if self._last[0] == view.group.id else ("", [])
        unplaced = (
            row(
                tag("span", self._described(work)),
                button("place", "Place it", id),
                button("discard", "Discard", id),
            )
            for id, work in view.book.unplaced.of(view.group.id).items()
        )
        troubled = self._pager.html(trouble_list(troubles, view.names.hidden))
        hint = "Drop a form's export, work files, emails or a zip of them anywhere on this page."
        slots = {"taken": said or hint, "unplaced": join(unplaced), "troubles": troubled}
        return Page({**page.slots, **slots})
