"""HTML that is safe by type: whatever is not already `Markup` is escaped."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape


def authored(html: str) -> Markup:
    """HTML from a lesson's author, who can run any code in this kernel anyway."""
    return Markup(html)  # noqa: S704


def join(parts: Iterable[object], between: str = "") -> Markup:
    """The parts, one after another."""
    return Markup.escape(between).join(parts)  # type: ignore[arg-type]


def each(template: Markup, values: Iterable[object]) -> Markup:
    """`template`, filled in once with each value."""
    return join(template.format(value) for value in values)


def tag(name: str, /, *parts: object, **attributes: object) -> Markup:
    """An element round `parts`. As in CSS, "p.bn-note" is a paragraph of that class.

    `aria_pressed=True` gives `aria-pressed="true"`. An attribute that is None is left out.
    """
    name, *classes = name.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(it).lower() if isinstance(it, bool) else it)}"'
        for key, it in ({"class": " ".join(classes) or None} | attributes).items()
        if it is not None
    )
    return Markup(f"<{name}{written}>{''.join(map(escape, parts))}</{name}>")  # noqa: S704


def note(*words: object) -> Markup:
    """A paragraph in small print."""
    return tag("p.bn-note", *words)


def table(columns: Sequence[object], rows: Iterable[Sequence[object]], label: str = "") -> Markup:
    """A table in which the first cell of each row is its heading."""
    return table_of_rows(columns, (headed_row(*cells) for cells in rows), label)


def table_of_rows(columns: Sequence[object], rows: Iterable[Markup], label: str = "") -> Markup:
    """Finished rows under any column headings. A screen reader names the table by `label`."""
    head = each(Markup('<th scope="col">{}</th>'), columns)
    return tag("table.bn-table", head and tag("tr", head), *rows, aria_label=label or None)


def plain_row(*cells: object) -> Markup:
    """A row with no heading."""
    return tag("tr", each(Markup("<td>{}</td>"), cells))


def headed_row(heading: object, *cells: object) -> Markup:
    """A row that starts with its heading."""
    return tag("tr", tag("th", heading, scope="row"), each(Markup("<td>{}</td>"), cells))
