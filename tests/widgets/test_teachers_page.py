"""The teacher's jobs through a term, on the live board."""

import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from html import unescape

import nbformat
import pytest

import bowling_nb as bn
from bowling_nb.classbook import backups, reports
from bowling_nb.classbook.book import ClassBook
from bowling_nb.commands.class_server import lessons
from bowling_nb.course.events import Event
from bowling_nb.lessons import built_in
from bowling_nb.widgets.board.live_board import live_board
from bowling_nb.widgets.lesson import survey
from tests.board.simulated import keep, pupil_called, session_of, worked
from tests.widgets.driving import send, set_controls, slot
from tests.widgets.test_class_board import text
from tests.widgets.test_work_board import book, download, drop, id_of, live, press, tab  # noqa: F401

# ruff: noqa: F811  The fixtures above are these tests' arguments.

CELLS = [
    'import bowling_nb as bn\nlesson = bn.new_lesson("Quiz", id="quiz")',
    'lesson.ask(bn.Number("2 + 3?", answer=5, mistakes=[(6, "Add.")], working="5.", id="sum"))',
    'lesson.ask(bn.Pick("Which?", options=["N", "J"], answer="J", id="unit"))',
    'lesson.ask(bn.Written("Why?", id="why"))',
]


def write(folder, cells, name="quiz.ipynb"):
    nbformat.write(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), folder / name
    )


def did(name, total=(), unit=(), why="", helped=False):
    session = session_of(name, survey.survey(tuple(CELLS)).plan)
    if helped:
        session.show_working("sum")
    for question, answers in {"sum": total, "unit": unit}.items():
        for answer in answers:
            session.answer(question, str(answer))
    session.write("why", why)
    return session


def confirm(board, action, value, **controls):
    assert send(board, action, value=value) == set_controls(board, **controls) == ""
    return send(board, "confirm")


def assign(board, state, due="", homework=False):
    assert confirm(board, "assign", "quiz.ipynb", state=state, due=due, homework=homework) == ""


def totals(board):
    return {row[0]: row[1] for row in download(board, "school.csv")[1:]}


@pytest.fixture
def board(live, book, tmp_path):
    write(tmp_path, CELLS)
    board, group = live(), book.classes.all()[0]
    for session in [
        did("Ann", [6, 5], ["J"], "Because"),
        did("Bo", [5], ["N", "J"], helped=True),
        did("Cy", [6]),
    ]:
        keep(book, group, session, "quiz.ipynb")
    pupil_called(book, group, "Di")
    send(board, "tab", value="marks")
    return board


def test_marks_follow_the_rules(board, book):
    assert totals(board) == {"Ann": "2", "Bo": "0", "Cy": "0", "Di": ""}
    send(board, "mark", **press(board, "Ann", 1))
    assert tab(board, "marks").endswith("Ann 3/4 Bo 0/4 Cy 0/4 Di –")
    for due, missing in [(date.today(), ""), (date.today() - timedelta(1), "0")]:
        assign(board, "open", str(due))
        assert totals(board)["Di"] == missing
    assign(board, "closed")
    send(board, "results", value="quiz.ipynb")
    assert totals(board)["Di"] == "0"
    send(board, "excuse", value=id_of(board, "Di"))
    assert totals(board)["Di"] == ""
    assign(board, "none")
    assert "nothing" in send(board, "gradebook", value="all.csv")
    assign(board, "open")
    assert [row[:3] for row in download(board, "all.csv")[1:3]] == [
        ["Ann", "3", "4"],
        ["Bo", "0", "4"],
    ]
    group = book.classes.all()[0]
    (report,) = reports.of_pupil(book, group, pupil_called(book, group, "Ann"))
    assert report.facts == ["Done", "Your mark is 3 of 4"]


def test_a_changed_key_changes_the_marks_of_pupils_who_never_come_back(board, book, tmp_path):
    write(
        tmp_path,
        [CELLS[0], CELLS[1].replace('answer=5, mistakes=[(6, "Add.")]', "answer=6"), CELLS[3]],
    )
    lessons.list_in(book, tmp_path)
    assert tab(board, "marks").endswith("Ann 1/1 ✎ Bo 0/1 Cy 1/1 Di –")


def test_homework_is_marked_afresh_and_never_alters_work_done_in_class(board, book):
    before = [it.work for it in book.attempts.of(1)[0]]
    forged = did("Di", [], ["J"]).work.plus([Event(1, "right", "sum", "99")])
    second_numbers = replace(did("Robert", [5], ["J"]).work, pupil="bo")
    works = [did("CY", [5], ["J"]).work, forged, second_numbers, did("Nobody", [5]).work]
    files = {f"{n}.txt": work.code for n, work in enumerate(works)}
    for _ in range(2):
        assert drop(board, files) == ""
    assert "1 piece of work to place." in slot(board, "taken")
    assert "“Quiz” is not set as homework" in slot(board, "unplaced")
    assert totals(board) == {"Ann": "2", "Bo": "0", "Cy": "0", "Di": ""}
    assign(board, "open", homework=True)
    assert totals(board) == {"Ann": "2", "Bo": "0", "Cy": "2", "Di": "1"}
    assert "not set as homework" not in slot(board, "unplaced")
    assert "Bo handed in “Quiz” with a second set of numbers." in slot(board, "unplaced")
    send(board, "results", value="quiz.ipynb")
    assert board._view.lesson.attempts[id_of(board, "Bo")].source == "class"
    send(board, "pupil", value=id_of(board, "Bo"))
    send(board, "allow", value=re.search(r'"allow" value="(\d+)', slot(board, "close_up"))[1])
    (waiting,) = book.unplaced.of(1)
    assert "Choose a pupil" in confirm(board, "place", waiting)
    assert confirm(board, "place", waiting, whose=str(id_of(board, "Ann"))) == ""
    send(board, "tab", value="marks")
    drop(board, files)
    assert (totals(board)["Bo"], book.unplaced.of(1)) == ("2", {})
    attempts = book.attempts.of(1)[0]
    assert [it.work for it in attempts if it.source == "class"] == before
    assert len(attempts) == 7


def test_codes_that_come_before_their_lesson_is_set_are_named_and_then_marked_afresh(board, book):
    work = session_of("Ann", built_in("guide_line")).work
    forged = work.plus([Event(1, "right", work.listed("exercise")[0].id, "nonsense")])
    drop(board, {"ann.txt": forged.code})
    assert f"“{work.title}” is not set as homework" in slot(board, "unplaced")
    assert confirm(board, "assign", "03_guide_line.ipynb", state="open", homework=True) == ""
    assert "not set as homework" not in slot(board, "unplaced")
    (attempt,) = (it for it in book.attempts.of(1)[0] if it.work.lesson == work.lesson)
    assert (forged.solved, attempt.work.solved) == (1, 0)


def test_the_grid_keeps_homework_when_its_pupil_carries_on_in_class(board, book):
    assign(board, "open", homework=True)
    drop(board, {"cy.txt": did("Cy", [5]).work.code})
    keep(book, book.classes.all()[0], did("Cy", [], ["J"]), "quiz.ipynb")
    send(board, "results", value="quiz.ipynb")
    assert board._view.lesson.attempts[id_of(board, "Cy")].work.solved == 2


def test_work_stops_waiting_when_it_comes_again_for_a_pupil_who_has_joined(board, book):
    assign(board, "open", homework=True)
    session = did("Eve", [5])
    early = session.work.code
    session.answer("unit", "J")
    drop(board, {"eve.txt": session.work.code})
    pupil_called(book, book.classes.all()[0], "Eve")
    drop(board, {"eve.txt": early})
    assert (totals(board)["Eve"], book.unplaced.of(1)) == ("2", {})


def test_a_comment_reaches_all_who_made_one_mistake_and_nobody_else(board, book):
    send(board, "tab", value="grid")
    send(board, "question", value="exercise:sum")
    answers = json.loads(unescape(re.search('data-comment="(.*?)"', slot(board, "close_up"))[1]))
    assert send(board, "comment", answers=answers, words="<b>Add</b>, Ann") == ""
    heard = {it.name: book.attempts.feedback(it, "quiz") for it in book.pupils.of(1)}
    assert [name for name, feedback in heard.items() if feedback] == ["Ann", "Cy"]
    assert heard["Cy"]["exercise:sum"].comment == "<b>Add</b>, Ann"
    set_controls(board, hide=True)
    assert "&lt;b&gt;Add&lt;/b&gt;, [name]" in slot(board, "close_up")


def test_a_comment_to_a_group_leaves_a_personal_one_alone(board, book):
    ann, _, cy = book.attempts.of(1)[0]
    book.attempts.comment(ann.id, "exercise:sum", "Just for you")
    send(board, "tab", value="grid")
    send(board, "question", value="exercise:sum")
    (answers,) = re.findall('data-comment="([^"]*)" value=""', slot(board, "close_up"))
    send(board, "comment", answers=json.loads(unescape(answers)), words="Add")
    heard = [book.attempts.feedback(it.pupil, "quiz")["exercise:sum"].comment for it in (ann, cy)]
    assert heard == ["Just for you", "Add"]


def test_namesakes_are_told_apart_and_a_later_list_neither_renames_nor_multiplies(board, book):
    send(board, "tab", value="pupils")
    files = {"a.csv": "Name,ID\nSam Lee,009\nSam Lee,010"}
    drop(board, files)
    assert "Sam Lee (009) Sam Lee (010)" in text(slot(board, "register"))
    assert "2 pupils who could be" in drop(board, {"b.csv": "Name,Email\nSam Lee,s@x.example"})
    book.pupils.rename(book.pupils.of(1)[-1], "Sammy")
    drop(board, files)
    assert [it.name for it in book.pupils.of(1)][4:] == ["Sam Lee", "Sammy"]


def test_a_retake_has_fresh_numbers_and_the_best_attempt_counts(board, book):
    assert confirm(board, "retake", 0) == ""
    assert "Nobody needs one" in confirm(board, "retake", 0)
    seeds = {it.name: book.attempts.seed(it, "quiz") for it in book.pupils.of(1)}
    assert seeds == {"Ann": "Ann #2", "Bo": "Bo #2", "Cy": "Cy #2", "Di": "Di"}
    for pupil, answer in zip(book.pupils.of(1), (7, 5), strict=False):
        book.attempts.keep(pupil, did(seeds[pupil.name], [answer]).work, {})
    send(board, "cancel")
    assert totals(board) == {"Ann": "2", "Bo": "1", "Cy": "0", "Di": ""}


def test_a_retake_opens_a_closed_lesson_to_one_pupil_until_it_is_closed_again(board, book):
    def let_in():
        group = book.classes.get(1)
        return [
            it.name
            for it in book.pupils.of(1)
            if book.assignments.may_open(group, "quiz.ipynb", it.id)
        ]

    assign(board, "closed")
    send(board, "results", value="quiz.ipynb")
    assert confirm(board, "retake", id_of(board, "Cy")) == ""
    assert (let_in(), totals(board)["Di"]) == (["Cy"], "0")
    assign(board, "closed")
    assert let_in() == []


def test_the_schools_gradebook_gets_no_total_that_marking_will_raise(board, book):
    keep(book, book.classes.get(1), did("Di", [5], why="Unread"), "quiz.ipynb")
    assert totals(board)["Di"] == "1"
    send(board, "mark", **press(board, "Ann", 1))
    assert totals(board) == {"Ann": "3", "Bo": "0", "Cy": "0", "Di": ""}


def test_removing_a_pupil_wipes_from_the_backups_whoever_was_merged_into_them(board, book):
    backups.make(book.path)
    (backup,) = backups.listed(book.path)
    ann, bo, cy, _ = book.pupils.of(1)
    book.attempts.move(ann, bo)
    book.attempts.move(bo, cy)
    book.pupils.remove(cy)
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT name FROM pupils").fetchall() == [("Di",)]


def test_two_pupils_merge_and_nothing_of_either_is_lost(board, book):
    send(board, "mark", **press(board, "Ann", 2))
    assert confirm(board, "merge", id_of(board, "Ann"), other=str(id_of(board, "Cy"))) == ""
    assert totals(board) == {"Bo": "0", "Cy": "4", "Di": ""}
    assert len(book.attempts.of(1)[0]) == 3


def test_a_name_that_was_merged_away_is_still_hidden(board, book):
    for gone in ("Ann", "Di"):  # One has work, and one has none.
        assert confirm(board, "merge", id_of(board, gone), other=str(id_of(board, "Cy"))) == ""
    set_controls(board, hide=True)
    assert board._view.names.within("Ann and Di told me") == "[name] and [name] told me"


def test_a_question_with_a_name_goes_when_another_page_hides_the_names(board, book):
    send(board, "rename", value=id_of(board, "Ann"))
    assert "Ann" in slot(board, "asking")
    book.hide_names(True)
    send(board, "continue")
    assert "Ann" not in repr([board._page, board._values])


def test_a_class_saved_as_one_file_opens_on_another_laptop(board, book, tmp_path):
    send(board, "mark", **press(board, "Ann", 2))
    keep(book, book.classes.add("Secret"), worked("Stranger"))
    book.classes.choose(1)
    sent = []
    send(board, "tab", value="pupils")
    board.send = lambda content, buffers: sent.append((content["name"], buffers[0]))
    send(board, "class_file")
    ((name, data),) = sent
    assert (name, b"Stranger" in data, b"browser of" in data) == (
        "My class class.sqlite",
        False,
        False,
    )
    wanted = download(board, "all.csv")
    with closing(live_board(str(tmp_path / "other"), "")) as other:
        send(other, "tab", value="pupils")
        for content, error in [(data[:5000], "cannot be opened"), (data, ""), (data, "")]:
            assert error in send(other, "piece", [content], upload="u", start=0, size=len(content))
        assert text(slot(other, "group")) == "Class My class My class (2) My class (3)"
        assert download(other, "all.csv") == wanted
    with closing(ClassBook(tmp_path / "other")) as copy:
        assert copy.classes.find(book.classes.get(1).code).name == "My class (2)"


def test_the_library_plans_without_moving_the_class(live, book, tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MOST_SECONDS", 0.5)
    write(
        tmp_path,
        [*CELLS[:2], 'lesson.ask(bn.Pick("?", options=["a", "b"], answer="c"))'],
        "slip.ipynb",
    )
    write(tmp_path, [CELLS[0], "while True: pass"], "stuck.ipynb")
    write(tmp_path, [f"open({str(tmp_path / 'ran')!r}, 'w').close()"], "scratch.ipynb")
    board, sent = live(), []
    library = text(slot(board, "library"))
    assert not (tmp_path / "ran").exists()
    for words in (
        "Rules with three branches · 6.EE.B.5",
        "is not among the options",
        "still running",
    ):
        assert words in library
    board.send = lambda content, buffers: sent.append(buffers[0].decode())
    for action, notebook in [
        ("notes", "01_scoring.ipynb"),
        ("sheet", "slip.ipynb"),
        ("key", "slip.ipynb"),
    ]:
        assert send(board, action, value=notebook) == ""
    assert ["<table" in sent[0], "2 + 3?" in sent[1], "Add." in sent[1], "Add." in sent[2]] == [
        1,
        1,
        0,
        1,
    ]
    assert book.assignments.of(1) == []
    assert bn.lesson("scoring")._environment.on_page is False


def test_a_refused_list_changes_nothing_and_codes_show_only_when_asked(board, book):
    send(board, "tab", value="pupils")
    before = book.changes()
    assert "no class list" in drop(board, {"a.csv": "Speed,Time\n1,2"})
    assert book.changes() == before
    assert confirm(board, "paste", 1, names="ann\nEd") == ""
    codes = [pupil.code for pupil in book.pupils.of(1)]
    assert len(codes) == 5
    assert not any(code in str(board.get_state()) for code in codes)
    set_controls(board, codes=True)
    assert all(code in slot(board, "register") for code in codes)
