"""The lane from above, far wider than life: its oil, and a shot's line against its true path."""

from functools import lru_cache
from itertools import groupby

from bowling_nb.drawing.colours import NIGHT, WHITE
from bowling_nb.drawing.shapes import Circle, Line, Picture, Point, Rect, Shape, mix
from bowling_nb.pins import spots
from bowling_nb.real_lane.equipment import DRY, LANE_EDGE, LANE_LENGTH, LANE_WIDTH
from bowling_nb.real_lane.oil import Oil
from bowling_nb.real_lane.release import Release
from bowling_nb.real_lane.shot import Shot
from bowling_nb.real_lane.views.real_alley import straight_line
from bowling_nb.sprites import MAPLE

SIZE = WIDTH, HEIGHT = 64, 230

_ACROSS, _HEAD_PIN, _FOUL_LINE = 54, 38, HEIGHT - 4
_PIN_SPOTS = spots(_ACROSS * 0.29, 10)


def plan(oil: Oil, release: Release, standing: frozenset[int], shot: Shot | None) -> Picture:
    """The straight line of `release` dashed, and where there is a `shot`, its path solid."""
    shapes = [*_lane(oil)]
    for pin, (x, y) in _PIN_SPOTS.items():
        radius, colour = (4, WHITE) if pin in standing else (1.5, "#8892b0")
        shapes.append(Circle(WIDTH / 2 + x, _HEAD_PIN - y, radius, colour))
    shapes.append(Line([_place(*end) for end in straight_line(release)], NIGHT, 1.5, dash=(4, 3)))
    if shot:
        path = [_place(x, y) for x, y in [*shot.path[::8].tolist(), shot.path[-1].tolist()]]
        shapes += [Line(path, "#c8102e", 2.5), Circle(*path[-1], 3, "#c8102e", WHITE)]
    return shapes


def _place(x: float, y: float) -> Point:
    across, up = x / LANE_WIDTH * _ACROSS, y / LANE_LENGTH * (_FOUL_LINE - _HEAD_PIN)
    return WIDTH / 2 + across, _FOUL_LINE - up


@lru_cache(maxsize=8)
def _lane(oil: Oil) -> tuple[Shape, ...]:
    """The bluer, the oilier."""
    shapes: list[Shape] = [Rect(0, 0, *SIZE, NIGHT)]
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
