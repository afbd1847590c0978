"""Reading a file of games: find its table, find its headings, then read every row."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from bowling_nb.board import cells, headings, tables, workbooks
from bowling_nb.board.entries import Entry, Played, Problem
from bowling_nb.board.headings import Columns
from bowling_nb.board.rows import Finding, RowReader
from bowling_nb.board.tables import Row, Table
from bowling_nb.errors import BowlingError
from bowling_nb.scoring.rules import check_rules

_ROWS_SAMPLED = 100
_RULER = re.compile(r":?-{3,}:?|")  # Under the headings of a Markdown table.


@dataclass(frozen=True, repr=False)
class ScoreFile:
    """All that a file holds. Every row below the headings gives a game, a problem, or both."""

    games: list[Entry]
    problems: list[Problem]

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> "ScoreFile":
        """Sort findings into games and problems."""
        found = list(findings)
        games = [finding for finding in found if isinstance(finding, Entry)]
        return cls(games, [finding for finding in found if isinstance(finding, Problem)])

    def __repr__(self) -> str:
        return f"<ScoreFile: {len(self.games):,} in .games, {len(self.problems):,} in .problems>"


def read_games(path: str | os.PathLike[str], rules: str = "standard") -> ScoreFile:
    """Read a CSV, TSV, text or XLSX file that has a game in each row.

    `rules` is for typed games, since a game code carries its own. A bad row becomes one of the
    `.problems`. Only a file that cannot be read at all is a `BowlingError`.
    """
    rules = check_rules(rules)
    return ScoreFile.of(findings(open_tables(tables.read_bytes(path)), rules, {}))


def open_tables(data: bytes) -> Sequence[Table]:
    """The tables in a file, going by its contents and not its name."""
    if len(data) > tables.MOST_BYTES:
        raise BowlingError(tables.TOO_BIG)
    if data.startswith(workbooks.ZIP_START):
        return workbooks.read_workbook(data)
    return [tables.TextTable(tables.decode(data))]


def findings(found: Sequence[Table], rules: str, replays: dict[str, Played]) -> Iterator[Finding]:
    """The games and problems in some tables. Rows are read only as they are asked for.

    A file that is of no use at all is refused straight away. `replays` holds codes already read.
    """
    if len(found) > 1:  # Beside sheets of games, one of notes or names is nobody's mistake.
        found = list(filter(_holds_games, found)) or found[:1]
    if not any(next(rows, None) for table in found for rows in table.readings()):
        raise BowlingError("This file is empty.")
    readers: list[Iterator[Finding]] = []
    for table in found:
        try:
            columns, rows = _best_reading(table)
        except BowlingError as error:
            if len(found) == 1:
                raise
            readers.append(iter([Problem(1, str(error), sheet=table.name)]))
        else:
            readers.append(_read(rows, RowReader(rules, columns, table.name, replays)))
    return chain.from_iterable(readers)


def _holds_games(table: Table) -> bool:
    rows = next(table.readings())
    return any(cells.resembles_game(row.joined()) for row in rows)


def _best_reading(table: Table) -> tuple[Columns | None, Iterator[Row]]:
    """The rows, split in the way that gives the clearest headings, or else as bare lines."""
    options: list[tuple[Columns | None, Iterator[Row]]] = []
    for rows in table.readings():
        sample = list(islice(rows, _ROWS_SAMPLED))
        options.append((headings.find_columns(sample), chain(sample, rows)))
    headed = [(columns, rows) for columns, rows in options if columns]
    if not headed:
        return options[-1]
    columns, rows = max(headed, key=lambda option: option[0].certainty)
    if not columns.hold_games:
        raise BowlingError(
            f"No column under the headings in row {columns.headings.number} holds a game. "
            "Add a column of game codes or typed games, or one for each frame or each ball."
        )
    return columns, rows


def _read(rows: Iterator[Row], reader: RowReader) -> Iterator[Finding]:
    if reader.columns is None:
        for row in _without_titles(rows):
            yield from reader.read(row)
        return
    top = reader.columns.headings
    for row in rows:
        if row.number > top.number:
            if not _is_furniture(row, top):
                yield from reader.read(row)
        elif row.number < top.number and any(map(cells.is_game, row.cells)):
            yield reader.problem(row, "This row is above the headings. Move it below them.")


def _is_furniture(row: Row, top: Row) -> bool:
    """Is this the headings again, as where two files were joined, or a piece of Markdown?"""
    ruled = row.separator == "|" and all(map(_RULER.fullmatch, row.cells))
    return ruled or row.cells in (top.cells, ("```",))


def _without_titles(rows: Iterator[Row]) -> Iterator[Row]:
    """Bare lines, from below their heading or else from the first that might be a game."""
    titles: list[Row] = []
    for row in rows:
        if cells.resembles_game(row.joined()):
            return chain(_below_the_heading(titles) or _shaped_like(row, titles), [row], rows)
        titles.append(row)
    below = _below_the_heading(titles)
    return iter(titles if below is None else below)  # With no game at all, nothing is a title.


def _shaped_like(first_game: Row, above: list[Row]) -> list[Row]:
    """The lines just above the first game that are somebody's too, such as "Al, absent"."""
    if cells.is_marks(first_game.cells[0]) or len(first_game.cells) == 1:
        return []
    dated = cells.is_date(first_game.cells[0])
    start = len(above)
    for row in reversed(above):
        adjoins = first_game.number - row.number == len(above) - start + 1
        alike = cells.is_date(row.cells[0]) if dated else len(row.cells) > 1
        if not (adjoins and alike) or headings.mentions_games(row):
            break
        start -= 1
    return above[start:]


def _below_the_heading(rows: list[Row]) -> list[Row] | None:
    places = [at for at, row in enumerate(rows) if headings.is_game_heading(row)]
    return rows[places[-1] + 1 :] if places else None
