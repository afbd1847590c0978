"""Finds each lesson's questions, and draws the numbers that one pupil gets."""

import pkgutil
from collections.abc import Callable, Iterable
from importlib import import_module
from random import Random
from typing import Any, TypeVar

from bowling_nb.classroom import lessons
from bowling_nb.classroom.questions import Exercise, Prediction
from bowling_nb.classroom.tasks import Task
from bowling_nb.errors import BowlingError, check_choice, quote

Maker = TypeVar("Maker", bound=Callable[..., Any])

_MOST_DRAWS = 200


def lesson_names() -> list[str]:
    """The name of every lesson, in alphabetical order."""
    found = (module.name for module in pkgutil.iter_modules(lessons.__path__))
    return sorted(name for name in found if not name.startswith("_"))


def by_name(makers: Iterable[Maker]) -> dict[str, Maker]:
    """Functions under their own names, which is how a notebook asks for them."""
    return {maker.__name__: maker for maker in makers}


class Plan:
    """One lesson's questions, with the numbers for one pupil."""

    def __init__(self, name: str, pupil: str | int = "") -> None:
        if isinstance(pupil, bool) or not isinstance(pupil, (str, int)):
            raise BowlingError(f"pupil must be a name or a seat number, not {quote(pupil)}.")
        self.name = check_choice("lesson", name, lesson_names())
        self.pupil = " ".join(str(pupil).split())
        module = import_module(f"{lessons.__name__}.{self.name}")
        self.number: int = module.NUMBER
        self.question: str = module.QUESTION
        self.facts: tuple[str, ...] = module.FACTS
        self.predictions: dict[str, Callable[[], Prediction]] = by_name(module.PREDICTIONS)
        self.exercises: dict[str, Callable[[Random], Exercise]] = by_name(module.EXERCISES)
        self.tasks: dict[str, Callable[[], Task]] = by_name(getattr(module, "TASKS", ()))

    @property
    def notebook(self) -> str:
        """The notebook's file name, without its ending."""
        return f"{self.number:02}_{self.name}"

    def exercise(self, name: str) -> Exercise:
        """This pupil's version. Numbers for which a mistake would look right are drawn again."""
        make = self.exercises[check_choice("exercise", name, self.exercises)]
        # Random hashes text in the same way in every process, which hash() does not.
        dice = Random(
            f"{self.name}/{make.__name__}/{self.pupil.casefold()}".encode(errors="replace")
        )
        for _ in range(_MOST_DRAWS):
            if (exercise := make(dice)).is_clear:
                return exercise
        raise AssertionError(f"The answer and the mistakes of {name!r} cannot be told apart.")
