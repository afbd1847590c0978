"""How long the real lane takes: a path, a whole throw, and a lab's answer to a slider."""

import time
from unittest.mock import patch

import numpy as np

import bowling_nb as bn
from bowling_nb.real_lane import Release, deck, rigid_bodies, throw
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


def without_shortcuts(release):
    """The baseline: a step of 1 ms throughout, until no pin stands or the time is up."""

    def simulate(bodies, *bounds):
        with rigid_bodies._native_world(bodies, *bounds) as advance:
            while True:
                yield advance(8, rigid_bodies.FRAME / 8)

    with patch.object(rigid_bodies, "simulate", simulate), to_the_end():
        return throw(release).standing


def to_the_end():
    return patch.object(deck, "_threatens", lambda *_: True)


def compare(releases):
    """Turn and turn about, so that a machine whose speed drifts is fair to both."""
    ours, baseline, changed = [], [], 0
    for release in releases:
        start = time.process_time()
        standing = throw(release).standing
        ours.append(time.process_time() - start)
        without_shortcuts(release)
        baseline.append(time.process_time() - start - ours[-1])
        with to_the_end():
            changed += throw(release).standing != standing
    mine, plain = 1000 * np.median(ours), 1000 * np.median(baseline)
    print(f"  Beside 1 ms steps to the end: {mine:.1f} against {plain:.1f} ms, {mine / plain:.2f}")
    print(f"  Stopping early changed {changed} of {len(releases)} results")


def main():
    rng = np.random.default_rng(0)
    releases = []
    while len(releases) < THROWS:  # Only balls that hit pins, since a gutter ball costs nothing.
        speed, rpm, board, angle = rng.uniform((5, 0, 5, -1), (10, 500, 35, 3))
        if throw(release := Release(speed, rpm, board=board, angle=angle)).knocked:
            releases.append(release)
    report("Lane path", throw, releases, "(target: 2)")
    report("Whole throw", lambda release: throw(release).standing, releases, "(target: 25)")
    compare(releases[:100])

    lane, hit = bn.lane_lab(revealed=True), bn.collision_lab(revealed=True)
    shares = rng.uniform(0, 1, 50).tolist()
    report("Lane lab, a slider", lambda share: set_controls(lane, board=10 + 10 * share), shares)
    report("Lane lab, the film", lambda _: send(lane, "film"), shares[:5])
    print(f"  The film is {len(lane._film['reel']) / 1000:.0f} kB")
    report("Collision lab, a slider", lambda share: set_controls(hit, restitution=share), shares)


if __name__ == "__main__":
    main()
