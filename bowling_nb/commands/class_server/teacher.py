"""The one cell of the teacher's page."""

from bowling_nb.board.class_book import ClassBook


def board(folder: str, address: str) -> object:
    return ClassBook(folder).classes()
