"""Lesson 1's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.scoring import pictures, questions

PLAN = Plan(
    "scoring",
    questions.QUESTION,
    number="1",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "frames": questions.frames,
        "spare": questions.spare,
        "double": questions.double,
        "total": questions.total,
        "together": questions.together,
        "smudge": questions.smudge,
        "explain": questions.explain,
    },
    written=questions.WRITTEN,
    tasks={"scorer": questions.scorer},
    pictures={"frames": pictures.frames, "bonuses": pictures.bonuses},
    on_paper=("frames",),
)
