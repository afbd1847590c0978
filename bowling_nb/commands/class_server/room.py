"""What the server knows while it runs: whose each kernel is, who is here, and who is guessing."""

import asyncio
import time
from collections import OrderedDict, deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bowling_nb.board.class_book import Class, ClassBook
from bowling_nb.errors import BowlingError

TABS_EACH = 2
WRONG_CODES_A_MINUTE = 10
_STARTING_AT_ONCE = 2  # Any more, and those already at work would wait for their verdicts.
_SEAT_KEPT = 60  # Seconds, for a pupil between pages.
_REMEMBERED = 1000


class Tab(NamedTuple):
    """A page with a kernel. The teacher's has no pupil."""

    browser: str
    pupil: int | None = None
    notebook: str = ""
    ready: bool = False  # All its cells have run.
    replaced: bool = False  # The pupil has opened too many more.


@dataclass
class Room:
    folder: Path
    book: ClassBook
    most_pupils: int
    address: str = ""  # As pupils reach it.
    tabs: OrderedDict[str, Tab] = field(default_factory=OrderedDict)  # By kernel, oldest first.
    starting: asyncio.Semaphore = field(
        default_factory=lambda: asyncio.Semaphore(_STARTING_AT_ONCE)
    )
    _seen: dict[int, float] = field(default_factory=dict)
    _wrong_codes: deque[tuple[float, str]] = field(default_factory=deque)

    def find_class(self, code: str, computer: str) -> Class:
        """The class with this join code. A computer that guesses is made to wait."""
        while self._wrong_codes and time.monotonic() - self._wrong_codes[0][0] > 60:
            self._wrong_codes.popleft()
        if sum(guesser == computer for _, guesser in self._wrong_codes) >= WRONG_CODES_A_MINUTE:
            raise Refusal(429, "Too many wrong codes. Wait a minute, then try again.")
        if group := self.book.find_class(code):
            return group
        self._wrong_codes.append((time.monotonic(), computer))
        raise Refusal(404, "That join code is not right. Check it on your teacher's screen.")

    def check_space(self, pupil: int | None, kernels: list[str]) -> None:
        """Refuse one more pupil if the room is full. `kernels` are those that are running."""
        here = {self.tabs[kernel].pupil for kernel in kernels if kernel in self.tabs}
        here |= {other for other, at in self._seen.items() if time.monotonic() - at < _SEAT_KEPT}
        if len(here - {None, pupil}) >= self.most_pupils:
            raise Refusal(
                503, f"The class is full: it has {self.most_pupils} pupils. Tell your teacher."
            )

    def see(self, pupil: int) -> None:
        self._seen[pupil] = time.monotonic()

    def lose(self, pupil: int) -> None:
        """Give up the seat of a pupil whose name the teacher has released or removed."""
        self._seen.pop(pupil, None)

    def open_tab(self, kernel: str, tab: Tab, running: list[str]) -> list[str]:
        """Note whose a kernel is. Returns those of their other kernels that must now stop."""
        same = [
            k for k, t in self.tabs.items() if k in running and t.pupil == tab.pupil is not None
        ]
        oldest = same[: max(0, len(same) + 1 - TABS_EACH)]
        self.tabs |= {k: self.tabs[k]._replace(replaced=True) for k in oldest} | {kernel: tab}
        for gone in [k for k in self.tabs if k not in running and k != kernel][:-_REMEMBERED]:
            del self.tabs[gone]
        return oldest


class Refusal(BowlingError):
    """Words for a visitor, with their HTTP status."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status = status
