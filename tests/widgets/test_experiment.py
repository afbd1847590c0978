import pytest

import bowling_nb as bn
from bowling_nb.lessons import LESSONS
from bowling_nb.widgets.lesson import experiment
from tests.widgets.driving import send, slot, status


def test_trials_wait_for_the_button_and_run_in_turns(monkeypatch):
    monkeypatch.setattr(experiment, "SECONDS_PER_TURN", -1)  # One trial to a turn.
    widget = experiment.Experiment(
        "Add", lambda: range(1, 5), 4, lambda done: f"<b>{sum(done)}</b>"
    )
    assert (widget._page["again"], slot(widget, "findings")) == ("", "")
    send(widget, "run")
    send(widget, "continue")
    send(widget, "continue")
    assert "2 of 4" in slot(widget, "bar")
    send(widget, "stop")
    assert (status(widget), slot(widget, "findings")) == ("Stopped after 2.", "<b>3</b>")
    send(widget, "run")
    while action := widget._page["again"]:
        send(widget, action)
    assert (status(widget), slot(widget, "findings")) == ("Finished.", "<b>10</b>")


@pytest.mark.parametrize(
    ("lesson", "name"),
    [(lesson, name) for lesson in LESSONS for name in bn.lesson(lesson)._plan.experiments],
)
def test_a_lessons_findings_are_drawn_and_not_shown_as_tags(lesson, name):
    widget = bn.lesson(lesson).experiment(name)
    for action in ("run", "continue", "stop"):
        send(widget, action)
    assert "</" in slot(widget, "findings")
    assert "&lt;/" not in slot(widget, "findings")


def test_progress_passes_every_trial_on():
    assert list(bn.progress(iter("abc"), 3)) == ["a", "b", "c"]
