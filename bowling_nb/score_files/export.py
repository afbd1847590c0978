"""Games as a CSV file that a spreadsheet opens safely and `read_games` reads back."""

from collections.abc import Callable, Iterable

from bowling_nb.score_files import standings
from bowling_nb.score_files.entries import Entry
from bowling_nb.spreadsheets.writing import Cell, as_csv

HEADINGS = (
    *("Group", "Place", "Name", "Total", "Finished", "Strikes", "Spares"),
    *("Rules", "Marks", "Code", "Row"),
)


def export_csv(games: Iterable[Entry], name_of: Callable[[Entry], str]) -> bytes:
    """Every game, ranked within its group."""
    rows: list[Iterable[Cell]] = [HEADINGS]
    for terms, group in standings.by_terms(games).items():
        title = str(terms)
        for place, game in standings.ranked(group):
            card = game.card
            strikes, spares = standings.rates([card])
            finished = "yes" if card.is_complete else "no"
            figures = (card.total, finished, strikes.made, spares.made)
            record = card.rules, card.marks, game.code, game.row
            rows.append((title, place, name_of(game), *figures, *record))
    return as_csv(rows)
