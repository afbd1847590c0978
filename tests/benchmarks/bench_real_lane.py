"""How long the real lane takes: a path, a whole throw, and a lab's answer to a slider."""

import time

import numpy as np

import bowling_nb as bn
from bowling_nb.real_lane import Release, throw
from tests.widgets.driving import send, set_controls

THROWS = 300


def report(name, work, cases, target=""):
    work(cases[0])  # The first use imports rapier3d.
    times = []
    for case in cases:
        start = time.process_time()
        work(case)
        times.append(1000 * (time.process_time() - start))
    median, slow, worst = np.percentile(times, [50, 95, 100])
    print(f"{name}: median {median:.2f} ms, 95th centile {slow:.2f}, worst {worst:.2f} {target}")


def main():
    rng = np.random.default_rng(0)
    releases = []
    while len(releases) < THROWS:  # Only balls that hit pins, since a gutter ball costs nothing.
        speed, rpm, board, angle = rng.uniform((5, 0, 5, -1), (10, 500, 35, 3))
        if throw(release := Release(speed, rpm, board=board, angle=angle)).knocked:
            releases.append(release)
    report("Lane path", throw, releases, "(target: 2)")
    report("Whole throw", lambda release: throw(release).standing, releases, "(target: 25)")

    lane, hit = bn.lane_lab(revealed=True), bn.collision_lab(revealed=True)
    shares = rng.uniform(0, 1, 50).tolist()
    report("Lane lab, a slider", lambda share: set_controls(lane, board=10 + 10 * share), shares)
    report("Lane lab, the film", lambda _: send(lane, "film"), shares[:5])
    print(f"  The film is {len(lane._film['reel']) / 1000:.0f} kB")
    report("Collision lab, a slider", lambda share: set_controls(hit, restitution=share), shares)


if __name__ == "__main__":
    main()
