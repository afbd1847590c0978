import gc
import random
from collections import defaultdict
from fractions import Fraction
from itertools import permutations

import pytest

from bowling_nb import BowlingError
from bowling_nb.solitaire import Game, Rack, advise, adviser, deal, simulate
from bowling_nb.solitaire.adviser import Stakes, weigh
from bowling_nb.solitaire.players import adviser_player, take_turn
from tests.solitaire.positions import after, clear, in_the_tenth, make, options, way_to_clear


def late(rack, dice, hidden=4):
    while len(rack.unseen) > hidden and not rack.is_over:
        rack = after(rack, dice.choice(rack.moves() * 9 + [None]))
    return rack


def with_hidden(rack, order):
    cards = iter(order)
    piles = [[*pile[:1], *(next(cards) for _ in pile[1:])] for pile in rack.piles]
    return Rack(rack.pins, piles, rack.throw)


def brute_force(worlds, move, stakes, first_throw=None):
    """(value, strike, spare), from real racks in every order, told apart only by what shows."""
    rack = worlds[0]
    down = 10 - len(rack.standing)
    if move is None and (rack.throw == 2 or stakes.throws == 1):
        return down, 0, 0
    if move and move.pins == rack.standing:
        spare = first_throw if stakes.spare is None else stakes.spare
        return (10 + stakes.strike, 1, 0) if rack.throw == 1 else (10 + spare, 0, 1)
    alike = defaultdict(list)
    for world in worlds:
        world = after(world, move)
        alike[world.tops].append(world)
    totals = (0, 0, 0)
    first_throw = first_throw if move else down
    for group in alike.values():
        best = max(brute_force(group, then, stakes, first_throw) for then in options(group[0]))
        share = Fraction(len(group), len(worlds))
        totals = tuple(total + share * part for total, part in zip(totals, best, strict=True))
    return totals


@pytest.mark.parametrize(
    "stakes", [Stakes(), Stakes(8, 0), Stakes(0, 0), Stakes(0, 0, 1), Stakes(20, None)], ids=str
)
def test_equals_brute_force_on_late_positions(stakes):
    dice, compared = random.Random(str(stakes)), 0
    for _ in range(40):
        rack = late(deal(dice.randrange(10**6)), dice)
        if rack.is_over or (rack.throw == 2 and (stakes.spare is None or stakes.throws == 1)):
            continue
        worlds = [with_hidden(rack, order) for order in permutations(rack.unseen)]
        advice = weigh(rack, stakes)
        assert {one.move: (one.value, one.p_strike, one.p_spare) for one in advice} == {
            move: tuple(map(float, brute_force(worlds, move, stakes))) for move in options(rack)
        }
        assert [one.value for one in advice] == sorted((one.value for one in advice), reverse=True)
        compared += 1
    assert compared >= 15


def test_the_order_of_the_hidden_cards_never_changes_the_advice():
    dice = random.Random(1)
    for rack in [deal(285), *(late(deal(seed), dice, hidden=5) for seed in range(15))]:
        if not rack.is_over:
            order = dice.sample(rack.unseen, len(rack.unseen))
            assert advise(with_hidden(rack, order)) == advise(rack)


def test_a_deal_with_no_opening_play_has_one_option():
    assert [one.move for one in advise(deal(285))] == [None]


def test_a_certain_strike_is_26_and_a_certain_spare_18():
    last_pin = [None] * 9 + [4]
    play, throw = advise(Rack(last_pin, [[4], [], []]))
    assert (play.value, play.p_strike, throw.value, throw.move) == (26, 1, 9, None)
    spare = advise(Rack(last_pin, [[1, 4], [], []]))[0]
    assert (spare.value, spare.p_strike, spare.p_spare) == (18, 0, 1)


def test_only_a_rack_in_play_gets_advice():
    assert advise(deal(0).throw_ball().throw_ball()) == []
    with pytest.raises(BowlingError, match="needs a Rack"):
        advise(Game(0))


def test_the_search_is_released_without_the_garbage_collector():
    gc.disable()
    try:
        advise(late(deal(0), random.Random(0)))
        assert not [kept for kept in gc.get_objects() if type(kept) is adviser._Scene]
    finally:
        gc.enable()


def one_play_from_clearing(game):
    for move in way_to_clear(game.rack)[:-1]:
        make(game, move)
    return game.advise()[0]


@pytest.mark.parametrize(
    ("rules", "throws", "value"),
    [
        ("standard", "", 26),
        ("standard", "-", 18),
        ("standard", "C", 18),
        ("standard", "C-", 10),
        ("standard", "CC", 10),
        ("standard", "-C", 10),
        ("arcade", "", 10),
        ("arcade", "-", 10),
        ("world", "", 30),
        ("world", "-", 10),
    ],
)
def test_clearing_a_rack_in_the_tenth_is_worth_the_bonus_that_is_left(rules, throws, value):
    game = in_the_tenth(8, rules)
    for throw in throws:
        clear(game) if throw == "C" else game.throw_ball()
    assert one_play_from_clearing(game).value == value
    assert game.used_hints


def test_the_last_bonus_ball_has_no_spare():
    game = in_the_tenth(8)
    clear(game)
    clear(game)
    advice = {one.move: one for one in game.advise()}
    assert advice[None].value == 0
    assert {one.p_spare for one in advice.values()} == {0}


def test_the_adviser_player_follows_the_advice_and_is_marked_as_helped():
    game = Game(0)
    for move in way_to_clear(game.rack)[:2]:
        make(game, move)
    best = advise(game.rack)[0].move
    take_turn(game, adviser_player)
    assert (game.moves[-1], game.used_hints) == (best, True)


@pytest.mark.parametrize("player", ["random", "greedy"])
def test_the_simple_players_repeat_themselves_and_never_waste_a_play(player):
    first, again = (next(simulate(player, [5])) for _ in range(2))
    assert first.code == again.code
    assert first.card.is_complete
    game, sizes = Game(5), []
    for move in first.moves:
        assert (move is None) == (not game.rack.moves())
        if move:
            sizes.append(len(move.pins) == max(len(m.pins) for m in game.rack.moves()))
        make(game, move)
    assert all(sizes) == (player == "greedy")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("lucky", [1]), "player must be one of"),
        (("greedy", 20), "seeds must be"),
        (("greedy", [1], "candlepin"), "rules must be"),
        ((lambda game: game.rack.moves(), [0]), "must return one of"),
    ],
)
def test_simulate_names_what_is_wrong(arguments, cause):
    with pytest.raises(BowlingError, match=cause):
        list(simulate(*arguments))
