"""What balls near the pocket leave, shot after shot."""

import numpy as np

from bowling_nb.real_lane import Release, strikes, throw


def off_a_ramp(seed):
    random = np.random.default_rng(seed)
    while True:
        yield strikes.bowl(random, random.normal(0.07, 0.025), random.normal(5, 0.7))


def by_a_right_hander(seed):
    """Whole throws on the house oil, scattered about the default release."""
    random = np.random.default_rng(seed)
    while True:
        speed, rpm, board, angle = random.normal((8, 300, 15, 2), (0.25, 25, 1, 0.2))
        release = Release(speed, rpm, board=board, angle=angle)
        shot = throw(release, seed=int(random.integers(2**32)))
        if shot.outcome == "pins" and 0.008 < shot.path[-1, 0] < 0.108:
            yield shot.standing
