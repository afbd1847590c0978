"""How fast `arcade.pinfall` is beside a loop, and how much memory it needs."""

import time
import tracemalloc
from math import copysign, hypot

import numpy as np

from bowling_nb import arcade, strike_map
from bowling_nb.arcade.lane import (
    DRIFT_PER_AIM,
    END_Y,
    SAFE_OFFSET,
    SLOWEST_SPEED,
    SPEED_PER_POWER,
    START_PER_AIM,
    START_Y,
)
from bowling_nb.arcade.physics import (
    BALL_PUSH,
    BALL_REACH,
    FORWARD_KEPT,
    FULL_RACK,
    PIN_PUSH,
    PIN_REACH,
    SIDEWAYS_KEPT,
    SLIDE_KEPT,
)

THROWS = 20_000
SPOTS = [(body.x, body.y) for body in FULL_RACK.bodies]


def plain_loop(aim, power):
    """The six steps on bare floats, a tick at a time, checking and recording nothing."""
    x, y = START_PER_AIM * aim, START_Y
    vx, vy = DRIFT_PER_AIM * aim, -(SLOWEST_SPEED + SPEED_PER_POWER * power)
    standing, fallen, gutter = SPOTS, [], False
    while y >= END_Y:
        x += vx
        y += vy
        if abs(x) > SAFE_OFFSET:
            x, vx, gutter = copysign(SAFE_OFFSET, x), 0, True
        if not gutter:
            speed = hypot(vx, vy)
            for px, py in standing:
                if hypot(px - x, py - y) < BALL_REACH:
                    push = BALL_PUSH * speed / hypot(px - x, py - y)
                    fallen.append([px, py, (px - x) * push, (py - y) * push])
                    standing = [spot for spot in standing if spot != (px, py)]
                    vx *= SIDEWAYS_KEPT
                    vy *= FORWARD_KEPT
        if not fallen:
            continue
        for pin in fallen:
            pin[0] += pin[2]
            pin[1] += pin[3]
            pin[2] *= SLIDE_KEPT
            pin[3] *= SLIDE_KEPT
        toppled = []
        for px, py in standing:
            strikers = push_x = push_y = 0
            for fx, fy, fvx, fvy in fallen:
                if hypot(px - fx, py - fy) < PIN_REACH:
                    push = PIN_PUSH * hypot(fvx, fvy) / hypot(px - fx, py - fy)
                    push_x += (px - fx) * push
                    push_y += (py - fy) * push
                    strikers += 1
            if strikers:
                toppled.append([px, py, push_x / strikers, push_y / strikers])
                standing = [spot for spot in standing if spot != (px, py)]
        fallen += toppled
    return len(fallen)


def best_of(runs, work):
    """The least processor time that `work` takes, and its result."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def main():
    rng = np.random.default_rng(0)
    aims, powers = rng.uniform(-0.4, 0.4, THROWS), rng.uniform(0, 1, THROWS)
    throws = list(zip(aims.tolist(), powers.tolist(), strict=True))
    fast, knocked = best_of(3, lambda: arcade.pinfall(aims, powers))
    plain, by_loop = best_of(3, lambda: [plain_loop(*throw) for throw in throws])
    full, by_roll = best_of(1, lambda: [arcade.roll(*throw).knocked for throw in throws])
    assert knocked.tolist() == by_loop == by_roll
    print(f"{THROWS:,} throws with aims within 0.4, all three in agreement:")
    for name, seconds in (("pinfall", fast), ("plain loop", plain), ("roll", full)):
        print(f"  {name:<11}{seconds / THROWS * 1e6:8.2f} µs a throw")
    print(f"pinfall against the plain loop: {plain / fast:.0f} times faster (target: 50)")
    print(f"pinfall against roll, which records every tick: {full / fast:.0f} times faster")

    grid = np.linspace(-1, 1, 201), np.linspace(0, 1, 101)[:, None]
    print(f"201 by 101 throws: {best_of(3, lambda: arcade.pinfall(*grid))[0]:.3f} s")

    first = best_of(1, lambda: strike_map()._repr_mimebundle_())[0]
    print(f"The first strike map, computed and drawn: {first:.2f} s (target: about 0.5)")
    games = best_of(1, lambda: list(arcade.SimulatedBowler(timing_error=150).games(100)))[0]
    print(f"A simulated bowler: {100 / games:.0f} games a second")

    tracemalloc.start()
    arcade.pinfall(rng.uniform(-0.4, 0.4, 10**6), rng.uniform(0, 1, 10**6))
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    print(f"A million throws, with their arrays: {peak:.0f} MB at the peak (target: under 300)")


if __name__ == "__main__":
    main()
