"""The card for an answer in words."""

from collections.abc import Collection

from bowling_nb.course.events import Draft
from bowling_nb.widgets.base.controls import TextBox
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.place import shortened
from bowling_nb.widgets.lesson.cards import AnswerCard, LessonContext

LONGEST_WRITING = 1000


class WrittenCard(AnswerCard):
    """Saves words as they are typed."""

    _kind = "written"
    _kept_actions = ()  # Save has nothing left to do.

    def __init__(self, context: LessonContext, name: str) -> None:
        self._question, self._nudge = context.session.plan.written[name], ""
        box = TextBox("answer", "My answer", "", self._question.hint, "", 3, LONGEST_WRITING)
        super().__init__(context, name, box, "Save")

    def _stored(self) -> object:
        return self._session.work.written(self.id)

    def _recall(self) -> None:
        self._box.value, self._nudge = self._session.work.written(self.id), ""

    def _state_to_keep(self) -> None:
        return None

    def _take(self, text: str, draft: Draft | None = None) -> None:
        self._session.write(self.id, text, draft)
        self._recall()
        self._nudge = "Write your answer in the box."

    def _do_send(self, message: Message) -> None:
        self._nudge = "Write your answer in the box."

    def _changed(self, names: Collection[str]) -> None:
        visit, count, edited = map(self._request.get, ("visit", "count", "edited"))
        known = isinstance(count, int) and isinstance(edited, int)
        self._take(self._box.value, Draft(shortened(visit), count, edited) if known else None)  # type: ignore[arg-type]

    def _content(self) -> Page:
        question, saved = self._question, bool(self._session.work.written(self.id).strip())
        prompt = self._prompt(
            "Write", question.prompt, question.figure, "made" if saved else "open"
        )
        status = "Saved with your work." if saved else self._nudge
        if saved and self._context.work_panel and not self._context.work_panel.saves:
            status = "Not saved."
        basis = self._session.work.written_at(self.id)
        data = {"basis": basis, "meanwhile": {"set": "Saving…"}}
        return Page(slots={"prompt": prompt}, status=status, data=data)
