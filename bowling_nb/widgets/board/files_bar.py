"""The top of a board with no server: files or pasted lines go in here."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from bowling_nb.classbook.handed_in import File, Trouble, files_at
from bowling_nb.classbook.imports import import_work
from bowling_nb.classbook.reading import PASTED, Files
from bowling_nb.drawing.html import join, plain_row
from bowling_nb.errors import BowlingError
from bowling_nb.scoring.rules import RULES
from bowling_nb.widgets.base.controls import Choice, TextBox, button, row, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Page
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.leaderboard import Listing, Pager
from bowling_nb.widgets.board.upload import TakesFiles, upload_button
from bowling_nb.words import counted

_SECONDS_AT_THE_START = 3  # Enough for a class, so that the board first appears complete.
LONGEST_PASTE = 500_000
_USUAL = "usual"
_ENCODINGS = {
    _USUAL: "Unicode or Western European",
    "utf-8": "UTF-8",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "Old Mac",
}


_LAYOUT = Markup("""<div class="bn-row">
{upload}{hide}</div>
<details class="bn-sources"><summary>Paste lines, give a path or change the rules</summary>
  <div class="bn-stack">
    <div class="bn-stack" data-private>{typed}</div>
    <p class="bn-note" data-instead>Show the names again to paste lines or give a path.</p>
    {settings}
  </div>
</details>
<div class="bn-row" data-reading>{stop}<progress aria-label="Reading"></progress>{read}</div>""")


class FilesBar(TakesFiles):
    """Work goes into the view's book, and other games stay here. Nothing is written to disk."""

    foot = slot("troubles", "bn-stack")
    _files: Files

    def __init__(
        self, view: ClassView, files: Sequence[File], rules: str, encoding: str | None
    ) -> None:
        super().__init__(view)
        example = "Player 1, X 7/ 9- 81 X X 72 9/ 8- X9/\nPlayer 2, BN1-A-…\nBN1-W-…"
        label = "One game to a line, or work codes"
        self._lines = TextBox("lines", label, "", example, "", 5, LONGEST_PASTE)
        self._path = TextBox("path", "Path", "", "class.csv, or a folder", on_enter="path")
        self._rules = Choice("rules", "Rules for typed games", rules, {r: r.title() for r in RULES})
        chosen = _USUAL if encoding is None else str(encoding).strip().lower()
        self._encoding = Choice(
            "encoding", "Text in the file", chosen, {chosen: chosen} | _ENCODINGS
        )
        self.controls = self._lines, self._path, self._rules, self._encoding
        paste, path = button("paste", "Read these lines"), button("path", "Open")
        self.markup = _LAYOUT.format(
            upload=upload_button("Upload a file"),
            hide=view.hide,
            typed=join([self._lines, row(paste), row(self._path, path)]),
            settings=row(self._rules, self._encoding, button("clear", "Clear the board")),
            stop=button("stop", "Stop"),
            read=slot("read"),
        )
        self._pager = Pager("troubles")
        self._do_troubles = self._pager.turn
        self._put_away = "", ""  # What was typed in the two boxes, while names are hidden.
        self._start_over(files)
        self._files.go_on(_SECONDS_AT_THE_START)

    def _start_over(self, files: Sequence[File]) -> None:
        encoding = None if self._encoding.value == _USUAL else self._encoding.value
        self.take_files(files, Files(self._rules.value, encoding))

    def take_files(self, files: Sequence[File], among: Files | None = None) -> None:
        """A file that is refused leaves the board as it was."""
        view, among = self.view, among or self._files
        opened, known = among.add(files), set(view.lessons)
        self._files, self._is_on_board = among, False
        homes = {found.where: one for one in opened for found in one.works}
        works = [found for one in opened for found in one.works]
        for trouble in import_work(view.book, view.group.id, works):
            homes[trouble.where].troubles.append(trouble)
        view.catch_up()
        if fresh := [key for key in view.lessons if key not in known]:
            view.tab, view.viewed.value = "grid", fresh[-1]
        elif not view.lessons:
            view.tab = "games"

    def changed(self, names: Collection[str]) -> None:
        if {"rules", "encoding"} & set(names):
            self._start_over([one.file for one in self._files.opened])
        if "hide" in names and self.view.hide.value and (self._lines.value or self._path.value):
            self._put_away = self._lines.value, self._path.value
            self._lines.value = self._path.value = ""
        elif "hide" in names and not self.view.hide.value and any(self._put_away):
            (self._lines.value, self._path.value), self._put_away = self._put_away, ("", "")

    def _do_path(self, message: Message) -> None:
        path = self._path.value.strip().strip("\"'")  # Windows copies a path with quotes round it.
        if not path:
            raise BowlingError("Type the path of a file first, such as class.csv.")
        self.take_files(files_at(path))

    def _do_paste(self, message: Message) -> None:
        lines = (self._lines.value or self._put_away[0]).rstrip()
        if not (lines or any(one.file.name == PASTED for one in self._files.opened)):
            raise BowlingError("Paste some games or work codes into the box first, one to a line.")
        self.take_files([File(PASTED, lines.encode(errors="replace"))])

    def _do_clear(self, message: Message) -> None:
        self.view.ask("Clear the board? You will lose any marks on it.", "Clear it", self._clear)

    def _clear(self) -> None:
        self._lines.value, self._path.value, self._put_away = "", "", ("", "")
        self.view.book.classes.delete(self.view.group)
        self.view.catch_up()
        self._start_over(())

    def _do_stop(self, message: Message) -> None:
        self._files.stop()

    def describe(self) -> Page:
        files = self._files
        files.go_on(SECONDS_PER_TURN)
        troubles = [trouble for one in files.opened for trouble in one.troubles]
        slots = {"troubles": self._pager.html(trouble_list(troubles, self.view.names.hidden))}
        if files.is_reading:
            so_far = sum(len(one.games) + len(one.problems) for one in files.opened)
            slots["read"] = Markup("{:,} read so far").format(so_far)
            return Page(slots, "Reading…", (), "continue")
        if not self._is_on_board:
            self.view.take_score_files(files.findings())
            self._is_on_board = True
        return Page(slots, self._status(len(troubles)), ["stop"])

    def _status(self, troubles: int) -> str:
        view = self.view
        if not (self._files.opened or view.pupils):
            return "Upload a form's export, work files or a file of games, or paste some lines."
        typed = (game for file in view.score_files for game in file.games if not game.code)
        own_rules = sum(game.card.rules != self._rules.value for game in typed)
        is_marked = any(it.marks for lesson in view.lessons.values() for it in lesson.every)
        said = {
            f"Read the work of {counted(len(view.pupils), 'pupil')}.": view.pupils,
            f"⚠ See {counted(troubles, 'problem')} at the bottom.": troubles,
            "Your marks are not saved until you download the gradebook.": is_marked,
            "Stopped early: the rest is not on the board.": not self._files.is_whole,
            f"The file's own rules win for {counted(own_rules, 'typed game')}.": own_rules,
            "There is more under Games.": view.score_files and view.tab != "games",
        }
        return " ".join(sentence for sentence, holds in said.items() if holds)


def trouble_list(troubles: Sequence[Trouble], hidden: bool) -> Listing:
    """What gave no work. A file, a sheet or its words may hold a pupil's name."""

    def draw(at: int) -> Markup:
        where, message, beside = troubles[at]
        if hidden:
            where, beside = f"Problem {at + 1}", ""
        return plain_row(Markup("<bdi>{}</bdi><small>{}</small>").format(where, beside), message)

    above = Markup("<p><b>⚠ {} with work</b></p>").format(counted(len(troubles), "problem"))
    return Listing("Problems with work", ("Where", "Cause"), len(troubles), draw, above=above)
