"""What import-linter cannot see: the libraries that are really loaded."""

import subprocess
import sys


def test_scoring_and_playing_import_nothing_heavy():
    program = (
        "import sys, bowling_nb as bn; bn.score('X 7/')._repr_html_(); bn.score_counts('world');"
        "bn.arcade.Game().throw(0, 1); bn.solitaire.Game(1); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "bowling_nb.scoring" in loaded
    assert not {"ipywidgets", "PIL", "rapier3d", "openpyxl"} & set(loaded)


def test_what_kernels_are_forked_from_has_started_no_thread():
    """A fork keeps a pool's queue and loses its threads, and would wait for them for ever."""
    program = (
        "import os, psutil; os.environ['OPENBLAS_NUM_THREADS'] = '1';"
        "import bowling_nb.commands.class_server.preloaded; print(psutil.Process().num_threads())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1\n"
