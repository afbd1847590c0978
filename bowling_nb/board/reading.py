"""Reading a file and pasted lines in short turns, so that a board can show progress and stop."""

import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from bowling_nb.board import score_files, tables
from bowling_nb.board.entries import Entry, Finding, Replays
from bowling_nb.board.standings import alias_number

PASTED = "[pasted]"  # Stands in for a sheet's name, which can hold no bracket.


class Sources(NamedTuple):
    """All that decides what is on the board."""

    file: bytes | None = None
    pasted: str = ""
    rules: str = "standard"
    encoding: str | None = None


class Reading:
    """One read through some sources. A file of no use at all is refused by the constructor."""

    def __init__(self, sources: Sources, replays: Replays) -> None:
        self.sources = sources
        self.found: list[Finding] = []
        self.repeats = 0  # Pasted games that the file has too.
        self.is_over = self.is_whole = False
        file, pasted, rules, encoding = sources
        from_file: Iterator[Finding] = iter(())
        if file is not None:
            from_file = score_files.findings(tables.read_tables(file, encoding), rules, replays)
        lines = score_files.findings([tables.text_table(pasted, PASTED)], rules, replays)
        self._rest = self._merged(from_file, lines)

    def go_on(self, seconds: float) -> None:
        """Read for about this long. An error or an interrupt ends the reading, short of whole."""
        if self.is_over:
            return
        deadline = time.monotonic() + seconds
        self.is_over = True
        for finding in self._rest:
            self.found.append(finding)
            if time.monotonic() > deadline:
                self.is_over = False
                return
        self.is_whole = True

    def _merged(self, from_file: Iterator[Finding], pasted: Iterator[Finding]) -> Iterator[Finding]:
        """An export holds the lines that were pasted, perhaps with their names hidden."""
        yield from from_file
        games = (game for game in self.found if isinstance(game, Entry) and self.sources.pasted)
        in_file = Counter(
            (game.card, game.code, None if alias_number(game.player) else game.player)
            for game in games
        )
        for one in pasted:
            keys = (
                [(one.card, one.code, n) for n in (one.player, None)]
                if isinstance(one, Entry)
                else []
            )
            if key := next((key for key in keys if in_file[key]), None):
                in_file[key] -= 1
                self.repeats += 1
            else:
                yield one
