"""HTML that is safe by type: whatever is not already `Markup` is escaped."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup


def authored(html: str) -> Markup:
    """HTML from a lesson's author, who can run any code in this kernel anyway."""
    return Markup(html)  # noqa: S704


def join(parts: Iterable[object], between: str = "") -> Markup:
    """The parts, one after another."""
    return Markup.escape(between).join(parts)  # type: ignore[arg-type]


def each(template: Markup, values: Iterable[object]) -> Markup:
    """`template`, filled in once with each value."""
    return join(template.format(value) for value in values)


def table(columns: Sequence[object], rows: Iterable[Sequence[object]], label: str = "") -> Markup:
    """A table in which the first cell of each row is its heading."""
    return table_of_rows(columns, (headed_row(*cells) for cells in rows), label)


def table_of_rows(columns: Sequence[object], rows: Iterable[Markup], label: str = "") -> Markup:
    """Finished rows under any column headings. A screen reader names the table by `label`."""
    head = each(Markup('<th scope="col">{}</th>'), columns)
    return Markup('<table class="bn-table"{}>{}{}</table>').format(
        label and Markup(' aria-label="{}"').format(label),
        head and Markup("<tr>{}</tr>").format(head),
        join(rows),
    )


def plain_row(*cells: object) -> Markup:
    """A row with no heading."""
    return Markup("<tr>{}</tr>").format(each(Markup("<td>{}</td>"), cells))


def headed_row(heading: object, *cells: object) -> Markup:
    """A row that starts with its heading."""
    return Markup('<tr><th scope="row">{}</th>{}</tr>').format(
        heading, each(Markup("<td>{}</td>"), cells)
    )
