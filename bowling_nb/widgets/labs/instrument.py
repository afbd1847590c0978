"""A lab that measures runs of one of our engines, and shows each as a film."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from bowling_nb.drawing.html import join, tag
from bowling_nb.drawing.shapes import Picture, Shape
from bowling_nb.widgets.base.controls import MESSAGES, Control, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import Stage, surface, transport
from bowling_nb.widgets.labs import graph
from bowling_nb.widgets.labs.lab import Setting, bench
from bowling_nb.widgets.labs.recorder import Recorder
from bowling_nb.words import counted

# Reads a true value off an instrument whose error has this standard deviation.
Gauge = Callable[[float, float], float]

_PARTS = ("readings", "working", "record", "plot")  # What else `hide` can name.
_FRAMES_PER_SECOND = 60
_PATHS_KEPT = 6


class Handle(NamedTuple):
    """A point of the picture that can be dragged, to move the slider of this name."""

    name: str
    label: str
    x: float
    y: float
    dx: float = 0  # How far it goes when the slider's value grows by one.
    dy: float = 0


class Instrument(Recorder, Stage):
    """A subclass gives its columns and draws its runs, and ends its `__init__` with `_start`."""

    _script: ClassVar[str] = "labs/handles.js"
    _transport: ClassVar[tuple[str, str]]  # The words on the button, and on the scrubber.

    measuring_error = Setting[bool]()

    def __init__(
        self,
        size: tuple[int, int],
        description: str,
        controls: Sequence[Control[Any]],
        hide: Collection[str],
        revealed: bool,
    ) -> None:
        self._kept: deque[tuple[Any, Shape]] = deque(maxlen=_PATHS_KEPT)
        self._error = Toggle("measuring_error", "Measuring error", False)
        names = [it.name for it in (*controls, self._error)]
        self._open_table([*names, *(c.name for c in self.columns), *_PARTS], hide, revealed)
        inputs = [slot("controls", "bn-stack"), slot("record"), slot("count", "bn-note")]
        top = bench(
            type(self).__name__.lower(),
            surface(description),
            [transport(*self._transport), *inputs],
            [MESSAGES, slot("readings", "bn-stack")],
        )
        markup = tag("div.bn-instrument", top, tag("div.bn-columns.bn-data", graph.MARKUP))
        super().__init__(size, markup, [*controls, self._error, *self._graph.controls])

    def _run(self, names: Collection[str]) -> None:
        """Work out the run that the controls describe. These ones have changed."""
        raise NotImplementedError

    def _still(self, results: bool) -> Picture:
        """The run at a glance, or only how it starts."""
        raise NotImplementedError

    def _still_is_end(self) -> bool:
        """Is the still, with its results, the film's last frame?"""
        return False

    def _frames(self, suspense: bool) -> Sequence[Picture]:
        """The run as a film. With `suspense`, no frame shows what is still to come."""
        raise NotImplementedError

    def _inputs(self) -> list[object]:
        """The controls, laid out with `_shown`."""
        raise NotImplementedError

    def _readings(self) -> tuple[str, Markup]:
        """What happened, in a sentence and in figures."""
        raise NotImplementedError

    def _measure(self, gauge: Gauge) -> Mapping[str, float | str | None]:
        """The run's value for each column, or None where it has none."""
        raise NotImplementedError

    def _handles(self) -> list[Handle]:
        """Where they are on the run that the controls describe."""
        raise NotImplementedError

    def _disabled(self) -> list[str]:
        return [] if self._kept else ["clear"]

    def _keep(self, run: object, path: Shape) -> None:
        """Leave a run's path on the picture, to compare others with."""
        if all(run != kept for kept, _ in self._kept):
            self._kept.append((run, path))
        self._draw()

    def _do_clear(self, message: Message) -> None:
        self._kept.clear()
        self._draw()

    def _do_record(self, message: Message) -> None:
        # Seeded by the runs so far, so that a repeat differs and a restored table carries on.
        luck, on = Random(f"{self.seed} {self.table}"), self._error.value
        self._add_run(self._measure(lambda true, error: luck.gauss(true, error) if on else true))

    def _resume(self, state: Message) -> None:
        self._kept.clear()
        super()._resume(state)

    def _do_film(self, message: Message) -> None:
        if self.revealed:
            stop = -1 if self._still_is_end() else 0
            self._load(self._frames(suspense=False), _FRAMES_PER_SECOND, stop=stop)
        else:
            frames = self._frames(suspense=True)
            self._load(frames, _FRAMES_PER_SECOND, play=True, reveal=len(frames) - 1)
            self._state["revealed"] = True

    def _start(self) -> None:
        self._changed(self._controls)
        self._publish()

    def _changed(self, names: Collection[str]) -> None:
        self._graph.changed(names, self.table)
        if set(names) - {it.name for it in (self._error, *self._graph.controls)}:
            self._run(names)
            self._draw()

    def _draw(self) -> None:
        self._show(self._still(self.revealed))

    def _shown(self, *controls: Control[Any]) -> Markup:
        return join(control for control in controls if control.name not in self.hide)

    def _describe(self) -> Page:
        table, hide, recording = self.table, self.hide, "record" not in self.hide
        if not self.revealed:
            status, readings = f"Press {self._transport[0]} to see what happens.", Markup()
        else:
            status, readings = ("", Markup()) if "readings" in hide else self._readings()
        count = f"{counted(len(table), 'run')} recorded."
        buttons = [button("record", "Record"), self._shown(self._error)]
        if "plot" not in hide:
            buttons.append(Markup("<i data-plots hidden></i>"))
        if self._removed:
            buttons.append(button("put_back", "Put back the run"))
        handles = [
            handle._asdict() | {"value": self._controls[handle.name].value}
            for handle in self._handles()
            if handle.name not in hide
        ]
        at_end = self.revealed and self._still_is_end()
        return Page(
            slots={
                "controls": join(self._inputs()),
                "record": row(*buttons) if recording else "",
                "count": count if table and recording else "",
                "readings": readings,
                **self._graph.slots(table, hide),
            },
            status=status,
            disabled=[*self._disabled(), *["record"] * (not self.revealed)],
            data={"basis": self._run_ids(), "handles": handles, "atEnd": at_end},
        )
