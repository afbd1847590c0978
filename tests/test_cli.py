from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

import bowling_nb as bn
from bowling_nb.commands.play import main

LESSONS = sorted(path.name for path in (Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.fixture
def launched(monkeypatch, tmp_path):
    """The options that JupyterLab is started with."""
    options = []
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    monkeypatch.chdir(tmp_path)
    return options


def test_it_copies_the_lessons_and_opens_the_game(launched, tmp_path):
    main([])
    folder = tmp_path / "bowling-lessons"
    assert sorted(path.name for path in folder.iterdir()) == LESSONS
    assert launched == [
        f"--ServerApp.root_dir={folder}",
        "--LabApp.default_url=/lab/tree/00_play.ipynb",
    ]


def test_an_edited_lesson_is_kept_and_a_lost_one_comes_back(launched, tmp_path, capsys):
    main(["class 9b"])
    edited, lost = (tmp_path / "class 9b" / name for name in LESSONS[:2])
    edited.write_text("my work")
    lost.unlink()
    main(["class 9b"])
    assert (edited.read_text(), lost.exists()) == ("my work", True)
    assert "1 copied" in capsys.readouterr().out


@pytest.mark.parametrize(
    "line",
    [
        "mine --port 8890 --no-browser",
        "--port 8890 mine --no-browser",
        "--port 8890 --no-browser mine",
    ],
)
def test_other_options_go_to_jupyter(launched, tmp_path, line):
    main(line.split())
    assert launched[2:] == ["--port", "8890", "--no-browser"]
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(("option", "says"), [("--help", "FOLDER"), ("--version", bn.__version__)])
def test_help_and_version_do_nothing_else(launched, tmp_path, capsys, option, says):
    with pytest.raises(SystemExit, match="0"):
        main([option])
    assert says in capsys.readouterr().out
    assert (launched, list(tmp_path.iterdir())) == ([], [])


def test_a_folder_that_cannot_be_used_is_named(launched, tmp_path):
    (tmp_path / "notes").write_text("keep me")
    with pytest.raises(SystemExit, match="notes: that is a file"):
        main(["notes"])
    assert launched == []
