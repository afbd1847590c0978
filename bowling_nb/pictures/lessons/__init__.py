"""The lessons' illustrations and experiments: one module to a lesson."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

__all__: list[str] = []

Trial = TypeVar("Trial")


@dataclass(frozen=True)
class Trials(Generic[Trial]):
    """A simulation that waits behind a button."""

    label: str  # The words on the button.
    run: Callable[[], Iterable[Trial]]  # Seeded, and lazy: each trial takes well under a second.
    total: int
    report: Callable[[Sequence[Trial]], str]  # HTML, for any number of trials from one up.
