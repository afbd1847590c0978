"""From one row to its games and its problems. Every row gives at least one or the other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bowling_nb.board import bare_lines, boxes, cells
from bowling_nb.board.entries import Entry, Played, Problem, read_cell, typed
from bowling_nb.board.headings import Columns
from bowling_nb.board.tables import Row
from bowling_nb.errors import BowlingError
from bowling_nb.scoring import Scorecard
from bowling_nb.scoring.rules import FRAMES, RULES

Finding = Entry | Problem


@dataclass
class RowReader:
    """Reads the rows of one table."""

    rules: str
    columns: Columns | None  # None for bare lines.
    sheet: str = ""
    replays: dict[str, Played] = field(default_factory=dict)

    def read(self, row: Row) -> list[Finding]:
        """All that the row holds."""
        if self.columns is None:
            player, games, total = bare_lines.parts_of(row)
            return list(self._whole_games(row, player, games, total, self.rules))
        player = _name(row, self.columns)
        try:
            return list(self._under_headings(row, player, self.columns))
        except BowlingError as error:
            return [self.problem(row, str(error), player)]

    def problem(self, row: Row, message: str, player: str = "") -> Problem:
        """A problem with one of this table's rows."""
        return Problem(row.number, message, player, self.sheet)

    def _under_headings(self, row: Row, player: str, columns: Columns) -> Iterator[Finding]:
        row = _fitted(row, columns)
        player = _name(row, columns)
        rules = self._rules_of(row, columns)
        total = "" if columns.total is None else row.cell(columns.total)
        if columns.games:
            games = [cell for column in columns.games if (cell := row.cell(column))]
            yield from self._whole_games(row, player, games, total, rules)
            return
        if columns.frames:
            card = boxes.from_frames(list(map(row.cell, columns.frames)), rules)
        else:
            card = boxes.from_balls([list(map(row.cell, frame)) for frame in columns.balls], rules)
        running = {frame: row.cell(column) for frame, column in columns.running}
        tenth = running.pop(FRAMES, "")
        if total:
            running[FRAMES] = tenth * (cells.whole_number(tenth) != cells.whole_number(total))
        yield from self._entered(row, player, typed(card), total or tenth)
        if fault := _running_fault(card, running):
            yield self.problem(row, fault, player)

    def _rules_of(self, row: Row, columns: Columns) -> str:
        named = "" if columns.rules is None else row.cell(columns.rules)
        if named and named.lower() not in RULES:
            raise BowlingError(f"{cells.shown(named)} is not a rule set: use {', '.join(RULES)}.")
        return named.lower() or self.rules

    def _whole_games(
        self, row: Row, player: str, games: Sequence[str], total: str, rules: str
    ) -> Iterator[Finding]:
        if not games:
            yield self.problem(row, "There is no game in this row.", player)
        found, faults = [], []
        for game in games:
            try:
                found.append(read_cell(game, rules, self.replays))
            except BowlingError as error:
                faults.append(self.problem(row, str(error), player))
        if len(found) > 1:  # Marks beside their own code are one game, as in the board's export.
            coded = {played.card.rolls for played in found if played.code}
            found = [played for played in found if played.code or played.card.rolls not in coded]
        alone = len(found) + len(faults) == 1  # One total cannot belong to several games.
        for played in found:
            yield from self._entered(row, player, played, total * alone)
        yield from faults

    def _entered(self, row: Row, player: str, played: Played, total: str) -> Iterator[Finding]:
        card, terms, code, throws, seed = played
        recorded = cells.whole_number(total)
        yield Entry(row.number, player, card, recorded, terms, code, throws, seed, self.sheet)
        if _is_filled(total) and recorded != card.total:
            message = f"The recorded total is {_written(total)}, but the balls make {card.total}"
            if card.turn:
                message += f", and they stop before the end of frame {card.turn.frame}"
            yield self.problem(row, f"{message}.", player)


def _name(row: Row, columns: Columns) -> str:
    for name_columns in columns.names:
        parts = [cells.tidy_name(row.cell(at)) for at in name_columns]
        if len(parts) > 1:  # "Al B" beside the surname "B" is the whole name already.
            words = [set(part.casefold().split()) for part in parts]
            parts = [
                part
                for part, own in zip(parts, words, strict=True)
                if not any(own < other for other in words)
            ]
        if name := " ".join(parts).strip():
            return name
    return ""


def _is_filled(total: str) -> bool:
    """A formula that was never worked out records nothing, and nor does a quiz's 0 / 5."""
    return bool(total) and not total.startswith("=") and " / " not in total


def _written(total: str) -> str:
    number = cells.whole_number(total)
    return cells.shown(total) if number is None or abs(number) > 10**6 else str(number)


def _running_fault(card: Scorecard, running: dict[int, str]) -> str:
    totals = card.running
    for frame, cell in running.items():
        right = totals[min(frame, len(totals)) - 1]  # Sheets carry the total on past the last ball.
        if _is_filled(cell) and cells.whole_number(cell) != right:
            return (
                f"Frame {frame}: the running total is {_written(cell)}, but the balls make {right}."
            )
    return ""


def _fitted(row: Row, columns: Columns) -> Row:
    """The row with a cell for each heading, joining up a game that its own commas have split."""
    width = len(columns.headings.cells)
    extra = len(row.cells) - width
    if len(columns.games) == 1:
        start = columns.games[0]
        end = start + 1
        while end < len(row.cells) and cells.is_marks(row.cells[end]):
            end += 1
        # Only a total, or a row that is otherwise full, tells where such a game ends.
        certain = end - start - 1 == extra + (columns.total == start + 1)
        if extra > 0 and certain and cells.is_marks(row.cell(start)):
            end = start + extra + 1
            game = row.joined(start, end)
            return row._replace(cells=(*row.cells[:start], game, *row.cells[end:]))
    if extra > 0 and any(map(cells.is_marks, row.cells[width:])):
        raise BowlingError(
            f"This row has {len(row.cells)} cells, but the headings cover {width}. "
            "Give every column a heading, and put quotes round a cell that holds a separator."
        )
    if any(cells.code_start(cell) is not None for cell in row.cells[width:]):
        raise BowlingError("There is a game code in a column that has no heading.")
    return row
