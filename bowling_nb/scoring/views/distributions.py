"""Charts of final scores: how many games have each, and how likely a bowler makes each."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import cycle
from typing import TYPE_CHECKING, Protocol

import numpy as np

from bowling_nb.drawing.colours import BLUE, GREEN, PINK, RED
from bowling_nb.drawing.illustration import Illustration, new_figure
from bowling_nb.scoring.counting import score_counts
from bowling_nb.scoring.rules import check_rules
from bowling_nb.scoring.targets import TARGETS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STYLES = ((BLUE, "-"), (RED, "--"), (GREEN, "-."), (PINK, ":"))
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


def count_chart(rules: str = "standard") -> Illustration:
    """How many of all possible games have each score."""
    counts, rules = score_counts(rules), check_rules(rules)
    games, mode = sum(counts), counts.index(max(counts))
    figure = new_figure()
    axes = figure.subplots()
    shares = [100 * count / games for count in counts]
    axes.stairs(shares, np.arange(len(counts) + 1) - 0.5, fill=True, color=BLUE)
    for total, words, place in (
        (mode, f"most common: {mode}", (40, -4)),
        (len(counts) - 1, f"{len(counts) - 1}: just {counts[-1]} game", (-90, 40)),
    ):
        axes.annotate(
            words,
            (total, shares[total]),
            place,
            textcoords="offset points",
            arrowprops={"arrowstyle": "->"},
        )
    _label(axes, "Share of all games (%)", f"All {games:,} games, {rules} rules")
    description = (
        f"A hill of {games:,} games, highest at {mode}, with a long, thin tail of high scores."
    )
    return Illustration.of_figure(figure, description)


def chance_chart(
    scores: Scores | Mapping[str, Scores],
    targets: Collection[int] = tuple(TARGETS.values()),
) -> Illustration:
    """The chance of each score and of reaching each target, for one bowler or several by name."""
    named = scores if isinstance(scores, Mapping) else {"This bowler": scores}
    figure = new_figure(height=3.3 + 0.4 * len(named))
    axes = figure.subplots()
    lines, captions, seen = [], [], list(targets)
    for (name, bowler), (colour, dashes) in zip(named.items(), cycle(_STYLES)):
        chances = 100 * np.array(bowler.chances)
        edges = np.arange(len(chances) + 1) - 0.5
        axes.stairs(chances, edges, fill=True, color=colour, alpha=0.2)
        lines.append(axes.stairs(chances, edges, color=colour, linestyle=dashes, linewidth=1.6))
        reached = [f"{target} or more: {percent(bowler.at_least(target))}" for target in targets]
        captions.append(f"{name}: mean {bowler.mean:.1f}, spread {bowler.spread:.1f}")
        captions[-1] += "\n" * bool(reached) + ";  ".join(reached)
        seen += np.flatnonzero(chances > _TOO_RARE_TO_SEE * chances.max()).tolist()
    for target in targets:
        axes.axvline(target - 0.5, color="#444444", linewidth=0.8)
        axes.text(target, 0.99, f" {target}", va="top", transform=axes.get_xaxis_transform())
    axes.set_xlim(min(seen) - 10, max(seen) + 10)
    axes.margins(y=0.12)
    rules = " and ".join(sorted({bowler.rules for bowler in named.values()}))
    _label(axes, "Chance (%)", f"The chance of each score, {rules} rules")
    legend = figure.legend(lines, captions, loc="outside lower center", frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)  # A name such as $x$ stays as it is.
    words = ". ".join(caption.replace("\n", ". ") for caption in captions)
    return Illustration.of_figure(figure, f"The chance of each final score. {words}.")


def _label(axes: Axes, height: str, title: str) -> None:
    axes.set(xlabel="Final score", ylabel=height)
    axes.set_title(title, fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
