"""Lesson 8's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.solitaire import pictures, questions

PLAN = Plan(
    "solitaire",
    "Which card should you play?",
    number="8",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "last_digit": questions.last_digit,
        "missing_pin": questions.missing_pin,
        "next_card": questions.next_card,
        "new_information": questions.new_information,
        "expected": questions.expected,
        "long_shot": questions.long_shot,
        "greedy_gain": questions.greedy_gain,
        "explain": questions.explain,
    },
    written=questions.WRITTEN,
    pictures={
        "dilemma": pictures.dilemma,
        "dial": pictures.dial,
        "counting": pictures.counting,
        "tree": pictures.tree,
    },
    experiments={"simple_robots": pictures.simple_robots, "all_robots": pictures.all_robots},
    on_paper=("tree",),
    settles={"expected": "instinct", "simple_robots": "greed", "all_robots": "planning"},
)
