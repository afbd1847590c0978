"""The checks that several public names share."""

import numpy as np
import pytest

import bowling_nb as bn
from bowling_nb import arcade, real_lane, scoring, solitaire

SEEDED = {
    "Bowler": lambda seed: next(scoring.Bowler.uniform().games(1, seed)),
    "SimulatedBowler": lambda seed: next(arcade.SimulatedBowler().games(1, seed)).code,
    "strike_rate": lambda seed: real_lane.strike_rate(0.07, 4, 2, seed),
    "deal": solitaire.deal,
}
LOOPING = {
    "games": scoring.Bowler.fit,
    "rolls": scoring.Scorecard,
    "splits": lambda splits: scoring.Scorecard((8,), splits=splits),
    "fouls": lambda fouls: scoring.Scorecard((0,), fouls=fouls),
    "standing": lambda standing: scoring.Scorecard().after(8, standing),
    "seeds": lambda seeds: solitaire.simulate("greedy", seeds),
    "trials": lambda trials: bn.progress(trials, 1),
    "pins": solitaire.deal(0).sum_of,
}


@pytest.mark.parametrize("name", SEEDED)
def test_every_seed_has_the_same_range(name):
    assert SEEDED[name](2**64 - 1) == SEEDED[name](2**64 - 1)
    for seed in (-1, 2**64):
        with pytest.raises(bn.BowlingError, match="seed must be a whole number"):
            SEEDED[name](seed)


@pytest.mark.parametrize("value", [None, 20, "12", np.array(3)], ids=repr)
@pytest.mark.parametrize("name", LOOPING)
def test_what_is_no_list_is_refused_at_once(name, value):
    with pytest.raises(bn.BowlingError, match=f"{name} must be"):
        LOOPING[name](value)


@pytest.mark.parametrize("spot", [0, -1, 11])
def test_a_sum_takes_only_spots_that_exist(spot):
    with pytest.raises(bn.BowlingError, match="from 1 to 10"):
        solitaire.deal(0).sum_of([spot])
