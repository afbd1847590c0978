"""What every game offers the widgets and the board, and the one list of the games.

A new game is a class that fits `Game`, and one call of `register` below. An engine is imported
only when one of its codes is opened.
"""

from __future__ import annotations

import json
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Integral
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast
from weakref import WeakKeyDictionary, WeakMethod

from bowling_nb import codes
from bowling_nb.errors import BowlingError, is_list, quote
from bowling_nb.scoring import Scorecard

G = TypeVar("G", bound="Game")

MOST_PLAYERS, LONGEST_NAME = 6, 30
_LONGEST_MATCH = 1_000_000  # Bytes, unpacked.


class Terms(NamedTuple):
    """All that must match before two scores can be compared. None: the game has no such choice."""

    kind: str  # A registered game's name, or "typed".
    rules: str
    oil: str | None = None  # The pattern's name.
    timed: bool | None = None
    speed: float | None = None  # Of the clock, while it runs.
    assisted: bool | None = None  # Were moves taken back, or advised?
    swipe: bool = False  # Bowled by swiping, which is neither timed nor untimed.
    lined_up: bool | None = None  # Did the game choose where to stand and aim?

    @property
    def settings(self) -> str:
        """All but the kind, in words. The board's CSV stores them."""
        words = [f"{self.rules} rules"]
        if self.oil is not None:
            words.append(f"{self.oil} oil")
        if self.timed is not None:
            words.append("timed" if self.timed else "untimed")
        if self.swipe:
            words.append("by swipe")
        if self.lined_up is False:  # Stored exports call a game that was lined up by no more words.
            words.append("without help")
        if self.speed is not None:
            words.append(f"speed ×{self.speed:g}")
        if self.assisted is not None:
            words.append("with undo or hints" if self.assisted else "unaided")
        return ", ".join(words)

    def __str__(self) -> str:
        return f"{self.kind.replace('_', ' ').capitalize()}, {self.settings}"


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
    """One player's ten frames. It makes moves its own way, and calls `moved` after each."""

    @property
    def card(self) -> Scorecard:
        """The score so far."""

    @property
    def rules(self) -> str:
        """The name of the rule set."""
        return self.card.rules

    @property
    def code(self) -> str:
        """One line that replays to exactly this game. Every move changes it."""

    @property
    def played(self) -> Played:
        """The game so far, and the terms that it is played on."""

    @classmethod
    def from_code(cls: type[G], code: str) -> G:
        """The game that `code` stores, finished or not."""

    def _repr_html_(self) -> str:
        return self.card._repr_html_()


_ENGINES: dict[str, str] = {}
# Kept outside the games, so that a copy of a game is not watched and a game still pickles.
_WATCHERS: WeakKeyDictionary[Game, WeakMethod[Callable[[Any], None]]] = WeakKeyDictionary()


def register(kind: codes.Kind, engine: str) -> None:
    """Add a game: its kind of code, and its class as "module:name"."""
    _ENGINES[codes.declare(kind).name] = engine


def engine_of(kind: str) -> type[Game]:
    """The class of a registered game."""
    return cast(type[Game], resolve_name(_ENGINES[kind]))


def from_code(text: object) -> Game:
    """The game, of whichever kind, whose code is in `text`."""
    return engine_of(codes.read(text, *_ENGINES).kind.name).from_code(str(text))


def watch(game: G, method: Callable[[G], None]) -> None:
    """Call `method` after each change to `game`, for as long as its object lives."""
    _WATCHERS[game] = WeakMethod(method)


def moved(game: Game) -> None:
    """Tell whoever watches `game` that it has changed."""
    if (watcher := _WATCHERS.get(game)) and (method := watcher()):
        method(game)


class Match(Generic[G]):
    """Players who take turns by frame, each with a game. One who plays alone may be named ""."""

    def __init__(self, games: Mapping[str, G]) -> None:
        self.games = dict(games)

    @classmethod
    def start(cls, new_game: Callable[[], G], players: Iterable[str] | None = None) -> Match[G]:
        """A new game for each of `players`, or for one with no name."""
        names = [""] if players is None else _check_players(players)
        return cls({name: new_game() for name in names})

    @property
    def players(self) -> list[str] | None:
        """The names in the order of play, as `start` takes them."""
        return None if "" in self.games else list(self.games)

    @property
    def up(self) -> str:
        """Who bowls next: the first of those on the earliest frame. At the end, the last player."""
        turns = {name: game.card.turn for name, game in self.games.items()}
        frames = {name: turn.frame for name, turn in turns.items() if turn}
        return min(frames, key=frames.__getitem__, default=list(turns)[-1])

    @property
    def last(self) -> str | None:
        """Who bowled the last ball, if anybody has."""
        names, turn = list(self.games), self.games[self.up].card.turn
        name = names[names.index(self.up) - 1] if turn and turn.ball == 1 else self.up
        return name if self.games[name].card.rolls else None

    @property
    def is_complete(self) -> bool:
        """Has everybody finished?"""
        return all(game.card.is_complete for game in self.games.values())

    @property
    def leaders(self) -> list[str]:
        """Who has the highest total."""
        best = max(game.card.total for game in self.games.values())
        return [name for name, game in self.games.items() if game.card.total == best]

    @property
    def code(self) -> str:
        """One line that holds every name and game. With no names, it is the game's own code."""
        if self.players is None:
            return self.games[""].code
        pairs = [[name, game.code] for name, game in self.games.items()]
        return codes.pack("match", zlib.compress(json.dumps(pairs).encode()))

    @classmethod
    def from_code(cls, code: str, engine: type[G]) -> Match[G]:
        """The match, or the one game, of this `engine` that `code` stores."""
        kind, _, payload = codes.read(code)
        if kind.name != "match":
            return cls({"": engine.from_code(code)})
        with codes.decoding():
            pairs = dict(json.loads(zlib.decompressobj().decompress(payload, _LONGEST_MATCH)))
            names = _check_players(list(pairs))
        return cls(dict(zip(names, map(engine.from_code, pairs.values()), strict=True)))

    def __repr__(self) -> str:
        scores = (f"{name} {game.card.total}".strip() for name, game in self.games.items())
        return f"<Match: {', '.join(scores)}>"


def _check_players(players: Iterable[object]) -> list[str]:
    listed = list(islice(players, MOST_PLAYERS + 1)) if is_list(players) else []
    if not 1 <= len(listed) <= MOST_PLAYERS:
        raise BowlingError(
            f"players must be a list of 1 to {MOST_PLAYERS} names, not {quote(players)}."
        )
    names: dict[str, str] = {}
    for name in map(_check_name, listed):
        if name.casefold() in names:
            raise BowlingError(f"Two players are called {quote(name)}. Give each their own name.")
        names[name.casefold()] = name
    return list(names.values())


def _check_name(given: object) -> str:
    is_seat = isinstance(given, Integral) and not isinstance(given, bool)
    text = quote(given) if is_seat else given if isinstance(given, str) else ""
    name = " ".join(text.split())
    if not 1 <= len(name) <= LONGEST_NAME or {"Cc", "Cs"} & set(map(unicodedata.category, name)):
        raise BowlingError(
            f"A player's name must be text of 1 to {LONGEST_NAME} characters, not {quote(given)}."
        )
    return unicodedata.normalize("NFC", name)


codes.declare(
    codes.Kind(
        "match",
        "M",
        "a whole match",
        "its game's resume=..., which then gives each player's own code",
    )
)
register(
    codes.Kind("arcade", "A", "the arcade game", "bn.play(resume=...)"),
    "bowling_nb.arcade:Game",
)
register(
    codes.Kind("solitaire", "S", "the solitaire game", "bn.play_solitaire(resume=...)"),
    "bowling_nb.solitaire:Game",
)
register(
    codes.Kind("real_lane", "R", "the real lane's game", "bn.play_real_lane(resume=...)"),
    "bowling_nb.real_lane:Game",
)
