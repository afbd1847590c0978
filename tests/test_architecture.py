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
