"""The look back over a lesson: each guess with how it turned out, and how each exercise went."""

from markupsafe import Markup

from bowling_nb.course.work import Work
from bowling_nb.drawing.html import join, tag
from bowling_nb.widgets.base.controls import MESSAGES, row, slot
from bowling_nb.widgets.base.panel import Page
from bowling_nb.widgets.lesson.cards import Card, LessonContext
from bowling_nb.words import counted


class Review(Card):
    """It keeps itself up to date, and ends with the way to hand in."""

    _kind = "review"

    def __init__(self, context: LessonContext) -> None:
        super().__init__(context, "", join([slot("guesses"), slot("exercises"), MESSAGES]))
        self._draws_work_panel = True

    def _is_asked(self) -> bool:
        return True

    def _content(self) -> Page:
        work = self._session.work
        names = [i.id for i in work.listed("exercise") if work.asks(i) or work.has_solved(i.id)]
        asked = {item.id for item in work.listed("exercise") if work.asks(item)}
        chip = Markup('<span class="bn-chip" data-standing="{}">{} {}: {}</span>')
        kinds = {name: "Exercise" if name in asked else "Old exercise" for name in names}
        chips = [
            chip.format(work.standing(name), kinds[name], n, _how(work, name))
            for n, name in enumerate(names, 1)
        ]
        chips += [
            chip.format("open", "Write", f"“{item.title}”", "to do")
            for item in work.listed("written")
            if work.asks(item) and not work.written(item.id).strip()
        ]
        guesses = join(self._guess(item.id) for item in work.listed("prediction"))
        heading = Markup('<p class="bn-kicker" data-kind="review">Look back</p>')
        status = f"You have solved {work.solved} of {counted(work.total, 'exercise')}."
        if all(work.standing(name) == "first" for name in names):
            status += " All right first time!"
        slots = {"guesses": heading + (guesses and tag("ul", guesses)), "exercises": row(*chips)}
        return Page(slots, status if names else "")

    def _guess(self, name: str) -> Markup:
        work, prediction = self._session.work, self._session.plan.predictions.get(name)
        if prediction is None:
            return Markup()
        guess, settled = work.guess(name), work.of(name, "settled")
        lines = [f"You guessed: {guess.text}" if guess else "You made no guess."]
        if settled and prediction.outcome:
            lines.append(Markup("<b>What happened:</b> {}").format(prediction.outcome))
        elif prediction.outcome:
            lines.append(Markup("<b>Not tested yet.</b> Go back and try it, to find out."))
        return tag("li", prediction.prompt, tag("p.bn-guessed", join(lines, Markup("<br>"))))

    def _snapshot(self) -> dict[str, object]:
        """A saved notebook keeps this for ever, so it says only what cannot go out of date."""
        work = self._session.work
        if work.total and work.solved == work.total:
            words = f"You have solved {work.solved} of {counted(work.total, 'exercise')}."
        else:
            words = "Run the notebook to see your results. Hand in gives them to your teacher."
        return {"text/html": Markup("<p><b>Look back.</b> {}</p>").format(words)}


def _how(work: Work, exercise: str) -> str:
    tries = len(work.tries(exercise))
    return {
        "first": "✓ first try",
        "later": f"✓ after {tries} tries"
        if work.earned(exercise)
        else "✓ but only a first choice gets the mark",
        "helped": "✓ with help, no mark",
        "wrong": "not yet",
        "open": "to do",
    }[work.standing(exercise)]
