"""Run All on each notebook, in a new kernel: `python -m tests.benchmarks.bench_lessons`.

The time runs from starting the kernel to the end of the last cell. The memory is the kernel's
peak, first after Run All and then after every experiment's button has been pressed as well.
"""

import sys
import tempfile
import time

import nbformat
from nbclient import NotebookClient

from tests.lessons.course import NOTEBOOKS, sources

MOST_SECONDS, MOST_MEGABYTES = 10, 500

# Linux counts in kilobytes, and macOS in bytes.
PEAK = """
import resource, sys
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak * (1 if sys.platform == "darwin" else 1024) / 1e6)
"""
EXPERIMENTS = """
from bowling_nb.widgets.lesson.experiment import Experiment
for shown in list(Out.values()):
    if isinstance(shown, Experiment):
        shown._do_run({})
        while shown._running is not None:
            shown._do_continue({})
"""


def measure(stem):
    cells = [*sources(stem, "code"), PEAK, EXPERIMENTS, PEAK]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    times = [time.perf_counter()]
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            resources={"metadata": {"path": folder}},
            extra_arguments=["--log-level=ERROR", "--HistoryManager.hist_file=:memory:"],
            on_cell_executed=lambda **_: times.append(time.perf_counter()),
        ).execute()
    peaks = [float(notebook.cells[at].outputs[0].text) for at in (-3, -1)]
    return times[-4] - times[0], times[-2] - times[-3], *peaks


def main(words):
    print(f"Targets: Run All within {MOST_SECONDS} s, and the kernel under {MOST_MEGABYTES} MB.")
    print(f"{'Notebook':20}{'Run All':>9}{'Memory':>9}{'Experiments':>13}{'Memory then':>13}")
    for stem in NOTEBOOKS:
        if not words or any(word in stem for word in words):
            run_all, experiments, memory, memory_then = measure(stem)
            met = run_all <= MOST_SECONDS and memory_then < MOST_MEGABYTES
            print(
                f"{stem:20}{run_all:7.1f} s{memory:6.0f} MB{experiments:11.1f} s"
                f"{memory_then:10.0f} MB  {'met' if met else 'MISSED'}"
            )


if __name__ == "__main__":
    main(sys.argv[1:])
