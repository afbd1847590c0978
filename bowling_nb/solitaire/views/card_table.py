"""The look of Bowling Solitaire: a lane for a table, round cards, and how they move."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from bowling_nb.drawing.colours import NIGHT, PALE, WHITE
from bowling_nb.drawing.shapes import (
    Circle,
    Group,
    Line,
    Picture,
    Polygon,
    Rect,
    Shape,
    Text,
    label,
    mix,
    rounded_rect,
)
from bowling_nb.pins import NEIGHBOURS, PINS, spots
from bowling_nb.solitaire import Move, Rack
from bowling_nb.sprites import MAPLE, PINE

WIDTH, HEIGHT = 400, 430
RADIUS = 29
FRAMES_PER_SECOND = 60
ROLL_IN = 14  # Frames that a played card takes to reach its pins.

PIN_SPOTS = {pin: (WIDTH / 2 + x, 228 - y) for pin, (x, y) in spots(70, 61).items()}
PILE_SPOTS = tuple((WIDTH / 2 + 94 * place, 350.0) for place in (-1, 0, 1))

_LANE_LEFT, _LANE_RIGHT, _FOUL_LINE = 52, WIDTH - 52, 304
_TRAY_MIDDLE, _TRAY_TOP, _TRAY_PITCH, _TRAY_SCALE = 24, 58, 38, 0.58
_STACK_STEP = 4  # How far each card of a pile peeps out from under the one above.
_BROWN = "#6b3a17"


class Pose(NamedTuple):
    """One card on the table. A face of None is its back, which is all that a hidden card has."""

    face: int | None
    x: float
    y: float
    scale: float = 1
    angle: float = 0


# A card is known by where it was dealt: ("pin", its spot) or ("pile 0", its depth), and so on.
Card = tuple[str, int]
Layout = Mapping[Card, Pose]  # From the bottom up.


@cache
def pin_card(face: int) -> Picture:
    """White with a red collar, as a pin looks from above."""
    return (
        Circle(1.5, 3, RADIUS, "#00000045"),
        Circle(0, 0, RADIUS, "#dfe3ec", "#33281f", 0.8),
        Circle(-0.6, -0.9, RADIUS - 1.8, WHITE),
        Circle(0, 0, RADIUS - 5, None, "#d81e34", 2.6),
        Text(str(face), 0, 1.5, NIGHT, 31, bold=True),
    )


@cache
def ball_card(face: int | None) -> Picture:
    """A polished ball. Its back shows finger holes in place of a number."""
    glow = "#3d4a7d" if face is None else "#7b45e0"
    shapes: list[Shape] = [Circle(1.5, 3, RADIUS, "#00000055")]
    shapes += [
        Circle(-6 * t, -7 * t, RADIUS * (1 - 0.62 * t), mix("#1f0b52", glow, t))
        for t in (step / 9 for step in range(10))
    ]
    shapes.append(Circle(0, 0, RADIUS, None, "#c9b3ff", 1.2))
    if face is None:
        return (*shapes, *(Circle(x, y, 3.4, "#0b0420") for x, y in ((-6, -8), (6, -8), (0, 7))))
    shine = Circle(-14, -16, 2.8, "#ffffffb0")
    return (*shapes, shine, Text(str(face), 0, 1.5, WHITE, 31, bold=True))


@cache
def table() -> Picture:
    """Everything that never moves."""
    width = _LANE_RIGHT - _LANE_LEFT
    shapes: list[Shape] = [Rect(0, 0, WIDTH, HEIGHT, NIGHT)]
    for board in range(20):
        x, grain = _LANE_LEFT + board * width / 20, board * 7 % 10 / 16
        shapes.append(Rect(x, 0, width / 20 + 0.5, _FOUL_LINE, mix(MAPLE, PINE, grain)))
        shapes.append(Rect(x, 0, 0.5, _FOUL_LINE, "#8a5a2450"))
    shapes += [
        Rect(WIDTH / 2 - half, 0, 2 * half, _FOUL_LINE, "#ffffff0c") for half in (30, 60, 90)
    ]
    shapes += [Rect(_LANE_LEFT, 0, width, depth, "#1a0f0507") for depth in range(2, 50, 2)]
    shapes += [
        Rect(_LANE_LEFT, _FOUL_LINE, width, HEIGHT - _FOUL_LINE, "#222b4a"),
        Rect(_LANE_LEFT, _FOUL_LINE - 1, width, 3, "#b3122e"),
        *(Rect(x, 0, 2, HEIGHT, "#39d0ff") for x in (_LANE_LEFT - 2, _LANE_RIGHT)),
        *(Circle(x, y, RADIUS - 2, NIGHT, "#4a5470", 1.5) for x, y in PILE_SPOTS),
        *pin_spots(),
    ]
    for x, words in ((_TRAY_MIDDLE, ("Pins", "down")), (WIDTH - _TRAY_MIDDLE, ("Cards", "used"))):
        shapes += [Text(word, x, 13 + 14 * line, PALE, 12) for line, word in enumerate(words)]
        shapes.append(Polygon(rounded_rect(x - 19.5, 38, 39, 383, 19), "#222b4a"))
    return tuple(shapes)


def pin_spots() -> list[Shape]:
    """The ten spots, each with its number, and a line between every two that touch."""
    shapes: list[Shape] = [
        Line([PIN_SPOTS[pin], PIN_SPOTS[other]], "#a8763c", 3)
        for pin in PINS
        for other in NEIGHBOURS[pin]
        if pin < other
    ]
    for pin, (x, y) in PIN_SPOTS.items():
        shapes.append(Circle(x, y, RADIUS - 9, "#cf9d5b", "#a8763c", 2))
        shapes.append(Text(str(pin), x, y + RADIUS + 10, _BROWN, 11, bold=True))
    return shapes


def lay_out(rack: Rack, dealt: Rack) -> Layout:
    """Where each card of `dealt` lies, now that the position is `rack`."""
    layout: dict[Card, Pose] = {}
    down: dict[Card, int] = {}
    used: dict[Card, int] = {}
    for pin, face in zip(PINS, dealt.pins, strict=True):
        if pin in rack.standing:
            layout["pin", pin] = Pose(face, *PIN_SPOTS[pin])
        elif face is not None:
            down["pin", pin] = face
    for pile, (cards, left) in enumerate(zip(dealt.piles, rack.piles, strict=True)):
        (x, y), top = PILE_SPOTS[pile], len(cards) - len(left)
        used |= {_ball(pile, depth): cards[depth] for depth in range(top)}
        for under in reversed(range(len(left))):
            face = None if under else left[0]
            layout[_ball(pile, top + under)] = Pose(face, x, y + _STACK_STEP * under)
    return layout | _tray(down, _TRAY_MIDDLE) | _tray(used, WIDTH - _TRAY_MIDDLE)


def _ball(pile: int, depth: int) -> Card:
    return f"pile {pile}", depth


def _tray(faces: Mapping[Card, int], x: float) -> dict[Card, Pose]:
    """Smallest first, which makes it easy to count what is still to come."""
    return {
        card: Pose(faces[card], x, _TRAY_TOP + place * _TRAY_PITCH, _TRAY_SCALE)
        for place, card in enumerate(sorted(faces, key=faces.__getitem__))
    }


def at_rest(rack: Rack, dealt: Rack) -> Picture:
    """The cards between two moves."""
    return [_pile_sizes(rack), *(_draw(*item) for item in lay_out(rack, dealt).items())]


def moving(before: Rack, after: Rack, dealt: Rack, move: Move | None = None) -> list[Picture]:
    """Frames that carry the cards from one position to another. A played card rolls in first."""
    start, end = lay_out(before, dealt), lay_out(after, dealt)
    frames: list[Picture] = []
    if move is not None:
        ball = _ball(move.pile, len(dealt.piles[move.pile]) - len(before.piles[move.pile]))
        x, y = map(fmean, zip(*(PIN_SPOTS[pin] for pin in move.pins), strict=True))
        struck = {**start, ball: start[ball]._replace(x=x, y=y + RADIUS / 2, scale=0.8)}
        frames += _glide(start, struck, ROLL_IN, _pile_sizes(before))
        start = struck
    return frames + _glide(start, end, 24, _pile_sizes(after), spin=move is not None)


def dealing(rack: Rack) -> list[Picture]:
    """Frames that set up a fresh rack."""
    end = lay_out(rack, rack)
    start = {
        card: pose._replace(y=pose.y + (-270 if card[0] == "pin" else 120))
        for card, pose in end.items()
    }
    return _glide(start, end, 22, _pile_sizes(rack))


def _glide(
    start: Layout, end: Layout, length: int, under: Shape, spin: bool = False
) -> list[Picture]:
    # Cards that go a long way pass over the rest.
    far = {card for card in end if math.dist(start[card][1:3], end[card][1:3]) > 1.5 * RADIUS}
    order = sorted(end, key=far.__contains__)
    frames: list[Picture] = []
    for frame in range(1, length + 1):
        t = frame / length
        eased = t * t * (3 - 2 * t)
        poses = {card: _between(start[card], end[card], eased) for card in order}
        if spin and frame < length:
            poses |= {card: poses[card]._replace(angle=math.tau * eased) for card in far}
        frames.append([under, *(_draw(*item) for item in poses.items())])
    return frames


def _between(start: Pose, end: Pose, t: float) -> Pose:
    if start == end:
        return end
    x, y, scale = (a + (b - a) * t for a, b in zip(start[1:4], end[1:4], strict=True))
    if start.face != end.face:  # It is turned over: it shrinks, and grows back the other way up.
        scale *= 0.55 + 0.9 * abs(t - 0.5)
    return Pose(start.face if t < 0.5 else end.face, x, y, scale)


@lru_cache(maxsize=64)  # A card that lies still is then one shape, which a film records once.
def _draw(card: Card, pose: Pose) -> Group:
    art = pin_card(pose.face) if card[0] == "pin" else ball_card(pose.face)
    return Group(art, pose.x, pose.y, pose.angle, pose.scale)


def _pile_sizes(rack: Rack) -> Group:
    words = [{0: "empty", 1: "1 card"}.get(size, f"{size} cards") for size in map(len, rack.piles)]
    places = zip(words, PILE_SPOTS, strict=True)
    return Group([label(text, x, HEIGHT - 17, PALE, NIGHT, 13) for text, (x, _) in places])
