"""What a board is made of: its bars and tabs are each a `Section`."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from markupsafe import Markup

from bowling_nb.drawing.html import tag
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.controls import Control
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board.class_view import ClassView


class Section:
    """One part of a board. Its `_do_` methods are among the board's actions."""

    tab: ClassVar[str] = ""  # The words on its tab, if it has one.
    is_of_lesson: ClassVar[bool] = False  # Does it show the lesson in view?
    markup: str = ""
    foot: str = ""  # A bar's markup below the tabs.
    controls: Sequence[Control[Any]] = ()

    def __init__(self, view: ClassView) -> None:
        self.view = view

    def describe(self) -> Page:
        raise NotImplementedError

    def changed(self, names: Collection[str]) -> None:
        """Respond to new values of any of the board's controls."""

    def has_news(self) -> bool:
        """Has something changed that the class book does not hold?"""
        return False

    def close(self) -> None:
        """Close any widgets of its own."""


def save_button(action: str, label: str, value: str = "", **more: object) -> Markup:
    """A button whose action ends in a download. With `data_opens`, the file opens in a new tab."""
    return tag("button", label, type="button", data_save=action, value=value, **more)


def number_in(message: Message) -> int:
    try:
        return int(message.get("value", ""))
    except (TypeError, ValueError, OverflowError):
        raise BowlingError("The browser sent a button's message without its number.") from None
