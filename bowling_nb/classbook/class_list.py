"""A class list, from pasted names or from the gradebook that a school's system exports.

Only the columns that say who a pupil is are kept.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from bowling_nb import codes
from bowling_nb.course.work import LONGEST_NAME, check_name
from bowling_nb.errors import BowlingError
from bowling_nb.score_files import cells
from bowling_nb.spreadsheets import tables
from bowling_nb.spreadsheets.writing import rearm

MOST_NAMES = 500  # In one class.

_FIRST = "first name|firstname|given name|forename|vorname|prénom|nombre|voornaam"
_LAST = "last ?name|family name|surname|nachname|nom de famille|apellido( ?s)?|achternaam"
_WHOLE = "student|pupil|learner|name|names|nom|naam|(full|student|pupil) name"
_UNIQUE = (
    "(student |sis user |sis login |user |integration )?id|id n(umber|ummer)"
    "|numéro d identification|número de id|user ?name|login|(.* )?(e ?mail|correo|courriel).*"
)
_SHARED = "section|root account"  # Canvas wants them back.
# Rows that a system adds to its pupils'.
_NO_PUPIL = re.compile(
    r"points( possible)?|date|total|(class )?average|student,? test|test student|\W*", re.I
)
_MOST_WORDS = 6
_TITLE_ROWS = 10


class Listed(NamedTuple):
    name: str
    identifiers: dict[str, str]  # By heading.


class ClassList(NamedTuple):
    headings: list[str]  # In the file's order. Bare names have none.
    pupils: list[Listed]


def from_text(text: str) -> ClassList:
    """What was pasted: a name to a line, or some columns of a spreadsheet."""
    return _read(tables.text_table(text))


def from_file(data: bytes) -> ClassList:
    """The first sheet of a workbook, or a text file."""
    return _read(tables.read_tables(data)[0])


def tells_apart(heading: str) -> bool:
    """Does no other pupil have the same value in this column?"""
    return _is(_UNIQUE, heading)


def holds_name(heading: str) -> bool:
    return any(_is(kind, heading) for kind in (_WHOLE, _FIRST, _LAST))


def _read(table: tables.Table) -> ClassList:
    rows = list(islice(table.rows, MOST_NAMES + _TITLE_ROWS + 1))
    if any(codes.letters(cell) for row in rows for cell in row.cells):
        raise BowlingError(
            "This holds work or game codes, so it is no class list. Add it under Marks."
        )
    top = next(
        (n for n, row in enumerate(rows[:_TITLE_ROWS]) if any(map(holds_name, row.cells))), None
    )
    if top is None:
        found = ClassList([], list(map(_bare, rows)))
    else:
        found = _headed(rows[top], rows[top + 1 :])
    if not found.pupils:
        raise BowlingError("There are no names in this class list.")
    if len(found.pupils) > MOST_NAMES:
        raise BowlingError(f"A class can have at most {MOST_NAMES} pupils, and this list has more.")
    return found


def _bare(row: tables.Row) -> Listed:
    name = (
        " ".join(row.cells) if row.separator == "\t" or len(row.cells) > 2 else ", ".join(row.cells)
    )
    is_seat = len(row.cells) == 1 and name.isdecimal()
    if not is_seat and (
        len(name) > LONGEST_NAME
        or len(name.split()) > _MOST_WORDS
        or re.search(r"[{}<>=:;?!@/\\]", name)
        or not any(map(str.isalpha, name))
        or (len(row.cells) > 1 and any(map(str.isdigit, name)))
    ):
        raise BowlingError(
            f"This is no class list: row {row.number} is not a name, and no column is headed "
            "Name, Student, or First name and Last name."
        )
    return Listed(_in_order(name), {})


def _headed(top: tables.Row, rows: Sequence[tables.Row]) -> ClassList:
    columns = {
        heading: n
        for n, heading in enumerate(top.cells)
        if holds_name(heading) or tells_apart(heading) or _is(_SHARED, heading)
    }
    others = (cell for row in rows for n, cell in enumerate(row.cells) if n not in columns.values())
    if any(cells.is_game(cell) and re.search("[Xx/]", cell) for cell in others):
        raise BowlingError("This is a file of games, and no class list.")
    first, last, whole = (
        [h for h in columns if _is(kind, h)][:1] for kind in (_FIRST, _LAST, _WHOLE)
    )
    # Beside "Vorname", "Name" is the last.
    naming = first + (last or whole) if first else whole or last
    pupils = []
    for row in rows:
        values = {heading: _as_text(row.cell(n)) for heading, n in columns.items()}
        name = " ".join(word for heading in naming for word in values[heading].split())
        if not _NO_PUPIL.fullmatch(name) and row.cells != top.cells:
            pupils.append(Listed(_in_order(name), values))
    _check_apart(pupils, filter(tells_apart, columns))
    return ClassList(list(columns), pupils)


def _check_apart(pupils: Sequence[Listed], headings: Iterable[str]) -> None:
    for heading in headings:
        values = [value for pupil in pupils if (value := pupil.identifiers[heading])]
        if len(set(values)) < len(values):
            raise BowlingError(
                f"Two rows of this list have the same “{heading}”. Give each pupil one row."
            )


def _is(kind: str, heading: str) -> bool:
    # Blackboard ends a heading with notes in brackets.
    words = " ".join(re.findall(r"\w+", heading.partition("[")[0].casefold()))
    return re.fullmatch(kind, words) is not None


def _as_text(cell: str) -> str:
    """Some systems write ="007", so that a spreadsheet keeps the zeros."""
    return rearm(re.sub(r'^="(.*)"$', r"\1", cell))


def _in_order(name: str) -> str:
    """As the pupil would say it, and not "Last, First"."""
    last, _, first = name.partition(",")
    return check_name(f"{first} {last}".strip()[:LONGEST_NAME])
