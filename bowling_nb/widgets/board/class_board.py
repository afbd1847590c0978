"""The board in a notebook: the teacher's, from files, or a pupil's, of the class's games."""

import os

from bowling_nb.classbook.handed_in import files_at
from bowling_nb.score_files.reader import read_games
from bowling_nb.widgets.board.board import Board
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.files_bar import FilesBar
from bowling_nb.widgets.board.games_tab import ClassmatesGames, GamesTab, TeachersGamesTab
from bowling_nb.widgets.board.grid_tab import GridTab
from bowling_nb.widgets.board.marks_tab import MarksTab
from bowling_nb.widgets.board.pooled import PooledTab
from bowling_nb.widgets.board.section import Section
from bowling_nb.widgets.lesson import environment


def class_board(
    path: str | os.PathLike[str] | None = None, rules: str = "standard", encoding: str | None = None
) -> Board:
    """Pool a class's work and games, from uploads, pasted lines or the file or folder at `path`.

    The rest is as `read_games`. A pupil under bowling-class sees only games.
    """
    view, place = ClassView(), environment.taken()
    if not place.in_class:
        bar = FilesBar(view, () if path is None else files_at(path), rules, encoding)
        return Board(view, [bar], **results_tabs(view))
    if path is None:
        return Board(view, [], games=ClassmatesGames(view, place.class_games))
    view.take_score_files([read_games(path, rules, encoding)])
    return Board(view, [], games=GamesTab(view))


def results_tabs(view: ClassView) -> dict[str, Section]:
    tabs = {"grid": GridTab, "pooled": PooledTab, "games": TeachersGamesTab, "marks": MarksTab}
    return {name: make(view) for name, make in tabs.items()}
