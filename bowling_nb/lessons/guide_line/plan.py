"""Lesson 3's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.guide_line import pictures, questions

PLAN = Plan(
    "guide_line",
    "Why does the guide line lie?",
    number="3",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "guide": questions.guide,
        "slope": questions.slope,
        "ticks": questions.ticks,
        "arrival": questions.arrival,
        "honest_speed": questions.honest_speed,
        "honest_power": questions.honest_power,
        "safe_aim": questions.safe_aim,
        "explain": questions.explain,
    },
    written=questions.WRITTEN,
    tasks={"aimer": questions.aimer},
    pictures={
        "measurements": pictures.measurements,
        "components": pictures.components,
        "crossing": pictures.crossing,
        "room": pictures.room,
    },
    on_paper=("measurements",),
)
