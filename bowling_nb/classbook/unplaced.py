"""Handed-in work that matches no one pupil, and waits for the teacher."""

from bowling_nb.classbook.attempts import read_code
from bowling_nb.course.database import Database
from bowling_nb.course.work import Work


class Unplaced:
    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, class_id: int) -> dict[int, Work]:
        rows = self._db.read("SELECT id, code FROM unplaced WHERE class_id = ?", class_id)
        return {id: work for id, code in rows if (work := read_code(code))}

    def add(self, class_id: int, work: Work) -> int:
        """Another copy of the same work merges with it. Returns its id."""
        copy = " ".join(map(str, work.origin))
        sql = "SELECT id, code FROM unplaced WHERE class_id = ? AND copy = ?"
        id, code = next(iter(self._db.read(sql, class_id, copy)), (None, work.code))
        whole = work.merge(read_code(code) or work)
        return self._db.write(
            "REPLACE INTO unplaced VALUES (?, ?, ?, ?)", id, class_id, copy, whole.code
        )

    def drop(self, id: int) -> None:
        self._db.write("DELETE FROM unplaced WHERE id = ?", id)
