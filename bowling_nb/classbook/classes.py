"""A teacher's classes."""

import secrets
from itertools import chain, count

from bowling_nb.classbook import backups
from bowling_nb.classbook.records import Class
from bowling_nb.classbook.table import Table
from bowling_nb.course.work import LONGEST_NAME, check_name, name_key
from bowling_nb.errors import BowlingError

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that looks like another.
_NEXT = "(SELECT coalesce(max(chosen), 0) + 1 FROM classes)"  # A clock could tie, or go back.


class Classes(Table[Class]):
    _name, _record = "classes", Class

    def all(self) -> list[Class]:
        """The one that the teacher chose last is first. There is always one."""
        return self.stored() or [self.add("My class")]

    def stored(self) -> list[Class]:
        return self._where("1 ORDER BY chosen DESC, id DESC")

    def free_name(self, name: str) -> str:
        """With a number after it, if another class has this name."""
        taken = {name_key(group.name) for group in self.stored()}
        names = chain([name], (f"{name} ({n})" for n in count(2)))
        return next(it for it in names if name_key(it) not in taken)

    def find(self, code: str) -> Class | None:
        """The class with this join code, however it was typed."""
        return self._first("code = ?", tidy_code(code))

    def add(self, name: str) -> Class:
        sql = f"INSERT INTO classes (name, code, chosen) VALUES (?, ?, {_NEXT})"
        return self.get(self._db.write(sql, self._checked(name), new_code(6)))

    def choose(self, class_id: int) -> None:
        self._db.write(f"UPDATE classes SET chosen = {_NEXT} WHERE id = ?", class_id)

    def rename(self, class_id: int, name: str) -> None:
        self._set(class_id, name=self._checked(name, class_id))

    def delete(self, group: Class) -> None:
        """With its pupils and all their work, which is wiped from the file and its backups."""
        backups.wipe(self._db, "DELETE FROM classes WHERE code = ?", group.code)

    def _checked(self, name: str, own_id: int = 0) -> str:
        try:
            name = check_name(name)
        except BowlingError:
            raise BowlingError(
                f"Give the class a name, of up to {LONGEST_NAME} characters."
            ) from None
        if any(name_key(it.name) == name_key(name) and it.id != own_id for it in self.stored()):
            raise BowlingError(f"You already have a class called “{name}”.")
        return name


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def tidy_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()
