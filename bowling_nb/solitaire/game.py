"""Ten frames of Bowling Solitaire, and the code that stores them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from bowling_nb import codes, games
from bowling_nb.errors import BowlingError
from bowling_nb.games import Played, Terms, moved
from bowling_nb.scoring import Scorecard
from bowling_nb.scoring.rules import ALL_PINS, FRAMES, GAME_OVER, RULES, Turn
from bowling_nb.solitaire.adviser import BONUS_BALL, Advice, Stakes, weigh
from bowling_nb.solitaire.groups import GROUP_NUMBER, GROUPS
from bowling_nb.solitaire.rack import Move, Rack, check_move
from bowling_nb.solitaire.shuffle import nth_rack, seed_or_fresh

# Stored codes depend on these orders and numbers: add at the end, and never reorder.
_CODE_RULES = ("standard", "arcade", "world")
_CODE_FLAGS = ((False, False), (True, False), (False, True), (True, True))  # Undo, hints.
_CODE_THROW_BALL = 255


class Position(NamedTuple):
    """A game between two moves."""

    rack: Rack
    rack_number: int
    card: Scorecard
    move: Move | None = None  # What led here. None is Throw Ball, or the start of the game.


class Game(games.Game):
    """A game in progress. The same `seed` deals the same racks, however they are played."""

    def __init__(self, seed: int | None = None, rules: str = "standard") -> None:
        self._seed = seed_or_fresh(seed)
        self._history = [Position(nth_rack(self._seed, 1), 1, Scorecard(rules=rules))]
        self._used_undo = self._used_hints = False

    @property
    def seed(self) -> int:
        """The number that decides every rack."""
        return self._seed

    @property
    def rack(self) -> Rack:
        """The rack on the table, or the last one of a finished game."""
        return self._history[-1].rack

    @property
    def dealt(self) -> Rack:
        """That rack as it was dealt."""
        return nth_rack(self._seed, self._history[-1].rack_number)

    @property
    def card(self) -> Scorecard:
        """The score so far. A throw is written down when it ends."""
        return self._history[-1].card

    @property
    def moves(self) -> tuple[Move | None, ...]:
        """Every move so far, with None for Throw Ball."""
        return tuple(position.move for position in self._history[1:])

    @property
    def used_undo(self) -> bool:
        """Has a move ever been taken back?"""
        return self._used_undo

    @property
    def used_hints(self) -> bool:
        """Has `advise` ever been asked?"""
        return self._used_hints

    def play(self, pile: int, pins: Iterable[int]) -> None:
        """Knock down `pins` with the top card of `pile`. A cleared rack is scored and replaced."""
        self._make(check_move(pile, pins))

    def throw_ball(self) -> None:
        """End this throw, and score it."""
        self._make(None)

    def undo(self) -> None:
        """Take back the last move, even one that ended a frame or the game."""
        if len(self._history) == 1:
            raise BowlingError("There is nothing to undo: no move has been made yet.")
        self._history.pop()
        self._used_undo = True
        moved(self)

    def advise(self) -> list[Advice]:
        """`solitaire.advise` for this rack, but in the tenth frame for what is really at stake."""
        if self.card.turn is None:
            return []
        advice = weigh(self.rack, _stakes(self.card, self.card.turn))
        self._used_hints = True
        moved(self)
        return advice

    def _make(self, move: Move | None) -> None:
        rack, number, card, _ = self._history[-1]
        if card.turn is None:
            raise BowlingError(GAME_OVER)
        after = rack.throw_ball() if move is None else rack._after(move)
        if move is None or after.is_over:
            card = card.after(card.turn.standing - len(after.standing), after.standing)
            if card.turn is None:  # No second throw follows, so Throw Ball discards nothing.
                after = (after if move else rack)._but(is_over=True)
            elif card.turn.fresh_rack:
                number += 1
                after = nth_rack(self._seed, number)
        self._history.append(Position(after, number, card, move))
        moved(self)

    @property
    def code(self) -> str:
        """One line that replays to exactly this game."""
        seed = self._seed.to_bytes((self._seed.bit_length() + 7) // 8, "big")
        flags = _CODE_FLAGS.index((self._used_undo, self._used_hints))
        settings = bytes([_CODE_RULES.index(self.rules), flags, len(seed)])
        return codes.pack("solitaire", settings + seed + bytes(map(_pack_move, self.moves)))

    @property
    def played(self) -> Played:
        """The game so far, and the terms that it is played on."""
        assisted = self._used_undo or self._used_hints
        terms = Terms("solitaire", self.rules, assisted=assisted)
        contest = f"{self.rules}.{'assisted' if assisted else 'unassisted'}"
        return Played(self.card, terms, self.code, seed=self._seed, contest=contest)

    @classmethod
    def from_code(cls, code: str) -> Game:
        """The game that `code` stores, finished or not."""
        payload = codes.unpack(code, "solitaire")
        with codes.decoding():
            rules, flags, seed_length, *rest = payload
            if len(rest) < seed_length:
                raise BowlingError(codes.DAMAGED)
            game = cls(int.from_bytes(rest[:seed_length], "big"), _CODE_RULES[rules])
            game._used_undo, game._used_hints = _CODE_FLAGS[flags]
            for byte in rest[seed_length:]:
                game._make(_MOVE_OF_BYTE[byte])
        return game

    def __repr__(self) -> str:
        return f"<solitaire.Game {self.card.marks!r}: {self.card.total}, seed {self._seed}>"


def _stakes(card: Scorecard, turn: Turn) -> Stakes:
    rules = RULES[card.rules]
    if turn.frame < FRAMES:
        return Stakes()
    if not rules.looks_ahead:  # A strike is 30, and a spare is 10 plus its own first ball.
        return Stakes(strike=2 * ALL_PINS, spare=None if turn.fresh_rack else card.rolls[-1])
    if not rules.bonus_balls:
        return Stakes(strike=0, spare=0)
    first_ball_of_rack = turn.ball if turn.fresh_rack else turn.ball - 1
    return {
        1: Stakes(),
        2: Stakes(strike=BONUS_BALL, spare=0),
        3: Stakes(strike=0, spare=0, throws=1),
    }[first_ball_of_rack]


def _pack_move(move: Move | None) -> int:
    return _CODE_THROW_BALL if move is None else move.pile * len(GROUPS) + GROUP_NUMBER[move.pins]


_MOVE_OF_BYTE = {
    _pack_move(move): move
    for move in (None, *(Move(pile, pins) for pile in range(3) for pins in GROUPS))
}
