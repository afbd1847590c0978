"""A notebook cut into steps, with its words typeset and a place for each cell's output."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from bowling_nb.drawing.html import authored

LEFT_OUT = "notebook-only"  # The tag on a cell that needs code, or explains Jupyter.
_HEADING = "\0"  # Marks each step's start in rendered HTML.
_OPENS_A_LESSON = re.compile(r"\b(new_)?lesson\s*\(")

Linker = Callable[[str], str]  # The address of another notebook's page, or "" if it has none.


@dataclass
class Block:
    """Words, and the cell whose output they lead up to. A wide screen sets a lab beside them."""

    words: Markup = field(default_factory=Markup)
    cell: int | None = None


@dataclass
class Step:
    title: Markup
    blocks: list[Block] = field(default_factory=list)


@dataclass
class Outline:
    title: Markup
    steps: list[Step]
    cells: list[str]  # The code to run, in order.
    tabs: bool  # The steps are choices, and not a sequence.
    language: str

    @property
    def has_lesson(self) -> bool:
        """Is there work to keep, and so a name to ask for?"""
        return any(map(_OPENS_A_LESSON.search, self.cells))


def outline(notebook: NotebookNode, name: str, link: Linker, folder: Path | None = None) -> Outline:
    """Each `##` heading starts a step. Images that lie in `folder` go inside the page."""
    title, steps = Markup(), [Step(Markup())]
    cells: list[str] = []
    for cell in notebook.cells:
        if LEFT_OUT in cell.metadata.get("tags", []) or not cell.source.strip():
            continue
        if cell.cell_type == "code":
            _open_block(steps[-1]).cell = len(cells)
            cells.append(cell.source)
        elif cell.cell_type == "markdown":
            renderer = _Renderer(link, cell.get("attachments", {}), folder, titled=bool(title))
            html = MarkdownWithMath(renderer=renderer).render(cell.source)
            title = title or renderer.title
            for n, part in enumerate(map(Markup, html.split(_HEADING))):
                if n % 2:
                    steps.append(Step(part))
                elif part.strip():
                    _open_block(steps[-1]).words += part
    settings = notebook.metadata.get("bowling_nb", {})
    return Outline(
        title or Markup.escape(name.replace("_", " ")),
        [step for step in steps if step.blocks or step.title] or steps,
        cells,
        bool(settings.get("tabs")),
        settings.get("language", "en-GB"),
    )


def _open_block(step: Step) -> Block:
    if not step.blocks or step.blocks[-1].cell is not None:
        step.blocks.append(Block())
    return step.blocks[-1]


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas as MathML: which a browser sets with no script."""

    def __init__(self, link: Linker, attachments: Any, folder: Path | None, titled: bool) -> None:
        super().__init__(
            False, attachments=attachments, embed_images=bool(folder), path=str(folder)
        )
        self._link, self._titled, self.title = link, titled, Markup()

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        if level == 1 and not (self._titled or self.title):
            self.title = authored(text)
            return ""
        return f"{_HEADING}{text}{_HEADING}" if level <= 2 else f"<h{level}>{text}</h{level}>"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if "://" not in url and url.endswith(".ipynb"):
            url = self._link(url)
        return str(super().link(text, url, title)) if url else text

    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def _mathml(latex: str, display: str) -> str:
    try:
        math = convert(latex, display=display).replace("<math ", '<math translate="no" ', 1)
    except Exception:  # It has a dozen kinds of error, with no common base.
        return Markup("<code>{}</code>").format(latex)
    # MathML counts words as mere space, and then leaves none round an = between them.
    return math.replace("<mtext>", '<mi mathvariant="normal">').replace("</mtext>", "</mi>")
