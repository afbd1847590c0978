"""Lesson 3's pictures: the lane's measurements, one velocity in two parts, and the gutter."""

import numpy as np

from bowling_nb import arcade
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import FULL_RACK
from bowling_nb.arcade.views import alley
from bowling_nb.arcade.views.alley import GUIDE_BLUE, PATH_RED
from bowling_nb.drawing.colours import GREEN, GREY, NIGHT, WHITE
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.drawing.plot import DASHED, Axis, Plot
from bowling_nb.drawing.shapes import Circle, Group, Line, Point, Rect, Shape, Text, arrow, label

_WOOD, _GUTTER = "#f6e3c0", "#4a5470"


def measurements() -> Illustration:
    aim, zoom, left = 0.4, 0.6, 62
    start, end = lane.start_x(aim), lane.guide_x(aim)
    top, bottom = lane.HEAD_PIN_Y, lane.START_Y
    scene: list[Shape] = [
        *alley.alley(),
        alley.rack(FULL_RACK),
        Line([(lane.CENTRE_X, top + 20), (lane.CENTRE_X, lane.HEIGHT)], NIGHT, 1.5, (6, 5)),
        Line([(0, top), (lane.WIDTH, top)], WHITE, 1.5, (3, 4)),
        alley.guide_line(aim),
        Circle(end, top, 6, WHITE, GUIDE_BLUE, 3),
        alley.ball(start, bottom),
    ]
    right = left + lane.WIDTH * zoom + 6
    shapes: list[Shape] = [
        Group(scene, left, 0, scale=zoom),
        *_span((left - 14, top * zoom), (left - 14, bottom * zoom)),
        Text(str(lane.LENGTH), left - 20, 180, NIGHT, 14, True, "right"),
        Text("units", left - 20, 197, NIGHT, 13, align="right"),
        *(
            Text(word, left - 20, top * zoom + 16 * (row - 1), GREY, 13, align="right")
            for row, word in enumerate(["head", "pin’s", "row"])
        ),
    ]
    for x in (lane.LEFT_GUTTER, lane.CENTRE_X, lane.RIGHT_GUTTER):
        shapes.append(Text(f"x = {x:g}", left + x * zoom, lane.HEIGHT * zoom + 13, NIGHT, 13))
    notes = [
        (end, top, "guide line ends", lane.START_PER_AIM + lane.LEAN_PER_AIM),
        (start + 10, bottom, "ball starts", lane.START_PER_AIM),
    ]
    for x, y, words, reach in notes:
        shapes += [
            Line([(left + (x + 8) * zoom, y * zoom), (right - 2, y * zoom)], GUIDE_BLUE, 1.5),
            Text(words, right, y * zoom - 9, GREY, 13, align="left"),
            Text(f"{lane.CENTRE_X:g} + {reach}a", right, y * zoom + 9, NIGHT, 14, True, "left"),
        ]
    return Illustration.of_shapes(
        shapes,
        (360, 362),
        f"The lane from above. x runs from {lane.LEFT_GUTTER} at the left gutter to "
        f"{lane.RIGHT_GUTTER} at the right. The head pin’s row is {lane.LENGTH} units from the "
        "start.",
    )


def components() -> Illustration:
    """Three ticks of a slow ball and of a fast one, each tick split into its two parts."""
    aim, zoom, ticks = 1.0, 15, 3
    shapes: list[Shape] = []
    for left, power in ((68, 0.0), (244, 0.3)):
        across, up = (zoom * abs(arcade.roll(aim, power).velocity[0])).tolist()
        steps: list[Shape] = []
        for tick in range(ticks):
            x, y = tick * across, -tick * up
            steps += [
                Line([(x, y), (x + across, y - up)], PATH_RED, 2),
                arrow((x, y), (x, y - up), GUIDE_BLUE, 3),
                arrow((x, y - up), (x + across - 5, y - up), GREEN, 3),
            ]
        steps += [Circle(n * across, -n * up, 5, NIGHT) for n in range(ticks + 1)]
        steps += [
            Text("forward", -9, -up / 2, NIGHT, 13, align="right"),
            Text("sideways", across - 8, -up - 14, NIGHT, 13, align="right"),
            Text("true path", 1.5 * across + 10, -1.5 * up, PATH_RED, 13, align="left"),
            Text("more power" if power else "less power", across, 22, NIGHT, 14, bold=True),
        ]
        shapes.append(Group(steps, left, 244))
    return Illustration.of_shapes(
        shapes,
        (360, 280),
        "Three ticks of two balls with the same aim. Their sideways steps are equal. "
        "The ball with more power takes longer steps forward, so its path leans less.",
    )


def crossing() -> Illustration:
    aim, powers = 0.2, np.linspace(0, 1, 101).tolist()
    arrivals, guide = [lane.arrival_x(aim, power) for power in powers], lane.guide_x(aim)
    plot = Plot(
        Axis("Power", 0, 1), Axis.round("x at the head pin’s row", arrivals), 190, f"Aim {aim}"
    )
    plot.line(zip(powers, arrivals, strict=True), PATH_RED)
    plot.line([(0, guide), (1, guide)], GUIDE_BLUE, DASHED)
    plot.note("where the ball arrives", 0.1, arrivals[8], PATH_RED, shift=(6, 0))
    plot.note("what the guide line says", 1, guide, GUIDE_BLUE, "right", (0, -12))
    return plot.illustration(
        "A graph against power. The guide line’s x is flat. The ball’s x starts above it, "
        f"falls as the power rises, and crosses it once. With aim {aim}, the guide line says "
        f"{guide:g}, and the ball’s x goes from {arrivals[0]:.1f} to {arrivals[-1]:.1f}.",
    )


def room() -> Illustration:
    zoom, left, y = 2.4, 30, 74
    edge, gutter = left + lane.SAFE_OFFSET * zoom, left + (lane.RIGHT_GUTTER - lane.CENTRE_X) * zoom
    radius = lane.BALL_RADIUS * zoom
    shapes: list[Shape] = [
        Rect(0, 24, gutter, 150, _WOOD),
        Rect(gutter, 24, 360 - gutter, 150, _GUTTER),
        Text("gutter", gutter + 33, y, WHITE, 13),
        Line([(left, 24), (left, 174)], NIGHT, 1.5, (6, 5)),
        Text(f"centre, x = {lane.CENTRE_X:g}", 6, 12, NIGHT, 13, align="left"),
        Text(f"x = {lane.RIGHT_GUTTER}", gutter, 12, NIGHT, 13),
        Circle(edge, y, radius, "#cfe0ff", GUIDE_BLUE, 2),
        Line([(edge, y), (gutter, y)], GUIDE_BLUE, 2),
        Text(str(lane.BALL_RADIUS), edge + radius / 2, y - 11, NIGHT, 14, bold=True),
        *_span((left, y), (edge, y)),
        Circle(edge, y, 3, NIGHT),
        label(f"{lane.SAFE_OFFSET:g}", (left + edge) / 2, y, WHITE, NIGHT, 14),
        *_span((left, 146), (gutter, 146)),
        label(f"{lane.RIGHT_GUTTER - lane.CENTRE_X:g}", (left + gutter) / 2, 146, WHITE, NIGHT, 14),
    ]
    return Illustration.of_shapes(
        shapes,
        (360, 174),
        f"A ball of radius {lane.BALL_RADIUS} just touches the gutter. "
        f"Its centre is {lane.SAFE_OFFSET:g} from the centre of the lane.",
    )


def _span(start: Point, end: Point) -> list[Shape]:
    """A measurement: a line with an arrowhead at each end."""
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    return [arrow(middle, start, NIGHT, 2), arrow(middle, end, NIGHT, 2)]
