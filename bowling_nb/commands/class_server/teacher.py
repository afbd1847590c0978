"""The one cell of the teacher's page."""

from bowling_nb.board.class_book import ClassBook
from bowling_nb.widgets.board.live_board import LiveBoard


def board(folder: str, address: str) -> LiveBoard:
    return LiveBoard(ClassBook(folder), address)
