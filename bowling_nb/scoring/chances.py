"""A bowler described by the chances of each ball, and the exact chance of every final score."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bowling_nb.errors import (
    BowlingError,
    check_iterable,
    check_number,
    check_seed,
    check_whole,
    quote,
)
from bowling_nb.scoring.counting import tally
from bowling_nb.scoring.notation import score
from bowling_nb.scoring.rules import ALL_PINS, FRAMES, Turn, check_rules, next_turn
from bowling_nb.scoring.scorecard import Scorecard

MOST_GAMES = 10**9
_ROUNDING = 0.011  # Thirds written as 0.33 add up to 0.99, which is near enough.

Chances = Sequence[float] | Mapping[int, float]


@dataclass(frozen=True, repr=False)
class ScoreDistribution:
    """The chance of each final score. `Bowler.scores` makes one."""

    chances: tuple[float, ...]  # Indexed by score, from 0 to 300.
    rules: str

    @property
    def mean(self) -> float:
        """The average score in the long run."""
        return math.fsum(total * chance for total, chance in enumerate(self.chances))

    @property
    def spread(self) -> float:
        """The standard deviation of one game's score."""
        mean = self.mean
        squares = ((total - mean) ** 2 * chance for total, chance in enumerate(self.chances))
        return math.sqrt(math.fsum(squares))

    def at_least(self, target: int) -> float:
        """The chance of reaching `target`."""
        target = check_whole("target", target, 0, len(self.chances) - 1)
        return min(1.0, math.fsum(self.chances[target:]))

    def __repr__(self) -> str:
        return (
            f"<scores with mean {self.mean:.1f} and spread {self.spread:.1f}, {self.rules} rules>"
        )

    def _repr_html_(self) -> str:
        from bowling_nb.scoring.views.distributions import chance_chart

        return chance_chart({"This bowler": self}).html()


@dataclass(frozen=True, init=False, repr=False)
class Bowler:
    """A bowler who never tires or improves: each ball depends only on how many pins stand.

    `first[n]` is the chance that a ball at a fresh rack fells n pins, and `second[n][m]` that the
    next ball then fells m. Each may be a list, or a dict that leaves out what never happens.

    >>> Bowler(first={9: 1}, second={9: [0.5, 0.5]}).scores("world").mean
    140.0
    """

    first: tuple[float, ...]
    second: tuple[tuple[float, ...], ...]

    def __init__(self, first: Chances, second: Sequence[Chances] | Mapping[int, Chances]) -> None:
        firsts = _check_chances("first", first, ALL_PINS)
        rows = _by_pins("second", second, ALL_PINS - 1)
        for pins in range(ALL_PINS):
            if firsts[pins] and pins not in rows:
                raise BowlingError(f"second has no chances for the ball after a first of {pins}.")
        seconds = tuple(
            _check_chances(f"second[{pins}]", rows.get(pins, {0: 1}), ALL_PINS - pins)
            for pins in range(ALL_PINS)
        )
        vars(self).update(first=firsts, second=seconds)  # Frozen fields cannot be assigned.

    @classmethod
    def uniform(cls) -> Bowler:
        """Each ball is as likely to fell any number of the standing pins as any other."""
        first, *second = ([1 / (up + 1)] * (up + 1) for up in (ALL_PINS, *range(ALL_PINS, 0, -1)))
        return cls(first, second)

    @classmethod
    def per_pin(cls, chance: float) -> Bowler:
        """Every ball fells each standing pin with this chance, whatever the other pins do."""
        chance = check_number("chance", chance, 0, 1)
        second = [_binomial(ALL_PINS - pins, chance) for pins in range(ALL_PINS)]
        return cls(_binomial(ALL_PINS, chance), second)

    @classmethod
    def fit(cls, games: Iterable[object]) -> Bowler:
        """The bowler whose chances are the shares seen in these games, finished or not.

        A game is a scorecard, anything with a `.card`, or what `bn.score` reads.
        """
        check_iterable("games", games, "a list of games")
        firsts, seconds = np.zeros(ALL_PINS + 1), np.zeros((ALL_PINS, ALL_PINS + 1))
        felled = faced = 0
        for card in map(_card_of, games):
            for turn, pins in zip(card.turns, card.rolls, strict=True):
                (firsts if turn.fresh_rack else seconds[ALL_PINS - turn.standing])[pins] += 1
                felled, faced = felled + pins, faced + turn.standing
        if not faced:
            raise BowlingError("There is no ball in these games to fit a bowler to.")
        # A game can stop after a first ball. If that leave was never bowled at, go by all balls.
        second = [
            (seen[: up + 1] / seen.sum()).tolist() if seen.any() else _binomial(up, felled / faced)
            for up, seen in zip(range(ALL_PINS, 0, -1), seconds, strict=True)
        ]
        return cls((firsts / firsts.sum()).tolist(), second)

    def scores(self, rules: str = "standard") -> ScoreDistribution:
        """The exact chance of every final score."""
        chances = tally(rules, FRAMES, lambda turn, pins: self._at(turn)[pins], np.float64)
        return ScoreDistribution(tuple(chances.tolist()), check_rules(rules))

    def games(self, count: int, seed: int = 0, rules: str = "standard") -> Iterator[Scorecard]:
        """Simulated games. The same seed gives the same games."""
        count, rules = check_whole("count", count, 0, MOST_GAMES), check_rules(rules)
        luck = random.Random(check_seed(seed))
        return (Scorecard(tuple(self._balls(luck, rules)), rules) for _ in range(count))

    def _balls(self, luck: random.Random, rules: str) -> Iterator[int]:
        turn: Turn | None = Turn()
        while turn:
            [pins] = luck.choices(range(turn.standing + 1), self._at(turn))
            yield pins
            turn = next_turn(turn, pins, rules)

    def _at(self, turn: Turn) -> tuple[float, ...]:
        return self.first if turn.fresh_rack else self.second[ALL_PINS - turn.standing]

    def __repr__(self) -> str:
        mean = sum(pins * chance for pins, chance in enumerate(self.first))
        return f"<Bowler: {mean:.1f} pins on the first ball, {self.first[ALL_PINS]:.0%} strikes>"


def _binomial(standing: int, chance: float) -> list[float]:
    return [
        math.comb(standing, pins) * chance**pins * (1 - chance) ** (standing - pins)
        for pins in range(standing + 1)
    ]


def _card_of(game: object) -> Scorecard:
    card = getattr(game, "card", game)
    return card if isinstance(card, Scorecard) else score(card)  # type: ignore[arg-type]


def _by_pins(name: str, values: Any, most: int) -> dict[int, object]:
    """A list or dict as a dict, keyed by pin counts from 0 to `most`."""
    if isinstance(values, Mapping):
        return {check_whole(f"a pin count in {name}", n, 0, most): v for n, v in values.items()}
    is_list = isinstance(values, (list, tuple)) or getattr(values, "ndim", 0) > 0
    if is_list and len(values) == most + 1:
        return dict(enumerate(values))
    raise BowlingError(
        f"{name} must be a dict, or a list with one entry for each of 0 to {most} pins, "
        f"not {quote(values)}."
    )


def _check_chances(name: str, values: object, most: int) -> tuple[float, ...]:
    given = _by_pins(name, values, most)
    chances = [check_number(f"{name}[{n}]", given.get(n, 0), 0, 1) for n in range(most + 1)]
    whole = math.fsum(chances)
    if abs(whole - 1) > _ROUNDING:
        raise BowlingError(f"The chances in {name} must add up to 1, not {whole:g}.")
    return tuple(chance / whole for chance in chances)
