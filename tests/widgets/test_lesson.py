"""A lesson's cards, driven as the browser drives them."""

import pytest

import bowling_nb as bn
from bowling_nb.lessons import built_in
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
