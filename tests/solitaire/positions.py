"""Racks and games for the solitaire tests."""

from hypothesis import strategies as st

from bowling_nb.solitaire import Game, Rack
from bowling_nb.solitaire.rack import DECK


def cut(cards):
    return Rack(cards[:10], [cards[10:15], cards[15:18], cards[18:]])


def options(rack):
    return [] if rack.is_over else [*rack.moves(), None]


def after(rack, move):
    return rack.throw_ball() if move is None else rack.play(*move)


def make(game, move):
    game.throw_ball() if move is None else game.play(*move)


def way_to_clear(rack):
    """Plays that clear the rack on this throw, found by looking at every card, or None."""
    if not rack.standing:
        return []
    for move in reversed(rack.moves()):
        if (rest := way_to_clear(rack.play(*move))) is not None:
            return [move, *rest]
    return None


def clear(game):
    for move in way_to_clear(game.rack):
        game.play(*move)


def in_the_tenth(seed, rules="standard"):
    game = Game(seed, rules)
    for _ in range(18):
        game.throw_ball()
    return game


@st.composite
def racks(draw):
    """Any rack that play can reach."""
    rack = cut(draw(st.permutations(DECK)))
    for _ in range(draw(st.integers(0, 7))):
        if not rack.is_over:
            rack = after(rack, draw(st.sampled_from(options(rack))))
    return rack


@st.composite
def games(draw):
    seed = draw(st.integers(0, 2**64 - 1))
    game = Game(seed, draw(st.sampled_from(["standard", "arcade", "world"])))
    dice = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 110))):
        if not game.card.is_complete:
            make(game, dice.choice(game.rack.moves() * 5 + [None]))
    return game
