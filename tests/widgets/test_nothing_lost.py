"""What a browser sends again, to the same kernel or another, counts once and loses nothing."""

import json
import re
from dataclasses import replace

import pytest

import bowling_nb as bn
from bowling_nb.course.events import Draft, Event, Item
from bowling_nb.course.store import OwnDisk
from bowling_nb.course.work import name_key
from bowling_nb.lessons import built_in
from tests.widgets.driving import send, set_controls, slot, status

WHY = bn.Written("Why?", id="why")


def own(pupil="Ada", after=None):
    """A teacher's own lesson. With `after`, it is that one's pupil in another kernel."""
    lesson = bn.new_lesson("Own", pupil, "own")
    lesson._open_work_panel()
    if after:
        lesson._session.resume(bn.Work.from_code(after.work.code))
    return lesson


def typed(card, words, visit, count, edited):
    return send(card, "set", values={"answer": words}, visit=visit, count=count, edited=edited)


def kept_state(widget):
    """As another kernel gets it."""
    return json.loads(json.dumps(widget._keeping["state"])) | {"kernel": "gone"}


def test_a_draft_replaces_the_words_that_it_edited_and_no_others():
    lesson = own()
    card, written = lesson.ask(WHY), lambda: lesson.work.written("why")
    typed(card, "Frst", "a", 1, 0)
    typed(card, "First", "a", 2, 0)  # The reply to the first was lost.
    typed(card, "Frst", "a", 1, 0)  # Another tab sends what it found in storage.
    assert written() == "First"
    seen = card._page["data"]["basis"]
    typed(card, "Newer", "b", 1, seen)
    typed(card, "First", "a", 2, 0)
    assert written() == "Newer"
    typed(card, "Older, from a closed tab", "c", 1, seen)
    assert written() == card._values["answer"] == "Newer\n\nOlder, from a closed tab"
    typed(card, "Both", "b", 2, card._page["data"]["basis"])
    assert bn.Work.from_code(lesson.work.code).written("why") == "Both"


def test_drafts_merge_in_either_order_and_a_released_one_replaces_all_before_it():
    blank = bn.Work("own", "Own", "", 0, "", items=(Item("written", "why", "Why?"),))
    old = blank.plus(
        [Event(1, "wrote", "why", "One", "ab12"), Event(2, "wrote", "why", "Two", "cd")]
    )
    assert old.written("why") == "Two"
    here = old.plus([Event(3, "wrote", "why", "Here", Draft("x", 1, 2).detail)])
    there = old.plus([Event(4, "wrote", "why", "There", Draft("y", 1, 2).detail)])
    assert here.merge(there).written("why") == there.merge(here).written("why") == "Here\n\nThere"


def test_a_run_is_recorded_and_removed_once_whichever_kernel_hears_of_it():
    requests = [
        ("record", {"shown": {"speed": 5}}),
        ("record", {"shown": {"speed": 5}}),
        ("record", {"shown": {"speed": 5}, "edits": {"speed": 7}}),
        ("remove", {"value": "1"}),
    ]
    lesson = None
    for _ in range(2):
        lesson = own(after=lesson)
        lab = lesson.attach(bn.collision_lab(revealed=True), "hits")
        for count, (action, details) in enumerate(requests):
            assert send(lab, action, visit="a", count=count, **details) == ""
        assert [run["speed"] for run in lesson.work.table("hits")] == [5, 7]


def test_a_removal_goes_by_the_table_that_was_seen_and_can_be_put_back():
    lab = bn.collision_lab(revealed=True)
    for speed in (5, 6, 7):
        send(lab, "record", edits={"speed": speed})
    seen = lab._page["data"]["basis"]
    for number in "12":
        send(lab, "remove", value=number, basis=seen)
    assert "no run" in send(lab, "remove", value="1", basis=seen)
    assert [run["speed"] for run in lab.table] == [7]
    send(lab, "put_back")
    assert [run["speed"] for run in lab.table] == [7, 6]
    assert "speed must be" in send(lab, "record", edits={"speed": 120})
    assert len(lab.table) == 2


def test_a_guess_that_was_saved_does_not_undo_a_later_one():
    ways = bn.Prediction("Which way?", ["Left", "Right"], id="way")
    before = own()
    for guess in ways.options:
        before.predict(ways, guess)
    lesson = own(after=before)
    card = lesson.predict(ways)
    card._opened += 1000  # This kernel is the later by more than a clock's tick.
    send(card, "send", value="Left", basis=0, replayed=True)
    assert lesson.work.guess("way").text == "Right"


def test_what_one_pupil_did_waits_while_another_is_there():
    lesson = own("")
    card = lesson.ask(WHY)
    nameless = card._keeping["place"]
    send(lesson._open_work_panel(), "start", name="Ada")
    adas = card._keeping["place"]
    assert send(card, "set", values={"answer": "Hers"}, place=nameless) == ""
    send(lesson._open_work_panel(), "start", name="Bo")
    assert "another name" in send(card, "set", values={"answer": "Hers too"}, place=adas)
    assert (card._reply["later"], lesson.work.written("why")) == (True, "")


def test_a_lab_comes_back_with_its_line_unless_its_cell_or_code_says_otherwise():
    lab = bn.collision_lab(revealed=True)
    for speed in (5, 9):
        send(lab, "record", edits={"speed": speed})
    set_controls(lab, line_left=20, line_right=70)
    again, edited, scripted = bn.collision_lab(), bn.collision_lab(speed=4), bn.collision_lab()
    scripted.speed = 4
    for other in (again, edited, scripted):
        send(other, "resume", state=kept_state(lab))
    assert (again.table, again.speed, again.revealed) == (lab.table, 9, True)
    assert again.line == pytest.approx(lab.line)
    assert (edited.table, edited.speed) == (scripted.table, scripted.speed) == ([], 4)


@pytest.mark.parametrize("state", [{}, {"code": 7}, {"values": {"speed": []}, "line": [1, "x"]}])
@pytest.mark.parametrize("make", [bn.play, bn.play_real_lane, bn.play_solitaire, bn.aim_lab])
def test_a_state_that_makes_no_sense_is_passed_over(make, state):
    widget = make()
    arguments = {"arguments": widget._keeping["state"]["arguments"]}
    assert send(widget, "resume", state=state | arguments) == ""


def test_a_throw_is_replayed_only_onto_the_turn_that_it_was_made_for():
    before = bn.play_real_lane(["Ada", "Bo"])
    set_controls(before, hand="left", ball="straight", stand=12, target=9)
    send(before, "throw", aim=0.9, power=0.5)
    lost = {"aim": 0, "power": 0.5, "basis": before._page["data"]["basis"], "replayed": True}
    after = bn.play_real_lane(["Ada", "Bo"])
    send(after, "resume", state=kept_state(before))
    assert (after.match.code, after._values) == (before.match.code, before._values)
    assert after._stance_of("Ada") == ("left", "straight", 12, 9)
    assert send(after, "throw", **lost) == ""
    assert "played already" in send(after, "throw", **lost)
    assert len(after.match.games["Ada"].balls) == 2

    rerun = bn.play_real_lane(["Ada", "Bo"])
    send(rerun, "resume", state=before._keeping["state"])
    assert not rerun.game.balls


@pytest.mark.parametrize("stance", [("left", "straight", 12, 9), ("right", "hook", 25, 14.5)])
def test_a_code_alone_brings_back_the_stance_of_its_last_first_ball(stance):
    before = bn.play_real_lane()
    set_controls(before, **dict(zip(("hand", "ball", "stand", "target"), stance, strict=True)))
    send(before, "throw", aim=0, power=0.5)
    after = bn.play_real_lane(resume=before.game.code)
    assert after._stance_of("") == stance
    assert slot(after, "figures") == slot(before, "figures")


def test_enter_in_players_restarts_no_match_unasked():
    widget = bn.play(players=["Ada", "Bo"])
    send(widget, "throw", aim=0, power=1)
    code = widget.match.code
    send(widget, "players")
    assert (widget.match.code, slot(widget, "asking")) == (code, "")
    send(widget, "players", edits={"players": "Ada, Bo, Cy"})
    assert (widget.match.code, "not finished" in slot(widget, "asking")) == (code, True)
    send(widget, "players", value="anew")
    assert widget.match.players == ["Ada", "Bo", "Cy"]


def test_every_winner_of_a_tied_match_is_gold():
    widget = bn.play(players=["Ada", "Bo", "Cy"])
    while not widget.match.is_complete:
        widget.game.throw(1 if widget.match.up == "Bo" else 0, 1)
    assert re.findall(r'data-won="1"><bdi>(\w+)', slot(widget, "result")) == ["Ada", "Cy"]


def test_a_game_code_pasted_into_a_lesson_is_refused_in_a_pupils_words():
    said = send(own("Ada")._open_work_panel(), "open", code=bn.arcade.Game().code)
    assert said == "That code holds the arcade game, so paste it there."


def test_a_name_that_another_pupil_has_here_is_refused_and_an_old_one_is_freed(tmp_path):
    def seated(name, words=""):
        lesson = own("")
        lesson._session.store = OwnDisk(tmp_path / "work.sqlite")
        send(lesson._open_work_panel(), "start", name=name)
        lesson.ask(WHY, words)
        return lesson

    seated("Sam O'Test", "His")
    lesson = seated("Bo", "Mine")
    assert "already has work" in send(lesson._open_work_panel(), "rename", name="sam o’test")
    assert "already has work" in send(lesson._open_work_panel(), "rename", name="Cy", taken=True)
    assert send(lesson._open_work_panel(), "rename", name="Bob") == ""
    found = [seated(name).work.written("why") for name in ("SAM O’TEST", "Bo", "Bob")]
    assert found == ["His", "", "Mine"]


@pytest.mark.parametrize(
    "names",
    [
        ("Sam O'Test", "Sam O’Test"),
        ("I\u015f\u0131k", "IŞIK"),
        ("İpek", "ipek"),
        ("Zoë", "Zoe\u0308"),
    ],
)
def test_two_spellings_of_a_name_are_one_pupil(names, tmp_path):
    assert name_key(names[0]) == name_key(names[1])
    lessons = [bn.lesson("scoring", name) for name in names]
    for lesson in lessons:
        lesson.ask("total", 1)
    (tmp_path / "work.txt").write_text("\n".join(it.work.code for it in lessons), "utf-8")
    assert len(bn.read_work(tmp_path / "work.txt").works) == 1


@pytest.mark.parametrize(
    "question",
    [
        lambda key: bn.Number("How many?", answer=key, id="q"),
        lambda key: bn.Pick("How many?", options=["5", "6", "7"], answer=str(key), id="q"),
    ],
)
def test_marks_follow_a_changed_key(question):
    lesson = own()
    lesson.ask(question(5), 6)
    lesson.ask(question(5), 5)
    for key, standing in [(7, "wrong"), (6, "first"), (5, "later"), (7, "wrong")]:
        lesson = own(after=lesson)
        card, solved = lesson.ask(question(key)), standing != "wrong"
        work = bn.Work.from_code(lesson.work.code)
        assert (work.standing("q"), work.solved) == (standing, solved)
        assert status(card).startswith("✓") == solved
        assert f"solved {solved:d} of 1" in status(lesson.review())
    lesson.ask(question(7), 5)
    lesson.ask(question(7), 7)
    assert len(lesson.work.tries("q")) == 3


def test_a_tick_stands_when_nameless_work_joins_a_pupils_own():
    named, nameless = bn.lesson("scoring", "Ada"), bn.lesson("scoring")
    nameless.ask("total", built_in("scoring").exercise("total").key)
    named._session.resume(replace(nameless.work, pupil="Ada", started=named.work.started + 1))
    assert (named.work.seed, named.work.solved) == ("Ada", 1)
    assert status(named.ask("total")).startswith("✓")


def test_a_dropped_question_costs_nothing_and_look_back_points_to_a_blank():
    lesson = own()
    for name, answer in {"a": 1, "b": 2, "c": 1}.items():
        lesson.ask(bn.Number(f"{name}?", answer=1, id=name), answer)
    card = lesson.ask(WHY, "Because")
    for name in "bc":
        lesson.drop(name)
    assert (lesson.work.solved, lesson.work.total) == (2, 2)
    assert "Why?" not in slot(lesson.review(), "exercises")
    set_controls(card, answer=" ")
    assert "Why?”: to do" in slot(lesson.review(), "exercises")


def test_a_solved_slope_stays_solved_as_its_table_changes():
    lesson = bn.lesson("momentum", "Ada")
    name, slope = "slope", lesson._plan.exercises["slope"]
    lab = lesson.attach(bn.collision_lab(revealed=True), slope.lab)
    for speed in (3, 5, 7, 8, 10):
        send(lab, "record", edits={"speed": speed})
    assert status(lesson.ask(name, 1)).startswith("✓")
    for _ in range(4):
        send(lab, "remove", value="1")
    assert (lesson.work.solved, status(lesson.ask(name))[0]) == (1, "✓")


def record_two_and_remove_one(lab):
    for action in ("film", "record", "keep"):
        send(lab, action)
    set_controls(lab, speed=5) if "speed" in lab._values else set_controls(lab, power=0.5)
    assert send(lab, "record") == send(lab, "remove", value="1") == ""


@pytest.mark.parametrize(
    ("make", "use"),
    [
        (lambda: bn.aim_lab(revealed=False), record_two_and_remove_one),
        (bn.collision_lab, record_two_and_remove_one),
        (bn.lane_lab, record_two_and_remove_one),
        (bn.score_lab, lambda lab: set_controls(lab, game="9- 9-")),
        (bn.video_lab, lambda lab: set_controls(lab, times="0 0\n1 1\n2 1.8\n3 2.5")),
        (bn.play, lambda game: send(game, "throw", aim=0.1, power=1)),
    ],
)
def test_the_next_pupil_finds_nothing_of_the_last_ones_but_a_new_spelling_keeps_it(make, use):
    def shown():
        return widget._page["slots"], widget._page["status"], widget._values

    lesson = own("Cy")
    widget = lesson.attach(make(), "it")
    unused = shown()
    use(widget)
    used = shown()
    assert used != unused
    lesson._session.rename("Cyrus")
    assert shown() == used
    for name in ("", "Di"):
        lesson._session.start(name)
        assert shown() == unused
    assert lesson.work.events == ()
