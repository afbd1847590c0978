"""The stage at a 150 ms round trip, beside the plain way of animating ipycanvas from the kernel."""

import statistics

from playwright.sync_api import expect

from tests.benchmarks.reporting import report, spread
from tests.browser.jupyter import Server, Tab, chromium, settle
from tests.browser.lane import WATCH_TAPS, Lane
from tests.browser.proxy import Proxy

ROUND_TRIP = 0.15
ROLLS = 8

STOPWATCH = """
import time
from bowling_nb.widgets.base.panel import Panel
receive, took = Panel._receive, []
def timed(self, widget, content, buffers):
    wall, cpu = time.perf_counter(), time.thread_time()
    receive(self, widget, content, buffers)
    took.append([content["action"], time.perf_counter() - wall, time.thread_time() - cpu])
Panel._receive = timed
"""

# The same pictures, drawn the usual way: a loop in the kernel sends a batch and sleeps to its slot.
KERNEL_LOOP = """
import time
from ipycanvas import Canvas, hold_canvas
from bowling_nb.arcade.views import alley
from bowling_nb.drawing.shapes import Group
from bowling_nb.widgets.base.film import _draw
screen, backdrop = Canvas(width=600, height=1120), Canvas(width=600, height=1120)
screen.layout.width = "300px"
def paint(pen, shapes):
    for shape in shapes:
        _draw(pen, shape)
        if isinstance(shape, Group):
            paint(pen, shape.shapes)
            pen.restore()
with hold_canvas():
    paint(backdrop, [Group(alley.alley(), scale=2)])
def animate(aim, power):
    frames = alley.roll_frames(bn.arcade.roll(aim, power))
    start = time.perf_counter()
    for tick, frame in enumerate(frames):
        with hold_canvas():
            screen.draw_image(backdrop)
            paint(screen, [Group(frame, scale=2)])
        time.sleep(max(0, start + (tick + 1) / 60 - time.perf_counter()))
screen
"""

# Notes the time of every screen frame in which the visible canvas was redrawn.
WATCH_CANVAS = """canvas => {
    const context = canvas.getContext("2d"), draw = context.drawImage;
    let dirty = false;
    window.shown = [];
    context.drawImage = (...args) => { dirty = true; draw.apply(context, args); };
    const look = (now) => {
        if (dirty) shown.push(now);
        dirty = false;
        requestAnimationFrame(look);
    };
    look();
}"""


def count_messages(tab):
    """A list that grows with every message to or from a kernel."""
    messages = []

    def watch(socket):
        if "/kernels/" in socket.url:
            socket.on("framesent", lambda _: messages.append(1))
            socket.on("framereceived", lambda _: messages.append(1))

    tab.page.on("websocket", watch)
    return messages


def measure(tab, messages, roll):
    """Frames a second, and messages, for one roll."""
    tab.page.evaluate("shown.length = 0")
    messages.clear()
    roll()
    shown = tab.page.evaluate("shown")
    return 1000 * (len(shown) - 1) / (shown[-1] - shown[0]), len(messages)


def report_kernel_time(tab, action, name, target):
    """By the clock, which counts waits for a core that the browser has, and by the processor."""
    rows = [seconds for done, *seconds in tab.ask("took") if done == action]
    for kind, column in zip(("clock", "processor"), zip(*rows, strict=True), strict=True):
        report(f"{name}, {kind}", spread([1000 * seconds for seconds in column], "ms"), target)
    return len(rows)


def stage(tab, messages):
    lane = Lane(tab.run(STOPWATCH + "w = bn.play(); w"))
    lane.surface.evaluate(WATCH_TAPS)
    lane.widget.locator("canvas").evaluate(WATCH_CANVAS)
    lane.tap()
    results = []
    for ball in range(ROLLS):
        for value in -0.2, 0.1 * ball:  # Near the pins, at a range of powers.
            tab.page.wait_for_function(
                "low => document.querySelector('.bowling-stage').dataset.value >= low", arg=value
            )
            if lane.phase == "aim":
                tab.page.keyboard.press("Space")

        def roll():
            tab.page.keyboard.press("Space")
            # Waiting on the page's own events leaves the two cores to the animation.
            lane.surface.evaluate(
                """surface => new Promise((done) => new MutationObserver(
                    () => surface.dataset.phase === "aim" && done()
                ).observe(surface, { attributeFilter: ["data-phase"] }))"""
            )

        results.append(measure(tab, messages, roll))
    throws = tab.ask("[[roll.aim, roll.power] for roll in w.game.rolls]")
    drawn = [value for value, _ in tab.page.evaluate("taps")]
    received = [value for throw in throws for value in throw]
    error = max(abs(a - b) for a, b in zip(drawn, received, strict=True))
    report("Largest gap, screen to kernel, at a tap", f"{error:.6f}", "0")
    report_kernel_time(tab, "throw", "Tap to animation sent", "50 ms")
    return throws, results


def kernel_loop(tab, messages, throws):
    tab.open(tab.server.write_notebook(KERNEL_LOOP))
    tab.run_all()
    tab.page.locator(".jp-OutputArea canvas").evaluate(WATCH_CANVAS)
    return [
        measure(tab, messages, lambda throw=throw: tab.ask(f"animate(*{throw})"))
        for throw in throws
    ]


def sliders(tab):
    lab = tab.run(STOPWATCH + "bn.aim_lab(power=0.2)")
    tab.page.evaluate("window.moves = 0; addEventListener('input', () => moves++, true)")
    slider = lab.get_by_role("slider", name="Aim")
    box = slider.bounding_box()
    slider.hover()
    tab.page.mouse.down()
    for share in [0.3, 0.7] * 4:
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + 10, steps=60)
    tab.page.mouse.up()
    settle(lab)
    expect(lab.locator(".bn-error")).to_be_empty()
    redraws = report_kernel_time(tab, "set", "One slider redraw", "16 ms")
    report("Slider moves, and redraws made", f"{tab.page.evaluate('moves')}, {redraws}")


def main():
    with chromium() as browser, Server() as server, Proxy(server.port, ROUND_TRIP) as proxy:
        tab = Tab(browser, server, port=proxy.port)
        messages = count_messages(tab)
        throws, ours = stage(tab, messages)
        plain = kernel_loop(tab, messages, throws)
        for name, column, target in ("Frames a second", 0, "58"), ("Messages a roll", 1, "10"):
            mine, theirs = ([row[column] for row in rows] for rows in (ours, plain))
            for way, values in ("stage", mine), ("kernel loop", theirs):
                low, middle, high = min(values), statistics.median(values), max(values)
                figure = f"median {middle:.1f}, from {low:.1f} to {high:.1f}"
                report(f"{name}: {way}", figure, target * (way == "stage"))
            report(f"{name}: ratio", f"{statistics.median(mine) / statistics.median(theirs):.2f}")
        sliders(tab)
        tab.close()


if __name__ == "__main__":
    main()
