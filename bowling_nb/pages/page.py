"""The page's one template, and the nbconvert step by which Voila comes to use it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, Template
from markupsafe import Markup
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell
from traitlets.config import Application

from bowling_nb.pages.outline import Outline, outline
from bowling_nb.widgets.base import assets
from bowling_nb.widgets.lesson.seat import browser_shelf

TEMPLATE = "bowling"
_SEAT = "__import__('bowling_nb.widgets.lesson.seat', fromlist=['seat'])"  # It defines no name.


@cache
def template(name: str) -> Template:
    """One of the templates beside this file."""
    loader = PackageLoader(__package__, ".")
    environment = Environment(loader=loader, autoescape=True, enable_async=True, trim_blocks=True)
    # Filters, because Voila's own template extends ours, and it would not see our globals.
    environment.filters.update(style=_style, script=_script)
    return environment.get_template(name)


def to_run(page: Outline, seat: str = f"{_SEAT}.PageSeat()") -> list[str]:
    """The page's cells, after one that seats the kernel and before one that shows the desk."""
    return [f"{_SEAT}.take({seat})", *page.cells, f"{_SEAT}.taken().desk()"]


@dataclass
class Seated:
    """A notebook made ready for one visitor."""

    page: Outline
    cells: list[str]
    settings: Mapping[str, object]  # For the page's scripts.


class AsPage(Preprocessor):
    """Named in the template's conf.json. A class server has done the work already."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if (seated := nb.metadata.pop("seated", None)) is None:
            name = resources["metadata"]["name"]
            page = outline(nb, name, lambda notebook: f"{notebook}?template={TEMPLATE}")
            seated = Seated(page, to_run(page), {"shelf": browser_shelf(), "lab": _has_lab()})
        # Tagged, so that one faulty question does not stop the rest.
        blank = new_code_cell(metadata={"tags": ["raises-exception"]})  # Slow: it is validated.
        cells = (blank | {"id": str(n), "source": code} for n, code in enumerate(seated.cells))
        nb.cells = list(map(from_dict, cells))
        resources["bowling"] = {"template": template("voila.html.j2"), **vars(seated)}
        return nb, resources


def _has_lab() -> bool:
    """Standalone Voila has no extensions."""
    manager = getattr(Application.instance(), "extension_manager", None)
    return manager is not None and "jupyterlab" in manager.extensions


@cache
def _style(*names: str) -> Markup:
    shared = "".join(map(assets.read, ("base/panel.css", "lesson/desk.css")))
    own = "".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)
    return Markup(f"<style>{shared}{own}</style>")  # noqa: S704


def _script(name: str) -> Markup:
    return Markup(f'<script type="module" async>{assets.module(f"../pages/{name}")}</script>')  # noqa: S704
