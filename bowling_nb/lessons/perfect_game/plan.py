"""Lesson 2's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.perfect_game import pictures, questions

PLAN = Plan(
    "perfect_game",
    questions.QUESTION,
    number="2",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "spares": questions.spares,
        "strike": questions.strike,
        "target": questions.target,
        "two_frames": questions.two_frames,
        "chance": questions.chance,
        "explain": questions.explain,
    },
    written=questions.WRITTEN,
    tasks={"counter": questions.counter},
    pictures={
        "perfect": pictures.perfect,
        "targets": pictures.targets,
        "one_frame": pictures.one_frame,
        "robot_frame": pictures.robot_frame,
    },
    experiments={"count_games": pictures.count_games, "robot": pictures.robot},
    on_paper=("perfect", "one_frame"),
    settles={"count_games": "common", "robot": "random_bowler", "target": "hard"},
)
