"""The card that asks for a guess."""

from typing import Any

from bowling_nb.course.answers import LONGEST_ANSWER
from bowling_nb.course.events import now
from bowling_nb.widgets.base.controls import TextBox
from bowling_nb.widgets.base.panel import Page
from bowling_nb.widgets.lesson.cards import AnswerCard, LessonContext


class PredictionCard(AnswerCard):
    """Keeps a guess, and says nothing of whether it is right until its experiment has run."""

    _kind = "prediction"

    def __init__(self, context: LessonContext, name: str) -> None:
        self._prediction, self._nudge = context.session.plan.predictions[name], ""
        self._opened = now()
        box = TextBox("answer", "My guess", "", on_enter="send", longest=LONGEST_ANSWER)
        super().__init__(context, name, None if self._prediction.options else box, "Save my guess")

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The page shows the question at once, while its widgets are still on their way."""
        data, metadata = super()._repr_mimebundle_(**kwargs)
        return data, metadata | {"preview": self._prediction.prompt}

    def _stored(self) -> object:
        return self._session.work.guess(self.id)

    def _recall(self) -> None:
        guess = self._session.work.guess(self.id)
        self._box.value, self._nudge = guess.text[:LONGEST_ANSWER] if guess else "", ""

    def submit(self, answer: object) -> None:
        """A cell may run in any order, so from code a locked guess just stays as it is."""
        if not self._session.work.of(self.id, "settled"):
            super().submit(answer)

    def _take(self, text: str) -> None:
        option, self._nudge = self._prediction.find(text), ""
        if self._was_saved(option.words if option else text.strip()):
            return self._recall()
        if option:
            self._session.guess(self.id, option.words, option.id)
        elif text.strip() and not self._prediction.options:
            self._session.guess(self.id, text.strip())
        else:
            self._nudge = "Make a guess first. A wrong guess costs nothing."
        return None

    def _was_saved(self, words: str) -> bool:
        """Did an earlier kernel save this very guess? The pupil may have changed it since."""
        seen = self._request.get("basis") if self._request.get("replayed") else None
        guesses = self._session.work.of(self.id, "guess") if isinstance(seen, int) else []
        return any(guess.text == words and seen < guess.at < self._opened for guess in guesses)  # type: ignore[operator]

    def _content(self) -> Page:
        prediction, work = self._prediction, self._session.work
        guess, locked = work.guess(self.id), bool(work.of(self.id, "settled"))
        words = guess.text.rstrip(".") if guess else ""
        if locked:
            status = f"You guessed: {words}." if guess else "The experiment ran before you guessed."
        else:
            status = self._nudge or (words and f"You predict: {words}. You will test it soon.")
        state = "made" if guess else "open"
        return Page(
            slots={"prompt": self._prompt("Predict", prediction.prompt, prediction.figure, state)}
            | self._buttons(prediction.choices, guess.detail if guess else ""),
            status=status,
            disabled=["send", "answer"] if locked else [],
            data={"basis": guess.at if guess else 0, "meanwhile": {"send": "Saving your guess…"}},
        )
