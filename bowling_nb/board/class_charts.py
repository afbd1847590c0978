"""Charts of a class's games. No name is ever drawn in one, so none needs hiding."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from bowling_nb.board.entries import Entry, Throw
from bowling_nb.board.standings import Summary
from bowling_nb.drawing.colours import BLUE, ORANGE, RED
from bowling_nb.drawing.illustration import Illustration, new_figure
from bowling_nb.scoring.rules import ALL_PINS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SIZE = (4.7, 3.1)  # Inches: still readable on a phone.
_BAR_WIDTH = 10
_THROW_STYLES = (("Second ball", "x", "#777777"), ("First ball", "o", BLUE), ("Strike", "*", RED))


def histogram(totals: Sequence[int], summary: Summary) -> Illustration:
    """The scores in bars of ten, with the mean and one spread either side of it."""
    low, high = (total // _BAR_WIDTH * _BAR_WIDTH for total in (min(totals), max(totals)))
    counts, edges = np.histogram(totals, range(low, high + 2 * _BAR_WIDTH, _BAR_WIDTH))
    mean, spread = summary.mean, summary.spread
    figure = new_figure(*_SIZE)
    axes = figure.subplots()
    axes.axvspan(
        mean - spread, mean + spread, color=ORANGE, alpha=0.25, lw=0, label=f"Spread ±{spread:.1f}"
    )
    axes.bar(edges[:-1], counts, _BAR_WIDTH, align="edge", color=BLUE, edgecolor="white")
    axes.axvline(mean, color="black", linestyle="--", label=f"Mean {mean:.1f}")
    axes.set_xlim(max(0, low - 2 * _BAR_WIDTH), high + 3 * _BAR_WIDTH)
    axes.locator_params(integer=True, steps=[1, 2, 5, 10])  # Ticks at the edges of bars.
    _finish(axes, "Final score", "Games")
    bars = [
        f"{edge} to {edge + _BAR_WIDTH - 1}: {count}"
        for edge, count in zip(edges[:-1], counts, strict=True)
        if count
    ]
    return Illustration.of_figure(figure, f"Histogram of final scores. {'; '.join(bars)}.")


def throw_chart(games: Iterable[Entry]) -> Illustration:
    """The aim and the power of every ball in some arcade games."""
    groups: list[list[Throw]] = [[], [], []]
    for game in games:
        for throw, pins, turn in zip(game.throws, game.card.rolls, game.card.turns, strict=False):
            groups[turn.fresh_rack * (1 + (pins == ALL_PINS))].append(throw)
    figure = new_figure(*_SIZE)
    axes = figure.subplots()
    size = 5 if sum(map(len, groups)) < 1000 else 3
    for throws, (name, marker, colour) in zip(groups, _THROW_STYLES, strict=True):
        aims, powers = np.array(list(dict.fromkeys(throws))).reshape(-1, 2).T
        scale = {"*": 1.4, "o": 0.8}.get(marker, 0.7)
        axes.plot(aims, powers, marker, color=colour, ms=size * scale, alpha=0.7, label=name)
    axes.set(xlim=(-1.05, 1.05), ylim=(-0.05, 1.05), xticks=[-1, -0.5, 0, 0.5, 1])
    _finish(axes, "Aim", "Power")
    seconds, others, strikes = map(len, groups)
    return Illustration.of_figure(
        figure,
        f"Aim and power of {strikes:,} strikes, {others:,} other first balls and {seconds:,} "
        "second balls. Open a game on the leaderboard for its numbers.",
    )


def _finish(axes: Axes, across: str, up: str) -> None:
    axes.set(xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=3,
        frameon=False,
        reverse=True,
        columnspacing=1,
        handletextpad=0.4,
    )
