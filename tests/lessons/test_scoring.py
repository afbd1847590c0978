"""Lesson 1's figures, from the scorer."""

import re

import pytest

import bowling_nb as bn
from bowling_nb.lessons import built_in
from bowling_nb.scoring.rules import ALL_PINS, FrameError

# Numbers that the lesson chooses, and that claim nothing.
GIVEN = [
    "10, 7, 3, 9, 0",
    "10, 7, 3, 9 and 0",
    "`9, 0, 7, 3, 10, 0, 0`",
    "`10, 7`",
    "`8, 7`",
    "`44`",
    "`0, 10, 5, 2`",
    "`balls[i + 1]`",
]


def figures():
    card = bn.score([10, 7, 3, 9, 0])
    spread, streak = bn.score("X 44 " * 3 + "44 " * 4), bn.score("X " * 3 + "44 " * 7)
    return [
        f"worth {card.total}?",
        f"makes {sum(card.rolls)} pins",
        f"says **{card.total}**",
        f"= {ALL_PINS} + \\text{{the next",
        f"{' + '.join(str(step.score) for step in card.steps)} = {card.total}",
        f"first player wins, by {card.total} to {bn.score([9, 0, 7, 3, 10, 0, 0]).total}",
        f"in a row score {streak.total}, and spread out they score {spread.total}",
        f"`10, 10, 4, 2` the total is {bn.score([10, 10, 4, 2]).total}",
        f"makes it {bn.score([10, 10, 5, 2]).total}",
    ]


def test_the_streak_scores_the_same_anywhere_before_the_tenth_frame():
    totals = {bn.score("44 " * n + "X " * 3 + "44 " * (7 - n)).total for n in range(7)}
    assert len(totals) == 1


def test_the_games_to_type_do_what_the_lesson_says():
    assert not bn.score("10, 7").steps[0].settled
    assert bn.score("0, 10, 5, 2").steps[0].branch == "spare"
    with pytest.raises(FrameError):
        bn.score("8, 7")


@pytest.mark.parametrize("pupil", range(30))
def test_the_answers_follow_from_the_balls_that_the_pupil_is_shown(pupil):
    plan = built_in("scoring", pupil)

    def balls_and_answer(name):
        exercise = plan.exercise(name)
        shown = re.search(r"([\d?]+, )+\d+", exercise.prompt)[0].replace("?", exercise.key)
        return [int(ball) for ball in shown.split(",")], exercise.answer

    balls, answer = balls_and_answer("frames")
    assert answer == (len(balls) + balls.count(10)) / 2
    for name in ("spare", "double"):
        balls, answer = balls_and_answer(name)
        assert answer == sum(balls[:3])
    balls, answer = balls_and_answer("total")
    assert answer == sum(balls) + sum(balls[2:5])
    balls, _ = balls_and_answer("smudge")
    assert f"is {bn.score(balls).total}." in plan.exercise("smudge").prompt
