"""Run both here and, as a notebook's cell, in the browser's Python."""

import json  # noqa: F401  For the next cell.
import math
from collections import Counter
from itertools import islice

import bowling_nb as bn
from bowling_nb.pins import is_split
from bowling_nb.real_lane import deck, equipment, rigid_bodies, strike_rate
from bowling_nb.real_lane.release import Ball
from bowling_nb.real_lane.strikes import leaves, pocket_study

SHOTS = 20
FRESH_SEED = 2718


def games(codes):
    """Stored games, a grid of arcade throws, and fresh deals."""
    engines = {"A": bn.arcade, "S": bn.solitaire}
    stored = [engines[code[4]].Game.from_code(code).card.marks for code in codes]
    throws = [(aim / 100, power / 10) for aim in range(-30, 31, 3) for power in range(1, 11)]
    standing = [sorted(bn.arcade.roll(*throw).standing) for throw in throws]
    return stored, standing, [game.code for game in bn.solitaire.simulate("greedy", range(5))]


def pins(by_a_right_hander):
    """The figures that tests/real_lane/test_deck.py checks, from half as many shots."""
    counted = Counter(islice(by_a_right_hander(FRESH_SEED), 150))
    nose, pocket = (
        sum(map(is_split, islice(leaves(*hit, FRESH_SEED), SHOTS))) for hit in [(0, 0), (0.075, 5)]
    )
    return {
        "commonest": [sorted(left) for left, _ in counted.most_common(2)],
        "splits_on_the_nose": nose,
        "splits_in_the_pocket": pocket,
        "rates": [
            (angle, offset, strike_rate(offset, angle, SHOTS))
            for angle, rates in pocket_study().rates.items()
            for offset in rates
        ],
    }


def toppling():
    """The height of a pin's foot as it is pushed over. Recycled contacts would show in it."""
    slow = Ball(complex(0.1, -0.22), 0.5j, 0.5j, 6.8, 0.34)
    bodies = deck._Deck(slow, {1: equipment.PIN_SPOTS[1]}).bodies
    frames = islice(rigid_bodies.simulate(bodies, -math.inf, math.inf), 100)
    return [frame.poses[1][2] for frame in frames if 1 in frame.poses]
