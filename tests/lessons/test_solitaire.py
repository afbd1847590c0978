"""Lesson 8's figures, from the solitaire engine."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from statistics import fmean

import pytest

from bowling_nb.lessons import built_in
from bowling_nb.lessons.solitaire.pictures import all_robots
from bowling_nb.lessons.solitaire.questions import DILEMMA, GAMES, SEED, SPARE, gamble, totals
from bowling_nb.solitaire import Rack, advise, deal, simulate
from bowling_nb.solitaire.adviser import BONUS_BALL, Stakes, weigh
from bowling_nb.solitaire.rack import DECK
from tests.lessons.course import sources

# Numbers that the lesson chooses, and that claim nothing.
GIVEN = ["**modulo 10**", "pays 10 for heads and 4 for tails"]


@cache
def strikes():
    deals = list(all_robots().run())
    return len(deals), {name: sum(one[name] == (10,) for one in deals) for name in deals[0]}


def figures():
    bold, safe, _ = advise(DILEMMA)
    risk, sure = (DILEMMA.tops[option.move.pile] for option in (bold, safe))
    left = DILEMMA.play(*bold.move).standing
    needed, stuck = DILEMMA.sum_of(left) % 10, 10 - len(left)
    (dud,) = set(DILEMMA.unseen) - {needed}
    rest = " + ".join(str(DILEMMA.pins[pin - 1]) for pin in sorted(left))
    hidden = deal(SEED).unseen
    (both_showing,) = {5} - set(hidden)
    means = {name: fmean(totals(name)) for name in ("random", "greedy")}
    greedy = [f[0] == 10 for game in simulate("greedy", range(GAMES)) for f in game.card.frames]
    deals, struck = strikes()
    no_bonus = {one.move: one.value for one in weigh(DILEMMA, Stakes(0, 0))}
    break_even = Fraction(int(safe.value) - stuck, SPARE - stuck)
    return [
        f"8 and 7 add up to {8 + 7}, so they go with a {(8 + 7) % 10}",
        f"8 + 7 \\equiv {(8 + 7) % 10} \\pmod{{10}}",
        f"deck has {len(DECK)} cards",
        f"see {len(DECK) - len(hidden)} of them, so {len(hidden)} are face down",
        "is a 4, so the chance of turning up a 4 is "
        f"$\\frac{{{hidden.count(4)}}}{{{len(hidden)}}}$",
        f"Both {both_showing}s are showing",
        "face down are {}, {} and {}".format(*DILEMMA.unseen),
        f"**Play the {sure}.** You finish with {safe.value:g} pins",
        f"**Play the {risk}.** That leaves {rest} = {DILEMMA.sum_of(left)}, so a {needed} would",
        f"The {dud} would leave you stuck on {stuck} pins",
        f"worth about {BONUS_BALL}. Then the spare is worth 10 + {BONUS_BALL} = {SPARE}",
        f"\\times 10 + \\tfrac{{1}}{{2}} \\times 4 = {fmean([10, 4]):g}",
        f"a spare as {10 + Stakes().spare} and a strike as {10 + Stakes().strike}",
        f"The {risk} is the better card: its expected value is {bold.value:.1f}, "
        f"against {safe.value:g}",
        f"averages {means['greedy']:.1f} and the random robot {means['random']:.1f}",
        f"fewer than {10 * (1 + int(means['greedy'] - means['random']) // 10)} points apart",
        f"On the {deals} deals, the adviser makes {struck['adviser']} strikes, "
        f"the greedy robot {struck['greedy']} and the random robot {struck['random']}",
        f"only {fmean(greedy):.0%} of frames",
        f"{SPARE}p + {stuck}(1 − p) = {safe.value:g} gives p = {break_even}",
        f"gamble would be worth exactly {no_bonus[bold.move]:g}",
        f"every bonus ball at {BONUS_BALL} pins",
    ]


def test_the_opening_choice_arises_in_real_play_and_is_as_described():
    dealt = Rack([5, 9, 7, 0, 2, 6, 5, 3, 1, 7], [[6, 2, 4, 0, 4], [1, 8, 8], [3, 9]])
    assert dealt.play(1, [1, 2, 3]).play(1, [4, 7, 8]).throw_ball() == DILEMMA
    assert {DILEMMA.tops[move.pile]: len(move.pins) for move in DILEMMA.moves()} == {9: 3, 2: 1}
    assert DILEMMA.play(2, [5, 6, 9]).moves() == []
    assert gamble(DILEMMA)[1] == Fraction(2, 3)


def test_the_notebook_deals_the_rack_that_the_picture_counts():
    assert set(re.findall(r"seed=(\d+)", "".join(sources("08_solitaire", "code")))) == {str(SEED)}


def test_the_adviser_strikes_more_than_three_times_as_often():
    _, struck = strikes()
    assert struck["adviser"] > 3 * struck["greedy"]


def test_the_long_shot_is_right_for_some_pupils_and_wrong_for_others():
    answers = {built_in("solitaire", pupil).exercise("long_shot").answer for pupil in range(30)}
    assert min(answers) < 9 < max(answers)


@pytest.mark.parametrize("pupil", range(30))
def test_the_answers_follow_from_the_cards_that_the_pupil_is_shown(pupil):
    plan = built_in("solitaire", pupil)

    def shown(name):
        exercise = plan.exercise(name)
        return list(map(int, re.findall(r"\d+", exercise.prompt))), exercise.answer

    def legal(card, pins):
        rack = Rack([None, *pins] + [None] * 6, [[card], [], []])
        return (0, {2, 3, 4}) in rack.moves()

    pins, card = shown("last_digit")
    assert legal(card, pins)
    (card, *pins), third = shown("missing_pin")
    assert legal(card, [*pins, third])
    (*seen, wanted), chance = shown("next_card")
    assert chance == Fraction((Counter(DECK) - Counter(seen))[wanted], len(DECK) - len(seen))
    (*hidden, turned, wanted), chance = shown("new_information")
    hidden.remove(turned)
    assert chance == Fraction(hidden.count(wanted), len(hidden))
    (_, spare, cards, stuck), value = shown("long_shot")
    assert float(value) == fmean([spare] + [stuck] * (cards - 1))
