"""The class book: one folder's classes in SQLite, or one board's in memory.

The server and every kernel open it for themselves.
"""

import json
import secrets
import shutil
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from bowling_nb.classbook import backups
from bowling_nb.classbook.assignments import Assignments
from bowling_nb.classbook.attempts import Attempts
from bowling_nb.classbook.classes import Classes
from bowling_nb.classbook.pupils import Pupils
from bowling_nb.classbook.records import Class, Pupil
from bowling_nb.classbook.rounds import Rounds
from bowling_nb.classbook.schema import UPGRADES
from bowling_nb.classbook.unplaced import Unplaced
from bowling_nb.course.database import Database
from bowling_nb.errors import BowlingError

FILE = "bowling-class.sqlite"
_LEAST_ROOM = 2**20  # Bytes. With less, a small write may pass where a pupil's work does not.


class Notebook(NamedTuple):
    """One that the teacher can pick."""

    title: str
    steps: Sequence[str] = ()
    trouble: str = ""  # Why it cannot be opened, or why it did not run.
    cells: Sequence[str] = ()  # Its code.
    problems: Sequence[str] = ()  # What its page cannot show.
    is_ours: bool = False  # Is it just as the package has it?


class ClassBook:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.path = Path(folder or "", FILE)
        place = self.path if folder else None
        self.db = db = Database(place, UPGRADES, partial(backups.before_upgrade, self.path))
        self.classes, self.pupils = Classes(db), Pupils(db)
        self.assignments = Assignments(db)
        self.attempts = Attempts(db, self.pupils, self.assignments)
        self.unplaced, self.rounds = Unplaced(db), Rounds(db)
        self.transaction, self.close = db.transaction, db.close

    def whereabouts(self, pupil_id: int, browser: str) -> tuple[Pupil, Class] | None:
        """A pupil and their class, for as long as this browser is theirs."""
        with self.transaction(write=False):
            pupil = self.pupils.signed_in(pupil_id, browser)
            return pupil and (pupil, self.classes.get(pupil.class_id))

    def trouble(self) -> str:
        """Why work cannot be saved just now, or "" if it can."""
        try:
            self.db.try_writing()
        except BowlingError as error:
            return str(error)
        is_full = shutil.disk_usage(self.path.parent).free < _LEAST_ROOM
        return "This computer's disk is full." if is_full else ""

    def changes(self) -> tuple[int, int]:
        """Something cheap that differs whenever anyone has written to the book."""
        with self.db.transaction(write=False) as db:
            return db.execute("PRAGMA data_version").fetchone()[0], db.total_changes

    def secret(self, name: str) -> str:
        """A secret that is made once, so that links and cookies outlast the server."""
        self.db.write("INSERT OR IGNORE INTO settings VALUES (?, ?)", name, secrets.token_hex(24))
        return self._setting(name)

    def notebooks(self) -> dict[str, Notebook]:
        """The folder's, by file, as the server last listed them."""
        return _listed(self._setting("notebooks") or "{}")

    def list_notebooks(self, notebooks: Mapping[str, Notebook]) -> None:
        if (listed := json.dumps(notebooks)) != self._setting("notebooks"):
            self.db.write("REPLACE INTO settings VALUES ('notebooks', ?)", listed)

    def hides_names(self) -> bool:
        """Kept here, so that a page which reloads on the projector shows none."""
        return self._setting("hide") == "yes"

    def hide_names(self, hidden: bool) -> None:
        self.db.write("REPLACE INTO settings VALUES ('hide', ?)", "yes" if hidden else "no")

    def _setting(self, name: str) -> str:
        rows = self.db.read("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else ""


@lru_cache(maxsize=1)
def _listed(notebooks: str) -> dict[str, Notebook]:
    return {file: Notebook(*one) for file, one in json.loads(notebooks).items()}
