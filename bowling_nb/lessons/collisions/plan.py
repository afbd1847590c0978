"""The parts of lesson 5's two halves, under their ids."""

from bowling_nb.course.plan import Plan
from bowling_nb.lessons.collisions import pictures, questions

SEED = "collisions"  # Pupils' numbers in both halves depend on it.

MOMENTUM = Plan(
    "momentum",
    "What does a ball pass on to a pin?",
    number="5a",
    seeded_as=SEED,
    facts=(*questions.MOMENTUM_FACTS, questions.RESTITUTION_FACT),
    predictions=questions.MOMENTUM_PREDICTIONS,
    exercises={
        "momentum": questions.momentum,
        "total_before": questions.total_before,
        "total_after": questions.total_after,
        "slope": questions.slope,
        "pin_speed": questions.pin_speed,
        "bounce_slope": questions.bounce_slope,
        "restitution": questions.restitution,
    },
    written=questions.MOMENTUM_WRITTEN,
    tasks={"formula": questions.formula},
    pictures={
        "rectangles": pictures.rectangles,
        "pushes": pictures.pushes,
        "bounces": pictures.bounces,
    },
    on_paper=("pushes",),
)

NEWTON = Plan(
    "newton",
    "Does the game obey Newton?",
    number="5b",
    seeded_as=SEED,
    facts=(*questions.MOMENTUM_FACTS, *questions.TRIAL_FACTS),
    predictions=questions.NEWTON_PREDICTIONS,
    exercises={
        "kinetic": questions.kinetic,
        "energy": questions.energy,
        "invented": questions.invented,
        "verdict": questions.verdict,
    },
    written=questions.NEWTON_WRITTEN,
    pictures={"energy": pictures.energy, "glancing": pictures.glancing},
    on_paper=("glancing",),
)
