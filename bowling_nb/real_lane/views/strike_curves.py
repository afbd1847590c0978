"""The figure of strike rate against offset, with a curve for each entry angle."""

from collections.abc import Mapping
from itertools import cycle
from statistics import fmean

from bowling_nb.drawing.colours import BLUE, GREEN, ORANGE, RED
from bowling_nb.drawing.illustration import Illustration, new_figure
from bowling_nb.real_lane.equipment import POCKET
from bowling_nb.words import counted

_STYLES = ((BLUE, "o", ":"), (RED, "s", "-"), (GREEN, "^", "--"), (ORANGE, "D", "-."))


def strike_curves(table: Mapping[float, Mapping[float, float]], shots: int) -> Illustration:
    """One curve for each angle of the table, over a band that marks the pocket."""
    figure = new_figure(5.2, 3.6)
    axes = figure.subplots()
    near, far = (100 * edge for edge in POCKET)
    axes.axvspan(near, far, color="#ffc933", alpha=0.3, linewidth=0)
    axes.text((near + far) / 2, 107, "pocket", ha="center", va="center")
    summaries = []
    for (angle, rates), (colour, marker, line) in zip(table.items(), cycle(_STYLES)):
        offsets, percentages = [100 * x for x in rates], [100 * rate for rate in rates.values()]
        axes.plot(offsets, percentages, line, color=colour, marker=marker, label=f"{angle:g}°")
        summaries.append(f"at {angle:g} degrees, {fmean(percentages):.0f}%")
    axes.set(xlabel="Offset from the head pin's centre (cm)", ylabel="Strikes (%)", ylim=(-4, 114))
    axes.set_title(f"Simulated: {counted(shots, 'shot')} for each point", fontsize="medium")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(title="Entry angle", loc="outside lower center", ncols=4, frameon=False)
    description = f"Simulated strike rate against offset. The mean is {'; '.join(summaries)}."
    return Illustration.of_figure(figure, description)
