"""What a lesson's cards share. Each shows one part of a pupil's work, and holds none of it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from markupsafe import Markup

from bowling_nb.course.feedback import FULL_MARKS, Marked
from bowling_nb.course.questions import Option
from bowling_nb.course.session import LessonSession
from bowling_nb.drawing.html import authored, join, tag
from bowling_nb.widgets.base.controls import MESSAGES, Control, TextBox, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page, Panel
from bowling_nb.widgets.base.place import Place, shortened
from bowling_nb.widgets.lesson.work_panel import WorkPanel


@dataclass
class LessonContext:
    """What the cards of one lesson share."""

    session: LessonSession
    open_work_panel: Callable[[], WorkPanel]
    work_panel: WorkPanel | None = None
    host: object = None  # The part whose card draws the work panel: the first to be shown.

    def place(self, kind: str, name: str) -> Place:
        """Where a browser keeps what this pupil does to one part of the lesson."""
        return self.work_panel.place(kind, name) if self.work_panel else Place()


class Card(Panel):
    """Follows the work, whoever changes it: this card, its twin in another cell, or a restore."""

    _script = "lesson/card.js"
    _styles = ("lesson/cards.css", "lesson/work_panel.css")
    _kind: ClassVar[str]

    def __init__(
        self, context: LessonContext, name: str, body: Markup, controls: Sequence[Control[Any]] = ()
    ) -> None:
        self._context, self._session, self.id = context, context.session, name
        self._shown: object = None
        self._draws_work_panel = False
        super().__init__(tag("div.bn-card.bn-stack", body, slot("warning", "bn-warning")), controls)
        self._made_with = name
        self._session.listen(self._follow, self._on_close)
        self._follow()

    def _stored(self) -> object:
        """This card's share of the work."""
        return None

    def _recall(self) -> None:
        """Put the stored answer in the box."""

    def _content(self) -> Page:
        raise NotImplementedError

    @property
    def _is_host(self) -> bool:
        return self._context.host == (self._kind, self.id)

    def _is_asked(self) -> bool:
        return self._session.lists(self._kind, self.id)  # type: ignore[arg-type]

    def _follow(self) -> None:
        if (
            self._is_asked()
            and (stored := (self._session.work.seed, self._stored())) != self._shown
        ):
            self._shown = stored
            self._recall()
        self._publish()

    def _describe(self) -> Page:
        if self._is_asked():
            page = self._content()
        else:
            page = Page(status="This question has been dropped from the lesson.")
        work_panel = self._context.work_panel
        page.slots = {**page.slots, "warning": work_panel.warning if work_panel else ""}
        if work_panel and work_panel.comm and self._draws_work_panel:
            page.data = {**page.data, "panel": work_panel.model_id, "asksName": self._is_host}
        return page

    def _place_in_cell(self) -> Place:
        return self._context.place(self._kind, self.id)

    def _act(self, message: Message) -> dict[str, object]:
        self._context.open_work_panel()
        return super()._act(message)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self._context.host = self._context.host or (self._kind, self.id)
        self._draws_work_panel |= self._is_host
        self._context.open_work_panel()
        self._publish()
        return super()._repr_mimebundle_(**kwargs)

    def _prompt(self, title: str, words: str, figure: str, state: str) -> Markup:
        kicker = tag("p.bn-kicker", title, data_kind=self._kind, data_verdict=state)
        return kicker + tag("p", words) + (figure and tag("div", authored(figure)))


class AnswerCard(Card):
    """A question with a box to type in, or with a button for each of its options."""

    _kept_actions: tuple[str, ...] = ("send",)

    def __init__(self, context: LessonContext, name: str, box: TextBox | None, verb: str) -> None:
        self._box = box or TextBox("answer", "", "")
        entry = row(box, button("send", verb, main=True)) if box else slot("options", "bn-options")
        body = join([slot("prompt"), entry, MESSAGES, slot("after"), slot("feedback")])
        super().__init__(context, name, body, [box] if box else [])

    def submit(self, answer: object) -> None:
        """Give an answer, as if it had been typed or chosen."""
        self._take(str(answer)[: self._box.longest])
        self._publish()

    def _kept_controls(self) -> Collection[str]:
        return self._controls

    def _state_to_keep(self) -> dict[str, Any] | None:
        """What is typed and not yet sent, with the answer that it was typed over."""
        if not self._controls:
            return None
        return {"values": {"answer": self._box.value}, "over": shortened(self._stored())}

    def _resume(self, state: Message) -> None:
        if state.get("over") == shortened(self._stored()):
            super()._resume(state)

    def _take(self, text: str) -> None:
        raise NotImplementedError

    def _do_send(self, message: Message) -> None:
        typed = self._box.value if self._controls else message.get("value", "")
        self._take(str(typed)[: self._box.longest])

    def _describe(self) -> Page:
        page = super()._describe()
        points, draft, comment = self._session.feedback.get(f"{self._kind}:{self.id}", Marked())
        said: list[str] = []
        if points is not None and draft == self._session.work.written_at(self.id):
            said.append(Markup("<b>Your mark is {} of {}.</b>").format(points, FULL_MARKS))
        elif points is not None:
            said.append("You have changed your answer. Your teacher will mark it again.")
        if comment:
            said.append(Markup("<b>Your teacher says:</b> <bdi>{}</bdi>").format(comment))
        feedback = tag("p.bn-feedback", join(said, " "), role="note")
        page.slots = {**page.slots, "feedback": feedback if said else ""}
        return page

    def _buttons(self, options: Sequence[Option], chosen: str) -> dict[str, str]:
        """The words travel in an attribute, which a browser's translator leaves alone."""
        pressed = (button("send", o.words, o.words, aria_pressed=o.id == chosen) for o in options)
        return {"options": join(pressed)} if options else {}
