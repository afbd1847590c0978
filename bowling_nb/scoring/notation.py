"""Games as people type them: pin counts (10, 7, 3) or marks (X 7/ 9-)."""

import re
import unicodedata
import warnings
from collections.abc import Iterable
from itertools import islice

from bowling_nb.errors import BowlingError, is_list, quote
from bowling_nb.scoring.rules import (
    ALL_PINS,
    FRAMES,
    FrameError,
    Turn,
    check_ball,
    check_rules,
    next_turn,
)
from bowling_nb.scoring.scorecard import Scorecard

TEN_AMONG_MARKS = "10 is scored as 1 and then a miss. If it was a strike, write X."

_LONGEST_TEXT = 10_000
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00d7\u2715\u2716\u2717\u2718\u0425\u0445", "X")
    | dict.fromkeys("\u2044\u2215", "/")
    | dict.fromkeys("\u200b\ufeff", "")
    | {
        chr(circled_one + digit - 1): f"({digit})"
        for circled_one in (0x2460, 0x2776, 0x2780)
        for digit in range(1, 10)
    }
)
_MOST_BALLS = 2 * FRAMES + 1
_GAP = re.compile(r"\| ?\||(?<!X)(?<!10)(?<! ) ?([,;]) ?\1")
_BRACKETED = re.compile(r"\[(.*)\]|\{(.*)\}|\((?![0-9]\))(.*)\)", re.DOTALL)
_BALL_BEFORE_HYPHEN = r"(?:10|[0-9X/])"
_HYPHENED_FRAME = re.compile(r"X|10|[0-9]-(?:10|[0-9/])")
_HYPHENED_BALLS = re.compile(rf"{_BALL_BEFORE_HYPHEN}(?:-{_BALL_BEFORE_HYPHEN})+")
_WORD = re.compile(r"[^\s,;|]+")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_BALL = re.compile(r"S[0-9]|[0-9]\*|\([0-9]\)|[^\s,;|]")
_PINS = {"X": ALL_PINS, "-": 0, "G": 0, "F": 0} | {
    style.format(pins): pins
    for style in ("{}", "S{}", "{}*", "({})")
    for pins in range(ALL_PINS)
    if pins or style == "{}"
}


def score(game: str | Iterable[int | str], rules: str = "standard") -> Scorecard:
    """Score a game, finished or not, given as a list of pin counts or as typed text.

    >>> score([10, 7, 3, 9, 0]).running
    (20, 39, 48)
    >>> score("X 7/ 9-", rules="world").total
    56
    """
    rules = check_rules(rules)
    if isinstance(game, Scorecard):
        return Scorecard(game.rolls, rules, game.splits, game.fouls)
    if not (isinstance(game, str) or is_list(game)):
        raise BowlingError(
            f"A game is a list such as [10, 7, 3] or text such as 'X 7/', not {quote(game)}."
        )
    if not isinstance(game, str):
        items = tuple(islice(game, _MOST_BALLS + 1))  # One too many is enough to refuse.
        if not any(isinstance(item, str) for item in items):
            return Scorecard(items, rules)  # type: ignore[arg-type]  # It checks every ball.
        game = " ".join(item if isinstance(item, str) else quote(item) for item in items)
    card, doubt = read_typed(game, rules)
    if doubt:
        warnings.warn(doubt, stacklevel=2)
    return card


def plain_capitals(text: str) -> str:
    """`text` in capitals, with plain characters for typographic ones."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    return text.upper()


def read_typed(text: str, rules: str) -> tuple[Scorecard, str]:
    """The game in `text`, and a warning if it may not be the game that was meant."""
    if len(text) > _LONGEST_TEXT:
        raise BowlingError(f"A typed game has at most {_LONGEST_TEXT:,} characters.")
    text = " ".join(plain_capitals(text).split())
    if bracketed := _BRACKETED.fullmatch(text):
        text = re.sub("['\"]", "", bracketed[bracketed.lastindex or 0])  # As Python prints a list.
    text = _without_gaps(text.strip(",;| "), rules)
    words = _WORD.findall(text)
    if _hyphens_divide(words):
        frames = [word.replace("10", "X").replace("-", " ") for word in words]
        return read_typed("|".join(frames), rules)
    if _are_pin_counts(words, listed=bool(bracketed)):
        card = score([_number(word) for word in words], rules)  # type: ignore[misc]
        _check_frame_breaks(card, [_WORD.findall(frame) for frame in _barred_frames(text)])
        return card, ""
    return _read_marks(text, words, rules)


def _without_gaps(text: str, rules: str) -> str:
    """Two separators in a row are a missing ball or frame, except before the bonus balls."""
    if not (gap := _GAP.search(text)):
        return text
    before, rest = read_typed(text[: gap.start()], rules)[0], text[gap.end() :]
    turn = before.turn
    if "|" in gap[0] and turn and turn.ball > 1 and turn.fresh_rack and not _GAP.search(rest):
        return f"{text[: gap.start()]}|{rest}"
    frame = turn.frame if turn else FRAMES
    raise FrameError(frame, "there is an empty place. Write a miss as -.", before.rolls)


def _hyphens_divide(words: list[str]) -> bool:
    """Is this 7-2 8-1 X, or 10-7-3-9-0, where no hyphen can be a miss?"""
    if len(words) == 1:
        chained = _HYPHENED_BALLS.fullmatch(words[0]) is not None
        return chained and ("0" in words[0] or len(words[0]) > _MOST_BALLS)
    early, tenth = words[: FRAMES - 1], words[FRAMES - 1 :]
    return (
        all(map(_HYPHENED_FRAME.fullmatch, early))
        and any("-" in word for word in early)
        and all(word == "X" or _HYPHENED_BALLS.fullmatch(word) or word.isdigit() for word in tenth)
    )


def _are_pin_counts(words: list[str], listed: bool) -> bool:
    """Digits alone can be either: 8 1 7 2 is pin counts and 81 72 is marks."""
    if not all(map(_NUMBER.fullmatch, words)):
        return False
    frames = sum(len(word) > 1 and word != "10" and "." not in word for word in words)
    balls = len(words) - frames
    # In 3, 4, 11 the odd one out is a wrong count. In 81 7 72 it is a frame that lacks a ball.
    return listed or frames == 0 or balls > frames


def _number(word: str) -> float:
    number = float(word)
    return int(number) if number.is_integer() else number


def _barred_frames(text: str) -> list[str]:
    """The text between bars or semicolons, which outrank commas and spaces."""
    return text.split("|" if "|" in text else ";")


def _read_marks(text: str, words: list[str], rules: str) -> tuple[Scorecard, str]:
    barred = _barred_frames(text)
    groups = [_BALL.findall(group) for group in (barred if len(barred) > 1 else words)]
    frames_are_grouped = _frames_are_grouped(groups)
    rolls: list[int] = []
    splits, fouls = set(), set()
    turn: Turn | None = Turn()
    doubt = ""
    for group in filter(None, groups):
        if frames_are_grouped and group != ["/"]:
            _check_frame_starts(turn, rolls)
            if len(group) == 3 and group[1] == "-" and len(groups) > 1:
                _check_hyphen(group, turn, rolls)
        for at, mark in enumerate(group):
            pins = _PINS.get(mark)
            if pins is None or pins == 1 or pins == ALL_PINS:
                pins = _pins_in_context(group[at : at + 2], turn, rolls, text)
                if turn and pins == 1 and _may_be_ten(group[at : at + 2], turn, text):
                    doubt = f"Frame {turn.frame}: {TEN_AMONG_MARKS}"
            turn = check_ball(turn, pins, rolls, rules)
            if len(mark) > 1:
                splits.add(len(rolls))
            elif mark == "F":
                fouls.add(len(rolls))
            rolls.append(pins)
            turn = next_turn(turn, pins, rules)
    return Scorecard(tuple(rolls), rules, frozenset(splits), frozenset(fouls)), doubt


def _check_hyphen(marks: list[str], turn: Turn | None, rolls: list[int]) -> None:
    if turn and turn.frame < FRAMES and marks[0] != "X" and marks[2] != "X":
        cause = f"{''.join(marks)} is three balls, since - is a miss. Write {marks[0]}{marks[2]}."
        raise FrameError(turn.frame, cause, tuple(rolls))


def _may_be_ten(marks: list[str], turn: Turn, text: str) -> bool:
    return marks == ["1", "0"] and turn.standing == ALL_PINS and "10" in text


def _pins_in_context(marks: list[str], turn: Turn | None, rolls: list[int], text: str) -> int:
    """The pins for the first of `marks`, where that depends on what is around it."""
    mark = marks[0]
    if mark not in _PINS and mark != "/":
        cause = f"{mark!r} is not a mark. Use a digit, X, /, - or F."
    elif turn is None:
        return 0  # Whatever it is, it comes after the end.
    elif mark == "/" and turn.fresh_rack:
        cause = "a spare mark cannot be the first ball at a rack. A strike is X."
    elif mark == "X" and turn.standing < ALL_PINS:
        cause = f"X is all ten pins, but {rolls[-1]} had fallen already. A spare is /."
    elif "X" not in text and _may_be_ten(marks, turn, text):
        cause = "10 could be a strike, or 1 and then a miss. Write X or 1-."
    else:
        return turn.standing if mark == "/" else _PINS[mark]
    raise FrameError(turn.frame if turn else FRAMES, cause, tuple(rolls))


def _frames_are_grouped(groups: list[list[str]]) -> bool:
    """Do the separators stand between frames, rather than between all the balls?"""
    return any(len(group) > 1 for group in groups)


def _check_frame_breaks(card: Scorecard, groups: list[list[str]]) -> None:
    if not _frames_are_grouped(groups):
        return
    bowled = 0
    for group in filter(None, groups):
        _check_frame_starts(card.turns[bowled], list(card.rolls[:bowled]))
        bowled += len(group)


def _check_frame_starts(turn: Turn | None, rolls: list[int]) -> None:
    """A missing ball would shift every later one into the wrong frame, so it is an error."""
    if turn and turn.ball > 1 and turn.frame < FRAMES:
        cause = "there is only one ball, and it is not a strike. Write a miss as -."
        raise FrameError(turn.frame, cause, tuple(rolls))
