"""Every possible game at once, by dynamic programming.

Two games that have reached the same turn, and are owed the same bonuses, gain the same points from
every later ball. So they are kept together, as one tally of how many have each score so far.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowling_nb.errors import check_whole
from bowling_nb.scoring.rules import (
    ALL_PINS,
    FRAMES,
    RULES,
    TOP_SCORE,
    Turn,
    check_rules,
    next_turn,
)
from bowling_nb.scoring.steps import WORLD_STRIKE


class _Owed(NamedTuple):
    """How many earlier frames will count each of the next two balls as a bonus."""

    next_ball: int = 0
    ball_after: int = 0


def score_counts(rules: str = "standard", frames: int = FRAMES) -> tuple[int, ...]:
    """How many different games have each score, from 0 to the top score.

    A game of fewer `frames` ends as a full one does, with any bonus balls.

    >>> score_counts("standard")[:4]
    (1, 20, 210, 1540)
    """
    # The 5.7e18 standard games, and so every part of them, fit in 64 bits.
    counts = tally(rules, frames, lambda turn, pins: 1, np.int64)
    return tuple(np.trim_zeros(counts, "b").tolist())


def tally(
    rules: str, frames: int, weight: Callable[[Turn, int], float], dtype: type[np.number[Any]]
) -> NDArray[Any]:
    """For each score up to 300, the sum over its games of the product of their balls' weights."""
    rules = check_rules(rules)
    first_turn = Turn(frame=FRAMES + 1 - check_whole("frames", frames, 1, FRAMES))

    def no_games() -> NDArray[Any]:
        return np.zeros(TOP_SCORE + 1, dtype)

    finished = no_games()
    playing = defaultdict[tuple[Turn, _Owed], NDArray[Any]](no_games)
    playing[first_turn, _Owed()][0] = 1
    while playing:
        # The earliest turn first, so that every game which can reach it has done so.
        turn, owed = min(playing)
        scores = playing.pop((turn, owed))
        for pins in range(turn.standing + 1):
            points, still_owed = _worth(turn, owed, pins, rules)
            following = next_turn(turn, pins, rules)
            into = playing[following, still_owed] if following else finished
            into[points:] += weight(turn, pins) * scores[: len(scores) - points]
    return finished


def _worth(turn: Turn, owed: _Owed, pins: int, rules: str) -> tuple[int, _Owed]:
    """What one ball adds to the total, and the bonuses owed after it."""
    cleared = pins == turn.standing
    strike, spare = cleared and turn.fresh_rack, cleared and not turn.fresh_rack
    if not RULES[rules].looks_ahead:
        first_ball = ALL_PINS - turn.standing
        return WORLD_STRIKE if strike else pins + first_ball * spare, owed
    points = pins * (1 + owed.next_ball)
    if turn.frame == FRAMES:  # Its bonus balls, if it has any, count once like any other ball.
        return points, _Owed(owed.ball_after)
    return points, _Owed(owed.ball_after + cleared, int(strike))
