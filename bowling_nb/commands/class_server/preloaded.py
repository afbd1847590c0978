"""Imported once, by the process that kernels are forked from. They share all that it loads."""

import gc
from importlib import import_module

import bowling_nb
from bowling_nb.lessons import COURSE, built_in

for module in ("kernelapp", "ipkernel", "debugger"):
    import_module(f"ipykernel.{module}")
import_module("bowling_nb.widgets.lesson.class_seat")
for name in bowling_nb.__all__:
    getattr(bowling_nb, name)
# Some lessons quote a simulation, which is cached: run each once, and not for every pupil.
for plan in map(built_in, COURSE):
    for name in plan.exercises:
        plan.exercise(name)
gc.freeze()  # A collection would write to every object, and so copy its page into each kernel.
