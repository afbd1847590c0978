"""One game as somebody handed it in, and how a cell becomes one."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from bowling_nb import codes
from bowling_nb.board import cells
from bowling_nb.errors import BowlingError
from bowling_nb.scoring import Scorecard, score
from bowling_nb.scoring.rules import ALL_PINS, TOP_SCORE

_PUNCTUATION = "\"'`.,!)"


class Terms(NamedTuple):
    """All that must match before two scores can be compared."""

    kind: str  # "typed", "arcade" or "solitaire".
    rules: str
    speed: float | None = None  # An arcade game's, unless it was untimed.
    assisted: bool = False  # Solitaire with undo or hints.

    def __str__(self) -> str:
        words = [self.kind.title(), f"{self.rules} rules"]
        if self.kind == "arcade":
            words.append("untimed" if self.speed is None else f"timed, speed ×{self.speed:g}")
        elif self.kind == "solitaire":
            words.append("with undo or hints" if self.assisted else "unaided")
        return ", ".join(words)


class Throw(NamedTuple):
    """One ball of an arcade game."""

    aim: float
    power: float


@dataclass(frozen=True, slots=True)
class Entry:
    """One game from a score file."""

    row: int
    player: str  # Empty where the file gives no name.
    card: Scorecard
    recorded_total: int | None
    terms: Terms
    code: str = field(default="", repr=False)  # Empty for a typed game.
    throws: tuple[Throw, ...] = field(default=(), repr=False)
    seed: int | None = field(default=None, repr=False)  # A solitaire game's.
    sheet: str = field(default="", repr=False)  # Which one, in a workbook that has several.


class Problem(NamedTuple):
    """Something wrong with one row of a score file."""

    row: int
    message: str
    player: str = ""
    sheet: str = ""


class Played(NamedTuple):
    """What a cell tells about a game. A replay's tick-by-tick records are too big to keep."""

    card: Scorecard
    terms: Terms
    code: str = ""
    throws: tuple[Throw, ...] = ()
    seed: int | None = None


def typed(card: Scorecard) -> Played:
    """A game that was written down, not played here."""
    return Played(card, Terms("typed", card.rules))


def read_cell(cell: str, rules: str, replays: dict[str, Played]) -> Played:
    """The game in one cell. `replays` remembers codes, since each replays a whole game."""
    start = cells.code_start(cell)
    if start is None:
        return typed(_score(cells.rearm(cell), rules))
    code = _code_alone(cell[start:])
    if code not in replays:
        replays[code] = _replay(code)
    return replays[code]


def _code_alone(text: str) -> str:
    """A code without any remark after it. A space may also be where a long code was wrapped."""
    first, *rest = text.split(maxsplit=1)
    if rest:
        if cells.code_start(rest[0]) is not None:
            raise BowlingError("There is more than one game code here. Give each its own row.")
        with suppress(BowlingError):
            codes.kind_of(first.rstrip(_PUNCTUATION))  # Only a whole code passes its checksum.
            text = first
    return text.rstrip(_PUNCTUATION)


def _score(text: str, rules: str) -> Scorecard:
    cells.check_unharmed(text)
    if (total := cells.whole_number(text)) and ALL_PINS < total <= TOP_SCORE:
        raise BowlingError(f"{total} looks like a total. Give the game's code, or all its balls.")
    try:
        card = score(text, rules)
    except BowlingError:
        if cells.is_marks(text) or cells.is_marks(text.split()[0]):
            raise
    else:
        if card.rolls:
            return card
    advice = " Put a comma between a name and its game." * cells.resembles_game(text)
    raise BowlingError(f"{cells.shown(text)} is neither a game code nor a typed game.{advice}")


def _replay(code: str) -> Played:
    from bowling_nb import arcade, solitaire  # Typed games need neither engine, nor numpy.

    if codes.kind_of(code) == "solitaire":
        dealt = solitaire.Game.from_code(code)
        terms = Terms("solitaire", dealt.rules, assisted=dealt.used_undo or dealt.used_hints)
        return Played(dealt.card, terms, dealt.code, seed=dealt.seed)
    game = arcade.Game.from_code(code)
    terms = Terms("arcade", game.rules, game.speed if game.timed else None)
    throws = tuple(Throw(roll.aim, roll.power) for roll in game.rolls)
    return Played(game.card, terms, game.code, throws)
