"""Where a kernel's lessons are being done: in a notebook, on the pupil's page, or in a class."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

from bowling_nb.course.session import LessonSession, Store
from bowling_nb.course.work import Work
from bowling_nb.errors import BowlingError


class Environment:
    """A notebook on the user's own Jupyter. A page calls `take` before any of its cells."""

    on_page = False  # The page shows the work panel, and the lesson is only what its cells ask.
    in_class = False  # The name is the teacher's to change.

    def __init__(self) -> None:
        self.lesson = ""  # The latest to begin.
        self.work_panel: Callable[[], object] = lambda: None  # For the page to show.
        self.storage_scope = storage_scope()

    def admit(self, session: LessonSession) -> None:
        """A lesson has begun, with no view yet."""

    def store(self, session: LessonSession) -> Store | None:
        """Where work goes once a browser shows the lesson."""
        if self.in_class:  # A class's work belongs in its book, and a preview's nowhere.
            return None
        from jupyter_core.paths import jupyter_data_dir

        from bowling_nb.course.store import OwnDisk

        return OwnDisk(Path(jupyter_data_dir(), "bowling_nb", "work.sqlite"))

    def class_games(self) -> list[str]:
        """In a class, the codes of everyone's games. There a board may show nothing else."""
        return []

    def fetch_news(self, session: LessonSession) -> None:
        """In a class, the teacher may have marked some work, or changed its pupil's name."""

    def finish_page(self) -> object:
        """A page's last cell, which shows the lesson's work panel."""
        return self.work_panel()

    def take_in(self, session: LessonSession, work: Work) -> None:
        """A copy of some work has come from the browser."""
        session.resume(work)


class PageEnvironment(Environment):
    """The pupil's page."""

    on_page = True

    def __init__(self) -> None:
        super().__init__()
        if shell := get_ipython():
            shell.set_custom_exc((Exception,), lambda _, kind, error, *a, **k: self._show(error))

    def explain(self, error: Exception) -> str:
        """What stands in place of a cell that failed."""
        return str(error) if isinstance(error, BowlingError) else f"{type(error).__name__}: {error}"

    def _show(self, error: Exception) -> None:
        slip = Markup('<p class="bn-slip">This part of the lesson has a mistake. {}</p>')
        display({"text/html": slip.format(self.explain(error))}, raw=True)


def opens_a_lesson(cells: Iterable[str]) -> bool:
    return any(re.search(r"\b(new_)?lesson\s*\(", code) for code in cells)


def storage_scope() -> str:
    """What keeps apart, in one browser, the accounts of a hub. Binder's last only one visit."""
    return "" if "BINDER_REQUEST" in os.environ else os.environ.get("JUPYTERHUB_USER", "")


_taken = Environment()


def take(environment: Environment) -> None:
    """From now on, lessons in this kernel are done here."""
    from bowling_nb.widgets.base.panel import Panel  # The server needs this file, and no widget.

    global _taken
    _taken, Panel.takes_snapshots = environment, not environment.on_page


def taken() -> Environment:
    """Where lessons in this kernel are done."""
    return _taken
