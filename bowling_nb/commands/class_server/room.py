"""What the server knows while it runs: whose each kernel is, who is here, and who is guessing."""

import asyncio
import time
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.records import Class, Pupil
from bowling_nb.errors import BowlingError

TABS_EACH = 2
WRONG_CODES_A_MINUTE = 10
_STARTING_AT_ONCE = 4  # Fewer would leave a core idle. More would keep verdicts waiting.
_PLACE_KEPT = 60  # Seconds, for a pupil between pages.
_REMEMBERED = 1000


class Tab(NamedTuple):
    """A page with a kernel. The teacher's has no pupil."""

    browser: str
    pupil: int | None = None
    notebook: str = ""
    seed: str = ""  # Of the numbers that it shows.
    ready: bool = False  # All its cells have run.
    replaced: bool = False  # The browser has opened too many more, or one under another name.


class _Place(NamedTuple):
    """One of the `most_pupils`. A browser has one at most."""

    pupil: int
    class_id: int
    seen: float


@dataclass
class Room:
    folder: Path
    book: ClassBook
    most_pupils: int
    address: str = ""  # As pupils reach it.
    tabs: dict[str, Tab] = field(default_factory=dict)  # By kernel, oldest first.
    starting: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(_STARTING_AT_ONCE)
    )
    # Why a notebook's page last failed to load, by the notebook's `edition`.
    failures: dict[tuple[str, int], str] = field(default_factory=dict)
    _places: dict[str, _Place] = field(default_factory=dict)  # By browser.
    _wrong_codes: deque[tuple[float, str]] = field(default_factory=deque)

    def find_class(self, code: str, computer: str) -> Class:
        """The class with this join code."""
        self.check_guesses(computer)
        if group := self.book.classes.find(code):
            return group
        self.note_guess(computer)
        raise Refusal(404, "That join code is not right. Check it on your teacher's screen.")

    def check_guesses(self, computer: str) -> None:
        """A computer that guesses at codes is made to wait."""
        while self._wrong_codes and time.monotonic() - self._wrong_codes[0][0] > 60:
            self._wrong_codes.popleft()
        if sum(guesser == computer for _, guesser in self._wrong_codes) >= WRONG_CODES_A_MINUTE:
            raise Refusal(429, "Too many wrong codes. Wait a minute, then try again.")

    def note_guess(self, computer: str) -> None:
        self._wrong_codes.append((time.monotonic(), computer))

    def make_space(self, browser: str, class_id: int, running: Collection[str]) -> list[str]:
        """Find a browser a place, or refuse it. Returns the kernels that must stop to make way.

        The class on the teacher's board takes the places of any other, whose period is over.
        """
        tabs = {kernel: self.tabs[kernel] for kernel in running if kernel in self.tabs}
        working = {tab.browser for tab in tabs.values() if tab.pupil is not None}
        self._places = {
            holder: place
            for holder, place in self._places.items()
            if holder in working or time.monotonic() - place.seen < _PLACE_KEPT
        }
        others = sorted(self._places.keys() - {browser}, key=lambda b: self._places[b].seen)
        if len(others) < self.most_pupils:
            return []
        on_the_board = self.book.classes.all()[0].id == class_id
        for holder in others:
            place = self._places[holder]
            released = self.book.whereabouts(place.pupil, holder) is None
            if released or (on_the_board and place.class_id != class_id):
                del self._places[holder]
                return [k for k, tab in tabs.items() if tab[:2] == (holder, place.pupil)]
        raise Refusal(
            503, f"The class is full: it has {self.most_pupils} pupils. Tell your teacher."
        )

    def see(self, pupil: Pupil) -> None:
        """Keep a place for the browser that holds this name."""
        self._places[pupil.browser or ""] = _Place(pupil.id, pupil.class_id, time.monotonic())

    def open_tab(self, kernel: str, tab: Tab, running: Collection[str]) -> list[str]:
        """Note whose a kernel is. Returns those of their other kernels that must now stop."""
        pupils = {k: t for k, t in self.tabs.items() if k in running and t.pupil is not None}
        if tab.pupil is None:
            pupils = {}
        same = [k for k, t in pupils.items() if t.pupil == tab.pupil]
        oldest = same[: max(0, len(same) + 1 - TABS_EACH)]
        oldest += [k for k, t in pupils.items() if t.browser == tab.browser and k not in same]
        self.tabs |= {k: self.tabs[k]._replace(replaced=True) for k in oldest} | {kernel: tab}
        for gone in [k for k in self.tabs if k not in running and k != kernel][:-_REMEMBERED]:
            del self.tabs[gone]
        return oldest


class Refusal(BowlingError):
    """Words for a visitor, with their HTTP status."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status = status
