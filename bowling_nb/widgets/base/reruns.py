"""Closes the widgets that a cell leaves behind when it is run again.

Jupyter keeps every widget, and its canvases, until somebody closes it. Here a widget belongs to
the cells that made it or showed it, and is closed once each of them has run again without it.
"""

from functools import cache
from typing import Protocol
from weakref import WeakSet

from IPython.core.getipython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell


class Closable(Protocol):
    def close(self) -> None: ...


_of_cell: dict[str, WeakSet[Closable]] = {}
_of_this_run: WeakSet[Closable] = WeakSet()


def claim(widget: Closable) -> None:
    """Note that the running cell uses `widget`."""
    if shell := get_ipython():
        _watch_cells(shell)
    _of_this_run.add(widget)


@cache
def _watch_cells(shell: InteractiveShell) -> None:
    shell.events.register("pre_run_cell", lambda info: _of_this_run.clear())
    shell.events.register("post_run_cell", _cell_ran)


def _cell_ran(result: ExecutionResult | None) -> None:
    if result and result.info and (cell := result.info.cell_id):
        before, _of_cell[cell] = _of_cell.get(cell, ()), _of_this_run.copy()
        for widget in set(before).difference(*_of_cell.values()):
            widget.close()
