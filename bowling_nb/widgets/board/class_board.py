"""The class board with no server: files or pasted lines in; the grid, marks and games out."""

import os
import re
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path

from markupsafe import Markup

from bowling_nb.board import cells, tables
from bowling_nb.board.entries import Replays
from bowling_nb.board.handed_in import files_in
from bowling_nb.board.pupils import Pupil, Script
from bowling_nb.board.reading import File, Reading, Sources
from bowling_nb.board.score_files import read_games
from bowling_nb.course.work import Work, name_key
from bowling_nb.drawing.html import plain_row
from bowling_nb.errors import BowlingError
from bowling_nb.scoring.rules import RULES
from bowling_nb.widgets.base.controls import MESSAGES, Choice, TextBox, button, row, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Page
from bowling_nb.widgets.board.class_results import Listing
from bowling_nb.widgets.board.leaderboard import number_in
from bowling_nb.widgets.board.pupils_board import PupilsBoard
from bowling_nb.widgets.board.upload import LIMITS, LONGEST_PASTE, Upload
from bowling_nb.widgets.board.work_board import WorkBoard
from bowling_nb.widgets.lesson import seat
from bowling_nb.words import counted

_SECONDS_AT_THE_START = 3  # Enough for a class, so that the board first appears complete.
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


def class_board(
    path: str | os.PathLike[str] | None = None, rules: str = "standard", encoding: str | None = None
) -> "ClassBoard | PupilsBoard":
    """Pool a class's work and games, from uploads, pasted lines or the file or folder at `path`.

    The rest is as `read_games`. A pupil under bowling-class sees only games.
    """
    if (place := seat.taken()).in_class:
        return PupilsBoard(place.class_games if path is None else read_games(path, rules, encoding))
    return ClassBoard(() if path is None else _files_at(path), rules, encoding)


def _files_at(path: str | os.PathLike[str]) -> list[File]:
    if not isinstance(path, (str, os.PathLike)):
        return [File("The file", tables.read_bytes(path))]
    place = Path(os.path.expanduser(path))  # noqa: PTH111  Path's own methods can raise.
    if os.path.isdir(place):  # noqa: PTH112
        return [File(file.relative_to(place).as_posix(), file) for file in files_in(place)]
    return [File(place.name, path)]


class ClassBoard(WorkBoard):
    """The widget that `class_board` returns. It writes nothing to disk."""

    def __init__(self, files: Sequence[File], rules: str, encoding: str | None) -> None:
        super().__init__()
        example = "Player 1, X 7/ 9- 81 X X 72 9/ 8- X9/\nPlayer 2, BN1-A-…\nBN1-W-…"
        label = "One game to a line, or work codes"
        self._lines = TextBox("lines", label, "", example, "", 5, LONGEST_PASTE)
        self._path = TextBox("path", "Path", "", "class.csv, or a folder", on_enter="path")
        self._rules = Choice("rules", "Rules for typed games", rules, {r: r.title() for r in RULES})
        chosen = _USUAL if encoding is None else str(encoding).strip().lower()
        self._encoding = Choice(
            "encoding", "Text in the file", chosen, {chosen: chosen} | _ENCODINGS
        )
        self._upload = Upload()
        self._replays: Replays = {}
        self._put_away = "", ""  # What was typed in the two boxes, while names are hidden.
        self._labels: dict[object, int] = {}  # By who they are. It only grows.
        self._fresh_labels = count(1)
        self._given: dict[tuple[int, str], dict[str, int]] = {}  # Marks, by label and lesson.
        self._load((), "", files, _SECONDS_AT_THE_START)
        self._start(self._layout(), (self._lines, self._path, self._rules, self._encoding))

    def _layout(self) -> Markup:
        return Markup("""
<div class="bn-stack bn-board">
  <div class="bn-row">
    <button type="button" class="bn-main" data-upload>Upload a file</button>
    <input type="file" multiple hidden aria-label="Files of work or games">
    <button type="button" data-save="export" data-tab="games">Export CSV</button>{hide}
  </div>
  <details class="bn-sources"><summary>Paste lines, give a path or change the rules</summary>
    <div class="bn-stack">
      <div class="bn-stack" data-private>{lines}{paste}{path}</div>
      <p class="bn-note" data-instead>Show the names again to paste lines or give a path.</p>
      {settings}
    </div>
  </details>
  <div data-sending></div>
  <div class="bn-row" data-reading>{stop}<progress aria-label="Reading"></progress>{read}</div>
  {messages}{work}{troubles}
</div>""").format(
            hide=self._hide,
            lines=self._lines,
            paste=row(button("paste", "Read these lines")),
            path=row(self._path, button("path", "Open")),
            settings=row(self._rules, self._encoding, button("clear", "Clear the board")),
            stop=button("stop", "Stop"),
            read=slot("read"),
            messages=MESSAGES,
            work=self._work_layout(),
            troubles=slot("troubles", "bn-stack"),
        )

    def _load(
        self, files: tuple[File, ...], pasted: str, new: Sequence[File] = (), seconds: float = 0
    ) -> None:
        """Start to read. A file that is refused leaves the board as it was."""
        encoding = None if self._encoding.value == _USUAL else self._encoding.value
        sources = Sources(files, pasted, self._rules.value, encoding)
        self._reading = Reading(sources, self._replays, new)
        known = set(self._lessons)
        self._take_in(self._reading.handed_in.works)
        if not self._lessons:
            self._tab, self._viewed.value = "games", ""
        elif fresh := [key for key in self._lessons if key not in known]:
            self._tab, self._viewed.value = "grid", fresh[-1]
        elif self._viewed.value not in self._lessons:
            self._viewed.value = next(iter(self._lessons))
        self._from_files, self._find.value, self._exported = (), "", False
        self._pages = {"leaders": 0, "problems": 0, "troubles": 0}
        self._forget_games()
        self._read_for(seconds or SECONDS_PER_TURN)

    def _take_in(self, works: Sequence[Work]) -> None:
        """Labels go by who started first, since the order of the files could give names away."""
        pupils: dict[int, Pupil] = {}
        scripts: dict[tuple[int, str], Script] = {}
        for work in sorted(works, key=lambda work: work.started):
            start = work.lesson, name_key(work.seed), work.started  # A rename leaves it the same.
            who = name_key(work.pupil) or start
            label = self._labels.get(who) or self._labels.get(start)
            if not label or (label in pupils and not work.is_by(pupils[label].name)):
                label = next(self._fresh_labels)  # The name may be one that another has given up.
            self._labels |= {who: label, start: label}
            pupil = pupils.setdefault(label, Pupil(label, 0, work.pupil, work.seed, label, None, 0))
            marks = self._given.setdefault((label, work.lesson), {})
            scripts[label, work.lesson] = Script(pupil, work, {}, marks, "", 0)
        self._take(list(pupils.values()), list(scripts.values()))

    def _read_for(self, seconds: float) -> None:
        try:
            self._reading.go_on(seconds)
        finally:  # After an interrupt too, show as much as was read.
            if self._reading.is_over:
                self._from_files = self._reading.found

    def _mark(self, script: Script, question: str, mark: int | None) -> None:
        marks = self._given[script.pupil.id, script.work.lesson]
        marks.pop(question, None)
        marks |= {} if mark is None else {question: mark}

    def _changed(self, names: Collection[str]) -> None:
        if {"rules", "encoding"} & set(names):
            self._load(*self._reading.sources[:2])
        super()._changed(names)
        if "hide" in names and self._hide.value and (self._lines.value or self._path.value):
            self._put_away = self._lines.value, self._path.value
            self._lines.value = self._path.value = ""
        elif "hide" in names and not self._hide.value and any(self._put_away):
            (self._lines.value, self._path.value), self._put_away = self._put_away, ("", "")

    def _do_piece(self, message: Message) -> None:
        if files := self._upload.add(message):
            self._load(*self._reading.sources[:2], files)

    def _do_path(self, message: Message) -> None:
        path = self._path.value.strip().strip("\"'")  # Windows copies a path with quotes round it.
        if not path:
            raise BowlingError("Type the path of a file first, such as class.csv.")
        self._load(*self._reading.sources[:2], _files_at(path))

    def _do_paste(self, message: Message) -> None:
        lines = (self._lines.value or self._put_away[0]).rstrip()
        if not (lines or self._reading.sources.pasted):
            raise BowlingError("Paste some games or work codes into the box first, one to a line.")
        self._load(self._reading.sources.files, lines)

    def _do_clear(self, message: Message) -> None:
        """Marks and labels stay, for when the same work comes back."""
        self._lines.value, self._path.value, self._put_away = "", "", ("", "")
        self._replays.clear()
        self._load((), "")

    def _do_continue(self, message: Message) -> None:
        if not self._reading.is_over:
            self._read_for(SECONDS_PER_TURN)

    def _do_stop(self, message: Message) -> None:
        self._reading.is_over, self._from_files = True, self._reading.found

    def _do_troubles(self, message: Message) -> None:
        self._pages["troubles"] += number_in(message)

    def _do_export(self, message: Message) -> None:
        super()._do_export(message)
        self._exported = True

    def _describe(self) -> Page:
        page, reading = super()._describe(), not self._reading.is_over
        slots = {
            "read": f"{len(self._reading.found):,} read so far" * reading,
            "troubles": self._paged("troubles", self._troubles()),
            "tabs": page.slots["tabs"] * bool(self._lessons),
        }
        return Page(
            slots={**page.slots, **slots},
            status="Reading…" if reading else self._status(),
            disabled=() if reading else ["stop"],
            again="continue" if reading else page.again,
            data={**page.data, "limits": LIMITS, "tabbed": bool(self._lessons)},
        )

    def _troubles(self) -> Listing:
        troubles = self._reading.handed_in.problems

        def draw(at: int) -> Markup:
            where, message, beside = troubles[at]
            if self._hide.value:  # A file, a sheet or a path may be named after its pupil.
                where, beside = "".join(re.findall(r"row \d+$", where)) or "A file", ""
                message = re.sub(r"(?<!\w)['\"].*['\"]", "“…”", cells.unquoted(message))
            return plain_row(
                Markup("<bdi>{}</bdi><small>{}</small>").format(where, beside), message
            )

        above = Markup("<p><b>⚠ {}</b></p>").format(
            f"{counted(len(troubles), 'problem')} with work"
        )
        return Listing("Problems with work", ("Where", "Cause"), len(troubles), draw, above=above)

    def _status(self) -> str:
        reading, results = self._reading, self._results
        troubles = len(reading.handed_in.problems)
        if not (reading.sources.files or reading.sources.pasted or troubles):
            return "Upload a form's export, work files or a file of games, or paste some lines."
        own_rules = sum(
            not game.code and game.card.rules != self._rules.value for game in results.games
        )
        of_work = [
            f"Read the work of {counted(len(self._pupils), 'pupil')}"
            + f", in {len(self._lessons)} lessons" * (len(self._lessons) > 1)
            + "."
        ] * bool(self._pupils or (troubles and not reading.found))
        of_work += [f"⚠ See {counted(troubles, 'problem')} at the bottom."] * bool(troubles)
        if any(self._given.values()) and self._pupils:
            of_work.append("Your marks are not saved until you download the gradebook.")
        of_games = [
            "Stopped early: the rest is not on the board." * (not reading.is_whole),
            results.verdict,
            f"Pasted and also in the file, so counted once: {counted(reading.repeats, 'game')}."
            * bool(reading.repeats),
            f"The file's own rules win for {counted(own_rules, 'typed game')}." * bool(own_rules),
            results.missing(self._hide.value) if self._exported else "",
        ]
        if self._tab != "games":
            of_games = ["There is more under Games." * bool(reading.found)]
        elif of_work and not (results.games or reading.found):
            of_games = []
        return " ".join(filter(None, [*of_work, *of_games]))
