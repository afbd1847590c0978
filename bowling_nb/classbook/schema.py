"""The class book's tables, with an upgrade for each version. A released one never changes."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bowling_nb.classbook.assignments import FIRST, Assignments
from bowling_nb.classbook.attempts import read_code
from bowling_nb.classbook.classes import Classes, new_code
from bowling_nb.classbook.pupils import CODE_LENGTH
from bowling_nb.course.database import Database, Upgrade
from bowling_nb.course.events import Item
from bowling_nb.course.work import Work

# `starts` knows a renamed copy of an attempt. `merged` lets a removal reach the backups' old ids.
_VERSION_2 = """
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, code TEXT NOT NULL UNIQUE,
    on_screen TEXT NOT NULL DEFAULT '', chosen INTEGER NOT NULL, labels INTEGER NOT NULL DEFAULT 0,
    headings TEXT);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL, seed TEXT NOT NULL, label INTEGER NOT NULL, browser TEXT,
    renamed INTEGER NOT NULL DEFAULT 0, code TEXT NOT NULL, let_in INTEGER NOT NULL DEFAULT 0,
    place INTEGER, identifiers TEXT NOT NULL DEFAULT '{}');
CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    notebook TEXT NOT NULL, lesson TEXT NOT NULL, title TEXT NOT NULL DEFAULT '',
    edition TEXT NOT NULL DEFAULT '', state TEXT NOT NULL DEFAULT '', due TEXT NOT NULL DEFAULT '',
    homework INTEGER NOT NULL DEFAULT 0, hold INTEGER, paused INTEGER NOT NULL DEFAULT 0);
CREATE TABLE questions (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    kind TEXT NOT NULL, id TEXT NOT NULL, title TEXT NOT NULL, place INTEGER NOT NULL,
    listed INTEGER NOT NULL, retired INTEGER NOT NULL, PRIMARY KEY (assignment, kind, id));
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    number INTEGER NOT NULL, source TEXT NOT NULL, seed TEXT NOT NULL,
    code TEXT NOT NULL, answer_key TEXT NOT NULL DEFAULT '{}', saved INTEGER NOT NULL,
    allowed INTEGER NOT NULL DEFAULT 1);
CREATE INDEX attempts_at ON attempts (assignment, pupil);
CREATE TABLE starts (
    started INTEGER NOT NULL, attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    PRIMARY KEY (started, attempt));
CREATE TABLE marks (
    attempt INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE, question TEXT NOT NULL,
    points INTEGER, draft INTEGER NOT NULL, comment TEXT NOT NULL,
    PRIMARY KEY (attempt, question));
CREATE TABLE excused (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, PRIMARY KEY (assignment, pupil));
CREATE TABLE retakes (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, PRIMARY KEY (assignment, pupil));
CREATE TABLE merged (
    heir INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    id INTEGER NOT NULL, seed TEXT NOT NULL);
CREATE TABLE unplaced (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    copy TEXT NOT NULL, code TEXT NOT NULL);
CREATE TABLE games (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE, code TEXT NOT NULL,
    PRIMARY KEY (assignment, pupil, code));
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    number INTEGER NOT NULL, kind TEXT NOT NULL, settings TEXT NOT NULL, frames INTEGER NOT NULL,
    teams INTEGER NOT NULL, starts INTEGER NOT NULL, state TEXT NOT NULL);
CREATE TABLE entrants (
    round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    pupil INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    team INTEGER NOT NULL, code TEXT NOT NULL, card TEXT NOT NULL, PRIMARY KEY (round, pupil))
"""


def _to_version_2(db: Database) -> None:
    """Version 1 had classes, pupils, and one row of work for each pupil and lesson."""
    if not db.read("SELECT 1 FROM sqlite_master WHERE name = 'work'"):
        db.run(_VERSION_2)
        return
    classes = db.read("SELECT id, name, code, notebook, chosen, labels, hold, paused FROM classes")
    pupils = db.read("SELECT id, class_id, name, seed, label, browser, renamed FROM pupils")
    works = db.read(
        "SELECT class_id, notebook, lesson, pupil_id, seed, code, paper, saved, marks"
        " FROM work JOIN pupils ON id = pupil_id ORDER BY saved"
    )
    ids_used = db.read("SELECT name, seq FROM sqlite_sequence")
    db.run(f"DROP TABLE work; DROP TABLE pupils; DROP TABLE classes; {_VERSION_2}")
    for row in ids_used:  # A browser keeps a pupil's work under their id.
        db.write("INSERT INTO sqlite_sequence VALUES (?, ?)", *row)
    for id, name, *rest in classes:
        row = id, Classes(db).free_name(name), *rest[:4]
        db.write("INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?, NULL)", *row)
    for row in pupils:  # A name that was released still needs no code, the next time.
        way_in = new_code(CODE_LENGTH), 0 if row[5] else 2**53
        db.write("INSERT INTO pupils VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, '{}')", *row, *way_in)
    assignments = Assignments(db)
    for class_id, notebook, lesson, pupil, seed, code, key, saved, marks in works:
        assignment, work = assignments.of_lesson(class_id, lesson, notebook), read_code(code)
        attempt = db.write(
            "INSERT INTO attempts VALUES (NULL, ?, ?, 1, 'class', ?, ?, ?, ?, 1)",
            *(assignment, pupil, seed, code, key, saved),
        )
        if work:
            listing = _believed(work, assignments.questions(assignment))
            assignments.note_questions(assignment, listing)
            db.write("INSERT INTO starts VALUES (?, ?)", work.started, attempt)
        if not work or work.events:
            assignments.assign(assignment, "closed")
        with suppress(json.JSONDecodeError):
            given = json.loads(marks)
            for name in (name for name in given if not name.startswith("at:")):
                latest = work.written_at(name) if work else 0
                row = attempt, f"written:{name}", given[name], given.get(f"at:{name}", latest)
                db.write("INSERT INTO marks VALUES (?, ?, ?, ?, '')", *row)
    for class_id, _, _, notebook, _, _, hold, paused in classes:
        if notebook or hold or paused or any(it.state for it in assignments.of(class_id)):
            assignments.set_pace(
                assignments.put_on_screen(class_id, notebook or FIRST), hold, paused
            )


def _believed(work: Work, known: Iterable[Item]) -> Work:
    """Version 1 also saved pages that were still loading, whose lists of questions are short.

    A list is whole if the pupil did something after it. Any other only adds to those `known`,
    and is dated 0 so that every whole list outranks it.
    """
    if work.events and work.events[-1].at >= work.items[0].listed:
        return work
    return replace(work, items=tuple(item._replace(listed=0) for item in [*known, *work.items]))


# A new file needs nothing of version 1.
UPGRADES: list[Upgrade] = [lambda db: None, _to_version_2]
