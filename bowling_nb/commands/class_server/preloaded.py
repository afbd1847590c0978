"""Imported once, by the process that kernels are forked from. They share all that it loads."""

import gc
from importlib import import_module

from ipywidgets import Widget

import bowling_nb
from bowling_nb.lessons import COURSE, built_in
from bowling_nb.real_lane.oil import PATTERNS

for module in (
    *("ipykernel.kernelapp", "ipykernel.ipkernel", "ipykernel.debugger", "psutil"),
    *("IPython.core.completerlib", "IPython.core.debugger", "IPython.core.oinspect"),
    *("bowling_nb.widgets.lesson.class_seat", "charset_normalizer", "rapier3d"),
):
    import_module(module)
for name in bowling_nb.__all__:
    getattr(bowling_nb, name)
# Some lessons quote a simulation, which is cached: run each once, and not for every pupil.
for plan in map(built_in, COURSE):
    for name in plan.exercises:
        plan.exercise(name)
# Likewise for the scenery, and all else that a widget works out the first time that it is made.
for name in ("play", "play_real_lane", "play_solitaire", "aim_lab", "collision_lab"):
    getattr(bowling_nb, name)()
for oil in PATTERNS:
    bowling_nb.lane_lab(oil=oil)
Widget.close_all()
gc.freeze()  # A collection would write to every object, and so copy its page into each kernel.
