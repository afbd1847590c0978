"""One warm process that kernels are forked from, so that they share its memory and its imports."""

import multiprocessing
import os
import sys
from typing import Any

# Windows cannot fork, so there each kernel imports everything for itself.
PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")


def warm_up() -> None:
    """Start the process that kernels are forked from."""
    # Thirty kernels with a thread for every core would only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform != "win32":
        from multiprocessing import forkserver

        PROCESSES.set_forkserver_preload([f"{__package__}.preloaded"])
        forkserver.ensure_running()


def wait_until_warm() -> None:
    """Otherwise the first kernel would hold up the whole server."""
    trial = PROCESSES.Process()
    trial.start()
    trial.join()
