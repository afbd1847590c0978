"""A board's files and pasted lines. They add up, and their games are read in short turns."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from bowling_nb.classbook.handed_in import File, Found, Trouble, noting, work_in
from bowling_nb.classbook.names import is_label
from bowling_nb.classbook.sorting import work_and_games
from bowling_nb.course.work import name_key
from bowling_nb.errors import BowlingError
from bowling_nb.score_files import reader
from bowling_nb.score_files.entries import Entry, Finding, Problem
from bowling_nb.spreadsheets import documents, limits, tables

PASTED = "[pasted]"  # Stands in for a sheet's name, which can hold no bracket.


@dataclass
class Opened:
    """One file, as far as it has been read."""

    file: File
    works: list[Found] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    games: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unread: deque[Iterator[Finding]] = field(default_factory=deque)


class Files:
    def __init__(self, rules: str, encoding: str | None) -> None:
        self.opened: list[Opened] = []
        self.is_whole = True  # No reading has been stopped or interrupted.
        self._rules, self._encoding = rules, encoding

    @property
    def is_reading(self) -> bool:
        return any(one.unread for one in self.opened)

    def add(self, files: Sequence[File]) -> list[Opened]:
        """Read their work, and queue their games. A lone file of no use at all is refused."""
        allowance, new = limits.Allowance(), []
        for file in files:
            new.append(one := Opened(file))
            with noting(one.troubles, file.name, file.among_others):
                data = file.source if file.name == PASTED else tables.read_bytes(file.source)
                one.file = file._replace(source=data)
                self._open(one, allowance)
        names = {file.name for file in files}
        for old in (one for one in self.opened if one.file.name in names):
            old.troubles, old.problems = [], []  # It has been mended.
        same = {one.file[:2] for one in new}
        earlier = (one for one in self.opened if one.file[:2] not in same)
        if PASTED in names:
            earlier = (one for one in earlier if one.file.name != PASTED)
        self.opened = [*earlier, *new]
        return new

    def go_on(self, seconds: float) -> None:
        """Read for about this long. An error or an interrupt ends the reading, short of whole."""
        deadline = time.monotonic() + seconds
        try:
            for one in self.opened:
                while one.unread:
                    for found in one.unread[0]:
                        (one.games if isinstance(found, Entry) else one.problems).append(found)  # type: ignore[arg-type]
                        if time.monotonic() > deadline:
                            return
                    one.unread.popleft()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self.is_whole &= not self.is_reading
        for one in self.opened:
            one.unread.clear()

    def findings(self) -> list[reader.ScoreFile]:
        """Each file's games and problems. A later edition of a file takes its place."""
        kept: list[Opened] = []
        for one in (one for one in self.opened if one.games or one.problems):
            kept = [old for old in kept if not _is_edition(old, one)] + [one]
        if sum(one.file.name != PASTED for one in kept) < 2:
            return [reader.ScoreFile(one.games, one.problems) for one in kept]
        return [  # A row's number must say which file it is of.
            reader.ScoreFile(
                [game if game.sheet else replace(game, sheet=one.file.name) for game in one.games],
                [it._replace(sheet=it.sheet or one.file.name) for it in one.problems],
            )
            for one in kept
        ]

    def _open(self, one: Opened, allowance: limits.Allowance) -> None:
        name, data, _ = one.file
        assert isinstance(data, bytes)
        if name == PASTED:
            pasted = documents.typed_table(data.decode(), name)
            works, games = work_and_games([pasted], typed_too=True)
            self._take(one, "Pasted", [it._replace(name="") for it in works], games, allowance)
            return
        for part in documents.parts_of(name, data, self._encoding, allowance):
            with noting(one.troubles, part.name, part.name != name):
                self._open_part(one, part, allowance)

    def _open_part(self, one: Opened, part: documents.Part, allowance: limits.Allowance) -> None:
        works, games = work_and_games(part.tables)
        if works or one.file.among_others or part.name != one.file.name:
            games = [  # Here a page of notes is nobody's mistake.
                table._replace(name=" ".join(filter(None, [part.name, table.name])))
                for table, holds in map(reader.holds_games, games)
                if holds
            ]
        if not (works or games):
            raise BowlingError(part.fault or "There is no work code or game in it.")
        self._take(one, part.name, works, games, allowance)

    def _take(
        self,
        one: Opened,
        name: str,
        works: Sequence[tables.Table],
        games: Sequence[tables.Table],
        allowance: limits.Allowance,
    ) -> None:
        for found in (found for table in works for found in work_in(table, name, allowance)):
            (one.works if isinstance(found, Found) else one.troubles).append(found)  # type: ignore[arg-type]
        if games:
            one.unread.append(reader.findings(games, self._rules))


def once_each(sources: Iterable[Sequence[Entry]]) -> list[Entry]:
    """A game that arrives twice for one player counts once, also with their name hidden.

    One source may hold the same typed game twice: a player can bowl 300 again.
    """
    kept: list[tuple[int, Entry]] = []
    most: Counter[object] = Counter()
    for source, games in enumerate(sources):
        here: Counter[object] = Counter()
        for game in games:
            here[key := _identity(game)] += 1
            if here[key] > most[key] and not (game.code and game.player and most[key]):
                most[key] += 1
                kept.append((source, game))
    hidden_in = {source for source, game in kept if is_label(game.player)}
    named = Counter(_identity(game)[1] for source, game in kept if source not in hidden_in)
    whole = []
    for _, game in kept:
        if is_label(game.player) and named[played := _identity(game)[1]]:
            named[played] -= 1
        else:
            whole.append(game)
    return whole


def _identity(game: Entry) -> tuple[str, object]:
    return name_key(game.player), game.code or (game.card.rolls, game.card.rules)


def _is_edition(old: Opened, new: Opened) -> bool:
    """Next week's file may have the same name, but it will not have the same games."""
    return old.file.name == new.file.name and not set(map(_identity, old.games)).isdisjoint(
        map(_identity, new.games)
    )
