"""What a lesson's notebook calls: its predictions, exercises, pictures and experiments."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from bowling_nb.course.plan import Plan
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.errors import BowlingError, check_choice
from bowling_nb.lessons import built_in
from bowling_nb.widgets.lesson.cards import Attempt, ExerciseCard, Feedback, PredictionCard, Review
from bowling_nb.widgets.lesson.experiment import Experiment


def lesson(name: str, pupil: str | int = "") -> "Lesson":
    """The parts of one lesson, such as "scoring".

    A name or a seat number as `pupil` gives that pupil numbers of their own, the same each time.
    """
    return Lesson(built_in(name, pupil))


class Lesson:
    """What `lesson` returns. It remembers a pupil's answers for as long as it lives."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._titles = {name: f"Exercise {n}" for n, name in enumerate(plan.exercises, 1)}
        self._guesses: dict[str, Attempt] = defaultdict(Attempt)
        self._attempts: dict[str, Attempt] = defaultdict(Attempt)
        self._review: Review | None = None

    def predict(self, name: str, answer: object = "") -> PredictionCard:
        """Ask for a guess, before the experiment that settles it."""
        name = _find("prediction", name, self._plan.predictions)
        card = PredictionCard(self._plan.predictions[name](), self._guesses[name], self._refresh)
        if str(answer):
            card.submit(answer)
        return card

    def ask(self, name: str, answer: object = "") -> ExerciseCard:
        """Set an exercise that checks itself. An `answer` given here is checked at once."""
        name = _find("exercise", name, self._titles)
        exercise = self._plan.exercise(name)
        card = ExerciseCard(self._titles[name], exercise, self._attempts[name], self._refresh)
        if str(answer):
            card.submit(answer)
        return card

    def picture(self, name: str) -> Illustration:
        """Draw one of the lesson's pictures."""
        return self._plan.pictures[_find("picture", name, self._plan.pictures)]()

    def experiment(self, name: str) -> Experiment[Any]:
        """A button that runs a simulation, under a progress bar."""
        trials = self._plan.experiments[_find("experiment", name, self._plan.experiments)]()
        return Experiment(trials.label, trials.run, trials.total, trials.report)

    def check(self, name: str, function: object) -> Feedback:
        """Try a pupil's own function against the engine."""
        task = self._plan.tasks[_find("task", name, self._plan.tasks)]()
        return Feedback(task.judge(function))

    def review(self) -> Review:
        """The pupil's predictions again, and which exercises are solved."""
        if self._review is None or self._review.comm is None:
            predictions = self._plan.predictions.items()
            self._review = Review(
                [(make().prompt, self._guesses[name]) for name, make in predictions],
                {title: self._attempts[name] for name, title in self._titles.items()},
            )
        return self._review

    def _refresh(self) -> None:
        if self._review is not None:
            self._review.refresh()

    def __repr__(self) -> str:
        return f"Lesson {self._plan.number}: {self._plan.question}"


def _find(kind: str, name: object, names: Collection[str]) -> str:
    if not names:
        raise BowlingError(f"This lesson has no {kind}s.")
    return check_choice(kind, name, names)
