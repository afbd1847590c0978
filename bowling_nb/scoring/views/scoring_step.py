"""One step of the scorer: the flat list with its bonus arrows, and the branch taken in the code."""

from html import escape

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


def code(rules: str, step: Step | None) -> str:
    """The listing as HTML, with the step's branch marked."""
    lines = (
        f"<mark>{escape(line)}</mark>"
        if step and branch == step.branch
        else f"<span>{escape(line)}</span>"
        for branch, line in listing(rules)
    )
    return f'<div class="bn-listing">{"".join(lines)}</div>'


def flat_list(card: Scorecard, step: Step | None) -> str:
    """The balls in a row. A step lights its own balls, and an arrow leads to each bonus ball."""
    balls = [str(pins) for pins in card.rolls]
    roles = dict.fromkeys(range(len(balls)), "")
    if step:
        balls += "?" * step.waiting
        own = 1 if step.branch == "strike" else 2
        for ahead in range(len(step.balls) + len(step.bonus) + step.waiting):
            roles[step.start + ahead] = "own" if ahead < own else "bonus"
    start = step.start if step else 0
    cells = [_cell(pins, roles[place], place - start) for place, pins in enumerate(balls)]
    # The lit balls never wrap apart, or an arrow would point at the wrong line.
    lit = sum(map(bool, roles.values()))
    cells[start : start + lit] = [
        f'<span class="bn-run">{"".join(cells[start : start + lit])}</span>'
    ]
    return (
        f'<div class="bn-list" role="group" aria-label="The list of balls">{"".join(cells)}</div>'
    )


def _cell(pins: str, role: str, ahead: int) -> str:
    index = f"i+{ahead}" if ahead else "i"
    arrow = f'<i style="--ahead: {ahead}"></i>' * (role == "bonus")
    return (
        f'<span class="bn-cell" data-role="{role}">{arrow}<b>{pins}</b>'
        f"<small>{index * bool(role)}</small></span>"
    )
