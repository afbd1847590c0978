"""Which pins may fall together, whatever their cards say."""

from functools import cache
from itertools import combinations

from bowling_nb.pins import NEIGHBOURS, PINS, ROWS

Pins = frozenset[int]

MOST_PINS = 3
BACK_ROW = frozenset(ROWS[-1])
MIDDLE_PIN = 5


def _is_connected(pins: tuple[int, ...]) -> bool:
    # Enough for up to three pins: a chain of three has two touching pairs.
    return sum(b in NEIGHBOURS[a] for a, b in combinations(pins, 2)) >= len(pins) - 1


# 10 single pins, 18 pairs and 36 triples. Stored codes depend on this order.
GROUPS = tuple(
    frozenset(pins)
    for size in range(1, MOST_PINS + 1)
    for pins in combinations(PINS, size)
    if _is_connected(pins)
)
GROUP_NUMBER = {group: number for number, group in enumerate(GROUPS)}


def broken_rule(pins: Pins, standing: Pins) -> str:
    """Why these pins cannot fall together, or "" if they can."""
    if not pins <= standing:
        return f"Pin {min(pins - standing)} is already down. A play takes standing pins only."
    if not 1 <= len(pins) <= MOST_PINS:
        return f"A play takes one, two or three pins, not {len(pins)}."
    if pins not in GROUP_NUMBER:
        return "The pins must be connected: each must touch another of them."
    if len(standing) < len(PINS):
        if all(NEIGHBOURS[pin] <= standing for pin in pins):
            return "At least one of the pins must touch an empty spot."
    elif pins & BACK_ROW:
        return "The first play of a rack may not take a pin from the back row."
    elif pins == {MIDDLE_PIN}:
        return "The first play of a rack may not take the middle pin alone."
    return ""


@cache
def open_groups(standing: Pins) -> tuple[Pins, ...]:
    """Every group that the right card would knock down now."""
    return tuple(pins for pins in GROUPS if pins <= standing and not broken_rule(pins, standing))
