"""The pins that each of many throws fells: the rules of `physics.roll`, a fall at a time.

Between falls everything moves in a straight line, so the tick on which the ball or a sliding pin
will reach each standing pin can be solved for. These forecasts wait in one list. In each round,
every throw's earliest forecast comes true, and what it sets moving makes new ones. Ten rounds
finish any number of throws.

Points and velocities are complex numbers, x + yj, with x measured from the middle of the lane.
The gutter needs no code: a ball only drifts outwards, and is past every pin long before it drops.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowling_nb.arcade import lane, physics
from bowling_nb.arcade.physics import Rack
from bowling_nb.errors import BowlingError, check_number, quote
from bowling_nb.pins import PINS

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Points = NDArray[np.complexfloating[Any, Any]]

_CHUNK = 4096  # Throws at a time: few enough for the working arrays to stay in the CPU's cache.
_MOST_THROWS = 10**8
_MOST_DIMENSIONS = 64  # As in numpy.
# A formula and a running sum round differently, so `roll` itself decides any call this close.
_TOO_CLOSE = 1e-7
_NEVER = np.iinfo(np.intp).max


def pinfall(aims: ArrayLike, powers: ArrayLike, rack: Rack | None = None) -> NDArray[np.int64]:
    """How many pins each throw fells, exactly as `roll` has it. The arrays broadcast.

    >>> pinfall(0, [0.2, 0.5, 1]).tolist()
    [8, 10, 10]
    """
    aims, powers = _check_all("aim", aims, -1, 1), _check_all("power", powers, 0, 1)
    pins = physics.check_rack(rack)
    try:
        aims, powers = np.broadcast_arrays(aims, powers)
    except ValueError:
        raise BowlingError(
            f"Aims of shape {aims.shape} do not pair up with powers of shape {powers.shape}. "
            "Give as many of each, or a row of one and a column of the other."
        ) from None
    _check_count(aims.size)

    @cache
    def tick_by_tick(aim: float, power: float) -> int:
        return physics.roll(aim, power, pins).knocked

    knocked = np.empty(aims.size, np.int64)
    for start in range(0, aims.size, _CHUNK):
        chunk = slice(start, start + _CHUNK)
        aim, power = aims.flat[chunk], powers.flat[chunk]
        throws = _Throws(aim, power, pins)
        knocked[chunk] = throws.play()
        for close in np.flatnonzero(throws.too_close):
            knocked[start + close] = tick_by_tick(aim[close], power[close])
    return knocked.reshape(aims.shape)[()]  # As with a ufunc, one throw gives one number.


class _Forecasts(NamedTuple):
    """Hits that will happen unless something else happens first."""

    throw: Ints
    pin: Ints  # Counted from 0.
    when: Ints  # In half ticks: the ball hits at 2 × tick, and fallen pins at 2 × tick + 1.
    push: Points  # The velocity that the pin would get.

    def only(self, wanted: NDArray[np.bool_]) -> _Forecasts:
        rows = np.flatnonzero(wanted)
        return _Forecasts(self.throw[rows], self.pin[rows], self.when[rows], self.push[rows])

    def plus(self, *others: _Forecasts) -> _Forecasts:
        return _Forecasts(*map(np.concatenate, zip(self, *others, strict=True)))


class _Throws:
    """One chunk of throws, each at its own copy of the rack."""

    def __init__(self, aims: Floats, powers: Floats, rack: Rack) -> None:
        self._rack, self._count = rack, len(aims)
        self._spots = np.array([complex(body.x, body.y) for body in rack.bodies])
        self._standing = np.tile([[pin in rack.standing] for pin in PINS], self._count)
        # Where each ball was on the tick of its last hit, and its velocity since.
        self._tick = np.zeros(self._count, np.intp)
        self._ball: Points = lane.START_PER_AIM * aims + 1j * lane.START_Y
        speeds = lane.SLOWEST_SPEED + lane.SPEED_PER_POWER * powers
        self._velocity: Points = lane.DRIFT_PER_AIM * aims - 1j * speeds
        self.too_close = np.zeros(self._count, bool)

    def play(self) -> Ints:
        """The pins that each throw fells."""
        knocked = np.zeros(self._count, np.intp)
        waiting = self._ball_forecasts(np.arange(self._count)).plus(*self._leftover_forecasts())
        while len(waiting.throw):
            now = np.full(self._count, _NEVER)
            np.minimum.at(now, waiting.throw, waiting.when)
            rolling = self._still_rolling(now // 2)
            due = waiting.when == np.where(rolling, now, _NEVER)[waiting.throw]
            falls = _mean_pushes(waiting.only(due))
            self._standing[falls.pin, falls.throw] = False
            felled = np.bincount(falls.throw, minlength=self._count)
            knocked += felled

            deflected = rolling & (now & 1 == 0)
            hit = np.flatnonzero(deflected)
            self._slow_balls(hit, now[hit] // 2, felled[hit])
            stale = deflected[waiting.throw] & (waiting.when & 1 == 0)
            in_play = (self._standing & rolling).take(waiting.pin * self._count + waiting.throw)
            # A pin that the ball fells slides on that very tick; one that a pin fells, on the next.
            last_at_rest = (falls.when - 1) // 2
            waiting = waiting.only(in_play & ~stale).plus(
                self._ball_forecasts(hit),
                self._pin_forecasts(falls.throw, self._spots[falls.pin], falls.push, last_at_rest),
            )
        return knocked

    def _still_rolling(self, tick: Ints) -> NDArray[np.bool_]:
        """Does each roll last until this tick?"""
        to_go = self._ball.imag + self._velocity.imag * (tick - 1 - self._tick) - lane.END_Y
        self.too_close |= abs(to_go) < _TOO_CLOSE
        return to_go >= 0

    def _slow_balls(self, throw: Ints, tick: Ints, pins: Ints) -> None:
        velocity = self._velocity[throw]
        self._ball[throw] += velocity * (tick - self._tick[throw])
        velocity.real *= physics.SIDEWAYS_KEPT**pins
        velocity.imag *= physics.FORWARD_KEPT**pins
        self._velocity[throw], self._tick[throw] = velocity, tick

    def _ball_forecasts(self, throw: Ints) -> _Forecasts:
        path = self._paths(throw, self._ball[throw], self._velocity[throw], physics.BALL_REACH)
        ticks = self._whole_ticks(path, path.entry / path.speed)
        when = 2 * (self._tick[path.throw] + ticks.astype(np.intp))
        return self._hits(path, when, ticks * path.speed, physics.BALL_PUSH * path.speed)

    def _pin_forecasts(
        self, throw: Ints, start: Points, velocity: Points, tick: Ints
    ) -> _Forecasts:
        """For pins that are at `start` at the end of `tick`. Their slide is a geometric series."""
        path = self._paths(throw, start, velocity, physics.PIN_REACH, physics.SLIDE_KEPT)
        decay, whole_slide = math.log(physics.SLIDE_KEPT), path.speed / (1 - physics.SLIDE_KEPT)
        ticks = self._whole_ticks(path, np.log(1 - path.entry / whole_slide) / decay)
        kept = np.exp(decay * ticks)
        when = 2 * (tick[path.mover] + ticks.astype(np.intp)) + 1
        return self._hits(
            path, when, whole_slide * (1 - kept), physics.PIN_PUSH * path.speed * kept
        )

    def _leftover_forecasts(self) -> list[_Forecasts]:
        """For the pins that an earlier ball left sliding."""
        throw, each = np.arange(self._count), np.ones(self._count)
        return [
            self._pin_forecasts(throw, spot * each, complex(body.vx, body.vy) * each, self._tick)
            for pin, spot, body in zip(PINS, self._spots, self._rack.bodies, strict=True)
            if pin not in self._rack.standing and body.speed
        ]

    def _paths(
        self, throw: Ints, start: Points, velocity: Points, reach: float, speed_kept: float = 1
    ) -> _Paths:
        speed = abs(velocity)
        heading = velocity * (1 / speed)
        # Each pin as each mover sees it: how far ahead (real), and how far to the side (imaginary).
        seen = self._spots[:, None] - start
        seen *= heading.conj()
        in_line = (abs(seen.imag) < reach + _TOO_CLOSE) & (seen.real > 0)
        pairs = np.flatnonzero(in_line & self._standing.take(throw, axis=1))
        pin = pairs // max(1, len(throw))
        mover, seen = pairs - pin * len(throw), seen.take(pairs)
        entry = seen.real - np.sqrt(abs(reach**2 - seen.imag**2))
        if speed_kept < 1:  # It may come to rest first.
            near = np.flatnonzero(entry * (1 - speed_kept) < speed[mover])
            pin, mover, seen, entry = pin[near], mover[near], seen[near], entry[near]
        return _Paths(mover, throw[mover], pin, seen, entry, speed[mover], heading[mover], reach)

    def _whole_ticks(self, path: _Paths, ticks: Floats) -> Floats:
        """The first tick to end after this long."""
        self.too_close[path.throw[abs(ticks - np.rint(ticks)) < _TOO_CLOSE]] = True
        return np.maximum(1, np.ceil(ticks))

    def _hits(self, path: _Paths, when: Ints, travelled: Floats, push: Floats) -> _Forecasts:
        """The paths that are within reach on that tick: a fast mover can step past a pin's edge."""
        away = path.seen - travelled
        distance = abs(away)
        self.too_close[path.throw[abs(distance - path.reach) < _TOO_CLOSE]] = True
        hits = _Forecasts(path.throw, path.pin, when, away * path.heading * (push / distance))
        return hits.only(distance < path.reach)


class _Paths(NamedTuple):
    """Pairs of a moving body and a standing pin that lies within reach of its path."""

    mover: Ints
    throw: Ints
    pin: Ints
    seen: Points
    entry: Floats  # How far the mover has to go to come within reach.
    speed: Floats
    heading: Points
    reach: float


def _mean_pushes(hits: _Forecasts) -> _Forecasts:
    """One fall for each pin that is hit, with the mean of its pushes."""
    rows, target = np.arange(len(hits.throw)), hits.throw * len(PINS) + hits.pin
    row_of = np.empty(_CHUNK * len(PINS), np.int32)
    row_of[target] = rows  # Of several hits on one pin, one stands for them all.
    chosen = row_of[target]
    others = np.flatnonzero(chosen != rows)
    if not len(others):
        return hits
    push, shared = hits.push.copy(), chosen[others]
    np.add.at(push, shared, hits.push[others])
    push[shared] /= 1 + np.bincount(shared)[shared]
    return hits._replace(push=push).only(chosen == rows)


def _check_count(throws: int) -> None:
    if throws > _MOST_THROWS:
        raise BowlingError(f"That is {throws:,} throws, and the most is {_MOST_THROWS:,}.")


def _check_all(name: str, values: ArrayLike, low: float, high: float) -> Floats:
    # Sized up first: a range or a repeated row costs nothing until numpy spells it out.
    count, row = 1, values
    for _ in range(_MOST_DIMENSIONS):
        if isinstance(row, range):
            for end in (*row[:1], *row[-1:]):
                check_number(name, end, low, high)
        if isinstance(row, Sequence) and not isinstance(row, str) and row:
            count, row = count * len(row), row[0]
    _check_count(count * getattr(row, "size", 1))
    try:
        array: NDArray[Any] = np.asarray(values)
    except ValueError:
        raise BowlingError(
            f"Each row of {name}s must be as long as the next: {quote(values)}."
        ) from None
    if array.dtype.kind in "iuf":
        suspects = array[~((low <= array) & (array <= high))]
    else:
        suspects = np.asarray(values, object).ravel()
    for value in suspects:
        check_number(name, value, low, high)
    return array.astype(np.float64, copy=False)
