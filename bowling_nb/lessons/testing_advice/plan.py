"""Lesson 4's parts, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.testing_advice import pictures, questions

PLAN = Plan(
    "testing_advice",
    questions.QUESTION,
    number="4",
    facts=questions.FACTS,
    predictions={
        "gentle": questions.gentle,
        "gutter": questions.gutter,
        "shaky": questions.shaky,
        "claims": questions.claims,
    },
    exercises={
        "fair": questions.fair,
        "gain": questions.gain,
        "slide": questions.slide,
        "deadline": questions.deadline,
        "leftovers": questions.leftovers,
        "steady": questions.steady,
        "explain": questions.explain,
    },
    written={"own_words": questions.own_words},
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
