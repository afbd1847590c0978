"""A shot as the camera follows it, from the bowler's hand to the last pin."""

import math
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bowling_nb.drawing.shapes import Group, Line, Picture, Shape
from bowling_nb.errors import BowlingError
from bowling_nb.real_lane import rigid_bodies
from bowling_nb.real_lane.equipment import (
    BALL_RADIUS,
    DECK_LENGTH,
    GUTTER_DEPTH,
    LANE_LENGTH,
    PIN_HEIGHT,
    PIN_SPOTS,
    board_x,
)
from bowling_nb.real_lane.release import Release
from bowling_nb.real_lane.shot import Shot
from bowling_nb.real_lane.views import house, solids
from bowling_nb.real_lane.views.perspective import (
    AT_THE_LINE,
    AT_THE_PINS,
    EYE,
    HEIGHT,
    VANISHING_X,
    VANISHING_Y,
    Flat,
    on_screen,
    project,
    scale_at,
)

Array = NDArray[np.float64]

FRAMES_PER_SECOND = 60
SIGHT = 9.0  # How far down the lane the guide line reaches, in metres.

_ARRIVES = LANE_LENGTH + 4  # The camera is at rest by the time that the ball would be here.
_LONGEST_RUN = 5.0  # Seconds. A slower ball is shown faster than it rolled.
_SLOWEST_IN_GUTTER = 4.0
_TO_SETTLE = 0.5  # Seconds from the last pin's toppling to the result.
_LEAD_IN, _PULL_BACK = 36, 26  # Frames.
_SHOWN_SPIN = 0.45  # At its true rate, a ball's spin would only flicker.
_LEAN_AT_CAMERA = math.atan2(EYE - PIN_HEIGHT / 2, LANE_LENGTH - AT_THE_PINS)


class Footage(NamedTuple):
    frames: list[Picture]
    times: Array  # The shot's own time at each frame.
    settled: int  # The frame from which the result is plain to see.

    def frame_at(self, time: float) -> int:
        return int(np.searchsorted(self.times, time))


def at_the_line(standing: Set[int], last: Shot | None = None) -> Picture:
    """What a bowler sees: the pins, and the `last` ball's track."""
    picture = _scene(_rack(frozenset(standing)), AT_THE_LINE)
    if last:
        track = [on_screen(x, y) for x, y in [*last.path[::6].tolist(), last.path[-1].tolist()]]
        picture.append(Line(track, "#7b2ff070", 2))
    return picture


def line_x(release: Release, y: float) -> float:
    """Where the straight line of a release is, `y` metres down the lane."""
    return board_x(release.board) + y * math.tan(math.radians(release.angle))


def pull_back(standing: Set[int]) -> list[Picture]:
    """The camera's ride back to the bowler, with the next pins set."""
    shares = (_eased(frame / _PULL_BACK) for frame in range(1, _PULL_BACK))
    rack = _rack(frozenset(standing))
    return [_scene(rack, AT_THE_PINS + (AT_THE_LINE - AT_THE_PINS) * share) for share in shares]


def lead_in(shot: Shot) -> list[Picture]:
    """The first frames that `follow` will give, which need no pins worked out."""
    if why := rigid_bodies.missing():  # Or the ball would leave, and never arrive.
        raise BowlingError(why)
    times = np.arange(1, _LEAD_IN) / FRAMES_PER_SECOND
    return _down_the_lane(shot, times, _at(times, shot.times, _centres(shot)))


def follow(shot: Shot, pace: float = 1, pace_of_pins: float = 1) -> Footage:
    """Every frame of a shot. A pace below 1 is slow motion."""
    run_times, run = _run(shot)
    step = pace * max(1, run_times[-1] / _LONGEST_RUN) / FRAMES_PER_SECOND
    times = np.arange(step, run_times[-1], step)  # In the first frame, the ball has left the hand.
    frames = _down_the_lane(shot, times, _at(times, run_times, run))
    if (action := shot.action) is None:
        return Footage(frames, times, len(frames) - 1)

    settled = min(max([0.4, *action.falls.values()]) + _TO_SETTLE, action.times[-1])
    first = (times[-1] + step - action.start) * pace_of_pins / pace
    later = np.arange(
        first, min(settled + _TO_SETTLE, action.times[-1]), pace_of_pins / FRAMES_PER_SECOND
    )
    unhindered = run[-1, 1] + later * max(shot.velocity[-1, 1], _SLOWEST_IN_GUTTER)
    deck = _pin_action(shot, later)
    frames += [
        [flat.seen_from(_camera(y))] for flat, y in zip(deck, unhindered.tolist(), strict=True)
    ]
    times = np.concatenate([times, action.start + later])
    seen = int(np.searchsorted(times, action.start + settled))
    return Footage(frames, times, min(seen, len(frames) - 1))


def _down_the_lane(shot: Shot, times: Array, centres: Array) -> list[Picture]:
    rack = _rack(shot.rack)
    frames: list[Picture] = []
    for centre, spin in zip(centres.tolist(), _spin(shot, times), strict=True):
        camera = _camera(centre[1])
        ball = Group(_ball(centre, camera, *spin), VANISHING_X, VANISHING_Y)
        frames.append([*_scene(rack, camera), ball])
    return frames


def _centres(shot: Shot) -> Array:
    return np.column_stack([shot.path, np.full(len(shot.times), BALL_RADIUS)])


def _spin(shot: Shot, times: Array) -> list[list[float]]:
    """At each time, which way the ball's top moves, and how far round it is shown to have gone."""
    across, along = _at(times, shot.times, shot.spin).T
    turns = np.cumsum(np.hypot(across, along) * np.diff(times, prepend=0)) / BALL_RADIUS
    return list(np.column_stack([np.arctan2(across, along), _SHOWN_SPIN * turns]).tolist())


def _run(shot: Shot) -> tuple[Array, Array]:
    """Times, and the ball's centre at each, until the deck or the pit takes it."""
    times, path = shot.times, _centres(shot)
    if shot.action:
        early = times < shot.action.start
        handed_over = shot.action.positions[0, 0] + (0, LANE_LENGTH, 0)
        return np.append(times[early], shot.action.start), np.vstack([path[early], handed_over])
    if not shot.gutter:
        return np.append(times, times[-1] + 0.2), np.vstack([path, path[-1]])
    x, y = math.copysign(house.GUTTER_MIDDLE, path[-1, 0]), path[-1, 1]
    speed, end = max(shot.velocity[-1, 1], _SLOWEST_IN_GUTTER), LANE_LENGTH + DECK_LENGTH
    low = BALL_RADIUS - GUTTER_DEPTH / 2
    onward = np.array([(x, y + 0.8, low), (x, end, low), (x, end + 0.5, -0.2), (x, _ARRIVES, -0.2)])
    return np.append(times, times[-1] + (onward[:, 1] - y) / speed), np.vstack([path, onward])


def _at(times: Array, known: Array, values: Array) -> Array:
    """`values`, which has a row for each of the `known` times, at other times."""
    place = np.interp(times, known, np.arange(len(known)))
    before = np.minimum(place.astype(int), len(known) - 2)
    share = (place - before).reshape(-1, *[1] * (values.ndim - 1))
    return np.asarray(values[before] * (1 - share) + values[before + 1] * share)


def _camera(ball: float) -> float:
    """It lets the ball get away, follows it, and is still closing in as the pins fall."""
    share = _eased(min(max(ball / _ARRIVES, 0), 1))
    return AT_THE_LINE + (AT_THE_PINS - AT_THE_LINE) * share


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _scene(far_end: Flat, camera: float) -> list[Shape]:
    ahead = [mark for mark in house.marks() if mark.y > camera + 1]
    in_sight = [mark for mark in ahead if on_screen(0, mark.y + 1, 0, camera)[1] < HEIGHT]
    return [flat.seen_from(camera) for flat in (*in_sight, far_end)]


def _ball(place: tuple[float, ...], camera: float, heading: float, turn: float) -> list[Shape]:
    """The ball, whose top moves toward `heading` and has gone `turn` radians round."""
    x, y, z = place
    at, scale = project(x, y, z, camera), scale_at(y, camera)
    marks = solids.ball_marks(round(turn / math.tau * solids.TURNS) % solids.TURNS)
    shell = solids.ball(abs(z - BALL_RADIUS) < 0.01)
    alpha = _fading(y - LANE_LENGTH)
    return [
        solids.placed(shell, at, scale, 0, alpha),
        solids.placed(marks, at, scale, heading, alpha),
    ]


def _fading(behind: float) -> float:
    """A body goes out of the light as it leaves the deck."""
    return round(min(max(1 - (behind - DECK_LENGTH) / 0.3, 0), 1), 2)


@lru_cache(maxsize=16)
def _rack(standing: frozenset[int]) -> Flat:
    spots = (PIN_SPOTS[pin] for pin in sorted(standing, reverse=True))
    return house.far_end([_pin(spot.real, spot.imag, PIN_HEIGHT / 2, None, 0) for spot in spots])


@lru_cache(maxsize=64)  # A pin that lies still is then one shape, which a film records once.
def _pin(x: float, behind: float, z: float, pose: int | None, angle: float) -> Group:
    """A pin by its middle. With no `pose`, it stands."""
    sprite, y = solids.standing_pin() if pose is None else solids.pin(pose), LANE_LENGTH + behind
    at = project(x, y, z, AT_THE_PINS)
    return solids.placed(sprite, at, scale_at(y, AT_THE_PINS), angle, _fading(behind))


def _pin_action(shot: Shot, times: Array) -> list[Flat]:
    assert shot.action
    known = shot.action.times
    heading, turn = _spin(shot, shot.times[shot.times <= shot.action.start])[-1]
    places, axes = _at(times, known, shot.action.positions), _at(times, known, shot.action.axes)
    places[:, 1:] += axes[:, 1:] * PIN_HEIGHT / 2
    cos, sin = math.cos(_LEAN_AT_CAMERA), math.sin(_LEAN_AT_CAMERA)
    right, ahead, up = np.moveaxis(axes, -1, 0)
    poses = np.arcsin(np.clip(up * sin - ahead * cos, -1, 1)) / (math.pi / 2) * solids.LEANS
    angles = np.arctan2(right, up * cos + ahead * sin)
    # Rounded to less than a pixel, so that a pin which has all but stopped is not drawn afresh.
    table = np.dstack([places.round(3), poses.round(), angles.round(2), up > 0.995])
    in_light = places[:, :, 1] < DECK_LENGTH + 0.3  # False where a body is gone, too.
    far_first = np.argsort(-places[:, :, 1], axis=1).tolist()

    frames = []
    for rows, shown, order in zip(table.tolist(), in_light.tolist(), far_first, strict=True):
        bodies: list[Shape] = []
        for body in filter(shown.__getitem__, order):
            x, behind, z, pose, angle, upright = rows[body]
            if body:
                stands = upright and abs(z - PIN_HEIGHT / 2) < 0.01
                bodies.append(_pin(x, behind, z, None if stands else int(pose), angle))
            else:
                spun = turn + behind / BALL_RADIUS * _SHOWN_SPIN
                bodies += _ball((x, LANE_LENGTH + behind, z), AT_THE_PINS, heading, spun)
        frames.append(house.far_end(bodies))
    return frames
