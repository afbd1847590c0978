"""A lab's runs in a table and a plot, and the line that a pupil fits to them."""

from collections.abc import Collection, Sequence
from typing import Any

from markupsafe import Markup

from bowling_nb.drawing import scatter
from bowling_nb.drawing.html import join, note, table, tag
from bowling_nb.drawing.illustration import WIDTH
from bowling_nb.drawing.plot import Plot
from bowling_nb.drawing.scatter import Column, Row, Straight, figure
from bowling_nb.widgets.base.controls import Choice, Control, Slider, Toggle, row, slot
from bowling_nb.widgets.labs.runs import csv_link, listing

# Each end of the line is the thumb of an upright slider, so mouse, touch and keys all move it.
_HANDLE = Markup(
    '<input type="range" name="{0.name}" min="{0.low}" max="{0.high}" step="{0.step}" '
    'aria-label="{0.label}" style="--x: {1:g}; --top: {2:g}; --length: {3:g}">'
)

SLOTS = ("plot", "handles", "axes", "lines", "runs", "csv")
MARKUP = Markup(
    '<div class="bn-fitting"><div class="bn-graph">{}{}</div>{}'
    '<div aria-live="polite" aria-atomic="true">{}</div></div><div class="bn-side">'
    '<div class="bn-runs" tabindex="0" role="group" aria-label="The table of runs">{}</div>{}</div>'
).format(*map(slot, SLOTS))


class Graph:
    """The controls of a plot, and what they show of any runs."""

    def __init__(self, columns: Sequence[Column], x: str, y: str) -> None:
        self._listed = columns
        self._drawn: tuple[object, dict[str, Markup]] = (None, {})
        self._columns = {column.name: column for column in columns if column.places is not None}
        self._x = Choice("plot_x", "Across", x, self._labels(()))
        self._y = Choice("plot_y", "Up", y, self._labels(()))
        self._best = Toggle("best_fit", "Show the best fit", False)
        self._ends = [
            Slider(f"line_{side}", f"Height of your line’s {side} end (%)", 50, 0, 100, 0.5)
            for side in ("left", "right")
        ]
        self.controls: list[Control[Any]] = [self._x, self._y, self._best, *self._ends]
        self.line: Straight | None = None  # Until the pupil moves it.

    def _labels(self, hidden: Collection[str]) -> dict[str, str]:
        return {name: it.label for name, it in self._columns.items() if name not in hidden}

    @property
    def _pair(self) -> tuple[Column, Column]:
        return self._columns[self._x.value], self._columns[self._y.value]

    def changed(self, names: Collection[str], runs: Sequence[Row]) -> None:
        """Respond to new values of these controls."""
        if self._x.name in names or self._y.name in names:
            self.line, self._best.value = None, False
        elif any(end.name in names for end in self._ends):
            self.line = self._held(scatter.axes(scatter.points_of(runs, *self._pair), *self._pair))

    def _held(self, plot: Plot) -> Straight:
        left, right = (plot.y.value(end.value / 100) for end in self._ends)
        return Straight.through((plot.x.low, left), (plot.x.high, right))

    def slots(self, runs: Sequence[Row], hidden: Collection[str]) -> dict[str, Markup]:
        """All that is shown. It is drawn again only when it changes, and not for every slider."""
        if not runs or "record" in hidden:
            return dict.fromkeys(SLOTS, Markup())
        subject = runs, hidden, self.line, [control.value for control in self.controls]
        if subject != self._drawn[0]:
            columns = [column for column in self._listed if column.name not in hidden]
            # The plotted columns come first, so that a narrow table never cuts them off.
            listed = [*dict.fromkeys([*(it for it in self._pair if it in columns), *columns])]
            data = {"runs": listing(runs, listed), "csv": csv_link(runs, columns)}
            plot = {} if "plot" in hidden else self._plotted(runs, hidden)
            self._drawn = subject, dict.fromkeys(SLOTS, Markup()) | data | plot
        return self._drawn[1]

    def _plotted(self, runs: Sequence[Row], hidden: Collection[str]) -> dict[str, Markup]:
        """A new run can stretch the axes, so the handles follow the line."""
        points = scatter.points_of(runs, *self._pair)
        plot, fit = scatter.axes(points, *self._pair), scatter.best_fit(points)
        for end, x in zip(self._ends, (plot.x.low, plot.x.high), strict=True):
            share = plot.y.share(self.line.at(x)) if self.line else 0.5
            end.value = round(100 * min(max(share, 0), 1), 6)
        own = self._held(plot) if fit else None
        self.line = self.line and (own or self.line)
        options = self._labels(set(hidden) - {self._x.value, self._y.value})
        choices = (Choice(it.name, it.label, it.value, options) for it in (self._y, self._x))
        handles = (
            _HANDLE.format(end, x / WIDTH, plot.top / WIDTH, (plot.bottom - plot.top) / WIDTH)
            for end, x in zip(self._ends, (plot.left, plot.right), strict=True)
        )
        return {
            "axes": row(*choices, self._best),
            "plot": scatter.scatter(runs, *self._pair, own, self._best.value).html(),
            "handles": join(handles if own else ()),
            "lines": self._lines(points, own, fit),
        }

    def _lines(
        self, points: Sequence[tuple[float, float]], own: Straight | None, fit: Straight | None
    ) -> Markup:
        if not (own and fit):
            across = self._pair[0].label
            return tag("p", f"To draw a line, record two runs that differ in “{across}”.")
        lines = {"Yours": own} | ({"Best fit": fit} if self._best.value else {})
        rows = ((name, *map(figure, (*line, line.miss(points)))) for name, line in lines.items())
        how = note("Drag the ends of your line to make the typical miss small.")
        return table(("Line", "Slope", "Intercept", "Typical miss"), rows) + how
