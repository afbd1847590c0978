"""Lesson 6's pictures of friction, slip, oil and the pocket, and its strike experiment."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from bowling_nb import sprites
from bowling_nb.course.trials import Trials, shared
from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, RED, WHITE
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.drawing.plot import DASHED, Axis, Plot
from bowling_nb.drawing.shapes import Circle, Group, Line, Point, Rect, Shape, Text, arrow
from bowling_nb.lessons.hook.questions import SHOTS, unspun
from bowling_nb.real_lane import Release
from bowling_nb.real_lane.equipment import (
    BALL_RADIUS,
    DRY,
    LANE_LENGTH,
    PIN_RADIUS,
    PIN_SPOTS,
    POCKET,
    REACH,
    heading,
)
from bowling_nb.real_lane.oil import PATTERNS
from bowling_nb.real_lane.release import Ball
from bowling_nb.real_lane.strikes import OFFSETS, leaves
from bowling_nb.real_lane.views import real_alley
from bowling_nb.real_lane.views.strike_curves import strike_curves

_SPIN, _WOOD = "#8a5a00", "#ecc88e"
_ANGLES = (0, 6)

Result = tuple[float, float, bool]  # An angle, an offset, and whether that shot struck.


def friction() -> Illustration:
    arc = [
        (190 + 56 * math.cos(turn / 10), 92 + 56 * math.sin(turn / 10)) for turn in range(-25, -6)
    ]
    shapes: list[Shape] = [
        Rect(0, 134, 360, 50, _WOOD),
        Group(sprites.BALL[1:], 190, 92, scale=42 / 13),
        arrow((238, 92), (350, 92), BLUE, 5),
        Text("speed falls", 296, 114, BLUE, 15, bold=True),
        arrow((190, 138), (84, 138), RED, 5),
        Text("friction drags the bottom back", 170, 164, NIGHT, 15, bold=True),
        Line(arc[:-1], _SPIN, 3),
        arrow(arc[-4], arc[-1], _SPIN, 4),
        Text("spin grows", 190, 18, _SPIN, 15, bold=True),
    ]
    description = "A ball slides to the right. Friction at its bottom slows it and sets it turning."
    return Illustration.of_shapes(shapes, (360, 184), description)


def meeting() -> Illustration:
    shot = unspun(7, DRY)
    roll = shot.phases.index("roll")
    time, speed = shot.times[roll], shot.velocity[roll, 1]
    times = shot.times[shot.times <= 2]
    plot = Plot(Axis("Time (s)", 0, 2), Axis("m/s", 0, 7.5, {n: str(n) for n in range(8)}), 180)
    plot.line(zip(times, shot.velocity[:, 1], strict=False), BLUE)
    plot.line(zip(times[: roll + 1], shot.spin[:, 1], strict=False), _SPIN, DASHED)
    plot.dots([(time, speed)], NIGHT, size=4.5)
    plot.note("speed", 0.45, 6.6, BLUE)
    plot.note("spin speed", 0.55, 2.1, _SPIN)
    plot.note("rolling: no more slip", 2, speed, align="right", shift=(0, -14))
    description = f"Speed falls from 7 m/s and spin speed rises from 0, to meet at {speed:.0f} m/s."
    return plot.illustration(description)


def slip() -> Illustration:
    ball = Ball.released(Release(angle=0, rpm=400))

    def tip(origin: Point, vector: complex) -> Point:
        return origin[0] + 21 * vector.real, origin[1] - 21 * vector.imag

    left, right = (130, 214), (278, 120)
    moving, spinning = tip(left, ball.velocity), tip(left, ball.spin)
    push = -4.4 * ball.slip / abs(ball.slip)
    shapes: list[Shape] = [
        Text("From above: the pins are this way ↑", 180, 14, GREY, 14),
        arrow(left, moving, BLUE, 4),
        arrow(left, spinning, _SPIN, 4),
        arrow(spinning, moving, NIGHT, 3),
        Text("the way", 140, 104, BLUE, 14, True, "left"),
        Text("it moves", 140, 121, BLUE, 14, True, "left"),
        Text("the way its", 10, 200, _SPIN, 14, True, "left"),
        Text("spin would", 10, 217, _SPIN, 14, True, "left"),
        Text("roll it", 10, 234, _SPIN, 14, True, "left"),
        Text("slip", 66, 98, NIGHT, 14, bold=True),
        Group(sprites.BALL, *left, scale=1.2),
        arrow(right, tip(right, -push), NIGHT, 3),
        arrow(right, tip(right, push), RED, 5),
        Text("slip", 336, 78, NIGHT, 14, bold=True),
        Text("friction:", 268, 216, RED, 14, bold=True),
        Text("back and to the left", 268, 234, RED, 14, bold=True),
        Group(sprites.BALL, *right, scale=1.2),
    ]
    description = "The ball moves ahead but spins to the left, so friction points back and left."
    return Illustration.of_shapes(shapes, (360, 250), description)


def patterns() -> Illustration:
    shapes: list[Shape] = []
    left, per_metre, lengths = 58, 15.4, []
    for row, name in enumerate(("short", "flat", "long")):
        y, oiled = 10 + 46 * row, PATTERNS[name].ends[0]
        lengths.append(f"{name} has oil for {oiled:.1f} m")
        shapes += [
            Text(name.title(), 6, y + 17, NIGHT, 15, bold=True, align="left"),
            Rect(left, y, per_metre * (LANE_LENGTH + 1), 34, _WOOD),
            Rect(left, y, per_metre * oiled, 34, real_alley.OIL_BLUE),
            Text(f"oil for {oiled:.1f} m", left + 8, y + 17, NIGHT, 14, align="left"),
            Text("dry", left + per_metre * (oiled + LANE_LENGTH) / 2, y + 17, NIGHT, 14),
        ]
        for spot in PIN_SPOTS.values():
            x = left + per_metre * (LANE_LENGTH + spot.imag)
            shapes.append(Circle(x, y + 17 + 30 * spot.real, 2.4, WHITE, NIGHT, 0.6))
    description = f"Three lanes, dry from the end of the oil to the pins: {', '.join(lengths)}."
    return Illustration.of_shapes(shapes, (360, 146), description)


def pocket() -> Illustration:
    def at(spot: complex) -> Point:
        return 134 + 270 * spot.real, 104 - 270 * spot.imag

    offset = fmean(POCKET)
    centre = complex(offset, -math.sqrt(REACH**2 - offset**2))
    shapes: list[Shape] = [Rect(0, 0, 360, 290, _WOOD)]
    for pin in (1, 2, 3):
        shapes.append(Circle(*at(PIN_SPOTS[pin]), 270 * PIN_RADIUS, WHITE, NIGHT))
        shapes.append(Text(str(pin), *at(PIN_SPOTS[pin]), NIGHT, 15, bold=True))
    ruler = -0.34j
    shapes += [
        Line([at(-0.07j), at(-0.4j)], NIGHT, 1, (4, 4)),
        Line([at(centre), at(offset - 0.68j)], NIGHT, 1, (4, 4)),
        arrow(at(centre - 0.54 * heading(6)), at(centre - 0.12 * heading(6)), BLUE, 3),
        Group(sprites.BALL, *at(centre), scale=270 * BALL_RADIUS / 13),
        Line([at(ruler), at(ruler + offset)], RED, 4),
        Text("offset", *at(ruler - 0.03), NIGHT, 15, True, "right"),
        Text("entry angle", *at(0.16 - 0.62j), NIGHT, 15, True, "left"),
        arrow(at(0.36 + 0.08j), at(0.1 + 0.11j), NIGHT, 2),
        Text("the pocket", *at(0.38 + 0.08j), NIGHT, 15, True, "left"),
    ]
    description = (
        "A ball meets the head pin, heading into the pocket: the gap beside pin 3. Its offset is "
        "how far it is to the side of the head pin, and its entry angle is how much its path leans."
    )
    return Illustration.of_shapes(shapes, (360, 290), description)


def strike_chart() -> Trials[Result]:
    total = SHOTS * len(_ANGLES) * len(OFFSETS)
    return Trials(f"Bowl {total} simulated balls", _bowl, total, _chart)


@shared
def _bowl() -> Iterator[Result]:
    """One shot at every point in turn, so that stopping early still gives a whole chart."""
    points = {(angle, x): leaves(x, angle, seed=0) for x in OFFSETS for angle in _ANGLES}
    for _ in range(SHOTS):
        for (angle, offset), shots in points.items():
            yield angle, offset, not next(shots)


def _chart(results: Sequence[Result]) -> str:
    struck: dict[float, dict[float, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for angle, offset, strike in results:
        struck[angle][offset].append(strike)
    rates = {a: {x: fmean(shots) for x, shots in row.items()} for a, row in struck.items()}
    fewest = min(len(shots) for row in struck.values() for shots in row.values())
    return strike_curves(rates, fewest).html()
