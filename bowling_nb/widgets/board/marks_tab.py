"""The tab with everybody's totals and the gradebook."""

import json

from markupsafe import Markup

from bowling_nb.classbook import gradebook
from bowling_nb.classbook.records import Pupil
from bowling_nb.classbook.results import LessonResults
from bowling_nb.drawing.html import note, table, tag
from bowling_nb.errors import BowlingError, check_choice
from bowling_nb.spreadsheets.writing import as_csv, as_xlsx
from bowling_nb.widgets.base.controls import link, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board.section import Section, save_button

_EMPTY = "There is nothing to put in a gradebook yet."


class MarksTab(Section):
    tab, is_of_lesson = "Marks", True
    markup = slot("marks", "bn-stack")
    _downloads = (("lesson", "This lesson"), ("all", "All lessons"))

    def _lessons(self, which: str) -> list[LessonResults]:
        lessons = [self.view.lesson] if which == "lesson" else self.view.results.lessons.values()
        return [it for it in lessons if it.assignment.state and it.questions]

    def _do_gradebook(self, message: Message) -> None:
        view = self.view
        view.catch_up()
        kinds = [f"{it}.{kind}" for it, _ in self._downloads for kind in ("csv", "xlsx")]
        which, kind = check_choice("gradebook", message.get("value"), kinds).split(".")
        if not (lessons := self._lessons(which)):
            raise BowlingError(_EMPTY)
        if which != "school":
            sheet = gradebook.gradebook(lessons, view.pupils, view.names)
        elif view.names.hidden:
            raise BowlingError("Your gradebook needs the pupils' names. Untick Hide names first.")
        else:
            sheet = gradebook.for_school(view.group, lessons, view.pupils)
        name = view.lesson.assignment.lesson if which == "lesson" else which
        view.download(
            message, f"gradebook-{name}.{kind}", as_csv(sheet) if kind == "csv" else as_xlsx(sheet)
        )

    def describe(self) -> Page:
        names, lessons = self.view.names, self._lessons("all")
        if not lessons:
            return Page({"marks": note(_EMPTY)})
        saves = (_downloads(*it) for it in self._downloads if self._lessons(it[0]))
        rows = (
            [tag("bdi", names.of(pupil)), *(_cell(it, pupil) for it in lessons)]
            for pupil in names.in_order(self.view.pupils)
        )
        how = note(
            "Press a mark to see the work behind it. – is not done yet, and ✎ has writing to mark. "
            "Once you mark one answer to a written question, it counts 2 for everyone."
        )
        totals = table(["Pupil", *(lesson.title for lesson in lessons)], rows, "Totals")
        scroll = tag("div.bn-scroll", totals, tabindex=0)
        return Page({"marks": tag("div.bn-downloads", *saves) + how + scroll})


def _downloads(which: str, words: str) -> Markup:
    saves = (
        save_button("gradebook", kind, f"{which}.{kind.lower()}", aria_label=f"{words}, {kind}")
        for kind in ("XLSX", "CSV")
    )
    return row(tag("b", words), *saves)


def _cell(lesson: LessonResults, pupil: Pupil) -> Markup:
    words = "excused" if pupil.id in lesson.excused else str(lesson.score(pupil) or "–")
    if pupil.id in lesson.waiting:
        words += " ✎"
    return link("pupil", words, pupil.id, data_details=json.dumps({"lesson": lesson.assignment.id}))
