"""The strike map's picture: the lane and a close-up of the pins, above a map of every throw."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bowling_nb.arcade import Rack, Roll, lane
from bowling_nb.arcade.throw_map import AIMS, POWERS, ThrowMap
from bowling_nb.arcade.views import alley
from bowling_nb.arcade.views.throw import falling_pins
from bowling_nb.drawing.colours import NIGHT, PALE, WHITE
from bowling_nb.drawing.plot import marker
from bowling_nb.drawing.shapes import (
    Circle,
    Group,
    Line,
    Picture,
    Point,
    Rect,
    Rects,
    Shape,
    Text,
    label,
)

SIZE = WIDTH, HEIGHT = 400, 540
LEFT, TOP, MAP_WIDTH, MAP_HEIGHT = 58, 226, 330, 218

_VIEWS_HEIGHT = 186  # The close-up shows this much of the lane.
_WHOLE_LANE_SCALE = _VIEWS_HEIGHT / lane.HEIGHT
_CLOSE_UP_X = WIDTH - lane.WIDTH
_TITLE_HEIGHT = 30  # Enough to hide the ball as it comes into the close-up.
_PIXELS = 2  # To a unit, as on the canvas. Cells end on whole ones, or hairlines would show.
_SHADES_PER_PIN = 4  # For averages. Fewer shades make longer stripes, which are quicker to draw.
_MARGIN = 12  # A click this near the map counts as on its edge.

# Like viridis, it gets steadily lighter and so needs no colour vision. "All down" is a leap.
_RAMP = {0: "#2e0340", 0.29: "#3b528b", 0.58: "#21918c", 0.9: "#6ccd5a", 1: "#fff7ae"}


def colours(shares: ArrayLike) -> NDArray[np.uint8]:
    """The RGBA colour of each share of the standing pins, from 0 to 1."""
    stops = np.array([[*bytes.fromhex(colour[1:]), 255] for colour in _RAMP.values()])
    channels = [np.interp(np.asarray(shares, float), list(_RAMP), stop) for stop in stops.T]
    return np.stack(channels, axis=-1).round().astype(np.uint8)


def place(aim: float, power: float) -> Point:
    """The middle of a throw's cell on the map."""
    column, row = (aim + 1) / 2 * (len(AIMS) - 1), (1 - power) * (len(POWERS) - 1)
    return (
        LEFT + (column + 0.5) * MAP_WIDTH / len(AIMS),
        TOP + (row + 0.5) * MAP_HEIGHT / len(POWERS),
    )


def throw_at(x: float, y: float) -> tuple[float, float] | None:
    """The aim and power of the cell at a point, or None away from the map."""
    across, down = x - LEFT, y - TOP
    if not (-_MARGIN <= across <= MAP_WIDTH + _MARGIN and -_MARGIN <= down <= MAP_HEIGHT + _MARGIN):
        return None
    column, row = int(across / MAP_WIDTH * len(AIMS)), int(down / MAP_HEIGHT * len(POWERS))
    return float(AIMS.take(column, mode="clip")), float(POWERS[::-1].take(row, mode="clip"))


def backdrop(throws: ThrowMap) -> Picture:
    """All that stays the same from one throw to the next."""
    return [
        Rect(0, 0, WIDTH, HEIGHT, NIGHT),
        Group(alley.alley(), _CLOSE_UP_X),
        Group(alley.alley(), scale=_WHOLE_LANE_SCALE),
        Rect(0, _VIEWS_HEIGHT, WIDTH, HEIGHT - _VIEWS_HEIGHT, NIGHT),
        Group(_cells(throws), LEFT, TOP, scale=1 / _PIXELS),
        *_axes(),
        *_gutters(),
        *_legend(throws),
    ]


def marks(throws: ThrowMap, roll: Roll, title: str) -> Group:
    """The map's title, a star on the best throw, and a ring on this one."""
    return Group(
        [
            Rect(0, _VIEWS_HEIGHT, WIDTH, _TITLE_HEIGHT, NIGHT),
            Text(title, WIDTH / 2, _VIEWS_HEIGHT + 19, WHITE, 15, bold=True),
            _star(*place(*throws.best)),
            _ring(*place(roll.aim, roll.power)),
        ]
    )


def preview(roll: Roll, rack: Rack) -> list[Shape]:
    """The rack before the ball, with the ball's path and a cross on each pin that will fall."""
    pins = Group([alley.rack(rack), falling_pins(roll)])
    return _views(_paths(roll), pins, *roll.ball[0].tolist())


def film(roll: Roll) -> list[list[Shape]]:
    """One picture for each tick."""
    paths = _paths(roll)
    action = zip(alley.pin_action(roll), roll.ball.tolist(), strict=True)
    return [_views(paths, pins, x, y) for pins, (x, y) in action]


def _paths(roll: Roll) -> tuple[Line, Line]:
    whole = alley.true_path(roll)
    near = [(x, y) for x, y in roll.ball.tolist() if y < _VIEWS_HEIGHT + lane.BALL_RADIUS]
    return whole._replace(line_width=5), whole._replace(points=near)


def _views(paths: tuple[Line, Line], pins: Group, x: float, y: float) -> list[Shape]:
    ball = alley.ball(x, y)
    in_close_up = [ball] if y < _VIEWS_HEIGHT + lane.BALL_RADIUS else []
    return [
        Group([paths[0], pins, ball], scale=_WHOLE_LANE_SCALE),
        Group([paths[1], pins, *in_close_up], _CLOSE_UP_X),
    ]


def _cells(throws: ThrowMap) -> list[Shape]:
    """The map, in pixels, with one stripe for each run of equal cells in a row."""
    shades = (_SHADES_PER_PIN * throws.pins[::-1]).round()
    xs, ys = (
        np.linspace(0, _PIXELS * length, len(cells) + 1).round().astype(np.int32)
        for length, cells in ((MAP_WIDTH, AIMS), (MAP_HEIGHT, POWERS))
    )
    rows, starts = np.nonzero(np.diff(shades, prepend=-1))
    _, lasts = np.nonzero(np.diff(shades, append=-1))
    boxes = np.c_[xs[starts], ys[rows], xs[lasts + 1] - xs[starts], np.diff(ys)[rows]]
    lightest = _SHADES_PER_PIN * len(throws.rack.standing)
    return [
        Rects(
            boxes[shades[rows, starts] == shade],
            "#" + colours(shade / lightest)[:3].tobytes().hex(),
        )
        for shade in np.unique(shades)
    ]


def _axes() -> list[Shape]:
    bottom = TOP + MAP_HEIGHT
    shapes: list[Shape] = [Text("aim", LEFT + MAP_WIDTH * 5 / 8, bottom + 17, WHITE, 15, bold=True)]
    shapes.append(Text("power", 29, TOP + MAP_HEIGHT / 4, WHITE, 14, bold=True))
    for aim in (-1, -0.5, 0, 0.5, 1):
        x, _ = place(aim, 0)
        shapes.append(Line([(x, bottom), (x, bottom + 5)], PALE))
        shapes.append(Text(f"{aim:g}".replace("-", "−"), x, bottom + 16, PALE, 14))
    for power in (0, 0.5, 1):
        _, y = place(0, power)
        shapes.append(Line([(LEFT - 5, y), (LEFT, y)], PALE))
        shapes.append(Text(f"{power:g}", LEFT - 9, y, PALE, 14, align="right"))
    return shapes


def _gutters() -> list[Shape]:
    """Beyond these curves the ball drops before the head pin's row."""
    shapes: list[Shape] = []
    for side in (-1, 1):
        edge = [place(side * lane.max_safe_aim(power), power) for power in POWERS[::5].tolist()]
        shapes += [
            Line(edge, NIGHT, 1),
            Line(edge, PALE, 1, (4, 4)),
            label("gutter", *place(side * 0.75, 0.15), WHITE, NIGHT, 14),
        ]
    return shapes


def _legend(throws: ThrowMap) -> list[Shape]:
    standing, width, y = len(throws.rack.standing), MAP_WIDTH / 11, TOP + MAP_HEIGHT + 34
    shapes: list[Shape] = [Text("pins", 29, y + 12, WHITE, 14, bold=True)]
    for pins in range(standing + 1):
        x, share = LEFT + pins * width, pins / standing
        shapes += [
            Rect(x, y, width - 1, 24, "#" + colours(share).tobytes().hex()),
            Text(str(pins), x + width / 2, y + 13, WHITE if share < 0.55 else NIGHT, 14, bold=True),
        ]
    y += 44
    return [
        *shapes,
        _ring(LEFT + 10, y),
        Text("your throw", LEFT + 26, y, PALE, 14, align="left"),
        _star(LEFT + 150, y),
        Text("best throw", LEFT + 166, y, PALE, 14, align="left"),
    ]


def _ring(x: float, y: float) -> Group:
    return Group([Circle(0, 0, 8, None, NIGHT, 5), Circle(0, 0, 8, None, WHITE, 2.5)], x, y)


def _star(x: float, y: float) -> Group:
    return Group([marker("star", 0, 0, 9, NIGHT), marker("star", 0, 0, 6.3, "#ff6a3d")], x, y)
