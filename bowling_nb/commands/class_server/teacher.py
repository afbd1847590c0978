"""The one cell of the teacher's page."""

from pathlib import Path

from bowling_nb.board.class_book import Class, ClassBook
from bowling_nb.commands.class_server import lessons
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.board.live_board import LiveBoard


def board(folder: str, address: str) -> LiveBoard:
    return LiveBoard(ClassBook(folder), _Notebooks(Path(folder)), address)


class _Notebooks:
    """Her folder, as the board asks about it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def titles(self) -> dict[str, str]:
        return {notebook: self._title(notebook) for notebook in lessons.notebooks(self._folder)}

    def current(self, group: Class) -> str:
        try:
            return lessons.current(self._folder, group)
        except BowlingError:
            return ""

    def steps(self, notebook: str) -> list[str]:
        try:
            return lessons.steps(self._folder, notebook)
        except OSError as error:
            raise BowlingError(f"{notebook} cannot be opened: {error.strerror}.") from error

    def _title(self, notebook: str) -> str:
        try:
            return lessons.title(self._folder, notebook)
        except (BowlingError, OSError):
            return f"{notebook} (cannot be opened)"
