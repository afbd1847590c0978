"""A scorecard as the sheet that an alley prints."""

from functools import cache
from importlib.resources import files

from bowling_nb.scoring import Scorecard
from bowling_nb.scoring.rules import FRAMES, RULES

_SPOKEN = {"X": "strike", "/": "spare", "-": "miss", "F": "foul"}


@cache
def sheet_css() -> str:
    """The styles that `sheet` needs."""
    return files(__package__).joinpath("score_sheet.css").read_text(encoding="utf-8")


def standalone_sheet(card: Scorecard) -> str:
    """The sheet with its styles, for a notebook's output."""
    return f"<style>{sheet_css()}</style>{sheet(card)}"


def sheet(
    card: Scorecard,
    *,
    lit: int | None = None,
    wrong: int | None = None,
    scored: int = FRAMES,
    paper: bool = False,
) -> str:
    """The sheet as HTML, with frame `lit` picked out and frame `wrong` flagged.

    Only the first `scored` frames show a total. One that still waits for a ball is marked with a
    plus, or with `paper` left blank as a scorer with a pencil would.
    """
    frames = [
        _frame(card, number, _total(card, number, paper) if number <= scored else "", lit, wrong)
        for number in range(1, FRAMES + 1)
    ]
    # Two halves, so that a narrow screen breaks the sheet after the fifth frame and nowhere else.
    halves = "".join(
        f'<span class="bn-half">{" ".join(half)}</span> ' for half in (frames[:5], frames[5:])
    )
    return f'<div class="bn-sheet" role="group" aria-label="Score sheet">{halves}</div>'


def _total(card: Scorecard, number: int, paper: bool) -> str:
    if number > len(card.steps):
        return ""
    step = card.steps[number - 1]
    return str(step.running) if step.settled else "" if paper else f"{step.running}+"


def _frame(card: Scorecard, number: int, total: str, lit: int | None, wrong: int | None) -> str:
    places = card.places[number - 1] if number <= len(card.steps) else range(0)
    marks = [(card.mark(place), place in card.splits) for place in places]
    boxes = 3 if number == FRAMES and RULES[card.rules].bonus_balls else 2
    blank = [("", False)] * (boxes - len(marks))
    # A strike goes in the small box on the right.
    cells = blank + marks if boxes == 2 and marks[:1] == [("X", False)] else marks + blank
    balls = "".join(
        f'<span class="bn-ball"><span class="{"bn-split" * split}">{mark}</span></span>'
        for mark, split in cells
    )
    states = {"bn-lit": number == lit, "bn-wrong": number == wrong, "bn-waiting": "+" in total}
    classes = " ".join(["bn-frame", *(name for name, holds in states.items() if holds)])
    spoken = [_SPOKEN.get(mark, mark) + " split" * split for mark, split in marks]
    spoken += [f"total {total.replace('+', ' so far')}"] * bool(total)
    spoken += ["has a mistake"] * (number == wrong)
    return (
        f'<span class="{classes}" data-frame="{number}" role="img" '
        f'aria-label="Frame {number}: {", ".join(spoken) or "not bowled"}">'
        f'<span class="bn-number">{number}{" ⚠" * (number == wrong)}</span> '
        f'<span class="bn-balls">{balls}</span> '
        f'<span class="bn-total">{total}</span></span>'
    )
