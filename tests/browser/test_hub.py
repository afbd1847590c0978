"""A real JupyterHub on loopback, whose users start with empty homes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bowling_nb.pages.links import link
from tests.browser.jupyter import HOST, Server, free_port, wait_until
from tests.browser.pupil import Pupil, key
from tests.lessons.course import ROOT

PROXY = ROOT / "node_modules/.bin/configurable-http-proxy"
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/school/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r} + "/{{username}}"
c.Spawner.cmd = [{single_user!r}, "--allow-root"]
c.Spawner.http_timeout = 120
"""


@pytest.fixture
def hub(tmp_path):
    if not PROXY.exists():
        give_up = pytest.fail if os.environ.get("BOWLING_REQUIRE_BROWSER") else pytest.skip
        give_up("JupyterHub needs its proxy: run npm install")
    ports, log = [free_port() for _ in range(3)], tmp_path / "hub.log"
    single_user = str(Path(sys.executable).with_name("jupyterhub-singleuser"))
    config = CONFIG.format(
        ports=ports, proxy=str(PROXY), homes=str(tmp_path), single_user=single_user
    )
    (tmp_path / "jupyterhub_config.py").write_text(config)
    with log.open("w") as output:
        options = {"cwd": tmp_path, "stdout": output, "stderr": output}
        process = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub"], env=Server.environment(tmp_path), **options
        )
    try:
        wait_until(lambda: "is now running" in log.read_text(), "JupyterHub to start")
        yield f"http://{HOST}:{ports[0]}/school/hub/home"
    finally:
        process.terminate()
        process.wait()


def arrive(pupil, hub, user):
    """Both call themselves Sam."""
    pupil.page.goto(link(hub, "01_scoring"))
    pupil.page.get_by_label("Username").fill(user)
    pupil.page.get_by_label("Password").fill("anything")
    pupil.page.keyboard.press("Enter")
    pupil.page.get_by_label("Your name").fill("Sam", timeout=120_000)
    pupil.button("Start").click()
    return pupil.arrived("Sam")


def test_two_users_open_a_lesson_by_its_link_and_keep_their_own_work(browser, hub, tmp_path):
    with Pupil(browser) as pupil:
        arrive(pupil, hub, "one").answer("How many frames", key("frames", "Sam"))
        pupil.page.goto("about:blank")
        pupil.context.clear_cookies()  # The next user has the same computer.
        expect(arrive(pupil, hub, "two").score()).to_have_text("0 of 7 solved")
        pupil.answer("smudged", key("smudge", "Sam"))
        pupil.answer("after these four frames", key("total", "Sam"))
        pupil.page.reload()
        expect(pupil.score()).to_have_text("2 of 7 solved")
        assert pupil.hosts - {None} == {HOST}
    with Pupil(browser) as pupil:
        expect(arrive(pupil, hub, "one").score()).to_have_text("1 of 7 solved")
    assert (tmp_path / "one/bowling-lessons/01_scoring.ipynb").exists()
