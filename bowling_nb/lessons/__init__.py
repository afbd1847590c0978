"""The built-in lessons, one to a folder."""

from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from bowling_nb.course.plan import Plan
from bowling_nb.errors import BowlingError, check_choice


class Listing(NamedTuple):
    plan: str  # Where it is.
    topic: str
    standards: str


# A pupil's kernel loads only the lesson that it shows.
LESSONS = {
    "scoring": Listing("scoring.plan:PLAN", "Rules with three branches", "6.EE.B.5"),
    "perfect_game": Listing("perfect_game.plan:PLAN", "Patterns and counting", "7.SP.C.8"),
    "guide_line": Listing("guide_line.plan:PLAN", "Speed and equations", "8.F.B.4, HSN-VM.A.3"),
    "testing_advice": Listing("testing_advice.plan:PLAN", "Fair tests", "HSS-IC.A.2, HSA-SSE.B.4"),
    "momentum": Listing("collisions.plan:MOMENTUM", "Momentum", "HS-PS2-2"),
    "newton": Listing("collisions.plan:NEWTON", "Energy", "HS-PS2-2"),
    "hook": Listing("hook.plan:PLAN", "Friction and spin", "HS-PS2-1"),
    "skill_or_luck": Listing(
        "skill_or_luck.plan:PLAN", "Spread and chance", "HSS-ID.A.2, HSS-IC.B.4"
    ),
    "solitaire": Listing("solitaire.plan:PLAN", "Probability", "HSS-MD.A.2, HSS-MD.B.5"),
    "real_ball": Listing("real_ball.plan:PLAN", "Measuring motion", "HS-PS2-1"),
}
RESERVED = {*LESSONS, "collisions"}  # Stored work may have that id, from when lesson 5 was whole.


def built_in(name: str, pupil: str | int = "") -> Plan:
    """One of our lessons, with this pupil's numbers."""
    if name == "collisions":
        raise BowlingError('Lesson 5 is in two halves. Ask for "momentum" or for "newton".')
    plan: Plan = resolve_name(f"{__name__}.{LESSONS[check_choice('lesson', name, LESSONS)].plan}")
    return plan.dealt_to(pupil)


def teachers_page(name: str) -> Path:
    """A lesson's notes for the teacher, in Markdown."""
    folder = LESSONS[name].plan.partition(".")[0]
    return Path(__file__).with_name(folder) / ("teacher.md" if folder == name else f"{name}.md")
