"""Ten frames on the real lane, and the code that stores them."""

from __future__ import annotations

import json
import secrets
import struct
import zlib
from io import BytesIO
from typing import NamedTuple

from bowling_nb import codes, games
from bowling_nb.errors import BowlingError, check_flag, check_seed
from bowling_nb.games import Played, Terms, moved
from bowling_nb.pins import PINS
from bowling_nb.real_lane.oil import PATTERNS, Oil, check_oil
from bowling_nb.real_lane.release import Release, check_release
from bowling_nb.real_lane.shot import Shot, throw
from bowling_nb.scoring import Scorecard
from bowling_nb.scoring.rules import GAME_OVER

LARGEST_OIL = 2000  # Cells in a grid of one's own, all of which go into the code.

# Stored codes depend on these orders and sizes: add at the end, and never reorder.
_CODE_RULES = ("standard", "arcade", "world")
_CODE_OILS = ("custom", "house", "flat", "short", "long", "dry")
_CODE_SETTINGS = struct.Struct(">BBBQH")  # Rules, oil, style, seed, bytes of custom oil.
_TIMED, _SWIPE, _UNHELPED = 1, 2, 4  # The bits of the style.
_CODE_BALL = struct.Struct(">HB")  # The pins felled, and the parts of the release that follow.
_CODE_PART = struct.Struct(">h")
_STEPS = {  # To a unit.
    "speed": 1000,
    "rpm": 10,
    "axis_rotation": 100,
    "axis_tilt": 100,
    "board": 100,
    "angle": 1000,
    "mass": 1000,
    "gyration_radius": 100_000,
}


class Bowled(NamedTuple):
    """One ball of a game."""

    release: Release
    rack: frozenset[int]  # The pins that it met.
    standing: frozenset[int]  # The pins that it left.


class Game(games.Game):
    """A game in progress. `seed` spots every rack.

    `timed`, `swipe` and `lined_up` say only how the balls were chosen, to keep unlike games apart.
    """

    def __init__(
        self,
        oil: str | Oil = "house",
        rules: str = "standard",
        seed: int | None = None,
        timed: bool = True,
        swipe: bool = False,
        lined_up: bool = True,
    ) -> None:
        self._oil = check_oil(oil)
        if len(self._oil.friction) * len(self._oil.friction[0]) > LARGEST_OIL:
            raise BowlingError(f"A game's oil may have at most {LARGEST_OIL:,} cells in its grid.")
        self._card = Scorecard(rules=rules)
        self._seed = secrets.randbelow(10**6) if seed is None else check_seed(seed)
        self._timed = check_flag("timed", timed)
        self._swipe, self._lined_up = check_flag("swipe", swipe), check_flag("lined_up", lined_up)
        self._balls: list[Bowled] = []
        self._shot: Shot | None = None

    @property
    def oil(self) -> Oil:
        """The lane's grid of friction."""
        return self._oil

    @property
    def pattern(self) -> str:
        """The name of the oil, or "custom"."""
        return next((name for name, oil in PATTERNS.items() if oil is self._oil), "custom")

    @property
    def seed(self) -> int:
        """The number that decides where the pinsetter puts each pin."""
        return self._seed

    @property
    def timed(self) -> bool:
        """Do the widget's meters move by themselves?"""
        return self._timed

    @property
    def swipe(self) -> bool:
        """Are its balls swiped, and not tapped?"""
        return self._swipe

    @swipe.setter
    def swipe(self, swipe: bool) -> None:
        if self._balls and swipe != self._swipe:
            raise BowlingError("A game is bowled by swipes or by taps, as its first ball was.")
        self._swipe = check_flag("swipe", swipe)

    @property
    def lined_up(self) -> bool:
        """Does the widget line the player up for each ball?"""
        return self._lined_up

    @property
    def card(self) -> Scorecard:
        """The score so far."""
        return self._card

    @property
    def balls(self) -> tuple[Bowled, ...]:
        """Every ball so far, each with its `.release`, `.rack` and `.standing`."""
        return tuple(self._balls)

    @property
    def standing(self) -> frozenset[int]:
        """The pins that the next ball meets, or that the last ball of the game left."""
        turn = self._card.turn
        return frozenset(PINS) if turn and turn.fresh_rack else self._balls[-1].standing

    @property
    def last_shot(self) -> Shot | None:
        """The last ball's record. A code keeps none, so after `from_code` it is bowled again.

        Another computer may topple other pins. The score stays as the code has it.
        """
        if self._shot is None and self._balls:
            release, rack, _ = self._balls[-1]
            self._shot = throw(release, self._oil, rack, self.ball_seed(len(self._balls) - 1))
        return self._shot

    def ball_seed(self, ball: int) -> int:
        """The seed of one ball, counted from 0."""
        return (self._seed * 32 + ball) % 2**64

    def throw(self, release: Release | None = None) -> Shot:
        """Bowl the next ball, with its release rounded as a code stores it."""
        if self._card.is_complete:
            raise BowlingError(GAME_OVER)
        release = _release_of(_parts(check_release(release)))
        shot = throw(release, self._oil, self.standing, self.ball_seed(len(self._balls)))
        self._score(release, shot.standing)
        self._shot = shot
        moved(self)
        return shot

    def _score(self, release: Release, standing: frozenset[int]) -> None:
        rack = self.standing
        self._card = self._card.after(len(rack - standing), standing)
        self._balls.append(Bowled(release, rack, standing))

    @property
    def code(self) -> str:
        """One line that holds this game: each release, and the pins that it felled."""
        grid = zlib.compress(self._grid()) if self.pattern == "custom" else b""
        rules, oil = _CODE_RULES.index(self.rules), _CODE_OILS.index(self.pattern)
        style = _TIMED * self._timed | _SWIPE * self._swipe | _UNHELPED * (not self._lined_up)
        payload = _CODE_SETTINGS.pack(rules, oil, style, self._seed, len(grid)) + grid
        before = [0] * len(_STEPS)
        for release, rack, standing in self._balls:
            parts = _parts(release)
            changed = [place for place, part in enumerate(parts) if part != before[place]]
            felled = sum(1 << (pin - 1) for pin in rack - standing)
            payload += _CODE_BALL.pack(felled, sum(1 << place for place in changed))
            payload += b"".join(_CODE_PART.pack(parts[place]) for place in changed)
            before = parts
        return codes.pack("real_lane", payload)

    def _grid(self) -> bytes:
        return json.dumps([self._oil.friction, self._oil.ends]).encode()

    @property
    def played(self) -> Played:
        """The game so far, and the terms that it is played on."""
        oil = self.pattern
        if oil == "custom":  # Two grids are two contests.
            oil += f"-{zlib.crc32(self._grid()):08x}"
        timed = None if self._swipe else self._timed
        terms = Terms(
            "real_lane", self.rules, oil, timed, swipe=self._swipe, lined_up=self._lined_up
        )
        style = "swipe" if self._swipe else "timed" if timed else "untimed"
        contest = f"{self.rules}.{oil}.{style}{'' if self._lined_up else '.unhelped'}"
        return Played(self._card, terms, self.code, contest=contest)

    @classmethod
    def from_code(cls, code: str) -> Game:
        """The game that `code` stores, finished or not. No ball is bowled again."""
        payload = codes.unpack(code, "real_lane")
        read = BytesIO(payload).read
        with codes.decoding():
            rules, pattern, style, seed, size = _CODE_SETTINGS.unpack(read(_CODE_SETTINGS.size))
            oil: str | Oil = _CODE_OILS[pattern]
            if oil == "custom":
                oil = Oil(*json.loads(zlib.decompressobj().decompress(read(size), 100_000)))
            how = bool(style & _TIMED), bool(style & _SWIPE), not style & _UNHELPED
            game, parts = cls(oil, _CODE_RULES[rules], seed, *how), [0] * len(_STEPS)
            while head := read(_CODE_BALL.size):
                felled, changed = _CODE_BALL.unpack(head)
                for place in range(len(parts)):
                    if changed >> place & 1:
                        (parts[place],) = _CODE_PART.unpack(read(_CODE_PART.size))
                down = {pin for pin in range(1, 17) if felled >> (pin - 1) & 1}
                if not down <= game.standing:
                    raise BowlingError(codes.DAMAGED)
                game._score(_release_of(parts), game.standing - down)
        return game

    def __repr__(self) -> str:
        return f"<real_lane.Game {self.card.marks!r}: {self.card.total}, {self.pattern} oil>"


def _parts(release: Release) -> list[int]:
    return [round(getattr(release, name) * steps) for name, steps in _STEPS.items()]


def _release_of(parts: list[int]) -> Release:
    return Release(**{name: part / _STEPS[name] for name, part in zip(_STEPS, parts, strict=True)})
