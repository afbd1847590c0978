"""The exact, fair adviser: expectimax over every order that the unseen cards could be in.

The search counts orders instead of multiplying chances. With n cards unseen, the *tally* of a
position adds up, over all n! orders, the points, the strikes and the spares that best play makes.
All three are whole numbers, packed into one int with the points on top. So adding tallies adds all
three, and the larger tally is the better play, with no rounding to blur a tie.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import factorial
from typing import NamedTuple

from bowling_nb.errors import BowlingError, quote
from bowling_nb.pins import PINS
from bowling_nb.solitaire.groups import Pins, open_groups
from bowling_nb.solitaire.rack import DIGITS, Move, Rack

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
    piles = [_pile(len(cards) - 1, cards[0]) if cards else _EMPTY for cards in rack.piles]
    standing, unseen = _mask(rack.standing), rack.unseen
    search = _Search(rack.pins, stakes)
    ball = _FIRST_BALL if rack.throw == 1 else stakes.spare or 0

    tallies: dict[Move | None, int] = {}
    for move in rack.moves():
        after = [_take_top(pile) if at == move.pile else pile for at, pile in enumerate(piles)]
        tallies[move] = search.tally(standing ^ _mask(move.pins), _sorted(after), unseen, ball)
    tallies[None] = search.throw_ball(standing, _sorted(piles), unseen, ball)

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

# A pile is one int, since piles that look alike are alike. Those with a card to turn sort first.
_EMPTY = 0
_Piles = tuple[int, ...]


def _pile(hidden: int, top: int) -> int:
    return 10 * (hidden + 1) + top


def _take_top(pile: int) -> int:
    """What lies under the top card: minus the number of cards, which are all face down."""
    return min(1 - pile // 10, _EMPTY)


def _sorted(piles: list[int]) -> _Piles:
    return tuple(sorted(piles))


def _mask(pins: Pins) -> int:
    return sum(1 << (pin - 1) for pin in pins)


class _Search:
    """The tallies of the positions that one set of pin cards can lead to."""

    def __init__(self, cards: tuple[int | None, ...], stakes: Stakes) -> None:
        self._cards, self._stakes = cards, stakes
        self._known: dict[tuple[int, _Piles, tuple[int, ...], int], int] = {}
        self._leaves: dict[int, list[list[int]]] = {}

    def tally(self, standing: int, piles: _Piles, unseen: tuple[int, ...], ball: int) -> int:
        """The tally of a position under best play."""
        if not standing:
            return self._cleared(ball) * _ORDERS[len(unseen)]
        position = (standing, piles, unseen, ball)
        tally = self._known.get(position)
        if tally is None:
            step = self._turn_a_card if piles[0] < _EMPTY else self._choose
            tally = self._known[position] = step(*position)
        return tally

    def throw_ball(self, standing: int, piles: _Piles, unseen: tuple[int, ...], ball: int) -> int:
        """The tally of ending this throw."""
        down = len(PINS) - standing.bit_count()
        if ball != _FIRST_BALL or self._stakes.throws == 1:
            return down * _POINT * _ORDERS[len(unseen)]
        bonus = down if self._stakes.spare is None else self._stakes.spare
        return self.tally(standing, _sorted([_take_top(pile) for pile in piles]), unseen, bonus)

    def _turn_a_card(self, standing: int, piles: _Piles, unseen: tuple[int, ...], ball: int) -> int:
        """Chance's move: each unseen card comes up in an equal share of the orders."""
        size, others = -piles[0], piles[1:]
        total = 0
        for at, card in enumerate(unseen):
            turned = tuple(sorted((10 * size + card, *others)))
            total += self.tally(standing, turned, unseen[:at] + unseen[at + 1 :], ball)
        return total

    def _choose(self, standing: int, piles: _Piles, unseen: tuple[int, ...], ball: int) -> int:
        """The player's move: the best of every play and Throw Ball."""
        leaves = self._leaves.get(standing) or self._find_leaves(standing)
        best = 0
        for at, pile in enumerate(piles):
            if pile != _EMPTY and (choices := leaves[pile % 10]):
                after = tuple(sorted((_take_top(pile), *piles[:at], *piles[at + 1 :])))
                for left in choices:
                    best = max(best, self.tally(left, after, unseen, ball))
        return max(best, self.throw_ball(standing, piles, unseen, ball))

    def _cleared(self, ball: int) -> int:
        if ball == _FIRST_BALL:
            return (len(PINS) + self._stakes.strike) * _POINT + _STRIKE
        return (len(PINS) + ball) * _POINT + _SPARE

    def _find_leaves(self, standing: int) -> list[list[int]]:
        """For each ball card, what each of its plays would leave standing."""
        leaves: list[list[int]] = [[] for _ in DIGITS]
        for pins in open_groups(frozenset(pin for pin in PINS if standing >> (pin - 1) & 1)):
            digit = sum(self._cards[pin - 1] or 0 for pin in pins) % 10
            leaves[digit].append(standing ^ _mask(pins))
        self._leaves[standing] = leaves
        return leaves
