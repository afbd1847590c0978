import dataclasses
from collections import Counter
from itertools import combinations, count

import numpy as np
import pytest
from hypothesis import given, settings

from bowling_nb import BowlingError
from bowling_nb.pins import PINS
from bowling_nb.solitaire import Move, Rack, deal
from bowling_nb.solitaire.groups import GROUPS
from bowling_nb.solitaire.rack import DECK
from bowling_nb.solitaire.shuffle import nth_rack
from tests.solitaire.positions import after, options, racks

COUNTING = Rack([1, 2, 3, 4, 5, 6, 7, 8, 9, 0], [[1, 2, 3, 4, 5], [6, 7, 8], [9, 0]])
SPARE = Rack([4, 6, 7, 1, 2, 3, 2, 5, 9, 4], [[1, 7, 5, 6, 0], [0, 3, 8], [9, 8]])


def test_the_triangle_has_18_pairs_and_36_triples():
    assert Counter(map(len, GROUPS)) == {1: 10, 2: 18, 3: 36}


def test_the_worked_opening_has_exactly_eleven_plays():
    plays = [
        [{1}, {5, 6}, {2, 3, 6}, {2, 4, 5}],
        [{6}, {2, 4}, {1, 2, 3}],
        [{3, 6}, {4, 5}, {1, 3, 5}, {2, 3, 4}],
    ]
    assert COUNTING.moves() == [(pile, pins) for pile in range(3) for pins in plays[pile]]


def test_the_worked_frame_is_seven_and_a_spare():
    rack = SPARE.play(0, {4}).play(0, {1, 2, 3}).play(2, {5, 7, 8})
    assert (rack.standing, rack.moves(), rack.is_over) == ({6, 9, 10}, [], False)
    rack = rack.throw_ball()
    assert (rack.piles, rack.throw) == (((6, 0), (3, 8), ()), 2)
    rack = rack.play(0, {6, 9, 10})
    assert rack.is_over
    assert not rack.standing


@pytest.mark.parametrize(
    ("rack", "pile", "pins", "rule"),
    [
        (COUNTING, 0, [], "one, two or three pins, not 0"),
        (COUNTING, 0, [1, 2, 3, 5], "one, two or three pins, not 4"),
        (COUNTING, 1, [1, 5], "connected"),
        (COUNTING, 0, [1, 2], "3 does not end in 1"),
        (COUNTING, 0, [4, 7], "back row"),
        (COUNTING.throw_ball(), 1, [7], "back row"),
        (Rack(COUNTING.pins, [[5], [], []]), 0, [5], "middle pin alone"),
        (Rack(COUNTING.pins, [[5], [], []], throw=2), 0, [5], "middle pin alone"),
        (COUNTING.play(0, [1]), 1, [6], "touch an empty spot"),
        (COUNTING.play(0, [1]), 1, [1, 2, 3], "Pin 1 is already down"),
        (COUNTING.throw_ball().play(2, [2, 3, 5]), 2, [1], "right pile is empty"),
        (COUNTING.throw_ball().throw_ball(), 0, [2], "over"),
        (COUNTING, 3, [1], "pile must be"),
        (COUNTING, -1, [3, 6], "pile must be"),
        (COUNTING, 0, [0], "pin's number"),
        (COUNTING, 0, [1, 1], "only once"),
        (COUNTING, 0, 1, "list of pin numbers"),
        (COUNTING, 0, "1", "list of pin numbers"),
        (COUNTING, 0, count(1), "pin's number"),
    ],
)
def test_an_illegal_play_names_its_rule(rack, pile, pins, rule):
    with pytest.raises(BowlingError, match=rule):
        rack.play(pile, pins)


def test_a_play_may_touch_a_spot_that_any_earlier_play_emptied():
    rack = Rack(COUNTING.pins, [[4, 3, 7], [], []])
    assert rack.play(0, [4]).play(0, [1, 2]).play(0, [7]).standing == {3, 5, 6, 8, 9, 10}


@pytest.mark.parametrize(
    ("pins", "piles", "throw", "rule"),
    [
        (COUNTING.pins, [[1, 1], [], []], 1, "only two of each card, not 3 of the 1"),
        (COUNTING.pins[:9], COUNTING.piles, 1, "ten pins"),
        (range(1, 11), COUNTING.piles, 1, "from 0 to 9, not 10"),
        (COUNTING.pins, COUNTING.piles[:2], 1, "three piles"),
        (COUNTING.pins, COUNTING.piles[::-1], 1, "right pile holds at most 2"),
        (COUNTING.pins, [[None], [], []], 1, "A card must be"),
        (COUNTING.pins, [1, 6, 9], 1, "A pile must be a list"),
        (set(COUNTING.pins), COUNTING.piles, 1, "list of ten cards"),
        (None, COUNTING.piles, 1, "list of ten cards"),
        (COUNTING.pins, COUNTING.piles, 3, "throw must be"),
    ],
)
def test_an_impossible_deck_names_its_rule(pins, piles, throw, rule):
    with pytest.raises(BowlingError, match=rule):
        Rack(pins, piles, throw)


def test_a_rack_is_an_immutable_value():
    piles = [list(pile) for pile in COUNTING.piles]
    rack = Rack(np.array(COUNTING.pins), piles)
    piles[0].clear()
    rack.play(np.int64(0), np.array([5, 6]))
    assert {rack} == {COUNTING}
    with pytest.raises(dataclasses.FrozenInstanceError):
        rack.throw = 2


def test_printing_a_rack_hides_the_face_down_cards():
    assert str(COUNTING.play(0, [1])) == "7 8 9 0\n 4 5 6\n  2 3\n   .\n2??? 6?? 9?"


@given(racks())
def test_the_repr_makes_the_same_rack(rack):
    assert eval(repr(rack)) == rack


@settings(max_examples=40)
@given(racks())
def test_moves_lists_exactly_what_play_accepts(rack):
    accepted = []
    for pile in range(3):
        for pins in (pins for size in range(5) for pins in combinations(PINS, size)):
            try:
                rack.play(pile, pins)
            except BowlingError:
                continue
            accepted.append(Move(pile, frozenset(pins)))
    assert rack.moves() == accepted


@given(racks())
def test_a_move_takes_only_the_cards_that_the_rules_say(rack):
    def cards(rack):
        return Counter(card for card in sum(rack.piles, rack.pins) if card is not None)

    for move in options(rack):
        if move:
            gone = [rack.tops[move.pile], *(rack.pins[pin - 1] for pin in move.pins)]
        else:
            gone = [top for top in rack.tops if top is not None and rack.throw == 1]
        assert cards(after(rack, move)) + Counter(gone) == cards(rack)


@pytest.mark.parametrize(
    ("seed", "number", "cards"),
    [
        (0, 1, "8573964032 98467 012 51"),
        (42, 1, "0542419667 09188 253 37"),
        (20261225, 10, "8536284277 09640 135 19"),
        (2**64 - 1, 12, "4513857097 62360 894 12"),
    ],
)
def test_a_seed_deals_these_cards_for_ever(seed, number, cards):
    pins, *piles = [list(map(int, part)) for part in cards.split()]
    assert nth_rack(seed, number) == Rack(pins, piles)


def test_the_shuffle_deals_the_whole_deck_evenly():
    deals = [sum(rack.piles, rack.pins) for rack in map(deal, range(2000))]
    assert {tuple(sorted(cards)) for cards in deals} == {DECK}
    counts = Counter(place for cards in deals for place in enumerate(cards))
    # Each card is expected 200 times in each place, give or take 13.4.
    assert 200 - 55 < min(counts.values()) <= max(counts.values()) < 200 + 55
    assert len({deal() for _ in range(5)}) > 1


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "7", True, [1]])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(BowlingError, match="seed must be a whole number"):
        deal(seed)
