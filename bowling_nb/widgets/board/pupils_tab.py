"""The live board's tabs for people: the way in, and the class with its list and its codes."""

from collections.abc import Sequence

from markupsafe import Markup

from bowling_nb.classbook import class_file, class_list
from bowling_nb.classbook.handed_in import File
from bowling_nb.classbook.pupils import MINUTES_LET_IN
from bowling_nb.classbook.records import Class, Pupil
from bowling_nb.errors import BowlingError
from bowling_nb.spreadsheets import tables
from bowling_nb.widgets.base.controls import Choice, TextBox, Toggle, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board import live_parts
from bowling_nb.widgets.board.class_view import Asking, ClassView
from bowling_nb.widgets.board.section import Section, number_in
from bowling_nb.widgets.board.upload import TakesFiles
from bowling_nb.words import counted

_DEEDS = {
    "let_in": f"Let them in without their code, for {MINUTES_LET_IN} minutes",
    "rename": "Rename them",
    "reset": "Give them a new code",
    "merge": "Merge them with another pupil",
    "remove": "Remove them, and all their work",
}


class JoinTab(Section):
    markup = Markup('<div class="bn-join">{}{}</div>').format(slot("way_in"), slot("arrivals"))

    def __init__(self, view: ClassView, address: str) -> None:
        super().__init__(view)
        self._address = address

    def describe(self) -> Page:
        view = self.view
        arrivals = live_parts.arrivals(view.pupils, view.here, view.names)
        return Page({"way_in": live_parts.way_in(self._address, view.group), "arrivals": arrivals})


class PupilsTab(TakesFiles):
    tab = "Pupils"
    markup = slot("register", "bn-stack")

    def __init__(self, view: ClassView, address: str) -> None:
        super().__init__(view)
        self._address = address
        self._pasted = TextBox("names", "Names", "", "One pupil to a line", rows=8, longest=60_000)
        self._other = Choice("other", "Merge into", "", {"": ""})
        self._codes = Toggle("codes", "Show codes", False)  # The board may be on the projector.
        self.controls = self._pasted, self._other, self._codes
        self._said = 0, ""  # With the class that it was said of.

    def describe(self) -> Page:
        view = self.view
        register = live_parts.register(view.group, view.pupils, view.names, self._codes)
        status = self._said[1] if self._said[0] == view.group.id else ""
        return Page({"register": register}, status)

    def _pupil_in(self, message: Message) -> Pupil:
        return self.view.pupil(number_in(message))

    def _class_in(self, message: Message) -> Class:
        if number_in(message) != self.view.group.id:
            raise BowlingError("The board has moved to another class. Look again first.")
        return self.view.group

    # The list, and the class as a file.

    def _do_paste(self, message: Message) -> None:
        group = self._class_in(message)

        def take() -> None:
            self._take_list(group, class_list.from_text(self._pasted.value))
            self._pasted.value = ""

        words = "Paste the names, or some columns with their headings. Nobody is removed."
        self.view.ask(words, "Add them", take, self._pasted)

    def take_files(self, files: Sequence[File]) -> None:
        if len(files) > 1:
            raise BowlingError("Choose one class list at a time.")
        if (data := tables.read_bytes(files[0].source)).startswith(class_file.START):
            group = class_file.open_into(self.view.book, data)
            self._said = group.id, f"Opened the class {group.name}."
        else:
            self._take_list(self.view.group, class_list.from_file(data))

    def _take_list(self, group: Class, found: class_list.ClassList) -> None:
        new, others = self.view.book.pupils.take_list(group.id, found)
        said = [f"The list has {counted(len(found.pupils), 'pupil')}: {new} new to this class."]
        if others:
            said.append(f"The class keeps {counted(others, 'other pupil')}.")
        if new:
            said.append("Each needs their own code: press Print codes.")
        self._said = group.id, " ".join(said)

    def _do_slips(self, message: Message) -> None:
        view = self.view
        if view.names.hidden:
            raise BowlingError("The slips have names on them. Untick Hide names first.")
        slips = live_parts.slips(self._address, view.group, view.pupils, view.names)
        view.download(message, "codes.html", slips.encode())

    def _do_class_file(self, message: Message) -> None:
        self.view.download(
            message, "class.sqlite", class_file.save(self.view.book, self.view.group)
        )

    # One pupil.

    def _do_manage(self, message: Message) -> None:
        pupil, view = self._pupil_in(message), self.view
        self._said = 0, ""
        deeds = [(action, words, pupil.id) for action, words in _DEEDS.items()]
        view.asking = Asking(view.names.of(pupil), choices=deeds)

    def _do_let_in(self, message: Message) -> None:
        self.view.book.pupils.let_in(self._pupil_in(message))
        self.view.asking = None

    def _do_reset(self, message: Message) -> None:
        pupil, view = self._pupil_in(message), self.view
        words = f"Give {view.names.of(pupil)} a new code? They are signed out, and keep their work."
        view.ask(words, "Give a new code", lambda: view.book.pupils.reset_code(pupil))

    def _do_rename(self, message: Message) -> None:
        pupil, view = self._pupil_in(message), self.view
        view.ask_name(
            f"Rename {view.names.of(pupil)}. Their numbers and work stay the same.",
            "" if view.names.hidden else pupil.name,
            lambda name: view.book.pupils.rename(pupil, name),
        )

    def _do_merge(self, message: Message) -> None:
        pupil, view = self._pupil_in(message), self.view
        view.offer_pupils(self._other, [other for other in view.pupils if other != pupil])
        view.ask(
            f"The work of {view.names.of(pupil)} goes to the other, whose code stays.",
            "Merge them",
            lambda: view.book.attempts.move(view.pupil(pupil.id), view.chosen(self._other)),
            self._other,
        )

    def _do_remove(self, message: Message) -> None:
        pupil, view = self._pupil_in(message), self.view
        words = f"Remove {view.names.of(pupil)}, and all their work? This cannot be undone."
        view.ask(words, "Remove for good", lambda: view.book.pupils.remove(pupil))

    # The class.

    def _do_let_all_in(self, message: Message) -> None:
        group, pupils = self._class_in(message), self.view.book.pupils
        words = f"For {MINUTES_LET_IN} minutes, anybody who types a pupil's name gets in as them."
        self.view.ask(words, "Let everyone in", lambda: pupils.let_in(*pupils.of(group.id)))

    def _do_add_class(self, message: Message) -> None:
        words = "Name the new class. It gets a join code of its own."
        self.view.ask_name(words, "", self.view.book.classes.add)

    def _do_rename_class(self, message: Message) -> None:
        group, classes = self._class_in(message), self.view.book.classes
        words = f"Rename {group.name}. Its join code stays the same."
        self.view.ask_name(words, group.name, lambda name: classes.rename(group.id, name))

    def _do_delete_class(self, message: Message) -> None:
        group, pupils = self._class_in(message), counted(len(self.view.pupils), "pupil")
        words = (
            f"Delete {group.name}, with {pupils} and all their work? "
            "This cannot be undone, so press Save this class first."
        )
        self.view.ask(words, "Delete for good", lambda: self.view.book.classes.delete(group))
