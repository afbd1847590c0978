"""Tries a teacher's cells before pupils do, and gathers the pictures of their questions."""

import gzip
import json
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bowling_nb.commands.site import downloads
from bowling_nb.commands.site.downloads import Files
from bowling_nb.commands.site.runtime import unpacked
from bowling_nb.course.figures import MOST_MEGABYTES
from bowling_nb.drawing.pictures import embedded
from bowling_nb.errors import BowlingError
from bowling_nb.pages.outline import in_cell

MOST_SECONDS = 300


class Rehearsed(NamedTuple):
    problems: list[str]
    pictures: dict[str, str]  # By the address that a figure gives.


def rehearse(notebook: Path, cells: Mapping[int, str], shared: Files) -> Rehearsed:
    """`cells` are by number, and `shared` is the site's runtime."""
    try:
        found = _run(list(cells.values()), shared)
    except BowlingError as error:
        return Rehearsed([f"{notebook.name}: Its cells did not run to their end. {error}"], {})
    problems, pictures = list[str](), {}
    for number, cell in zip(cells, found, strict=True):
        for address in dict.fromkeys(cell["pictures"]):
            try:
                pictures[address] = embedded(address, notebook.parent, MOST_MEGABYTES)
            except BowlingError as error:
                cell["slips"].append(str(error))
        problems += (in_cell(notebook.stem, number, slip) for slip in cell["slips"])
    return Rehearsed(problems, pictures)


def _run(cells: list[str], shared: Files) -> list[dict[str, list[str]]]:
    scripts = {
        "rehearse.mjs": files(__package__).joinpath("rehearse.js").read_bytes(),
        "rigid_bodies.mjs": files("bowling_nb.real_lane").joinpath("rigid_bodies.js").read_bytes(),
        "python_stdlib.zip": gzip.decompress(shared["stdlib.bin"]),
        "cells.json": json.dumps(cells).encode(),
    }
    with TemporaryDirectory() as work:
        folder = Path(work)
        downloads.write(downloads.from_npm(downloads.PYODIDE) | scripts, folder)
        for pack in ("libraries.bin", "bowling_nb.bin", "rapier.bin"):
            downloads.write(unpacked(shared[pack]), folder / "packages")
        downloads.run("node", "rehearse.mjs", folder=folder, seconds=MOST_SECONDS)
        return list(json.loads((folder / "found.json").read_bytes()))
