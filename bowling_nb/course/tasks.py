"""Checks of a pupil's own function. Whatever it does, the pupil gets words and no traceback."""

import copy
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from types import FrameType
from typing import Any, NamedTuple

from bowling_nb.course.marking import Verdict
from bowling_nb.course.time_limit import time_limit
from bowling_nb.errors import quote

Function = Callable[..., object]

_PATIENCE = 3  # Seconds of the processor's time for one call.


class Case(NamedTuple):
    """One call, what the engine says that it should return, and a hint in case it does not."""

    arguments: tuple[object, ...]
    expected: object
    hint: str = ""


class _EndlessLoop(BaseException):
    """Not an `Exception`, so that a pupil's own `except Exception` lets it through."""


@dataclass(frozen=True)
class Task:
    """A function for a pupil to write. Put the simplest cases first."""

    cases: Sequence[Case]
    within: float = 1e-9
    starter: Function | None = None  # What the notebook gives, to be mended.

    def judge(self, function: object) -> Verdict:
        """What to say about `function`: the first case that it fails, if there is one."""
        if not callable(function):
            return Verdict("nudge", "Give the name of your function, with no brackets after it.")
        verdict = self._run(function)
        if verdict.kind == "wrong" and self.starter and self._is_untouched(function, self.starter):
            return Verdict("nudge", "Over to you: change the function, and run this cell again.")
        return verdict

    def _is_untouched(self, function: Function, starter: Function) -> bool:
        cases = []
        for case in self.cases:
            with suppress(IndexError):  # The scorer's starter runs off the end of a short game.
                cases.append(Case(case.arguments, starter(*case.arguments)))
        return Task(cases)._run(function).kind == "right"

    def _run(self, function: Function) -> Verdict:
        for passed, case in enumerate(self.cases):
            call = f"{getattr(function, '__name__', 'f')}({', '.join(map(repr, case.arguments))})"
            try:
                with time_limit(_PATIENCE, time.process_time, _is_pupils, _EndlessLoop()):
                    result = function(*copy.deepcopy(case.arguments))
            except _EndlessLoop:
                fault = "was still running after some seconds. Does every loop come to an end?"
            except (Exception, SystemExit) as error:
                fault = f"stopped with {type(error).__name__}: {str(error).rstrip('.')}."
            else:
                if self._agrees(result, case.expected):
                    continue
                if (result is None or result is ...) and not passed:
                    return Verdict("nudge", f"{call} returns no answer yet. Over to you.")
                fault = f"returned {_short(result)}, but should return {_short(case.expected)}."
            so_far = f"{passed} of {len(self.cases)} tests passed, and then" if passed else ""
            return Verdict("wrong", f"{so_far} {call} {fault} {case.hint}".strip())
        return Verdict("right", f"Your function passes all {len(self.cases)} tests.")

    def _agrees(self, result: Any, expected: Any) -> bool:
        try:
            if isinstance(expected, (list, tuple)):
                pairs = zip(result, expected, strict=True)
                return all(self._agrees(*pair) for pair in pairs)
            if isinstance(expected, Real) and not isinstance(expected, bool):
                return bool(abs(result - expected) <= self.within)
            return bool(result == expected)
        except (TypeError, ValueError, OverflowError):  # It is not even the right kind of thing.
            return False


def _short(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else quote(value)


def _is_pupils(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in ("bowling_nb", "numpy") and package not in sys.stdlib_module_names
