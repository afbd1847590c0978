"""An exercise whose answer is a number, and how a typed one is marked."""

import math
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Literal

from bowling_nb.course import units
from bowling_nb.course.answers import Reading, read_number
from bowling_nb.course.marking import RIGHT, Mark, Verdict, check_id, check_texts, exact
from bowling_nb.errors import BowlingError, check_list, check_whole, is_list, quote
from bowling_nb.words import counted

_FLOAT_ERROR = Fraction(1, 10**9)
_NEAR_MISS = 3  # In tolerances. So small a miss is usually a matter of rounding.
_MOST_PLACES = 15

# Slips that any exercise can have, by id. An exercise's own mistakes are numbered from 1.
SLIPS = {
    "sign": "The size is right. Check the sign.",
    "share": "That is the share. Multiply it by 100 to make it a percentage.",
    "places": "Not enough decimal places.",
    "rounding": "Very close. Keep all the digits until the last step.",
    "unsafe": "That is just past the limit. Round it the other way.",
    "reversed": "Check which way round the inequality goes.",
}


@dataclass(frozen=True)
class Number:
    """An exercise whose answer is a number."""

    prompt: str
    _: KW_ONLY
    answer: float | Fraction
    working: str = ""  # One step to a line.
    hint: str = ""  # How to begin. It answers a blank, and any mistake that is not listed.
    mistakes: Sequence[tuple[float | Fraction, str]] = ()  # A wrong value, and its own hint.
    places: int | None = None  # Decimal places asked for. None wants the exact answer.
    within: float = 0  # A wider tolerance, for an answer that is measured or read off a chart.
    unit: str = ""  # With "%", the answer runs from 0 to 100.
    limit: Literal["", "upper", "lower"] = ""  # A limit is rounded toward its safe side.
    one_in: bool = False  # The answer is the n of "1 in n", and may be typed either way.
    figure: str = ""  # HTML, shown under the prompt.
    on_paper: str = ""  # What the printed sheet adds, in place of a reading from a widget.
    id: str = ""
    not_ready: str = ""  # What must be done before any answer can be marked.

    def __post_init__(self) -> None:
        check_texts(self.prompt, working=self.working, hint=self.hint, unit=self.unit)
        check_id(self.id)
        exact(self.answer)
        if exact(self.within, "within") < 0:
            raise BowlingError(f"within must be 0 or more, not {quote(self.within)}.")
        if self.places is not None:
            object.__setattr__(self, "places", check_whole("places", self.places, 0, _MOST_PLACES))
        if self.limit not in ("", "upper", "lower"):
            raise BowlingError(f'limit must be "upper" or "lower", not {quote(self.limit)}.')
        for mistake in check_list("mistakes", self.mistakes, 0):
            pair = check_list("a mistake", mistake, 0) if is_list(mistake) else []
            if len(pair) != 2 or not isinstance(pair[1], str):
                raise BowlingError(
                    'Each mistake is a number and its hint, as in mistakes=[(5, "Multiply.")], '
                    f"not {quote(mistake)}."
                )
            exact(pair[0], "A mistake's value")

    @property
    def instruction(self) -> str:
        """How exact to be."""
        if self.places is None:
            return ""
        way = {"": "", "upper": " down", "lower": " up"}[self.limit]
        to = counted(self.places, "decimal place") if self.places else "a whole number"
        return f"Round{way} to {to}."

    @property
    def key(self) -> str:
        """The answer as a teacher would write it."""
        gap = "" if self.unit in ("", "%", "°") else " "
        return f"{self.write(self.answer)}{gap}{self.unit}"

    @property
    def hints(self) -> dict[str, str]:
        """What is said of each known mistake, by its id."""
        return {str(n): hint for n, (_, hint) in enumerate(self.mistakes, 1)} | SLIPS

    @property
    def is_clear(self) -> bool:
        """Can the answer and each of the mistakes be told apart?"""
        values = [exact(self.answer), *(exact(value) for value, _ in self.mistakes)]
        return all(abs(a - b) > 2 * self._tolerance for a, b in combinations(values, 2))

    def write(self, value: float | Fraction) -> str:
        """`value`, rounded as this exercise asks."""
        places = self.places
        if places is None:  # Ten digits after the point, or after any zeros there.
            places = 10 - min(0, math.floor(math.log10(abs(float(value)) or 1)) + 1)
        whole, decimals = divmod(int(abs(self._round(value, places)) * 10**places), 10**places)
        sign = "−" if value < 0 and (whole or decimals) else ""
        text = f"{sign}{whole:,}.{decimals:0{places}}" if places else f"{sign}{whole:,}"
        return text.rstrip("0").rstrip(".") if self.places is None else text

    def judge(self, typed: str) -> Verdict:
        """What to say to a pupil who typed this."""
        return self.mark(typed).verdict

    def mark(self, typed: str) -> Mark:
        """The verdict, and the mistake behind it."""
        if self.not_ready:
            return Mark("nudge", self.not_ready)
        if not typed.strip():
            return Mark("nudge", f"Have a go first. {self.hint}".strip())
        reading = read_number(typed)
        if reading is None or not self._asks_for(reading.name):
            return Mark("nudge", "Work it out to one number, and type just that, in digits.")
        if reading.is_cut_short and self.places is None and not self.within:
            return Mark("nudge", "Give the exact answer. A fraction will do, such as 2/3.")
        if reading.bound and not self.limit:
            return Mark("nudge", "The answer is one number, not a range. Type just the number.")
        if self.unit and not units.fits(reading.unit, self.unit, self.prompt):
            unit, direction = units.split_direction(reading.unit)
            if direction and units.fits(unit, self.unit, self.prompt):
                return Mark("nudge", f"Leave out “{direction}”, and type just the number.")
            reading = reading if direction else reading._replace(unit=unit)
        as_share = units.is_percent(reading.unit) and not self.unit
        if not (as_share or units.fits(reading.unit, self.unit, self.prompt)):
            if self.unit:
                return Mark("nudge", f"Check the unit: this answer is in {self.unit}.")
            return Mark("nudge", "Check the unit: this answer has none. Type just the number.")
        if reading.bound not in ("", self.limit):
            return self._slip("reversed")
        values = self._in_own_unit(reading)
        return RIGHT if any(map(self._is_right, values)) else self._explain(values)

    def _asks_for(self, name: Sequence[str]) -> bool:
        """A pupil may name the answer in the question's own words."""
        return set(name) <= set(re.findall(r"\w+", self.prompt.lower())) - {"no", "not", "never"}

    @cached_property
    def _tolerance(self) -> Fraction:
        rounding = 0 if self.places is None else Fraction(1, 2 * 10**self.places)
        return max(exact(self.within), Fraction(rounding)) + self._noise

    @cached_property
    def _noise(self) -> Fraction:
        """What floating point may have done to the answer."""
        return _FLOAT_ERROR * min(abs(exact(self.answer)) or 1, 1)

    def _round(self, value: float | Fraction, places: int) -> Fraction:
        """Halves go up, as they do at school, even one that floating point left just short."""
        steps, nudge = exact(value) * 10**places, self._noise / 1000 * 10**places
        if self.limit and self.places is not None:
            whole = math.floor(steps + nudge) if self.limit == "upper" else math.ceil(steps - nudge)
        else:
            whole = math.floor(abs(steps) + nudge + Fraction(1, 2)) * (-1 if steps < 0 else 1)
        return Fraction(whole, 10**places)

    def _in_own_unit(self, reading: Reading) -> list[Fraction]:
        if units.is_percent(reading.unit) and self.unit != "%":
            return [value / 100 for value in reading.values]
        if reading.is_fraction and not reading.unit and self.unit == "%":
            return [value * 100 for value in reading.values]
        if reading.is_fraction and self.one_in:
            return [1 / value if value else value for value in reading.values]
        return list(reading.values)

    def _is_right(self, value: Fraction) -> bool:
        answer = exact(self.answer)
        if abs(value - answer) <= exact(self.within) + self._noise:
            return True
        if self.places is None or abs(value - answer) > Fraction(2, 10**self.places):
            return False  # No rounding moves a number so far.
        if value in (self._round(answer, more) for more in range(self.places, _MOST_PLACES + 1)):
            return True
        # Spare digits may be a little out, so long as they round to the key.
        key = self._round(answer, self.places)
        if self.limit:
            return min(key, answer) <= value <= max(key, answer)
        return self._round(value, self.places) == key and self._near([value], answer)

    def _near(self, values: list[Fraction], target: float | Fraction, slack: int = 1) -> bool:
        return any(abs(value - exact(target)) <= slack * self._tolerance for value in values)

    def _explain(self, values: list[Fraction]) -> Mark:
        for n, (mistake, hint) in enumerate(self.mistakes, 1):
            rounded = self.places is not None and self._round(mistake, self.places) in values
            if rounded or self._near(values, mistake):
                return Mark("wrong", hint, str(n))
        for fewer in reversed(range(self.places or 0)):
            if (rough := self._round(self.answer, fewer)) and rough in values:
                short = (self.places or 0) - fewer
                more = "one more decimal place" if short == 1 else f"{short} more decimal places"
                return Mark("wrong", f"Nearly. Give {more}.", "places")
        if any(self._is_right(-value) for value in values):
            return self._slip("sign")
        if self.unit == "%" and self._near([100 * value for value in values], self.answer):
            return self._slip("share")
        if self._near(values, self.answer, _NEAR_MISS):
            past = self.limit and (values[0] > self.answer) == (self.limit == "upper")
            return self._slip("unsafe" if past else "rounding", self.instruction)
        return Mark("wrong", self.hint or "Check your working, and try again.")

    def _slip(self, slip: str, more: str = "") -> Mark:
        return Mark("wrong", f"{SLIPS[slip]} {more}".strip(), slip)
