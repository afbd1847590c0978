"""Players that need no person, to compare over many seeded games."""

import random
from collections.abc import Callable, Iterable, Iterator

from bowling_nb.errors import BowlingError, check_choice, check_iterable, quote
from bowling_nb.scoring.rules import check_rules
from bowling_nb.solitaire.game import Game
from bowling_nb.solitaire.rack import Move

Player = Callable[[Game], Move | None]  # None is Throw Ball.


def random_player(game: Game) -> Move | None:
    """Any legal play. It throws the ball only when there is none."""
    return _any_of(game.rack.moves(), game)


def greedy_player(game: Game) -> Move | None:
    """Any of the plays that knock down the most pins."""
    moves = game.rack.moves()
    most = max((len(move.pins) for move in moves), default=0)
    return _any_of([move for move in moves if len(move.pins) == most], game)


def adviser_player(game: Game) -> Move | None:
    """Whatever the adviser ranks first."""
    return game.advise()[0].move


PLAYERS = {"random": random_player, "greedy": greedy_player, "adviser": adviser_player}


def simulate(player: str | Player, seeds: Iterable[int], rules: str = "standard") -> Iterator[Game]:
    """One finished game for each seed, played as it is asked for.

    `player` is "random", "greedy" or "adviser", or your own function, which takes the game and
    returns one of `game.rack.moves()`, or None for Throw Ball.
    """
    choose = player if callable(player) else PLAYERS[check_choice("player", player, PLAYERS)]
    rules = check_rules(rules)
    check_iterable("seeds", seeds, "a list or a range, such as range(20)")
    return (_play_out(Game(seed, rules), choose) for seed in seeds)


def take_turn(game: Game, player: Player) -> None:
    """Make the one move that `player` chooses."""
    move: object = player(game)
    if move is None:
        game.throw_ball()
    elif isinstance(move, tuple) and len(move) == 2:
        game.play(*move)
    else:
        raise BowlingError(
            f"A player must return one of game.rack.moves(), or None, not {quote(move)}."
        )


def _play_out(game: Game, player: Player) -> Game:
    while not game.card.is_complete:
        take_turn(game, player)
    return game


def _any_of(moves: list[Move], game: Game) -> Move | None:
    if not moves:
        return None
    # Of all Python's ways to choose, only random() is promised to stay the same.
    chance = random.Random(game.seed * 1000 + len(game.moves)).random()
    return moves[int(chance * len(moves))]
