"""Imported once, by the process that kernels are forked from. They share all that it loads."""

import gc
from importlib import import_module

import bowling_nb
from bowling_nb.lessons import LESSONS, built_in

for module in ("ipykernel.kernelapp", "ipykernel.ipkernel", "bowling_nb.widgets.lesson.class_seat"):
    import_module(module)
for name in bowling_nb.__all__:
    getattr(bowling_nb, name)
for name in LESSONS:
    built_in(name)
gc.freeze()  # A collection would write to every object, and so copy its page into each kernel.
