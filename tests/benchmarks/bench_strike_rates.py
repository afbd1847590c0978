"""Our strike rates and leaves beside the published ones, as the tables of docs/pin-deck.md.

Name some of "rates", "leaves" and "record" to run only those. "record" rewrites
real_lane/pocket_study.json, and is needed after any change to the pin deck.
"""

import json
import math
import sys
from collections import Counter
from itertools import count, islice
from pathlib import Path
from statistics import fmean

from bowling_nb.pins import is_split
from bowling_nb.real_lane import strike_rate, strikes
from bowling_nb.real_lane.strikes import ANGLES, OFFSETS
from tests.real_lane.pocket import by_a_right_hander, off_a_ramp

SHOTS, RECORDED = 60, 400
SEED = 101  # The fit used smaller ones.
PUBLISHED = {0: 36, 2: 41, 4: 53, 6: 59}  # The USBC's ramp study, as quoted by others.


def line(name, values, form=".0f"):
    print(f"| {name} | {' | '.join(format(value, form) for value in values)} |", flush=True)


def rates():
    seeds = count(SEED)  # One for each point, so that their errors are independent.
    table = {a: [strike_rate(x, a, SHOTS, next(seeds)) for x in OFFSETS] for a in ANGLES}
    means = {angle: 100 * fmean(row) for angle, row in table.items()}
    errors = [math.sqrt(sum(p * (1 - p) / SHOTS for p in row)) / len(row) for row in table.values()]
    line("Entry angle", ANGLES)
    line("Published", PUBLISHED.values())
    line("This model", means.values(), ".1f")
    line("Standard error", [100 * error for error in errors], ".1f")
    line("Miss (target: within 5)", [means[angle] - PUBLISHED[angle] for angle in ANGLES], "+.1f")
    line("Offset (cm)", [100 * offset for offset in OFFSETS])
    for angle, row in table.items():
        line(f"{angle:g}°", [100 * rate for rate in row])


def leaves():
    for balls, shots in (by_a_right_hander, 800), (off_a_ramp, 1000):
        common = Counter(islice(balls(SEED), shots)).most_common(10)
        line("Leave", ["-".join(map(str, sorted(left))) or "Strike" for left, _ in common], "")
        line(f"{balls.__name__}, of {shots:,}", [times for _, times in common])
    splits = fmean(map(is_split, islice(strikes.leaves(0, 0, SEED), 200)))
    print(f"Head-on, 200 shots: {splits:.0%} splits")


def record():
    points = [(offset, angle) for offset in (0, 0.08) for angle in (0, 6)]
    found = [[*point, strike_rate(*point, RECORDED)] for point in points]
    text = json.dumps({"shots": RECORDED, "rates": found})
    Path(strikes.__file__).with_name("pocket_study.json").write_text(text + "\n")
    print(text)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["rates", "leaves"]:
        {"rates": rates, "leaves": leaves, "record": record}[name]()
