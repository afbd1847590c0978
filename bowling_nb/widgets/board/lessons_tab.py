"""The live board's library: a card for each notebook, to plan with and to assign."""

import re
from datetime import date
from urllib.parse import quote

from markupsafe import Markup

from bowling_nb.classbook.book import Notebook
from bowling_nb.classbook.results import LessonResults
from bowling_nb.course import sheets
from bowling_nb.drawing.html import authored, join, note, tag
from bowling_nb.errors import BowlingError, check_choice
from bowling_nb.widgets.base.controls import Choice, DateBox, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board import library
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.section import Section, save_button
from bowling_nb.words import counted, day

_STATES = {
    "screen": "On screen now: it takes every pupil there",
    "open": "Open: it is on each pupil's own list",
    "closed": "Closed: work that is not done counts 0",
    "none": "Not assigned: its work is kept, but does not count",
}


class LessonsTab(Section):
    """Nothing here moves the class, except to put a lesson on screen."""

    tab = "Lessons"
    markup = slot("library", "bn-library")

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self._state = Choice("state", "This lesson is", "open", _STATES)
        self._due = DateBox("due", "Due", "")
        self._homework = Toggle("homework", "Homework: work that is handed in counts too", False)
        self.controls = self._state, self._due, self._homework

    def _notebook_in(self, message: Message) -> tuple[str, Notebook]:
        file = str(message.get("value"))
        if not (notebook := self.view.book.notebooks().get(file)):
            raise BowlingError("That notebook is not in the folder any more.")
        if not notebook.steps:
            raise BowlingError(notebook.trouble)
        return file, notebook

    def _do_assign(self, message: Message) -> None:
        view, (file, notebook) = self.view, self._notebook_in(message)
        group, lesson = view.group, view.lesson_in(file)
        was = lesson.assignment
        self._state.value = "screen" if file == group.on_screen else was.state or "open"
        self._due.value, self._homework.value = was.due, bool(was.homework)

        def assign() -> None:
            assignments, state = view.book.assignments, self._state.value
            with view.book.transaction():
                stored = {"screen": "open", "none": ""}.get(state, state)
                id = assignments.of_notebook(group.id, file)
                assignments.assign(id, stored, self._due.value, self._homework.value)
                if (state == "screen") != (file == view.group.on_screen):
                    assignments.put_on_screen(group.id, file if state == "screen" else "")

        view.ask(f"Set “{notebook.title}” for {group.name}.", "Save", assign, *self.controls)

    def _do_results(self, message: Message) -> None:
        lesson = self.view.lesson_in(self._notebook_in(message)[0])
        self.view.look_at(lesson, "grid" if lesson.assignment.lesson else "games")

    def _do_notes(self, message: Message) -> None:
        import mistune  # Slow to import, and not in a browser's Python.

        _, notebook = self._notebook_in(message)
        # Its links lead to files of the package, which a browser cannot open.
        notes = library.about(library.our_lesson(notebook)).notes
        notes = re.sub(r"\[([^]]*)\]\((?!http)[^)]*\)", r"\1", notes)
        body = tag("div.notes", authored(str(mistune.html(notes))))
        self.view.download(message, "notes.html", sheets.page(notebook.title, body).encode())

    def _do_sheet(self, message: Message) -> None:
        kind = check_choice("sheet", message.get("action"), ["sheet", "key"])
        if not (plan := library.plan_of(self._notebook_in(message)[1])):
            raise BowlingError("This notebook has no questions to print.")
        self.view.download(
            message, f"{kind}.html", sheets.lesson_sheet(plan, kind == "key").encode()
        )

    _do_key = _do_sheet

    def describe(self) -> Page:
        cards = join(self._card(*it) for it in self.view.book.notebooks().items())
        return Page({"library": cards}, data={"lookEvery": 3000})  # Its pictures make it large.

    def _card(self, file: str, notebook: Notebook) -> Markup:
        lesson, about = self.view.lesson_in(file), library.about(library.our_lesson(notebook))
        is_set, on_screen = bool(lesson.assignment.state), file == self.view.shown
        actions = [button("assign", "Change" if is_set else "Assign", file, main=not is_set)]
        if is_set or lesson.every:
            actions.insert(0, button("results", "Results", file, main=is_set))
        preview = f"/teacher/preview?lesson={quote(file)}"
        actions.append(tag("a", "Preview", href=preview, target="_blank", rel="noopener"))
        papers = {"notes": "Notes"} if about.notes else {}
        if library.plan_of(notebook) if not notebook.is_ours else about.notes:
            papers |= {"sheet": "Sheet", "key": "Key"}
        actions += (save_button(*paper, file, data_opens="") for paper in papers.items())
        facts = about.topic, about.standards, "" if notebook.is_ours else file
        return tag(
            "article.bn-lesson",
            tag("div.bn-cover", library.cover(notebook), aria_hidden=True),
            tag("h3", notebook.title),
            note(" · ".join(filter(None, facts))),
            tag("p.bn-state", " · ".join(self._standing(lesson, on_screen))),
            _to_mend(mistakes) if (mistakes := library.mistakes_in(notebook)) else "",
            row(*actions) if notebook.steps else "",
            data_key=file,
            data_on_screen=on_screen,
            aria_label=notebook.title,
        )

    def _standing(self, lesson: LessonResults, on_screen: bool) -> list[str]:
        assignment, waiting = lesson.assignment, len(lesson.waiting)
        if not assignment.state:
            return ["Pupils see this until you assign something"] if on_screen else []
        facts = {
            "On screen now" if on_screen else assignment.state.capitalize(): True,
            "Homework": assignment.homework,
            f"Due {assignment.due and day(date.fromisoformat(assignment.due))}": assignment.due,
            f"{len(lesson.best)} of {len(self.view.pupils)} started": lesson.best,
            f"{waiting} to mark": waiting,
        }
        return [words for words, holds in facts.items() if holds]


def _to_mend(mistakes: list[str]) -> Markup:
    summary = tag("summary", f"⚠ {counted(len(mistakes), 'mistake')} to mend")
    return tag("details.bn-caution", summary, *(tag("p", mistake) for mistake in mistakes))
