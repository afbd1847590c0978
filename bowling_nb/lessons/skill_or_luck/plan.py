"""Lesson 7's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.skill_or_luck import pictures, questions

PLAN = Plan(
    "skill_or_luck",
    "Is the winner the best bowler?",
    number="7",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "mean": questions.mean,
        "spread": questions.spread,
        "encore": questions.encore,
        "targets": questions.targets,
        "enough": questions.enough,
        "explain": questions.explain,
    },
    written=questions.WRITTEN,
    tasks={"duel": questions.duel},
    pictures={
        "distances": pictures.distances,
        "chances": pictures.chances,
        "more_games": pictures.more_games,
    },
    experiments={"rematch": pictures.rematch, "clone_contests": pictures.clone_contests},
    on_paper=("distances",),
    settles={"rematch": "winner", "clone_contests": "clones"},
)
