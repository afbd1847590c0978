"""Pupils' work on the board, live and from files."""

import csv
import io
import json
import re
import shutil
from contextlib import closing
from html import unescape
from pathlib import Path

import openpyxl
import pytest

import bowling_nb as bn
from bowling_nb.classbook.book import ClassBook
from bowling_nb.commands.class_server import lessons
from bowling_nb.course.events import Item, now
from bowling_nb.course.plan import Plan, digest
from bowling_nb.lessons import built_in
from bowling_nb.spreadsheets import tables
from bowling_nb.widgets.board.board import Board
from bowling_nb.widgets.board.live_board import live_board
from bowling_nb.widgets.board.section import Section
from bowling_nb.widgets.games.game_stage import GameStage
from bowling_nb.widgets.lesson import environment
from bowling_nb.widgets.lesson.class_environment import ClassEnvironment
from tests.board.sheets import as_text
from tests.board.simulated import keep, session_of, worked
from tests.widgets.driving import send, set_controls, slot, status
from tests.widgets.test_class_board import NINES, exported, played, text

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SUM = bn.Number("What is 2 + 3?", answer=5, mistakes=[(6, "That multiplies.")], id="sum")
WHY = bn.Written("Why?", working="Because.", id="why")


def plan_of(*questions):
    plan = Plan("sums", "Sums")
    for question in questions:
        plan, _ = plan.adding(question)
    return plan


def did(name, *steps, plan=None):
    """Each step is an answer to the sum, "help", or a sentence."""
    session = session_of(name, plan or plan_of(SUM, WHY))
    for step in steps:
        if step == "help":
            session.show_working("sum")
        elif isinstance(step, int):
            session.answer(next(iter(session.plan.exercises)), str(step))
        else:
            session.write("why", step)
    return session


def a_class():
    return [
        did("Ann", 5, "<b>Bo</b> told me. From ANN"),
        did("Bo", 6, 5, "=1+1\x07"),
        did("Cy", 6, 7, 8, "help", 5),
        did("Di", 6, 7, 9),
        did("=Ed"),
    ]


def look(board):
    board._handle_custom_msg({"look": True}, [])


def tab(board, name, part=None):
    assert send(board, "tab", value=name) == ""
    while board._page["again"]:
        send(board, "continue")
    return text(slot(board, part or name))


def press(board, name, mark):
    """What the browser sends for a mark's button."""
    send(board, "tab", value="grid")
    send(board, "pupil", value=str(id_of(board, name)))
    found = rf'value="{mark}" data-details="(.*?)" aria-pressed="(\w+)"'
    details, pressed = map(
        json.loads, map(unescape, re.search(found, slot(board, "close_up")).groups())
    )
    send(board, "shut")
    return details | {"value": str(mark), "pressed": pressed}


def drop(board, files):
    for at, (name, words) in enumerate(files.items(), 1):
        data, more = words.encode(), at < len(files)
        details = {"upload": "u", "start": 0, "size": len(data), "name": name, "more": more}
        error = send(board, "piece", [data], **details)
    return error


def download(board, which):
    sent = []
    board.send = lambda content, buffers=(): sent.extend(buffers)
    assert send(board, "gradebook", value=which) == ""
    if which.endswith("csv"):
        return list(csv.reader(io.StringIO(sent[0].decode("utf-8-sig"))))
    return openpyxl.load_workbook(io.BytesIO(sent[0])).active


@pytest.fixture
def book(tmp_path):
    for name in ("01_scoring.ipynb", "03_guide_line.ipynb"):
        shutil.copy(NOTEBOOKS / name, tmp_path)
    with closing(ClassBook(tmp_path)) as book:
        yield book


@pytest.fixture
def live(book, tmp_path):
    """Opens her board, once these sessions are in the book."""
    boards = []

    def live(sessions=()):
        for session in sessions:
            keep(book, book.classes.all()[0], session)
        lessons.list_in(book, tmp_path)
        boards.append(live_board(str(tmp_path), "http://laptop:8866"))
        return boards[-1]

    yield live
    for board in boards:
        board.close()


def from_files(sessions):
    board = bn.class_board()
    assert (
        drop(board, {f"{s.work.pupil}{n}.txt": s.work.code for n, s in enumerate(sessions)}) == ""
    )
    return board


@pytest.fixture(params=["live", "files"])
def board_of(request):
    return request.getfixturevalue("live") if request.param == "live" else from_files


def id_of(board, name):
    return next(pupil.id for pupil in board._view.pupils if pupil.name == name)


def test_the_grid_has_a_sign_for_each_standing_and_flags_who_is_stuck(board_of):
    board = board_of(a_class())
    assert tab(board, "grid").endswith("=Ed · · – Ann ✓ ✎ 1/1 Bo ✓2 ✎ 1/1 Cy H · 0/1 Di ⚑ ✗3 · 0/1")
    assert text(slot(board, "close_up")).startswith("⚑ 1 stuck Di on 1")


def test_a_pupil_who_has_solved_something_since_is_not_stuck():
    session = did("Di", 6, 7, 9, plan=plan_of(SUM, bn.Number("1 + 1?", answer=2, id="next")))
    session.answer("next", "2")
    assert "Nobody is stuck" in slot(from_files([session]), "close_up")


def test_wrong_answers_are_grouped_by_their_mistake(live):
    board = live(a_class())
    send(board, "question", value="exercise:sum")
    assert text(slot(board, "close_up")).endswith(
        "3 pupils Hint given: That multiplies. 6 (3 pupils) Bo , Cy , Di "
        "2 pupils: no known mistake 7 (2 pupils) 8 9 Cy , Di"
    )


def test_a_press_gives_a_pupils_own_numbers_tries_and_key(board_of):
    sessions = [worked(name) for name in ("Ann", "Bo")]
    sessions[1].answer("explain", "A")
    board = board_of(sessions)
    for session in sessions:
        send(board, "pupil", value=id_of(board, session.work.pupil), column=3)
        first, exercise = (
            text(slot(board, "close_up")).split(" 1. Frames")[0],
            session.exercise("total"),
        )
        assert f"4. Total {exercise.prompt}" in first
        assert f"Key: {exercise.key}" in first
        assert all(event.text in first for event in session.work.tries("total"))


def test_marks_reach_a_gradebook_in_which_text_stays_text(board_of):
    board = board_of(a_class())
    assert download(board, "lesson.csv")[2][:3] == ["Ann", "1", "1"]
    for name, mark in [("Ann", 1), ("Ann", 2), ("Bo", 1), ("Bo", 1)]:
        assert send(board, "mark", **press(board, name, mark)) == ""
    assert "0 to 2" in send(board, "mark", **press(board, "Bo", 1) | {"value": "3"})
    assert "not on the board" in send(board, "mark", **press(board, "Bo", 1) | {"answer": "9"})
    headings, *rows = download(board, "lesson.csv")
    assert headings[4:] == [
        *(
            "1. What is 2 + 3?: mark",
            "1. What is 2 + 3?: tries",
            "W1. Why?: mark",
            "W1. Why?: answer",
        )
    ]
    assert rows == [
        ["'=Ed", "", "", "", "", "", "", ""],
        ["Ann", "3", "3", "0", "1", "1", "2", "<b>Bo</b> told me. From ANN"],
        ["Bo", "1", "3", "0", "1", "2", "", "'=1+1\x07"],
        ["Cy", "0", "3", "1", "0", "4", "", ""],
        ["Di", "0", "3", "0", "0", "3", "", ""],
    ]
    sheet = download(board, "lesson.xlsx")
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "H4", "B3")] == [
        *(("=Ed", "s"), ("=1+1", "s"), (3, "n"))
    ]
    send(board, "question", value="written:why")
    assert "&lt;b&gt;Bo" in slot(board, "close_up")


def test_an_answer_that_is_rewritten_waits_for_a_new_mark(live, book):
    board = live([ann := did("Ann", "First")])
    first = press(board, "Ann", 1)
    ann.write("why", "Second")
    keep(book, book.classes.all()[0], ann)
    for _ in range(2):  # As when a browser sends it again. It is for the words that she saw.
        send(board, "mark", **first)
        assert tab(board, "grid").endswith("Ann · ✎ 0/3")
    send(board, "mark", **press(board, "Ann", 1))
    assert tab(board, "grid").endswith("Ann · 1 1/3")
    ann.write("why", " ")
    keep(book, book.classes.all()[0], ann)
    assert tab(board, "grid").endswith("Ann · · 0/3")


def test_the_gradebook_of_all_lessons_leaves_a_missed_one_blank(board_of):
    scoring = worked("Ann")
    headings, ann, bo = download(board_of([did("Ann", 5), did("Bo", 5), scoring]), "all.csv")
    assert (ann[1:3], bo[1:3]) == ([str(1 + scoring.work.solved), "8"], ["1", "1"])
    total = headings.index(f"{scoring.work.title} | Total")
    assert (ann[total], bo[total]) == (str(scoring.work.solved), "")


def test_tries_at_a_reworded_question_stay_under_its_old_title(board_of, monkeypatch):
    before = plan_of(bn.Number("2 + 3?", answer=5), bn.Number("Untried?", answer=1))
    early, idle = did("Ann", 5, plan=before), did("Cy", plan=before)
    monkeypatch.setattr("bowling_nb.course.session.now", lambda: now() + 60_000)
    late = did("Bo", 5, plan=plan_of(bn.Number("Add 2 and 3.", answer=5)))
    headings, *rows = download(board_of([early, idle, late]), "lesson.csv")
    assert headings[4::2] == ["1. Add 2 and 3.: mark", "2. 2 + 3? (old): mark"]
    assert [row[2:3] + row[4:] for row in rows] == [
        ["1", "0", "0", "", "1"],
        ["1", "1", "1", "", ""],
        [""] * 5,
    ]


def test_a_page_that_is_still_opening_retires_no_question(live, book):
    board, opening = live(a_class()), session_of("Zed", plan_of())
    opening.outline([Item("written", "why", "Why?")])
    book.attempts.keep(book.pupils.add(book.classes.all()[0].id, "Zed"), opening.work, {})
    assert "Zed" in tab(board, "grid")
    assert "(old)" not in slot(board, "close_up")


def test_predictions_measurements_and_games_are_pooled(board_of):
    sessions = [worked(name, "guide_line") for name in ("Ann", "Bo", "Cy")]
    board, works = board_of(sessions), [session.work for session in sessions]
    bars = tab(board, "pooled", "predictions")
    for name, prediction in sessions[0].plan.predictions.items():
        for option in prediction.choices:
            assert f"{option.words} {sum(w.guess(name).detail == option.id for w in works)}" in bars
    runs = sum(len(work.table("drift")) for work in works)
    assert f"drift (units) against Time to the pins (ticks), for {runs} runs" in slot(
        board, "measurements"
    )
    set_controls(board, up="time", across="drift")
    assert "(ticks) against Sideways" in slot(board, "measurements")
    leaders = tab(board, "games", "leaders")
    for work in works:
        game = bn.arcade.Game.from_code(work.of("contest", "game")[0].text)
        assert re.search(rf"{work.pupil} \D*(\d times )?{game.card.total}", leaders)


def test_floors_are_pooled_by_name_with_their_means_and_no_line(board_of):
    sessions = [session_of(name, built_in("real_ball", name)) for name in ("Ann", "Bo", "Cy", "Di")]
    runs = [("Carpet", 0.4), ("Carpet", 0.6), ("Mat or grass", 0.9), ("Ann’s rug", 2)]
    for session, (floor, slowing) in zip(sessions, runs, strict=True):
        session.outline([Item("lab", "rolls", "Rolls")])
        session.record("rolls", [{"floor": floor, "speed": 1, "deceleration": slowing}])
    tab(board := board_of(sessions), "pooled", "measurements")
    assert "Carpet, mean 0.5; Mat or grass, mean 0.9." in slot(board, "measurements")
    assert not re.search("best fit|rug", slot(board, "measurements"))


def test_hidden_names_are_nowhere_and_labels_never_change(board_of):
    sessions = [did("Zelda Quux", 6, 7, 8, "Zelda and YORICK did it"), did("Yorick", 6, "Mine")]
    sessions[0].outline([Item("game", "contest", "Contest")])
    sessions[0].finish("contest", played().code)
    board = board_of(sessions)
    if not board._view.is_live:
        set_controls(board, lines="Yorick, X 87", path="Zelda.txt", find="Zelda")
        send(board, "paste")
        drop(board, {"Yorick.csv": f"Zelda,{sessions[0].work.code[:-9]}", "Quux.txt": "Zelda"})
    zelda = id_of(board, "Zelda Quux")
    set_controls(board, hide=True)
    presses = [("tab", name) for name in board._tabs] + [
        (deed, zelda) for deed in ("manage", "rename", "merge", "reset", "remove")
    ]
    presses += [("tab", "grid"), ("pupil", zelda), ("question", "exercise:sum")]
    for action, value in [*presses, ("question", "written:why")]:
        send(board, action, value=value)
        assert not re.search("(?i)zelda|quux|yorick", f"{board.get_state()} {board._snapshot()}")
    assert "Pupil 1 Mark 0 1 2 [name] and [name] did it" in text(slot(board, "close_up"))
    assert "1 Pupil 1 " in tab(board, "games", "leaders")
    assert [row[0] for row in download(board, "all.csv")] == ["Name", "Pupil 1", "Pupil 2"]


def test_work_adds_up_and_keeps_its_labels_and_marks_and_so_do_games():
    first, late = did("Ann", 5), did("Bo", 5, "Words")
    board = from_files([late])
    send(board, "mark", **press(board, "Bo", 2))
    drop(board, {"old.csv": f"Al,{NINES}"})
    drop(board, {"new.csv": f"Flo,{NINES}"})
    drop(board, {"Bo0.txt": first.work.code})
    assert tab(board, "games", "leaders") == "Place Player Score 1 Al 90 1 Flo 90"
    set_controls(board, hide=True, rules="world")
    assert tab(board, "grid").endswith("Pupil 1 ✓ 2 3/3 Pupil 2 ✓ · 1/3")
    assert "not saved until you download" in status(board)


def test_a_name_that_one_pupil_gave_up_can_be_anothers():
    first = did("Al", 5)
    board = from_files([first])
    first.rename("Bo")
    second = did("Cy", 6)
    second.rename("Al")
    drop(board, {"form.csv": f"{first.work.code}\n{second.work.code}"})
    assert tab(board, "grid").endswith("Al ✗1 · 0/1 Bo ✓ · 1/1")


def test_one_form_gives_work_games_and_problems_until_it_is_mended():
    ann, bo = (session.work.code for session in a_class()[:2])
    rows = [["Name", "Work", "Game"], ["Ann", ann, played().code], ["Bo", bo[:-9], ""]]
    board = bn.class_board()
    drop(board, {"form.csv": as_text(rows)})
    assert status(board).startswith("Read the work of 1 pupil. ⚠ See 1 problem")
    assert "form.csv, row 3 Bo This work code" in text(slot(board, "troubles"))
    assert tab(board, "games", "leaders") == "Place Player Score 1 Ann 270"
    assert slot(board, "problems") == ""
    rows[2][1] = bo
    drop(board, {"form.csv": as_text(rows)})
    assert (len(board._view.pupils), slot(board, "troubles")) == (2, "")
    assert tab(board, "games", "leaders") == "Place Player Score 1 Ann 270"


def test_a_folder_and_pasted_codes(tmp_path):
    ann, bo = (session.work.code for session in a_class()[:2])
    for name, words in {"a.txt": ann, "notes.txt": "Dear all", "g.csv": f"Al,{NINES}"}.items():
        (tmp_path / name).write_text(words)
    board = bn.class_board(tmp_path)
    assert text(slot(board, "troubles")).endswith("notes.txt There is no work code or game in it.")
    set_controls(board, lines=f"{bo}\nFlo, {'X' * 12}")
    assert send(board, "paste") == ""
    assert [pupil.name for pupil in board._view.pupils] == ["Ann", "Bo"]
    assert tab(board, "games", "leaders").endswith("1 Flo 300 2 Al 90")


def test_a_live_board_shows_the_way_in_and_follows_the_book(live, book):
    board, group = live(), book.classes.all()[0]
    assert group.code in slot(board, "join")
    send(board, "tab", value="join")
    assert f"http://laptop:8866/join/{group.code}" in slot(board, "way_in")
    ann = keep(book, group, did("Ann", 5))
    assert "no known action" in send(board, "nonsense")
    look(board)
    assert text(slot(board, "arrivals")) == "Arrived: 1 Ann"
    assert "no known action" in board._reply["error"]
    send(board, "reset", value=ann.id)
    send(board, "confirm")
    assert text(slot(board, "arrivals")) == "Arrived: 0 Not here yet: 1 Ann"
    set_controls(board, hide=True)
    assert "Ann" not in str(live()._page)


def test_she_sets_the_lesson_and_pace_and_old_results_move_nobody(live, book, tmp_path):
    (tmp_path / "broken.ipynb").write_text("{")
    board = live(a_class())
    assert "cannot be opened" in set_controls(board, lesson=digest("broken.ipynb"))
    assert set_controls(board, lesson=digest("03_guide_line.ipynb")) == ""
    assert tab(board, "grid").count("not started") == 5
    assert set_controls(board, hold="2") == set_controls(board, pause=True) == ""
    set_controls(board, viewed=next(iter(board._view.lessons)))
    assert "Ann ✓" in tab(board, "grid")
    group = book.classes.all()[0]
    assert book.assignments.pace(group.id, group.on_screen) == (2, True)
    assert group.on_screen == "03_guide_line.ipynb"
    assert (live()._values["hold"], board._values["pause"]) == ("2", True)


def test_nothing_is_destroyed_until_she_confirms(live, book):
    board, group = live(a_class()), book.classes.all()[0]
    for action, value in [("remove", id_of(board, "Bo")), ("delete_class", group.id)]:
        before = book.attempts.of(group.id)[0]
        send(board, action, value=value)
        assert "cannot be undone" in slot(board, "asking")
        assert send(board, "cancel") == send(board, "confirm") == ""
        assert book.attempts.of(group.id)[0] == before
        assert send(board, action, value=value) == send(board, "confirm") == ""
        assert len(book.attempts.of(group.id)[0]) == (4 if action == "remove" else 0)
        assert send(board, action, value=value) != ""


def test_she_renames_lets_in_and_keeps_classes_apart(live, book):
    board, group = live(a_class()), book.classes.all()[0]

    def name(action, value, typed):
        assert send(board, action, value=value) == set_controls(board, name=typed) == ""
        return send(board, "confirm")

    assert "Another pupil" in name("rename", id_of(board, "Bo"), "ann")
    assert name("rename", id_of(board, "Bo"), "Bob") == name("rename_class", group.id, "9A") == ""
    assert send(board, "let_all_in", value=group.id) == send(board, "confirm") == ""
    assert book.pupils.identify(group.id, "bob", "").name == "Bob"
    assert name("add_class", "", "9B") == ""
    assert (text(slot(board, "group")), tab(board, "grid")) == ("Class 9A 9B", "")
    set_controls(board, **{"class": str(group.id)})
    assert "Bob ✓2" in tab(board, "grid")


@pytest.mark.parametrize("given", [False, True])
def test_a_pupils_board_shows_only_games_and_reads_nothing(book, tmp_path, monkeypatch, given):
    group, file = book.classes.all()[0], tmp_path / "given.csv"
    file.write_text(f"Simulated 1,{NINES}")
    me = keep(book, group, worked("Secret A"))
    place = ClassEnvironment(str(tmp_path), me, group.code, "01_scoring.ipynb")
    place.lesson = "scoring"
    monkeypatch.setattr(environment, "_taken", place)
    with closing(place.book):
        board = bn.class_board(file if given else None)
        look(board)
        keep(book, group, worked("Secret B"))
        look(board)
        shown = text(slot(board, "leaders"))
        assert shown.endswith("Simulated 1 90") if given else shown.count("A bowler") == 2
        monkeypatch.setattr(tables, "read_bytes", lambda source: pytest.fail("It read a file"))
        code = worked("Secret C").work.code
        for values in ({"path": str(tmp_path)}, {"lines": code}, {"rules": "world"}):
            assert "do not exist" in set_controls(board, **values)
        board.set_state({"_values": {"path": str(file)}})
        sections = [Section]
        for kind in sections:
            sections += kind.__subclasses__()
        sections += [Board, board._tabs["games"]]
        actions = {name[4:] for kind in sections for name in dir(kind) if name[:4] == "_do_"}
        assert {"piece", "path", "export", "remove"} < actions
        details = {"value": "0", "upload": "u", "start": 0, "size": len(code)}
        known = {a for a in actions if "no known" not in send(board, a, [code.encode()], **details)}
        assert known == {
            "set",
            "resume",
            "continue",
            "tab",
            "confirm",
            "cancel",
            "game",
            "leaders",
            "problems",
        }
        assert "Secret" not in str(board.get_state())


def games_on(board):
    tab(board, "games", "leaders")
    return sorted(game.player for game in board._tabs["games"].leaderboard.games)


@pytest.mark.parametrize("hide", [False, True])
def test_games_count_once_beside_their_export_and_a_forms_game_codes(hide):
    works = [worked(name).work for name in ("Ann", "Bo", "Cy")]
    board = bn.class_board()
    rows = [[work.pupil, work.code, work.of("contest", "game")[0].text] for work in works]
    drop(board, {"form.csv": as_text([["Name", "Work", "Game"], *rows])})
    set_controls(board, hide=hide)
    export = exported(board).decode()
    drop(board, {"class-board.csv": export})
    set_controls(board, hide=False)
    assert games_on(board) == ["Ann", "Bo", "Cy"]
    alone = bn.class_board()
    drop(alone, {"class-board.csv": export})
    set_controls(alone, hide=True)
    assert ("Pupil 3" in tab(alone, "games", "leaders")) == hide


def test_files_add_up_and_their_problems_stay():
    board = bn.class_board()
    drop(board, {"week.csv": f"Al,{NINES}\nBo,X 87"})
    drop(board, {"form.csv": f"Name,Work,Game\nAnn,{did('Ann', 5).work.code},{NINES}\nDi,,"})
    drop(board, {"note.txt": "Dear all"})
    drop(board, {"late.txt": f"Cy,{NINES}"})
    assert games_on(board) == ["Al", "Ann", "Cy"]
    assert "row 2 of “week.csv” Bo" in text(slot(board, "problems"))
    assert "Di This row has no work code" in text(slot(board, "troubles"))
    drop(board, {"week.csv": f"Al,{NINES}\nBo,{NINES}", "late.txt": f"Cy,{'X' * 12}"})
    assert games_on(board) == ["Al", "Ann", "Bo", "Cy", "Cy"]
    assert "Bo" not in tab(board, "games", "problems")


def test_a_file_with_no_balls_is_refused_for_that_cause():
    board = from_files(a_class())
    gradebook = as_text(download(board, "all.csv"))
    for words, cause in {
        gradebook: "This is a gradebook",
        "Bowler;Week;G1;G2;Series\nAl;1;150;162;312\nBo;1;99;120;219": "totals but no balls",
        "Al 7\nAl 2\nAl X\nBo 9\nBo 0": "a row for each",
        "Al,7\nBo,X\nCy,9\nDi,3": "a row for each",
    }.items():
        assert cause in drop(board, {"file.csv": words})


@pytest.mark.parametrize(
    ("name", "words", "hidden"),
    [
        ("王小明", "我和王小明做的。小明说对", "我和[name]做的。[name]说对"),
        ("Ann Lee", "我和Ann做的 Anna, Lee's annual", "我和[name]做的 Anna, [name]'s annual"),
        ("प्रिया", "मैं और प्रिया", "मैं और [name]"),
    ],
)
def test_a_name_in_any_script_is_hidden_in_a_written_answer(name, words, hidden):
    board = from_files([did(name, words)])
    set_controls(board, hide=True)
    assert download(board, "all.csv")[1][-1] == hidden


def test_games_finished_outside_a_lesson_reach_the_teacher(live, book, tmp_path, monkeypatch):
    group = book.classes.all()[0]
    book.assignments.put_on_screen(group.id, "00_play.ipynb")
    monkeypatch.setattr(GameStage, "report", None)
    place = ClassEnvironment(
        str(tmp_path), book.pupils.enrol(group.id, "Ann", "b"), "", "00_play.ipynb"
    )
    with closing(place.book):
        for widget in (bn.play(), bn.play()):
            while not widget.match.is_complete:
                widget.game.throw(0, 1)
    assert games_on(live()) == ["Ann"]
