"""The static site beside JupyterLite, on 00_play: `python -m tests.benchmarks.bench_site`."""

import gzip
import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote, urlsplit

import psutil
from playwright.sync_api import expect

from bowling_nb.commands.site.build import build
from tests.benchmarks import jupyterlite
from tests.benchmarks.bench_stage import WATCH_CANVAS
from tests.benchmarks.reporting import report
from tests.browser.jupyter import chromium
from tests.browser.lane import Lane
from tests.browser.pupil import Pupil
from tests.browser.static_host import StaticHost

ROUNDS, ROLLS = 3, 6
# Only the arcade game's cell, as on the site, and as soon as there is a kernel to queue it for.
RUN_THE_GAME = """async () => {
    const panel = () => window.jupyterapp?.shell.currentWidget;
    while (!panel()?.sessionContext?.session?.kernel) await new Promise((go) => setTimeout(go, 20));
    const { content } = panel();
    content.activeCellIndex = content.widgets.findIndex((cell) => cell.model.type === "code");
    jupyterapp.commands.execute("notebook:run-cell");
}"""


def processor_seconds():
    """Of the browser, which other work on the computer disturbs less than it does the clock."""
    browser = [child for child in psutil.Process().children(True) if "chrom" in child.name()]
    return sum(sum(process.cpu_times()[:4]) for process in browser)


def visit(context, link, script):
    """A new tab, and the seconds to its words, to a ready lane, and of processor time."""
    page = context.new_page()
    used, start = processor_seconds(), time.perf_counter()
    page.goto(link, wait_until="commit")
    page.get_by_role("heading", name="Can you beat 100?").first.wait_for()
    readable = time.perf_counter() - start
    page.evaluate(script)
    expect(page.locator(".bowling-stage[data-film] canvas")).to_be_visible(timeout=300_000)
    return page, (readable, time.perf_counter() - start, processor_seconds() - used)


def megabytes(host):
    """Of all that was asked for, if the host gzips it."""
    files = {host.site.parent / unquote(urlsplit(path).path[1:]) for path in host.sent}
    return sum(len(gzip.compress(f.read_bytes(), 6)) for f in files if f.is_file()) / 1e6


def frame_rates(page):
    lane = Lane(page.locator(".bowling:has(canvas)").first)
    lane.widget.locator("canvas").evaluate(WATCH_CANVAS)
    for _ in range(ROLLS):
        page.evaluate("shown.length = 0")
        lane.bowl()
        shown = page.evaluate("shown")
        yield 1000 * (len(shown) - 1) / (shown[-1] - shown[0])


def compare(browser, site, lite):
    ways = {
        site: ("00_play.html", "0"),
        lite: ("notebooks/index.html?path=00_play.ipynb", RUN_THE_GAME),
    }
    seconds = {(host, cache): [] for host in ways for cache in ("cold", "warm")}
    for turn in range(ROUNDS):
        for host, (path, script) in ways.items():
            with Pupil(browser) as pupil:
                for cache in "cold", "warm":
                    page, took = visit(pupil.context, host.link(path, "127.0.0.1"), script)
                    seconds[host, cache].append(took)
                    if cache == "warm" and not turn:
                        rate = statistics.median(frame_rates(page))
                        report(f"Frames a second: {host.site.name}", f"{rate:.1f}", "58")
                    page.wait_for_timeout(2000)  # For its service worker.
                    page.close()
    for cache in "cold", "warm":
        for n, name in enumerate(["Readable", "Playable", "Processor"]):
            ours, theirs = (statistics.median(s[n] for s in seconds[way, cache]) for way in ways)
            figure = f"{ours:.2f} s against {theirs:.2f} s: {ours / theirs:.2f}"
            report(f"{name}, {cache}", figure, ["1 s", "0.33", ""][n])
    report("Gzipped", f"{megabytes(site):.1f} MB against {megabytes(lite):.1f} MB", "12 MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site, lite = Path(folder, "site"), Path(folder, "jupyterlite")
        build(site)
        jupyterlite.build(lite, Path(folder))
        with StaticHost(site) as ours, StaticHost(lite) as theirs, chromium() as browser:
            compare(browser, ours, theirs)
