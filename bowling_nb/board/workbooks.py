"""The sheets of an XLSX workbook, as the rows that a CSV of each would hold."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bowling_nb.board import tables
from bowling_nb.board.tables import Row
from bowling_nb.errors import BowlingError

ZIP_START = b"PK\x03\x04"

_MOST_CELLS = 5_000_000  # Blank ones included: a tiny file can name a very distant cell.
_DIGITS_KEPT = 15  # A spreadsheet rounds any longer number, such as a game with no spaces.


@dataclass
class Worksheet:
    """One sheet. Its cells are already apart, so it has only one reading."""

    name: str
    rows: list[Row]

    def readings(self) -> Iterator[Iterator[Row]]:
        yield iter(self.rows)


def read_workbook(data: bytes) -> list[Worksheet]:
    """Every sheet that is neither hidden nor empty."""
    try:
        _check_size(data)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, not values.
            sheets = _read_sheets(data)
    except BowlingError:
        raise
    except Exception as error:  # zipfile, zlib, expat and openpyxl can raise anything.
        raise BowlingError(
            f"This file is damaged, or is not an XLSX workbook. {tables.SAVE_AGAIN}"
        ) from error
    if len(sheets) == 1:
        sheets[0].name = ""
    return sheets


def _check_size(data: bytes) -> None:
    """Refuse before any XML is parsed. zipfile never unpacks more than the size declared."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > tables.MOST_BYTES:
            raise BowlingError(tables.TOO_BIG.replace(" MB", " MB once unpacked"))
        if not any(part.filename.startswith("xl/") for part in parts):
            raise BowlingError(
                "This is a zip archive or another program's document, not an XLSX workbook. "
                f"Unpack it if it is an archive. {tables.SAVE_AGAIN}"
            )
        sheets = [part for part in parts if part.filename.startswith("xl/worksheets/")]
        if sum(archive.read(part).count(b"</row>") for part in sheets) > tables.MOST_ROWS:
            raise BowlingError(tables.TOO_LONG)


def _read_sheets(data: bytes) -> list[Worksheet]:
    sheets: dict[str, dict[int, list[str]]] = {}
    unworked = False
    for title, number, cells in _rows(data, formulas=False):
        sheets.setdefault(title, {})[number] = [_text(cell.value) for cell in cells]
        unworked = unworked or any(map(_is_unworked, cells))
    if unworked:
        _fill_in_formulas(data, sheets)
    found = [
        Worksheet(title, [row for row in map(tables.new_row, rows, rows.values()) if row.cells])
        for title, rows in sheets.items()
    ]
    if sum(len(sheet.rows) for sheet in found) > tables.MOST_ROWS:
        raise BowlingError(tables.TOO_LONG)
    return [sheet for sheet in found if sheet.rows]


def _is_unworked(cell: Any) -> bool:
    """Might this be a formula that no spreadsheet has yet worked out? Padding has no row."""
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "row")


def _fill_in_formulas(data: bytes, sheets: dict[str, dict[int, list[str]]]) -> None:
    """A program that saves the name =1+1 makes it a formula with no value. Keep its text."""
    values = _rows(data, formulas=False)
    for (title, number, cells), (*_, typed) in zip(values, _rows(data, formulas=True), strict=True):
        for column, cell in enumerate(typed):
            if isinstance(cell.value, str) and _is_unworked(cells[column]):
                sheets[title][number][column] = cell.value


def _rows(data: bytes, formulas: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    from openpyxl import load_workbook  # Slow to import, and most files are text.

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
    visited = 0
    try:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # Some programs declare too few rows, which would hide games.
            for number, cells in enumerate(sheet.iter_rows(), 1):
                visited += len(cells) + 1
                if visited > _MOST_CELLS:
                    raise BowlingError(
                        f"This workbook spreads over more than {_MOST_CELLS:,} cells. "
                        "Copy the games to a new one."
                    )
                if cells:
                    yield sheet.title, number, cells
    finally:
        book.close()


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, (int, float)) and abs(value) >= 10**_DIGITS_KEPT:
        return f"{value:E}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)
