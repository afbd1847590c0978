"""Lesson 2's figures, from the scorer and the counts."""

import re
from math import comb

import pytest

import bowling_nb as bn
from bowling_nb.arcade.game import TARGETS
from bowling_nb.lessons import built_in
from bowling_nb.lessons.perfect_game.pictures import robot
from bowling_nb.lessons.perfect_game.questions import spares_needed
from bowling_nb.scoring import Bowler

GIVEN = ["score exactly 2?", "a first ball of 5 and a second ball of 2"]

SECONDS_IN_A_YEAR = 365.25 * 24 * 3600
HARD_GAME = "9/ 9/ 9/ 9/ 9- 9- 9- 9- 9- 9-"


def one_strike(frame, rules="arcade"):
    return bn.score("44 " * (frame - 1) + "X " + "44 " * (10 - frame), rules).total


def figures():
    return [*scoring_figures(), *counting_figures()]


def scoring_figures():
    arcade, standard = bn.score("X " * 10, "arcade"), bn.score("X " * 12)
    frames = [step.score for step in arcade.steps]
    spares, spare = bn.score("9/ " * 10, "arcade"), bn.score("9/ 9").steps[0].score
    return [
        f"{arcade.total} or {standard.total}?",
        f"scores **{standard.total}**. In our",
        f"scores **{arcade.total}**. Where did the other {standard.total - arcade.total} points",
        f"A strike scores {frames[-1]} plus",
        f"10 \\times {standard.steps[-1].score} = {standard.total}",
        f"{frames.count(30)} \\times 30 + {frames[-2]} + {frames[-1]} = {arcade.total}",
        f"by a nine scores {spare}",
        f"10 \\times {spare} = {bn.score('9/ ' * 10 + '9').total}",
        f"9 \\times {spare} + {spares.steps[-1].score} = {spares.total}",
        "Easy is {easy}, Normal is {normal} and Hard is {hard}".format(**TARGETS),
        f"10 \\times 9 = {bn.score('9- ' * 10).total}",
        f"`{HARD_GAME}` in the lab: it scores exactly {bn.score(HARD_GAME, 'arcade').total}",
        f"the game scores {one_strike(10)}, against {one_strike(1)}",
        f"{spares_needed(9, TARGETS['hard'])} spares reach Hard",
        f"always worth {bn.score('X', 'world').total}",
    ]


def counting_figures():
    one, two, games = (bn.score_counts("arcade", frames) for frames in (1, 2, 10))
    standard, tenth = bn.score_counts("standard"), bn.score_counts("standard", frames=1)
    rows = [one[first] * one[2 - first] for first in range(3)]
    bowler = Bowler.uniform()
    firsts, seconds = len(bowler.first), len(bowler.second[5])
    listed = sum(total * count for total, count in enumerate(games)) / sum(games)
    assert sum(games) == sum(one) ** 10
    after_spare, after_strike = (one[10] - 1) * firsts, sum(one) - 1 + firsts
    assert sum(tenth) == sum(one[:10]) + after_spare + after_strike
    return [
        f"{firsts} + 10 + \\dots + 1 = {sum(one)}",
        f"{sum(one)} \\times {sum(one)} = {sum(two)}",
        *(f"| {n} | {2 - n} | {one[n]} × {one[2 - n]} = {rows[n]} |" for n in range(3)),
        f"{' + '.join(map(str, rows))} = {two[2]} games",
        f"${sum(one)}^{{10}}$ games. That number has {len(str(sum(games)))} digits",
        f"about {sum(games) / 1e9 / SECONDS_IN_A_YEAR:.0f} years",
        f"first ball has {firsts} results",
        f"one row out of {firsts}, and one box out of the {seconds}",
        f"\\frac{{1}}{{{firsts}}} \\times \\frac{{1}}{{{seconds}}} = "
        f"\\frac{{1}}{{{1 / (bowler.first[5] * bowler.second[5][2]):.0f}}}",
        f"is {games.index(max(games))} under arcade rules and {standard.index(max(standard))}",
        f"{bowler.scores('arcade').mean:.1f} against {listed:.1f}",
        f"more than one way is {max(n for n, count in enumerate(standard) if count > 1)}",
        f"{sum(one[:10])} open frames, {after_spare} that start with a spare and {after_strike} "
        f"that start with a strike, which makes {sum(tenth)}",
        f"all {sum(standard):,} standard games",
    ]


def test_only_the_last_frame_changes_a_strikes_worth_and_not_under_world_rules():
    assert len({one_strike(frame) for frame in range(1, 10)}) == 1
    assert len({one_strike(frame, "world") for frame in range(1, 11)}) == 1


def test_the_simulated_robot_comes_near_its_exact_average():
    trials = robot()
    simulated, listed, exact = re.findall(r"<td>([\d.]+)</td>", trials.report([*trials.run()]))
    assert float(listed) < float(simulated) == pytest.approx(float(exact), abs=1)


@pytest.mark.parametrize("pupil", range(30))
def test_the_answers_follow_from_the_numbers_that_the_pupil_is_shown(pupil):
    def shown(name):
        exercise = built_in("perfect_game", pupil).exercise(name)
        return [*map(int, re.findall(r"\d+", exercise.prompt))], exercise.answer

    (first, _), answer = shown("spares")
    assert answer == 100 + 9 * first
    (first, second, *_), answer = shown("strike")
    assert answer == first + second
    (first, *_), answer = shown("target")
    assert (answer - 1) * (first + 1) < 40 <= answer * (first + 1)
    (total,), answer = shown("two_frames")
    assert answer == comb(total + 3, 3)
    (_, second, *_), answer = shown("chance")
    assert answer == 11 * (second + 1)
