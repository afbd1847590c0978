"""An exercise that is marked against the pupil's own measurements."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import lru_cache
from random import Random

from bowling_nb.course.events import Event, row_of
from bowling_nb.course.marking import RIGHT, Mark
from bowling_nb.course.number import Number
from bowling_nb.course.work import Work
from bowling_nb.drawing.html import table
from bowling_nb.drawing.scatter import Column, Row, axes, best_fit, figure, points_of

FEWEST_RUNS = 4
_BY_EYE = 0.05  # Of the slope: about as well as a line can be placed.
_VAGUEST = 0.15  # Of the slope. With a larger standard error, the runs do not show what it is.
_OWN_ERRORS = 2  # How many standard errors a pupil's line may be from their best fit.
_LAW_ERRORS = 4  # Runs whose fit is further than this from the law measured something else.


@dataclass(frozen=True, eq=False)
class Slope:
    """The slope of `y` against `x`, in the table of the lab attached as `lab`."""

    prompt: str
    _: KW_ONLY
    lab: str
    x: Column
    y: Column
    law: Callable[[Sequence[Row]], float]  # The slope of these runs, were they measured perfectly.
    error: float  # The standard deviation of one run about that line, from the lab's gauges.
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
        fit, across = best_fit(points), [x for x, _ in points]
        if fit is None or len(set(across)) < FEWEST_RUNS:
            return self._not_ready("Record more runs in the lab first, each one different.")
        law, spread = self.law(rows), math.sqrt(len(points) * statistics.pvariance(across))
        standard_error = fit.miss(points) * math.sqrt(len(points) / (len(points) - 2)) / spread
        # A few runs can line up by luck, so the gauges say how uncertain they are at the least.
        least_error = self.error / spread
        if least_error > _VAGUEST * abs(law):
            return self._not_ready(
                "Your runs are too close together to show a slope. Record one with a much "
                f"smaller “{self.x.label}”, and one with a much larger."
            )
        if standard_error > _VAGUEST * max(abs(law), abs(fit.slope)):
            return self._not_ready(
                "Your points are too scattered to show a slope. Record some more runs, and "
                "remove any that went wrong."
            )
        slope, doubt = float(f"{fit.slope:.3g}"), max(standard_error, least_error)
        leeway = max(_BY_EYE * abs(fit.slope), _OWN_ERRORS * standard_error)
        upside_down = "That is upside down: divide the rise by the distance across."
        is_telling = slope and abs(1 / slope - slope) > 3 * leeway
        return _Measured(
            self.prompt,
            answer=slope,
            within=max(leeway - abs(slope - fit.slope), 0),  # The key is rounded, the fit is not.
            law=law,
            shows_law=abs(fit.slope - law) <= _BY_EYE * abs(law) + _LAW_ERRORS * doubt,
            unit=self.unit,
            working=f"The best line through the {len(points)} runs has a slope of {figure(slope)}."
            f"\n{self.meaning}",
            hint=f"Plot “{self.y.label}” up and “{self.x.label}” across. Move both ends of the "
            "line until it runs through the middle of the points, then read its slope.",
            mistakes=[(1 / slope, upside_down)] if is_telling else [],
        )

    def shares_run_with(self, other: object) -> bool:
        """Must this question keep to the runs with which that one was solved?"""
        return False

    def measured_in(self, work: Work, name: str, others: Sequence[str]) -> Number:
        """It keeps to the runs with which it was solved, or else one of the `others` was."""
        ticks = sorted(e for it in {name, *others} for e in work.marked(it) if e.kind == "right")
        stages = [*map(work.as_of, ticks), work]
        versions = [_of_runs(self, tuple(stage.rows(self.lab))) for stage in stages]
        own = (tick.text for tick in ticks if tick.item == name)
        solved = (it for typed in own for it in versions if it.mark(typed).kind == "right")
        return next(solved, next((it for it in versions if not it.not_ready), versions[-1]))

    def _not_ready(self, first: str) -> Number:
        return Number(self.prompt, answer=0, unit=self.unit, not_ready=first)

    @property
    def _axes(self) -> tuple[Column, Column]:
        return self.x, self.y


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnRun(Slope):
    """A question about the pupil's latest run. `x` and `y` are how the class's runs are plotted."""

    ask: Callable[[Row], Number]
    needs: Sequence[str]  # The columns in which that run must have a number above zero.
    first: str  # What to do when there is no such run.
    law: Callable[[Sequence[Row]], float] = lambda rows: math.nan  # No result is expected.
    error: float = 0
    meaning: str = ""

    def __call__(self, dice: Random) -> Number:
        return self.of(self.sample(dice))

    def of(self, rows: Sequence[Row]) -> Number:
        for row in reversed(rows):
            values = (row.get(name) for name in self.needs)
            if all(isinstance(value, int | float) and 1e-6 < value < 1e6 for value in values):
                return self.ask(row)
        return self._not_ready(self.first)

    def shares_run_with(self, other: object) -> bool:
        return isinstance(other, OwnRun) and other.lab == self.lab


@lru_cache(maxsize=256)  # A card asks for its exercise at every change to the work.
def _of_runs(slope: Slope, runs: tuple[Event, ...]) -> Number:
    return slope.of([row_of(run) for run in runs])


@dataclass(frozen=True, kw_only=True)
class _Measured(Number):
    """Its answer is the pupil's own best fit. The law's slope passes too, if the runs show it."""

    law: float
    shows_law: bool

    def _explain(self, values: list[Fraction]) -> Mark:
        if any(abs(value - self.law) <= _BY_EYE * abs(self.law) for value in values):
            other = Mark("nudge", f"Your own runs show a different slope. {self.hint}")
            return RIGHT if self.shows_law else other
        mark = super()._explain(values)
        return Mark("wrong", self.hint) if mark.mistake == "rounding" else mark
