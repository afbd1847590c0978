from bowling_nb.scoring import Bowler
from bowling_nb.scoring.views.distributions import chance_chart, count_chart, percent


def test_percent_never_rounds_to_impossible_or_certain():
    chances = (0, 1e-9, 0.25, 0.2971, 0.99999, 1)
    assert [*map(percent, chances)] == ["0%", "under 0.1%", "25%", "29.7%", "over 99.9%", "100%"]


def test_nor_does_a_whole_percent():
    written = [percent(chance, places=0) for chance in (0, 0.005, 0.297, 0.995, 1)]
    assert written == ["0%", "under 1%", "30%", "over 99%", "100%"]


def test_the_count_chart_states_the_total_and_the_mode():
    assert f"{66**10:,} games, highest at 70" in count_chart("arcade").description


def test_a_distribution_draws_itself_with_the_chance_of_each_target():
    html = Bowler({9: 1}, {9: [1, 0]}).scores()._repr_html_()
    assert "mean 90.0" in html
    assert "70 or more: 100%;  100 or more: 0%" in html


def test_names_stay_text():
    scores = Bowler.uniform().scores()
    html = chance_chart({r"$\nonsense{$ <b>$x$": scores, r"$\frac$": scores}, targets=()).html()
    assert "&lt;b&gt;$x$" in html
