"""The exact, fair adviser: expectimax over every order that the unseen cards could be in.

The search counts orders instead of multiplying chances. With n cards unseen, the *tally* of a
position adds up, over all n! orders, the points, the strikes and the spares that best play makes.
All three are whole numbers, packed into one int with the points on top. So adding tallies adds all
three, and the larger tally is the better play, with no rounding to blur a tie.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from math import factorial
from typing import NamedTuple

from bowling_nb.errors import BowlingError, quote
from bowling_nb.pins import PINS
from bowling_nb.solitaire.groups import GROUPS, Pins, open_groups
from bowling_nb.solitaire.rack import DIGITS, PILE_SIZES, Move, Rack

BONUS_BALL = 8  # What one bonus ball is taken to be worth.


@dataclass(frozen=True)
class Advice:
    """One option, and how the rack ends if best play follows it."""

    move: Move | None  # None is Throw Ball.
    value: float  # Expected pins for the whole rack, plus the bonus for a strike or a spare.
    p_strike: float
    p_spare: float


class Stakes(NamedTuple):
    """What a rack is played for."""

    strike: int = 2 * BONUS_BALL
    spare: int | None = BONUS_BALL  # None: as much again as the first throw knocks down.
    throws: int = 2


def advise(rack: Rack) -> list[Advice]:
    """Every option, best first, by expected pins + 16 for a strike + 8 for a spare.

    It uses which cards are unseen, and never their order. A rack that is over has no options.
    """
    if not isinstance(rack, Rack):
        raise BowlingError(f"advise needs a Rack, such as deal(1) or game.rack, not {quote(rack)}.")
    return weigh(rack, Stakes())


def weigh(rack: Rack, stakes: Stakes) -> list[Advice]:
    """`advise`, for any stakes. All that the search remembers is released on return."""
    if rack.is_over:
        return []
    # From here on, the order of the face-down cards is out of reach.
    piles = [len(cards) * _SIZE + cards[0] if cards else _EMPTY for cards in rack.piles]
    standing, unseen = _mask(rack.standing), bytes(rack.unseen)
    search = _Search(rack.pins, stakes)
    ball = _FIRST_BALL if rack.throw == 1 else stakes.spare or 0

    tallies: dict[Move | None, int] = {}
    for move in rack.moves():
        after = [_UNDER[pile] if at == move.pile else pile for at, pile in enumerate(piles)]
        tallies[move] = search.tally(standing ^ _mask(move.pins), ball, bytes(after) + unseen)
    tallies[None] = search.throw_ball(standing, ball, bytes(piles) + unseen)

    orders = _ORDERS[len(unseen)]
    return [
        Advice(move, *(tally // unit % _ROOM / orders for unit in (_POINT, _STRIKE, _SPARE)))
        for move, tally in sorted(tallies.items(), key=lambda option: -option[1])
    ]


_ORDERS = [factorial(unseen) for unseen in range(8)]
_ROOM = 1 << 18  # More than 30 points in each of 7! orders.
_SPARE, _STRIKE, _POINT = 1, _ROOM, _ROOM**2

# A ball is the first, or else the second, given as the bonus that its spare would earn.
_FIRST_BALL = -1

# The ball cards are bytes: three piles, then the unseen cards. A pile is its size * 16 + its top.
_PILES = len(PILE_SIZES)
_SIZE = 16
_DUD = 10  # Stands for every card that the pins still standing could never match.
_FACE_DOWN = 11
_EMPTY = 255
_UNDER = bytes(  # Each pile once its top card has gone.
    (pile // _SIZE - 1) * _SIZE + _FACE_DOWN if 2 * _SIZE <= pile < _EMPTY else _EMPTY
    for pile in range(256)
)


class _Search:
    """The tallies of the positions that one set of pin cards can lead to."""

    def __init__(self, cards: tuple[int | None, ...], stakes: Stakes) -> None:
        self._stakes = stakes
        self._digits = {
            _mask(pins): sum(cards[pin - 1] or 0 for pin in pins) % 10 for pins in GROUPS
        }
        self._scenes: dict[tuple[int, int], _Scene] = {}

    def tally(self, standing: int, ball: int, cards: bytes) -> int:
        """The tally of a position under best play."""
        if not standing:
            return self._cleared(ball) * _ORDERS[len(cards) - _PILES]
        scene = self._scenes.get((standing, ball)) or self._set_scene(standing, ball)
        cards = cards.translate(scene.simplify)
        return scene.known.get(cards) or self._work_out(scene, cards)

    def throw_ball(self, standing: int, ball: int, cards: bytes) -> int:
        """The tally of ending this throw."""
        down = len(PINS) - standing.bit_count()
        if ball != _FIRST_BALL or self._stakes.throws == 1:
            return down * _POINT * _ORDERS[len(cards) - _PILES]
        bonus = down if self._stakes.spare is None else self._stakes.spare
        return self.tally(standing, bonus, cards[:_PILES].translate(_UNDER) + cards[_PILES:])

    def _work_out(self, scene: _Scene, cards: bytes) -> int:
        # Neither the order of the piles nor that of the unseen cards matters.
        piles, unseen = bytes(sorted(cards[:_PILES])), bytes(sorted(cards[_PILES:]))
        tally = scene.known.get(piles + unseen)
        if tally is None:
            for at, pile in enumerate(piles):
                if pile % _SIZE == _FACE_DOWN:
                    tally = self._turn_a_card(scene, pile, piles[:at] + piles[at + 1 :], unseen)
                    break
            else:
                tally = self._choose(scene, piles, unseen)
            scene.known[piles + unseen] = tally
        scene.known[cards] = tally
        return tally

    def _turn_a_card(self, scene: _Scene, pile: int, others: bytes, unseen: bytes) -> int:
        """Chance's move: each unseen card comes up in an equal share of the orders."""
        total = 0
        for card in set(unseen):
            turned = scene.simplify[pile - _FACE_DOWN + card]
            cards = bytes(sorted((turned, *others))) + unseen.replace(_BYTE[card], b"", 1)
            total += unseen.count(card) * (scene.known.get(cards) or self._work_out(scene, cards))
        return total

    def _choose(self, scene: _Scene, piles: bytes, unseen: bytes) -> int:
        """The player's move: the best of every play and Throw Ball."""
        standing, ball, orders = scene.standing, scene.ball, _ORDERS[len(unseen)]
        best, certain = 0, self._cleared(ball) * orders
        for at, pile in enumerate(piles):
            if leaves := scene.leaves[pile % _SIZE]:
                after = piles[:at] + _BYTE[_UNDER[pile]] + piles[at + 1 :] + unseen
                for left in leaves:
                    if (tally := self.tally(left, ball, after)) > best:
                        if tally == certain:
                            return tally
                        best = tally
        if best and best >= scene.most_by_throwing * orders:
            return best
        return max(best, self.throw_ball(standing, ball, piles + unseen))

    def _cleared(self, ball: int) -> int:
        if ball == _FIRST_BALL:
            return (len(PINS) + self._stakes.strike) * _POINT + _STRIKE
        return (len(PINS) + ball) * _POINT + _SPARE

    def _set_scene(self, standing: int, ball: int) -> _Scene:
        leaves: list[list[int]] = [[] for _ in range(_SIZE)]
        for pins in _open_masks(standing):
            leaves[self._digits[pins]].append(standing ^ pins)
        useful = frozenset(digit for pins, digit in self._digits.items() if not pins & ~standing)
        last = ball != _FIRST_BALL or self._stakes.throws == 1
        bonus = len(PINS) if self._stakes.spare is None else self._stakes.spare
        most = 0 if last else self._cleared(bonus)
        scene = _Scene(standing, ball, leaves, _simplifier(useful, last), most, {})
        self._scenes[standing, ball] = scene
        return scene


@dataclass(slots=True)
class _Scene:
    """All that is worked out about one set of standing pins, on one ball."""

    standing: int
    ball: int
    leaves: list[list[int]]  # For each top card, what each of its plays would leave standing.
    simplify: bytes
    most_by_throwing: int  # Throw Ball cannot beat a play that earns this in every order.
    known: dict[bytes, int]


_BYTE = [bytes([byte]) for byte in range(256)]


@cache
def _simplifier(useful: frozenset[int], last_throw: bool) -> bytes:
    """A table for `bytes.translate`, which makes positions that must end alike look alike."""
    table = bytearray(range(256))
    for size in range(max(PILE_SIZES) + 1):  # Size 0 is an unseen card.
        for card in {*DIGITS, _DUD} - useful:
            # Only Throw Ball can shift a dud, so on the last throw its pile may as well be empty.
            table[size * _SIZE + card] = _EMPTY if size and last_throw else size * _SIZE + _DUD
    return bytes(table)


@cache
def _open_masks(standing: int) -> tuple[int, ...]:
    """`open_groups` as masks. The largest come first, as the likeliest to cut a search short."""
    pins = frozenset(pin for pin in PINS if standing >> (pin - 1) & 1)
    return tuple(map(_mask, reversed(open_groups(pins))))


def _mask(pins: Pins) -> int:
    return sum(1 << (pin - 1) for pin in pins)
