"""Lesson 5's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.collisions import pictures, questions

PLAN = Plan(
    "collisions",
    questions.QUESTION,
    number="5",
    facts=questions.FACTS,
    predictions={"faster": questions.faster, "obeys": questions.obeys},
    exercises={
        "momentum": questions.momentum,
        "pin_speed": questions.pin_speed,
        "restitution": questions.restitution,
        "energy": questions.energy,
        "invented": questions.invented,
        "verdict": questions.verdict,
    },
    written={"own_words": questions.own_words},
    tasks={"formula": questions.formula},
    pictures={
        "rectangles": pictures.rectangles,
        "pushes": pictures.pushes,
        "bounces": pictures.bounces,
        "energy": pictures.energy,
        "glancing": pictures.glancing,
    },
)
