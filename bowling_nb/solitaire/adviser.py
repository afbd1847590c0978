"""The exact, fair adviser: expectimax over every order that the unseen cards could be in.

The search counts orders instead of multiplying chances. With n cards unseen, the *tally* of a
position adds up, over all n! orders, the points, the strikes and the spares that best play makes.
All three are whole numbers, packed into one int with the points on top. So adding tallies adds all
three, and the larger tally is the better play, with no rounding to blur a tie.

Three things keep it quick: each position is worked out once, cards that can no longer match any
pins count as one kind, and a choice ends as soon as nothing could beat the best play so far.
"""

from __future__ import annotations

from collections.abc import Iterable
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
    piles = [_pile(len(cards), cards[0]) if cards else _EMPTY for cards in rack.piles]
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

# The ball cards are bytes: three piles, then the unseen cards. A pile that shows a card is its
# size * 16 + that card. Below those come the piles that wait to have their top card turned.
_PILES = len(PILE_SIZES)
_DUD = 10  # Stands for every card that the pins still standing could never match.
_FACE_DOWN = 11  # Plus the size of the pile, which is at most 4.
_FACE_UP = 16
_EMPTY = 255


def _pile(size: int, top: int) -> int:
    return size * _FACE_UP + top


_UNDER = bytes(  # Each pile once its top card has gone.
    _FACE_DOWN + pile // _FACE_UP - 1 if _pile(2, 0) <= pile < _EMPTY else _EMPTY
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
        # The same ball cards meet many sets of pins. These caches end with the search.
        self._sort, self._plays, self._draws = cache(_sort), cache(_plays), cache(_draws)

    def tally(self, standing: int, ball: int, cards: bytes) -> int:
        """The tally of a position under best play."""
        if not standing:
            return self._cleared(ball) * _ORDERS[len(cards) - _PILES]
        scene = self._scenes.get((standing, ball)) or self._set_scene(standing, ball)
        cards = cards.translate(scene.simplify)
        tally = scene.known.get(cards)
        if tally is None:
            # Neither the order of the piles nor that of the unseen cards matters.
            piles, unseen = self._sort(cards[:_PILES]), self._sort(cards[_PILES:])
            tally = scene.known.get(piles + unseen) or self._work_out(scene, piles, unseen)
            scene.known[cards] = tally
        return tally

    def throw_ball(self, standing: int, ball: int, cards: bytes) -> int:
        """The tally of ending this throw."""
        down = len(PINS) - standing.bit_count()
        if ball != _FIRST_BALL or self._stakes.throws == 1:
            return down * _POINT * _ORDERS[len(cards) - _PILES]
        bonus = down if self._stakes.spare is None else self._stakes.spare
        return self.tally(standing, bonus, cards[:_PILES].translate(_UNDER) + cards[_PILES:])

    def _work_out(self, scene: _Scene, piles: bytes, unseen: bytes) -> int:
        """The tally of a position not met before, whose piles and unseen cards are sorted."""
        step = self._turn_a_card if piles[0] < _FACE_UP else self._choose
        tally = scene.known[piles + unseen] = step(scene, piles, unseen)
        return tally

    def _turn_a_card(self, scene: _Scene, piles: bytes, unseen: bytes) -> int:
        """Chance's move: each unseen card comes up in an equal share of the orders."""
        known, total = scene.known, 0
        for turned, rest, copies in self._draws(piles, unseen, scene.last_throw):
            total += copies * (known.get(turned + rest) or self._work_out(scene, turned, rest))
        return total

    def _choose(self, scene: _Scene, piles: bytes, unseen: bytes) -> int:
        """The player's move: the best of every play and Throw Ball."""
        ball, orders, best = scene.ball, _ORDERS[len(unseen)], 0
        for top, after in self._plays(piles):
            for left in scene.leaves[top]:
                if (tally := self.tally(left, ball, after + unseen)) > best:
                    if tally == scene.cleared * orders:
                        return tally
                    best = tally
        if best and best >= scene.most_by_throwing * orders:
            return best
        return max(best, self.throw_ball(scene.standing, ball, piles + unseen))

    def _cleared(self, ball: int) -> int:
        if ball == _FIRST_BALL:
            return (len(PINS) + self._stakes.strike) * _POINT + _STRIKE
        return (len(PINS) + ball) * _POINT + _SPARE

    def _set_scene(self, standing: int, ball: int) -> _Scene:
        leaves: list[list[int]] = [[] for _ in range(_DUD + 1)]
        for pins in _open_masks(standing):
            leaves[self._digits[pins]].append(standing ^ pins)
        useful = frozenset(digit for pins, digit in self._digits.items() if not pins & ~standing)
        last = ball != _FIRST_BALL or self._stakes.throws == 1
        bonus = len(PINS) if self._stakes.spare is None else self._stakes.spare
        most = 0 if last else self._cleared(bonus)
        simplify = _simplifier(useful, last)
        scene = _Scene(standing, ball, last, leaves, simplify, self._cleared(ball), most, {})
        self._scenes[standing, ball] = scene
        return scene


@dataclass(slots=True)
class _Scene:
    """All that is worked out about one set of standing pins, on one ball."""

    standing: int
    ball: int
    last_throw: bool
    leaves: list[list[int]]  # For each top card, what each of its plays would leave standing.
    simplify: bytes
    cleared: int  # The tally of one order in which the rack is cleared.
    most_by_throwing: int  # Throw Ball cannot beat a play that earns this in every order.
    known: dict[bytes, int]


def _sort(cards: Iterable[int]) -> bytes:
    return bytes(sorted(cards))


def _plays(piles: bytes) -> list[tuple[int, bytes]]:
    """Each top card, and the piles once it has been played."""
    return [
        (pile % _FACE_UP, _sort((_UNDER[pile], *piles[:at], *piles[at + 1 :])))
        for at, pile in enumerate(piles)
        if pile != _EMPTY
    ]


def _draws(piles: bytes, unseen: bytes, last_throw: bool) -> list[tuple[bytes, bytes, int]]:
    """For each card that the first pile could turn up: the piles, the unseen cards, its copies."""
    draws = []
    for card in set(unseen):
        turned = _EMPTY if card == _DUD and last_throw else _pile(piles[0] - _FACE_DOWN, card)
        rest = unseen.replace(bytes([card]), b"", 1)
        draws.append((_sort((turned, *piles[1:])), rest, unseen.count(card)))
    return draws


@cache
def _simplifier(useful: frozenset[int], last_throw: bool) -> bytes:
    """A table for `bytes.translate`, which makes positions that must end alike look alike."""
    table = bytearray(range(256))
    for size in range(max(PILE_SIZES) + 1):  # Size 0 is an unseen card.
        for card in {*DIGITS, _DUD} - useful:
            # Only Throw Ball can shift a dud, so on the last throw its pile may as well be empty.
            table[_pile(size, card)] = _EMPTY if size and last_throw else _pile(size, _DUD)
    return bytes(table)


@cache
def _open_masks(standing: int) -> tuple[int, ...]:
    """`open_groups` as masks. The largest come first, as the likeliest to cut a search short."""
    pins = frozenset(pin for pin in PINS if standing >> (pin - 1) & 1)
    return tuple(map(_mask, reversed(open_groups(pins))))


def _mask(pins: Pins) -> int:
    return sum(1 << (pin - 1) for pin in pins)
