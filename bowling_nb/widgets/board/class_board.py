"""The class board: a file or pasted lines in; a leaderboard, figures and problems out."""

import os
import time
from collections.abc import Collection, Iterable, Iterator, Sequence

from markupsafe import Markup

from bowling_nb.board import score_files, tables
from bowling_nb.board.entries import Played
from bowling_nb.board.export import export_csv
from bowling_nb.board.rows import Finding
from bowling_nb.board.tables import Table, TextTable
from bowling_nb.errors import BowlingError, check_whole
from bowling_nb.scoring.rules import RULES
from bowling_nb.widgets.base.controls import MESSAGES, Choice, TextBox, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Page, Panel
from bowling_nb.widgets.board.class_results import PASTED, Results

_SECONDS_AT_THE_START = 3  # Enough for a class, so that the board first appears complete.
_LONGEST_PASTE = 500_000
_LIMITS = {"bytes": tables.MOST_BYTES, "tooBig": tables.TOO_BIG, "paste": _LONGEST_PASTE}


def class_board(
    path: str | os.PathLike[str] | None = None, rules: str = "standard"
) -> "ClassBoard":
    """Pool a class's games, from an upload, pasted lines or `path`. `rules` is for typed games."""
    if path is None:
        return ClassBoard(rules=rules)
    return ClassBoard(score_files.open_tables(tables.read_bytes(path)), rules)


class ClassBoard(Panel):
    """The widget that `class_board` returns. It shows one file, with any pasted lines added."""

    _script = "board/class_board.js"
    _styles = ("board/class_board.css",)

    def __init__(self, file: Sequence[Table] = (), rules: str = "standard") -> None:
        example = "Player 1, X 7/ 9- 81 X X 72 9/ 8- X9/\nPlayer 2, BN1-A-…"
        self._lines = TextBox("lines", "One game to a line", "", example, "", 5, _LONGEST_PASTE)
        self._path = TextBox("path", "Path", "", "class.csv", on_enter="path")
        self._rules = Choice("rules", "Rules for typed games", rules, {r: r.title() for r in RULES})
        self._hide = Toggle("hide", "Hide names", False)
        self._group = Choice("group", "Show", "0", {"0": ""})
        self._rank = Choice("rank", "Rank", "games", {"games": "Games", "players": "Players"})
        self._find = TextBox("find", "Find", "", "a name", longest=200)
        self._file: Sequence[Table] = ()
        self._pasted: Sequence[Table] = ()
        self._upload, self._upload_id = bytearray(), ""
        self._replays: dict[str, Played] = {}
        self._load(file, ())
        self._read_for(_SECONDS_AT_THE_START)
        controls = (self._lines, self._path, self._rules, self._hide, self._group, self._rank)
        super().__init__(self._layout(), (*controls, self._find))
        self._publish()

    def _layout(self) -> str:
        export = Markup('<button type="button" data-export>Export CSV</button>')
        find = Markup('<div class="bn-find" data-private>{}</div>').format(self._find)
        upload = Markup(
            '<button type="button" class="bn-main" data-upload>Upload a file</button>'
            '<input type="file" hidden aria-label="Score file">'
        )
        reading = (
            f'{button("stop", "Stop")}<progress aria-label="Reading"></progress>{slot("read")}'
        )
        return f"""
<div class="bn-stack bn-board">
  {row(upload, export, self._hide)}
  <details class="bn-sources"><summary>Paste lines, give a path or change the rules</summary>
    <div class="bn-stack">
      <div class="bn-stack" data-private>
        {self._lines}{row(button("paste", "Read these lines"))}
        {row(self._path, button("path", "Open"))}
      </div>
      <p class="bn-note" data-instead>Show the names again to paste lines or give a path.</p>
      {row(self._rules, button("clear", "Clear the board"))}
    </div>
  </details>
  <div data-sending></div><div class="bn-row" data-reading>{reading}</div>
  {MESSAGES}{slot("groups")}{slot("figures")}
  <div class="bn-columns">
    <div class="bn-side" data-results>
      {row(self._rank, find)}{slot("leaders")}
    </div>
    {slot("charts", "bn-side")}
  </div>
  {slot("problems", "bn-stack")}
</div>"""

    def _load(self, file: Sequence[Table], pasted: Sequence[Table]) -> None:
        """Start to read. A file that is refused leaves the board as it was."""
        sources = [
            score_files.findings(source, self._rules.value, self._replays)
            for source in (file, pasted)
            if source
        ]
        self._file, self._pasted = file, pasted
        self._reading: Iterator[Finding] | None = (found for one in sources for found in one)
        self._found: list[Finding] = []
        self._stopped = False
        self._show(())

    def _read_for(self, seconds: float) -> None:
        if self._reading is None:
            return
        deadline = time.monotonic() + seconds
        for finding in self._reading:
            self._found.append(finding)
            if time.monotonic() > deadline:
                return
        self._reading = None
        self._show(self._found)

    def _show(self, found: Iterable[Finding]) -> None:
        self._results = Results(score_files.ScoreFile.of(found))
        self._group.options, self._group.value = self._results.options, "0"
        self._find.value = ""
        self._pages = {"leaders": 0, "problems": 0}
        self._opened: int | None = None

    def _changed(self, names: Collection[str]) -> None:
        if "rules" in names:
            self._load(self._file, self._pasted)
            self._read_for(SECONDS_PER_TURN)
        if "hide" in names:
            self._find.value = ""
        if {"group", "rank", "find"} & set(names):
            self._pages["leaders"], self._opened = 0, None

    def _open_file(self, data: bytes) -> None:
        self._load(score_files.open_tables(data), self._pasted)
        self._read_for(SECONDS_PER_TURN)

    def _do_piece(self, message: Message) -> None:
        """Take one piece of an upload, since Jupyter refuses a message of over 10 MiB."""
        size = check_whole("size", message.get("size"), 0, 2**53)
        if size > tables.MOST_BYTES:
            raise BowlingError(tables.TOO_BIG)
        upload, start = str(message.get("upload")), message.get("start")
        if start == 0:
            self._upload, self._upload_id = bytearray(), upload
        piece = b"".join(message["buffers"])
        in_order = upload == self._upload_id and start == len(self._upload)
        if not in_order or len(self._upload) + len(piece) > size:
            raise BowlingError("Part of the file went astray. Upload it again.")
        self._upload += piece
        if len(self._upload) == size:
            data, self._upload = bytes(self._upload), bytearray()
            self._open_file(data)

    def _do_path(self, message: Message) -> None:
        path = self._path.value.strip().strip("\"'")  # Windows copies a path with quotes round it.
        if not path:
            raise BowlingError("Type the path of a file first, such as class.csv.")
        self._open_file(tables.read_bytes(path))

    def _do_paste(self, message: Message) -> None:
        lines = self._lines.value
        if not (lines.strip() or self._pasted):
            raise BowlingError("Paste some games into the box first, one to a line.")
        self._load(self._file, [TextTable(lines, PASTED)] if lines.strip() else [])
        self._read_for(SECONDS_PER_TURN)

    def _do_clear(self, message: Message) -> None:
        self._lines.value = self._path.value = ""
        self._replays.clear()
        self._load((), ())
        self._reading = None

    def _do_continue(self, message: Message) -> None:
        self._read_for(SECONDS_PER_TURN)

    def _do_stop(self, message: Message) -> None:
        if self._reading is not None:
            self._reading, self._stopped = None, True
            self._show(self._found)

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
        self.send({"download": message.get("download")}, [data])

    def _describe(self) -> Page:
        results, hidden, group = self._results, self._hide.value, self._group.value
        if self._rank.value == "players":
            leaders = results.players(group, hidden, self._find.value)
        else:
            leaders = results.leaders(group, hidden, self._find.value, self._opened)
        lists = {"leaders": leaders, "problems": results.problem_list(hidden)}
        for name, listing in lists.items():
            self._pages[name] = max(0, min(self._pages[name], listing.pages - 1))
        reading = self._reading is not None
        return Page(
            slots={
                "read": f"{len(self._found):,} read so far" * reading,
                "groups": f"{self._group}{results.warning(group)}" if results.games else "",
                "figures": results.figures(group),
                "charts": results.charts(group),
                **{name: listing.html(name, self._pages[name]) for name, listing in lists.items()},
            },
            status="Reading…" if reading else self._status(),
            disabled=() if reading else ["stop"],
            again="continue" * reading,
            data={"limits": _LIMITS, "hidden": hidden, "hasGames": bool(results.games)},
        )

    def _status(self) -> str:
        if not (self._file or self._pasted):
            return "Upload a CSV, TSV, text or XLSX file of games, or paste some lines."
        stopped = "Stopped early: the rest is not on the board. " * self._stopped
        return stopped + self._results.verdict


def _number_in(message: Message) -> int:
    try:
        return int(message.get("value", ""))
    except (TypeError, ValueError, OverflowError):
        raise BowlingError("The browser sent a button's message without its number.") from None
