"""One class as one file: a class book that holds nothing else, and so upgrades as any does."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from bowling_nb.classbook import backups
from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.classes import new_code
from bowling_nb.classbook.records import Class
from bowling_nb.course.database import Database
from bowling_nb.errors import BowlingError

START = b"SQLite format 3"
# Parents come first. Each table's columns that hold another's id, with that table.
_PARENTS = {
    "classes": {},
    "pupils": {"class_id": "classes"},
    "assignments": {"class_id": "classes"},
    "unplaced": {"class_id": "classes"},
    "questions": {"assignment": "assignments"},
    "attempts": {"assignment": "assignments", "pupil": "pupils"},
    "games": {"assignment": "assignments", "pupil": "pupils"},
    "excused": {"assignment": "assignments", "pupil": "pupils"},
    "retakes": {"assignment": "assignments", "pupil": "pupils"},
    "rounds": {"class_id": "classes"},
    "entrants": {"round": "rounds", "pupil": "pupils"},
    "starts": {"attempt": "attempts"},
    "marks": {"attempt": "attempts"},
}


def save(book: ClassBook, group: Class) -> bytes:
    with _scratch() as copy:
        _copy(book.db, copy.db, group.id, {})
        copy.close()
        return copy.path.read_bytes()


def open_into(book: ClassBook, data: bytes) -> Class:
    """Add a saved class beside the others. Nothing that is here already changes."""
    with _scratch() as saved:
        saved.path.write_bytes(data)
        try:
            groups = saved.classes.stored() if data.startswith(START) else []
        except BowlingError as error:
            raise BowlingError(f"This saved class cannot be opened. {error}") from error
        if len(groups) != 1:
            raise BowlingError("This file is not one class, as Save this class writes it.")
        if backups.fault_in(saved.path):  # Or the copy would fail, and blame the teacher's book.
            raise BowlingError("This saved class is damaged. Save or copy it again.")
        (group,) = groups
        code = new_code(len(group.code)) if book.classes.find(group.code) else group.code
        changes = {"name": book.classes.free_name(group.name), "code": code}
        book.classes.choose(added := _copy(saved.db, book.db, group.id, changes))
        return book.classes.get(added)


@contextmanager
def _scratch() -> Iterator[ClassBook]:
    with TemporaryDirectory(prefix="bowling-") as folder, closing(ClassBook(folder)) as book:
        yield book


def _copy(source: Database, target: Database, class_id: int, changes: dict[str, str]) -> int:
    """Every row gets a new id. Returns the class's."""
    ids: dict[str, dict[int, int]] = {table: {} for table in _PARENTS}
    afresh: dict[str, Mapping[str, object]] = {
        "classes": changes,
        "pupils": {"browser": None},
        "rounds": {"state": "closed"},
    }
    with source.transaction(write=False), target.transaction():
        for table, parents in _PARENTS.items():
            columns = [column[1] for column in target.read(f"PRAGMA table_info({table})")]
            for values in source.read(f"SELECT {', '.join(columns)} FROM {table}"):
                row = dict(zip(columns, values, strict=True))
                row |= {column: ids[parent].get(row[column]) for column, parent in parents.items()}
                if None in map(row.get, parents) or (not parents and row["id"] != class_id):
                    continue
                old_id = None if table == "questions" else row.pop("id", None)
                row |= afresh.get(table, {})
                sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
                ids[table][old_id or 0] = target.write(sql, *row.values())
    return ids["classes"][class_id]
