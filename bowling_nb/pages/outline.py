"""A notebook cut into steps, with its words typeset and a place for each cell's output."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markupsafe import Markup
from nbformat import NotebookNode, ValidationError, convert, reader

from bowling_nb.drawing.html import authored
from bowling_nb.drawing.pictures import is_elsewhere
from bowling_nb.errors import BowlingError
from bowling_nb.pages.formulas import Typesetter
from bowling_nb.pages.prose import Prose
from bowling_nb.widgets.lesson.environment import opens_a_lesson

LEFT_OUT = "notebook-only"  # The tag on a cell that needs code, or explains Jupyter.
KEEPS_FIGURE = "keep-figure"  # The tag on a heading whose step shows the last step's figures.
_STATES_LANGUAGE = re.compile(r"""(?s)\bnew_lesson\s*\(.*?\blanguage\s*=\s*["']([\w-]+)["']""")
_HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]

Linker = Callable[[str], str]  # The address of another notebook's page, or "" if it has none.


@dataclass
class Block:
    """Words, and the cell whose output they lead up to. A wide screen sets a lab beside them."""

    words: Markup = field(default_factory=Markup)
    cell: int | None = None


@dataclass
class PageStep:
    title: Markup
    blocks: list[Block] = field(default_factory=list)
    keeps_figure: bool = False


@dataclass
class Outline:
    title: Markup
    steps: list[PageStep]
    cells: list[str]  # The code to run, in order.
    tabs: bool  # The steps are choices, and not a sequence.
    language: str
    problems: list[str] = field(default_factory=list)  # What the page cannot show, for the teacher.

    @property
    def has_lesson(self) -> bool:
        """Is there work to keep, and so a name to ask for?"""
        return opens_a_lesson(self.cells)


def read_notebook(path: Path) -> NotebookNode:
    """As version 4, and not validated: that is slow, and a page needs little of it."""
    try:
        notebook: NotebookNode = convert(reader.reads(path.read_text("utf-8-sig")), 4)
    except (OSError, ValueError, AttributeError, TypeError, ValidationError) as error:
        cause = getattr(error, "strerror", None) or "it is not a whole notebook"
        raise BowlingError(f"{path.name} cannot be opened: {cause}.") from error
    return notebook


def outline(notebook: NotebookNode, name: str, link: Linker, folder: Path | None = None) -> Outline:
    """Each `##` heading starts a step. Pictures that lie in `folder` go inside the page."""
    typesetter = Typesetter()
    proses = {
        number: Prose(cell.source, cell.get("attachments", {}), folder, typesetter)
        for number, cell in _shown(notebook)
        if cell.cell_type == "markdown"
    }
    title = _take_title([prose.html for prose in proses.values()])
    targets = {"top": "1", _slug(title.striptags()): "1"} | _mark_targets(notebook, proses)
    steps, cells, problems = [PageStep(Markup())], list[str](), list[str]()
    for number, cell in _shown(notebook):
        if cell.cell_type == "code":
            _open_block(steps[-1]).cell = len(cells)
            cells.append(cell.source)
            continue
        prose = proses[number]
        for anchor in prose.html.select("a[href]"):
            prose.problems += _lead(anchor, link, targets)
        problems += (in_cell(name, number, problem) for problem in dict.fromkeys(prose.problems))
        for part in prose.html.contents:
            if not isinstance(part, Tag):
                if str(part).strip() or (steps[-1].blocks and steps[-1].blocks[-1].cell is None):
                    _open_block(steps[-1]).words += str(part)
            elif _starts_step(part):
                keeps = KEEPS_FIGURE in cell.metadata.get("tags", [])
                steps.append(PageStep(authored(part.decode_contents()), keeps_figure=keeps))
            else:
                _open_block(steps[-1]).words += authored(part.decode())
    settings = notebook.metadata.get("bowling_nb", {})
    stated = _STATES_LANGUAGE.search("\n".join(cells))
    return Outline(
        title or Markup.escape(name.replace("_", " ")),
        [step for step in steps if step.blocks or step.title] or steps,
        cells,
        bool(settings.get("tabs")),
        stated[1] if stated else settings.get("language", "en-GB"),
        problems,
    )


def code_cells(notebook: NotebookNode) -> dict[int, str]:
    """The code that the page runs, by each cell's number."""
    return {number: cell.source for number, cell in _shown(notebook) if cell.cell_type == "code"}


def in_cell(name: str, number: int, problem: str) -> str:
    """A problem, with where the teacher will find it."""
    return f"{name}.ipynb, cell {number}: {problem}"


def _shown(notebook: NotebookNode) -> Iterator[tuple[int, NotebookNode]]:
    """Cells are numbered from the top, whatever their kind, as JupyterLab's status bar does."""
    for number, cell in enumerate(notebook.cells, 1):
        wanted = LEFT_OUT not in cell.metadata.get("tags", []) and cell.source.strip()
        if wanted and cell.cell_type in ("code", "markdown"):
            yield number, cell


def _open_block(step: PageStep) -> Block:
    if not step.blocks or step.blocks[-1].cell is not None:
        step.blocks.append(Block())
    return step.blocks[-1]


def _starts_step(tag: Tag) -> bool:
    """A heading inside something else, such as a folded answer, stays there."""
    return tag.name in _HEADINGS[:2] and isinstance(tag.parent, BeautifulSoup)


def _take_title(cells: list[BeautifulSoup]) -> Markup:
    for html in cells:
        if heading := html.find("h1"):
            if not _starts_step(heading):
                return Markup.escape(heading.get_text())
            return authored(heading.extract().decode_contents())
    return Markup()


def _mark_targets(notebook: NotebookNode, proses: dict[int, Prose]) -> dict[str, str]:
    """The page's address for each heading and id. It holds the step, as in "3" or "3.1"."""
    targets: dict[str, str] = {}
    step = 0
    for number, _ in _shown(notebook):
        if number not in proses:
            step = step or 1
            continue
        for part in proses[number].html.children:
            if not isinstance(part, Tag):
                step = step or int(bool(str(part).strip()))
                continue
            step = step + 1 if _starts_step(part) else step or 1
            for tag in [part, *part.find_all()]:
                # The teacher's own ids go, since they could clash with the page's.
                names = [tag.attrs.pop("id", ""), tag.attrs.pop("name", "")]
                if tag.name in _HEADINGS:
                    names.append(tag.get_text())
                if any(names):
                    tag["id"] = f"{step}.{len(targets)}"
                    place = str(step if _starts_step(tag) else tag["id"])
                    targets = {_slug(str(name)): place for name in names if name} | targets
    return targets


def _slug(heading: str) -> str:
    return heading.strip().replace(" ", "-").casefold()


def _lead(anchor: Tag, link: Linker, targets: dict[str, str]) -> Iterator[str]:
    """Point a link to where it leads on the page, and tell of one that leads nowhere."""
    address = str(anchor["href"]).strip()
    file, _, place = address.partition("#")
    if is_elsewhere(address) or address.lower().startswith(("mailto:", "tel:")):
        anchor["target"], anchor["rel"] = "_blank", "noopener noreferrer"
    elif file.endswith(".ipynb") and ":" not in file:
        if page := link(file):
            anchor["href"] = f"{page}#{place}" if place else page
        else:
            _close(anchor)
    elif not file and (target := targets.get(_slug(unquote(place)))):
        anchor["href"] = f"#{target}"
    elif not file and re.fullmatch(r"\d*", place):  # A step, by its number.
        return
    elif file and ":" not in file:
        yield f"The link to “{unquote(file)}” may lead nowhere, because the page carries no files."
    else:
        anchor.unwrap()
        yield f"The link to “{unquote(address)}” leads nowhere, and is shown as plain words."


def _close(anchor: Tag) -> None:
    """A closed link stays as words in a sentence. From a line of nothing but links, it goes."""
    line = anchor.parent
    if not line or line.name != "p" or line.find(string=re.compile(r"\w"), recursive=False):
        anchor.unwrap()
        return
    if isinstance(gap := anchor.next_sibling or anchor.previous_sibling, NavigableString):
        gap.extract()
    anchor.extract()
    if not line.find(["a", "img"]):
        line.extract()
