"""Imported by the Jupyter server that most tests share, so that it forks its kernels.

A new kernel would spend seconds of each test on imports. Tests of the commands start real ones.
"""

from bowling_nb.commands.class_server import warm
from bowling_nb.commands.class_server.kernels import WarmKernelManager

__all__ = ["WarmKernelManager"]

warm.warm_up()
