"""The solitaire players' strength, and the adviser's time and memory.

python -m tests.benchmarks.bench_solitaire [ADVISER_GAMES]
"""

import math
import resource
import statistics
import sys
import time
import tracemalloc
from functools import cache

from bowling_nb import solitaire
from tests.benchmarks.reporting import report, spread

QUICK_GAMES = 1000
ADVISER_GAMES = 20
OPEN_DEALS = 600
OPENINGS = 50_000


def estimate(name, values, expected, scale=1, unit=""):
    """A mean with its 95 % interval, beside the published figure."""
    mean = scale * statistics.fmean(values)
    margin = scale * 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    # The published figure is rounded, so it stands for a small range.
    rounding = 0.5 * 10 ** -len(expected.partition(".")[2])
    verdict = "inside" if abs(mean - float(expected)) <= margin + rounding else "OUTSIDE"
    figure = f"{mean:.2f} ± {margin:.2f}{unit}, n = {len(values):,}"
    report(name, figure, f"{expected}{unit}, {verdict} the interval")


def share(name, flags, expected):
    estimate(name, list(map(float, flags)), expected, 100, " %")


def strength(name, games, strikes, mean):
    share(f"{name}: strikes", [f[0] == 10 for game in games for f in game.card.frames], strikes)
    estimate(f"{name}: mean game", [game.card.total for game in games], mean)


def can_clear(rack, throws):
    """Could a player who saw every card clear this rack?"""

    @cache
    def search(rack):
        if not rack.standing or any(search(rack.play(*move)) for move in rack.moves()):
            return True
        return rack.throw < throws and search(rack.throw_ball())

    return search(rack)


def advised_games(count):
    openings = []

    def timed_adviser(game):
        start = time.perf_counter()
        best = game.advise()[0]
        if game.card.turn.ball == 1 and game.rack == game.dealt:
            openings.append((time.perf_counter() - start, best, game.rack))
        return best.move

    strength("adviser", list(solitaire.simulate(timed_adviser, range(count))), "44", "183")
    share("adviser: its own forecast of strikes", [best.p_strike for _, best, _ in openings], "44")
    passes = [best.move is None and bool(rack.moves()) for _, best, rack in openings]
    share("best to throw, with a card playable", passes, "3")
    report("opening hint", spread([taken for taken, *_ in openings], "s", 2), "median 0.7 s")
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = kilobytes / (1e6 if sys.platform == "darwin" else 1e3)
    report("peak memory of the whole process", f"{megabytes:.0f} MB", "under 200 MB")


def memory_released():
    tracemalloc.start()
    solitaire.advise(solitaire.deal(0))
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    figure = f"{kept / 1e6:.2f} of {peak / 1e6:.1f} MB"
    report("memory still held after a hint", figure, "next to none")


def main(adviser_games=ADVISER_GAMES):
    advised_games(adviser_games)  # First, so that the peak memory is the adviser's.
    memory_released()
    for name, strikes, mean in (("random", "4", "88"), ("greedy", "6", "93")):
        games = list(solitaire.simulate(name, range(QUICK_GAMES)))
        strength(name, games, strikes, mean)
    deals = list(map(solitaire.deal, range(OPEN_DEALS)))
    share("sees every card: strikes", [can_clear(rack, 1) for rack in deals], "64.7")
    share("sees every card: at least a spare", [can_clear(rack, 2) for rack in deals], "92.7")
    share("no opening play", [not solitaire.deal(n).moves() for n in range(OPENINGS)], "0.43")

    codes = [game.code for game in games]
    start = time.perf_counter()
    for code in codes:
        solitaire.Game.from_code(code)
    report(
        "opening a finished game's code",
        f"{(time.perf_counter() - start) / len(codes) * 1e3:.2f} ms",
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
