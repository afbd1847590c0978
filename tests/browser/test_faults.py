"""What goes wrong in a classroom. No throw may be lost or counted twice."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.jupyter import pixels, settle, wait_until
from tests.browser.lane import BETWEEN_BALLS, Lane
from tests.browser.proxy import Proxy

KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
GAME = "w = bn.play(speed=4); w"
SAVE_WIDGET_STATE = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"  # On, or off again.
STORED = json.loads((Path(__file__).parents[1] / "data/local-storage-v1.json").read_text())

# Counts the screen frames that the widgets' own scripts ask for in half a second.
LOOPS = """async () => {
    const original = window.requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = (callback) => {
        if (/Clock|tick/.test(new Error().stack.split("\\n")[2].slice(0, 40))) asked++;
        return original(callback);
    };
    await new Promise((done) => setTimeout(done, 500));
    window.requestAnimationFrame = original;
    return asked;
}"""


def balls(tab, lane, widget="w"):
    return len(lane.check_against(tab.ask(f"{widget}.game.code")).rolls)


def test_a_reload_in_mid_roll_and_a_kernel_restart_lose_nothing(tab):
    lane = Lane(tab.run("w = bn.play(speed=0.5); w", "cards = bn.play_solitaire(); cards"))
    table = tab.widgets.nth(1)
    table.get_by_role("button", name="Throw Ball").click()
    settle(table)
    lane.release()
    expect(lane.surface).to_have_attribute("data-released", "true")
    tab.reload()
    lane.wait_for("ready")
    assert balls(tab, lane) == 1
    codes = tab.ask("[w.game.code, cards.game.code]")

    tab.restart_kernel()
    lane.release()
    expect(lane.error).to_contain_text("run the cell again")
    tab.run_all()  # Both games come back by themselves, with the throw that no kernel heard.
    wait_until(lambda: tab.ask("len(w.game.rolls)") == 2, "the throw")
    expect(table.locator("[data-code]")).to_have_value(codes[1])
    lane.wait_for("ready")
    assert balls(tab, lane) == 2


def test_a_notebook_saved_in_mid_game_shows_it_and_spares_the_later_moves(new_tab, server):
    tab = new_tab()
    name = server.write_notebook(GAME)
    tab.open(name)
    tab.command(SAVE_WIDGET_STATE)
    try:
        tab.run_all()
        lane = Lane(tab.widgets.first)
        lane.bowl()
        tab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        as_saved = tab.ask("w.game.code")
        lane.bowl()
        latest = tab.ask("w.game.code")
        tab.page.goto("about:blank")
        server.stop_kernels()

        tab.open(name)
        assert pixels(lane.widget).std() > 10
        lane.check_against(as_saved)
        tab.run_all()
        lane.check_against(latest)
    finally:
        tab.command(SAVE_WIDGET_STATE)  # The server keeps the setting, and other tests share it.


def test_reruns_and_hidden_tabs_leave_no_loop_or_widget_behind(tab):
    lane = Lane(tab.run(GAME))
    live = "len(__import__('ipywidgets').Widget.get_manager_state()['state'])"
    at_first = tab.ask(live)
    held = lane.surface.evaluate_handle("it => it.closest('.bowling').parentElement")
    for _ in range(10):
        lane.tap()
        lane.wait_for("aim")
        tab.run_all()
        lane.wait_for("ready")
    assert tab.page.evaluate(LOOPS) == 0
    assert tab.ask(live) == at_first
    assert held.evaluate("it => it.children.length") == 0  # Jupyter keeps this one for ever.

    lane.tap()
    assert tab.page.evaluate(LOOPS) > 0
    lane.tap()
    aim = lane.widget.locator(".bn-marker").get_attribute("transform")
    # Playwright never lets a tab be hidden, so send what a browser sends when it does.
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    lane.wait_for("ready")
    assert tab.page.evaluate(LOOPS) == 0
    lane.tap()
    lane.wait_for("power")
    assert lane.widget.locator(".bn-marker").get_attribute("transform") == aim
    lane.tap()
    lane.wait_for(BETWEEN_BALLS)
    assert balls(tab, lane) == 1


def test_two_games_and_two_views_of_one_game(tab):
    tab.page.set_viewport_size({"width": 1100, "height": 2600})
    tab.run(GAME, "w", "other = bn.play(speed=4); other")
    first, second, other = (Lane(tab.widgets.nth(n)) for n in range(3))
    first.release()
    other.bowl("mouse")
    second.bowl("mouse")
    first.wait_for("ready")
    assert [balls(tab, first), balls(tab, second), balls(tab, other, "other")] == [2, 2, 1]
    assert (pixels(first.widget) == pixels(second.widget)).all()
    assert len(tab.page.evaluate("JSON.parse(localStorage['bowling_nb.v1.games.arcade'])")) == 2

    # Both views throw for the same turn before either hears of the other.
    second.surface.press("Escape")
    tab.page.evaluate(
        """() => {
            for (const surface of [...document.querySelectorAll(".bowling-stage")].slice(0, 2)) {
                for (let tap = 0; tap < 3; tap++) surface.click();
            }
        }"""
    )
    expect(second.error).to_contain_text("played already")
    second.wait_for("ready")
    assert [balls(tab, first), balls(tab, second)] == [3, 3]


def test_mashed_keys_and_a_held_space(tab):
    lane = Lane(tab.run("w = bn.play(); w"))
    keyboard = tab.page.keyboard
    lane.surface.focus()
    for _ in range(20):
        keyboard.down("Space")  # After the first, these are the key repeating.
    keyboard.up("Space")
    assert lane.phase == "aim"
    for key in [*"dd00xmab", "Space", "Space", "Space", "Enter", "Space"]:
        keyboard.press(key)
    lane.wait_for("aim")
    assert balls(tab, lane) == 1
    for control in lane.widget.locator("button:enabled:visible, select:enabled, summary").all():
        control.press_sequentially("ddxb")
    expect(tab.page.locator(".jp-Cell")).to_have_count(1)  # No JupyterLab shortcut fired.
    expect(lane.surface).to_be_visible()


def test_a_busy_kernel_is_reported_and_the_throw_counts_once(tab):
    # Busy in the widget's own handler, since newer kernels serve widgets while a cell runs.
    stall = "throw = w.game.throw\nw.game.throw = lambda *ball: time.sleep(6) or throw(*ball)"
    lane = Lane(tab.run(GAME, "import time", stall))
    lane.release()
    expect(lane.error).to_have_text("Thinking…")
    lane.wait_for(BETWEEN_BALLS)
    expect(lane.error).to_be_empty()
    assert balls(tab, lane) == 1


def tap_until_thrown(lane):
    """JupyterLab may take the focus to report a cut, and a lane that loses it pauses."""
    lane.wait_for(BETWEEN_BALLS)
    wait_until(lambda: lane.tap() or lane.phase == "rolling", "the ball to be thrown")


def test_a_dropped_connection_loses_neither_a_throw_nor_its_answer(new_tab, server):
    with Proxy(server.port) as proxy:
        tab = new_tab(port=proxy.port)
        lane = Lane(tab.run(GAME))
        for count, direction in enumerate(["up", "down"], 1):
            proxy.lose = {direction}
            tap_until_thrown(lane)
            expect(lane.error).to_contain_text("not answering")
            proxy.cut()
            lane.wait_for(BETWEEN_BALLS)
            assert balls(tab, lane) == count

        # With the longest waits, Jupyter alone would soon try only once a minute.
        tab.page.evaluate(f"Math.random = () => 0.999; {KERNEL}._reconnectAttempt = 6")
        proxy.down = True
        proxy.cut()
        tap_until_thrown(lane)
        expect(lane.error).to_contain_text("The network is down")
        proxy.down = False
        lane.wait_for(BETWEEN_BALLS)
        assert balls(tab, lane) == 3
        tab.close()
    tab.errors[:] = [error for error in tab.errors if not re.search("net::|fetch|WebSocket", error)]


def test_a_page_that_stalls_as_a_widget_opens_is_late_but_works(new_tab):
    tab = new_tab()
    tab.open(tab.server.write_notebook(GAME, "w.game.throw(0, 1)"))
    tab.page.evaluate(
        """() => {
            window.anywidgetWaits = 2000;
            const original = URL.createObjectURL;
            const stall = "window.stalled = await new Promise((go) => setTimeout(go, 2500, true));";
            URL.createObjectURL = (script) => {
                URL.createObjectURL = original;
                return original(new Blob([stall, script], script));
            };
        }"""
    )
    tab.run_all()
    lane = Lane(tab.widgets.first)
    expect(lane.status).to_contain_text("Strike!")
    lane.bowl()
    assert balls(tab, lane) == 2
    assert tab.page.evaluate("stalled")
    tab.errors[:] = [error for error in tab.errors if "Failed to initialize model" not in error]


def test_storage_that_is_old_corrupt_full_or_blocked(new_tab):
    tab = new_tab()
    lane = Lane(tab.run(GAME))
    best, offers = lane.widget.locator(".bn-best"), lane.widget.locator(".bn-saved button")

    def start_with(script, argument=None):
        tab.page.evaluate(script, argument)
        tab.page.evaluate("document.querySelector('.bowling').dataset.stale = true")
        tab.run_all()
        wait_until(lambda: tab.page.locator(".bowling:not([data-stale])").count(), "a new game")

    start_with("stored => Object.assign(localStorage, stored)", STORED)
    expect(best).to_contain_text("Best: 143 ")
    expect(offers).to_have_count(2)
    lane.menu()
    offers.last.click()
    settle(lane.widget)
    saved = json.loads(STORED["bowling_nb.v1.games.arcade"])[-1]
    assert lane.check_against(saved["code"]).card.is_complete

    for junk in "{oops", '[null, 7, {"code": 1}]', '{"score": "<b>9</b>"}':
        start_with("stored => Object.assign(localStorage, stored)", dict.fromkeys(STORED, junk))
        expect(best).to_contain_text("No best score yet")
        expect(offers).to_have_count(0)
    lane.bowl()

    for methods in ["setItem"], ["setItem", "getItem"]:
        start_with(
            """methods => methods.forEach((name) => {
                const original = Storage.prototype[name];
                Storage.prototype[name] = function (key, ...rest) {
                    if (key.startsWith("bowling_nb")) throw new DOMException("refused");
                    return original.call(this, key, ...rest);
                };
            })""",
            methods,
        )
        lane.bowl()
        expect(best).to_contain_text("not saving")
        assert balls(tab, lane) == 1


def test_reduced_motion_skips_the_roll_and_the_confetti(tab):
    tab.page.emulate_media(reduced_motion="reduce")
    lane = Lane(tab.run("w = bn.play(timed=False, speed=0.2); w"))
    lane.surface.evaluate(
        """surface => {
            window.frames_seen = [];
            const note = () => frames_seen.push(Number(surface.dataset.frame));
            new MutationObserver(note).observe(surface, { attributeFilter: ["data-frame"] });
        }"""
    )
    lane.release()
    expect(lane.widget.locator(".bn-callout")).to_be_visible()
    assert lane.widget.evaluate("widget => widget.getAnimations({ subtree: true }).length") == 0
    ticks = tab.ask("w.game.rolls[0].ticks")
    assert not [frame for frame in tab.page.evaluate("frames_seen") if 0 < frame < ticks]
