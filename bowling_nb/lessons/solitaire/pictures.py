"""Lesson 8's pictures and its two contests between robots."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
from markupsafe import Markup

from bowling_nb.course.trials import Trials, shared
from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, RED, WHITE
from bowling_nb.drawing.html import join, note, table, tag
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.drawing.plot import Axis, Plot
from bowling_nb.drawing.shapes import (
    Circle,
    Group,
    Line,
    Polygon,
    Shape,
    Text,
    arrow,
    label,
    rounded_rect,
)
from bowling_nb.lessons.solitaire.questions import DILEMMA, GAMES, SEED, SPARE, gamble
from bowling_nb.pins import PINS
from bowling_nb.solitaire import Game, Move, deal, simulate
from bowling_nb.solitaire.players import PLAYERS, take_turn
from bowling_nb.solitaire.rack import COPIES, DIGITS
from bowling_nb.solitaire.views import card_table
from bowling_nb.solitaire.views.card_table import ball_card, pin_card
from bowling_nb.sprites import MAPLE

DEALS = 20
_PAPER = "#eef1f8"
_RING = (Circle(0, 0, 35, BLUE), Circle(0, 0, 30.5, WHITE))
Frames = dict[str, tuple[int, ...]]  # Each robot's throws at one deal.


def dilemma() -> Illustration:
    """The same position twice, with one play ringed in each."""
    moves = sorted(DILEMMA.moves(), key=lambda move: -len(move.pins))
    return Illustration.of_shapes(
        [Group(_option(move), 3 + 179 * side, 4) for side, move in enumerate(moves)],
        (360, 268),
        "Four pins show 2, 6, 1 and 7. Either the 9, the last card of its pile, takes 2 + 6 + 1, "
        "or the 2, with three cards under it, takes the 2.",
    )


def _option(move: Move) -> list[Shape]:
    card = DILEMMA.tops[move.pile]
    shapes: list[Shape] = [
        Polygon(rounded_rect(0, 0, 175, 260, 10), MAPLE),
        label(f"Play the {card}", 87, 20, WHITE, NIGHT, 15),
    ]
    for pin in DILEMMA.standing:
        x, y = card_table.PIN_SPOTS[pin]
        ring = _RING if pin in move.pins else []
        art = Group([*ring, *pin_card(DILEMMA.pins[pin - 1])], scale=0.7)
        shapes.append(art._replace(x=87 + 0.7 * (x - 252.5), y=68 + 0.7 * (y - 45)))
    for pile, x in ((0, 50), (2, 124)):
        cards = DILEMMA.piles[pile]
        hidden = reversed(range(1, len(cards)))
        shapes += [Group(ball_card(None), x, 186 + 5 * depth, scale=0.8) for depth in hidden]
        ring = _RING if pile == move.pile else []
        shapes.append(Group([*ring, *ball_card(cards[0])], x, 184, scale=0.8))
    taken = " + ".join(str(DILEMMA.pins[pin - 1]) for pin in sorted(move.pins))
    working = f"{taken} = {DILEMMA.sum_of(move.pins)}" if len(move.pins) > 1 else taken
    return [*shapes, Text(f"takes {working}", 87, 242, NIGHT, 14, bold=True)]


def dial() -> Illustration:
    def at(steps: float, radius: float) -> tuple[float, float]:
        angle = math.tau * steps / len(DIGITS)
        return radius * math.sin(angle), -radius * math.cos(angle)

    def walk(start: int, steps: int, radius: float, colour: str) -> list[Shape]:
        path = [at(start + steps * part / 60, radius) for part in range(61)]
        return [Line(path[:-1], colour, 3), arrow(path[-4], path[-1], colour, 3)]

    first, second = 8, 7
    total = first + second
    face: list[Shape] = [Circle(0, 0, 116, _PAPER, GREY)]
    face += [
        Text(str(digit), *at(digit, 96), NIGHT, 18, bold=True)
        for digit in DIGITS
        if digit != total % 10
    ]
    face += [*walk(0, first, 70, BLUE), *walk(first, second, 48, RED)]
    face.append(Group(ball_card(total % 10), *at(total, 96), scale=0.6))
    words: list[Shape] = [
        Text("Outer arrow:", 246, 40, BLUE, 14, True, "left"),
        Text(f"{first} steps", 246, 58, BLUE, 14, True, "left"),
        Text("Inner arrow:", 246, 94, RED, 14, True, "left"),
        Text(f"{second} more", 246, 112, RED, 14, True, "left"),
        Text(f"{total} steps in all,", 246, 166, NIGHT, 14, align="left"),
        Text(f"you stop on {total % 10}", 246, 184, NIGHT, 14, align="left"),
    ]
    return Illustration.of_shapes(
        [Group(face, 122, 122), *words],
        (360, 244),
        f"A dial of the digits. {first} steps from 0, and then {second} more, end on {total % 10}.",
    )


def counting() -> Illustration:
    rack = deal(SEED)
    unseen = ", ".join(map(str, rack.unseen))
    shapes: list[Shape] = [
        Text("Crossed out: you can see it on the table", 180, 14, GREY, 14),
        Text(f"Face down: {unseen}", 180, 122, NIGHT, 15, bold=True),
    ]
    for digit in DIGITS:
        for copy in range(COPIES):
            x, y = 20 + 35.5 * digit, 48 + 38 * copy
            if COPIES - copy <= rack.unseen.count(digit):
                shapes.append(Group(ball_card(digit), x, y, scale=0.58))
            else:
                shapes += [Circle(x, y, 16, _PAPER, GREY), Text(str(digit), x, y, GREY, 18)]
                shapes.append(Line([(x - 11, y + 11), (x + 11, y - 11)], RED, 1.5))
    words = f"The deck with all seen cards crossed out, leaving {unseen}."
    return Illustration.of_shapes(shapes, (360, 140), words)


def tree() -> Illustration:
    bold, chance = gamble(DILEMMA)
    (safe,) = (move for move in DILEMMA.moves() if move != bold)
    stuck, sure = (len(PINS) - len(DILEMMA.play(*move).standing) for move in (bold, safe))
    last_three = DILEMMA.sum_of(DILEMMA.standing - bold.pins) % 10
    (dud,) = set(DILEMMA.unseen) - {last_three}
    shapes: list[Shape] = []
    for start, y, words, card, result, points in (
        (40, 40, "certain", None, "stuck", sure),
        (156, 118, f"chance {chance}", last_three, "spare", SPARE),
        (156, 194, f"chance {1 - chance}", dud, "stuck", stuck),
    ):
        shapes += [
            Line([(60, start), (86, start), (100, y), (258, y)], GREY, 2),
            Text(words, 148, y - 14, BLUE, 14, bold=True),
            Text(f"{result}: {points}", 264, y, NIGHT, 16, True, "left"),
        ]
        if card is not None:
            shapes.append(Group(ball_card(card), 222, y, scale=0.68))
    for move, y in ((safe, 40), (bold, 156)):
        shapes += [
            Text("Play", 19, y, NIGHT, 14),
            Group(ball_card(DILEMMA.tops[move.pile]), 60, y, scale=0.72),
        ]
    return Illustration.of_shapes(
        shapes,
        (360, 224),
        f"A tree. The 9 is certain to score {sure}. After the 2, a {last_three} comes with chance "
        f"{chance} and scores {SPARE}, and a {dud} with chance {1 - chance} and scores {stuck}.",
    )


def simple_robots() -> Trials[tuple[Game, Game]]:
    def run() -> Iterator[tuple[Game, Game]]:
        return zip(simulate("random", range(GAMES)), simulate("greedy", range(GAMES)), strict=True)

    return Trials(f"Play {GAMES} games each", run, GAMES, _score_report)


def _score_report(pairs: Sequence[tuple[Game, Game]]) -> Markup:
    scores = {
        name: [pair[side].card.total for pair in pairs]
        for side, name in enumerate(("Random", "Greedy"))
    }
    across = Axis.round("Score", [total for totals in scores.values() for total in totals])
    edges = range(int(across.low) // 10 * 10, int(across.high) + 20, 10)
    counts = {name: np.histogram(totals, edges)[0] for name, totals in scores.items()}
    up = Axis.round("Games", [0, *map(max, counts.values())], whole=True)
    charts = []
    for (name, totals), colour in zip(scores.items(), (BLUE, RED), strict=True):
        plot = Plot(Axis("Score", edges[0], edges[-1]), up, 100, name)
        plot.bars(edges, counts[name], colour)
        plot.upright(fmean(totals), name=f"mean {fmean(totals):.1f}")
        charts.append(
            plot.illustration(f"A histogram of the {name} robot’s simulated scores.").html()
        )
    rows = {name: [f"{fmean(t):.1f}", min(t), max(t)] for name, t in scores.items()}
    summary = _table(f"{len(pairs)} simulated games each", ["Mean", "Worst", "Best"], rows)
    return join([summary, *charts], Markup("<br>"))


def all_robots() -> Trials[Frames]:
    @shared
    def run() -> Iterator[Frames]:
        return ({name: _first_frame(name, seed) for name in PLAYERS} for seed in range(DEALS))

    return Trials(f"Play the same {DEALS} deals", run, DEALS, _frame_report)


def _first_frame(player: str, seed: int) -> tuple[int, ...]:
    game = Game(seed)
    while game.card.turn and game.card.turn.frame == 1:
        take_turn(game, PLAYERS[player])
    return game.card.rolls


def _frame_report(deals: Sequence[Frames]) -> Markup:
    rows: dict[str, list[object]] = {}
    for name in PLAYERS:
        frames = [played[name] for played in deals]
        strikes = frames.count((len(PINS),))
        cleared = sum(sum(frame) == len(PINS) for frame in frames)
        rows[name.title()] = [strikes, cleared - strikes, len(frames) - cleared]
    return _table(f"{len(deals)} simulated frames each", ["Strikes", "Spares", "Neither"], rows)


def _table(caption: str, heads: Sequence[str], rows: dict[str, list[object]]) -> Markup:
    results = table(("Robot", *heads), ((name, *cells) for name, cells in rows.items()))
    return note(caption) + tag("div", results, style="max-width: 460px")
