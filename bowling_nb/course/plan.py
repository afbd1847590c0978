"""A lesson as a value: its parts, and the numbers that one pupil gets."""

import re
import textwrap
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from random import Random
from typing import Any

from bowling_nb.course.events import Item
from bowling_nb.course.marking import check_id
from bowling_nb.course.questions import Exercise, Number, Pick, Prediction, Question, Written
from bowling_nb.course.slope import Slope
from bowling_nb.course.tasks import Task
from bowling_nb.course.trials import Trials
from bowling_nb.course.work import Work
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.errors import BowlingError, check_choice, quote

_MOST_DRAWS = 200
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Plan:
    """Each part is kept under an id. Notebooks, stored work and pupils' numbers depend on it."""

    name: str
    question: str
    _: KW_ONLY
    number: str = ""  # As in "Lesson 5a". A teacher's own lesson has none.
    facts: Sequence[str] = ()  # What a pupil needs to do the printed sheet with no computer.
    predictions: Mapping[str, Prediction] = field(default_factory=dict)
    exercises: Mapping[str, Callable[[Random], Exercise]] = field(default_factory=dict)
    written: Mapping[str, Written] = field(default_factory=dict)
    tasks: Mapping[str, Callable[[], Task]] = field(default_factory=dict)
    pictures: Mapping[str, Callable[[], Illustration]] = field(default_factory=dict)
    experiments: Mapping[str, Callable[[], Trials[Any]]] = field(default_factory=dict)
    # The prediction that each experiment settles when it runs, or each exercise when it is solved.
    settles: Mapping[str, str] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)  # For an exercise whose id says little.
    on_paper: Sequence[str] = ()  # The pictures to print beside the facts.
    seeded_as: str = ""  # The lesson whose numbers it keeps, if not its own.
    pupil: str = ""

    @property
    def title(self) -> str:
        """What the lesson is called."""
        return f"Lesson {self.number}: {self.question}" if self.number else self.question

    @property
    def notebook(self) -> str:
        """The notebook's file name, without its ending."""
        return f"0{self.number}_{self.name}"

    @property
    def items(self) -> list[Item]:
        """Its questions, as work lists them."""
        named = {name: name.replace("_", " ").capitalize() for name in self.exercises}
        return [
            *(Item("prediction", n, _short(it.prompt)) for n, it in self.predictions.items()),
            *(Item("exercise", n, self.titles.get(n, title)) for n, title in named.items()),
            *(Item("written", n, _short(it.prompt)) for n, it in self.written.items()),
        ]

    @property
    def always_counted(self) -> list[Item]:
        """Slopes and written questions count only once asked, since a notebook may lack them."""
        measured = {name for name, make in self.exercises.items() if isinstance(make, Slope)}
        return [item for item in self.items if item.kind != "written" and item.id not in measured]

    def dealt_to(self, pupil: str | int) -> "Plan":
        """The same lesson with this pupil's numbers."""
        if isinstance(pupil, bool) or not isinstance(pupil, (str, int)):
            raise BowlingError(f"pupil must be a name or a seat number, not {quote(pupil)}.")
        return replace(self, pupil=" ".join(str(pupil).split()).encode(errors="replace").decode())

    def exercise(self, name: str, work: Work | None = None) -> Exercise:
        """This pupil's version. Numbers for which a mistake would look right are drawn again.

        With their `work`, a slope is that of their own table.
        """
        name = check_choice("exercise", name, self.exercises)
        if work and isinstance(slope := self.exercises[name], Slope):
            others = [n for n, make in self.exercises.items() if slope.shares_run_with(make)]
            return slope.measured_in(work, name, others)
        # Random hashes text in the same way in every process, which hash() does not.
        dice = Random(f"{self.seeded_as or self.name}/{name}/{self.pupil.casefold()}".encode())
        for _ in range(_MOST_DRAWS):
            if (exercise := self.exercises[name](dice)).is_clear:
                shuffle = isinstance(exercise, Pick) and exercise.shuffle
                return exercise.shuffled(dice) if shuffle else exercise  # type: ignore[union-attr]
        raise BowlingError(
            f"In “{_short(exercise.prompt)}”, one of the mistakes is too close to the answer, or "
            "to another mistake, for them to be told apart."
        )

    def adding(self, question: object) -> tuple["Plan", str]:
        """This lesson with a question, or a function of dice that makes one; and the id it has."""
        sample = question(Random(0)) if callable(question) else question
        if not isinstance(sample, Question) or (
            callable(question) and not isinstance(sample, Exercise)
        ):
            given = "returned" if callable(question) else "was given"
            raise BowlingError(
                "A question is a bn.Number, bn.Pick, bn.Written or bn.Prediction, and a function "
                f"must return one of the first two. This {given} {quote(sample)}."
            )
        # With no id of its own, a reworded question is a new question.
        name = check_id(sample.id) or digest(sample.prompt + sample.figure)
        plan = self.without(name) if name in self._others(sample) else self
        if isinstance(sample, Prediction):
            return replace(plan, predictions={**plan.predictions, name: sample}), name
        if isinstance(sample, Written):
            return replace(plan, written={**plan.written, name: sample}), name
        words = (
            re.sub(r"\d+([.,]\d+)*", "…", sample.prompt) if callable(question) else sample.prompt
        )
        make = question if callable(question) else lambda dice: sample
        titles = {**plan.titles, name: _short(words)}
        return replace(plan, exercises={**plan.exercises, name: make}, titles=titles), name

    def without(self, name: str) -> "Plan":
        """This lesson less the question with this id."""
        kinds = ("predictions", "exercises", "written")
        kept: dict[str, Any] = {
            kind: {n: make for n, make in getattr(self, kind).items() if n != name}
            for kind in kinds
        }
        return replace(self, **kept)

    def _others(self, question: Question) -> Mapping[str, object]:
        """Exercises and written questions are both asked by id, so they cannot share one."""
        if isinstance(question, Prediction):
            return {}
        return self.written if isinstance(question, (Number, Pick)) else self.exercises


def digest(words: str) -> str:
    """An id for what has none."""
    return f"{zlib.crc32(' '.join(words.split()).encode(errors='replace')):08x}"


def _short(words: str) -> str:
    return textwrap.wrap(words, _LONGEST_TITLE, max_lines=1, placeholder="…")[0]
