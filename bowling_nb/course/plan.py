"""A lesson as a value: the makers of its parts, and the numbers that one pupil gets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from random import Random
from typing import Any

from bowling_nb.course.questions import Exercise, Prediction
from bowling_nb.course.tasks import Task
from bowling_nb.course.trials import Trials
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.errors import BowlingError, check_choice, quote

_MOST_DRAWS = 200


@dataclass(frozen=True)
class Plan:
    """Each part is kept under an id. Notebooks, stored work and pupils' numbers depend on it."""

    name: str
    question: str
    _: KW_ONLY
    number: int = 0
    facts: Sequence[str] = ()  # What a pupil needs to do the printed sheet with no computer.
    predictions: Mapping[str, Callable[[], Prediction]] = field(default_factory=dict)
    exercises: Mapping[str, Callable[[Random], Exercise]] = field(default_factory=dict)
    tasks: Mapping[str, Callable[[], Task]] = field(default_factory=dict)
    pictures: Mapping[str, Callable[[], Illustration]] = field(default_factory=dict)
    experiments: Mapping[str, Callable[[], Trials[Any]]] = field(default_factory=dict)
    on_paper: Sequence[str] = ()  # The pictures to print beside the facts.
    pupil: str = ""

    @property
    def notebook(self) -> str:
        """The notebook's file name, without its ending."""
        return f"{self.number:02}_{self.name}"

    def dealt_to(self, pupil: str | int) -> "Plan":
        """The same lesson with this pupil's numbers."""
        if isinstance(pupil, bool) or not isinstance(pupil, (str, int)):
            raise BowlingError(f"pupil must be a name or a seat number, not {quote(pupil)}.")
        return replace(self, pupil=" ".join(str(pupil).split()))

    def exercise(self, name: str) -> Exercise:
        """This pupil's version. Numbers for which a mistake would look right are drawn again."""
        name = check_choice("exercise", name, self.exercises)
        # Random hashes text in the same way in every process, which hash() does not.
        dice = Random(f"{self.name}/{name}/{self.pupil.casefold()}".encode(errors="replace"))
        for _ in range(_MOST_DRAWS):
            if (exercise := self.exercises[name](dice)).is_clear:
                return exercise
        raise AssertionError(f"The answer and the mistakes of {name!r} cannot be told apart.")
