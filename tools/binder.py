"""Binder links, all made from one setting. After changing it, run `python -m tools.course_docs`."""

import re
from urllib.parse import quote

import bowling_nb

# The repository's public address, such as "https://github.com/OWNER/NAME". While it is empty, the
# docs show no Binder link.
REPOSITORY = ""

_BINDER = "https://mybinder.org"
_ADDRESS = re.compile(r"https://(?P<host>[\w.-]+)/(?P<path>[\w.-]+(/[\w.-]+?)+?)(\.git)?/?")


def link(repository: str, notebook: str) -> str:
    """The address that opens a notebook on Binder.

    It names this version's tag. A branch would be built again, slowly, after every commit.
    """
    found = _ADDRESS.fullmatch(repository.strip())
    if not found or (found["host"] == "github.com" and found["path"].count("/") > 1):
        raise ValueError(f"REPOSITORY must look like https://HOST/OWNER/NAME, not {repository!r}.")
    source = {
        "github.com": f"gh/{found['path']}",
        "gitlab.com": f"gl/{quote(found['path'], safe='')}",
    }.get(found["host"], f"git/{quote(found[0], safe='')}")
    page = quote(f"lab/tree/notebooks/{notebook}.ipynb", safe="")
    return f"{_BINDER}/v2/{source}/v{bowling_nb.__version__}?urlpath={page}"


def badge(repository: str) -> str:
    """Markdown for a badge that opens the games, or nothing while there is no address."""
    return (
        repository
        and f"[![Play on Binder]({_BINDER}/badge_logo.svg)]({link(repository, '00_play')})"
    )
