"""Runs a notebook's cells out of sight, to learn its lesson as a pupil's page would have it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import FrameType
from typing import NamedTuple

import comm
from IPython.core.getipython import get_ipython
from IPython.utils.capture import capture_output
from ipywidgets.widgets.widget import _instances

from bowling_nb.course.plan import Plan
from bowling_nb.course.session import LessonSession
from bowling_nb.course.time_limit import time_limit
from bowling_nb.course.work import Work
from bowling_nb.errors import BowlingError, quote
from bowling_nb.widgets.base.asset_bundle import asset_bundle
from bowling_nb.widgets.lesson import environment

MOST_SECONDS = 10
_FILE = "<the notebook>"


class Survey(NamedTuple):
    plan: Plan | None  # None if it opens no lesson.
    work: Work | None  # With no events, and every part listed.
    slips: list[str]  # For the teacher.


class _Surveyor(environment.Environment):
    on_page = in_class = True

    def __init__(self) -> None:
        super().__init__()
        self.sessions: list[LessonSession] = []

    def admit(self, session: LessonSession) -> None:
        self.sessions.append(session)


@lru_cache(maxsize=64)
def survey(cells: tuple[str, ...]) -> Survey:
    """A slip in one cell does not stop the rest, as on the page."""
    if not environment.opens_a_lesson(cells):  # It may do anything, and nobody has asked for it.
        return Survey(None, None, [])
    surveyor, slips, names, shell = _Surveyor(), [], {"__name__": "__main__"}, get_ipython()
    too_slow = TimeoutError(f"It was still running after {MOST_SECONDS} seconds.")
    with _out_of_sight(surveyor), time_limit(MOST_SECONDS, time.monotonic, _is_notebooks, too_slow):
        for code in cells:
            try:
                exec(compile(shell.transform_cell(code) if shell else code, _FILE, "exec"), names)
            except (Exception, SystemExit) as error:
                is_ours = isinstance(error, (BowlingError, TimeoutError))
                cause = str(error) if is_ours else f"{type(error).__name__}: {error}"
                slips.append(
                    f"In the cell that begins {quote(code.strip().splitlines()[0])}: {cause}"
                )
                if isinstance(error, TimeoutError):
                    break
    last: Sequence[LessonSession] = surveyor.sessions[-1:]
    return Survey(last[0].plan, last[0].work, slips) if last else Survey(None, None, slips)


@contextmanager
def _out_of_sight(surveyor: _Surveyor) -> Iterator[None]:
    """No widget that is made reaches a browser, or outlasts the survey."""
    asset_bundle()
    before, widgets, create = environment.taken(), set(_instances), comm.create_comm
    comm.create_comm = lambda *_, **keys: comm.DummyComm(**keys)
    environment.take(surveyor)
    try:
        with capture_output():
            yield
    finally:
        for widget in [widget for id, widget in _instances.items() if id not in widgets]:
            widget.close()
        comm.create_comm = create
        environment.take(before)


def _is_notebooks(frame: FrameType) -> bool:
    return frame.f_code.co_filename == _FILE
