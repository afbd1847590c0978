"""A scorecard as the sheet that an alley prints."""

from functools import cache
from importlib.resources import files
from typing import Protocol

from markupsafe import Markup

from bowling_nb.drawing.html import join, tag
from bowling_nb.scoring.rules import FRAMES, RULES
from bowling_nb.scoring.steps import Step

_SPOKEN = {"X": "strike", "/": "spare", "-": "miss", "F": "foul"}


class Scored(Protocol):
    """What a sheet needs of a `Scorecard`, which draws itself through this module."""

    @property
    def rules(self) -> str: ...
    @property
    def splits(self) -> frozenset[int]: ...
    @property
    def steps(self) -> tuple[Step, ...]: ...
    @property
    def places(self) -> tuple[range, ...]: ...
    def mark(self, place: int) -> str: ...


@cache
def sheet_css() -> str:
    """The styles that `sheet` needs."""
    return files(__package__).joinpath("score_sheet.css").read_text(encoding="utf-8")


def standalone_sheet(card: Scored) -> Markup:
    """The sheet with its styles, for a notebook's output."""
    return Markup("<style>{}</style>{}").format(Markup(sheet_css()), sheet(card))  # noqa: S704


def sheet(
    card: Scored,
    *,
    lit: int | None = None,
    wrong: int | None = None,
    scored: int = FRAMES,
    paper: bool = False,
    length: int = FRAMES,
    is_over: bool = False,
) -> Markup:
    """A sheet of `length` frames as HTML, with frame `lit` picked out and frame `wrong` flagged.

    Only the first `scored` frames show a total. One that still waits for a ball is marked with a
    plus, or with `paper` left blank as a scorer with a pencil would, unless the game `is_over`.
    """
    steps = {step.frame: step for step in card.steps[:scored]}
    waiting = {n for n, step in steps.items() if not (step.settled or is_over)}
    totals = {n: step.running for n, step in steps.items() if not (paper and n in waiting)}
    frames = [
        _frame(card, n, totals.get(n), n in waiting and not paper, n == lit, n == wrong)
        for n in range(1, length + 1)
    ]
    # Two halves, so that a narrow screen breaks the sheet after the fifth frame and nowhere else.
    halves = (tag("span.bn-half", join(half, " ")) + " " for half in (frames[:5], frames[5:]))
    return tag("div.bn-sheet", *halves, role="group", aria_label="Score sheet")


def _frame(
    card: Scored, number: int, total: int | None, waits: bool, lit: bool, wrong: bool
) -> Markup:
    places = card.places[number - 1] if number <= len(card.steps) else range(0)
    marks = [(card.mark(place), place in card.splits) for place in places]
    boxes = 3 if number == FRAMES and RULES[card.rules].bonus_balls else 2
    blank = [("", False)] * (boxes - len(marks))
    # A strike goes in the small box on the right.
    cells = blank + marks if boxes == 2 and marks[:1] == [("X", False)] else marks + blank
    box = Markup('<span class="bn-ball"><span class="{}">{}</span></span>')
    balls = join(box.format("bn-split" if split else "", mark) for mark, split in cells)
    states = {"bn-lit": lit, "bn-wrong": wrong, "bn-waiting": waits}
    frame = ".".join(["span.bn-frame", *(name for name, holds in states.items() if holds)])
    spoken = [_SPOKEN.get(mark, mark) + (" split" if split else "") for mark, split in marks]
    if total is not None:
        spoken.append(f"total {total} so far" if waits else f"total {total}")
    if wrong:
        spoken.append("has a mistake")
    parts = (
        tag("span.bn-number", f"{number} ⚠" if wrong else number),
        tag("span.bn-balls", balls),
        tag("span.bn-total", "" if total is None else f"{total}+" if waits else total),
    )
    label = f"Frame {number}: {', '.join(spoken) or 'not bowled'}"
    return tag(frame, join(parts, " "), data_frame=number, role="img", aria_label=label)
