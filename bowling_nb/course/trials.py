"""A lesson's experiment, as a value."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Trial = TypeVar("Trial")


@dataclass(frozen=True)
class Trials(Generic[Trial]):
    """A simulation that waits behind a button."""

    label: str  # The words on the button.
    run: Callable[[], Iterable[Trial]]  # Seeded, and lazy: each trial takes well under a second.
    total: int
    report: Callable[[Sequence[Trial]], str]  # HTML, for any number of trials from one up.
