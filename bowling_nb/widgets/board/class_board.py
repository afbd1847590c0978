"""The class board: a file or pasted lines in; a leaderboard, figures and problems out."""

import os
from collections.abc import Collection

from markupsafe import Markup

from bowling_nb.board import tables
from bowling_nb.board.entries import Replays
from bowling_nb.board.export import export_csv
from bowling_nb.board.reading import Reading, Sources
from bowling_nb.board.score_files import ScoreFile
from bowling_nb.drawing.html import join
from bowling_nb.errors import BowlingError
from bowling_nb.scoring.rules import RULES
from bowling_nb.widgets.base.controls import MESSAGES, Choice, TextBox, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Page, Panel
from bowling_nb.widgets.board.class_results import Results
from bowling_nb.widgets.board.upload import LIMITS, LONGEST_PASTE, Upload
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
) -> "ClassBoard":
    """Pool a class's games, from an upload, pasted lines or `path`. The rest is as `read_games`."""
    return ClassBoard(None if path is None else tables.read_bytes(path), rules, encoding)


class ClassBoard(Panel):
    """The widget that `class_board` returns. It shows one file, with any pasted lines added."""

    _script = "board/board.js"
    _styles = ("board/class_board.css",)

    def __init__(self, file: bytes | None, rules: str, encoding: str | None) -> None:
        example = "Player 1, X 7/ 9- 81 X X 72 9/ 8- X9/\nPlayer 2, BN1-A-…"
        self._lines = TextBox("lines", "One game to a line", "", example, "", 5, LONGEST_PASTE)
        self._path = TextBox("path", "Path", "", "class.csv", on_enter="path")
        self._rules = Choice("rules", "Rules for typed games", rules, {r: r.title() for r in RULES})
        self._hide = Toggle("hide", "Hide names", False)
        self._group = Choice("group", "Show", "0", {"0": ""})
        self._rank = Choice("rank", "Rank", "games", {"games": "Games", "players": "Players"})
        self._find = TextBox("find", "Find", "", "a name", longest=200)
        chosen = _USUAL if encoding is None else str(encoding).strip().lower()
        self._encoding = Choice(
            "encoding", "Text in the file", chosen, {chosen: chosen} | _ENCODINGS
        )
        self._upload = Upload()
        self._replays: Replays = {}
        self._load(file, "", _SECONDS_AT_THE_START)
        sources = (self._lines, self._path, self._rules, self._encoding)
        super().__init__(
            self._layout(), (*sources, self._hide, self._group, self._rank, self._find)
        )
        self._publish()

    def _layout(self) -> Markup:
        return Markup("""
<div class="bn-stack bn-board">
  <div class="bn-row">
    <button type="button" class="bn-main" data-upload>Upload a file</button>
    <input type="file" hidden aria-label="Score file">
    <button type="button" data-save="export">Export CSV</button>{hide}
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
  {messages}{groups}{figures}
  <div class="bn-columns" data-games>
    <div class="bn-side" data-results>
      <div class="bn-row">{rank}<div class="bn-find" data-private>{find}</div></div>{leaders}
    </div>
    {charts}
  </div>
  {problems}
</div>""").format(
            hide=self._hide,
            lines=self._lines,
            paste=row(button("paste", "Read these lines")),
            path=row(self._path, button("path", "Open")),
            settings=row(self._rules, self._encoding, button("clear", "Clear the board")),
            stop=button("stop", "Stop"),
            messages=MESSAGES,
            rank=self._rank,
            find=self._find,
            charts=slot("charts", "bn-side"),
            problems=slot("problems", "bn-stack"),
            **{name: slot(name) for name in ("read", "groups", "figures", "leaders")},
        )

    def _load(self, file: bytes | None, pasted: str, seconds: float | None = None) -> None:
        """Start to read. A file that is refused leaves the board as it was."""
        encoding = None if self._encoding.value == _USUAL else self._encoding.value
        self._reading = Reading(Sources(file, pasted, self._rules.value, encoding), self._replays)
        self._show(ScoreFile([], []))
        self._read_for(seconds or SECONDS_PER_TURN)

    def _read_for(self, seconds: float) -> None:
        try:
            self._reading.go_on(seconds)
        finally:  # After an interrupt too, show as much as was read.
            if self._reading.is_over:
                self._show(ScoreFile.of(self._reading.found))

    def _show(self, file: ScoreFile) -> None:
        self._results = Results(file)
        self._group.options, self._group.value = self._results.options, "0"
        self._find.value = ""
        self._pages = {"leaders": 0, "problems": 0}
        self._opened: int | None = None
        self._exported = False

    def _changed(self, names: Collection[str]) -> None:
        if {"rules", "encoding"} & set(names):
            self._load(self._reading.sources.file, self._reading.sources.pasted)
        if "hide" in names:
            self._find.value = ""
        if {"group", "rank", "find"} & set(names):
            self._pages["leaders"], self._opened = 0, None

    def _do_piece(self, message: Message) -> None:
        if (file := self._upload.add(message)) is not None:
            self._load(file, self._reading.sources.pasted)

    def _do_path(self, message: Message) -> None:
        path = self._path.value.strip().strip("\"'")  # Windows copies a path with quotes round it.
        if not path:
            raise BowlingError("Type the path of a file first, such as class.csv.")
        self._load(tables.read_bytes(path), self._reading.sources.pasted)

    def _do_paste(self, message: Message) -> None:
        lines = self._lines.value.rstrip()
        if not (lines or self._reading.sources.pasted):
            raise BowlingError("Paste some games into the box first, one to a line.")
        self._load(self._reading.sources.file, lines)

    def _do_clear(self, message: Message) -> None:
        self._lines.value = self._path.value = ""
        self._replays.clear()
        self._load(None, "")

    def _do_continue(self, message: Message) -> None:
        if not self._reading.is_over:
            self._read_for(SECONDS_PER_TURN)

    def _do_stop(self, message: Message) -> None:
        if not self._reading.is_over:
            self._reading.is_over = True
            self._show(ScoreFile.of(self._reading.found))

    def _do_game(self, message: Message) -> None:
        number = _number_in(message)
        self._opened = None if number == self._opened else number

    def _do_leaders(self, message: Message) -> None:
        self._pages["leaders"] += _number_in(message)

    def _do_problems(self, message: Message) -> None:
        self._pages["problems"] += _number_in(message)

    def _do_export(self, message: Message) -> None:
        results = self._results
        if not results.games:
            raise BowlingError("There are no games to export yet.")
        data = export_csv(results.games, lambda game: results.player(game, self._hide.value))
        self.send({"download": message.get("download"), "name": "class-board.csv"}, [data])
        self._exported = True

    def _describe(self) -> Page:
        results, hidden, group = self._results, self._hide.value, self._group.value
        if self._rank.value == "players":
            leaders = results.players(group, hidden, self._find.value)
        else:
            leaders = results.leaders(group, hidden, self._find.value, self._opened)
        lists = {"leaders": leaders, "problems": results.problem_list(hidden)}
        for name, listing in lists.items():
            self._pages[name] = max(0, min(self._pages[name], listing.pages - 1))
        reading = not self._reading.is_over
        return Page(
            slots={
                "read": f"{len(self._reading.found):,} read so far" * reading,
                "groups": join([self._group, results.warning(group)]) if results.games else "",
                "figures": results.figures(group),
                "charts": results.charts(group),
                **{name: listing.html(name, self._pages[name]) for name, listing in lists.items()},
            },
            status="Reading…" if reading else self._status(),
            disabled=() if reading else ["stop"],
            again="continue" * reading,
            data={"limits": LIMITS, "hidden": hidden, "hasGames": bool(results.games)},
        )

    def _status(self) -> str:
        reading, results = self._reading, self._results
        if reading.sources.file is None and not reading.sources.pasted:
            return "Upload a CSV, TSV, text or XLSX file of games, or paste some lines."
        own_rules = sum(
            not game.code and game.card.rules != self._rules.value for game in results.games
        )
        notes = [
            "Stopped early: the rest is not on the board." * (not reading.is_whole),
            results.verdict,
            f"Pasted and also in the file, so counted once: {counted(reading.repeats, 'game')}."
            * bool(reading.repeats),
            f"The file's own rules win for {counted(own_rules, 'typed game')}." * bool(own_rules),
            results.missing(self._hide.value) if self._exported else "",
        ]
        return " ".join(filter(None, notes))


def _number_in(message: Message) -> int:
    try:
        return int(message.get("value", ""))
    except (TypeError, ValueError, OverflowError):
        raise BowlingError("The browser sent a button's message without its number.") from None
