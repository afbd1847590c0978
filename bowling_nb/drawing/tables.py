"""Tables, as the widgets style them. `table` takes plain values, and the rest take HTML."""

from collections.abc import Iterable, Sequence
from html import escape


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """HTML for plain values. The first cell of each row is its heading."""
    body = (headed_row(*(escape(str(cell)) for cell in cells)) for cells in rows)
    return html_table("", [escape(words) for words in columns], body)


def html_table(label: str, columns: Sequence[str], rows: Iterable[str]) -> str:
    """Finished rows under any column headings. A screen reader names the table by `label`."""
    named = f' aria-label="{escape(label)}"' if label else ""
    head = "".join(f'<th scope="col">{words}</th>' for words in columns)
    head = f"<tr>{head}</tr>" if columns else ""
    return f'<table class="bn-table"{named}>{head}{"".join(rows)}</table>'


def table_row(*cells: object) -> str:
    """A row with no heading."""
    return f"<tr>{_cells(cells)}</tr>"


def headed_row(heading: str, *cells: object) -> str:
    """A row that starts with its heading."""
    return f'<tr><th scope="row">{heading}</th>{_cells(cells)}</tr>'


def _cells(cells: Iterable[object]) -> str:
    return "".join(f"<td>{cell}</td>" for cell in cells)
