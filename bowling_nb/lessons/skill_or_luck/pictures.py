"""Lesson 7's pictures and experiments. Every bowler in them is simulated."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean, pstdev

import numpy as np

from bowling_nb.board import simulated_class
from bowling_nb.course.trials import Trials
from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, ORANGE, RED
from bowling_nb.drawing.illustration import Illustration, new_figure
from bowling_nb.drawing.shapes import Circle, Line, Rect, Shape, Text, arrow, mix
from bowling_nb.lessons.skill_or_luck.questions import CLASS_SIZE, EXAMPLE, RULES, typical
from bowling_nb.scoring.views.distributions import chance_chart
from bowling_nb.words import counted

ROUNDS = 20
CLONE_CONTESTS = 200
GAMES_AVERAGED = (1, 4, 16)
MEANS_DRAWN = 100

_BAND = mix(ORANGE, "#ffffff", 0.78)


def distances() -> Illustration:
    mean, spread = fmean(EXAMPLE), pstdev(EXAMPLE)

    def x(score: float) -> float:
        return 240 + 5.2 * (score - mean)

    top, bottom = 34, 204
    shapes: list[Shape] = [
        Rect(x(mean - spread), top, x(mean + spread) - x(mean - spread), bottom - top, _BAND),
        Line([(x(mean), top - 8), (x(mean), bottom)], NIGHT, 1.5, (5, 4)),
        Text(f"mean {mean:g}", x(mean), 14, NIGHT, 14, bold=True),
        Text(f"one spread each way: {spread:.1f}", x(mean), bottom + 15, NIGHT, 13),
    ]
    for number, score in enumerate(EXAMPLE):
        y, side = top + 24 + 32 * number, 1 if score > mean else -1
        shapes += [
            Text(f"game {number + 1}", 8, y, GREY, 13, align="left"),
            arrow((x(mean), y), (x(score) - 7 * side, y), RED),
            Text(f"{abs(score - mean):g}", x((score + mean) / 2), y - 11, NIGHT, 13),
            Circle(x(score), y, 6, BLUE),
            Text(str(score), x(score) + 26 * side, y, BLUE, 14, bold=True),
        ]
    gaps = ", ".join(f"{abs(score - mean):g}" for score in EXAMPLE)
    description = f"Five scores, with arrows from their mean of {mean:g}. The distances are {gaps}."
    return Illustration.of_shapes(shapes, (450, 232), description)


def chances() -> Illustration:
    return chance_chart({"A simulated clone": typical()})


def means_of(games: int) -> list[float]:
    """The means of many sets of a clone's games, drawn from its exact chances."""
    # Python's random(), unlike numpy's samplers, gives the same scores in every version.
    dice, edges = Random(games), np.cumsum(typical().chances)
    luck = [dice.random() for _ in range(MEANS_DRAWN * games)]
    return list(np.searchsorted(edges, luck).reshape(-1, games).mean(axis=1))


def more_games() -> Illustration:
    skill, figure = typical().mean, new_figure(5, 3)
    axes = figure.subplots()
    margins = [2 * typical().spread / games**0.5 for games in GAMES_AVERAGED]
    heights = np.linspace(-0.2, 0.2, MEANS_DRAWN)
    for row, (games, margin) in enumerate(zip(GAMES_AVERAGED, margins, strict=True)):
        axes.barh(row, 2 * margin, 0.56, skill - margin, color=_BAND)
        axes.plot(means_of(games), row + heights, ".", color=BLUE, ms=4)
        axes.text(skill + 2, row - 0.33, f"margin ±{margin:.0f}", fontsize=9)
    axes.axvline(skill, color="black", linestyle="--", linewidth=1)
    axes.set_yticks(range(len(margins)), [counted(n, "game") for n in GAMES_AVERAGED])
    axes.set(xlabel="Mean score (the dashed line is the true skill)", ylim=(2.45, -0.6))
    axes.set_title(f"One simulated clone, measured {MEANS_DRAWN} times", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    rows = [f"±{m:.0f} for {n}" for n, m in zip(GAMES_AVERAGED, margins, strict=True)]
    return Illustration.of_figure(
        figure, f"Means of more games huddle closer to the true skill: {', '.join(rows)} games."
    )


def rematch() -> Trials[int]:
    return Trials(
        f"Play {ROUNDS} rounds",
        lambda: simulated_class.scores(range(ROUNDS)),
        ROUNDS * CLASS_SIZE,
        _rematch_report,
    )


def _rematch_report(scores: Sequence[int]) -> str:
    rounds = len(scores) // CLASS_SIZE
    if not rounds:
        return "<p>Not even one round is over yet. Run it again, for a little longer.</p>"
    table = np.reshape(scores[: rounds * CLASS_SIZE], (rounds, CLASS_SIZE))
    winners = table.argmax(axis=1)  # A draw goes to the steadier player.
    wins, names = Counter(winners.tolist()), list(simulated_class.timing_errors())
    figure = new_figure(5, 4.8)
    axes = figure.subplots()
    ranks = np.arange(CLASS_SIZE)
    axes.plot(table.ravel(), np.tile(ranks, rounds), ".", color=BLUE, alpha=0.4, label="One game")
    axes.plot(table.mean(axis=0), ranks, "|", color="black", ms=11, mew=2, label="Mean")
    axes.plot(table.max(axis=1), winners, "*", color=RED, ms=10, label="Won its round")
    axes.set_yticks(ranks, names, fontsize=8)
    axes.set(xlabel="Final score", ylim=(CLASS_SIZE - 0.4, -0.8))
    axes.set_ylabel("← shakiest hands          steadiest hands →")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=3, frameon=False, handletextpad=0.2)
    steadier = sum(count for rank, count in wins.items() if rank < CLASS_SIZE / 2)
    words = (
        f"The steadiest player, {names[0]}, won {wins[0]} of {rounds} rounds. The number of "
        f"different winners was {len(wins)}. The steadier half of the class won {steadier}."
    )
    chart = Illustration.of_figure(figure, "Each player’s scores. Neighbours overlap widely.")
    return f"<p><b>{words}</b></p>{chart.html()}"


def clone_contests() -> Trials[tuple[int, int, int]]:
    return Trials(f"Hold {CLONE_CONTESTS} contests", _contests, CLONE_CONTESTS, _clone_report)


def _contests() -> Iterator[tuple[int, int, int]]:
    """The bottom score, the top score, and the next game of the clone who made it."""
    for seed in range(CLONE_CONTESTS):
        cards = simulated_class.fitted().games(CLASS_SIZE + 1, seed, RULES)
        *contest, encore = (card.total for card in cards)
        yield min(contest), max(contest), encore


def _clone_report(contests: Sequence[tuple[int, int, int]]) -> str:
    bottom, top, encore = np.transpose(contests)
    figure = new_figure(5, 2.9)
    axes = figure.subplots()
    rows = {"Bottom\nscore": bottom, "Winning\nscore": top, "Winner’s\nnext game": encore}
    heights = np.linspace(-0.22, 0.22, len(contests))
    for row, (scores, colour) in enumerate(zip(rows.values(), (GREY, RED, BLUE), strict=True)):
        axes.plot(scores, row + heights, ".", color=colour, ms=4, alpha=0.6)
        axes.vlines(scores.mean(), row - 0.3, row + 0.3, color="black")
        axes.text(scores.mean(), row - 0.35, f"mean {scores.mean():.0f}", ha="center", fontsize=9)
    axes.set_yticks(range(len(rows)), list(rows))
    axes.set(xlabel="Final score of simulated clones", ylim=(2.45, -0.65))
    axes.spines[["top", "right"]].set_visible(False)
    words = (
        f"On average the winner beat the bottom clone by {(top - bottom).mean():.0f} points, "
        "with no more skill at all."
    )
    description = (
        f"Bottom scores average {bottom.mean():.0f}, winning scores {top.mean():.0f}, and the "
        f"winners’ next games {encore.mean():.0f}."
    )
    return f"<p><b>{words}</b></p>{Illustration.of_figure(figure, description).html()}"
