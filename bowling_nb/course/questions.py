"""What a lesson asks, and how each answer is judged. All words here are plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from itertools import combinations
from numbers import Rational
from string import ascii_uppercase
from typing import Literal, NamedTuple

from bowling_nb.course.answers import Reading, read_number, unit_named
from bowling_nb.words import counted

_FLOAT_ERROR = Fraction(1, 10**9)
_NEAR_MISS = 3  # In tolerances. So small a miss is usually a matter of rounding.


class Verdict(NamedTuple):
    """A nudge is for text that is not yet a try: a blank, or no number."""

    kind: Literal["right", "wrong", "nudge"]
    message: str


RIGHT = Verdict("right", "That’s right.")


@dataclass(frozen=True)
class Prediction:
    """A guess made before an experiment: one of `options`, or else in a pupil's own words."""

    prompt: str
    options: Sequence[str] = ()
    _: KW_ONLY
    figure: str = ""  # HTML, shown under the prompt.


@dataclass(frozen=True)
class Number:
    """An exercise whose answer is a number."""

    prompt: str
    _: KW_ONLY
    answer: float | Fraction
    working: str  # One step to a line.
    hint: str  # How to begin. It answers a blank, and any mistake that is not listed.
    mistakes: Sequence[tuple[float | Fraction, str]] = ()  # A wrong value, and its own hint.
    places: int | None = None  # Decimal places asked for. None wants the exact answer.
    within: float = 0  # A wider tolerance, for an answer that is measured or read off a chart.
    unit: str = ""  # With "%", the answer runs from 0 to 100.
    figure: str = ""  # HTML, shown under the prompt.
    on_paper: str = ""  # What the printed sheet adds, in place of a reading from a widget.

    @property
    def instruction(self) -> str:
        """How exact to be."""
        if self.places is None:
            return ""
        if self.places == 0:
            return "Round to a whole number."
        return f"Round to {counted(self.places, 'decimal place')}."

    @property
    def key(self) -> str:
        """The answer as a teacher would write it."""
        gap = " " * (self.unit not in ("", "%", "°"))
        return f"{self.write(self.answer)}{gap}{self.unit}"

    @property
    def is_clear(self) -> bool:
        """Can the answer and each of the mistakes be told apart?"""
        values = [Fraction(self.answer), *(Fraction(value) for value, _ in self.mistakes)]
        return all(abs(a - b) > 2 * self._tolerance for a, b in combinations(values, 2))

    def write(self, value: float | Fraction) -> str:
        """`value`, rounded as this exercise asks. Halves go up, as they do at school."""
        if self.places is None:
            text = f"{int(value):,}" if value == int(value) else f"{float(value):,.10f}".rstrip("0")
        else:
            # The nudge sends up a half that floating point has left just short, such as 2.675.
            size = (abs(_exact(value)) + _FLOAT_ERROR / 1000) * 10**self.places
            whole, decimals = divmod(int(size + Fraction(1, 2)), 10**self.places)
            sign = "-" if value < 0 and (whole or decimals) else ""
            text = f"{sign}{whole:,}" + f".{decimals:0{self.places}}" * (self.places > 0)
        return text.rstrip(".").replace("-", "−")

    def judge(self, typed: str) -> Verdict:
        """What to say to a pupil who typed this."""
        if not typed.strip():
            return Verdict("nudge", f"Have a go first. {self.hint}")
        reading = read_number(typed)
        if reading is None:
            return Verdict("nudge", "Work it out to one number, and type that in digits.")
        if reading.unit and self.unit and reading.unit != unit_named(self.unit):
            return Verdict("nudge", f"Check the unit: this answer is in {self.unit}.")
        values = self._in_own_unit(reading)
        if self._matches(values, self.answer):
            return RIGHT
        hints = [hint for mistake, hint in self.mistakes if self._matches(values, mistake)]
        return Verdict("wrong", hints[0] if hints else self._general_hint(values))

    @property
    def _tolerance(self) -> Fraction:
        rounding = 0 if self.places is None else Fraction(1, 2 * 10**self.places)
        return max(_exact(self.within), Fraction(rounding)) + _FLOAT_ERROR

    def _in_own_unit(self, reading: Reading) -> list[Fraction]:
        scale = Fraction(1)
        if reading.unit == "%" and self.unit != "%":
            scale /= 100
        elif reading.is_fraction and not reading.unit and self.unit == "%":
            scale *= 100
        return [value * scale for value in reading.values]

    def _matches(self, values: list[Fraction], target: float | Fraction, slack: int = 1) -> bool:
        return any(abs(value - _exact(target)) <= slack * self._tolerance for value in values)

    def _general_hint(self, values: list[Fraction]) -> str:
        if self._matches([-value for value in values], self.answer):
            return "The size is right. Check the sign."
        if self.unit == "%" and self._matches([100 * value for value in values], self.answer):
            return "That is the share. Multiply it by 100 to make it a percentage."
        if self._matches(values, self.answer, _NEAR_MISS):
            return (
                f"Very close. Keep all the digits until the last step. {self.instruction}".strip()
            )
        return self.hint


@dataclass(frozen=True)
class Pick:
    """An exercise whose answer is one of a few options."""

    prompt: str
    _: KW_ONLY
    options: Mapping[str, str]  # Each option, in order, with its hint. The answer's is unused.
    answer: str
    working: str
    figure: str = ""
    on_paper: str = ""

    @property
    def key(self) -> str:
        """The answer as a teacher would write it."""
        return f"{ascii_uppercase[list(self.options).index(self.answer)]}: {self.answer}"

    @property
    def is_clear(self) -> bool:
        """Is the answer on offer, and something else too?"""
        return self.answer in self.options and len(self.options) > 1

    def judge(self, typed: str) -> Verdict:
        """What to say to a pupil who chose this option, by its words or its letter."""
        chosen = find_option(typed, list(self.options))
        if chosen is None:
            return Verdict("nudge", "Choose one of the answers.")
        return RIGHT if chosen == self.answer else Verdict("wrong", self.options[chosen])


Exercise = Number | Pick


def lettered(options: Sequence[str]) -> list[tuple[str, str]]:
    """Each option after its letter."""
    return list(zip(ascii_uppercase, options, strict=False))


def find_option(typed: str, options: Sequence[str]) -> str | None:
    """The option that `typed` names, by its words, its letter or both."""
    names = {}
    for letter, option in lettered(options):
        names[_bare(letter)] = names[_bare(f"{letter}: {option}")] = option
    names |= {_bare(option): option for option in options}
    return names.get(_bare(typed))


def _exact(value: float | Fraction) -> Fraction:
    """Any number, numpy's included, in a form that cannot overflow or round."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(float(value))


def _bare(words: str) -> str:
    return " ".join(words.casefold().split()).rstrip(".")
