"""What every widget is: markup, controls, and a page that Python describes after each request.

The browser sends one request at a time, `{"action": name, ...}`, which calls `_do_<name>`. All
that it shows is in synced traits, so a reload or a second view needs no help from the kernel. In
case the kernel is lost, outbox.js stores the requests and the state that the widget says to keep.
"""

from __future__ import annotations

import json
import logging
import uuid
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from threading import RLock
from typing import Any, ClassVar

from anywidget import AnyWidget
from markupsafe import Markup, escape
from traitlets import Dict, Unicode

from bowling_nb.drawing.html import each
from bowling_nb.errors import BowlingError, NotYet, quote
from bowling_nb.widgets.base import assets, reruns
from bowling_nb.widgets.base.asset_bundle import SHARED_STYLES, asset_bundle
from bowling_nb.widgets.base.controls import Control
from bowling_nb.widgets.base.place import Place, in_this_cell, shortened

Message = Mapping[str, Any]

SECONDS_PER_TURN = 0.3  # Of long work: short, so that Stop works and other widgets get a turn.
UNASKED = ("resume", "recall")  # Requests that a browser makes with no word from its user.
_REQUESTS_REMEMBERED = 64


@dataclass
class Page:
    """Everything that a widget shows outside its canvas."""

    slots: Mapping[str, object] = field(default_factory=dict)  # `Markup`, a control, or plain text.
    status: str = ""  # Plain text, shown and announced.
    disabled: Collection[str] = ()  # Names of controls, and actions of buttons.
    again: str = ""  # An action that the browser sends at once: long work goes in short turns.
    data: Mapping[str, object] = field(default_factory=dict)  # For the widget's own script.


class Panel(AnyWidget):
    """A widget without a canvas. A subclass ends its `__init__` with `_publish`, which opens it."""

    _script: ClassVar[str] = "base/panel.js"
    _styles: ClassVar[tuple[str, ...]] = ()
    _kept_actions: tuple[str, ...] = ()  # Each must count once, however often it comes.

    takes_snapshots: ClassVar[bool] = True  # For a saved notebook. The pupil's page has none.

    _esm = Unicode(assets.read("base/asset_bundle.js")).tag(sync=True)
    _anywidget_id = Unicode(__name__).tag(sync=True)
    _bundle = Dict().tag(sync=True)
    _id = Unicode().tag(sync=True)
    _markup = Unicode().tag(sync=True)
    _values = Dict().tag(sync=True)
    _page = Dict().tag(sync=True)
    _reply = Dict().tag(sync=True)
    _keeping = Dict().tag(sync=True)
    _veil = Unicode().tag(sync=True)  # Words that cover a widget which would tell too much.

    def __init__(
        self, markup: str, controls: Sequence[Control[Any]] = (), **traits: object
    ) -> None:
        parts = {"id": asset_bundle().model_id, "script": self._script, "styles": self._all_styles}
        self._controls = {control.name: control for control in controls}
        self._request: Message = {}  # The one that is being carried out.
        self._made_in = in_this_cell(type(self).__name__)
        self._made_with = ""  # Its arguments: with others, it is another widget.
        self._place: Callable[[], Place] = self._place_in_cell
        self._used_in: str | None = None  # The place in which a user last did something.
        self._unused = "{}"  # Its `_state_to_keep` before that, as JSON.
        self._scripted = False  # Code has driven it, and must find it as it left it.
        self._answered: deque[dict[str, Any]] = deque(maxlen=_REQUESTS_REMEMBERED)
        self._one_at_a_time = RLock()  # ipykernel 7 may serve each browser tab on its own thread.
        self._on_close = ExitStack()  # What it must let go of.
        name = uuid.uuid4().hex
        super().__init__(model_id=name, _id=name, _bundle=parts, _markup=markup, **traits)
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

    def _kept_controls(self) -> Collection[str]:
        """Those whose edits the browser keeps."""
        return ()

    def _state_to_keep(self) -> dict[str, Any] | None:
        """What `_resume` needs in another kernel, that a pupil's work does not hold."""
        values = {name: self._controls[name].value for name in self._kept_controls()}
        return {"values": values} if values else None

    def _resume(self, state: Message) -> None:
        """Carry on from a `_state_to_keep`, which a browser may have altered."""
        self._set_what_differs(state.get("values"))

    def _start_over(self) -> None:
        """Leave nothing of the last pupil's for the next."""
        if self._used_in is not None:
            self._used_in = None
            with suppress(BowlingError):  # A game that was over when it came stays so.
                self._resume(json.loads(self._unused))
            self._publish()

    def _place_in_cell(self) -> Place:
        keeps = self._kept_actions or self._kept_controls()
        return Place(shortened(self._made_in) if keeps else "")

    def _is_fresh(self, place: Place) -> bool:
        return self._used_in not in (place.name, place.nameless) and not self._scripted

    def _publish_keeping(self) -> None:
        place = self._place()
        state = place.name and not self._scripted and self._state_to_keep()
        origin = {"kernel": asset_bundle().model_id, "arguments": shortened(self._made_with)}
        self._keeping = {
            "place": place.name,
            "inWork": place.in_work,
            "ready": place.ready,
            "fresh": self._is_fresh(place),
            "actions": self._kept_actions,
            "controls": list(self._kept_controls()),
            "state": state | origin if state else None,
        }

    def _do_resume(self, message: Message) -> None:
        """Outside a lesson, to run the cell again in the same kernel is to start afresh."""
        place, state = self._place(), message.get("state")
        if (
            place.name
            and isinstance(state, dict)
            and self._is_fresh(place)
            and state.get("arguments") == shortened(self._made_with)
            and (place.in_work or state.get("kernel") != asset_bundle().model_id)
        ):
            self._used_in = place.name
            with suppress(BowlingError):  # It no longer fits, so the widget stays as it is.
                self._resume(state)

    def _publish(self) -> None:
        page, is_first = self._describe(), not self._page
        with self.hold_sync():
            self._values = {name: control.value for name, control in self._controls.items()}
            slots = {name: escape(filling) for name, filling in page.slots.items()}
            self._page = vars(page) | {"slots": slots, "disabled": sorted(page.disabled)}
            self._made_with = self._made_with or repr(self._values)
            self._publish_keeping()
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

    def _set_what_differs(self, values: object) -> None:
        given = values.items() if isinstance(values, dict) else ()
        known = ((name, value) for name, value in given if name in self._controls)
        if news := {name: value for name, value in known if value != self._controls[name].value}:
            self._do_set({"values": news})

    def _assign(self, values: Message) -> None:
        for name, value in values.items():
            self._controls[name].value = value

    def _receive(self, _: object, content: object, buffers: Sequence[memoryview]) -> None:
        message = {**content, "buffers": buffers} if isinstance(content, dict) else {}
        request = message.get("id") if isinstance(message.get("id"), str) else ""
        with self._one_at_a_time, self.hold_sync():
            earlier = [reply for reply in self._answered if request and reply["id"] == request]
            if not earlier:
                reply = {"id": str(request), **self._act(message)}
                self._answered.append(reply)
            elif message.get("retry"):  # The browser missed the answer, and all that went with it.
                reply = earlier[0]
                self.send_state()
            else:
                reply = earlier[0] | {"error": "That message came twice. It counts only once."}
            # The count makes every reply a change, which is what gets it sent.
            self._reply = reply | {"count": self._reply.get("count", 0) + 1}

    def _act(self, message: Message) -> dict[str, object]:
        """Carry out a request, and return what went wrong, if anything did."""
        self._request = message
        try:
            try:
                self._carry_out(message)
            finally:  # Even a request that fails half-way leaves the page true to the engine.
                self._publish()
        except BowlingError as error:
            return {"error": str(error), "later": isinstance(error, NotYet)}
        except Exception as error:
            logging.getLogger(__name__).exception("A widget could not carry out a request")
            return {
                "error": f"Something went wrong inside bowling_nb: {error!r}. You can carry on."
            }
        finally:
            self._request = {}
        return {"error": ""}

    def _carry_out(self, message: Message) -> None:
        name, place = message.get("action"), self._place()
        action = self._action(name) if isinstance(name, str) else None
        if action is None:
            raise BowlingError(f"The browser sent a message with no known action: {quote(name)}.")
        if place.in_work and message.get("place", place.name) not in (place.name, place.nameless):
            raise NotYet("That was done under another name. It will be saved when they are back.")
        if self._used_in is None:
            self._unused = json.dumps(self._state_to_keep() or {})
        if name not in UNASKED:
            self._used_in = place.name
        if name == "set":
            action(message)
        elif not place.holds(self._request_id):
            # An action goes by what its user saw: the controls, and edits that were on their way.
            self._set_what_differs(message.get("shown"))
            self._set_what_differs(message.get("edits"))
            action(message)

    def _action(self, name: str) -> Callable[[Message], None] | None:
        return getattr(self, f"_do_{name}", None)

    @property
    def _request_id(self) -> str:
        """The same whenever a browser sends the present request, to whichever kernel."""
        visit, count = self._request.get("visit"), self._request.get("count")
        return shortened(visit, count) if visit else ""

    def _snapshot(self) -> dict[str, object]:
        """What stands in for the widget in a saved or exported notebook, by MIME type."""
        body = each(Markup("<div>{}</div>"), self._page["slots"].values())
        html = Markup('<style>{}</style><div class="bowling bn-snapshot">{}<p>{}</p></div>')
        css = Markup("".join(map(assets.read, self._all_styles)))  # noqa: S704
        return {"text/html": html.format(css, body, self._page["status"])}

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        reruns.claim(self)
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        snapshot = self._snapshot() if self.takes_snapshots and not self._veil else {}
        return data | snapshot, metadata | {"bowling_nb": {}}  # A page can draw it without Voila.

    def close(self) -> None:
        """Remove the widget from every view, and release all that it holds."""
        if self.comm is not None:
            self._on_close.close()
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in Jupyter to use it>"
