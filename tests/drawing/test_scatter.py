import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling_nb.drawing.plot import Axis
from bowling_nb.drawing.scatter import Column, Straight, axes, best_fit, figure, points_of, scatter

X, Y = Column("x", "<Time>", "s"), Column("y", "Drift")
NUMBERS = st.integers(-(10**6), 10**6).map(lambda n: n / 100)


@given(st.lists(NUMBERS, min_size=1))
def test_a_round_axis_holds_its_values_between_a_few_different_ticks(values):
    axis = Axis.round("", values)
    assert all(-1e-6 <= axis.share(value) <= 1 + 1e-6 for value in values)
    assert 2 <= len(set(axis.marks().values())) == len(axis.marks()) <= 9


@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=2, max_size=8, unique_by=lambda p: p[0]))
def test_the_best_fit_is_least_squares_and_within_reach_of_the_handles(points):
    fit, plot = best_fit(points), axes(points, X, Y)
    assert fit == pytest.approx(tuple(np.polyfit(*zip(*points, strict=True), 1)), 1e-5, 1e-5)
    assert fit.miss(points) <= Straight(fit.slope, fit.intercept + 0.1).miss(points)
    assert all(-0.01 <= plot.y.share(fit.at(x)) <= 1.01 for x in (plot.x.low, plot.x.high))


def test_rows_without_both_numbers_are_left_out():
    rows = [{"x": 1, "y": 2}, {"x": 2}, {"x": "wet", "y": 1}, {"x": 1, "y": float("nan")}]
    assert points_of(rows, X, Y) == [(1, 2)]
    assert scatter(rows, X, Y).description == "Drift against <Time> (s), for 1 run."
    assert "<Time>" not in scatter([], X, Y).html()


def test_a_pooled_plot_states_its_line():
    rows = [{"x": x, "y": 5 - 2 * x} for x in range(4)]
    assert ">best fit: slope −2, intercept 5<" in scatter(rows, X, Y).html()


def test_figures_have_three_digits_and_no_exponent():
    assert [*map(figure, (0.71428, -1e-12, 12345, 100))] == ["0.714", "0", "12300", "100"]
