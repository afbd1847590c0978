"""What every widget is: markup, controls, and a page that Python describes after each request.

The browser holds no state that matters. It sends one request at a time, `{"action": name, ...}`,
which calls `_do_<name>`. All that it shows is in synced traits, so a reload or a second view
needs no help from the kernel.
"""

from __future__ import annotations

import logging
import uuid
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, ClassVar

from anywidget import AnyWidget
from markupsafe import Markup, escape
from traitlets import Dict, Unicode

from bowling_nb.drawing.html import each
from bowling_nb.errors import BowlingError, quote
from bowling_nb.widgets.base import assets, reruns
from bowling_nb.widgets.base.controls import Control
from bowling_nb.widgets.base.kit import SHARED_STYLES, kit

Message = Mapping[str, Any]

SECONDS_PER_TURN = 0.3  # Of long work: short, so that Stop works and other widgets get a turn.
_REQUESTS_REMEMBERED = 64


@dataclass
class Page:
    """Everything that a widget shows outside its canvas."""

    slots: Mapping[str, str] = field(default_factory=dict)  # `Markup`, or text to be escaped.
    status: str = ""  # Plain text, shown and announced.
    disabled: Collection[str] = ()  # Names of controls, and actions of buttons.
    again: str = ""  # An action that the browser sends at once: long work goes in short turns.
    data: Mapping[str, object] = field(default_factory=dict)  # For the widget's own script.


class Panel(AnyWidget):
    """A widget without a canvas. A subclass ends its `__init__` with `_publish`, which opens it."""

    _script: ClassVar[str] = "base/panel.js"
    _styles: ClassVar[tuple[str, ...]] = ()

    takes_snapshots: ClassVar[bool] = True  # For a saved notebook. The pupil's page has none.

    _esm = Unicode(assets.read("base/kit.js")).tag(sync=True)
    _anywidget_id = Unicode(__name__).tag(sync=True)
    _kit = Dict().tag(sync=True)
    _id = Unicode().tag(sync=True)
    _markup = Unicode().tag(sync=True)
    _values = Dict().tag(sync=True)
    _page = Dict().tag(sync=True)
    _reply = Dict().tag(sync=True)
    _veil = Unicode().tag(sync=True)  # Words that cover a widget which would tell too much.

    def __init__(
        self, markup: str, controls: Sequence[Control[Any]] = (), **traits: object
    ) -> None:
        parts = {"id": kit().model_id, "script": self._script, "styles": self._all_styles}
        self._controls = {control.name: control for control in controls}
        self._answered: deque[dict[str, str]] = deque(maxlen=_REQUESTS_REMEMBERED)
        self._one_at_a_time = RLock()  # ipykernel 7 may serve each browser tab on its own thread.
        name = uuid.uuid4().hex
        super().__init__(model_id=name, _id=name, _kit=parts, _markup=markup, **traits)
        self.on_msg(self._receive)
        reruns.claim(self)

    @property
    def _all_styles(self) -> list[str]:
        return [*SHARED_STYLES, *self._styles]

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds one that is already here, which would cost a new class for each widget."""
        if new := {name: trait for name, trait in traits.items() if not self.has_trait(name)}:
            super().add_traits(**new)

    def open(self) -> None:
        """Wait for the first page, so that the browser gets the whole widget in one message."""
        if self._page:
            super().open()

    def _describe(self) -> Page:
        """What to show now."""
        raise NotImplementedError

    def _changed(self, names: Collection[str]) -> None:
        """Respond to new values of these controls. A `BowlingError` puts the old ones back."""

    def _publish(self) -> None:
        page, is_first = self._describe(), not self._page
        with self.hold_sync():
            self._values = {name: control.value for name, control in self._controls.items()}
            slots = {name: escape(filling) for name, filling in page.slots.items()}
            self._page = vars(page) | {"slots": slots, "disabled": sorted(page.disabled)}
        if is_first:
            self.open()

    def _do_set(self, message: Message) -> None:
        values = message.get("values")
        if not isinstance(values, dict) or not values.keys() <= self._controls.keys():
            raise BowlingError(f"The browser set controls that do not exist: {quote(values)}.")
        checked = {name: self._controls[name].check(value) for name, value in values.items()}
        before = {name: self._controls[name].value for name in checked}
        try:
            self._assign(checked)
            self._changed(checked.keys())
        except BowlingError:
            self._assign(before)
            raise

    def _assign(self, values: Message) -> None:
        for name, value in values.items():
            self._controls[name].value = value

    def _receive(self, _: object, content: object, buffers: Sequence[memoryview]) -> None:
        message = {**content, "buffers": buffers} if isinstance(content, dict) else {}
        request = message.get("id") if isinstance(message.get("id"), str) else ""
        with self._one_at_a_time, self.hold_sync():
            earlier = [reply for reply in self._answered if request and reply["id"] == request]
            if not earlier:
                reply = {"id": str(request), "error": self._act(message)}
                self._answered.append(reply)
            elif message.get("retry"):  # The browser missed the answer, so give it again.
                reply = earlier[0]
            else:
                reply = earlier[0] | {"error": "That message came twice. It counts only once."}
            # The count makes every reply a change, which is what gets it sent.
            self._reply = reply | {"count": self._reply.get("count", 0) + 1}

    def _act(self, message: Message) -> str:
        """Carry out a request, and return what went wrong, if anything did."""
        try:
            name = message.get("action")
            action = getattr(self, f"_do_{name}", None) if isinstance(name, str) else None
            if action is None:
                raise BowlingError(
                    f"The browser sent a message with no known action: {quote(name)}."
                )
            try:
                action(message)
            finally:  # Even a request that fails half-way leaves the page true to the engine.
                self._publish()
        except BowlingError as error:
            return str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A widget could not carry out a request")
            return f"Something went wrong inside bowling_nb: {error!r}. You can carry on."
        return ""

    def _snapshot(self) -> dict[str, object]:
        """What stands in for the widget in a saved or exported notebook, by MIME type."""
        page = self._describe()
        body = each(Markup("<div>{}</div>"), page.slots.values())
        html = Markup('<style>{}</style><div class="bowling bn-snapshot">{}<p>{}</p></div>')
        css = Markup("".join(map(assets.read, self._all_styles)))  # noqa: S704
        return {"text/html": html.format(css, body, page.status)}

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        reruns.claim(self)
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | (
            self._snapshot() if self.takes_snapshots and not self._veil else {}
        ), metadata

    def close(self) -> None:
        """Remove the widget from every view, and release all that it holds."""
        if self.comm is not None:
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in Jupyter to use it>"
