"""Charts of final scores: how many games have each, and how likely a bowler makes each."""

from collections.abc import Collection, Mapping, Sequence
from itertools import cycle
from typing import Protocol

from bowling_nb.drawing.colours import BLUE, GREEN, GREY, NIGHT, PINK, RED
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.drawing.plot import DOTTED, Axis, Plot
from bowling_nb.drawing.shapes import Point, Polygon, arrow
from bowling_nb.scoring.counting import score_counts
from bowling_nb.scoring.targets import TARGETS

_STYLES = ((BLUE, None), (RED, (5, 2)), (GREEN, (9, 3)), (PINK, DOTTED))
_TOO_RARE_TO_SEE = 0.002  # As a share of the likeliest score's chance.


class Scores(Protocol):
    """What a chart needs of a `ScoreDistribution`, which draws itself through this module."""

    @property
    def chances(self) -> tuple[float, ...]: ...
    @property
    def rules(self) -> str: ...
    @property
    def mean(self) -> float: ...
    @property
    def spread(self) -> float: ...
    def at_least(self, target: int) -> float: ...


def percent(chance: float, places: int = 1) -> str:
    """A chance in words that never round the possible to 0% or the uncertain to 100%."""
    rounded, step = round(100 * float(chance), places), 10.0**-places
    if rounded == 0 and chance > 0:
        return f"under {step:g}%"
    if rounded == 100 and chance < 1:
        return f"over {100 - step:g}%"
    return f"{rounded:g}%"


def count_chart(rules: str) -> Illustration:
    """How many of all possible games have each score."""
    counts = score_counts(rules)
    games, mode = sum(counts), counts.index(max(counts))
    shares, best = [100 * count / games for count in counts], len(counts) - 1
    plot = Plot(
        Axis("Final score", 0, best + 5),
        Axis("Share of all games (%)", 0, 1.08 * shares[mode]),
        title=f"All {games:,} games, {rules} rules",
    )
    plot.add(Polygon([plot.at(*corner) for corner in _stairs(shares, range(best + 1))], BLUE))
    (peak_x, peak_y), (end_x, end_y) = plot.at(mode, shares[mode]), plot.at(best, 0)
    plot.add(arrow((peak_x + 34, peak_y), (peak_x + 6, peak_y), NIGHT))
    plot.note(f"most common: {mode}", mode, shares[mode], shift=(38, 0))
    plot.add(arrow((end_x, end_y - 34), (end_x, end_y - 2), NIGHT))
    plot.note(f"{best}: just {counts[-1]} game", best, 0, align="right", shift=(8, -44))
    description = (
        f"A hill of {games:,} games, highest at {mode}, with a long, thin tail of high scores."
    )
    return plot.illustration(description)


def chance_chart(
    named: Mapping[str, Scores], targets: Collection[int] = tuple(TARGETS.values())
) -> Illustration:
    """The chance of each score and of reaching each target, for each bowler by name."""
    likeliest = {name: max(bowler.chances) for name, bowler in named.items()}
    seen = [*targets] + [
        total
        for name, bowler in named.items()
        for total, chance in enumerate(bowler.chances)
        if chance > _TOO_RARE_TO_SEE * likeliest[name]
    ]
    shown = range(max(0, min(seen) - 10), max(seen) + 11)
    rules = " and ".join(sorted({bowler.rules for bowler in named.values()}))
    plot = Plot(
        Axis("Final score", shown[0] - 0.5, shown[-1] + 0.5),
        Axis("Chance (%)", 0, 115 * max(likeliest.values())),
        title=f"The chance of each score, {rules} rules",
    )
    captions = []
    for (name, bowler), (colour, dash) in zip(named.items(), cycle(_STYLES)):
        outline = _stairs([100 * chance for chance in bowler.chances], shown)
        reached = [f"{target} or more: {percent(bowler.at_least(target))}" for target in targets]
        figures = f"mean {bowler.mean:.1f}, spread {bowler.spread:.1f}"
        captions.append([f"{name}: {figures}", *reached])
        plot.add(Polygon([plot.at(*corner) for corner in outline], f"{colour}33"))
        plot.line(outline, colour, dash, 1.6, "\n".join([f"{name}:", figures, *reached]))
    for target in targets:
        plot.upright(target - 0.5, GREY, None, 1)
        plot.note(str(target), target, plot.y.high, shift=(3, 8))
    words = ". ".join(f"{first}. {';  '.join(rest)}".strip(". ") for first, *rest in captions)
    return plot.illustration(f"The chance of each final score. {words}.")


def _stairs(heights: Sequence[float], totals: range) -> list[Point]:
    """The outline of a bar for each of these totals."""
    totals = range(totals.start, min(totals.stop, len(heights)))
    tops = [(total + side, heights[total]) for total in totals for side in (-0.5, 0.5)]
    return [(tops[0][0], 0), *tops, (tops[-1][0], 0)]
