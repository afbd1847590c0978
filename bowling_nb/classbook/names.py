"""What a board calls everybody: their name, or on a projector a label."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

from bowling_nb.classbook.class_list import tells_apart
from bowling_nb.classbook.records import Pupil
from bowling_nb.course.work import name_key

_LABEL = re.compile("(?:pupil|bowler) [1-9][0-9]{0,6}", re.I)
_HAN_NAME = re.compile("[\u4e00-\u9fff\uac00-\ud7af]{3,4}")  # Its last two signs are used alone.


class Names:
    def __init__(self, pupils: Sequence[Pupil], hidden: bool, players: Sequence[str] = ()) -> None:
        """`players` are the names in files of games, which need not be pupils'."""
        self._pupils, self.hidden, self._players = pupils, hidden, players
        self.former: Sequence[str] = ()  # Names that pupils no longer go by.

    def of(self, pupil: Pupil) -> str:
        """Namesakes are told apart by the school's identifier, or else by their label."""
        if self.hidden or not pupil.name:
            return label(pupil)
        if self._uses[name_key(pupil.name)] < 2:
            return pupil.name
        own = (value for heading, value in pupil.known_as.items() if tells_apart(heading) and value)
        return f"{pupil.name} ({next(own, label(pupil))})"

    def player(self, name: str) -> str:
        """A name from a file. One that is hidden already, as in an export, stays as it is."""
        return self._labels[name_key(name)] if self.hidden and name and not is_label(name) else name

    def in_order(self, pupils: Iterable[Pupil]) -> list[Pupil]:
        """By what is shown, since the order of hidden names would give them away. 2 precedes 10."""

        def place(pupil: Pupil) -> str:
            return re.sub(r"\d+", lambda digits: digits[0].zfill(9), self.of(pupil).casefold())

        return sorted(pupils, key=place)

    def within(self, typed: str) -> str:
        """A pupil's own words, which may be signed, or may speak of a classmate."""

        def hide(found: re.Match[str]) -> str:
            # Where letters have no case, a name can run straight into the next word.
            beside = typed[: found.start()][-1:] + typed[found.end() :][:1]
            return found[0] if _has_case(found[0]) and _has_case(beside) else "[name]"

        return self._any_name.sub(hide, typed) if self.hidden else typed

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(name_key(pupil.name) for pupil in self._pupils)

    @cached_property
    def _labels(self) -> dict[str, str]:
        labels = {name_key(pupil.name): label(pupil) for pupil in self._pupils}
        players = dict.fromkeys(map(name_key, dict.fromkeys(filter(None, self._players))))
        free = (f"Bowler {n}" for n in count(1) if f"bowler {n}" not in players)
        others = [key for key in players if key not in labels and not is_label(key)]
        return labels | dict(zip(others, free, strict=False))

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        """Not in lower case, unless so given: Max and Will are words too."""
        names = " ".join([*(f"{it.name} {it.seed}" for it in self._pupils), *self.former])
        words = re.findall(r"[^\s\d!-/:-@\[-`{-~’]+", names)
        words += [word[-2:] for word in words if _HAN_NAME.fullmatch(word)]
        words = [word for word in words if len(word) > 1 or not _has_case(word)]
        forms = {form for word in words for form in (word, word.capitalize(), word.upper())}
        return re.compile("|".join(map(re.escape, sorted(forms, key=len, reverse=True))) or "(?!)")


def label(pupil: Pupil) -> str:
    return f"Pupil {pupil.label}"


def is_label(name: str) -> bool:
    return _LABEL.fullmatch(name) is not None


def _has_case(text: str) -> bool:
    return text.lower() != text.upper()
