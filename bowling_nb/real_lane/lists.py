"""The check for an argument that is a list."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice

from bowling_nb.errors import BowlingError, quote

LONGEST = 500


def is_list(value: object) -> bool:
    """Is it items in order: a list, a tuple, a range, a generator or an array?"""
    unordered_or_text = isinstance(value, (str, bytes, Mapping, Set))
    return isinstance(value, Iterable) and not unordered_or_text and getattr(value, "ndim", 1) > 0


def check_list(name: str, values: object, fewest: int = 1) -> list[object]:
    """`values` as a list, if there are neither too few nor too many."""
    if isinstance(values, Iterable) and is_list(values):
        items = list(islice(values, LONGEST + 1))
        if fewest <= len(items) <= LONGEST:
            return items
    raise BowlingError(
        f"{name} must be a list of {fewest} to {LONGEST} items, not {quote(values)}."
    )
