import math
from collections import Counter
from statistics import fmean, pstdev

import numpy as np
import pytest

import bowling_nb as bn
from bowling_nb import arcade
from bowling_nb.scoring import Bowler, Scorecard

every_rule_set = pytest.mark.parametrize("rules", ["standard", "arcade", "world"])


@pytest.mark.parametrize(
    ("rules", "mean"), [("standard", 91.4127), ("arcade", 89.7301), ("world", 104.2897)]
)
def test_the_uniform_bowlers_mean(rules, mean):
    scores = Bowler.uniform().scores(rules)
    assert round(scores.mean, 4) == mean
    assert math.fsum(scores.chances) == pytest.approx(1)


@every_rule_set
def test_chances_by_brute_force_over_whole_games(rules):
    """Strikes and 7/ only: few enough games to list, with every run of bonuses among them."""
    expected = Counter()

    def play(card, chance):
        if card.is_complete:
            expected[card.total] += chance
            return
        for pins, share in ({10: 0.3, 7: 0.7} if card.turn.fresh_rack else {3: 1}).items():
            play(card.after(pins), chance * share)

    play(Scorecard(rules=rules), 1)
    scores = Bowler({10: 0.3, 7: 0.7}, {7: {3: 1}}).scores(rules)
    assert scores.chances == pytest.approx([expected[total] for total in range(301)])


def test_mean_spread_and_targets_of_a_coin_toss_for_each_spare():
    scores = Bowler({9: 1}, {9: [0.5, 0.5]}).scores("world")  # 90, and 10 more for each spare.
    assert (scores.mean, scores.spread) == pytest.approx((140, 10 * math.sqrt(10) / 2))
    assert [scores.at_least(n) for n in (0, 90, 91, 190, 191)] == [1, 1, 1023 / 1024, 1 / 1024, 0]


def test_per_pin_from_never_to_always():
    assert [Bowler.per_pin(chance).scores().mean for chance in (0, 1)] == [0, 300]
    assert Bowler.per_pin(0.5).first[5] == 252 / 1024
    assert Bowler.per_pin(0.5).second[8] == (0.25, 0.5, 0.25)


@every_rule_set
def test_simulated_games_follow_the_exact_distribution(rules):
    bowler = Bowler.per_pin(0.7)
    totals, exact = [card.total for card in bowler.games(1500, 1, rules)], bowler.scores(rules)
    assert fmean(totals) == pytest.approx(exact.mean, abs=4 * exact.spread / math.sqrt(1500))
    assert pstdev(totals) == pytest.approx(exact.spread, rel=0.1)
    assert list(bowler.games(3, 1)) == list(bowler.games(3, 1)) != list(bowler.games(3, 2))


def test_fit_counts_fresh_racks_in_the_tenth_frame_as_first_balls():
    bowler = Bowler.fit(["9- " * 9 + "X 9/"])
    assert bowler.first[9:] == pytest.approx((10 / 11, 1 / 11))
    assert bowler.second[9] == pytest.approx((0.9, 0.1))


def test_fit_takes_every_kind_of_game_and_an_unfinished_frame():
    game = arcade.Game()
    game.throw(0, 1)
    bowler = Bowler.fit([game, bn.score("X"), "X", [6]])
    assert (bowler.first[10], bowler.first[6]) == (0.75, 0.25)
    assert bowler.second[6] == pytest.approx(Bowler.per_pin(36 / 40).second[6])


def test_arrays_and_rounded_chances_are_accepted():
    assert Bowler(np.eye(11)[10], {}).scores().mean == 300
    thirds = Bowler({10: 1}, {8: [0.33, 0.33, 0.33]})
    assert thirds.second[8] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Bowler({10: 0.5}, {}), "add up to 1, not 0.5"),
        (lambda: Bowler({10: 1.5, 9: -0.5}, {}), "from 0 to 1"),
        (lambda: Bowler({10: math.nan}, {}), "from 0 to 1"),
        (lambda: Bowler({9: 1}, {}), "after a first of 9"),
        (lambda: Bowler({9: 1}, {9: {2: 1}}), r"pin count in second\[9\]"),
        (lambda: Bowler([0.5, 0.5], {}), "each of 0 to 10 pins"),
        (lambda: Bowler("strikes", None), "must be a dict"),
        (lambda: Bowler.per_pin(70), "from 0 to 1"),
        (lambda: Bowler.fit([]), "no ball"),
        (lambda: Bowler.fit("X X"), "list of games"),
        (lambda: Bowler.fit([[8, 7]]), "Frame 1"),
        (lambda: Bowler.uniform().games(-1), "count"),
        (lambda: Bowler.uniform().scores("duckpin"), "rules"),
        (lambda: Bowler.uniform().scores().at_least(301), "target"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(bn.BowlingError, match=cause):
        make()
