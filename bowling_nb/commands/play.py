"""The `bowling-nb` command: copy the lessons to a folder, and open JupyterLab on the game."""

import argparse
import sys
from collections.abc import Collection, Sequence
from importlib.metadata import version
from pathlib import Path

DEFAULT_FOLDER = "bowling-lessons"
FIRST_NOTEBOOK = "00_play.ipynb"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(
        prog="bowling-nb",
        usage="%(prog)s [-h] [--version] [FOLDER] [JUPYTER OPTIONS]",
        description="Copy the bowling lessons to FOLDER, and open JupyterLab on the game. "
        "A lesson that is already there is never overwritten.",
        epilog=f"FOLDER is ./{DEFAULT_FOLDER} unless given. All other options go to JupyterLab, "
        "such as --port=8890 or --no-browser.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('bowling_nb')}")
    _, others = parser.parse_known_args(arguments)

    from jupyterlab.labapp import LabApp  # Slow, and --help does not need it.

    folders, options = _split(others, flags=LabApp.flags)
    if len(folders) > 1:
        parser.error(f"give one folder, not {len(folders)}. Put a name with spaces in quotes.")
    folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().absolute()
    try:
        print(_copy_lessons(folder), flush=True)
    except OSError as error:
        sys.exit(f"bowling-nb: cannot put the lessons in {folder}: {error.strerror or error}.")

    opening = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}"]
    LabApp.launch_instance([*opening, *options])


def _split(arguments: Sequence[str], flags: Collection[str]) -> tuple[list[str], list[str]]:
    """Tell folders from Jupyter's options. In `--port 8890`, the number is no folder."""
    folders: list[str] = []
    options: list[str] = []
    wants_value = False
    for argument in arguments:
        is_option = argument.startswith("-")
        (options if is_option or wants_value else folders).append(argument)
        wants_value = is_option and "=" not in argument and argument.lstrip("-") not in flags
    return folders, options


def _lessons() -> list[Path]:
    package = Path(__file__).parents[1]
    shipped = package / "notebooks"  # A wheel has them inside the package; a checkout, beside it.
    return sorted((shipped if shipped.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def _copy_lessons(folder: Path) -> str:
    """Copy the lessons that `folder` lacks, and say what was done."""
    if folder.is_file():
        raise NotADirectoryError("that is a file, not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    lessons = _lessons()
    missing = [lesson for lesson in lessons if not (folder / lesson.name).exists()]
    for lesson in missing:
        # By way of another name, or a full disk would leave half a lesson that is then kept.
        partial = folder / f".{lesson.name}.partial"
        partial.write_bytes(lesson.read_bytes())
        partial.replace(folder / lesson.name)
    report = f"Lessons are in {folder}: {len(missing)} copied"
    if kept := len(lessons) - len(missing):
        report += f", {kept} already there and left alone (rename one to get a fresh copy)"
    return report + "."
