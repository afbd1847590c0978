import multiprocessing
import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bowling_nb import BowlingError, Work
from bowling_nb.classbook import backups, class_file, schema
from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.results import ClassResults
from tests.board.simulated import keep, worked

STORED = Path(__file__).parents[1] / "data/class-book-v1.sql"


@pytest.fixture
def book(tmp_path):
    with closing(ClassBook(tmp_path)) as book:
        yield book


@pytest.fixture
def group(book):
    return book.classes.all()[0]


def test_the_class_chosen_last_is_first_and_there_is_always_one(book):
    (first,) = book.classes.all()
    second = book.classes.add("9B")
    for group in (first, second, first):
        book.classes.choose(group.id)
        assert book.classes.all()[0] == group
    assert book.classes.find(f" {second.code[:3].lower()}-{second.code[3:]}") == second
    with pytest.raises(BowlingError, match="Give the class a name"):
        book.classes.rename(first.id, " ")
    with pytest.raises(BowlingError, match="already have a class"):
        book.classes.rename(first.id, "9b")
    for group in (first, second):
        book.classes.delete(group)
    assert book.classes.all()[0].id not in (first.id, second.id)


def test_a_name_and_its_code_get_in_from_anywhere_and_nothing_is_guessed(book, group):
    pupils = book.pupils
    zoe, accented = (pupils.enrol(group.id, name, "first") for name in ("Zoe O'Test", "Zoë O’Test"))
    for pupil in (zoe, accented):
        for name in ("ZOE OTEST", "o'test, zoë", "Zoe"):
            assert pupils.identify(group.id, name, f" {pupil.code.lower()} ") == pupil
    for name, code in [("Zoe O'Test", ""), ("Bo", zoe.code), ("Zoe O'Test", "é"), ("", zoe.code)]:
        assert pupils.identify(group.id, name, code) is None
    pupils.let_in(zoe, accented)
    assert pupils.identify(group.id, "zoe otest", "") is None
    pupils.sign_in(pupils.identify(group.id, "zoe o'test", ""), "second")
    assert book.whereabouts(zoe.id, "first") is None
    assert pupils.identify(group.id, "zoe o'test", "") is None
    pupils.reset_code(zoe)
    assert book.whereabouts(zoe.id, "second") is pupils.identify(group.id, "Zoe", zoe.code) is None


def test_a_label_outlasts_a_rename_and_is_never_given_again(book, group):
    ann, bo = (keep(book, group, worked(name)) for name in ("Ann", "Bo"))
    with pytest.raises(BowlingError, match="Another pupil"):
        book.pupils.rename(ann, "bo")
    book.pupils.rename(ann, "Zed")
    book.pupils.remove(bo)
    book.pupils.add(group.id, "Cy")
    assert [(it.name, it.label) for it in book.pupils.of(group.id)] == [("Zed", 1), ("Cy", 3)]
    assert [(it.pupil.name, it.work.seed) for it in book.attempts.of(group.id)[0]] == [
        ("Zed", "Ann")
    ]


def test_marks_outlast_more_work_and_other_numbers_are_another_attempt(book, group):
    ann = keep(book, group, session := worked("Ann"))
    ((first,), _) = book.attempts.of(group.id)
    for question, points in [("a", 0), ("b", 2), ("b", None)]:
        book.attempts.mark(first.id, question, points, 7)
    keep(book, group, session)
    book.attempts.keep(ann, other := worked("Annie").work, {})
    again, second = book.attempts.of(group.id)[0]
    assert {name: it.points for name, it in again.marks.items()} == {"a": 0, "b": None}
    assert (again.work, second.number, second.work.events) == (first.work, 2, other.events)


def test_a_write_by_anyone_is_a_change_and_a_read_is_not(book, group, tmp_path):
    with closing(ClassBook(tmp_path)) as other:
        for writer in (book, other):
            before = book.changes()
            ClassResults(writer, group.id)
            assert book.changes() == before
            writer.hide_names(writer is other)
            assert book.changes() != before


def test_a_damaged_saved_class_is_never_blamed_on_the_book(book, group):
    keep(book, group, worked("Ann"))
    data, page = class_file.save(book, group), 4096
    for start in range(0, len(data), page):
        with pytest.raises(BowlingError, match=r"^This (saved class|file is not one class)"):
            class_file.open_into(book, data[:start] + b"\xff" * page + data[start + page :])
    assert book.classes.all() == [book.classes.get(group.id)]


@pytest.fixture
def version_1(tmp_path):
    """The stored sample, with a pupil whose name now matches another's, and some damaged work."""
    with closing(sqlite3.connect(path := tmp_path / "bowling-class.sqlite")) as db:
        db.executescript(STORED.read_text("utf-8"))
        for id, name in {2: "Sam O'Test", 3: "Sam O’Test", 9: "Gone"}.items():
            row = id, name, name, id, name.casefold()
            db.execute("INSERT INTO pupils VALUES (?, 1, ?, ?, ?, NULL, 0, ?)", row)
        db.execute("DELETE FROM pupils WHERE id = 9")
        db.execute("INSERT INTO work VALUES (2, 'hook', '06_hook.ipynb', 'BN1-W-X', '{', 0, '{')")
        db.commit()
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


def test_a_book_of_version_1_opens_whole_after_a_backup(version_1, book):
    before = dump(version_1)
    group = book.classes.find("AV2YCQ")
    results = ClassResults(book, group.id)
    (lesson,) = (it for it in results.lessons.values() if it.attempts)
    (attempt,) = lesson.every
    assert (group.name, group.on_screen, lesson.assignment.hold) == ("9B", "01_scoring.ipynb", 3)
    assert (attempt.pupil.name, attempt.work.seed, attempt.work.solved) == ("Seat 7", "Ünal 李", 2)
    assert (attempt.points("own_words"), attempt.key["exercise:total"]["key"]) == (2, "50")
    assert (attempt.number, attempt.pupil.browser) == (1, "a-browser")
    assert [q.item.id for q in lesson.listed("exercise")] == [
        i.id for i in attempt.work.listed("exercise")
    ]
    assert [pupil.id for pupil, _ in results.damaged] == [2]
    assert [
        book.pupils.register(1).called(name)[0].id for name in ("sam o'test", "SAM O’TEST")
    ] == [2, 3]
    assert book.pupils.add(1, "New").id == 10
    assert list(map(dump, backups.listed(version_1))) == [before]
    book.pupils.remove(attempt.pupil)
    assert all(b"Seat 7" not in file.read_bytes() for file in version_1.parent.rglob("*.sqlite"))


@pytest.mark.parametrize("pupil", [1, 3], ids=["the only pupil with work", "another pupil"])
def test_a_page_that_was_cut_short_in_version_1_retires_no_question(version_1, book, pupil):
    with closing(sqlite3.connect(version_1)) as db, db:
        ((code, saved),) = db.execute("SELECT code, saved FROM work WHERE pupil_id = 1")
        whole = Work.from_code(code)
        first = whole.items[0]._replace(listed=whole.events[-1].at + 1)
        cut_short = (whole if pupil == 1 else replace(whole, events=())).plus(items=[first])
        row = pupil, cut_short.code, saved + 1
        db.execute("REPLACE INTO work VALUES (?, 'scoring', 'gone.ipynb', ?, '{}', ?, '{}')", row)
    (lesson,) = (it for it in ClassResults(book, 1).lessons.values() if it.attempts)
    assert lesson.questions
    assert not any(question.old for question in lesson.questions)


def upgrade_and_die(folder):
    schema.UPGRADES.append(lambda db: (db.write("PRAGMA cache_size = 1"), os._exit(9)))
    ClassBook(folder).classes.all()


def test_an_upgrade_that_fails_or_is_killed_leaves_the_book_as_it_was(version_1, monkeypatch):
    before = dump(version_1)
    child = multiprocessing.get_context("spawn").Process(
        target=upgrade_and_die, args=[version_1.parent]
    )
    child.start()
    child.join()
    assert (child.exitcode, dump(version_1)) == (9, before)
    with closing(ClassBook(version_1.parent)) as book:
        with monkeypatch.context() as patch:
            patch.setattr(schema, "read_code", lambda code: book.db.write("no such statement"))
            with pytest.raises(BowlingError, match="Could not"):
                book.classes.all()
        assert dump(version_1) == before
        assert book.classes.all()[0].name == "9B"
