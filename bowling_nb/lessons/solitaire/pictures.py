"""Lesson 8's pictures and its two contests between robots."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from bowling_nb.course.trials import Trials
from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, RED, WHITE
from bowling_nb.drawing.illustration import Illustration, new_figure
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
from bowling_nb.drawing.tables import table
from bowling_nb.lessons.solitaire.questions import DILEMMA, GAMES, SEED, SPARE, gamble
from bowling_nb.pins import PINS
from bowling_nb.solitaire import Game, Move, deal, simulate
from bowling_nb.solitaire.players import PLAYERS, take_turn
from bowling_nb.solitaire.rack import COPIES, DIGITS
from bowling_nb.solitaire.views import card_table
from bowling_nb.solitaire.views.card_table import ball_card, pin_card

DEALS = 20
_PAPER = "#eef1f8"
_RING = (Circle(0, 0, 35, BLUE), Circle(0, 0, 30.5, WHITE))
Frames = dict[str, tuple[int, ...]]  # Each robot's throws at one deal.


def dilemma() -> Illustration:
    """The same position twice, with one play ringed in each."""
    shapes: list[Shape] = []
    for side, move in enumerate(sorted(DILEMMA.moves(), key=lambda move: -len(move.pins))):
        shapes.append(Group(_option(move), 4 + 230 * side, 4))
    return Illustration.of_shapes(
        shapes,
        (460, 268),
        "Four pins show 2, 6, 1 and 7. Either the 9, the last card of its pile, takes 2 + 6 + 1, "
        "or the 2, with three cards under it, takes the 2.",
    )


def _option(move: Move) -> list[Shape]:
    card = DILEMMA.tops[move.pile]
    shapes: list[Shape] = [
        Polygon(rounded_rect(0, 0, 222, 260, 10), "#f0cd92"),
        label(f"Play the {card}", 111, 20, WHITE, NIGHT, 15),
    ]
    for pin in DILEMMA.standing:
        x, y = card_table.PIN_SPOTS[pin]
        ring = _RING * (pin in move.pins)
        art = Group([*ring, *pin_card(DILEMMA.pins[pin - 1])], scale=0.8)
        shapes.append(art._replace(x=111 + 0.8 * (x - 252.5), y=66 + 0.8 * (y - 45)))
    for pile, x in ((0, 66), (2, 156)):
        cards = DILEMMA.piles[pile]
        hidden = reversed(range(1, len(cards)))
        shapes += [Group(ball_card(None), x, 186 + 5 * depth, scale=0.8) for depth in hidden]
        ring = _RING * (pile == move.pile)
        shapes.append(Group([*ring, *ball_card(cards[0])], x, 184, scale=0.8))
    taken = " + ".join(str(DILEMMA.pins[pin - 1]) for pin in sorted(move.pins))
    total = f" = {DILEMMA.sum_of(move.pins)}" * (len(move.pins) > 1)
    return [*shapes, Text(f"takes {taken}{total}", 111, 242, NIGHT, 15, bold=True)]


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
    face += [Text(str(digit), *at(digit, 96), NIGHT, 18, bold=True) for digit in DIGITS]
    face += [*walk(0, first, 70, BLUE), *walk(first, second, 48, RED)]
    face.append(Group(ball_card(total % 10), *at(total, 96), scale=0.6))
    words: list[Shape] = [
        Text(f"Outer arrow: {first} steps", 254, 70, BLUE, 15, True, "left"),
        Text(f"Inner arrow: {second} more", 254, 98, RED, 15, True, "left"),
        Text(f"{total} steps in all,", 254, 144, NIGHT, 15, align="left"),
        Text(f"and you stop on {total % 10}", 254, 166, NIGHT, 15, align="left"),
    ]
    return Illustration.of_shapes(
        [Group(face, 122, 122), *words],
        (440, 244),
        f"A dial of the digits. {first} steps from 0, and then {second} more, end on {total % 10}.",
    )


def counting() -> Illustration:
    rack = deal(SEED)
    shapes: list[Shape] = [
        Text("Crossed out: you can see it on the table", 230, 14, GREY, 14),
        Text(f"Face down: {', '.join(map(str, rack.unseen))}", 230, 142, NIGHT, 16, bold=True),
    ]
    for digit in DIGITS:
        for copy in range(COPIES):
            x, y = 27 + 45 * digit, 52 + 46 * copy
            if COPIES - copy <= rack.unseen.count(digit):
                shapes.append(Group(ball_card(digit), x, y, scale=0.68))
            else:
                shapes += [Circle(x, y, 19, _PAPER, GREY), Text(str(digit), x, y, GREY, 20)]
                shapes.append(Line([(x - 14, y + 14), (x + 14, y - 14)], RED, 1.5))
    return Illustration.of_shapes(
        shapes, (460, 160), f"The deck with all seen cards crossed out, leaving {rack.unseen}."
    )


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
            Line([(76, start), (110, start), (130, y), (334, y)], GREY, 2),
            Text(words, 190, y - 14, BLUE, 15, bold=True),
            Text(f"{result}: {points}", 344, y, NIGHT, 18, True, "left"),
        ]
        if card is not None:
            shapes.append(Group(ball_card(card), 286, y, scale=0.68))
    for move, y in ((safe, 40), (bold, 156)):
        shapes += [
            Text("Play", 22, y, NIGHT, 15),
            Group(ball_card(DILEMMA.tops[move.pile]), 70, y, scale=0.8),
        ]
    return Illustration.of_shapes(
        shapes,
        (460, 224),
        f"A tree. The 9 is certain to score {sure}. After the 2, a {last_three} comes with chance "
        f"{chance} and scores {SPARE}, and a {dud} with chance {1 - chance} and scores {stuck}.",
    )


def simple_robots() -> Trials[tuple[Game, Game]]:
    def run() -> Iterator[tuple[Game, Game]]:
        return zip(simulate("random", range(GAMES)), simulate("greedy", range(GAMES)), strict=True)

    return Trials(f"Play {GAMES} games each", run, GAMES, _score_report)


def _score_report(pairs: Sequence[tuple[Game, Game]]) -> str:
    scores = {
        name: [pair[side].card.total for pair in pairs]
        for side, name in enumerate(("Random", "Greedy"))
    }
    figure = new_figure(4.8, 2.8)
    panels = figure.subplots(2, sharex=True, sharey=True)
    for axes, (name, totals), colour in zip(panels, scores.items(), (BLUE, RED), strict=True):
        axes.hist(totals, range(40, 190, 10), color=colour, edgecolor="white")
        axes.axvline(fmean(totals), color=NIGHT, linestyle="--")
        axes.text(0.98, 0.8, name, ha="right", transform=axes.transAxes, weight="bold")
        axes.set_ylabel("Games")
    panels[-1].set_xlabel("Score (the dashed line is the mean)")
    chart = Illustration.of_figure(figure, "Histograms of the two robots’ simulated scores.")
    rows = {name: [f"{fmean(t):.1f}", min(t), max(t)] for name, t in scores.items()}
    summary = _table(f"{len(pairs)} simulated games each", ["Mean", "Worst", "Best"], rows)
    return f"{summary}<br>{chart.html()}"


def all_robots() -> Trials[Frames]:
    def run() -> Iterator[Frames]:
        return ({name: _first_frame(name, seed) for name in PLAYERS} for seed in range(DEALS))

    return Trials(f"Play the same {DEALS} deals", run, DEALS, _frame_report)


def _first_frame(player: str, seed: int) -> tuple[int, ...]:
    game = Game(seed)
    while game.card.turn and game.card.turn.frame == 1:
        take_turn(game, PLAYERS[player])
    return game.card.rolls


def _frame_report(deals: Sequence[Frames]) -> str:
    rows: dict[str, list[object]] = {}
    for name in PLAYERS:
        frames = [played[name] for played in deals]
        strikes = frames.count((len(PINS),))
        cleared = sum(sum(frame) == len(PINS) for frame in frames)
        rows[name.title()] = [strikes, cleared - strikes, len(frames) - cleared]
    return _table(f"{len(deals)} simulated frames each", ["Strikes", "Spares", "Neither"], rows)


def _table(caption: str, heads: Sequence[str], rows: dict[str, list[object]]) -> str:
    results = table(("Robot", *heads), ((name, *cells) for name, cells in rows.items()))
    return f'<p class="bn-note">{caption}</p><div style="max-width: 460px">{results}</div>'
