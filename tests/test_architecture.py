"""The package's layers, and the names that it promises."""

import ast
import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import bowling_nb

PACKAGE = Path(bowling_nb.__file__).parent
MODULES = sorted(path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py")
# A part may import only from the layers before its own.
LAYERS = [
    {"errors", "pins", "arrays", "words"},
    {"scoring", "codes"},
    {"arcade", "solitaire", "real_lane"},
    {"pictures", "classroom"},
    {"widgets"},
    {"cli"},
]
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts}
HOMES = {
    "ipywidgets": {"widgets"},
    "anywidget": {"widgets"},
    "ipycanvas": {"widgets"},
    "matplotlib": {"pictures"},
    "pymunk": {"real_lane"},
    "subprocess": set(),
    "multiprocessing": set(),
}


def imports(node, in_repr=False):
    """Every dotted name imported under `node`, and whether a notebook repr imports it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from ((alias.name, in_repr) for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            assert child.level == 0, "imports are absolute"
            yield from ((f"{child.module}.{alias.name}", in_repr) for alias in child.names)
        else:
            yield from imports(
                child, in_repr or str(getattr(child, "name", "")).startswith("_repr_")
            )


def test_imports_point_one_way():
    wrong = []
    for path in MODULES:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name, in_repr in imports(ast.parse(path.read_text("utf-8"))):
            top, other, *_ = [*name.split("."), ""]
            if top != "bowling_nb":
                allowed = part in HOMES.get(top, {part}) and "pyplot" not in name
            else:
                allowed = (
                    other == part
                    or LAYER[other] < LAYER[part]
                    or (other == "pictures" and in_repr)
                    or (part, other) == ("pictures", "classroom")
                )
            if not allowed:
                wrong.append(f"{path.relative_to(PACKAGE)} imports {name}")
    assert wrong == []


def test_scoring_and_playing_import_nothing_heavy():
    program = (
        "import sys, bowling_nb as bn; bn.score('X 7/')._repr_html_(); bn.score_counts('world');"
        "bn.arcade.Game().throw(0, 1); bn.solitaire.Game(1); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "bowling_nb.scoring" in loaded
    assert not {"ipywidgets", "matplotlib", "pymunk", "openpyxl"} & set(loaded)


@pytest.mark.parametrize("init", sorted(PACKAGE.rglob("__init__.py")), ids=lambda p: p.parent.name)
def test_every_package_lists_public_names_that_exist_and_are_explained(init):
    package = importlib.import_module(".".join(init.parent.relative_to(PACKAGE.parent).parts))
    assert [name for name in package.__all__ if not getattr(package, name).__doc__] == []
