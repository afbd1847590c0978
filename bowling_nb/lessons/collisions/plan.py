"""Lesson 5's parts, under their ids: as two halves, and whole for the notebooks that ask so."""

from dataclasses import replace

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.collisions import pictures, questions

PLAN = Plan(
    "collisions",
    questions.QUESTION,
    number="5",
    facts=(*questions.MOMENTUM_FACTS, questions.RESTITUTION_FACT, *questions.TRIAL_FACTS),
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

MOMENTUM = Plan(
    "momentum",
    "What does a ball pass on to a pin?",
    number="5a",
    seeded_as=PLAN.name,
    facts=(*questions.MOMENTUM_FACTS, questions.RESTITUTION_FACT),
    predictions={"faster": questions.faster},
    exercises={
        "momentum": questions.momentum,
        "slope": questions.slope,
        "pin_speed": questions.pin_speed,
        "restitution": questions.restitution,
    },
    written={"own_words": questions.own_law},
    tasks=PLAN.tasks,
    pictures={name: PLAN.pictures[name] for name in ("rectangles", "pushes", "bounces")},
    on_paper=("pushes",),
)

NEWTON = replace(
    PLAN,
    name="newton",
    number="5b",
    seeded_as=PLAN.name,
    facts=(*questions.MOMENTUM_FACTS, *questions.TRIAL_FACTS),
    predictions={"energy": questions.energy_after, "obeys": questions.obeys},
    exercises={
        "kinetic": questions.kinetic,
        "energy": questions.energy,
        "invented": questions.invented,
        "verdict": questions.verdict,
    },
    tasks={},
    pictures={name: PLAN.pictures[name] for name in ("energy", "glancing")},
    on_paper=("glancing",),
)
