"""The seat of a kernel that runs in the visitor's browser."""

from bowling_nb.course.sitting import Sitting
from bowling_nb.widgets.lesson.seat import PageSeat


class SiteSeat(PageSeat):
    """This kernel's disk goes with the tab, so the browser's storage holds the only copy."""

    def store(self, sitting: Sitting) -> None:
        return None
