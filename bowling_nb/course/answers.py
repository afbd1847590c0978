"""Numbers as pupils type them: 0.39, 0,39, .39, 39 %, 7/18, x = 1,200 pins."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

LONGEST_ANSWER = 300

_SUPERSCRIPT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2044\u2215÷", "/")
    | dict.fromkeys("\u200b\u200e\u200f\u061c\ufeff", "")
    | {"\u2019": "'", "º": "°", "˚": "°"}
    | {"\u066b": ".", "\u066c": "'", "\u060c": ",", "\u066a": "%"}  # As Arabic writes them.
)
# Working before an equals sign, then words such as "about" or "the power is".
_PREAMBLE = re.compile(
    r"(.*[=≈<>≤≥⩽⩾:])?\s*((?!(minus|negative|not)\b)[a-z'.]*[a-z]\.? )*[~±(]?\s*(?=[-+.,\dmn])"
)
# The end of a preamble that makes the number a limit, and not a value.
_UPPER = r"[<≤⩽]=?|=<|at most|up to|no more than|(less|smaller|lower|fewer) than|under|below"
_LOWER = r"[>≥⩾]=?|=>|at least|no less than|(more|greater|bigger|larger|higher) than|over|above"
_BOUND = re.compile(rf"(?:(?P<upper>{_UPPER})|(?P<lower>{_LOWER}))( or equal to)?[\s~±(]*$")
_ROUNDING_NOTE = re.compile(
    r"""[\s,(\[]+ (rounded\ |correct\ )? (to\ )?
    ( \d\ ?(d\.?\ ?p|s\.?\ ?f|decimal(\ place)?|sig\w*\.?\ ?fig(ure)?)s?
    | (the\ )?nearest\ \w+(\ number)? | rounded(\ up|\ down)? | approx\w* ) \b[.)\]]*""",
    re.VERBOSE,
)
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
      | (?:\s*e\s*|\s*[x×*·⋅]\s*10\s*(?:\^|\*\*)\s*)(?P<tens>{_EXPONENT})
      | \s*(?:\^|\*\*)\s*(?P<power>{_EXPONENT}) )?
    \s*(?P<large>{"|".join(_LARGE)})?
    \s*[(\[]?(?P<unit>(?:(?:[^\W\d]|[%°£$€])(?:[^\d=+]|\^?-[123]|\^[23]|(?<=[a-z])[23])*)?)""",
    re.VERBOSE,
)


class Reading(NamedTuple):
    """What some typed text says."""

    values: tuple[Fraction, ...]  # Two for 1,250, whose comma may be a decimal point.
    unit: str  # The words after the number.
    is_fraction: bool
    bound: str  # "upper" for a ≤ 0.6, "lower" for a > 0.6, and "" for a plain value.


def read_number(text: str) -> Reading | None:
    """The number in `text`, or None unless it holds exactly one."""
    if len(text) > LONGEST_ANSWER:
        return None
    text = _tidy(text)
    preamble = start[0] if (start := _PREAMBLE.match(text)) else ""
    found = _NUMBER.fullmatch(text.removeprefix(preamble))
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
    limit = _BOUND.search(preamble)
    bound = "" if limit is None else "upper" if limit["upper"] else "lower"
    return Reading(tuple(values), found["unit"], bool(found["bottom"]), bound) if values else None


def _tidy(text: str) -> str:
    # Unicode's own tidying would turn both 10² and 1½ into other numbers.
    text = _VULGAR_FRACTION.sub(r" \g<0>", _SUPERSCRIPT.sub(r"^\g<0>", text))
    text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES)).translate(_LOOKALIKES)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # Any script's digits count.
    text = " ".join(_SMALL.get(word, word) for word in text.lower().rstrip(".!? ").split())
    return _ROUNDING_NOTE.sub("", text).rstrip(".!?)] ")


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
