"""A small table of results, as the widgets style it."""

from collections.abc import Iterable, Sequence
from html import escape


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """HTML for plain values. The first cell of each row is its heading."""
    head = "".join(f'<th scope="col">{escape(words)}</th>' for words in columns)
    body = "".join(
        f'<tr><th scope="row">{escape(str(name))}</th>'
        + "".join(f"<td>{escape(str(cell))}</td>" for cell in cells)
        + "</tr>"
        for name, *cells in rows
    )
    return f'<table class="bn-table"><tr>{head}</tr>{body}</table>'
