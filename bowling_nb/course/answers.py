"""Numbers as pupils type them: 0.39, 0,39, .39, 39 %, 7/18, x = 1,200 pins."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2044\u2215÷", "/")
    | dict.fromkeys("\u200b\ufeff", "")
    | {"\u2019": "'", "º": "°", "˚": "°"}
)
# Working before an equals sign, then words such as "about" or "the power is".
_PREAMBLE = re.compile(
    r"^(.*[=≈<>≤≥:])?\s*((?!(minus|negative|not)\b)[a-z'.]*[a-z]\.? )*[~±(]?\s*(?=[-+.,\dmn])"
)
_LONGEST = 300
_SMALL_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_SMALL = {word: str(number) for number, word in enumerate(_SMALL_WORDS.split())} | {"none": "0"}
_LARGE = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

# Not units: "two thirds" is not 2.
_MORE_NUMBER = re.compile(
    r"(hundred|half|halves|thirds?|quarters?|(fif|six|seven|eigh|nin|ten)ths?|squared|pi)\b"
)

_DIGITS = r"(?:\d{1,3}(?:[ '_]\d{3})+(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*)"
_EXPONENT = r"[-+]?\d{1,2}"  # Two digits, so that no answer can keep the kernel busy.
_NUMBER = re.compile(
    rf"""(?P<sign>[-+]|minus|negative)?\s*
    (?:(?P<whole>\d+)\s+(?=\d+\s*/))?
    (?P<top>{_DIGITS})
    (?: \s*(?:/|out\ of|in)\s*(?P<bottom>{_DIGITS})
      | (?:e|\s*[x×*]\s*10\s*(?:\^|\*\*)\s*)(?P<tens>{_EXPONENT})
      | \s*(?:\^|\*\*)\s*(?P<power>{_EXPONENT}) )?
    \s*(?P<large>{"|".join(_LARGE)})?
    \s*(?P<unit>(?:[a-z%°](?:[a-z°/·*. ]|\^?-[12]|\^[23]|(?<=s)2)*)?)""",
    re.VERBOSE | re.ASCII,
)

# Only these are compared with a question's unit. Other words, such as "pins", are passed over.
_UNITS = {
    "%": "% percent",
    "°": "° deg degree degrees",
    "rad": "rad radian radians",
    "m": "m metre metres meter meters",
    "cm": "cm centimetres centimeters",
    "mm": "mm millimetres millimeters",
    "km": "km",
    "ft": "ft foot feet",
    "in": "in inch inches",
    "s": "s sec secs second seconds",
    "min": "min mins minute minutes",
    "m/s": "m/s ms-1 mps m/sec metrespersecond meterspersecond",
    "m/s²": "m/s2 ms-2 m/s/s",
    "km/h": "km/h kph kmh",
    "mph": "mph",
    "kg": "kg kilograms",
    "g": "g grams",
    "lb": "lb lbs pounds",
    "N": "n newton newtons",
    "J": "j joule joules",
    "kJ": "kj",
    "kg m/s": "kgm/s kgms-1 ns",
    "rpm": "rpm rev/min",
    "rad/s": "rad/s rads-1",
}
_UNIT_OF = {spelling: unit for unit, spellings in _UNITS.items() for spelling in spellings.split()}


class Reading(NamedTuple):
    """What some typed text says."""

    values: tuple[Fraction, ...]  # Two for 1,250, whose comma may be a decimal point.
    unit: str  # A unit of measurement in its usual spelling, or "".
    is_fraction: bool


def read_number(text: str) -> Reading | None:
    """The number in `text`, or None unless it holds exactly one."""
    found = _NUMBER.fullmatch(_bare_number(text)) if len(text) <= _LONGEST else None
    if not found or _MORE_NUMBER.match(found["unit"]):
        return None
    values = _values(found["top"])
    if found["bottom"]:
        values = [top / bottom for top in values for bottom in _values(found["bottom"]) if bottom]
    elif found["power"]:
        values = [value ** int(found["power"]) for value in values if value]
    sign = -1 if found["sign"] in ("-", "minus", "negative") else 1
    scale = sign * Fraction(10) ** int(found["tens"] or 0) * _LARGE.get(found["large"], 1)
    values = [(int(found["whole"] or 0) + value) * scale for value in values]
    unit = unit_named(found["unit"])
    return Reading(tuple(values), unit, bool(found["bottom"])) if values else None


def unit_named(words: str) -> str:
    """The usual spelling of the unit of measurement that `words` name, or ""."""
    spelling = re.sub(r"[\s·*.^]", "", _tidy(words))
    return "%" if spelling.startswith(("%", "percent")) else _UNIT_OF.get(spelling, "")


def _tidy(text: str) -> str:
    # Unicode's own tidying would turn both 10² and 1½ into other numbers.
    text = _VULGAR_FRACTION.sub(r" \g<0>", _SUPERSCRIPT.sub(r"^\g<0>", text))
    text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES)).translate(_LOOKALIKES)
    return " ".join(text.lower().split())


def _bare_number(text: str) -> str:
    words = [_SMALL.get(word, word) for word in _tidy(text).rstrip(".!?) ").split()]
    return _PREAMBLE.sub("", " ".join(words))


def _values(digits: str) -> list[Fraction]:
    """Each way to read digits with points and commas among them."""
    digits = re.sub("[ '_]", "", digits)
    values = []
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        values.append(digits.replace(",", ""))
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,\d+|\.\d{3})", digits):
        values.append(digits.replace(".", "").replace(",", "."))
    if re.fullmatch(r"\d*[.,]?\d+", digits):
        values.append(digits.replace(",", "."))
    return [Fraction(value) for value in values]
