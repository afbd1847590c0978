"""The static site: from a plain file server, under a sub-path, with every other host blocked."""

import inspect
import json
import math
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import bowling_nb as bn
from bowling_nb.commands.site.build import build
from bowling_nb.real_lane.strikes import pocket_study
from tests.browser import site_checks, teacher
from tests.browser.clips import SLOWING, SPEED, Scene, VideoLab
from tests.browser.guesses import guess_all
from tests.browser.jupyter import HOST, settle
from tests.browser.lane import Lane
from tests.browser.pupil import Pupil, do_some_work, expect_that_work
from tests.browser.static_host import StaticHost
from tests.browser.test_play_solitaire import card, names
from tests.lessons.course import LESSONS, ROOT
from tests.real_lane import pocket

LOADING = 240_000  # Milliseconds. Only a failing test waits this long.
CODES = [
    stored["code"]
    for game in ("arcade", "solitaire")
    for stored in json.loads((ROOT / f"tests/data/{game}-codes-v1.json").read_bytes())
]
TEACHERS_CELLS = {
    "Set B & more": [
        "import bowling_nb as bn\nprint('<b>', 1)\nprint(2)\n[None, 3]",
        "for _ in bn.progress(range(7), 7): pass",
        "import matplotlib",
        "import PIL.Image\nPIL.Image.new('RGB', (1, 1))",
        "import ipywidgets\nipywidgets.IntSlider()",
        "bn.score_lab()",
        "bn.play_solitaire(seed=7)",
    ],
    "checks": [
        inspect.getsource(pocket),
        inspect.getsource(site_checks),
        "import js\nif hasattr(js, 'location'):  # Once is enough: not in the build as well.\n"
        f"    print(json.dumps([games({CODES}), pins(by_a_right_hander), toppling()]))",
    ],
    "guide": [
        *teacher.CELLS,
        "lesson.ask(bn.Pick('Which?', options=['a', 'b'], answer='c'))",
        "lesson.ask(lambda dice: bn.Number('Share.', answer=6 // dice.randint(0, 20), id='s'))",
    ],
}


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, worker_id):
    """Built once, by whichever of pytest's workers comes first."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "static"
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 900
        while not (folder / "log").exists() and time.monotonic() < deadline:
            time.sleep(0.5)
    else:
        for name, cells in TEACHERS_CELLS.items():
            notebook = new_notebook(cells=list(map(new_code_cell, cells)))
            nbformat.write(notebook, folder / f"{name}.ipynb")
        (folder / "corridor.png").write_bytes(teacher.PNG)
        command = [Path(sys.executable).with_name("bowling-site"), folder / "maths", folder]
        done = subprocess.run([*command, "--with-ours"], capture_output=True)
        (folder / "log").write_bytes(done.stdout + done.stderr)
    assert (folder / "maths/index.html").exists(), (folder / "log").read_text()
    return folder / "maths"


@pytest.fixture
def host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def pupil(browser):
    with Pupil(browser, reduced_motion="reduce") as pupil:
        yield pupil
        assert pupil.hosts <= {None, HOST, "127.0.0.1"}
        assert pupil.errors == []


def loaded(page):
    expect(page.locator("#loading")).to_be_hidden(timeout=LOADING)
    return page


def stored(page):
    page.wait_for_function("navigator.serviceWorker.controller", timeout=LOADING)


def begin(pupil, link, name):
    pupil.page.goto(link)
    pupil.page.get_by_label("Your name").fill(name)
    pupil.button("Start").click()
    loaded(pupil.page)
    return pupil.arrived(name).page


def bowl_to_the_end(widget):
    expect(widget.locator(".bowling-stage[data-film]")).to_be_visible(timeout=LOADING)
    lane = Lane(widget)
    lane.menu().get_by_label("Show the roll").uncheck()
    lane.surface.focus()
    while lane.phase != "over":
        lane.bowl()
        settle(widget)
    return lane, widget.locator("[data-code]").input_value()


def test_each_game_is_played_to_its_end(pupil, host):
    page = pupil.page
    page.goto(host.link())
    page.get_by_role("link", name="Can you beat 100?").click()
    widget = page.locator(".bn-step:visible .bowling").first
    lane, code = bowl_to_the_end(widget)
    total = lane.check_against(code).card.total
    expect(widget.locator(".bn-best")).to_contain_text(f"New best: {total}")
    assert not [path for path in host.sent if "rapier" in path]

    page.get_by_role("link", name="Real lane").click()
    expect(widget.locator("[data-swipes=true]")).to_be_visible(timeout=LOADING)
    lane, code = bowl_to_the_end(widget)
    total = bn.real_lane.Game.from_code(code).card.total
    expect(widget.locator(".bn-result b")).to_have_text(str(total))
    assert total > 0
    expect(lane.win_a_challenge()).to_have_attribute("href", "06_hook.html")

    page.get_by_role("link", name="Solitaire").click()
    pupil.button("Hint").click()
    settle(widget)
    expect(page.locator(".bn-error:not(:empty), .bn-slip")).to_have_count(0)


def test_a_teachers_notebook_shows_its_outputs_its_slips_and_a_whole_solitaire(pupil, host):
    page, host.is_old = pupil.page, True
    page.goto(host.link())
    page.get_by_role("link", name="Set B & more").click()
    outputs = loaded(page).locator(".bn-output")
    expect(outputs.nth(0).locator("pre")).to_have_text(["<b> 1\n2", "[None, 3]"])
    expect(outputs.nth(1)).to_have_text("7 of 7")
    expect(outputs.nth(2)).to_contain_text("matplotlib")
    expect(outputs.nth(3)).to_contain_text("PIL.Image.new is not available on a static site")
    expect(outputs.nth(4)).to_contain_text("IntSlider is not available on a static site")
    expect(outputs.nth(5).locator(".bn-sheet")).to_be_visible()

    table, finished = outputs.nth(6).locator(".bowling"), next(bn.solitaire.simulate("greedy", [7]))
    for move in finished.moves:
        for name in names(move) if move else ():
            card(table, name).click()
            settle(table)
        table.get_by_role("button", name="Play Card" if move else "Throw Ball").click()
        settle(table)
    expect(table.locator(".bn-result b")).to_have_text(str(finished.card.total))
    expect(table.locator("[data-code]")).to_have_value(finished.code)


@pytest.mark.parametrize("stem", LESSONS)
def test_a_lesson_has_all_its_pictures_and_experiments(pupil, host, stem):
    page = begin(pupil, host.link(f"{stem}.html"), "Seat 4")
    expect(page.locator(".bn-output:not(:has(.bowling, svg, .bn-sheet))")).to_have_count(0)
    for number in range(page.locator(".bn-step").count()):
        pupil.step(number + 1)
        step = page.locator(".bn-step:visible")
        guess_all(step)
        expect(step.locator(".bn-veil")).to_have_count(0)
        for canvas in step.locator(".bowling-stage canvas").all():
            page.wait_for_function(
                """(canvas) => new Set(new Uint32Array(canvas.getContext("2d")
                    .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 10""",
                arg=canvas.element_handle(),
            )
        for experiment in step.locator('.bowling:has([data-slot="findings"])').all():
            experiment.get_by_role("button").first.click()
            expect(experiment.locator("progress[value]:not([value='0'])")).to_be_attached()
            experiment.get_by_role("button", name="Stop").evaluate("(stop) => stop.click()")
            expect(experiment.locator('[data-slot="findings"]')).not_to_be_empty()
    expect(page.locator(".bn-slip, .bn-error:not(:empty)")).to_have_count(0)
    assert any("rapier" in path for path in host.sent) == (stem == "06_hook")


def test_work_survives_a_reload_with_no_connection_and_opens_for_the_teacher(pupil, site, tmp_path):
    with StaticHost(site) as host:
        page = begin(pupil, host.link("01_scoring.html", "127.0.0.1"), "Ada")
        do_some_work(pupil, "Ada")
        stored(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    loaded(page)
    expect_that_work(pupil, "Ada")
    (tmp_path / "form.csv").write_text(f"Code\n{pupil.hand_in()}\n")
    board = bn.class_board(tmp_path / "form.csv")
    assert re.search("Ada.*✓.*1/7", board._page["slots"]["grid"])


@pytest.mark.usefixtures("ffmpeg")
def test_a_clip_is_measured_and_nothing_of_it_reaches_the_host(pupil, host, tmp_path):
    page, scene, asked = begin(pupil, host.link("09_real_ball.html"), "Ada"), Scene(), []
    guess_all(page.locator(".bn-step:visible"))
    pupil.step(3)
    lab = VideoLab(page.locator(".bowling:has(.bn-video)").first)
    page.context.on("request", lambda request: asked.append((request.method, request.url)))
    lab.choose(scene.film(tmp_path / "roll.mp4"))
    lab.set_up(scene, "side")
    lab.press_ball(scene)
    speed, slowing = lab.record()
    assert (speed, slowing) == (pytest.approx(SPEED, rel=0.03), pytest.approx(SLOWING, rel=0.1))
    assert {(method, url.partition(":")[0]) for method, url in asked} <= {("GET", "blob")}


def test_codes_give_the_same_games_and_real_pins_fall_as_on_the_desktop(pupil, host):
    pupil.page.goto(host.link("checks.html"))
    printed = loaded(pupil.page).locator("#cell-2").inner_text()
    assert printed.startswith("["), printed
    games, pins, toppling = json.loads(printed)
    assert games == json.loads(json.dumps(site_checks.games(CODES)))
    # Rounding makes 1 mm of difference, and recycled contacts would make 15.
    assert toppling == pytest.approx(site_checks.toppling(), abs=0.003)
    assert pins["commonest"] == [[], [10]]
    assert pins["splits_on_the_nose"] > 5 * max(pins["splits_in_the_pocket"], 1)
    for angle, offset, rate in pins["rates"]:
        recorded = pocket_study().rates[angle][offset]
        error = math.sqrt(max(recorded * (1 - recorded), 0.02) / site_checks.SHOTS)
        assert rate == pytest.approx(recorded, abs=3 * error)


@pytest.mark.parametrize("file", ["worker.js", "pyodide.asm.wasm", "stdlib.bin", "libraries.bin"])
def test_a_failed_download_is_named_even_over_the_name_box(pupil, host, file):
    host.missing = file
    pupil.page.goto(host.link("01_scoring.html"))
    notice = pupil.page.get_by_role("dialog").get_by_role("alert").first
    expect(notice).to_contain_text(re.compile(f"could not load.*{file}"))
    pupil.errors.clear()
    host.missing = ()
    with pupil.page.expect_request(re.compile(file)):
        pupil.button("Try again").click()


@pytest.mark.parametrize("file", ["stdlib.bin", "libraries.bin"])
def test_a_damaged_download_is_named(pupil, host, file):
    pupil.context.route(f"**/{file}", lambda route: route.fulfill(body="Sign in to the network"))
    pupil.page.goto(host.link("01_scoring.html"))
    notice = pupil.page.get_by_role("dialog").get_by_role("alert").first
    expect(notice).to_contain_text(re.compile(f"could not load.*{file}"))
    pupil.page.close()
    pupil.errors.clear()


def test_solitaire_outlives_the_loss_of_rapier(pupil, host):
    host.missing = "rapier.bin"
    pupil.page.goto(host.link("00_play.html#3"))
    loaded(pupil.page)
    pupil.button("Throw Ball").click()
    expect(pupil.page.locator(".bn-step:visible .bn-balls").first).to_have_text("-")
    expect(pupil.page.locator(".bn-slip:visible")).to_have_count(0)
    pupil.page.get_by_role("link", name="Real lane").click()
    expect(pupil.page.locator(".bn-slip:visible").first).to_contain_text("rapier.bin: 404")


def test_the_guides_example_shows_whole_from_one_cell(pupil, host):
    page = begin(pupil, host.link("guide.html"), "Bo")  # Whose dice do not roll a 0.
    teacher.expect_the_lesson(page, more=["Share."])
    expect(page.locator("#cell-2")).to_be_empty()  # The key.
    expect(page.locator("#problems")).to_have_count(0)


def test_the_build_tells_of_each_slip_by_notebook_and_cell(site):
    told = re.findall(r"^- (.*)\.ipynb, cell (\d): (.*)", (site.parent / "log").read_text(), re.M)
    wanted = [
        ("Set B & more", "3", "matplotlib"),
        ("Set B & more", "4", "PIL.Image.new"),
        ("Set B & more", "5", "IntSlider"),
        ("guide", "2", "lost.png"),
        ("guide", "4", "not among the options"),
        ("guide", "5", "numbers, this question fails. ZeroDivisionError"),
    ]
    for (*place, words), (*wanted_place, cause) in zip(sorted(told), wanted, strict=True):
        assert place == wanted_place
        assert cause in words


def test_after_only_the_index_the_site_outlives_its_host(pupil, site):
    page = pupil.page
    with StaticHost(site) as host:
        index = host.link(host="127.0.0.1")
        page.goto(index)
        stored(page)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for host.trouble in (503, "hang"):
            page.goto(index + "01_scoring.html", wait_until="commit")
            expect(page.get_by_label("Your name")).to_be_visible()
    page.goto(index)
    page.get_by_role("link", name="Solitaire").click()
    page.get_by_role("link", name="Solitaire").click()
    expect(pupil.button("Throw Ball")).to_be_visible(timeout=LOADING)
    expect(page.locator(".bn-slip")).to_have_count(0)


@pytest.mark.parametrize("name", [HOST, "127.0.0.1"], ids=["http", "as https"])
def test_a_link_followed_after_a_rebuild_gives_the_new_lesson(pupil, tmp_path, monkeypatch, name):
    monkeypatch.setattr("bowling_nb.commands.site.build.runtime", lambda: {"worker.js": b""})
    page, out = pupil.page, tmp_path / "site"
    with StaticHost(out) as host:
        host.lets_browsers_keep_files = True
        for age, title in [(100, "First"), (0, "Second")]:
            notebook = new_notebook(cells=[new_markdown_cell(f"# {title}")])
            nbformat.write(notebook, tmp_path / "mine.ipynb")
            with ThreadPoolExecutor() as apart:  # From Playwright's event loop.
                apart.submit(build, out, [tmp_path / "mine.ipynb"]).result()
            for file in out.iterdir():  # A host dates its files only to the second.
                os.utime(file, (time.time() - age,) * 2)
            page.goto(host.link(host=name), wait_until="commit")
            if name != HOST:
                stored(page)  # Here the index alone can store it: the lesson has no runtime.
            page.get_by_role("link", name=title).click()
            expect(page).to_have_title(title)


def test_a_page_that_cannot_run_says_why(pupil, host):
    pupil.page.goto((host.site / "00_play.html").as_uri())
    expect(pupil.page.get_by_role("alert")).to_contain_text("must come from a web server")
    pupil.page.add_init_script("delete window.WebAssembly")
    pupil.page.goto(host.link("00_play.html"))
    expect(pupil.page.get_by_role("alert")).to_contain_text("needs WebAssembly")
