"""What a board calls each pupil: their name, or on a projector a label."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from bowling_nb.board.pupils import Pupil

_WORD = re.compile(r"[^\W\d_]{2,}")


class Names:
    def __init__(self, pupils: Sequence[Pupil], hidden: bool) -> None:
        self._pupils, self.hidden = pupils, hidden

    def of(self, pupil: Pupil) -> str:
        return label(pupil) if self.hidden or not pupil.name else pupil.name

    def in_order(self, pupils: Iterable[Pupil]) -> list[Pupil]:
        """By what is shown, since the order of hidden names would give them away. 2 precedes 10."""

        def place(pupil: Pupil) -> str:
            return re.sub(r"\d+", lambda digits: digits[0].zfill(9), self.of(pupil).casefold())

        return sorted(pupils, key=place)

    def within(self, typed: str) -> str:
        """A pupil's own words, which may be signed, or may speak of a classmate."""
        if not self.hidden:
            return typed
        return _WORD.sub(lambda word: "[name]" if word[0] in self._words else word[0], typed)

    @cached_property
    def _words(self) -> set[str]:
        """Not in lower case, unless so given: Max and Will are words too."""
        words = _WORD.findall(" ".join(f"{pupil.name} {pupil.seed}" for pupil in self._pupils))
        return {form for word in words for form in (word, word.capitalize(), word.upper())}


def label(pupil: Pupil) -> str:
    return f"Pupil {pupil.label}"
