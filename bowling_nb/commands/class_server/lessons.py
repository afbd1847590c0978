"""The notebooks of the class's folder, and the page that each kind of visitor gets from one."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import unquote

import nbformat
from markupsafe import Markup

from bowling_nb.classbook.book import ClassBook, Notebook
from bowling_nb.classbook.records import Class, Pupil
from bowling_nb.classbook.rounds import TOURNAMENT, Round
from bowling_nb.commands.class_server.room import Room
from bowling_nb.errors import BowlingError
from bowling_nb.pages.notebooks import fingerprint, shipped
from bowling_nb.pages.outline import Block, Outline, PageStep, outline, read_notebook
from bowling_nb.pages.page import PreparedPage, to_run

BOARD = ".board.ipynb"  # Stands for the teacher's page, which is in no file.
_BOARDS = "bowling_nb.widgets.board.live_board"
_COMPETITORS = "bowling_nb.widgets.tournament.competitor"
_ENVIRONMENTS = "bowling_nb.widgets.lesson.class_environment"
_SECONDS_FRESH = 10
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def list_in(book: ClassBook, folder: Path, failures: Mapping[tuple[str, int], str] = {}) -> None:
    """Tell the board what can be picked. Its kernel would take seconds to import nbformat."""
    found = {}
    for file in files_in(folder):
        try:
            listed = _listing(folder / file, edition(folder / file))
            found[file] = listed._replace(trouble=failures.get(edition(folder / file), ""))
        except (BowlingError, OSError) as error:
            found[file] = Notebook(f"{file} (cannot be opened)", [], str(error))
    with suppress(BowlingError):  # With a full disk the teacher can still read the board.
        book.list_notebooks(found)


def files_in(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.glob("[!.]*.ipynb"))


def is_open(room: Room, pupil: Pupil, group: Class, notebook: str) -> bool:
    """May this pupil have this notebook just now?"""
    if room.book.rounds.on_screen(group.id):
        return notebook == TOURNAMENT
    may = notebook and room.book.assignments.may_open(group, notebook, pupil.id)
    return bool(may) and (room.folder / notebook).is_file()


def seed_in(room: Room, pupil: Pupil, notebook: str) -> str:
    """What a pupil's page was made from. When it changes, the page must load afresh."""
    if round := room.book.rounds.on_screen(pupil.class_id):
        return f"{round.id} {pupil.name}"
    assignment = room.book.assignments.find(pupil.class_id, notebook)
    return room.book.attempts.seed(pupil, assignment.lesson) if assignment else pupil.seed


def edition(path: Path) -> tuple[str, int]:
    """A notebook's name, and when it was last saved."""
    return path.name, path.stat().st_mtime_ns if path.exists() else 0


def for_pupil(room: Room, notebook: str, pupil: Pupil, group: Class) -> PreparedPage:
    if round := room.book.rounds.on_screen(group.id):
        return _for_tournament(room, round, pupil, group)
    home, (hold, paused) = f"/join/{group.code}", room.book.assignments.pace(group.id, notebook)
    others = [it.notebook for it in room.book.assignments.of(group.id)]
    page = _page(room.folder / notebook, [it for it in others if is_open(room, pupil, group, it)])
    steps = [n for n, step in enumerate(page.steps, 1) for it in step.blocks if it.cell is not None]
    place = str(room.folder), tuple(pupil), group.code, notebook, steps
    cells = to_run(page.cells, f"{_ENVIRONMENTS}:ClassEnvironment", *place)
    settings = {
        "named": pupil.name,
        "class_name": group.name,
        "pace": {"hold": hold, "paused": paused},
    }
    links = {"home": f"{home}?list", "leave": f"{home}?who", "pulse": "pulse"}
    return PreparedPage(page, cells, settings | links)


def _for_tournament(room: Room, round: Round, pupil: Pupil, group: Class) -> PreparedPage:
    competitor = f"Competitor{str(room.folder), tuple(round), tuple(pupil)!r}"
    cells = [
        f"from {_COMPETITORS} import Competitor\ncompetitor = {competitor}\ncompetitor.stage()",
        "competitor.notice()",
    ]
    title = Markup("<bdi>{}</bdi>").format(pupil.name)
    step = PageStep(title, [Block(cell=0), Block(cell=1)])
    page = Outline(Markup("Round {}").format(round.number), [step], cells, True, "en-GB")
    settings = {"class_name": group.name, "leave": f"/join/{group.code}?who", "pulse": "pulse"}
    return PreparedPage(page, to_run(cells), settings)


def for_preview(folder: Path, notebook: str, group: Class) -> PreparedPage:
    page = _page(folder / notebook, files_in(folder))
    cells = to_run(page.cells, f"{_ENVIRONMENTS}:PreviewEnvironment", str(folder), group.id)
    settings = {"named": "Preview", "class_name": group.name, "pulse": "pulse", "author": True}
    return PreparedPage(page, cells, settings)


def for_teacher(folder: Path, address: str) -> PreparedPage:
    board = f"from {_BOARDS} import live_board\nlive_board({str(folder)!r}, {address!r})"
    page = Outline(
        Markup("Your class"), [PageStep(Markup(), [Block(cell=0)])], [board], False, "en-GB"
    )
    return PreparedPage(page, to_run(page.cells), {"pulse": "pulse", "wide": True})


class Contents:
    """All that Voila may read: an empty notebook, which `prepare_the_page` fills."""

    def get(self, path: str, **_: object) -> dict[str, object]:
        notebook = {"cells": [], "metadata": {"kernelspec": _KERNEL}, "nbformat": 4}
        return {"type": "notebook", "content": nbformat.from_dict(notebook | {"nbformat_minor": 5})}


def _page(path: Path, within_reach: list[str]) -> Outline:
    """Typeset once for a rush of pupils, and afresh soon after, in case an image has changed."""
    return _outline(path, tuple(within_reach), edition(path), time.monotonic() // _SECONDS_FRESH)


@lru_cache(maxsize=4)
def _outline(path: Path, within_reach: tuple[str, ...], *_: object) -> Outline:
    def link(other: str) -> str:
        return f"?lesson={other}" if unquote(other) in within_reach else ""

    return outline(read_notebook(path), path.stem, link, path.parent)


@lru_cache(maxsize=256)
def _listing(path: Path, edition: object) -> Notebook:
    page = outline(read_notebook(path), path.stem, lambda other: other, path.parent)
    steps = [(step.title or page.title).striptags() for step in page.steps]
    return Notebook(
        page.title.striptags(), steps, "", page.cells, page.problems, fingerprint(path) in _ours()
    )


@cache
def _ours() -> set[str]:
    return set(map(fingerprint, shipped()))
