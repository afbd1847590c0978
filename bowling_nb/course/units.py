"""The words after a number: are they the unit that was asked for?"""

import re
import unicodedata

_SPELLINGS = {
    "%": "% percent pc",
    "°": "° deg degree",
    "rad": "rad radian",
    "m": "m metre meter",
    "cm": "cm centimetre centimeter",
    "mm": "mm millimetre millimeter",
    "km": "km kilometre kilometer",
    "ft": "ft foot feet",
    "in": "in inch inches",
    "s": "s sec secs second",
    "min": "min mins minute",
    "h": "h hr hrs hour",
    "m/s": "m/s ms-1 mps",
    "m/s²": "m/s2 ms-2 m/s/s",
    "km/h": "km/h kph kmh kmh-1",
    "mph": "mph mile/h",
    "kg": "kg kgs kilogram kilo",
    "g": "g gram",
    "lb": "lb lbs pound",
    "N": "n newton kgm/s2 kgms-2",
    "J": "j joule kgm2/s2 kgm2s-2",
    "kJ": "kj kilojoule",
    "W": "w watt j/s",
    "kg m/s": "kgm/s kgms-1 ns",
    "rpm": "rpm rev/min",
    "rad/s": "rad/s rads-1",
}
_UNIT_OF = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
# What our bare numbers count. A question may also name a thing of its own.
_THINGS = {"pin", "point", "ball", "frame", "game", "way", "card", "tick", "unit", "time", "strike"}


def is_percent(words: str) -> bool:
    """Do these words make a number a percentage?"""
    return _usual(words) == "%"


def fits(words: str, unit: str, prompt: str) -> bool:
    """May `words` follow a number in `unit`? With no unit, they can only say what it counts."""
    if not words or unit:
        return not words or _usual(words) == _usual(unit)
    things = _THINGS | {word for word in _singular_words(prompt) if len(word) > 3}
    typed = _singular_words(words)
    return _usual(words) not in _SPELLINGS and set(typed) <= things - _UNIT_OF.keys()


def _usual(words: str) -> str:
    """One spelling for all the ways to write a unit: metres per second, m s⁻¹, m/s."""
    words = unicodedata.normalize("NFKC", words).lower().replace("−", "-")
    words = re.sub(r"per ?cent", "%", words).replace(" per ", "/").replace(" squared", "2")
    spelling = re.sub(r"[^\W\d]+", lambda word: _symbol(word[0]), words)
    spelling = re.sub(r"[\s·⋅•×*.^()\[\]]|-(?!\d)", "", spelling)
    return _UNIT_OF.get(spelling, spelling)


def _symbol(word: str) -> str:
    unit = _UNIT_OF.get(word) or _UNIT_OF.get(_singular(word))
    return unit.lower() if unit and "/" not in unit else _singular(word)


def _singular_words(text: str) -> list[str]:
    return [_singular(word) for word in re.findall(r"\w+", text.lower())]


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word  # "ms" is not two of "m".
