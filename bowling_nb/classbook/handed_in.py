"""Work that pupils handed in. A code is found by its prefix, so a file's layout does not matter."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from bowling_nb import codes
from bowling_nb.classbook.attempts import read_code
from bowling_nb.course import work_code
from bowling_nb.course.work import Work, name_key
from bowling_nb.errors import BowlingError
from bowling_nb.spreadsheets import documents, limits, tables

MOST_FILES = limits.FILES.most
NO_NAME = "This work has no name."
STARTED_TWICE = (
    "This name started the lesson twice, and the two are counted as one. If they are two pupils, "
    "one should change their name under Hand in, and hand in again."
)
_NO_CODE = "There is no work code in it."
_TOO_LONG = f"With this pupil's other codes, it has over {work_code.MOST_EVENTS:,} tries."


class File(NamedTuple):
    name: str
    source: tables.Source
    among_others: bool = False  # It came in a folder, or in one drop with more.


class Trouble(NamedTuple):
    """Something in a file that gave no work, or that the teacher should look at."""

    where: str
    message: str
    beside: str = ""  # The rest of the row, which says whose it is.

    def __str__(self) -> str:
        return f"{self.where}{self.beside and f' ({self.beside})'}: {self.message}"


class Found(NamedTuple):
    """One work code, and its place in a file."""

    work: Work
    where: str
    beside: str = ""

    def trouble(self, message: str) -> Trouble:
        return Trouble(self.where, message, self.beside)


class LatestNames:
    """A form keeps what came before a rename too, under a name that may be another pupil's."""

    def __init__(self, works: Iterable[Work]) -> None:
        self._latest = {work.origin: work for work in sorted(works, key=lambda it: it.renamed)}

    def given_to(self, work: Work) -> Work:
        latest = self._latest[work.origin]
        return work.named(latest.pupil, latest.renamed)


@dataclass
class HandedIn:
    """One `Work` for each pupil and lesson, however often it came."""

    works: list[Work]
    problems: list[Trouble]

    @classmethod
    def of(cls, findings: Sequence[Found | Trouble]) -> "HandedIn":
        """Merge the copies, and tell of whatever the teacher should look at."""
        works, problems, begun = dict[object, Work](), list[Trouble](), set[object]()
        names = LatestNames(it.work for it in findings if isinstance(it, Found))
        for found in findings:
            if isinstance(found, Trouble):
                problems.append(found)
                continue
            work, start = names.given_to(found.work), found.work.origin
            key = (work.lesson, name_key(work.pupil)) if work.pupil else start
            merged = works[key].merge(work) if key in works else work
            if len(merged.events) > work_code.MOST_EVENTS:
                problems.append(found.trouble(_TOO_LONG))
                continue
            if start not in begun and (key in works or not work.pupil):
                problems.append(found.trouble(STARTED_TWICE if work.pupil else NO_NAME))
            works[key] = merged
            begun.add(start)
        return cls(list(works.values()), problems)

    def __repr__(self) -> str:
        return f"<HandedIn: {len(self.works):,} in .works, {len(self.problems):,} in .problems>"


def read_work(path: str | os.PathLike[str], encoding: str | None = None) -> HandedIn:
    """The work in a form's export, a document, an email, or a zip or a folder of them."""
    return HandedIn.of(work_in_files(files_at(path), encoding))


@contextmanager
def noting(troubles: list[Any], where: str, among_others: bool) -> Iterator[None]:
    """A file that cannot be read is one of the `troubles`, or if it is alone a `BowlingError`."""
    try:
        yield
    except BowlingError as error:
        if not among_others:
            raise
        troubles.append(Trouble(where, str(error)))


def work_in_files(files: Sequence[File], encoding: str | None) -> list[Found | Trouble]:
    allowance, found = limits.Allowance(), list[Found | Trouble]()
    for file in files:
        with noting(found, file.name, file.among_others):
            data = tables.read_bytes(file.source)
            for part in documents.parts_of(file.name, data, encoding, allowance):
                with noting(found, part.name, part.name != file.name):
                    held = [it for one in part.tables for it in work_in(one, part.name, allowance)]
                    found += held or [Trouble(part.name, part.fault or _NO_CODE)]
    return found


def work_in(
    table: tables.Table, name: str, allowance: limits.Allowance
) -> Iterator[Found | Trouble]:
    """Each work code in some rows, sound or not, and each pupil's row that has none."""
    rows = list(table.rows)
    first = next((n for n, row in enumerate(rows) if has_work(row)), None)
    if first is None:
        return
    held, size = {row.number: _work_codes(row) for row in rows}, 0
    for code in chain.from_iterable(held.values()):  # Weighed first, to refuse them at once.
        allowance.check(size := size + _size(code), limits.WORK)
    allowance.spend(size, limits.WORK)
    # Above the first code come any title and the headings, then any pupils who gave none.
    wide = (n + 1 for n, row in enumerate(rows[:first]) if len(row.cells) > 1)
    for row in rows[next(wide, first) :]:
        where = ", ".join(filter(None, [name, table.name, f"row {row.number}"]))
        others = (cell[:60] for cell in row.cells if cell and not codes.letters(cell))
        beside = ", ".join(others)[:200]
        if not held[row.number] and len(rows[first].cells) > 1:
            yield Trouble(where, "This row has no work code.", beside)
        for code in held[row.number]:
            try:
                yield Found(read_code(code) or Work.from_code(code), where, beside)
            except BowlingError as error:
                yield Trouble(where, str(error), beside)


def files_at(path: tables.Source) -> list[File]:
    """A file, or all in a folder and in folders of their own, as schools' platforms give them."""
    if not isinstance(path, (str, os.PathLike)):
        return [File("", path)]
    folder = Path(os.path.expanduser(path))  # noqa: PTH111  Path's own methods can raise.
    if not os.path.isdir(folder):  # noqa: PTH112
        return [File(folder.name, path)]
    files: list[Path] = []
    for home, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(home, name) for name in names if not name.startswith(".")]
        if len(files) > MOST_FILES:
            raise BowlingError(f"There are more than {MOST_FILES:,} files in {folder}.")
    if not files:
        raise BowlingError(f"There are no files in {folder}.")
    return [File(file.relative_to(folder).as_posix(), file, True) for file in sorted(files)]


def has_work(row: tables.Row) -> bool:
    """Is there a work code in it, sound or not?"""
    return any("W" in codes.letters(cell) for cell in row.cells)


def _work_codes(row: tables.Row) -> list[str]:
    return [code for cell in row.cells for code in codes.find(cell) if "-W-" in code]


def _size(code: str) -> int:
    try:
        return len(work_code.unpacked(code))
    except BowlingError:  # It is reported with its row.
        return 0
