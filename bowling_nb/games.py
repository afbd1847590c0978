"""What every game offers the widgets and the board, and the one list of the games.

A new game is a class that fits `Game`, and one call of `register` below. An engine is imported
only when one of its codes is opened.
"""

from __future__ import annotations

from pkgutil import resolve_name
from typing import NamedTuple, Protocol, TypeVar

from bowling_nb import codes
from bowling_nb.scoring import Scorecard

G = TypeVar("G", bound="Game")


class Terms(NamedTuple):
    """All that must match before two scores can be compared. The board's CSV stores its words."""

    kind: str  # A registered game's name, or "typed".
    rules: str
    speed: float | None = None  # Of the clock, in a game that has one running.
    assisted: bool = False  # Were moves taken back, or advised?
    conditions: str = ""  # All but the kind and the rules, in words.

    def __str__(self) -> str:
        title = self.kind.replace("_", " ").capitalize()
        return ", ".join(filter(None, [title, f"{self.rules} rules", self.conditions]))


class Throw(NamedTuple):
    """One ball of a game that is played by aim and power."""

    aim: float
    power: float


class Played(NamedTuple):
    """What the board keeps of a game. A replay's tick-by-tick records are too big."""

    card: Scorecard
    terms: Terms
    code: str = ""
    throws: tuple[Throw, ...] = ()
    seed: int | None = None
    contest: str = ""  # The key under which a browser keeps the best score of such games.


class Game(Protocol):
    """One player's ten frames. How a move is made is each game's own business."""

    @property
    def card(self) -> Scorecard:
        """The score so far."""

    @property
    def code(self) -> str:
        """One line that replays to exactly this game. Every move changes it."""

    @property
    def played(self) -> Played:
        """The game so far, and the terms that it is played on."""

    @classmethod
    def from_code(cls: type[G], code: str) -> G:
        """The game that `code` stores, finished or not."""


_ENGINES: dict[str, str] = {}


def register(kind: codes.Kind, engine: str) -> None:
    """Add a game: its kind of code, and its class as "module:name"."""
    _ENGINES[codes.declare(kind).name] = engine


def from_code(text: object) -> Game:
    """The game, of whichever kind, whose code is in `text`."""
    engine: type[Game] = resolve_name(_ENGINES[codes.read(text, *_ENGINES).kind.name])
    return engine.from_code(str(text))


register(
    codes.Kind("arcade", "A", "the arcade game", "bn.play(resume=...)"),
    "bowling_nb.arcade:Game",
)
register(
    codes.Kind("solitaire", "S", "the solitaire game", "bn.play_solitaire(resume=...)"),
    "bowling_nb.solitaire:Game",
)
