"""The three things that a site needs from outside, fetched by npm and pip and then kept."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from bowling_nb.errors import BowlingError

PYODIDE = "pyodide@314.0.8"
RAPIER = "@dimforge/rapier3d-compat@0.21.0"
NUMPY = "numpy==2.6.0rc1"  # The only release with a wheel for this Pyodide.
FOR_PYODIDE = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")

Files = dict[str, bytes]  # By path, with forward slashes.


def from_npm(package: str) -> Files:
    """The files of an npm package."""
    archive = kept(package, lambda work: _only(run("npm", "pack", package, folder=work)))
    with tarfile.open(archive) as tar:
        members = ((member.name, tar.extractfile(member)) for member in tar if member.isfile())
        return {name.partition("/")[2]: file.read() for name, file in members if file}


def from_pip(requirement: str) -> Files:
    """The files of a wheel that was built for Pyodide."""

    def download(work: Path) -> Path:
        options = ("--no-deps", "--only-binary=:all:", "--dest=wheel", *FOR_PYODIDE)
        run(sys.executable, "-m", "pip", "download", *options, requirement, folder=work)
        return _only(work / "wheel")

    return unzipped(kept(requirement, download).read_bytes())


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def kept(name: str, make: Callable[[Path], Path]) -> Path:
    """A file in the cache. If it is not there, `make` writes it in the empty folder it is given."""
    cache = Path(os.environ.get("BOWLING_SITE_CACHE") or user_cache_path("bowling_nb", False))
    file = cache.absolute() / name.replace("/", "-")
    if not file.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as work:
            make(Path(work)).replace(file)
    return file


def run(program: str, *arguments: str, folder: Path, seconds: float | None = None) -> Path:
    """Run a program in `folder`, and return the folder. On Windows, `which` finds npm.cmd."""
    if not (path := shutil.which(program)):
        raise BowlingError(f"{program} is not installed. It comes with Node.js: see nodejs.org.")
    command = " ".join([Path(program).name, *arguments])
    try:
        done = subprocess.run(
            [path, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise BowlingError(f"`{command}` was stopped after {seconds} seconds.") from None
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip()
        raise BowlingError(f"`{command}` failed:\n{said[-1500:]}")
    return folder


def _only(folder: Path) -> Path:
    (file,) = folder.iterdir()
    return file


def write(files: Files, folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def read(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}
