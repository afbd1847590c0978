"""Long simulations: behind a button, or in a cell, and either way with a progress bar."""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

from bowling_nb.drawing.html import authored, tag
from bowling_nb.errors import check_iterable, check_whole
from bowling_nb.widgets.base.controls import MESSAGES, button, row, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Page, Panel

Trial = TypeVar("Trial")


def progress(trials: Iterable[Trial], total: int) -> Iterator[Trial]:
    """Pass on `trials`, of which there are `total`, under a progress bar."""
    check_iterable("trials", trials, "something to loop over, such as range(20)")
    return _under_a_bar(trials, check_whole("total", total, 0, 10**9))


def _under_a_bar(trials: Iterable[Trial], total: int) -> Iterator[Trial]:
    display_id = uuid.uuid4().hex

    def draw(done: int, update: bool = True) -> None:
        bar = {"text/html": _bar(done, total), "text/plain": f"{done:,} of {total:,}"}
        if get_ipython():  # Outside Jupyter there is nowhere to draw.
            display(bar, raw=True, display_id=display_id, update=update)

    draw(0, update=False)
    drawn, done = time.monotonic(), 0
    for done, trial in enumerate(trials, 1):
        yield trial
        if time.monotonic() - drawn > SECONDS_PER_TURN:
            draw(done)
            drawn = time.monotonic()
    draw(done)


class Experiment(Panel, Generic[Trial]):
    """A button that runs `trials()`, of which there are `total`, and shows `report(results)`.

    The report is HTML. Stopping early reports on the trials so far.
    """

    def __init__(
        self,
        label: str,
        trials: Callable[[], Iterable[Trial]],
        total: int,
        report: Callable[[Sequence[Trial]], str],
    ) -> None:
        self._trials, self._total, self._report = trials, total, report
        self._running: Iterator[Trial] | None = None
        self._results: list[Trial] = []
        self._findings, self._done = "", 0
        buttons = row(button("run", label, main=True), button("stop", "Stop"), slot("bar"))
        super().__init__(tag("div.bn-stack", buttons, MESSAGES, slot("findings")))
        self._publish()

    def _do_run(self, message: Message) -> None:
        self._running, self._results, self._findings = iter(self._trials()), [], ""

    def _do_continue(self, message: Message) -> None:
        if self._running is None:
            return
        deadline = time.monotonic() + SECONDS_PER_TURN
        for trial in self._running:
            self._results.append(trial)
            if time.monotonic() > deadline:
                return
        self._do_stop(message)

    def _do_stop(self, message: Message) -> None:
        self._running = None
        self._findings = authored(self._report(self._results)) if self._results else ""
        self._done = len(self._results)

    def _state_to_keep(self) -> dict[str, Any] | None:
        return {"findings": self._findings, "done": self._done} if self._findings else None

    def _resume(self, state: Message) -> None:
        """The report goes back only to the browser that kept it, and is no part of the work."""
        self._running, self._done = None, check_whole("done", state.get("done", 0), 0, self._total)
        self._findings = authored(str(state.get("findings", "")))

    def _describe(self) -> Page:
        running = self._running is not None
        done = len(self._results) if running else self._done
        if running:
            status = "Running…"
        elif done:
            status = "Finished." if done >= self._total else f"Stopped after {done:,}."
        else:
            status = ""
        return Page(
            slots={
                "bar": _bar(done, self._total) if running or done else "",
                "findings": self._findings,
            },
            status=status,
            disabled=["run" if running else "stop"],
            again="continue" if running else "",
        )


def _bar(done: int, total: int) -> Markup:
    bar = Markup('<progress max="{1}" value="{0}" aria-label="Progress"></progress> {0:,} of {1:,}')
    return bar.format(done, total)
