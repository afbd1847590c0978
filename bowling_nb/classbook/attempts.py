"""Pupils' work, games and marks. Work with another seed is another attempt, and never merges."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache

from bowling_nb.classbook import backups
from bowling_nb.classbook.assignments import Assignments
from bowling_nb.classbook.pupils import Pupils
from bowling_nb.classbook.records import Assignment, Attempt, Pupil, Source
from bowling_nb.classbook.rounds import HAS_BOWLED
from bowling_nb.course import work_code
from bowling_nb.course.answer_key import AnswerKey
from bowling_nb.course.database import Database
from bowling_nb.course.events import now
from bowling_nb.course.feedback import Marked
from bowling_nb.course.work import Work, seed_key
from bowling_nb.errors import BowlingError

_IN_CLASS = "assignment IN (SELECT id FROM assignments WHERE class_id = ?1 AND ?2 IN (0, id))"
_LATEST = (
    "FROM attempts JOIN assignments ON assignments.id = assignment"
    " WHERE pupil = ? AND lesson = ? AND source = 'class' ORDER BY number DESC LIMIT 1"
)
_STARTED = "id IN (SELECT attempt FROM starts WHERE started = ?)"
_NEXT = "(SELECT coalesce(max(number), 0) + 1 FROM attempts WHERE assignment = ?1 AND pupil = ?2)"
_UNBEGUN = f"round NOT IN (SELECT round FROM entrants WHERE pupil = ?1 AND {HAS_BOWLED})"


class Attempts:
    def __init__(self, db: Database, pupils: Pupils, assignments: Assignments) -> None:
        self._db, self._pupils, self._assignments = db, pupils, assignments

    def of(self, class_id: int, only: int = 0) -> tuple[list[Attempt], list[tuple[Pupil, int]]]:
        """A class's attempts, and the pupil and assignment of each that is damaged.

        Given the id of one assignment, `only` those at it.
        """
        marks: dict[int, dict[str, Marked]] = defaultdict(dict)
        with self._db.transaction(write=False):
            pupils = {pupil.id: pupil for pupil in self._pupils.of(class_id)}
            sql = f"SELECT marks.* FROM marks JOIN attempts ON id = attempt WHERE {_IN_CLASS}"
            for attempt, question, *marked in self._db.read(sql, class_id, only):
                marks[attempt][question] = Marked(*marked)
            sql = "SELECT id, assignment, pupil, number, source, saved, allowed, code, answer_key"
            rows = self._db.read(
                f"{sql} FROM attempts WHERE {_IN_CLASS} ORDER BY number", class_id, only
            )
        whole, damaged = [], []
        for id, assignment, owner, number, source, saved, allowed, code, key in rows:
            pupil = pupils[owner]
            if work := read_code(code):
                parts = number, source, saved, allowed, work, _read_key(key), marks[id]
                whole.append(Attempt(id, assignment, pupil, *parts))
            else:
                damaged.append((pupil, assignment))
        return whole, damaged

    def keep(self, pupil: Pupil, work: Work, key: AnswerKey, source: Source = "class") -> Work:
        """Merge `work` with the pupil's attempt at the same numbers, and return the whole."""
        with self._db.transaction():
            assignment = self._assignments.of_lesson(pupil.class_id, work.lesson)
            attempt, code, old_key = self._find(assignment, pupil, work, source)
            if source != "class" or code == work.code:  # In class, each page would add one.
                self._db.write("INSERT OR IGNORE INTO starts VALUES (?, ?)", work.started, attempt)
            if code != work.code and (kept := read_code(code) or self._backed_up(attempt, work)):
                work = work.merge(kept)
            if len(work.events) > work_code.MOST_EVENTS:
                raise BowlingError(f"This pupil's work has over {work_code.MOST_EVENTS:,} tries.")
            work = work.named(pupil.name, pupil.renamed)
            self._db.write(
                "UPDATE attempts SET code = ?, answer_key = ?, saved = ? WHERE id = ?",
                *(work.code, json.dumps(_read_key(old_key) | key), now(), attempt),
            )
        return work

    def rewrite(self, attempt: Attempt, work: Work, key: AnswerKey) -> None:
        """Store an attempt that has been marked again, in the transaction that read it."""
        sql = "UPDATE attempts SET code = ?, answer_key = ? WHERE id = ?"
        self._db.write(sql, work.code, json.dumps(attempt.key | key), attempt.id)

    def seed(self, pupil: Pupil, lesson: str) -> str:
        """That of the numbers which the pupil now has in class."""
        rows = self._db.read(f"SELECT seed {_LATEST}", pupil.id, lesson)
        return rows[0][0] if rows else pupil.seed

    def feedback(self, pupil: Pupil, lesson: str) -> dict[str, Marked]:
        """What the teacher has given that attempt."""
        sql = f"SELECT * FROM marks WHERE attempt = (SELECT attempts.id {_LATEST})"
        return {question: Marked(*it) for _, question, *it in self._db.read(sql, pupil.id, lesson)}

    def retake(self, assignment: Assignment, pupil: Pupil) -> bool:
        """Give fresh numbers, unless the pupil has not touched theirs. False if nothing changed."""
        with self._db.transaction():
            sql = "SELECT code FROM attempts WHERE assignment = ? AND pupil = ?"
            rows = self._db.read(f"{sql} ORDER BY number", assignment.id, pupil.id)
            used = [not _is_blank(code) for (code,) in rows]
            was_closed = self._assignments.is_closed_to(assignment, pupil.id)
            self._db.write("INSERT OR IGNORE INTO retakes VALUES (?, ?)", assignment.id, pupil.id)
            is_waiting = self.seed(pupil, assignment.lesson) != pupil.seed and not used[-1]
            if is_waiting or not any(used):
                return was_closed
            seed = f"{pupil.seed} #{len(rows) + 1}"
            self.keep(pupil, Work(assignment.lesson, assignment.title, seed, now(), seed), {})
        return True

    def allow(self, attempt: int) -> None:
        self._db.write("UPDATE attempts SET allowed = 1 WHERE id = ?", attempt)

    def owner(self, class_id: int, work: Work) -> int | None:
        """The pupil who has another copy of this very work, whatever name it now goes by."""
        rows = self._db.read(
            "SELECT pupil, seed FROM starts JOIN attempts ON attempts.id = attempt"
            " JOIN assignments ON assignments.id = assignment"
            " WHERE started = ? AND class_id = ? AND lesson = ?",
            *(work.started, class_id, work.lesson),
        )
        return next((pupil for pupil, seed in rows if seed_key(seed) == seed_key(work.seed)), None)

    def count(self, pupil: Pupil) -> int:
        """How many of a pupil's attempts and games hold anything, or cannot be read."""
        codes = self._db.read("SELECT code FROM attempts WHERE pupil = ?", pupil.id)
        games = self._db.read("SELECT 1 FROM games WHERE pupil = ?", pupil.id)
        games += self._db.read(f"SELECT 1 FROM entrants WHERE pupil = ? AND {HAS_BOWLED}", pupil.id)
        return len(games) + sum(not _is_blank(code) for (code,) in codes)

    def move(self, source: Pupil, target: Pupil, only: Work | None = None) -> None:
        """Give one pupil's attempts to another: all with their games, or `only` that one."""
        with self._db.transaction():
            sql = f"SELECT assignment, id, code FROM attempts WHERE pupil = ? AND (? OR {_STARTED})"
            which = source.id, only is None, only and only.started
            for assignment, attempt, code in self._db.read(f"{sql} ORDER BY number", *which):
                if only is None and _is_blank(code):
                    continue  # It would take the place of the numbers that they are working on.
                sql = f"UPDATE attempts SET pupil = ?2, number = {_NEXT} WHERE id = ?3"
                self._db.write(sql, assignment, target.id, attempt)
            if only is None:
                # A pupil has one game in a round: the target's, unless it is not begun.
                sql = f"UPDATE OR REPLACE entrants SET pupil = ?1 WHERE pupil = ?2 AND {_UNBEGUN}"
                self._db.write(sql, target.id, source.id)
                for table in ("games", "excused", "retakes"):
                    sql = f"UPDATE OR IGNORE {table} SET pupil = ? WHERE pupil = ?"
                    self._db.write(sql, target.id, source.id)
                self._pupils.forget(source, heir=target)

    def mark(self, attempt: int, question: str, points: int | None, draft: int) -> None:
        """Give an answer a mark, or with None take it away."""
        self._db.write(
            "INSERT INTO marks VALUES (?1, ?2, ?3, ?4, '')"
            " ON CONFLICT (attempt, question) DO UPDATE SET points = ?3, draft = ?4",
            *(attempt, question, points, draft),
        )

    def comment(self, attempt: int, question: str, words: str) -> None:
        self._db.write(
            "INSERT INTO marks VALUES (?1, ?2, NULL, 0, ?3)"
            " ON CONFLICT (attempt, question) DO UPDATE SET comment = ?3",
            *(attempt, question, words),
        )

    def add_game(self, assignment: int, pupil: Pupil, code: str) -> None:
        """A game that was finished outside any lesson's work."""
        self._db.write("INSERT OR IGNORE INTO games VALUES (?, ?, ?)", assignment, pupil.id, code)

    def games(self, assignment: int) -> list[tuple[int, str]]:
        """Those that were added, each with its pupil's id."""
        return self._db.read("SELECT pupil, code FROM games WHERE assignment = ?", assignment)

    def _find(self, assignment: int, pupil: Pupil, work: Work, source: str) -> tuple[int, str, str]:
        for seed, attempt, code, key in self._db.read(
            "SELECT seed, id, code, answer_key FROM attempts WHERE assignment = ? AND pupil = ?"
            f" AND source = ? ORDER BY {_STARTED} DESC, number DESC",
            *(assignment, pupil.id, source, work.started),
        ):
            if seed_key(seed) == seed_key(work.seed):
                return attempt, code, key
        sql = "SELECT seed, code FROM attempts WHERE assignment = ? AND pupil = ? AND allowed"
        rows = self._db.read(sql, assignment, pupil.id)
        dealt = {seed_key(seed): not _is_blank(code) for seed, code in rows}
        allowed = source == "class" or seed_key(work.seed) in dealt or not any(dealt.values())
        added = self._db.write(
            "INSERT INTO attempts (assignment, pupil, number, source, seed, code, saved, allowed)"
            f" VALUES (?1, ?2, {_NEXT}, ?3, ?4, '', 0, ?5)",
            *(assignment, pupil.id, source, work.seed, allowed),
        )
        return added, work.code, "{}"

    def _backed_up(self, attempt: int, work: Work) -> Work | None:
        """The latest copy of damaged work that a backup holds whole."""
        rows = backups.search(self._db, "SELECT code FROM attempts WHERE id = ?", attempt)
        copies = filter(None, (read_code(code) for (code,) in rows))
        return next((it for it in copies if (it.lesson, it.seed) == (work.lesson, work.seed)), None)


@lru_cache(maxsize=4096)  # A board reads the same codes every second.
def read_code(code: str) -> Work | None:
    """None if the code is damaged."""
    with suppress(BowlingError):
        return Work.from_code(code)
    return None


def _is_blank(code: str) -> bool:
    work = read_code(code)
    return work is not None and not work.events


def _read_key(text: str) -> AnswerKey:
    """A damaged key is written again at the pupil's next answer."""
    with suppress(json.JSONDecodeError):
        return dict(json.loads(text))
    return {}
