"""What the six steps make of the advice that players hear."""

from bowling_nb import arcade
from bowling_nb.arcade import physics
from bowling_nb.lessons.testing_advice import advice
from bowling_nb.lessons.testing_advice.advice import FAILS, HOLDS, SOMETIMES


def column(finding, number):
    return [row[number] for row in finding.rows]


def test_a_gentler_ball_clears_fewer():
    finding = advice.gentle_ball()
    assert (column(finding, 1), finding.verdict) == (["4.7", "6.5", "7.3", "7.7"], FAILS)


def test_dead_centre_leaves_the_corners_only_when_slow():
    finding = advice.dead_centre()
    assert (column(finding, 1), finding.verdict) == (["7-10", "none", "none", "none"], SOMETIMES)


def test_a_quarter_aim_misses_the_pocket_and_the_head_pin():
    finding = advice.pocket()
    assert (finding.rows[1], finding.verdict) == (("0.5", "194", "0.074"), FAILS)
    assert 1 in arcade.roll(0.25, 0.5).standing


def test_a_slow_ball_keeps_its_speed():
    finding = advice.slow_ball()
    assert (column(finding, 1), finding.verdict) == (column(finding, 2), FAILS)


def test_the_red_zone_has_the_fewest_gutter_balls():
    finding = advice.red_zone()
    gutters = [*map(int, column(finding, 1))]
    assert (gutters, finding.verdict) == (sorted(set(gutters), reverse=True), FAILS)


def test_the_claims_left_for_a_class_to_measure():
    tests = (advice.single_pin, advice.angled_ball, advice.precise_power)
    assert [test().verdict for test in tests] == [HOLDS, SOMETIMES, FAILS]


def test_a_verdict_follows_the_engine(monkeypatch):
    monkeypatch.setattr(physics, "BALL_PUSH", 0.05)  # Pins hardly move, so the corners are safe.
    assert advice.dead_centre.__wrapped__().verdict == HOLDS
