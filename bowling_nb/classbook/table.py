"""One table of the class book, whose rows are read as records."""

from typing import Any, ClassVar, Generic, TypeVar

from bowling_nb.course.database import Database

Record = TypeVar("Record")


class Table(Generic[Record]):
    _name: ClassVar[str]
    _record: ClassVar[Any]  # A NamedTuple, whose fields are columns.

    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, id: int) -> Record:
        return self._where("id = ?", id)[0]

    def _where(self, condition: str, *values: object) -> list[Record]:
        sql = f"SELECT {', '.join(self._record._fields)} FROM {self._name} WHERE {condition}"
        return [self._record(*row) for row in self._db.read(sql, *values)]

    def _first(self, condition: str, *values: object) -> Record | None:
        return next(iter(self._where(condition, *values)), None)

    def _set(self, id: int, **columns: object) -> None:
        changes = ", ".join(f"{column} = ?" for column in columns)
        self._db.write(f"UPDATE {self._name} SET {changes} WHERE id = ?", *columns.values(), id)
