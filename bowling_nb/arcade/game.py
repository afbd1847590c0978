"""Ten frames of the arcade game, and the code that stores them."""

from __future__ import annotations

import struct

from bowling_nb import codes, games
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import FULL_RACK, Rack, Roll, roll
from bowling_nb.errors import BowlingError, check_choice, check_flag, check_number
from bowling_nb.games import Played, Terms, Throw, moved
from bowling_nb.scoring import Scorecard
from bowling_nb.scoring.rules import GAME_OVER
from bowling_nb.scoring.targets import TARGETS as TARGETS

SLOWEST, FASTEST = 0.1, 10
DECIMALS = 3  # Few enough to write down, so that a game replays exactly.

# Stored codes depend on these orders and sizes: add at the end, and never reorder.
_CODE_LEVELS = ("easy", "normal", "hard")
_CODE_RULES = ("standard", "arcade", "world")
_CODE_SETTINGS = struct.Struct(">BB?H")  # Level, rules, timed, speed in thousandths.
_CODE_THROW_BYTES = 3
_STEPS = 1000  # Codes count in thousandths.


class Game(games.Game):
    """A game in progress. `speed` and `timed` change no roll, only how hard it was to make."""

    def __init__(
        self, level: str = "normal", rules: str = "arcade", speed: float = 1.0, timed: bool = True
    ) -> None:
        self.level = level
        self._card = Scorecard(rules=rules)
        self._speed = round(check_number("speed", speed, SLOWEST, FASTEST), DECIMALS)
        self._timed = check_flag("timed", timed)
        self._rolls: list[Roll] = []

    @property
    def level(self) -> str:
        """Which target to reach: "easy", "normal" or "hard". It may be changed in mid-game."""
        return self._level

    @level.setter
    def level(self, level: str) -> None:
        self._level = check_choice("level", level, TARGETS)
        moved(self)

    @property
    def speed(self) -> float:
        """How fast the clock runs: 1 is sixty ticks a second."""
        return self._speed

    @property
    def timed(self) -> bool:
        """Do the marker and the bar move by themselves?"""
        return self._timed

    @property
    def target(self) -> int:
        """The final total that wins."""
        return TARGETS[self.level]

    @property
    def card(self) -> Scorecard:
        """The score so far."""
        return self._card

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The record of every ball so far, each with its `.aim` and `.power`."""
        return tuple(self._rolls)

    @property
    def rack(self) -> Rack:
        """The pins that the next ball meets, or that the last ball of the game left."""
        turn = self._card.turn
        return FULL_RACK if turn and turn.fresh_rack else self._rolls[-1].rack

    @property
    def won(self) -> bool:
        """Is the game over, with the target reached?"""
        return self._card.is_complete and self._card.total >= self.target

    def throw(self, aim: float, power: float) -> Roll:
        """Bowl the next ball, with aim and power rounded to three decimals."""
        if self._card.is_complete:
            raise BowlingError(GAME_OVER)
        aim, power = lane.check_aim(aim), lane.check_power(power)
        # Adding zero turns -0.0 into 0.0.
        result = roll(round(aim, DECIMALS) + 0.0, round(power, DECIMALS) + 0.0, self.rack)
        self._card = self._card.after(result.knocked, result.standing)
        self._rolls.append(result)
        moved(self)
        return result

    @property
    def code(self) -> str:
        """One line that replays to exactly this game."""
        settings = _CODE_SETTINGS.pack(
            _CODE_LEVELS.index(self.level),
            _CODE_RULES.index(self.rules),
            self.timed,
            round(self.speed * _STEPS),
        )
        return codes.pack("arcade", settings + b"".join(map(_pack_throw, self._rolls)))

    @property
    def played(self) -> Played:
        """The game so far, and the terms that it is played on."""
        speed = self.speed if self.timed else None
        terms = Terms("arcade", self.rules, timed=self.timed, speed=speed)
        throws = tuple(Throw(roll.aim, roll.power) for roll in self._rolls)
        contest = f"{self.rules}.{'timed' if self.timed else 'untimed'}.{self.speed:g}"
        return Played(self._card, terms, self.code, throws, contest=contest)

    @classmethod
    def from_code(cls, code: str) -> Game:
        """The game that `code` stores, finished or not."""
        payload = codes.unpack(code, "arcade")
        with codes.decoding():
            level, rules, timed, speed = _CODE_SETTINGS.unpack_from(payload)
            game = cls(_CODE_LEVELS[level], _CODE_RULES[rules], speed / _STEPS, timed)
            throws = payload[_CODE_SETTINGS.size :]
            for (throw,) in struct.iter_unpack(f"{_CODE_THROW_BYTES}s", throws):
                game.throw(*_unpack_throw(throw))
        return game

    def __repr__(self) -> str:
        return f"<arcade.Game {self.card.marks!r}: {self.card.total} of {self.target}>"


def _pack_throw(throw: Roll) -> bytes:
    aim, power = round(throw.aim * _STEPS) + _STEPS, round(throw.power * _STEPS)
    return (aim * (_STEPS + 1) + power).to_bytes(_CODE_THROW_BYTES, "big")


def _unpack_throw(packed: bytes) -> tuple[float, float]:
    aim, power = divmod(int.from_bytes(packed, "big"), _STEPS + 1)
    return (aim - _STEPS) / _STEPS, power / _STEPS
