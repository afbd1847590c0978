import math
import subprocess
import sys
from dataclasses import FrozenInstanceError, replace
from itertools import groupby

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bowling_nb import BowlingError
from bowling_nb.real_lane import Oil, Release, throw
from bowling_nb.real_lane.oil import PATTERNS
from bowling_nb.real_lane.release import LIMITS

RADIUS, LENGTH, WIDTH = 0.1085, 18.288, 1.0541
UNIFORM = RADIUS * math.sqrt(2 / 5)
STRIPES = Oil([[0.02, 0.3] * 19 + [0.02], [0.25, 0.0, 0.1] * 13, 0.2])

releases = st.builds(
    Release,
    **{
        name: st.floats(low, high) | st.sampled_from([low, high, getattr(Release(), name)])
        for name, (low, high, _) in LIMITS.items()
    },
)
grids = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.lists(st.floats(0, 1), min_size=n, max_size=n), min_size=1, max_size=6)
)
oils = st.sampled_from([*PATTERNS, STRIPES]) | grids.map(Oil)


def start(release):
    """The place, velocity and spin at release, worked afresh from their definitions."""
    out, turn = math.radians(release.angle), math.radians(release.axis_rotation)
    rim = release.rpm * math.tau / 60 * RADIUS * math.cos(math.radians(release.axis_tilt))
    return (
        complex(WIDTH / 2 - (release.board - 0.5) * WIDTH / 39),
        release.speed * complex(math.sin(out), math.cos(out)),
        rim * complex(math.sin(out - turn), math.cos(out - turn)),
    )


def integrate(release, oil, times, step=2e-5):
    """Where small steps put the ball, with friction looked up and aimed anew at each."""
    (p, v, u), k, now = start(release), (release.gyration_radius / RADIUS) ** 2, 0
    for time in times:
        count = math.ceil((time - now) / step)
        for dt in [(time - now) / max(count, 1)] * count:
            row = oil.friction[sum(p.imag >= end for end in oil.ends)]
            friction = row[min(int((0.5 - p.real / WIDTH) * len(row)), len(row) - 1)]
            slip = v - u
            gain = slip and -slip / abs(slip) * min(friction * 9.81 * dt, abs(slip) / (1 + 1 / k))
            p, v, u = p + (v + gain / 2) * dt, v + gain, u - gain / k
        now = time
        yield p.real, p.imag


def test_a_uniform_ball_without_spin_rolls_at_five_sevenths():
    shot = throw(Release(speed=8, rpm=0, angle=0, gyration_radius=UNIFORM), "dry")
    assert shot.velocity[-1] == pytest.approx([0, 8 * 5 / 7])
    assert 1 - shot.energy[-1] / shot.energy[0] == pytest.approx(2 / 7)
    assert round(shot.times[shot.phases.index("roll")], 3) == 1.165
    assert round(shot.rolls_from, 2) == 7.99
    assert "hook" not in shot.phases


def test_a_worked_hook_on_flat_oil():
    release = Release(17 * 0.44704, 275, 55, 13, board=10, angle=1, gyration_radius=0.0635)
    shot = throw(release, "flat")
    assert round(shot.rolls_from, 2) == 15.43
    assert round(shot.path[0, 0] - shot.path[-1, 0], 3) == 0.413
    assert round(shot.entry_angle, 2) == 4.95
    assert shot.entry_board == pytest.approx(10 + 0.413 / WIDTH * 39, abs=0.02)


def test_the_default_is_a_good_shot():
    shot = throw()
    assert [phase for phase, _ in groupby(shot.phases)] == ["skid", "hook", "roll"]
    assert 0.064 < shot.path[-1, 0] < 0.089
    assert 4 < shot.entry_angle < 6
    assert (shot.standing, shot.knocked, shot.gutter) == (frozenset(), 10, False)


def test_oil_moves_the_hook_but_not_the_final_heading():
    shots = [throw(Release(rpm=250, board=16), oil) for oil in ("short", "flat", "house")]
    assert shots[0].rolls_from < shots[1].rolls_from - 1
    assert shots[0].entry_board > shots[1].entry_board + 1
    assert [shot.entry_angle for shot in shots] == pytest.approx([shots[0].entry_angle] * 3)


@pytest.mark.parametrize(
    ("release", "oil"),
    [
        (Release(), PATTERNS["house"]),
        (Release(board=9, angle=1.5, rpm=250), PATTERNS["house"]),
        (Release(board=30, angle=-1, axis_rotation=-30), STRIPES),
        (Release(speed=1.5, rpm=-900, axis_rotation=0, angle=0.2), PATTERNS["dry"]),
    ],
)
def test_small_steps_agree_with_the_exact_path_to_a_millimetre(release, oil):
    shot = throw(release, oil)
    stepped = np.array(list(integrate(release, oil, shot.times.tolist())))
    assert np.hypot(*(stepped - shot.path).T).max() < 0.001


@settings(max_examples=600)
@given(releases, oils)
@example(Release(board=10.5, angle=0, axis_rotation=0), STRIPES)  # Along a joint.
@example(Release(board=10.5, angle=0, axis_rotation=1e-12), STRIPES)
@example(Release(board=20, angle=0, rpm=0), Oil([[0, 1]]))
@example(Release(speed=0.1, rpm=0), Oil([5e-324]))
def test_every_throw_ends_and_obeys_the_laws(release, oil):
    shot = throw(release, oil)
    (x, y), grid = shot.path[-1], shot.oil.friction
    assert len(shot.stretches) <= 2 * (len(grid) + len(grid[0])) + 1
    assert (np.diff(shot.times) > 0).all()
    assert (abs(shot.path[:, 0]) <= WIDTH / 2 + 1e-9).all()
    ends = {"pins": y - LENGTH, "gutter": abs(x) - WIDTH / 2, "came back": y}
    assert ends.get(shot.outcome, shot.times[-1] - 60) == pytest.approx(0, abs=1e-6)
    assert (shot.entry_board is None) == (shot.entry_angle is None) == (shot.outcome != "pins")
    assert (np.diff(shot.energy) <= 1e-9).all()
    if shot.rolls_from is not None:
        (_, v, u), k = start(release), (release.gyration_radius / RADIUS) ** 2
        assert complex(*shot.velocity[-1]) == pytest.approx((v + k * u) / (1 + k), abs=1e-9)


@settings(max_examples=60)
@given(releases, st.floats(-0.5, 0.5), oils)
def test_every_ball_that_reaches_the_pins_ends_there_too(release, angle, oil):
    shot = throw(replace(release, angle=angle, axis_rotation=angle), oil)
    assert shot.standing <= set(range(1, 11))
    assert shot.knocked == 0 or shot.outcome == "pins"


@pytest.mark.parametrize(
    ("release", "outcome"),
    [
        (Release(rpm=0, angle=3), "gutter"),
        (Release(speed=1, rpm=600, axis_rotation=180, angle=0), "came back"),
        (Release(speed=0.1, rpm=0, angle=0), "stalled"),
    ],
)
def test_a_ball_that_never_arrives_is_an_ordinary_result(release, outcome):
    shot = throw(release)
    assert (shot.outcome, shot.gutter, shot.knocked) == (outcome, outcome == "gutter", 0)
    assert outcome in repr(shot)


def test_mass_changes_the_energy_but_not_the_path():
    light, heavy = throw(Release(mass=3)), throw(Release(mass=6))
    assert (light.path == heavy.path).all()
    assert heavy.energy == pytest.approx(2 * light.energy)


def test_a_left_hander_is_the_mirror_image():
    left = throw(Release(board=25, angle=-2, axis_rotation=-55))
    assert left.path[-1] * (-1, 1) == pytest.approx(throw().path[-1])


def test_the_record_cannot_be_changed():
    shot = throw()
    with pytest.raises(ValueError, match="read-only"):
        shot.path[0, 0] = 1
    with pytest.raises(FrozenInstanceError):
        shot.release.speed = 1


def test_rapier3d_waits_until_pins_are_needed():
    program = (
        "import sys; from bowling_nb import real_lane; shot = real_lane.throw(); shot.entry_angle;"
        "print('rapier3d' in sys.modules); shot.standing; print('rapier3d' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"True"]


@pytest.mark.parametrize("name", LIMITS)
@pytest.mark.parametrize("value", [math.nan, -1e4, math.inf, "8", None, True])
def test_a_bad_release_names_the_range(name, value):
    low, high, _ = LIMITS[name]
    with pytest.raises(BowlingError, match=f"{name} must be a number from {low:g} to {high:g}"):
        Release(**{name: value})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: throw(8), "release must be a real_lane.Release"),
        (lambda: throw(oil="olive"), "'house', 'flat', 'short', 'long', 'dry'"),
        (lambda: Oil(0.1), "friction must be a list"),
        (lambda: Oil("house"), "friction must be a list"),
        (lambda: Oil([]), "friction must be a list"),
        (lambda: Oil([-0.1]), "friction must be a number from 0 to 1"),
        (lambda: Oil([[0.1, math.nan]]), "friction must be a number from 0 to 1"),
        (lambda: Oil([[0.1] * 2, [0.1] * 3]), "1 number or 3"),
        (lambda: Oil([0.1, 0.2], ends=[40]), "from 0 to 18.288 m"),
        (lambda: Oil([0.1, 0.2], ends=[]), "one distance for each row but the last"),
        (lambda: Oil([0.1, 0.2, 0.3], ends=[9, 8]), "ends must rise"),
    ],
)
def test_bad_oil(call, message):
    with pytest.raises(BowlingError, match=message):
        call()


def test_a_numpy_grid_is_the_same_as_the_pattern_that_it_spells():
    grid = np.where(np.arange(60) < 40, 0.04, 0.2)[:, None] * np.ones(39)
    assert throw(oil=Oil(grid)).path[-1] == pytest.approx(throw(oil=" Flat").path[-1])
