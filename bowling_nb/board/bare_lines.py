"""A row with no headings to go by: which of its cells are the name, the game and the total."""

from typing import NamedTuple

from bowling_nb.board import cells, tables
from bowling_nb.board.tables import Row
from bowling_nb.scoring.rules import ALL_PINS, FRAMES

_SHORTEST_FULL_DATE = len("1/1/2000")


class Parts(NamedTuple):
    player: str
    games: list[str]
    total: str = ""


def parts_of(row: Row) -> Parts:
    """What a row says. Any cell that might be a ball stays in the game, to be checked there."""
    if len(row.cells) == 1 and "\n" not in (line := row.cells[0]):
        separator = tables.separator_of(line)  # A workbook's cell can hold a whole line.
        row = tables.new_row(row.number, tables.split_line(line, separator), separator)
    row = row._replace(cells=(*_name_apart(row.cell(0)), *row.cells[1:]))
    filled = [cell for cell in row.cells if cell]
    if len(filled) <= 1:
        return Parts("", filled)
    return _with_whole_games(filled) or _with_a_spread_game(row)


def _name_apart(cell: str) -> tuple[str, ...]:
    """A first cell such as "Al: X 7/", or a name and then a code, as two."""
    if start := cells.code_start(cell):
        return cell[:start].strip(" :-\"'`"), cell[start:]
    name, colon, game = cell.rpartition(":")
    if colon and game.strip() and not cells.is_date(cell) and not cells.is_marks(name):
        return name.strip(), game.strip()
    return (cell,)


def _with_whole_games(filled: list[str]) -> Parts | None:
    """The parts of a row such as Al,X 7/ 9-,48, if every cell can be accounted for."""
    names: list[str] = []
    games: list[str] = []
    total = ""
    for cell in filled:
        if cells.is_game(cell):
            games.append(cell)
        elif cells.is_date(cell) or (not games and cell.isdigit()):
            continue  # A form's timestamp or serial number.
        elif games and not total and cells.whole_number(cell) is not None:
            total = cell
        elif cells.is_word(cell) or not (games or cells.is_marks(cell)):
            names.append(cell)
        else:
            return None
    return Parts(cells.tidy_name(names[0]) if names else "", games, total) if games else None


def _with_a_spread_game(row: Row) -> Parts:
    """The parts of a row whose game runs over many cells, such as Al,10,7,3,9,0."""
    start, name = 0, ""
    for cell in row.cells[:-1]:
        if cells.is_date(cell):
            if name or len(cell) < _SHORTEST_FULL_DATE:
                break  # It may be a frame that a spreadsheet has changed.
        elif cells.is_word(cell):
            name = name or cell
        elif cell:
            break
        start += 1
    *balls, last = row.cells[start:]
    # After ten frames, a number that no ball could be is the total.
    has_total = len(balls) >= FRAMES and (cells.whole_number(last) or 0) > ALL_PINS
    game = row.joined(start, -1 if has_total else None)
    return Parts(cells.tidy_name(name), [game], last * has_total)
