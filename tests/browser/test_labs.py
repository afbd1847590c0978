import numpy as np
import pytest
from playwright.sync_api import expect

from bowling_nb.arcade.views.alley import GUIDE_BLUE, PATH_RED
from tests.browser.jupyter import pixels, settle, wait_until
from tests.browser.proxy import Proxy


def line_x(lab, colour, rows=slice(330, 350)):
    """Where a line of this colour is in these rows of the lane: its mean x and y."""
    band = pixels(lab)[2 * rows.start : 2 * rows.stop]
    ys, xs = np.nonzero((band == tuple(bytes.fromhex(colour[1:]))).all(axis=2))
    return (xs.mean() + 0.5) / 2, rows.start + (ys.mean() + 0.5) / 2


def check_lines(lab, aim, power):
    slopes = {GUIDE_BLUE: 120 * aim / 430, PATH_RED: 1.6 * aim / (3 + 7 * power)}
    for colour, slope in slopes.items():
        x, y = line_x(lab, colour)
        assert x == pytest.approx(150 + 70 * aim + slope * (520 - y), abs=0.6)


def drag(lab, name, share):
    slider = lab.get_by_role("slider", name=name)
    box, mouse = slider.bounding_box(), lab.page.mouse
    slider.hover()
    mouse.down()
    mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=25)
    mouse.up()
    return float(slider.input_value())


def drawn(tab, lab):
    settle(lab)
    film = tab.ask("lab._film['id']")
    expect(lab.locator(".bowling-stage")).to_have_attribute("data-film", str(film))
    return film


def test_the_aim_lab_draws_what_the_sliders_say_and_drops_stale_redraws(new_tab, server):
    with Proxy(server.port) as proxy:
        tab = new_tab(port=proxy.port)
        lab = tab.run("lab = bn.aim_lab(); lab")
        check_lines(lab, 0.2, 1)
        tab.page.evaluate("window.moves = 0; addEventListener('input', () => moves++, true)")
        proxy.round_trip = 1
        aim, power = drag(lab, "Aim", 0.33), drag(lab, "Power", 0.05)
        proxy.round_trip = 0
        assert aim < -0.25
        assert power < 0.1
        assert drawn(tab, lab) < tab.page.evaluate("moves") / 2
        check_lines(lab, aim, power)

        typed = lab.get_by_label("Aim, typed")
        for text, error in ("2", "aim must be a number from -1 to 1, not 2."), ("0.555", ""):
            typed.fill(text)
            typed.press("Enter")
            expect(lab.get_by_role("alert")).to_have_text(error)
            assert float(lab.get_by_role("slider", name="Aim").input_value()) < 0.6
        # An answer that arrives in the middle of typing must not wipe out what was typed.
        lab.get_by_label("Power, typed").fill("0.9")
        settle(lab)
        lab.get_by_label("Power, typed").press("Enter")
        drawn(tab, lab)
        check_lines(lab, 0.555, 0.9)
        expect(typed).to_have_value("0.555")

        surface = lab.locator(".bowling-stage")
        for button, frame in ("Step", "1"), ("Step", "2"), ("Step back", "1"):
            lab.get_by_role("button", name=button, exact=True).click()
            expect(surface).to_have_attribute("data-frame", frame)
        lab.get_by_role("slider", name="Tick").fill("50")
        expect(surface).to_have_attribute("data-frame", "50")
        lab.get_by_label("Slow motion").check()
        lab.get_by_role("button", name="Roll").click()
        wait_until(lambda: int(surface.get_attribute("data-frame")) > 52, "the roll")
        lab.get_by_role("button", name="Pause").click()
        expect(lab.get_by_role("button", name="Roll")).to_be_visible()
        tab.close()


def test_the_score_lab_steps_and_points_at_a_mistake(tab):
    lab = tab.run("bn.score_lab()")
    text = lab.get_by_role("textbox", name="Game")
    text.clear()
    text.press_sequentially("x x 87")
    expect(lab.locator(".bn-wrong")).to_have_attribute("data-frame", "3")
    expect(text).to_have_value("x x 87")
    for key in "Backspace", "1", "Enter":
        text.press(key)
    expect(lab.get_by_role("status")).to_contain_text("10 + 10 + 8 = 28")
    lab.get_by_role("button", name="End").press("Enter")
    expect(lab.locator(".bn-total").nth(2)).to_have_text("56")
    expect(lab.get_by_role("button", name="Start")).to_be_focused()  # End is now disabled.


def test_dragging_a_ball_of_the_score_lab_changes_the_totals(tab):
    lab = tab.run("bn.score_lab('X 7/ 9-')")
    ball = lab.locator(".bn-cell b").nth(3)
    ball.hover()
    box, mouse = ball.bounding_box(), tab.page.mouse
    mouse.down()
    mouse.move(box["x"], box["y"] + box["height"] / 2 + 48, steps=4)
    mouse.up()
    expect(lab.get_by_role("textbox", name="Game")).to_have_value("X 7/ 5-")
    expect(lab.locator(".bn-total").nth(2)).to_have_text("40")


def test_a_pupil_records_runs_and_fits_a_line(tab):
    tab.page.set_viewport_size({"width": 1366, "height": 650})
    others = [f"bn.{name}(revealed=True)" for name in ("collision_lab", "lane_lab")]
    lab = tab.run("lab = bn.aim_lab(); lab", *others, "bn.strike_map(timing_error=50)")
    expect(tab.widgets).to_have_count(4)
    for widget in tab.widgets.all():
        widget.scroll_into_view_if_needed()
        expect(widget.get_by_role("table")).to_be_visible()
        assert widget.bounding_box()["height"] <= 480

    for power in 0, 0.3, 0.6, 1:
        tab.ask(f"setattr(lab, 'power', {power})")
        expect(lab.get_by_role("slider", name="Power")).to_have_value(f"{power:g}")
        lab.get_by_role("button", name="Record").click()
        settle(lab)
    lab.get_by_role("button", name="Remove run 3").press("Enter")
    expect(lab).to_contain_text("3 runs")

    left, right = (lab.get_by_role("slider", name=f"{side} end") for side in ("left", "right"))
    left.press("Home")
    right.hover()
    box, mouse = right.bounding_box(), tab.page.mouse
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, box["y"] - 20, steps=10)
    mouse.up()
    settle(lab)
    assert tab.ask("lab.line") == pytest.approx([50 / 150, 0])  # From corner to corner.
    lab.get_by_label("Show the best fit").check()
    expect(lab.get_by_role("row", name="Best fit")).to_contain_text("0.32")
    with tab.page.expect_download() as download:
        lab.get_by_role("link", name="Download as CSV").click()
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 4


def test_a_handle_moves_its_slider_by_mouse_and_by_touch(tab):
    lab = tab.run("lab = bn.aim_lab(aim=0); lab")
    page, handle = tab.page, lab.locator("[data-handle=aim]")
    handle.hover()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    far = 0.4 * 190 * lab.locator("canvas").bounding_box()["width"] / 300
    page.mouse.down()
    page.mouse.move(x + far, y, steps=5)
    assert handle.bounding_box()["x"] == pytest.approx(box["x"] + far, abs=1)
    page.mouse.up()
    drawn(tab, lab)
    check_lines(lab, 0.4, 1)

    screen = page.context.new_cdp_session(page)
    for kind, places in ("Start", [x + far]), ("Move", [x]), ("Move", [x - far]), ("End", []):
        points = [{"x": across, "y": y} for across in places]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(lab.get_by_role("slider", name="Aim")).to_have_value("-0.4")
    settle(lab)
    assert tab.ask("lab.aim") == -0.4
