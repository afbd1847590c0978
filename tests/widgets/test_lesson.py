"""A lesson's cards, driven as the browser drives them."""

import json
import re
from random import Random

import pytest

import bowling_nb as bn
from bowling_nb.course.events import Event, Item
from bowling_nb.course.remarking import remarked
from bowling_nb.course.slope import Slope
from bowling_nb.lessons import LESSONS, built_in
from bowling_nb.widgets.base.place import Place
from tests.widgets.driving import send, set_controls, slot, status

TOTAL = built_in("scoring").exercise("total")


@pytest.fixture
def lesson():
    return bn.lesson("scoring")


def answer(card, text):
    assert set_controls(card, answer=text) == send(card, "send") == ""
    return status(card)


def test_a_nudge_then_a_hint_then_the_working(lesson):
    card = lesson.ask("total")
    assert answer(card, "") == f"Have a go first. {TOTAL.hint}"
    value, hint = TOTAL.mistakes[0]
    assert answer(card, str(value)) == f"✗ Not {value}. {hint}"
    assert slot(card, "after") == ""
    assert answer(card, TOTAL.key).startswith("✓")
    assert f"Total {TOTAL.key}." in slot(card, "after")
    set_controls(card, answer="1")
    assert status(card) == slot(card, "after") == ""


def test_help_takes_three_different_wrong_numbers(lesson):
    card = lesson.ask("total")
    for text in ("", "?", "1", "1", " 1.0", "2"):
        answer(card, text)
    assert send(card, "help") == "Have a few tries of your own first."
    answer(card, "3")
    assert "Show me how" in slot(card, "after")
    assert send(card, "help") == ""
    assert f"Total {TOTAL.key}." in slot(card, "after")
    answer(card, TOTAL.key)
    assert "Exercise 4: ✓ with help" in slot(lesson.review(), "exercises")


def test_a_prediction_is_kept_and_not_judged(lesson):
    card, review = lesson.predict("order"), lesson.review()
    send(card, "send", value="Z")
    assert status(card).startswith("Make a guess")
    for letter, option in (("A", "The first player"), ("C", "It is a draw")):
        send(card, "send", value=f"{letter}: {option}")
        assert status(card) == f"You predict: {option}. You will test it soon."
    assert "You guessed: It is a draw" in slot(review, "guesses")
    assert "What happened" not in slot(review, "guesses")
    assert "Not tested yet" in slot(review, "guesses")


def test_a_pupils_words_stay_text():
    card = bn.new_lesson("<i>").predict(bn.Prediction("Is 1 < 2?"))
    answer(card, "<img src=x>")
    assert "<img" not in card._snapshot()["text/html"]
    assert "1 &lt; 2" in slot(card, "prompt")
    feedback = bn.lesson("scoring").check("scorer", lambda balls: "<img src=x>")
    assert "&lt;img" in feedback._repr_html_()


def test_running_a_cell_again_keeps_its_answer(lesson):
    review = lesson.review()
    lesson.ask("total", answer=TOTAL.answer)
    again = lesson.ask("total")
    assert (again._values["answer"], status(again)[0]) == (TOTAL.key, "✓")
    assert status(review) == "You have solved 1 of 7 exercises."


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda _: bn.lesson("scorring"), "lesson must be one of .*'scoring'"),
        (lambda _: bn.lesson("scoring", pupil=["A"]), "a name or a seat number"),
        (lambda lesson: lesson.ask("nothing"), "exercise must be one of 'frames'"),
        (lambda lesson: lesson.predict(1), "prediction must be one of"),
        (lambda lesson: lesson.picture(None), "picture must be one of"),
        (lambda lesson: lesson.check("", sum), "task must be one of"),
        (lambda lesson: lesson.experiment("any"), "This lesson has no experiments"),
    ],
)
def test_bad_input_names_the_cause(lesson, call, words):
    with pytest.raises(bn.BowlingError, match=words):
        call(lesson)


def test_trying_every_option_is_not_the_same_as_knowing(lesson):
    card, exercise = lesson.ask("explain"), built_in("scoring").exercise("explain")
    for option in sorted(exercise.choices, key=lambda option: option == exercise.right):
        send(card, "send", value=option.words)
    assert "Exercise 7: ✓ but only a first choice gets the mark" in slot(
        lesson.review(), "exercises"
    )


def test_an_experiment_locks_its_prediction_and_look_back_then_tells():
    lesson = bn.lesson("perfect_game")
    card, experiment = lesson.predict("common", answer="A"), lesson.experiment("count_games")
    send(experiment, "run")
    while experiment._page["again"]:
        send(experiment, "continue")
    assert "cannot change" in send(card, "send", value="About 75")
    assert status(card) == status(lesson.predict("common", answer="B")) == "You guessed: About 30."
    assert "What happened:</b> The most common score" in slot(lesson.review(), "guesses")


def test_a_lab_is_covered_until_the_guess_and_only_an_attached_one_saves():
    lesson = bn.lesson("momentum", "Ada")
    lab, loose = lesson.attach(bn.collision_lab(), "hits", settles="faster"), bn.aim_lab()
    assert lab._veil
    assert "text/html" not in lab._repr_mimebundle_()[0]
    lesson.predict("faster", answer="A")
    set_controls(lab, speed=3)
    assert (lab._veil, lesson.work.of("faster", "settled")) == ("", [])
    lab.revealed = True
    for each in (lab, lab, loose):
        each.record()
    assert lesson.work.of("faster", "settled")
    assert bn.Work.from_code(lesson.work.code).table("hits") == lab.table
    assert len(lesson.attach(bn.collision_lab(), "hits").table) == 2, "Its cell ran again"
    lab.table = lab.table[:1]
    assert len(lesson.work.table("hits")) == 1


def test_a_finished_game_is_part_of_the_work(lesson):
    widget = lesson.attach(bn.play(), "contest")
    for _ in range(10):
        widget.game.throw(0, 1)
    assert [event.text for event in lesson.work.events] == [widget.game.code]


def test_a_slope_is_marked_against_the_pupils_own_table():
    lesson = bn.lesson("guide_line")
    assert lesson.work.total == 7, "A copy of the released notebook asks for no slope"
    card, lab = lesson.ask("slope"), lesson.attach(bn.aim_lab(aim=0.1), "drift")
    assert answer(card, "0.16").startswith("Record more")
    for lab.power in (0, 0.2, 0.5, 1):
        lab.record()
    assert [answer(card, typed)[0] for typed in ("0.4", "0.165")] == ["✗", "✓"]
    assert (lesson.work.total, "Exercise 2" in slot(card, "prompt")) == (8, True)


def test_an_edit_loses_no_earlier_work():
    def edition(words):
        lesson = bn.new_lesson(f"Momentum {words}", pupil="Ada", id="mine")
        lesson.ask(bn.Number(f"{words} 2 × 3?", answer=6, id="kept"))
        lesson.ask(bn.Number(f"{words} 2 × 4?", answer=8))
        lesson.ask(bn.Number(f"{words} 2 × 5?", answer=10))
        return lesson

    before, after = edition("What is"), edition("Find")
    before.ask("kept", answer=6)
    before.ask(bn.Number("What is 2 × 4?", answer=8), answer=8)
    work = after.work.merge(bn.Work.from_code(before.work.code))
    after._session.resume(before.work)
    assert (work.solved, after.work.solved, after.work.total) == (2, 2, 4)
    titles = [item.title for item in after.work.items]
    assert titles == ["Find 2 × 3?", "Find 2 × 4?", "Find 2 × 5?", "What is 2 × 4?"]


def test_a_teacher_adds_drops_and_prints_versions(lesson):
    def product(dice):
        number = dice.randint(100, 999)
        return bn.Number(f"Double {number}.", answer=2 * number)

    lesson.ask(product)
    lesson.drop("smudge")
    sheet, key = lesson.sheet(versions=3), lesson.sheet(key=True, versions=3)
    numbers = re.findall(r"Double (\d+)\.", sheet)
    assert (lesson.work.total, len(set(numbers)), "smudged" in sheet) == (7, 3, False)
    assert all(f"Double {n}. <b>{2 * int(n):,}</b>" in key for n in numbers)
    assert isinstance(sheet, str)
    assert "Double" in sheet._repr_html_()


def test_without_a_view_nothing_is_read_or_written(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    bn.lesson("scoring", "Ada").ask("total", answer=1)._repr_mimebundle_()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", LESSONS)
def test_a_usual_lessons_code_fits_a_form(name):
    lesson, plan = (
        bn.lesson(name, "Alexandra Papadopoulos"),
        built_in(name, "Alexandra Papadopoulos"),
    )
    session, clock = lesson._session, Random(0)
    for prediction in plan.predictions:
        lesson.predict(prediction, answer="B")
    for slope in (make for make in plan.exercises.values() if isinstance(make, Slope)):
        labs = {"drift": bn.aim_lab, "hits": bn.collision_lab, "rolling": bn.lane_lab}
        if not (make := labs.get(slope.lab)):  # The video lab needs a clip.
            session.outline([Item("lab", slope.lab, "Clips")])
            session.record(slope.lab, slope.sample(clock))
            continue
        lab = lesson.attach(make(revealed=True), slope.lab)
        lab.measuring_error = True
        for _ in range(5):
            lab.record()
    for n, exercise in enumerate(plan.exercises):
        session._clock += clock.randint(30_000, 200_000)
        for typed in [*(["17", "A"] * (n % 2)), session.exercise(exercise).key]:
            lesson.ask(exercise, answer=typed)
    lesson.ask("own_words", answer=plan.written["own_words"].working)
    assert len(lesson.work.code) < 2000


def record_hits(lab, *speeds):
    for speed in speeds:
        assert set_controls(lab, speed=speed) == send(lab, "record") == ""


def test_questions_about_a_run_name_it_and_keep_to_it_once_one_is_solved():
    lesson = bn.lesson("momentum", "Ada")
    lab = lesson.attach(bn.collision_lab(6.8, revealed=True), "one_hit")
    before, after = lesson.ask("total_before"), lesson.ask("total_after")
    assert "First record" in answer(before, "1")
    record_hits(lab, 8, 3.4)
    assert status(before) == ""
    assert "at 3.4 m/s" in slot(before, "prompt")
    assert "✓" in answer(before, "23.1")
    shown = before._page, after._page
    record_hits(lab, 9.1)
    send(lab, "remove", value="2")
    assert (before._page, after._page) == shown
    assert "✓" in answer(after, "23.1")
    assert remarked(built_in("momentum"), lesson.work, trusted=False).solved == 2
    in_class = bn.lesson("momentum", "Ada")
    in_class._session.outline(lesson.work.items)
    in_class._session.recheck(lesson.work)
    assert in_class.work.solved == 2


def test_stored_answers_about_two_different_runs_both_stand():
    lesson = bn.lesson("momentum", "Ada")
    lab = lesson.attach(bn.collision_lab(5, revealed=True), "one_hit")
    for name, speed in ("total_before", 4), ("total_after", 8):
        card = lesson.ask(name)
        record_hits(lab, speed)
        lesson._session._add("right", name, str(5 * speed))
    assert "it was 40.0" in slot(card, "after")
    assert remarked(built_in("momentum"), lesson.work, trusted=False).solved == 2


@pytest.mark.parametrize(("lead", "solved"), [(1, 0), (0, 1), (-1, 1)])
def test_a_try_is_marked_again_by_the_runs_that_came_strictly_before_it(lead, solved):
    first, other = bn.lesson("momentum", "Ada"), bn.lesson("momentum", "Ada")
    for tab, speed in (first, 4), (other, 8):
        record_hits(tab.attach(bn.collision_lab(5, revealed=True), "one_hit"), speed)
    first.ask("total_before")
    (own,), (unseen,) = first.work.rows("one_hit"), other.work.rows("one_hit")
    tick = Event(own.at + 10, "right", "total_before", "20")
    work = first.work.plus([tick, unseen._replace(at=tick.at - lead)])
    assert remarked(built_in("momentum"), work, trusted=False).solved == solved


def test_the_same_runs_are_fitted_once():
    lesson = bn.lesson("momentum", "Ada")
    record_hits(lesson.attach(bn.collision_lab(revealed=True), "hits"), 2, 4, 6, 8)
    assert lesson._session.exercise("slope") is lesson._session.exercise("slope")


def test_a_solved_slope_keeps_its_working_when_its_runs_go():
    lesson = bn.lesson("momentum", "Ada")
    lab, card = lesson.attach(bn.collision_lab(revealed=True), "hits"), lesson.ask("slope")
    assert "Record more" in answer(card, "1")
    record_hits(lab, 2, 4, 7, 10)
    assert status(card) == ""
    assert "✓" in answer(card, "1")
    lab.table = []
    assert "the 4 runs has a slope of 1" in slot(card, "after")


def test_a_lab_that_code_set_up_keeps_the_pupils_line():
    def opened(**settings):
        lab = bn.collision_lab()
        for name, value in settings.items():
            setattr(lab, name, value)
        lesson = bn.lesson("momentum", "Ada")
        lesson.attach(lab, "hits")
        lab._place = lambda: Place("hits", in_work=True)
        return lab

    lab = opened(measuring_error=True)
    record_hits(lab, 2, 8)
    set_controls(lab, line_left=10)
    same, other = opened(measuring_error=True), opened(speed=3)
    for again in same, other:
        send(again, "resume", state=json.loads(json.dumps(lab._keeping["state"])))
    assert same.line == lab.line is not None
    assert (other.line, other.speed) == (None, 3)
