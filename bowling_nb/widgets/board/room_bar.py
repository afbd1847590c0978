"""The live board's top: the class, the tabs, what is on screen and its pace."""

import time
from collections import Counter
from collections.abc import Collection

from markupsafe import Markup

from bowling_nb.course.plan import digest
from bowling_nb.drawing.html import join
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.controls import Choice, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Page
from bowling_nb.widgets.board import library, live_parts
from bowling_nb.widgets.board.board import LIVE
from bowling_nb.widgets.board.class_view import NOW, ClassView
from bowling_nb.widgets.board.section import Section

_SECONDS_BETWEEN_CHECKS = 4  # That the book can be written.
_AT_THE_TOURNAMENT = "This class is at its tournament. Its lessons wait until you close that."


class RoomBar(Section):
    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self._class = Choice("class", "Class", "", {"": ""})
        self._picked = Choice("lesson", "On screen", "", {"": ""})
        self._hold = Choice("hold", "Hold at", "", {"": ""})
        self._pause = Toggle("pause", "Pause", False)
        self.controls = self._class, self._picked, self._hold, self._pause
        self._checked, self._unsaved = 0.0, ""
        self.markup = Markup('<div class="bn-masthead">{}{}{}{}</div>{}').format(
            slot("group"), slot("tabs"), view.hide, slot("join"), slot("warnings", "bn-stack")
        )

    def changed(self, names: Collection[str]) -> None:
        view, assignments = self.view, self.view.book.assignments
        if "lesson" in names:
            notebooks = view.book.notebooks()
            file = next((file for file in notebooks if digest(file) == self._picked.value), "")
            if file and not notebooks[file].steps:
                raise BowlingError(notebooks[file].trouble)
            assignments.put_on_screen(view.group.id, file)
            view.viewed.value = NOW
        elif {"hold", "pause"} & set(names) and view.shown:
            pace = int(self._hold.value or 0) or None, self._pause.value
            assignments.set_pace(assignments.of_notebook(view.group.id, view.shown), *pace)
        if "class" in names:
            view.book.classes.choose(int(self._class.value))

    def describe(self) -> Page:
        view = self.view
        if time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            self._checked, self._unsaved = time.monotonic(), view.book.trouble()
        for lesson in [] if self._unsaved else list(view.results.lessons.values()):
            if lesson.assignment.state:
                library.bring_up_to_date(view.book, lesson.assignment)
        view.catch_up()
        self._class.options = {str(one.id): one.name for one in sorted(view.classes)}
        self._class.value = str(view.group.id)
        damaged = [(pupil, view.results.lessons[id].title) for pupil, id in view.results.damaged]
        slots = {
            "group": join([self._class]),
            "join": button("tab", f"Join: {view.group.code}", "join"),
            "warnings": live_parts.warnings(self._unsaved, damaged, view.names),
        }
        pace, shown = self._pace(), view.book.notebooks().get(view.shown)
        if view.tab in LIVE or ((self._pause.value or self._hold.value) and not view.round):
            slots["pace"] = pace  # A class that is held or paused must not be forgotten.
        data = {"lookEvery": 600, "title": view.group.name}
        if view.round and view.tab != "tournament":
            return Page(slots, _AT_THE_TOURNAMENT, data=data)
        return Page(slots, shown.trouble if shown and not view.round else "", data=data)

    def _pace(self) -> Markup:
        view, found = self.view, self.view.book.notebooks()
        uses = Counter(one.title for one in found.values())
        self._picked.options = {"": "Nothing: pupils choose from their lists"} | {
            digest(file): f"{one.title} ({file})" if uses[one.title] > 1 else one.title
            for file, one in found.items()
        }
        steps = found[view.shown].steps if view.shown in found else ()
        hold, self._pause.value = view.book.assignments.pace(view.group.id, view.shown)
        self._picked.value = digest(view.shown) if view.shown in found else ""
        self._hold.options = {"": "No hold"} | {str(n): step for n, step in enumerate(steps, 1)}
        self._hold.value = str(min(hold or 0, len(steps)) or "")
        return row(self._picked, *([self._hold, self._pause] if steps else []))
