"""A lab's recorded runs: checked, and shown as a table and as a CSV file."""

import base64
from collections.abc import Mapping, Sequence
from numbers import Integral

from markupsafe import Markup

from bowling_nb.drawing.html import headed_row, table_of_rows, tag
from bowling_nb.drawing.scatter import Column, Row
from bowling_nb.errors import BowlingError, check_list, check_number, quote
from bowling_nb.spreadsheets.writing import as_csv
from bowling_nb.widgets.base.controls import button

MOST_RUNS = 100
_MOST_COLUMNS, _LONGEST_WORDS, _LARGEST = 30, 40, 1e9
_LONGEST_POINTS = 600  # A run's thinned track, which the video lab keeps as "points".
_BIN = Markup(
    '<svg viewBox="0 0 12 12" aria-hidden="true">'
    '<path d="M1 3h10M4 1h4M2.5 3l.5 8h6l.5-8M5 5v4M7 5v4"/></svg>'
)

Table = list[dict[str, float | str]]


def check_table(table: object) -> Table:
    """A copy of `table`, if it is a list of flat dicts of numbers and short words."""
    rows = check_list("table", table, fewest=0)
    if len(rows) > MOST_RUNS:
        raise BowlingError(f"The table holds at most {MOST_RUNS} runs. Remove some first.")
    return [_check_run(row) for row in rows]


def _check_run(row: object) -> dict[str, float | str]:
    if not isinstance(row, Mapping) or len(row) > _MOST_COLUMNS or not all(map(_is_words, row)):
        raise BowlingError(
            f"Each run must be a dict of up to {_MOST_COLUMNS} named values, not {quote(row)}."
        )
    return {name: _check_cell(name, value) for name, value in row.items()}


def _check_cell(name: str, value: object) -> float | str:
    if _is_words(value, _LONGEST_POINTS if name == "points" else _LONGEST_WORDS):
        return str(value)
    number = check_number(name, value, -_LARGEST, _LARGEST)
    return int(number) if isinstance(value, Integral) else number


def _is_words(value: object, longest: int = _LONGEST_WORDS) -> bool:
    return isinstance(value, str) and len(value) <= longest


def listing(runs: Sequence[Row], columns: Sequence[Column], opens: bool = False) -> Markup:
    """The table, with a button to remove each run. With `opens`, its number opens it again."""
    rows = (
        headed_row(
            button("reopen", n, n, aria_label=f"Open run {n}") if opens else n,
            button("remove", _BIN, n, aria_label=f"Remove run {n}", title="Remove"),
            *(_cell(run, column) for column in columns),
        )
        for n, run in enumerate(runs, 1)
    )
    headings = ["Run", "Remove", *(column.heading for column in columns)]
    return table_of_rows(headings, rows, "Your runs")


def _cell(run: Row, column: Column) -> str:
    value = run.get(column.name, "–")
    return value if isinstance(value, str) else f"{value:.{column.places or 0}f}".replace("-", "−")


def csv_link(runs: Sequence[Row], columns: Sequence[Column]) -> Markup:
    """A link that holds the whole file, so that saving it needs no server."""
    rows = ([run.get(column.name, "") for column in columns] for run in runs)
    file = as_csv([[column.heading for column in columns], *rows])
    address = f"data:text/csv;base64,{base64.b64encode(file).decode()}"
    return tag("a", "Download as CSV", download="runs.csv", href=address)
