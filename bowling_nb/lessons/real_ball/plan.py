"""Lesson 9's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.real_ball import pictures, questions

PLAN = Plan(
    "real_ball",
    "Does our model match a real ball?",
    number="9",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "deceleration": questions.deceleration,
        "stopping_time": questions.stopping_time,
        "stopping_distance": questions.stopping_distance,
        "model_limits": questions.model_limits,
    },
    written=questions.WRITTEN,
    pictures={"filming": pictures.filming, "slowing": pictures.slowing},
    on_paper=("slowing",),
)
