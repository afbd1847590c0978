"""Lesson 1's pictures: balls in a row, cut into frames, with arrows to their bonuses."""

import math

from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, RED, WHITE
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.drawing.shapes import (
    Circle,
    Group,
    Line,
    Polygon,
    Shape,
    Text,
    arrow,
    mix,
    rounded_rect,
)
from bowling_nb.lessons.scoring.questions import OPENING
from bowling_nb.scoring import Scorecard, Step, score

_PITCH, _RADIUS = 50, 18
_PAPER = "#eef1f8"


def frames() -> Illustration:
    card = score([10, 7, 3, 9, 0, 4, 2])
    shapes: list[Shape] = [Text("frame", -_RADIUS, -62, GREY, 13, align="left")]
    for step in card.steps:
        left, width = (step.start - 0.5) * _PITCH + 2, len(step.balls) * _PITCH - 4
        shapes += [
            Polygon(rounded_rect(left, -50, width, 102, 8), _PAPER, GREY),
            Text(str(step.frame), left + width / 2, -36, GREY, 13),
            Text(step.branch, left + width / 2, 37, NIGHT, 13),
        ]
    shapes += [_ball(place, pins) for place, pins in enumerate(card.rolls)]
    cut = "; ".join(f"{', '.join(map(str, step.balls))}: {step.branch}" for step in card.steps)
    return Illustration.of_shapes(
        [Group(shapes, 30, 76)], (360, 136), f"A list of balls cut into frames. {cut}."
    )


def bonuses() -> Illustration:
    rows = [Group(_step(OPENING, step), 24, 96 * step.frame - 38) for step in OPENING.steps]
    return Illustration.of_shapes(
        rows, (360, 284), "Arrows lead to the bonus balls. " + " ".join(map(str, OPENING.steps))
    )


def _step(card: Scorecard, step: Step) -> list[Shape]:
    """The whole list, with one frame's own balls filled and its bonus balls ringed."""
    end = step.start + len(step.balls)
    bonus = range(end, end + len(step.bonus))
    shapes: list[Shape] = []
    for place, pins in enumerate(card.rolls):
        if step.start <= place < end:
            shapes.append(_ball(place, pins))
        elif place in bonus:
            shapes += [_ball(place, pins, RED, mix(RED, WHITE, 0.85)), *_hop(end - 1, place)]
            shapes.append(Text("bonus", place * _PITCH, _RADIUS + 11, NIGHT, 13))
        else:
            shapes.append(_ball(place, pins, "#c3c8d6", WHITE))
    left = len(card.rolls) * _PITCH - 24
    return [
        *shapes,
        Text(f"Frame {step.frame}: {step.branch}", left, -18, GREY, 13, align="left"),
        Text(step.addition, left, 0, NIGHT, 14, bold=True, align="left"),
        Text(f"= {step.score}", left, 18, NIGHT, 14, bold=True, align="left"),
    ]


def _ball(place: int, pins: int, rim: str = BLUE, fill: str = BLUE) -> Group:
    ink = {BLUE: WHITE, WHITE: GREY}.get(fill, NIGHT)
    face: list[Shape] = [
        Circle(0, 0, _RADIUS, fill, rim, 2),
        Text(str(pins), 0, 0, ink, 18, bold=True),
    ]
    return Group(face, place * _PITCH)


def _hop(start: int, end: int) -> list[Shape]:
    """An arrow that arches from the top of one ball to the top of another."""
    middle, reach = (start + end) / 2 * _PITCH, (end - start) / 2 * _PITCH
    rise = 8 + 12 * (end - start)
    turns = [math.pi * n / 24 for n in range(25)]
    arch = [(middle - reach * math.cos(t), -_RADIUS - 2 - rise * math.sin(t)) for t in turns]
    return [Line(arch[:-2], RED, 2), arrow(arch[-5], arch[-1], RED, 2.6)]
