"""Annotations that explain one arcade throw: labels, the gap, the safe aims and velocities."""

from bowling_nb.arcade import Roll, lane
from bowling_nb.arcade.views.alley import GUIDE_BLUE, PATH_RED
from bowling_nb.drawing.colours import NIGHT, WHITE
from bowling_nb.drawing.shapes import Circle, Group, Line, Rect, Shape, arrow, label, label_width

SAFE_GREEN = "#0d6b38"
ARROW_TICKS = 10  # A velocity arrow reaches as far as this many ticks would.


def explained(roll: Roll) -> list[Shape]:
    """The lines' names, and the gap between them wherever the picture holds both its ends."""
    ends = lane.guide_x(roll.aim), lane.arrival_x(roll.aim, roll.power)
    gap = [_gap_measure(*ends)] if all(0 <= x <= lane.WIDTH for x in ends) else []
    in_gutter = abs(roll.aim) > lane.max_safe_aim(roll.power)
    return [*gap, _gutter_labels(roll) if in_gutter else path_labels(roll)]


def _gutter_labels(roll: Roll) -> Group:
    """Three lines crowd one edge, so each name stands back and points at its own."""
    start, side = lane.start_x(roll.aim), 1 if roll.aim > 0 else -1
    edge = lane.CENTRE_X + side * (lane.CENTRE_X - 4)
    marks = [(175.0, _true_x(roll, 175), "true path", PATH_RED)]
    for words, end, ink, along in (
        ("guide line", lane.guide_x(roll.aim), GUIDE_BLUE, 0.55),
        ("ignoring the gutter", lane.arrival_x(roll.aim, roll.power), PATH_RED, 0.97),
    ):
        if not 0 <= end <= lane.WIDTH:
            words = f"{words}, to x = {end:.0f}".replace("-", "−")
            along = (edge - start) / (end - start)
        marks.append(
            (lane.START_Y - along * lane.LENGTH, start + along * (end - start), words, ink)
        )
    shapes: list[Shape] = []
    height = lane.HEAD_PIN_Y + 54.0
    for y, x, words, ink in sorted(marks):
        height, beside = max(y, height + 26), lane.CENTRE_X + side * 50
        shapes += [
            Line([(beside - side * 8, height), (x, y)], WHITE, 1),
            Circle(x, y, 3, ink, WHITE),
            _label_beside(words, beside, height, -side, ink),
        ]
    return Group(shapes)


def path_labels(roll: Roll) -> Group:
    """The names of the two lines, on either side of them."""
    y = 235
    along = (lane.START_Y - y) / lane.LENGTH
    start = lane.start_x(roll.aim)
    guide = start + along * (lane.guide_x(roll.aim) - start)
    true = _true_x(roll, y)
    side = 1 if guide >= true else -1
    return Group(
        [
            _label_beside("guide line", guide, y - 12, side, GUIDE_BLUE),
            _label_beside("true path", true, y + 12, -side, PATH_RED),
        ]
    )


def _true_x(roll: Roll, y: float) -> float:
    return float(roll.ball[abs(roll.ball[:, 1] - y).argmin(), 0])


def _gap_measure(guide: float, true: float) -> Group:
    """How far apart the guide line and an untouched ball are at the head pin's row."""
    row = lane.HEAD_PIN_Y
    y = row + 36
    words = f"gap {abs(true - guide):.1f}"
    return Group(
        [
            Line([(0, row), (lane.WIDTH, row)], "#ffffffb0", 1, dash=(2, 3)),
            *(Line([(x, row), (x, y + 5)], NIGHT, 1) for x in (guide, true)),
            Line([(guide, y), (true, y)], NIGHT, 3),
            Circle(guide, row, 4, WHITE, GUIDE_BLUE, 2),
            Circle(true, row, 4, PATH_RED, WHITE, 1),
            _label_beside(words, (guide + true) / 2, y + 17, 0, NIGHT),
        ]
    )


def safe_aims(power: float) -> Group:
    """The starting points from which a ball at this power is still on the lane at the head pin."""
    limit = lane.rounded_safe_aim(power)
    left, right, y = lane.start_x(-limit), lane.start_x(limit), lane.START_Y
    return Group(
        [
            Line([(lane.start_x(-1), y + 17), (lane.start_x(1), y + 17)], NIGHT, 1),
            Rect(left, y + 14, right - left, 6, SAFE_GREEN),
            label(f"safe aim ±{limit:.2f}", lane.CENTRE_X, y + 30, WHITE, SAFE_GREEN, 13),
        ]
    )


def untouched_path(aim: float, power: float) -> Group:
    """The straight line that the formula follows, through any pin or gutter."""
    ends = [(lane.start_x(aim), lane.START_Y), (lane.arrival_x(aim, power), lane.HEAD_PIN_Y)]
    return Group([Line(ends, "#ffffffb0", 2), Line(ends, PATH_RED, 2, dash=(2, 3))])


def falling_pins(roll: Roll) -> Group:
    """A cross on each pin that this throw fells."""
    cross: list[Shape] = [
        Circle(0, 0, 6, NIGHT),
        *(Line([(-3, -slope), (3, slope)], WHITE, 1.6) for slope in (-3, 3)),
    ]
    return Group([Group(cross, *lane.PIN_SPOTS[fall.pin]) for fall in roll.falls])


def velocities(roll: Roll, tick: int) -> list[Shape]:
    """Arrows for the ball's velocity, its two components, and every sliding pin."""
    (x, y), (vx, vy) = roll.ball[tick].tolist(), roll.velocity[tick].tolist()
    tip_x, tip_y = x + ARROW_TICKS * vx, y + ARROW_TICKS * vy
    shapes: list[Shape] = [
        Line([(x, y), (x, tip_y), (tip_x, tip_y)], NIGHT, 1),
        arrow((x, y), (tip_x, tip_y), NIGHT, 3),
    ]
    if tick < roll.ticks:
        moves = (ARROW_TICKS * (roll.pins[tick + 1] - roll.pins[tick])).tolist()
        shapes += [
            arrow((px, py), (px + dx, py + dy), SAFE_GREEN, 2)
            for (px, py), (dx, dy) in zip(roll.pins[tick].tolist(), moves, strict=True)
            if abs(dx) + abs(dy) > 4
        ]
    words = f"sideways {vx + 0.0:.2f}  forward {-vy:.2f}"
    return [*shapes, label(words, lane.CENTRE_X, lane.HEIGHT - 11, WHITE, NIGHT, 13)]


def _label_beside(words: str, x: float, y: float, side: int, paper: str) -> Group:
    """A label to the left (-1) or right (1) of x, or on it (0), kept inside the picture."""
    half = label_width(words, 13) / 2
    return label(
        words, min(max(x + side * (half + 6), half), lane.WIDTH - half), y, WHITE, paper, 13
    )
