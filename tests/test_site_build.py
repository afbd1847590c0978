"""What `bowling-site` writes and refuses. tests/browser/test_site.py runs the real runtime."""

import os
from io import BytesIO, TextIOWrapper
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from bowling_nb.commands.site import build, downloads
from bowling_nb.commands.site.runtime import runtime


@pytest.fixture
def out(tmp_path, monkeypatch):
    """A good site, with a file of the teacher's own beside it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(build, "runtime", lambda: {"worker.js": b"first"})
    notebook("old.ipynb")
    build.main(["out", "old.ipynb"])
    Path("out/CNAME").write_text("mine")
    return Path("out")


def notebook(path, words="# Mine"):
    Path(path).parent.mkdir(exist_ok=True)
    text = nbformat.writes(new_notebook(cells=[new_markdown_cell(words)]))
    Path(path).write_text(text, encoding="utf-8-sig")


def refused(out, cause, *notebooks):
    before = downloads.read(out), sorted(os.listdir(out))  # noqa: PTH208
    with pytest.raises(SystemExit, match=cause):
        build.main([str(out), *notebooks])
    assert (downloads.read(out), sorted(os.listdir(out))) == before  # noqa: PTH208


def test_the_course_is_built_and_its_links_lead_to_pages(out):
    build.main(["out"])
    assert len(list(out.glob("*.html"))) == 12
    assert 'href="06_hook.html"' in (out / "index.html").read_text("utf-8")
    assert 'href="02_perfect_game.html"' in (out / "01_scoring.html").read_text("utf-8")


def test_our_lessons_and_a_teachers_own_share_a_site(out):
    notebook("mine/01_scoring.ipynb", "# My scoring")
    notebook("mine/set B.ipynb", "# Set B\n[on](06_hook.ipynb)")
    Path("mine/._set B.ipynb").write_bytes(b"\0")  # What a Mac leaves on a memory stick.
    build.main(["out", "--with-ours", "mine"])
    index = (out / "index.html").read_text("utf-8")
    assert index.count("<li>") == 12
    assert index.index("My scoring") < index.index("06_hook.html") < index.index("Set B")
    assert 'href="06_hook.html"' in (out / "set B.html").read_text("utf-8")


def test_what_a_page_cannot_show_is_printed_in_any_encoding(out, monkeypatch):
    notebook("one.ipynb", "![](球.png)")
    monkeypatch.setattr("sys.stdout", log := TextIOWrapper(BytesIO(), "cp1252"))
    build.main(["out", "one.ipynb"])
    log.seek(0)
    assert "one.ipynb, cell 1: The picture “\\u7403.png” cannot be shown" in log.read()
    assert "one.ipynb" not in (out / "one.html").read_text("utf-8")


def test_a_new_site_replaces_the_old_and_nothing_else(out, monkeypatch):
    monkeypatch.setattr(build, "runtime", lambda: {"worker.js": b"second"})
    links = "[on](Übung%202.ipynb) [off](01_scoring.ipynb)"
    notebook("mine/Übung 1.ipynb", f"# <One>\nGo {links}\n\n{links}")
    notebook("mine/Übung 2.ipynb")
    build.main(["out", "mine", "mine/Übung 2.ipynb"])
    assert {page.stem for page in out.glob("*.html")} == {"index", "Übung 1", "Übung 2"}
    page, on = (out / "Übung 1.html").read_text("utf-8"), '<a href="%C3%9Cbung%202.html">on</a>'
    assert f"<p>Go {on} off</p>" in page
    assert f"<p>{on}</p>" in page  # A closed link is no use in a line of links.
    assert [file.read_text() for file in out.glob("runtime-*/*")] == ["second"]
    assert (out / "CNAME").read_text() == "mine"


@pytest.mark.parametrize(
    "text", [b"", b"[]", b"{}", b'{"nbformat": 4}', b'{"nbformat": 9}', b"\xff\xfe", b"# Words"]
)
def test_a_file_that_is_no_notebook_is_named(out, text):
    Path("bad.ipynb").write_bytes(text)
    refused(out, "bad.ipynb cannot be opened: it is not a whole notebook", "bad.ipynb")


def test_missing_and_clashing_files_are_named(out):
    refused(out, "lost.ipynb cannot be opened: No such file", "lost.ipynb")
    refused(out, "no notebooks in out", "out")
    notebook("a/one.ipynb")
    notebook("b/One.ipynb")
    refused(out, "would be the same page", "a", "b")
    (out / "one.html").write_text("mine")
    refused(out, "one.html is not from an earlier site", "a")


def test_a_download_that_cannot_be_made_is_named(out, monkeypatch):
    monkeypatch.setattr(build, "runtime", runtime)
    monkeypatch.setenv("BOWLING_SITE_CACHE", "cache")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setattr(downloads, "from_npm", lambda _: downloads.from_pip("numpy==0"))
    refused(out, "(?s)pip download.*numpy==0` failed.*No matching", "old.ipynb")
    assert list(Path("cache").iterdir()) == []


def test_a_computer_without_node_is_told_what_to_install(out, monkeypatch):
    monkeypatch.setattr(build, "runtime", runtime)
    monkeypatch.setenv("BOWLING_SITE_CACHE", "cache")
    monkeypatch.setenv("PATH", "")
    refused(out, "npm is not installed. It comes with Node.js", "old.ipynb")


def test_a_failure_half_way_through_puts_the_old_site_back(out, monkeypatch):
    replace = Path.replace

    def locked(source, target):
        if source.parts[-2:] == ("new", "index.html"):
            raise PermissionError("index.html is in use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    notebook("one.ipynb")
    refused(out, "index.html is in use", "one.ipynb")
