"""A simulated player, who knows which throw to go for but taps a little early or late."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from bowling_nb.arcade import lane
from bowling_nb.arcade.game import Game
from bowling_nb.arcade.physics import BALL_REACH, Rack, check_rack
from bowling_nb.arcade.timing import BAR, MARKER, check_timing_error
from bowling_nb.errors import check_seed, check_whole
from bowling_nb.pins import PINS
from bowling_nb.scoring.chances import MOST_GAMES


@dataclass(frozen=True)
class SimulatedBowler:
    """Goes for `aim` and `power` at a full rack, and for the pins that are left after that.

    Each tap is early or late by a normal amount, with a standard deviation of `timing_error`
    milliseconds.

    >>> [game.card.total for game in SimulatedBowler(timing_error=0).games(2)]
    [270, 270]
    """

    aim: float = 0.0
    power: float = 1.0
    timing_error: float = 80.0

    def __post_init__(self) -> None:
        vars(self).update(  # Frozen fields cannot be assigned in the usual way.
            aim=lane.check_aim(self.aim),
            power=lane.check_power(self.power),
            timing_error=check_timing_error(self.timing_error),
        )

    def aim_at(self, rack: Rack | None = None) -> float:
        """The aim that it goes for: its own, or the middle of the biggest group of pins left."""
        standing = sorted(check_rack(rack).standing)
        if len(standing) in (0, len(PINS)):
            return self.aim
        spots = [lane.PIN_SPOTS[pin] for pin in standing]
        groups = ([(x, y) for x, y in spots if abs(x - mid) < BALL_REACH] for mid, _ in spots)
        x, y = map(fmean, zip(*max(groups, key=len), strict=True))
        ticks = (lane.START_Y - y) / lane.forward_speed(self.power)
        return (x - lane.CENTRE_X) / (lane.START_PER_AIM + lane.DRIFT_PER_AIM * ticks)

    def games(
        self,
        count: int,
        seed: int = 0,
        rules: str = "arcade",
        level: str = "normal",
        speed: float = 1.0,
    ) -> Iterator[Game]:
        """Whole games, played one at a time as they are asked for. A seed repeats its games."""
        count = check_whole("count", count, 0, MOST_GAMES)
        luck = random.Random(check_seed(seed))
        Game(level, rules, speed)  # Refuse bad settings now, and not at the first game.
        return (self._play(Game(level, rules, speed), luck) for _ in range(count))

    def _play(self, game: Game, luck: random.Random) -> Game:
        slip = self.timing_error * game.speed  # Faster meters go further in the same time.
        while not game.card.is_complete:
            aim = MARKER.tapped(self.aim_at(game.rack), luck.gauss(0, slip))
            power = BAR.tapped(self.power, luck.gauss(0, slip))
            game.throw(float(aim), float(power))
        return game
