import textwrap
from contextlib import closing
from dataclasses import replace
from itertools import permutations

import pytest

import bowling_nb as bn
from bowling_nb.classbook import homework
from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.handed_in import Found
from bowling_nb.classbook.imports import import_work
from bowling_nb.course.events import Event
from tests.board.sheets import as_text, as_workbook
from tests.board.simulated import worked

ANN, BO = worked("Ann").work, worked("Bo").work
FORM = [["Timestamp", "Name", "Code"], ["10:11", "Ann", ANN.code], ["10:12", "Bo", BO.code]]


def read(tmp_path, data):
    (tmp_path / "form.csv").write_bytes(data)
    return bn.read_work(tmp_path / "form.csv")


@pytest.mark.parametrize(
    "data",
    [
        as_text(FORM).encode(),
        as_text(FORM).encode("utf-16"),
        as_text(FORM).lower().encode(),
        as_workbook(FORM),
        f"Here it is: {ANN.code}. Thanks!\n\n{BO.code}".encode(),
        "\n\n".join("\n".join(textwrap.wrap(w.code, 72)) for w in (ANN, BO)).encode(),
    ],
    ids=["csv", "utf-16", "lower case", "xlsx", "prose", "wrapped by mail"],
)
def test_work_is_found_however_it_was_saved(tmp_path, data):
    handed_in = read(tmp_path, data)
    assert (handed_in.works, handed_in.problems) == ([ANN, BO], [])


def test_each_row_without_sound_work_says_whose_it_is(tmp_path):
    rows = [FORM[0], ["10:10", "Cy", "I lost it"], FORM[1], ["10:12", "Bo", BO.code[:-9]]]
    handed_in = read(tmp_path, as_text(rows).encode())
    assert handed_in.works == [ANN]
    assert [(trouble.where, trouble.beside) for trouble in handed_in.problems] == [
        ("form.csv, row 2", "10:10, Cy, I lost it"),
        ("form.csv, row 4", "10:12, Bo"),
    ]


def test_copies_of_one_pupils_work_become_one_even_after_a_rename(tmp_path):
    session = worked("Ann")
    early = session.work
    session.rename("Anna")
    session.guess(next(iter(session.plan.predictions)), "I changed my mind")
    for codes in ([early.code, session.work.code], [session.work.code, early.code]):
        handed_in = read(tmp_path, "\n".join(codes).encode())
        assert (handed_in.works, handed_in.problems) == ([session.work], [])


def test_two_starts_under_one_name_are_pointed_out(tmp_path):
    (trouble,) = read(tmp_path, f"{ANN.code}\n{worked('ann').work.code}".encode()).problems
    assert "started the lesson twice" in trouble.message


@pytest.mark.parametrize("way", ["read_work", "the board", "homework"])
def test_a_namesake_who_renames_and_hands_in_again_is_apart_in_any_order(tmp_path, way):
    namesake = replace(ANN, started=ANN.started + 1, events=(Event(9, "wrong", "total", "1"),))
    for works in permutations([ANN, namesake, namesake.named("Ann B", ANN.started + 2)]):
        with closing(ClassBook()) as book:
            class_id = book.classes.all()[0].id
            if way == "read_work":
                handed_in = read(tmp_path, "\n".join(work.code for work in works).encode())
                assert not handed_in.problems
            elif way == "the board":
                assert not list(import_work(book, class_id, [Found(it, "form") for it in works]))
            else:
                for name in ("Ann", "Ann B"):
                    book.pupils.add(class_id, name)
                assert not homework.take_in(book, class_id, works)
            in_book = [attempt.work for attempt in book.attempts.of(class_id)[0]]
        kept = {it.pupil: it.events for it in in_book or handed_in.works}
        assert kept == {"Ann": ANN.events, "Ann B": namesake.events}


def test_a_second_start_that_was_renamed_to_the_first_is_merged_in_any_order(tmp_path):
    for works in permutations([ANN, BO, BO.named("Ann", BO.started + 1)]):
        handed_in = read(tmp_path, "\n".join(work.code for work in works).encode())
        assert ([work.pupil for work in handed_in.works], len(handed_in.problems)) == (["Ann"], 1)


def test_a_folder_gives_all_its_work_and_names_each_file_that_has_none(tmp_path):
    (tmp_path / "Bo").mkdir()
    files = {"ann.txt": ANN.code, "Bo/work.txt": BO.code, "a.pdf": "%PDF-1", "b.txt": "Hi"}
    for name, text in {**files, ".hidden": "x"}.items():
        (tmp_path / name).write_text(text)
    handed_in = bn.read_work(tmp_path)
    assert {work.pupil for work in handed_in.works} == {"Ann", "Bo"}
    assert [trouble.where for trouble in handed_in.problems] == ["a.pdf", "b.txt"]


def test_what_cannot_be_read_at_all_is_refused(tmp_path):
    for path, cause in [(tmp_path, "no files"), (tmp_path / "x", "no file"), (7, "path must")]:
        with pytest.raises(bn.BowlingError, match=cause):
            bn.read_work(path)
