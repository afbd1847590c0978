"""What ties a lab or a game to a pupil's work, and to the predictions that it settles."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bowling_nb.course.events import Item, text_of
from bowling_nb.course.plan import digest
from bowling_nb.course.work import seed_key
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.panel import UNASKED, Panel
from bowling_nb.widgets.base.place import Place
from bowling_nb.widgets.labs.recorder import Recorder
from bowling_nb.widgets.lesson.cards import LessonContext

_COVER = "Make your prediction first. Then this opens."


class Attachment:
    """A lab's `table` and a game's `finished` are saved. Any widget can settle a prediction."""

    def __init__(
        self, context: LessonContext, widget: Panel, name: str, settles: Sequence[str]
    ) -> None:
        self._context, self._session = context, context.session
        self._widget, self._name, self._settles = widget, name, settles
        self._work = self._session.work  # As it was when last followed.
        title = name.replace("_", " ").capitalize()
        self._records = isinstance(widget, Recorder) and "record" not in widget.hide
        if isinstance(widget, Recorder) and widget._scripted:  # So far, code has only set it up.
            widget._scripted, widget._made_with = False, repr(widget._values)
        if self._records:
            self._session.outline([Item("lab", name, title)])
            if rows := self._table:  # Recorded before it was attached.
                self._session.record(name, self._session.work.table(name) + rows)
            widget.observe(self._recorded, "table")
        if widget.has_trait("finished"):
            self._session.outline([Item("game", name, title)])
            widget.observe(self._finished, "finished")
        widget._place = self._place
        widget.on_msg(self._used)
        self._session.listen(self._follow, widget._on_close)
        self._follow()

    @property
    def _table(self) -> list[Any]:
        return list(getattr(self._widget, "table"))  # noqa: B009

    def _place(self) -> Place:
        place = self._context.place("widget", self._name)
        return place._replace(holds=partial(self._session.has_recorded, self._name))

    def _unguessed(self) -> bool:
        work = self._session.work
        asked = [name for name in self._settles if self._session.lists("prediction", name)]
        return any(not work.of(name, "guess", "settled") for name in asked)

    def _follow(self) -> None:
        self._widget._veil = _COVER if self._unguessed() else ""
        if self._records:
            # Each pupil has measuring errors of their own.
            self._widget.set_trait("seed", int(digest(seed_key(self._session.work.seed)), 16))
            stored = self._session.work.table(self._name)
            if list(map(text_of, stored)) != list(map(text_of, self._table)):
                with suppress(BowlingError):  # Two copies' runs together can overfill a lab.
                    self._widget.set_trait("table", stored)
        before, self._work = self._work, self._session.work
        is_same = self._work.is_by(before.pupil) or self._work.started == before.started
        if before.pupil and not is_same:
            self._widget._start_over()
        self._widget._publish_keeping()

    def _used(self, _: object, request: Any, buffers: object) -> None:
        self._context.open_work_panel()
        if isinstance(request, dict) and request.get("action") not in UNASKED:
            self._settle()

    def _settle(self) -> None:
        if getattr(self._widget, "revealed", True) and not self._unguessed():
            for name in self._settles:
                self._session.settle(name)

    def _recorded(self, change: Any) -> None:
        stored = self._session.work.table(self._name)
        if list(map(text_of, stored)) != list(map(text_of, change.new)):
            try:
                self._session.record(self._name, change.new, self._widget._request_id)
            except BowlingError:
                self._follow()  # The lab must not show a run that the work does not hold.
                raise
            self._settle()

    def _finished(self, change: Any) -> None:
        for code in change.new:
            if code not in change.old:
                self._session.finish(self._name, code)
