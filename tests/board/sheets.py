"""One small sheet in each layout, and the ways to save it."""

import csv
import io
import zipfile

from openpyxl import Workbook

import bowling_nb as bn

GAMES = {
    "Zoë": ("X X X 72 (8)/ F9 X 7/ 9- XX8", 180),
    "Player, 2": ("9/ 9/ 9/ 9/ 9- 9- 9- 9- 9- 9-", 130),
    "Player 3": ("-9 -/ 1- -- X 54 63 -- 81 7/-", 77),
}
EXPECTED = [(name, bn.score(marks), total) for name, (marks, total) in GAMES.items()]
FRAMES = range(1, 11)


def boxes(card, filler=""):
    """The 21 boxes of a sheet."""
    cells = []
    for frame, places in enumerate(card.places, 1):
        marks = [card.mark(at) + "*" * (at in card.splits) for at in places]
        cells += marks + [filler] * (2 + (frame == 10) - len(marks))
    return cells


def ball_headings(style="Frame {frame} Ball {ball}"):
    return [
        style.format(frame=frame, ball=ball, letter="abc"[ball - 1])
        for frame in FRAMES
        for ball in range(1, 3 + (frame == 10))
    ]


FRAME_HEADINGS = [f"Frame {frame}" for frame in FRAMES]
LAYOUTS = {
    "game": [
        ["Timestamp", "Your name", "Game", "Total"],
        *(["2025-03-04 10:11:12", name, card.marks, total] for name, card, total in EXPECTED),
    ],
    "frames": [
        ["Name", *FRAME_HEADINGS, "Total"],
        *([name, *card.marks.split(), total] for name, card, total in EXPECTED),
    ],
    "balls": [
        ["Player", *ball_headings(), "Score"],
        *([name, *boxes(card), total] for name, card, total in EXPECTED),
    ],
}


def as_text(rows, separator=",", end="\n", **options):
    text = io.StringIO()
    # Python 3.10 cannot write a NUL, so another character stands in for it on the way.
    rows = [[c.replace("\0", "\ue000") if isinstance(c, str) else c for c in row] for row in rows]
    csv.writer(text, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return text.getvalue().replace("\ue000", "\0")


def as_workbook(rows, **more_sheets):
    book = Workbook()
    sheets = [(book.active, rows), *((book.create_sheet(n), r) for n, r in more_sheets.items())]
    for sheet, sheet_rows in sheets:
        for row in sheet_rows:
            sheet.append([None if cell == "" else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def summary(sheet):
    return [(game.player, game.card, game.recorded_total) for game in sheet.games]


def rezipped(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "worksheets" in name else old.read(name))
    return file.getvalue()


def with_rows(count, row=b"<row></row>"):
    return rezipped(as_workbook([["X"]]), lambda x: x.replace(b"</row>", b"</row>" + row * count))
