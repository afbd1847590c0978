"""The blank score sheet to print."""

from markupsafe import Markup

from bowling_nb.course.sheets import blanks, facts, page
from bowling_nb.lessons import built_in
from bowling_nb.scoring import score
from bowling_nb.scoring.views.score_sheet import sheet

_GAMES_TO_A_PAGE = 5
_EXAMPLE = "X 7/ 9-"


def score_sheet() -> str:
    """Blank games, under the rules and a worked example."""
    example = score(_EXAMPLE)
    rules = [
        *built_in("scoring").facts,
        "Write a miss as a dash. In the big box, write the total so far, once the bonus is known.",
        "In frame 10, a strike earns two more balls and a spare earns one. "
        "(The arcade game has no such balls: leave the last box empty.)",
    ]
    worked = "; ".join(f"frame {step.frame} is {step.working}" for step in example.steps)
    game = Markup('<section class="game">{}{}</section>')
    return page(
        "Bowling score sheet",
        Markup("<h1>Bowling score sheet</h1>"),
        facts("How to score", rules),
        Markup("<h2>Example</h2>{}<p>Here {}.</p>").format(sheet(example), worked),
        *[game.format(blanks("Player", "Final score"), sheet(score([])))] * _GAMES_TO_A_PAGE,
    )
