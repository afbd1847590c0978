"""The `bowling-site` command: write the games and lessons as a folder for any static host."""

import argparse
import json
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize
from urllib.parse import quote, unquote

from bowling_nb.commands.site import downloads
from bowling_nb.commands.site.downloads import Files
from bowling_nb.commands.site.rehearse import Rehearsed, rehearse
from bowling_nb.commands.site.runtime import fingerprint, runtime
from bowling_nb.errors import BowlingError
from bowling_nb.pages.notebooks import fingerprint as fingerprint_of
from bowling_nb.pages.notebooks import shipped
from bowling_nb.pages.outline import Outline, code_cells, outline, read_notebook
from bowling_nb.pages.page import template, to_run

_CONTENTS = "bowling-site.json"  # Lists what a build wrote, which is all that the next may replace.
_ENVIRONMENT = "bowling_nb.pages.site.environment:SiteEnvironment"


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
    parser.add_argument(
        "--with-ours", action="store_true", help="keep our games and lessons beside your own"
    )
    given = parser.parse_intermixed_args(arguments)
    # Windows writes a log in a code page that lacks most of the world's letters.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print("Building. The first time, this downloads Pyodide and takes a minute or two.", flush=True)
    try:
        problems = build(given.out, given.notebooks, given.with_ours)
    except (BowlingError, OSError) as error:
        sys.exit(f"bowling-site: {error}\nNothing in {given.out} was changed.")
    if problems:
        print("The site cannot show all of your notebooks:", *problems, sep="\n- ")
    print(f'The site is in {given.out}. To try it: python -m http.server -d "{given.out}"')


def build(out: Path, notebooks: Sequence[Path] = (), with_ours: bool = False) -> list[str]:
    """Write a site, and return what it cannot show. If anything fails, `out` stays as it was."""
    out = out.expanduser().resolve()
    earlier = _earlier_site(out)
    ours = {path.stem: path for path in shipped() if path.stem[0].isdigit()}
    paths = _by_page(notebooks, ours if with_ours or not notebooks else {})
    books = {name: read_notebook(path) for name, path in paths.items()}
    shared = runtime()
    tested = set(map(fingerprint_of, ours.values()))

    def link(notebook: str) -> str:
        name = _page_name(Path(unquote(notebook)))
        return f"{quote(name)}.html" if name in paths else ""

    pages, code, problems = dict[str, Outline](), dict[str, list[str]](), list[str]()
    for name, path in paths.items():
        pages[name] = page = outline(books[name], name, link, path.parent)
        tried = Rehearsed([], {})
        if page.cells and fingerprint_of(path) not in tested:
            tried = rehearse(path, code_cells(books[name]), shared)
        code[name] = to_run(page.cells, _ENVIRONMENT, tried.pictures)
        problems += page.problems + tried.problems
    _replace(out, earlier, _site(pages, code, shared))
    return problems


def _site(pages: dict[str, Outline], code: dict[str, list[str]], shared: Files) -> Files:
    folder = f"runtime-{fingerprint(shared)}"  # So that no browser mixes two builds' files.
    sizes = {name: len(data) for name, data in shared.items()}

    def stamped(name: str, **parts: object) -> bytes:
        """A page with a fingerprint of its contents, so that a browser can tell a stale copy."""
        stamp = fingerprint({name: template(name).render(**parts).encode()})
        return template(name).render(**parts, build=stamp).encode()

    html = {"index.html": stamped("site/index.html.j2", pages=pages)}
    for name, page in pages.items():
        run = {"cells": code[name], "runtime": folder, "sizes": sizes}
        html[f"{name}.html"] = stamped(
            "site/page.html.j2", page=page, settings={"scope": ""}, run=run
        )
    site = {f"{folder}/{name}": data for name, data in shared.items()}
    stored = {"files": list(site), "pages": ["./", *map(quote, html)], "build": fingerprint(html)}
    worker = files("bowling_nb.pages.site").joinpath("offline.js").read_text("utf-8")
    return site | html | {"offline.js": f"self.SITE = {json.dumps(stored)};\n{worker}".encode()}


def _by_page(given: Sequence[Path], ours: dict[str, Path]) -> dict[str, Path]:
    """A teacher's copy of one of our lessons takes its place."""
    paths: dict[str, Path] = {}  # By a name in which case is lost, as on Windows and macOS.
    for place in map(Path.expanduser, given):
        found = sorted(place.glob("[!.]*.ipynb")) if place.is_dir() else [place]
        if not found:
            raise BowlingError(f"There are no notebooks in {place}.")
        for path in found:
            other = paths.setdefault(_page_name(path).casefold(), path)
            if other != path and not other.samefile(path):
                raise BowlingError(f"{other} and {path} would be the same page. Rename one.")
    return {_page_name(path): path for path in (ours | paths).values()}


def _page_name(notebook: Path) -> str:
    name = normalize("NFC", notebook.stem)  # A Mac writes an accent as a character of its own.
    return "index" if name.casefold() == "index" else name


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
