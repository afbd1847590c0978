"""Lesson 4's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.testing_advice import pictures, questions

PLAN = Plan(
    "testing_advice",
    "Is a gentler ball really better?",
    number="4",
    facts=questions.FACTS,
    predictions=questions.PREDICTIONS,
    exercises={
        "fair": questions.fair,
        "gain": questions.gain,
        "slide": questions.slide,
        "deadline": questions.deadline,
        "leftovers": questions.leftovers,
        "steady": questions.steady,
        "explain": questions.explain,
    },
    written=questions.WRITTEN,
    tasks={"slider": questions.slider},
    pictures={"proof": pictures.proof, "slide": pictures.slide, "deadline": pictures.deadline},
    experiments={
        "gentle": pictures.gentle,
        "claims": pictures.claims,
        "steadiness": pictures.steadiness,
    },
    on_paper=("slide",),
    settles={"gentle": "gentle", "claims": "claims"},
)
