"""The `bowling-site` command: write the games and lessons as a folder for any static host."""

import argparse
import json
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, unquote

import nbformat

from bowling_nb.commands.site import downloads
from bowling_nb.commands.site.downloads import Files
from bowling_nb.commands.site.runtime import fingerprint, runtime
from bowling_nb.errors import BowlingError
from bowling_nb.pages.outline import Outline, outline
from bowling_nb.pages.page import template, to_run
from bowling_nb.pages.shelf import shipped

_CONTENTS = "bowling-site.json"  # Lists what a build wrote, which is all that the next may replace.
_SEAT = "__import__('bowling_nb.pages.site.seat', fromlist=['seat']).SiteSeat()"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="bowling-site",
        description="Write the games and lessons as a website that needs no server: "
        "Python runs in each visitor's browser. Building it needs Node.js.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('bowling_nb')}")
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write")
    parser.add_argument(
        "notebooks",
        metavar="NOTEBOOK",
        type=Path,
        nargs="*",
        help="your own notebooks, or folders of them, in place of ours",
    )
    given = parser.parse_args(arguments)
    print("Building. The first time, this downloads Pyodide and takes a minute or two.", flush=True)
    try:
        build(given.out, given.notebooks)
    except (BowlingError, OSError) as error:
        sys.exit(f"bowling-site: {error}\nNothing in {given.out} was changed.")
    print(f'The site is in {given.out}. To try it: python -m http.server -d "{given.out}"')


def build(out: Path, notebooks: Sequence[Path] = ()) -> None:
    """Write a site of these notebooks, or of ours. If anything fails, `out` stays as it was."""
    out = out.expanduser().resolve()
    earlier = _earlier_site(out)
    pages = _outlines(notebooks or [path for path in shipped() if path.stem[0].isdigit()])
    shared = runtime()
    folder = f"runtime-{fingerprint(shared)}"  # So that no browser mixes two builds' files.
    site = {f"{folder}/{name}": data for name, data in shared.items()}
    sizes = {name: len(data) for name, data in shared.items()}
    links = [f"{quote(name)}.html" for name in pages]
    for name, page in pages.items():
        run = {"cells": to_run(page, _SEAT), "pages": links, "runtime": folder, "sizes": sizes}
        html = template("site/page.html.j2").render(page=page, settings={"shelf": ""}, run=run)
        site[f"{name}.html"] = html.encode()
    site.setdefault("index.html", template("site/index.html.j2").render(pages=pages).encode())
    site["offline.js"] = files("bowling_nb.pages.site").joinpath("offline.js").read_bytes()
    _replace(out, earlier, site)


def _outlines(given: Sequence[Path]) -> dict[str, Outline]:
    paths: dict[str, Path] = {}
    for place in map(Path.expanduser, given):
        found = sorted(place.glob("*.ipynb")) if place.is_dir() else [place]
        if not found:
            raise BowlingError(f"There are no notebooks in {place}.")
        for path in found:
            for other in paths.values():
                if other.stem.casefold() == path.stem.casefold() and not other.samefile(path):
                    raise BowlingError(f"{other} and {path} would be the same page. Rename one.")
            paths[path.stem] = path

    def link(notebook: str) -> str:
        name = Path(unquote(notebook)).stem
        return f"{quote(name)}.html" if name in paths else ""

    return {name: outline(_read(path), name, link, path.parent) for name, path in paths.items()}


def _read(path: Path) -> nbformat.NotebookNode:
    if not path.is_file():
        raise BowlingError(f"There is no notebook at {path}.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of cells with no id, which a page does not need.
            notebook: nbformat.NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), 4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise BowlingError(f"{path} is not a notebook: {str(error).splitlines()[0]}") from None
    return notebook


def _earlier_site(out: Path) -> set[str]:
    """The names in `out` that the last build put there."""
    if out.is_file():
        raise BowlingError(f"{out} is a file, not a folder.")
    try:
        listed = json.loads((out / _CONTENTS).read_bytes())
    except (FileNotFoundError, ValueError):
        return set()
    return {path.name for path in out.iterdir() if path.name in (*listed, _CONTENTS)}


def _replace(out: Path, earlier: set[str], site: Files) -> None:
    """Other files, such as a CNAME or a .git, stay. All is written before anything is moved."""
    names = {name.partition("/")[0] for name in site}
    site = site | {_CONTENTS: json.dumps(sorted(names)).encode()}
    for name in sorted(names - earlier):
        if (out / name).exists():
            raise BowlingError(
                f"{out / name} is not from an earlier site. Move it, or build elsewhere."
            )
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".building-", dir=out) as work:
        new, old = Path(work, "new"), Path(work, "old")
        downloads.write(site, new)
        old.mkdir()
        moves = [(out / name, old / name) for name in earlier]
        moves += [(path, out / path.name) for path in new.iterdir()]
        done: list[tuple[Path, Path]] = []
        try:
            for source, target in moves:
                done.append((source.replace(target), source))
        except BaseException:
            for target, source in reversed(done):
                target.replace(source)
            raise
