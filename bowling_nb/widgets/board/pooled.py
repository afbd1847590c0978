"""The class's predictions as bars, and everyone's measurements on one plot."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from bowling_nb.classbook.names import Names
from bowling_nb.classbook.results import LessonResults, ListedQuestion
from bowling_nb.course.slope import Slope
from bowling_nb.drawing.colours import BLUE, RED
from bowling_nb.drawing.html import join, note
from bowling_nb.drawing.plot import Axis, Plot
from bowling_nb.drawing.scatter import Column, Row, figure, scatter
from bowling_nb.lessons import LESSONS, built_in
from bowling_nb.widgets.base.controls import Choice, row, slot
from bowling_nb.widgets.base.panel import Page
from bowling_nb.widgets.board import answer_keys
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.close_ups import folded
from bowling_nb.widgets.board.section import Section
from bowling_nb.words import counted

_MOST_BARS = 12
_LARGEST = 1e9  # No lab measures more. A row that does was not made by one.
_BAR = Markup(
    '<tr><th scope="row" dir="auto">{}</th><td><i style="width: {:.0%}"></i></td><td>{}</td></tr>'
)


def _bars(lesson: LessonResults, question: ListedQuestion, names: Names) -> Markup:
    entry, guesses = answer_keys.sample(lesson, question), lesson.guesses(question)
    options = entry.get("options", {})
    others = sorted(guesses.keys() - options.keys(), key=lambda key: (-len(guesses[key]), key))
    words = options | {key: names.within(guesses[key][0]) for key in others[:_MOST_BARS]}
    counts = {key: len(guesses.get(key, ())) for key in words}
    total, most = sum(map(len, guesses.values())), max([1, *counts.values()])
    said = f"{total} of {len(lesson.attempts)} have predicted."
    rest = total - sum(counts.values())
    return Markup('<section><h3>{}</h3><table class="bn-bars">{}</table>{}{}</section>').format(
        question.title if question.old else entry.get("prompt", question.title),
        join(_BAR.format(words[key], count / most, count) for key, count in counts.items()),
        note(f"{said} {rest} said something else." if rest else said),
        folded("How it turns out", entry.get("key", ""), question),
    )


class PooledTab(Section):
    tab, is_of_lesson = "Pooled", True
    markup = Markup('<div class="bn-pooled">{}{}</div>').format(
        slot("predictions"), slot("measurements")
    )

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self.controls = self._choices = [
            Choice(name, name.capitalize(), "", {"": ""}) for name in ("lab", "up", "across")
        ]
        self._showing = "", ""

    def describe(self) -> Page:
        lesson, names = self.view.lesson, self.view.names
        bars = join(_bars(lesson, question, names) for question in lesson.listed("prediction"))
        plot = self._measurements(lesson)
        nothing = note("There are no predictions or measurements here.")
        return Page({"predictions": bars if bars or plot else nothing, "measurements": plot})

    def _measurements(self, lesson: LessonResults) -> Markup:
        """One lab's runs. The axes start as those of the lesson's slope."""
        lab, up, across = self._choices
        labs = {str(n): question for n, question in enumerate(lesson.listed("lab"))}
        if not labs:
            return Markup()
        lab.options = {key: question.title for key, question in labs.items()}
        lab.value = lab.value if lab.value in labs else "0"
        tables = lesson.tables(labs[lab.value])
        runs = [run for table in tables for run in table]
        known = _columns(list(dict.fromkeys(name for run in runs for name in run)))
        rows = [
            {k: v for k, v in run.items() if k in known and _holds(known[k], v)} for run in runs
        ]
        columns = {name: it for name, it in known.items() if any(name in run for run in rows)}
        top = Markup("<h3>Everyone's measurements</h3>") + (row(lab) if len(labs) > 1 else "")
        if len(columns) < 2:
            return top + note("Nobody has recorded a run yet.")
        up.options = {name: it.heading for name, it in columns.items()}
        across.options = {name: it.heading for name, it in columns.items() if not it.kinds}
        showing = lesson.assignment.lesson, labs[lab.value].item.id
        if showing != self._showing or not {up.value, across.value} <= columns.keys():
            varied = [name for name in columns if len({run.get(name) for run in rows}) > 1]
            first = [name for name in [*_slope(*showing), *varied, *columns] if name in columns]
            across.value = next(name for name in first if name in across.options)
            up.value = next(name for name in first if name != across.value)
            self._showing = showing
        x, y = columns[across.value], columns[up.value]
        rows = [run for run in rows if x.name in run and y.name in run]
        count = f"{counted(len(rows), 'run')} by {counted(len(tables), 'pupil')}."
        plot = _by_kind(rows, x, y) if y.kinds and rows else scatter(rows, x, y).html()
        return top + row(up, across) + plot + note(count)


def _holds(column: Column, value: object) -> bool:
    if column.places is None:
        return value in column.kinds
    return isinstance(value, int | float) and abs(value) < _LARGEST


def _by_kind(rows: Sequence[Row], x: Column, y: Column) -> Markup:
    """A row of dots for each kind, with its mean. Kinds have no order, so no line is fitted."""
    every = {kind: [float(run[x.name]) for run in rows if run[y.name] == kind] for kind in y.kinds}
    groups = {f"{kind}\nmean {figure(fmean(it))}": it for kind, it in every.items() if it}
    across = Axis.round(x.heading, [0, *(float(run[x.name]) for run in rows)])
    plot = Plot(across, Axis.rows(list(groups)), 210)
    for n, values in enumerate(groups.values()):
        plot.dots([(value, n) for value in values], f"{BLUE}99", size=4)
    means = [(fmean(values), n) for n, values in enumerate(groups.values())]
    plot.dots(means, RED, "bar", 10, "mean")
    return plot.illustration(f"{x.heading}: {'; '.join(groups)}.".replace("\n", ", ")).html()


def _slope(lesson: str, lab: str) -> list[str]:
    makers = built_in(lesson).exercises.values() if lesson in LESSONS else ()
    return [c.name for s in makers if isinstance(s, Slope) and s.lab == lab for c in (s.x, s.y)]


def _columns(names: list[str]) -> dict[str, Column]:
    """Work keeps only the columns' names. The lab that has most of them gives labels and units."""
    from bowling_nb.widgets.labs.aim_lab import AimLab  # These bring their engines.
    from bowling_nb.widgets.labs.collision_lab import CollisionLab
    from bowling_nb.widgets.labs.lane_lab import LaneLab
    from bowling_nb.widgets.labs.video_lab import VideoLab

    labs = ({c.name: c for c in lab.columns} for lab in (AimLab, CollisionLab, LaneLab, VideoLab))
    known = max(labs, key=lambda columns: len(columns.keys() & names))
    return {name: known[name] for name in names if name in known}
