"""Install the package every way that a user might, each in a clean venv outside the checkout.

Run by hand, as `python -m tests.installs [wheel] [sdist] [git] [binder]`. It uses the last commit.
"""

import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from pathlib import Path

from tests.browser.jupyter import Server, Tab, chromium, pixels
from tests.browser.lane import Lane

ROOT = Path(__file__).parents[1]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def venv(folder, *requirements, cwd=None):
    """A new environment with these installed. Returns its folder of commands."""
    run(sys.executable, "-m", "venv", "--clear", folder)
    run(folder / "bin/pip", "install", "--quiet", *requirements, cwd=cwd)
    return folder / "bin"


def check_play(commands):
    """`bowling-nb` asks for its token, opens on the game, and a ball can be bowled."""
    with chromium() as browser, Server([commands / "bowling-nb"]) as server:
        try:
            urllib.request.urlopen(f"http://127.0.0.1:{server.port}/api/contents")
        except urllib.error.HTTPError as refusal:
            status = refusal.code
        else:
            status = 200
        assert status == 403
        tab = Tab(browser, server)
        tab.page.goto(f"{tab.address}/?token={server.token}")
        tab.wait_for_kernel()
        assert tab.ask("__import__('bowling_nb').__file__").startswith(str(commands.parent))
        tab.run_all()
        lane = Lane(tab.widgets.first)
        assert pixels(lane.widget).std() > 10
        lane.bowl("mouse")
        assert len(lane.sheet()[0]) == 1
        assert len(list(server.root.glob("*/*.ipynb"))) == len(list(ROOT.glob("notebooks/*.ipynb")))
        assert tab.errors == []


def check_binder(clone, scratch, tools):
    """repo2docker plans the build that we mean, and its steps leave notebooks that run."""
    plan = run(tools / "jupyter-repo2docker", "--no-build", clone)
    python = (clone / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    assert f"py-2d{python.replace('.', '-2e')}" in plan  # Its lock file, as the plan spells it.
    # The whole repository must be there before pip meets "-e .".
    assert plan.index("src/ ${REPO_DIR}") < plan.index('-r "binder/requirements.txt"')
    commands = venv(scratch / "venv", "-r", "binder/requirements.txt", cwd=clone)
    run(commands / "jupyter", "execute", *sorted(clone.glob("notebooks/*.ipynb")), cwd=clone)


def main(ways):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        clone = scratch / "clone"
        run("git", "clone", "--quiet", ROOT, clone)
        tools = venv(scratch / "tools", "build", "jupyter-repo2docker")
        run(tools / "python", "-m", "build", "--outdir", scratch, clone)
        sources = {
            "wheel": next(scratch.glob("*.whl")),
            "sdist": next(scratch.glob("*.tar.gz")),
            "git": f"git+{clone.as_uri()}",
        }
        for way in ways or [*sources, "binder"]:
            if way == "binder":
                check_binder(clone, scratch, tools)
            else:
                check_play(venv(scratch / "venv", sources[way]))
            print(f"{way}: works", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
