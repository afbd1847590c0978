"""One step of the scorer: the flat list with its bonus arrows, and the branch taken in the code."""

from collections.abc import Sequence
from itertools import zip_longest

from markupsafe import Markup

from bowling_nb.drawing.html import tag
from bowling_nb.scoring import Scorecard, Step
from bowling_nb.scoring.rules import RULES

# The scorer as a pupil would write it. Each line belongs to one branch, or to none.
_LOOP = (
    ("", "i = total = 0"),
    ("", "for frame in range(10):"),
    ("strike", "  if balls[i] == 10:"),
    ("strike", "    total += {strike}"),
    ("strike", "    i += 1"),
    ("spare", "  elif balls[i] + balls[i+1] == 10:"),
    ("spare", "    total += {spare}"),
    ("spare", "    i += 2"),
    ("open", "  else:"),
    ("open", "    total += balls[i] + balls[i+1]"),
    ("open", "    i += 2"),
)
_LOOKING_AHEAD = {"strike": "10 + balls[i+1] + balls[i+2]", "spare": "10 + balls[i+2]"}
_AT_ONCE = {"strike": "30", "spare": "10 + balls[i]"}


def listing(rules: str) -> list[tuple[str, str]]:
    """The lines of the scorer for these rules, each with its branch."""
    sums = _LOOKING_AHEAD if RULES[rules].looks_ahead else _AT_ONCE
    return [(branch, line.format(**sums)) for branch, line in _LOOP]


def code(rules: str, step: Step | None) -> Markup:
    """The listing as HTML, with the step's branch marked."""
    taken = step.branch if step else None
    lines = (tag("mark" if branch == taken else "span", line) for branch, line in listing(rules))
    return tag("div.bn-listing", *lines)


def flat_list(card: Scorecard, step: Step | None, handles: Sequence[Markup] = ()) -> Markup:
    """The balls in a row. A step lights its own balls, and an arrow leads to each bonus ball.

    `handles` holds the attributes of each ball that can be dragged.
    """
    balls = [str(pins) for pins in card.rolls]
    roles = dict.fromkeys(range(len(balls)), "")
    if step:
        balls += "?" * step.waiting
        own = 1 if step.branch == "strike" else 2
        for ahead in range(len(step.balls) + len(step.bonus) + step.waiting):
            roles[step.start + ahead] = "own" if ahead < own else "bonus"
    start = step.start if step else 0
    cells = [
        _cell(pins, roles[place], place - start, handle)
        for place, (pins, handle) in enumerate(zip_longest(balls, handles, fillvalue=""))
    ]
    # The lit balls never wrap apart, or an arrow would point at the wrong line.
    lit = sum(map(bool, roles.values()))
    run = slice(start, start + lit)
    cells[run] = [tag("span.bn-run", *cells[run])]
    return tag("div.bn-list", *cells, role="group", aria_label="The list of balls")


def _cell(pins: str, role: str, ahead: int, handle: str) -> Markup:
    index = f"i+{ahead}" if ahead else "i"
    arrow = Markup('<i style="--ahead: {}"></i>').format(ahead) if role == "bonus" else ""
    return Markup(
        '<span class="bn-cell" data-role="{}">{}<b{}>{}</b><small>{}</small></span>'
    ).format(role, arrow, handle, pins, index if role else "")
