"""All that one pupil did in one lesson: a set of events that only grows.

Everything else, such as who solved what, is worked out from the events. So two copies merge by
taking the union, in either order.
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from bowling_nb.course import work_code
from bowling_nb.course.events import (
    ITEM_KINDS,
    Draft,
    Event,
    EventKind,
    Item,
    ItemKind,
    Row,
    row_of,
)
from bowling_nb.errors import BowlingError, quote

LONGEST_NAME = 40
_ALIKE = str.maketrans("\u2018\u2019\u02bc\u00b4`\u0131", "'''''i")

Standing = Literal["first", "later", "helped", "wrong", "open"]


@dataclass(frozen=True)
class Work:
    """Times are milliseconds since 1970."""

    lesson: str  # Its id.
    title: str
    seed: str  # The name that dealt the numbers.
    started: int
    pupil: str
    renamed: int = 0  # When `pupil` last changed.
    items: tuple[Item, ...] = ()
    events: tuple[Event, ...] = ()

    @classmethod
    def from_code(cls, code: str) -> "Work":
        """The work that a code holds. Words round the code are passed over."""
        return cls(**work_code.decode(code)).plus()

    @cached_property
    def code(self) -> str:
        """The whole of this work, as text to paste into a form."""
        return work_code.encode(vars(self))

    @property
    def origin(self) -> tuple[str, int, str]:
        """What every copy of this work shares, whatever it has been renamed."""
        return self.lesson, self.started, seed_key(self.seed)

    @property
    def solved(self) -> int:
        """How many exercises have had a right answer."""
        return sum(self.has_solved(item.id) for item in self.listed("exercise"))

    @property
    def total(self) -> int:
        """How many exercises there are: the lesson's, and any since removed that were solved."""
        return sum(self.asks(item) or self.has_solved(item.id) for item in self.listed("exercise"))

    def asks(self, item: Item) -> bool:
        """Is this still a part of the lesson?"""
        return item.listed == self.items[0].listed

    def has_solved(self, exercise: str) -> bool:
        """Has it had a right answer?"""
        return any(event.kind == "right" for event in self.marked(exercise))

    def listed(self, kind: ItemKind) -> list[Item]:
        """The items of one kind, in the lesson's order."""
        return [item for item in self.items if item.kind == kind]

    def of(self, item: str, *kinds: EventKind) -> list[Event]:
        """An item's events of these kinds, earliest first."""
        return [event for event in self._by_item.get(item, ()) if event.kind in kinds]

    def marked(self, exercise: str) -> list[Event]:
        """Each different answer, as it was last marked: a teacher may have changed the key."""
        again = {e.detail: e.text == "right" for e in self.of(exercise, "remarked")}
        return [
            event._replace(kind="right" if again[at] else "wrong")
            if (at := str(event.at)) in again
            else event
            for event in self.of(exercise, "right", "wrong")
        ]

    def tries(self, exercise: str) -> list[Event]:
        """Each different answer, up to the first right one."""
        return self._tries.get(exercise, [])

    def standing(self, exercise: str) -> Standing:
        """How an exercise has gone."""
        tries = self.tries(exercise)
        if not tries or tries[-1].kind == "wrong":
            return "wrong" if tries else "open"
        if any(event.at < tries[-1].at for event in self.of(exercise, "help")):
            return "helped"
        return "first" if len(tries) == 1 else "later"

    def earned(self, exercise: str) -> bool:
        """Has it its mark? Not after seeing the working, nor for a second choice of option."""
        is_choice = any(event.detail for event in self.of(exercise, "right"))
        return self.standing(exercise) in (("first",) if is_choice else ("first", "later"))

    def guess(self, prediction: str) -> Event | None:
        """The last guess made before the experiment ran."""
        last = None
        for event in self.of(prediction, "guess", "settled"):
            if event.kind == "settled":
                break
            last = event
        return last

    def written(self, question: str) -> str:
        """The latest words. Drafts that were written unaware of each other are all kept."""
        drafts = self.of(question, "wrote")
        replaced = max((min(Draft.of(e).edited, e.at - 1) for e in drafts), default=0)
        texts = list(dict.fromkeys(event.text for event in drafts if event.at > replaced))
        whole = [text for text in texts if not any(text in it for it in texts if it != text)]
        return "\n\n".join(whole)

    def written_at(self, question: str) -> int:
        """When its words last changed, or 0."""
        return max((event.at for event in self.of(question, "wrote")), default=0)

    def rows(self, table: str) -> list[Event]:
        """The recorded runs that have not been removed."""
        removed = {event.detail for event in self.of(table, "removed")}
        return [event for event in self.of(table, "row") if str(event.at) not in removed]

    def table(self, table: str) -> list[Row]:
        """A lab's table, as the lab holds it."""
        return [row_of(event) for event in self.rows(table)]

    def as_of(self, answer: Event) -> "Work":
        """This work once that try was made. All else of the same millisecond is another tab's."""
        seen = (
            e for e in self.events if e.at < answer.at or (e.at, e.item) == (answer.at, answer.item)
        )
        return replace(self, events=tuple(seen))

    def is_by(self, pupil: str) -> bool:
        """Is this its pupil's name, in any letter case?"""
        return name_key(self.pupil) == name_key(pupil)

    def plus(self, events: Iterable[Event] = (), items: Iterable[Item] = ()) -> "Work":
        """This work with more in it. What is there already is not doubled."""
        kept: dict[object, Event] = {}
        for event in sorted([*self.events, *events]):
            first = kept.setdefault(identity := event.identity, event)
            if event.kind == "wrote" and Draft.of(event).number > Draft.of(first).number:
                kept[identity] = event
        latest = {(i.kind, i.id): i for i in sorted([*self.items, *items], key=_recency)}
        used = {(ITEM_KINDS[event.kind], event.item) for event in kept.values()}
        newest = max((item.listed for item in latest.values()), default=0)
        current = [item for key, item in latest.items() if item.listed == newest or key in used]
        return replace(
            self,
            items=tuple(sorted(current, key=lambda item: (-item.listed, item.place, item))),
            events=tuple(sorted(kept.values())),
        )

    def merge(self, other: "Work") -> "Work":
        """Both copies in one. The first start gives the numbers, and the last rename the name."""
        if other.lesson != self.lesson:
            raise BowlingError(f"This work is for {quote(other.title)}, not {quote(self.title)}.")
        if not (self.is_by(other.pupil) or name_key(self.seed) == name_key(other.seed)):
            raise BowlingError(
                f"This is the work of {quote(other.pupil)}, not {quote(self.pupil)}."
            )
        first = min(self, other, key=lambda work: (work.started, work.seed))
        named = max(self, other, key=lambda work: (work.renamed, -work.started, work.pupil))
        edited = max(self, other, key=lambda work: ([i.listed for i in work.items[:1]], work.title))
        merged = replace(self, seed=first.seed, started=first.started, title=edited.title)
        return merged.named(named.pupil, named.renamed).plus(other.events, other.items)

    def named(self, pupil: str, at: int) -> "Work":
        """The same work, with the same numbers, under another name."""
        is_same = (pupil, at) == (self.pupil, self.renamed)  # Then its code need not be made again.
        return self if is_same else replace(self, pupil=pupil, renamed=at)

    @cached_property
    def _tries(self) -> dict[str, list[Event]]:
        def until_right(tries: list[Event]) -> list[Event]:
            return tries[: next((n + 1 for n, it in enumerate(tries) if it.kind == "right"), None)]

        return {name: until_right(self.marked(name)) for name in self._by_item}

    @cached_property
    def _by_item(self) -> dict[str, list[Event]]:
        events: dict[str, list[Event]] = {}
        for event in self.events:
            events.setdefault(event.item, []).append(event)
        return events

    def __repr__(self) -> str:
        return (
            f"<Work of {self.pupil or 'no name'} in {self.lesson}: {self.solved} of {self.total}>"
        )


def name_key(pupil: str) -> str:
    """What two spellings of one name share: keyboards differ in apostrophes, and Turkish in i."""
    return seed_key(unicodedata.normalize("NFC", pupil)).translate(_ALIKE).replace("i\u0307", "i")


def seed_key(pupil: str) -> str:
    """What all names that get the same numbers share."""
    return " ".join(pupil.split()).casefold()


def check_name(name: object) -> str:
    """A name as somebody typed it, with its spaces tidied and nothing invisible left in it."""
    words = unicodedata.normalize("NFC", name).split() if isinstance(name, str) else []
    tidy = "".join(c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d").strip()
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise BowlingError(f"Type a name or a seat number, of up to {LONGEST_NAME} characters.")
    return tidy


def _recency(item: Item) -> tuple[int, Item]:
    return item.listed, item
