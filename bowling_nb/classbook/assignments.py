"""What a class has been set, with each lesson's questions."""

from bowling_nb.classbook.records import Assignment, Class
from bowling_nb.classbook.rounds import Rounds
from bowling_nb.classbook.table import Table
from bowling_nb.course.events import Item
from bowling_nb.course.work import Work

FIRST = "01_scoring.ipynb"  # What a class sees until the teacher picks a lesson.


class Assignments(Table[Assignment]):
    """A class has one for each lesson, and one for each notebook that holds no lesson."""

    _name, _record = "assignments", Assignment

    def of(self, class_id: int) -> list[Assignment]:
        return self._where("class_id = ? ORDER BY id", class_id)

    def find(self, class_id: int, notebook: str) -> Assignment | None:
        return self._first("class_id = ? AND notebook = ? ORDER BY id", class_id, notebook)

    def of_notebook(self, class_id: int, notebook: str) -> int:
        """The id of a notebook's assignment, which is made if there is none."""
        found = self.find(class_id, notebook)
        return found.id if found else self._add(class_id, notebook, "")

    def of_lesson(self, class_id: int, lesson: str, notebook: str = "") -> int:
        """Likewise for a lesson. One that is new to its `notebook` takes over how that was set."""
        found = self._first("class_id = ? AND lesson = ?", class_id, lesson)
        own = found.id if found else self._add(class_id, "", lesson)
        before = self.find(class_id, notebook) if notebook else None
        if before and before.id != own:
            self._take_over(own, before)
        if notebook and (not before or before.id != own):
            self._set(own, notebook=notebook)
        return own

    def shown_to(self, group: Class) -> str:
        """The notebook that all its pupils are taken to, or "" if each gets their own list."""
        is_new = not any(it.state for it in self.of(group.id))
        return FIRST if is_new else group.on_screen

    def may_open(self, group: Class, notebook: str, pupil: int) -> bool:
        if shown := self.shown_to(group):
            return notebook == shown
        found = self.find(group.id, notebook)
        return found is not None and bool(found.state) and not self.is_closed_to(found, pupil)

    def is_closed_to(self, assignment: Assignment, pupil: int) -> bool:
        """A retake opens it to that pupil alone, until the teacher closes it again."""
        sql = "SELECT 1 FROM retakes WHERE assignment = ? AND pupil = ?"
        return assignment.state == "closed" and not self._db.read(sql, assignment.id, pupil)

    def assign(self, assignment: int, state: str, due: str = "", homework: bool = False) -> None:
        """With no `state` it leaves the totals, and its work stays."""
        with self._db.transaction():
            self._set(assignment, state=state, due=due, homework=homework)
            it = self.get(assignment)
            if state != "open":
                self._db.write("DELETE FROM retakes WHERE assignment = ?", assignment)
                sql = "UPDATE classes SET on_screen = '' WHERE id = ? AND on_screen = ?"
                self._db.write(sql, it.class_id, it.notebook)

    def put_on_screen(self, class_id: int, notebook: str) -> int:
        """It is assigned too. With no `notebook`, pupils go back to their lists. Returns its id."""
        with self._db.transaction():
            Rounds(self._db).close(class_id)
            self._db.write("UPDATE classes SET on_screen = ? WHERE id = ?", notebook, class_id)
            sql = "UPDATE assignments SET hold = NULL, paused = 0 WHERE class_id = ?"
            self._db.write(sql, class_id)
            assignment = self.of_notebook(class_id, notebook) if notebook else 0
            self._set(assignment, state="open")
        return assignment

    def note_edition(self, assignment: int, title: str, edition: str) -> None:
        self._set(assignment, title=title, edition=edition)

    def excused(self, assignment: int) -> set[int]:
        sql = "SELECT pupil FROM excused WHERE assignment = ?"
        return {pupil for (pupil,) in self._db.read(sql, assignment)}

    def excuse(self, assignment: int, pupil: int, excused: bool) -> None:
        self._db.write("DELETE FROM excused WHERE assignment = ? AND pupil = ?", assignment, pupil)
        if excused:
            self._db.write("INSERT INTO excused VALUES (?, ?)", assignment, pupil)

    def pace(self, class_id: int, notebook: str) -> tuple[int | None, bool]:
        """The step at which a notebook is held, and whether it is paused."""
        found = self.find(class_id, notebook)
        return (found.hold, bool(found.paused)) if found else (None, False)

    def set_pace(self, assignment: int, hold: int | None, paused: bool) -> None:
        self._set(assignment, hold=hold, paused=paused)

    def questions(self, assignment: int) -> dict[Item, bool]:
        """In order, with whether each has left the lesson."""
        sql = "SELECT kind, id, title, place, listed, retired FROM questions WHERE assignment = ?"
        rows = self._db.read(f"{sql} ORDER BY retired, place", assignment)
        return {Item(*row[:5]): bool(row[5]) for row in rows}

    def note_questions(self, assignment: int, work: Work) -> None:
        """Write down the questions of a whole page. The page that listed them last is believed."""
        with self._db.transaction() as db:
            sql = "SELECT coalesce(max(listed), 0) FROM questions WHERE assignment = ?"
            (latest,) = db.execute(sql, [assignment]).fetchone()
            is_latest = bool(work.items) and work.items[0].listed >= latest
            if is_latest:
                db.execute("UPDATE questions SET retired = 1 WHERE assignment = ?", [assignment])
                self._set(assignment, title=work.title)
            for item in work.items:
                is_asked = is_latest and work.asks(item)
                sql = f"INSERT OR {'REPLACE' if is_asked else 'IGNORE'} INTO questions"
                db.execute(f"{sql} VALUES (?, ?, ?, ?, ?, ?, ?)", (assignment, *item, not is_asked))

    def _take_over(self, heir: int, before: Assignment) -> None:
        """A notebook now holds another lesson. The earlier one keeps its work and its marks."""
        if before.state or before.hold or before.paused:
            self.assign(heir, before.state, before.due, before.homework)
            self.set_pace(heir, before.hold, before.paused)
        self._set(before.id, notebook="")
        if not before.lesson:
            self._db.write(
                "UPDATE OR IGNORE games SET assignment = ? WHERE assignment = ?", heir, before.id
            )
            self._db.write("DELETE FROM assignments WHERE id = ?", before.id)

    def _add(self, class_id: int, notebook: str, lesson: str) -> int:
        sql = "INSERT INTO assignments (class_id, notebook, lesson) VALUES (?, ?, ?)"
        return self._db.write(sql, class_id, notebook, lesson)
