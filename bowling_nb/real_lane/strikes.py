"""How often a ball strikes, by where and at what angle it meets the head pin."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import islice

import numpy as np

from bowling_nb.errors import BowlingError, check_list, check_number, check_seed, check_whole
from bowling_nb.real_lane.deck import left_standing, spotted
from bowling_nb.real_lane.equipment import LANE_EDGE, REACH, heading
from bowling_nb.real_lane.release import Ball, Release

OFFSETS = tuple(centimetres / 100 for centimetres in range(15))
ANGLES = (0, 2, 4, 6)

SPEED = 7.6
# Standard deviations: no two shots are quite alike.
OFFSET_NOISE, ANGLE_NOISE, SPEED_NOISE = 0.0025, 0.1, 0.15
_RUN_UP = 0.05  # Metres before the ball meets the head pin.
_MOST_SHOTS, _MOST_IN_A_TABLE = 100_000, 1_000_000
_STEEPEST = 20
_USUAL = Ball.released(Release())


def strike_rate(offset: float, angle: float, shots: int = 200, seed: int = 0) -> float:
    """The share of `shots` that strike, for a 6.8 kg ball that rolls at 7.6 m/s.

    `offset` is how far the ball's centre is to the right of the head pin's as they meet, in
    metres. `angle` is how many degrees the ball is heading to the left.
    """
    offset, angle = _check_offset(offset), _check_angle(angle)
    shots = check_whole("shots", shots, 1, _MOST_SHOTS)
    return sum(not left for left in islice(leaves(offset, angle, check_seed(seed)), shots)) / shots


def leaves(offset: float, angle: float, seed: int) -> Iterator[frozenset[int]]:
    """Shot after shot, for ever: the pins left standing."""
    random = np.random.default_rng(seed)
    while True:
        yield bowl(random, random.normal(offset, OFFSET_NOISE), random.normal(angle, ANGLE_NOISE))


@cache
def pocket_study() -> StrikeTable:
    """Four rates from more shots than a lesson can wait for. bench_strike_rates records them."""
    study = json.loads(files(__package__).joinpath("pocket_study.json").read_text("utf-8"))
    rates: dict[float, dict[float, float]] = {}
    for offset, angle, rate in study["rates"]:
        rates.setdefault(angle, {})[offset] = rate
    return StrikeTable(rates, study["shots"])


def bowl(random: np.random.Generator, offset: float, angle: float) -> frozenset[int]:
    """The pins left by one ball that rolls as if off a ramp."""
    direction = heading(angle)
    velocity = random.normal(SPEED, SPEED_NOISE) * direction
    start = complex(offset, -math.sqrt(max(REACH**2 - offset**2, 0))) - _RUN_UP * direction
    ball = Ball(start, velocity, velocity, _USUAL.mass, _USUAL.inertia)
    return left_standing(ball, spotted(random))


@dataclass(frozen=True)
class StrikeTable:
    """Strike rates, as `rates[angle][offset]`. In a notebook it draws itself as a figure."""

    rates: Mapping[float, Mapping[float, float]]
    shots: int  # For each rate.

    def _repr_html_(self) -> str:
        from bowling_nb.real_lane.views.strike_curves import strike_curves

        return strike_curves(self.rates, self.shots).html()


def strike_table(
    offsets: Iterable[float] = OFFSETS,
    angles: Iterable[float] = ANGLES,
    shots: int = 20,
    seed: int = 0,
) -> StrikeTable:
    """`strike_rate` at each offset and angle."""
    offsets = sorted(set(map(_check_offset, check_list("offsets", offsets))))
    angles = sorted(set(map(_check_angle, check_list("angles", angles))))
    shots = check_whole("shots", shots, 1, _MOST_SHOTS)
    if (total := len(offsets) * len(angles) * shots) > _MOST_IN_A_TABLE:
        raise BowlingError(
            f"That table needs {total:,} shots, and the most is {_MOST_IN_A_TABLE:,}. "
            "Ask for fewer offsets, angles or shots."
        )
    rates = {a: {x: strike_rate(x, a, shots, seed) for x in offsets} for a in angles}
    return StrikeTable(rates, shots)


def _check_offset(offset: object) -> float:
    return check_number("offset", offset, -LANE_EDGE, LANE_EDGE, "m")


def _check_angle(angle: object) -> float:
    return check_number("angle", angle, -_STEEPEST, _STEEPEST, "degrees")
