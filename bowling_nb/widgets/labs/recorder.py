"""A lab that records runs in a table, and plots them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar

from bowling_nb.drawing.scatter import Column, Straight
from bowling_nb.errors import (
    BowlingError,
    check_flag,
    check_number,
    check_seed,
    quote,
)
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.base.place import shortened
from bowling_nb.widgets.labs import graph, runs
from bowling_nb.widgets.labs.lab import Lab, Setting, check_hidden


class Recorder(Lab):
    """A subclass gives its columns, and calls `_open_table` before `Panel.__init__`."""

    columns: ClassVar[tuple[Column, ...]]  # What a row of `table` can hold.
    _first_plot: ClassVar[tuple[str, str]]
    _kept_actions: tuple[str, ...] = ("record", "remove", "put_back")

    table = Setting[runs.Table]()  # A dict for each recorded run. Reading it gives a copy.
    revealed = Setting[bool]()  # While it is false no result shows. Playing the film makes it true.
    hide = Setting[tuple[str, ...]]()  # Controls, columns and parts to leave out, by name.
    seed = Setting[int]()  # Of the measuring error.
    plot_x = Setting[str]()
    plot_y = Setting[str]()
    line = Setting[Straight | None]()  # The pupil's, once they have moved it. It is read-only.

    def _open_table(self, hideable: Sequence[str], hide: Collection[str], revealed: bool) -> None:
        self._graph = graph.Graph(self.columns, *self._first_plot)
        self._removed: runs.Table = []  # The latest is last.
        self._checks: dict[str, Callable[[Any], Any]] = {
            "table": runs.check_table,
            "revealed": lambda value: check_flag("revealed", value),
            "hide": lambda value: check_hidden(value, hideable),
            "seed": check_seed,
        }
        state = {"table": [], "revealed": revealed, "hide": hide, "seed": 0}
        self._state: dict[str, Any] = {name: self._checks[name](it) for name, it in state.items()}

    def _draw(self) -> None:
        """Bring up to date whatever is not part of the page."""

    def record(self) -> None:
        """Add the run that the lab is set to, as a row of `table`."""
        self._scripted = True
        with self._changing():
            self._do_record({})

    def _do_record(self, message: Message) -> None:
        raise NotImplementedError

    def _add_run(self, values: Mapping[str, float | str | None]) -> None:
        run = {
            column.name: value if isinstance(value, str) else round(value, column.places) + 0
            for column in self.columns
            if (value := values[column.name]) is not None
        }
        self._state["table"] = runs.check_table([*self.table, run])

    def _do_remove(self, message: Message) -> None:
        """The run that the user saw under that number: others may have gone since."""
        present, number = self._run_ids(), str(message.get("value"))
        seen = basis if isinstance(basis := message.get("basis"), list) else present
        if number not in map(str, range(1, len(seen) + 1)) or seen[int(number) - 1] not in present:
            raise BowlingError(f"There is no run {quote(message.get('value'))}.")
        at = int(number) - 1 if seen == present else present.index(seen[int(number) - 1])
        self._removed.append(self._state["table"].pop(at))

    def _do_put_back(self, message: Message) -> None:
        self._state["table"] = runs.check_table([*self.table, *self._removed[-1:]])
        del self._removed[-1:]

    def _run_ids(self) -> list[str]:
        return [shortened(run) for run in self._state["table"]]

    def _state_to_keep(self) -> dict[str, Any]:
        ends = ("line_left", "line_right")  # They follow the line, on axes that the runs set.
        return {
            "values": {name: it.value for name, it in self._controls.items() if name not in ends},
            "revealed": self.revealed,
            "line": self._graph.line,
            "table": [] if self._place().in_work else self.table,
            "removed": self._removed[-1:],
        }

    def _resume(self, state: Message) -> None:
        self._state["revealed"] = state.get("revealed") is True
        self._state["table"] = self.table or runs.check_table(state.get("table"))
        self._removed = runs.check_table(state.get("removed"))
        super()._resume(state)
        self._draw()
        self._graph.line = None
        if isinstance(line := state.get("line"), list) and len(line) == 2:
            self._graph.line = Straight(*(check_number("line", n, -1e12, 1e12) for n in line))

    def _read(self, name: str) -> object:
        if name == "table":
            return [dict(run) for run in self._state[name]]
        if name == "line":
            return self._graph.line
        return self._state[name] if name in self._state else super()._read(name)

    def _write(self, name: str, value: object) -> None:
        if name == "line":
            raise BowlingError("line can only be moved by its ends, on the plot.")
        if name not in self._state:
            return super()._write(name, value)
        before, self._state[name] = self._state[name], self._checks[name](value)
        if name not in ("table", "seed") and self._state[name] != before:
            self._draw()
        return None
