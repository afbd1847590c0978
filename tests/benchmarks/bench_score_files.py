"""Reading score files: how time and memory grow, and how soon a file past the limits is refused."""

import contextlib
import gc
import tempfile
import time
import tracemalloc
from pathlib import Path

import bowling_nb as bn
from bowling_nb import arcade
from bowling_nb.score_files import entries
from bowling_nb.scoring import Bowler
from tests.benchmarks.reporting import report
from tests.board.sheets import FRAME_HEADINGS, as_text, as_workbook, ball_headings, boxes, with_rows
from tests.widgets.driving import send, set_controls

FEW, MANY = 1000, 10_000
LINEAR = "about 10"


def seconds(work, repeats=3):
    """The least processor time that `work` takes."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def layouts(cards):
    named = [(f"Player {number}", card) for number, card in enumerate(cards)]
    typed = [["Name", "Game", "Total"], *([name, c.marks, c.total] for name, c in named)]
    frames = [["Name", *FRAME_HEADINGS], *([name, *c.marks.split()] for name, c in named)]
    balls = [["Name", *ball_headings()], *([name, *boxes(c)] for name, c in named)]
    return {
        "typed games": as_text(typed).encode(),
        "bare lines": as_text(row[:2] for row in typed[1:]).encode(),
        "a column per frame": as_text(frames).encode(),
        "a column per ball": as_text(balls).encode(),
        "workbook": as_workbook(typed),
    }


def reader(file, data, games):
    def read():
        entries.replayed.cache_clear()
        sheet = bn.read_games(file)
        assert (len(sheet.games), sheet.problems) == (games, [])

    file.write_bytes(data)
    return read


def growth(folder, cards):
    few, many = layouts(cards[:FEW]), layouts(cards)
    for name in few:
        reads = reader(folder / "few", few[name], FEW), reader(folder / "many", many[name], MANY)
        (quick, slow), (small, large) = map(seconds, reads), map(megabytes, reads)
        report(
            f"10,000 games, {name}",
            f"{slow:.2f} s, {large:.0f} MB",
            "about 1 s" * (name == "typed games"),
        )
        ratios = f"time ×{slow / quick:.1f}, memory ×{large / small:.1f}"
        report("  against 1,000 games", ratios, LINEAR)


def codes(folder):
    played = [game.code for game in arcade.SimulatedBowler(timing_error=200).games(30)]
    once = seconds(reader(folder / "codes", "\n".join(played).encode(), 30))
    report("30 arcade codes, replayed", f"{once:.2f} s")
    copies = seconds(reader(folder / "codes", "\n".join(played * 100).encode(), 3000))
    report("  each of them 100 times", f"time ×{copies / once:.1f}", "far below 100")


def board(folder, cards):
    (folder / "board").write_bytes(layouts(cards)["typed games"])
    boards = []

    def show():
        boards.append(bn.class_board(folder / "board"))
        while boards[-1]._page["again"]:
            send(boards[-1], "continue")

    report("The board, 10,000 games", f"{seconds(show, 2):.2f} s")
    actions = {
        "next page": lambda: send(boards[-1], "leaders", value="1"),
        "find a name": lambda: set_controls(boards[-1], find="player 77"),
        "export": lambda: send(boards[-1], "export"),
    }
    for name, action in actions.items():
        report(f"  {name}", f"{1000 * seconds(action):.0f} ms")
    report("  page sent to the browser", f"{len(str(boards[-1]._page)) / 1000:.0f} kB")


def refusals(folder):
    def refuse():
        with contextlib.suppress(bn.BowlingError):
            bn.read_games(folder / "big")
            raise AssertionError("The file was not refused.")

    line = b"Player 1,X X X 72 (8)/ F9 X 7/ 9- XX8\n"
    for name, data in {
        "over 20 MB": line * 600_000,
        "over 100,000 rows": line * 500_000,
        "a workbook over 100,000 rows": as_workbook([[1]] * 100_001),
        "a workbook over 20 MB unpacked": as_workbook([[f"{n:>30000}"] for n in range(800)]),
        "a row of 4.5 million cells": with_rows(1, b"<row>" + b"<c/>" * 4_500_000 + b"</row>"),
        "900 games in a row": (b"Al" + b",X X X X" * 900 + b"\n") * 200,
        "a line of 19 MB": b'"",' * 6_500_000,
    }.items():
        (folder / "big").write_bytes(data)
        cost = f"{1000 * seconds(refuse):.0f} ms, {megabytes(refuse):.0f} MB"
        report(f"Refusing {name}", cost, "1 s, 500 MB")
    blanks = with_rows(60_000, b"<row>" + b'<c s="0"/>' * 26 + b"</row>")
    report("60,000 rows of formatted blanks", f"{seconds(reader(folder / 'big', blanks, 1)):.2f} s")


def main():
    cards = list(Bowler.per_pin(0.75).games(MANY))
    with tempfile.TemporaryDirectory() as name:
        growth(Path(name), cards)
        codes(Path(name))
        board(Path(name), cards)
        refusals(Path(name))


if __name__ == "__main__":
    main()
