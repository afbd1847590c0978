import pytest

import bowling_nb as bn
from tests.widgets.driving import film, send, set_controls, slot, status


def test_the_formulas_follow_the_sliders():
    lab = bn.aim_lab()
    assert all(f"<b>{value}</b>" in slot(lab, "formulas") for value in ("188.0", "177.8", "0.70"))
    assert "10.2 left of the guide" in status(lab)
    set_controls(lab, power=0.1)
    assert "13.2 right of the guide" in status(lab)
    set_controls(lab, aim=-0.9)
    assert "in the gutter" in status(lab)


def test_a_slider_costs_one_picture_and_the_film_has_every_tick():
    lab = bn.aim_lab(0, 1)
    assert len(film(lab)["frames"]) == 1
    send(lab, "film")
    assert len(film(lab)["frames"]) == bn.arcade.roll(0, 1).ticks + 1


def test_kept_paths_are_listed_once_and_can_be_cleared():
    lab = bn.aim_lab()
    send(lab, "keep")
    send(lab, "keep")
    assert slot(lab, "ghosts") == "Kept in grey: aim 0.2 at power 1."
    send(lab, "clear")
    assert slot(lab, "ghosts") == ""


def test_bad_values_are_refused_whole():
    with pytest.raises(bn.BowlingError, match="aim must be a number from -1 to 1, not 2"):
        bn.aim_lab(aim=2)
    lab = bn.aim_lab()
    assert "power must be" in set_controls(lab, aim=0.5, power="")
    assert lab._values == {"aim": 0.2, "power": 1}
