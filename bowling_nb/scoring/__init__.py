"""Ten-pin scoring under three rule sets."""

from bowling_nb.scoring.notation import score
from bowling_nb.scoring.scorecard import Scorecard
from bowling_nb.scoring.steps import Step

__all__ = ["Scorecard", "Step", "score"]
