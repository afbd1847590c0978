"""An exercise that is marked against the pupil's own measurements."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from random import Random

from bowling_nb.course.number import Number
from bowling_nb.drawing.html import table
from bowling_nb.drawing.scatter import Column, Row, axes, best_fit, figure, points_of

FEWEST_RUNS = 4
_TOLERANCE = 0.05  # Of the slope: about as well as a line can be placed by eye.


@dataclass(frozen=True)
class Slope:
    """The slope of `y` against `x`, in the table of the lab attached as `lab`."""

    prompt: str
    _: KW_ONLY
    lab: str
    x: Column
    y: Column
    sample: Callable[[Random], Sequence[Row]]  # Runs for the printed sheet, which has no lab.
    meaning: str  # What the slope tells, shown once it is found.
    unit: str = ""

    def __call__(self, dice: Random) -> Number:
        """The exercise on paper."""
        rows = self.sample(dice)
        lines = [(c.heading, *(f"{row[c.name]:.{c.places}f}" for row in rows)) for c in self._axes]
        grid = axes(points_of(rows, *self._axes), *self._axes).illustration(
            "Axes to plot the runs on."
        )
        runs = table([], lines) + grid.html()
        return replace(self.of(rows), figure=runs, on_paper="Plot these runs, and draw a line.")

    def of(self, rows: Sequence[Row]) -> Number:
        """The exercise for a pupil who recorded these runs."""
        points = points_of(rows, self.x, self.y)
        fit = best_fit(points)
        if fit is None or len({x for x, _ in points}) < FEWEST_RUNS:
            first = f"Record {FEWEST_RUNS} different runs in the lab first."
            return Number(self.prompt, answer=0, unit=self.unit, not_ready=first)
        slope = float(f"{fit.slope:.3g}")
        upside_down = [(1 / slope, "That is upside down: divide the rise by the distance across.")]
        return Number(
            self.prompt,
            answer=slope,
            within=abs(slope) * _TOLERANCE,
            unit=self.unit,
            working=f"The best line through the {len(points)} runs has a slope of {figure(slope)}."
            f"\n{self.meaning}",
            hint=f"Plot “{self.y.label}” up and “{self.x.label}” across. Move both ends of the "
            "line until it runs through the middle of the points, then read its slope.",
            mistakes=upside_down if slope and abs(slope**2 - 1) > 4 * _TOLERANCE else [],
        )

    @property
    def _axes(self) -> tuple[Column, Column]:
        return self.x, self.y
