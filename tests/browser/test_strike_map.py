"""The strike map in real JupyterLab."""

from playwright.sync_api import expect

from bowling_nb import arcade
from bowling_nb.arcade.throw_map import throw_map
from bowling_nb.arcade.views import strike_map as picture
from tests.browser.jupyter import pixels, settle, wait_until


def shows(widget, aim, power, share):
    x, y = picture.place(aim, power)
    return abs(pixels(widget)[int(2 * y), int(2 * x)] - picture.colours(share)[:3]).max() <= 3


def test_by_mouse_and_by_keyboard(tab):
    widget = tab.run("bn.strike_map()")
    stage, status = widget.locator(".bowling-stage"), widget.get_by_role("status")
    for aim, power in ((0.06, 0.8), (0.06, 0.1), (-0.9, 0.8)):
        assert shows(widget, aim, power, arcade.roll(aim, power).knocked / 10)

    scale = stage.bounding_box()["width"] / picture.WIDTH
    x, y = picture.place(0.3, 0.5)
    stage.click(position={"x": x * scale, "y": y * scale})
    settle(widget)
    typed = [widget.get_by_label(f"{name}, typed") for name in ("Aim", "Power")]
    aim, power = (float(box.input_value()) for box in typed)
    assert max(abs(aim - 0.3), abs(power - 0.5)) < 0.011  # A cell is under two pixels wide.
    expect(stage).to_have_attribute("data-frame", str(arcade.roll(aim, power).ticks))

    for box, value in zip(typed, ("0.21", "0.49"), strict=True):
        box.fill(value)
        box.press("Enter")
        settle(widget)
    for key in ("Shift+ArrowRight", "ArrowLeft", "ArrowUp"):
        stage.press(key)
    expect(status).to_contain_text("Aim 0.3 at power 0.5: 3 down")
    first = arcade.roll(0.3, 0.5)
    stage.press("Enter")
    expect(stage).to_have_attribute("data-frame", str(first.ticks))

    widget.get_by_role("button", name="Map the second ball").press("Enter")
    expect(widget.get_by_role("button", name="Back to the first ball")).to_be_visible()
    leftovers = arcade.roll(-0.9, 0.8, first.rack).knocked
    wait_until(lambda: shows(widget, -0.9, 0.8, leftovers / 7), "the second ball's map")

    widget.get_by_role("slider", name="Timing error").fill("100")
    widget.get_by_role("button", name="Try the best throw").click()
    shaky = throw_map(first.rack, 100)
    expect(status).to_contain_text("Aim {:g} at power {:g}".format(*shaky.best))
    wait_until(lambda: shows(widget, 0.2, 0.3, shaky.at(0.2, 0.3)[0] / 7), "the shaky map")
