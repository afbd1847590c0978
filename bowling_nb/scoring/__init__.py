"""Ten-pin scoring under three rule sets."""

from bowling_nb.scoring.chances import Bowler, ScoreDistribution
from bowling_nb.scoring.counting import score_counts
from bowling_nb.scoring.notation import score
from bowling_nb.scoring.scorecard import Scorecard
from bowling_nb.scoring.steps import Step

__all__ = ["Bowler", "ScoreDistribution", "Scorecard", "Step", "score", "score_counts"]
