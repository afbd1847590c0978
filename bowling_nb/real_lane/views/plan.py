"""The lane from above, far wider than life: its oil, and a shot's line against its true path."""

from functools import lru_cache
from itertools import groupby

from bowling_nb.drawing.shapes import Circle, Line, Picture, Point, Rect, Shape, mix
from bowling_nb.pins import PINS, spots
from bowling_nb.real_lane.equipment import DRY, LANE_EDGE, LANE_LENGTH, LANE_WIDTH, board_x
from bowling_nb.real_lane.oil import Oil
from bowling_nb.real_lane.release import Release
from bowling_nb.real_lane.shot import Shot
from bowling_nb.real_lane.views.broadcast import line_x
from bowling_nb.sprites import MAPLE

SIZE = WIDTH, HEIGHT = 64, 230

_ACROSS, _HEAD_PIN, _FOUL_LINE = 54, 38, HEIGHT - 4
_PIN_SPOTS = spots(_ACROSS * 0.29, 10)


def plan(oil: Oil, release: Release, standing: frozenset[int], shot: Shot | None) -> Picture:
    """The straight line of `release` dashed, and where there is a `shot`, its path solid."""
    shapes = [*_lane(oil)]
    for pin in PINS:
        x, y = _PIN_SPOTS[pin]
        up = pin in standing
        shapes.append(
            Circle(WIDTH / 2 + x, _HEAD_PIN - y, 4 if up else 1.5, "#ffffff" if up else "#8892b0")
        )
    start, drift = board_x(release.board), line_x(release, 1) - line_x(release, 0)
    room = LANE_EDGE - start if drift > 0 else LANE_EDGE + start
    reach = min(LANE_LENGTH, room / abs(drift)) if drift else LANE_LENGTH
    ends = [_place(start, 0), _place(line_x(release, reach), reach)]
    shapes.append(Line(ends, "#141a2e", 1.5, dash=(4, 3)))
    if shot:
        path = [_place(x, y) for x, y in [*shot.path[::8].tolist(), shot.path[-1].tolist()]]
        shapes += [Line(path, "#c8102e", 2.5), Circle(*path[-1], 3, "#c8102e", "#ffffff")]
    return shapes


def _place(x: float, y: float) -> Point:
    return WIDTH / 2 + x / LANE_WIDTH * _ACROSS, _FOUL_LINE + y / LANE_LENGTH * (
        _HEAD_PIN - _FOUL_LINE
    )


@lru_cache(maxsize=8)
def _lane(oil: Oil) -> tuple[Shape, ...]:
    """The bluer, the oilier."""
    shapes: list[Shape] = [Rect(0, 0, *SIZE, "#141a2e")]
    for row, near, far in zip(oil.friction, (0, *oil.ends), (*oil.ends, LANE_LENGTH), strict=True):
        (left, top), foot = _place(-LANE_EDGE, min(far, LANE_LENGTH - 0.6)), _place(0, near)[1]
        done = 0
        for friction, strips in groupby(reversed(row)):
            colour = mix(MAPLE, "#4aa8ff", max(1 - friction / DRY, 0) ** 2)
            share = done / len(row)
            shapes.append(
                Rect(left + share * _ACROSS, top, (1 - share) * _ACROSS, foot - top, colour)
            )
            done += len(list(strips))
    return tuple(shapes)
