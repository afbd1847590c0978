"""Where a kernel's lessons are being done: in a notebook, on the pupil's page, or in a class."""

import os
from collections.abc import Callable
from pathlib import Path

from bowling_nb.course.sitting import Sitting, Store
from bowling_nb.course.work import Work


class Seat:
    """A notebook on the user's own Jupyter. A page seats its kernel with `take` before any cell."""

    on_page = False  # The page shows the desk itself, and the lesson is only what its cells ask.
    in_class = False  # The name is the teacher's to change.

    def __init__(self) -> None:
        self.desk: Callable[[], object] = lambda: None  # That of the latest lesson.
        self.shelf = browser_shelf()

    def admit(self, sitting: Sitting) -> None:
        """A lesson has begun, with no view yet."""

    def store(self) -> Store | None:
        """Where work goes once a browser shows the lesson."""
        from jupyter_core.paths import jupyter_data_dir

        from bowling_nb.course.store import OwnDisk

        return OwnDisk(Path(jupyter_data_dir(), "bowling_nb", "work.sqlite"))

    def take_in(self, sitting: Sitting, work: Work) -> None:
        """A copy of some work has come from the browser."""
        sitting.resume(work)


class PageSeat(Seat):
    """The pupil's page."""

    on_page = True


def browser_shelf() -> str:
    """What keeps apart, in one browser, the accounts of a hub. Binder's last only one visit."""
    return "" if "BINDER_REQUEST" in os.environ else os.environ.get("JUPYTERHUB_USER", "")


_taken = Seat()


def take(seat: Seat) -> None:
    """From now on, lessons in this kernel are done here."""
    global _taken
    _taken = seat


def taken() -> Seat:
    """Where lessons in this kernel are done."""
    return _taken
