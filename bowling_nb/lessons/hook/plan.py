"""Lesson 6's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.hook import pictures, questions

PLAN = Plan(
    "hook",
    "Why does a real ball curve?",
    number="6",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "slowing": questions.slowing,
        "slope": questions.slope,
        "rolling_speed": questions.rolling_speed,
        "skid_time": questions.skid_time,
        "curve": questions.curve,
        "oil": questions.oil,
        "pocket": questions.pocket,
    },
    written=questions.WRITTEN,
    tasks={"distance": questions.distance},
    pictures={
        "friction": pictures.friction,
        "meeting": pictures.meeting,
        "slip": pictures.slip,
        "patterns": pictures.patterns,
        "pocket": pictures.pocket,
    },
    experiments={"strike_chart": pictures.strike_chart},
    on_paper=("meeting",),
    settles={"strike_chart": "best_hit"},
)
