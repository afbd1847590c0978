"""A file's bytes as numbered rows of text, however it was saved."""

import codecs
import contextlib
import csv
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from bowling_nb.errors import BowlingError, quote

MOST_BYTES = 20 * 2**20
MOST_ROWS = 100_000
TOO_BIG = f"This file is over the limit of {MOST_BYTES // 2**20} MB. Split it into smaller files."
TOO_LONG = f"This file is over the limit of {MOST_ROWS:,} rows. Split it into smaller files."
SAVE_AGAIN = "Save it as CSV or XLSX."

_SEPARATORS = "\t,;|"
_MOST_CELLS = 1000
_MOST_LINES_IN_A_ROW = 100
_BYTE_ORDER_MARKS = {  # UTF-32's mark begins with UTF-16's, so it comes first.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or a workbook with a password",
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"{\\rtf": "a word processor's document",
}
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x1a]")
_UP_TO_A_SEPARATOR = re.compile(r'(?: *"[^"]*")?[^,;|]*([,;|])')


class Row(NamedTuple):
    """One row that is not blank. Its cells are stripped, and end with the last filled one."""

    number: int
    cells: tuple[str, ...]
    separator: str = ","

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def joined(self, start: int = 0, end: int | None = None) -> str:
        """Some cells as the one piece of text that they were."""
        return self.separator.replace("\t", ",").join(self.cells[start:end])


class Table(Protocol):
    """A text file, or one sheet of a workbook."""

    @property
    def name(self) -> str:
        """The sheet's name, where a file has several."""

    def readings(self) -> Iterator[Iterator[Row]]:
        """The rows, once for each way of splitting them. The last way needs no headings."""


def new_row(number: int, cells: Sequence[str], separator: str = ",") -> Row:
    """A row of tidy cells, with none at all if it is blank."""
    tidy = [cell.strip() for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return Row(number, tuple(tidy), separator)


def read_bytes(path: object) -> bytes:
    """The contents of a file that is within the size limit."""
    if not isinstance(path, (str, os.PathLike)):
        raise BowlingError(f"path must be a file's name, such as 'class.csv', not {quote(path)}.")
    try:
        file = Path(path).expanduser()
        if file.stat().st_size > MOST_BYTES:
            raise BowlingError(TOO_BIG)
        if not file.is_file():
            raise BowlingError(f"{str(path)!r} is a folder or a device. Give the path of a file.")
        return file.read_bytes()
    except BowlingError:
        raise
    except FileNotFoundError:
        raise BowlingError(
            f"There is no file {str(path)!r}. Paths start in {Path.cwd()}."
        ) from None
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BowlingError(f"{quote(str(path))} cannot be opened: {cause}.") from None


def decode(data: bytes) -> str:
    """The text of a file in any of the encodings that spreadsheets and editors save."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise BowlingError(f"This is {kind}, which cannot be read. {SAVE_AGAIN}")
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        text = _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    if len(_CONTROL_CHARACTER.findall(text, 0, 1000)) > 10:
        raise BowlingError(f"This file is not text or a workbook. {SAVE_AGAIN}")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that goes with each digit and plain letter.
    start = data[:1000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_ROWS:
        return data.decode("cp1252", "replace")
    # A line at a time, because a file edited on two computers can hold both encodings.
    return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


class TextTable:
    """Lines of text, whose separator is not yet known."""

    def __init__(self, text: str, name: str = "") -> None:
        self.name = name
        for unseen in "\0\ufeff\x1a":  # Padding, the joins of merged files, DOS's end of file.
            text = text.replace(unseen, "")
        text = text.rstrip().replace("\r\n", "\n").replace("\r", "\n")
        if text.count("\n") >= MOST_ROWS:
            raise BowlingError(TOO_LONG)
        self._lines = text.split("\n")
        self._separators = [separator for separator in _SEPARATORS if separator in text]

    def readings(self) -> Iterator[Iterator[Row]]:
        return map(self._rows, [*self._separators, None])

    def _rows(self, separator: str | None) -> Iterator[Row]:
        at = 0
        while at < len(self._lines):
            between = separator or separator_of(self._lines[at])
            cells, lines_used = self._record(at, between)
            if (row := new_row(at + 1, cells, between)).cells:
                yield row
            at += lines_used

    def _record(self, at: int, separator: str) -> tuple[list[str], int]:
        """The cells that start on one line, and how many lines their quoted text runs over."""
        if self._lines[at].count('"') % 2:
            lines = self._lines[at : at + _MOST_LINES_IN_A_ROW]
            ended = (line + "\n" for line in lines)
            reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells = next(reader)
            except csv.Error:
                pass  # A stray quote must not swallow the rows below it.
            else:  # Nor must two, which leave each line between them a whole row.
                widths = {line.count(separator) + 1 for line in lines[: reader.line_num]}
                if len(cells) == 1 or widths != {len(cells)}:
                    return cells, reader.line_num
        return split_line(self._lines[at], separator), 1


def separator_of(line: str) -> str:
    """What divides a line that has no headings to go by: a tab, or else the first to appear."""
    if "\t" in line.strip():
        return "\t"
    found = _UP_TO_A_SEPARATOR.match(line)
    return found[1] if found else ","


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line. Quotes that do not pair up are plain text."""
    quotes = line.count('"')
    if quotes and quotes % 2 == 0:
        with contextlib.suppress(csv.Error):  # A huge cell, or a line break from a workbook's cell.
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return line.split(separator, _MOST_CELLS)
