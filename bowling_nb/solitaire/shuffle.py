"""Seeds, and the cards that they deal.

Stored codes hold only the seed, so this shuffle must never change. It uses SHA-256, because
neither Python nor numpy promises that its own shuffle will stay the same.
"""

import hashlib
import secrets

from bowling_nb.errors import check_seed
from bowling_nb.solitaire.rack import DECK, Rack

_FRESH_SEEDS = 1_000_000  # Six digits are easy to copy from the board.
_EMPTY = Rack([None] * 10, [[], [], []])
_ALL_STANDING = frozenset(range(1, 11))


def deal(seed: int | None = None) -> Rack:
    """A freshly shuffled rack: the first of `Game(seed)`. With no seed, a new one each time."""
    return nth_rack(seed_or_fresh(seed), 1)


def seed_or_fresh(seed: object) -> int:
    """`seed` as an int, or a fresh one in place of None."""
    return secrets.randbelow(_FRESH_SEEDS) if seed is None else check_seed(seed)


def nth_rack(seed: int, number: int) -> Rack:
    """Racks 1 to 10 are the frames. Racks 11 and 12 are for the bonus balls."""
    digest = hashlib.sha256(f"bowling solitaire {seed} {number}".encode()).digest()
    chance = int.from_bytes(digest, "big")
    deck, drawn = list(DECK), []
    while deck:
        chance, place = divmod(chance, len(deck))
        drawn.append(deck.pop(place))
    cards = tuple(drawn)
    piles = (cards[10:15], cards[15:18], cards[18:])
    return _EMPTY._but(pins=cards[:10], piles=piles, standing=_ALL_STANDING, is_over=False)
