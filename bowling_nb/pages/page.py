"""The page's one template, and the nbconvert step by which Voila comes to use it."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, Template
from markupsafe import Markup
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell
from traitlets.config import Application

from bowling_nb.pages.outline import Outline, code_cells, outline
from bowling_nb.widgets.base import assets
from bowling_nb.widgets.lesson.environment import storage_scope

TEMPLATE = "bowling"
_ENVIRONMENT = "bowling_nb.widgets.lesson.environment"


@cache
def template(name: str) -> Template:
    """One of the templates beside this file."""
    loader = PackageLoader(__package__, ".")
    environment = Environment(loader=loader, autoescape=True, enable_async=True, trim_blocks=True)
    # Filters, because Voila's own template extends ours, and it would not see our globals.
    environment.filters.update(style=_style, script=_script)
    return environment.get_template(name)


def to_run(
    cells: Iterable[str], environment: str = f"{_ENVIRONMENT}:PageEnvironment", *arguments: object
) -> list[str]:
    """A page's cells, after one that gives the kernel its environment and before its last.

    Neither defines a name. `repr` keeps a pupil's name as text, whatever is in it.
    """
    find = "__import__('pkgutil').resolve_name"
    ours, made = f"{find}({_ENVIRONMENT!r})", f"{find}({environment!r})(*{arguments!r})"
    return [f"{ours}.take({made})", *cells, f"{ours}.taken().finish_page()"]


@dataclass
class PreparedPage:
    """A notebook made ready for one visitor."""

    page: Outline
    cells: list[str]
    settings: Mapping[str, object]  # For the page's scripts.


class AsPage(Preprocessor):
    """Named in the template's conf.json. A class server has done the work already."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if prepared := nb.metadata.pop("prepared", None):
            code, prepare = prepared.cells, lambda kernel_start: prepared
        else:
            code = to_run(code_cells(nb).values())
            prepare = partial(_seat_visitor, NotebookNode(nb), resources["metadata"]["name"], code)
        # Tagged, so that one faulty question does not stop the rest.
        blank = new_code_cell(metadata={"tags": ["raises-exception"]})  # Slow: it is validated.
        nb.cells = [from_dict(blank | {"id": str(n), "source": it}) for n, it in enumerate(code)]
        known = vars(prepared) if prepared else {}  # For jupyter/template.
        ours = {"template": template("voila.html.j2"), "prepare": prepare}
        resources["bowling"] = ours | {"ipycanvas": _ipycanvas()} | known
        return nb, resources


def _seat_visitor(
    notebook: NotebookNode, name: str, cells: list[str], kernel_start: Any
) -> PreparedPage:
    """Voila tells no preprocessor of the notebook's folder. The template's `kernel_start` knows."""
    renderer = kernel_start.func.__self__
    folder = Path(renderer.contents_manager.root_dir, renderer.cwd.lstrip("/"))
    page = outline(notebook, name, lambda other: f"{other}?template={TEMPLATE}", folder)
    on_a_hub = {"JUPYTERHUB_USER", "BINDER_REQUEST"} & os.environ.keys()
    settings = {"scope": storage_scope(), "lab": _has_lab(), "author": _has_lab() and not on_a_hub}
    return PreparedPage(page, cells, settings)


def _has_lab() -> bool:
    """Standalone Voila has no extensions."""
    manager = getattr(Application.instance(), "extension_manager", None)
    return manager is not None and "jupyterlab" in manager.extensions


@cache
def _ipycanvas() -> Markup:
    """Its own front end, an AMD module."""
    script = distribution("ipycanvas").locate_file("ipycanvas/nbextension/static/index.js")
    return Markup(Path(str(script)).read_text("utf-8"))  # noqa: S704


@cache
def _style(*names: str) -> Markup:
    paths = "base/panel.css", "lesson/work_panel.css", *(f"../pages/{name}" for name in names)
    return Markup(f"<style>{''.join(map(assets.read, paths))}</style>")  # noqa: S704


def _script(name: str) -> Markup:
    return Markup(f'<script type="module" async>{assets.module(f"../pages/{name}")}</script>')  # noqa: S704
