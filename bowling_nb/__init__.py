"""Bowling in Jupyter. Start with `bn.play()`, or score a game with `bn.score("X 7/ 9-")`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from bowling_nb.errors import BowlingError
from bowling_nb.scoring import score

if TYPE_CHECKING:
    from bowling_nb import arcade, real_lane, solitaire
    from bowling_nb.classroom.score_files import read_games
    from bowling_nb.classroom.simulated_class import simulated_class
    from bowling_nb.scoring.counting import score_counts
    from bowling_nb.widgets.aim_lab import aim_lab
    from bowling_nb.widgets.class_board import class_board
    from bowling_nb.widgets.collision_lab import collision_lab
    from bowling_nb.widgets.experiment import progress
    from bowling_nb.widgets.lane_lab import lane_lab
    from bowling_nb.widgets.lesson import lesson
    from bowling_nb.widgets.play import play
    from bowling_nb.widgets.play_solitaire import play_solitaire
    from bowling_nb.widgets.score_lab import score_lab
    from bowling_nb.widgets.strike_map import strike_map

    __version__: str

__all__ = [
    "BowlingError",
    "aim_lab",
    "arcade",
    "class_board",
    "collision_lab",
    "lane_lab",
    "lesson",
    "play",
    "play_solitaire",
    "progress",
    "read_games",
    "real_lane",
    "score",
    "score_counts",
    "score_lab",
    "simulated_class",
    "solitaire",
    "strike_map",
]

# Loaded on first use, so that scoring a game imports no widget, plotting or physics library.
_GAMES = ("arcade", "real_lane", "solitaire")
_HOMES = {
    "aim_lab": "widgets.aim_lab",
    "class_board": "widgets.class_board",
    "collision_lab": "widgets.collision_lab",
    "lane_lab": "widgets.lane_lab",
    "lesson": "widgets.lesson",
    "play": "widgets.play",
    "play_solitaire": "widgets.play_solitaire",
    "progress": "widgets.experiment",
    "read_games": "classroom.score_files",
    "score_counts": "scoring.counting",
    "score_lab": "widgets.score_lab",
    "simulated_class": "classroom.simulated_class",
    "strike_map": "widgets.strike_map",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would then accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name in _GAMES:
            return _import_module(f"{__name__}.{name}")
        if name in _HOMES:
            return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)
        if name == "__version__":
            return _import_module("importlib.metadata").version(__name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
