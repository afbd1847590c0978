"""Telling a file's work from its games, since one board takes both, even from one form."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, islice, takewhile, tee

from bowling_nb import codes
from bowling_nb.classbook.handed_in import has_work
from bowling_nb.score_files import cells
from bowling_nb.spreadsheets.tables import Row, Table

_ROWS_SEARCHED = 1000  # For a first work code. A long file of games must not be read twice.


def work_and_games(
    tables: Iterable[Table], typed_too: bool = False
) -> tuple[list[Table], list[Table]]:
    """A table with no work code is all games. With one, `typed_too` takes any line for a game."""
    is_game = partial(_is_game, typed_too=typed_too)
    works, games = [], []
    for table in tables:
        rows, peek = tee(table.rows)
        if not any(map(has_work, islice(peek, _ROWS_SEARCHED))):
            games.append(table._replace(rows=rows))
            continue
        every = list(rows)
        work = (row for row in every if has_work(row) or not (typed_too and is_game(row)))
        works.append(table._replace(rows=work))
        if played := [_without_work(row) for row in every if is_game(row)]:
            headings = takewhile(lambda row: not (has_work(row) or is_game(row)), every)
            games.append(table._replace(rows=chain(headings, played)))
    return works, games


def _is_game(row: Row, typed_too: bool) -> bool:
    if any(codes.letters(cell) - {"W"} for cell in row.cells):
        return True
    if any(cells.is_game(cell) for cell in row.cells if not codes.letters(cell)):
        return True
    wrapped = row.text.strip("> ").isalnum() and not cells.resembles_game(row.text)  # By mail.
    return typed_too and not (has_work(row) or wrapped)


def _game_codes(cell: str) -> list[str]:
    return [code for code in codes.find(cell) if "-W-" not in code]


def _without_work(row: Row) -> Row:
    if not has_work(row):
        return row
    kept = tuple(" ".join(_game_codes(cell)) if codes.letters(cell) else cell for cell in row.cells)
    return row._replace(cells=kept, text=row.separator.join(kept))
