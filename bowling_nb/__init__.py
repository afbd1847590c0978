"""Bowling in Jupyter. Start with `bn.play()`, or score a game with `bn.score("X 7/ 9-")`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from bowling_nb.errors import BowlingError
from bowling_nb.scoring import score

if TYPE_CHECKING:
    from bowling_nb import arcade
    from bowling_nb.widgets.aim_lab import aim_lab
    from bowling_nb.widgets.play import play
    from bowling_nb.widgets.score_lab import score_lab

__all__ = ["BowlingError", "aim_lab", "arcade", "play", "score", "score_lab"]

# Loaded on first use, so that scoring a game imports no widget, plotting or physics library.
_GAMES = ("arcade",)
_HOMES = {
    "aim_lab": "widgets.aim_lab",
    "play": "widgets.play",
    "score_lab": "widgets.score_lab",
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
