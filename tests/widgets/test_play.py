import copy
import logging

import pytest

import bowling_nb as bn
from tests.widgets.driving import film, send, set_controls, slot, status


@pytest.fixture
def widget():
    widget = bn.play()
    yield widget
    widget.close()


def throw(widget, aim=0, power=1, **details):
    return send(widget, "throw", aim=aim, power=power, **details)


def keep(widget):
    return widget._page["data"]["keep"]


def test_a_throw_sends_every_tick_and_holds_the_score_back_until_the_last(widget):
    assert throw(widget) == ""
    ticks = widget.game.rolls[0].ticks
    assert (widget._film["play"], widget._film["reveal"], widget._film["rate"]) == (True, ticks, 60)
    assert len(film(widget)["frames"]) > ticks
    assert status(widget).startswith("Strike!")


@pytest.mark.parametrize(
    ("message", "error"),
    [
        ({"action": "throw", "turn": 2, "aim": 2, "power": 1}, "aim must be a number from -1 to 1"),
        ({"action": "throw", "turn": 2, "aim": float("nan"), "power": 1}, "not nan"),
        ({"action": "throw", "turn": 2, "aim": 0}, "power must be"),
        ({"action": "throw", "turn": 1, "aim": 0, "power": 1}, "played already"),
        ({"action": "throw", "turn": "2", "aim": 0, "power": 1}, "without its turn number"),
        ({"action": "set", "values": {"level": "expert"}}, "level must be one of"),
        ({"action": "set", "values": {"timed": False}}, "fixed once a game has begun"),
        ({"action": "set", "values": {"score": 300}}, "controls that do not exist"),
        ({"action": "set", "values": 3}, "controls that do not exist"),
        ({"action": "open", "value": "BN1-A-AAAA"}, "damaged"),
        ({"action": "open", "value": [1]}, "not a game code"),
        ({"action": "fly"}, "no known action"),
        ({"action": ["throw"], "id": {}}, "no known action"),
        ("throw", "no known action"),
        (None, "no known action"),
    ],
    ids=str,
)
def test_a_bad_message_gets_a_clear_error_and_changes_nothing(widget, message, error):
    throw(widget, 0, 0.2)
    before = (widget.game.code, widget._page, widget._values, widget._film)
    widget._handle_custom_msg(message, [])
    assert error in widget._reply["error"]
    assert (widget.game.code, widget._page, widget._values, widget._film) == before
    assert throw(widget) == ""


def test_a_repeated_message_counts_once(widget):
    assert throw(widget, turn=1, id="a") == ""
    assert "came twice" in throw(widget, turn=1, id="a")
    assert throw(widget, turn=1, id="a", retry=True) == ""
    assert widget.game.card.rolls == (10,)


def test_a_fault_of_ours_is_shown_and_logged_and_the_game_goes_on(widget, monkeypatch, caplog):
    with monkeypatch.context() as patch, caplog.at_level(logging.ERROR):
        patch.setattr("bowling_nb.arcade.views.alley.roll_frames", lambda roll: 1 / 0)
        assert "ZeroDivisionError" in throw(widget)
    assert "Traceback" in caplog.text
    assert throw(widget) == ""
    assert widget.game.card.rolls == (10, 10)


def test_the_widget_follows_moves_made_from_a_cell(widget):
    widget.game.throw(0, 0.2)
    assert "Ball <b>2</b>" in slot(widget, "hud")
    assert widget._film["reveal"] == widget.game.rolls[0].ticks
    widget.game.level = "hard"
    assert (widget._values["level"], keep(widget)["code"]) == ("hard", widget.game.code)
    assert throw(widget) == ""
    copy.deepcopy(widget.game).throw(0, 1)
    put_away = widget.game
    send(widget, "new")
    put_away.throw(0, 1)
    assert not keep(widget)["started"]


def test_finished_holds_the_games_that_ended_here(widget):
    heard = []
    widget.observe(lambda change: heard.append(change.new), "finished")
    for _ in range(9):
        throw(widget)
    assert heard == []
    widget.game.throw(0, 1)
    code = widget.game.code
    widget.game.level = "easy"
    send(widget, "open", value=code)
    assert heard == [widget.finished] == [[code]]
    assert not keep(widget)["played"]
    assert "finished" not in widget.get_state()


def test_the_browser_recalls_only_settings_that_the_call_left_out():
    stored = {"level": "hard", "timed": False, "speed": "warp", "paste": "x"}
    for widget, expected in [
        (bn.play(), ("hard", False, 1)),
        (bn.play("normal"), ("normal", False, 1)),
        (bn.play(timed=True, speed=2), ("hard", True, 2)),
        (bn.play(resume=bn.arcade.Game().code), ("normal", True, 1)),
    ]:
        assert send(widget, "recall", values=stored) == ""
        assert (widget.game.level, widget.game.timed, widget.game.speed) == expected
        assert (keep(widget)["recall"], widget._values["paste"]) == ([], "")


def test_friends_take_turns_by_frame_and_a_match_resumes():
    widget = bn.play(players=["Ada", "<b>Bo</b>"])
    throw(widget)
    assert status(widget) == "Ada: Strike! Score 10. Next: <b>Bo</b>, frame 1, ball 1."
    assert not widget._page["data"]["meters"]["carry_on"]
    throw(widget, aim=1)
    assert all("<b>Bo" not in html for html in widget._page["slots"].values())

    resumed = bn.play(resume=keep(widget)["code"])
    assert (status(resumed), slot(resumed, "sheet")) == (status(widget), slot(widget, "sheet"))
    while not resumed.match.is_complete:
        throw(resumed, aim=int(resumed.match.up != "Ada"))
    assert "Ada wins!" in slot(resumed, "result")
    assert [bn.arcade.Game.from_code(code).card.total for code in resumed.finished] == [270, 0]
    assert all(code in slot(resumed, "codes") for code in resumed.finished)
    assert keep(resumed)["score"] == 270
    send(resumed, "new")
    assert resumed.match.players == ["Ada", "<b>Bo</b>"]


def test_typed_players_start_a_match_and_a_bad_list_changes_nothing(widget):
    set_controls(widget, players="Ada;  Bo Li,")
    assert send(widget, "players") == ""
    throw(widget)
    set_controls(widget, players="Ada, ada")
    assert "Two players" in send(widget, "players")
    assert repr(widget.match) == "<Match: Ada 10, Bo Li 0>"


def test_each_pin_that_falls_is_heard(widget):
    throw(widget)
    sounds = [cue["sound"] for cue in widget._cues["cues"]]
    assert widget._cues["film"] == widget._film["id"]
    assert (sounds.count("ball") + sounds.count("pin"), sounds[-1]) == (10, "strike")
    assert len({cue["loudness"] for cue in widget._cues["cues"]}) > 2


def test_the_end_of_a_game_and_another_go(widget):
    for _ in range(10):
        throw(widget)
    assert "You win!" in slot(widget, "result")
    assert (keep(widget)["score"], keep(widget)["contest"]) == (270, "arcade.timed.1")
    assert "game is over" in throw(widget)
    set_controls(widget, level="hard", speed="2", timed=False)
    assert (widget.game.level, widget.game.card.total) == ("normal", 270)
    assert "for the next game" in slot(widget, "note")
    send(widget, "replay")
    assert "You win!" in slot(widget, "result")
    send(widget, "new")
    assert (widget.game.level, widget.game.rolls) == ("hard", ())
    assert keep(widget)["contest"] == "arcade.untimed.2"
    assert slot(widget, "note") == ""


def test_a_loss_is_called_out(widget):
    for _ in range(20):
        throw(widget, aim=1)
    assert status(widget) == "Gutter ball. Game over on 0. 100 short of the target of 100."


def test_splits_and_leftover_pins_are_called_out(widget):
    throw(widget, 0, 0.2)
    assert "leaving the 7-10 split" in status(widget)
    assert "bn-split" in slot(widget, "sheet")
    send(widget, "new")
    throw(widget, 0.01, 1)
    throw(widget, 1, 0)
    assert "Fallen pins from the ball before knocked down" in status(widget)


def test_the_target_can_change_in_mid_game(widget):
    throw(widget)
    set_controls(widget, level="easy")
    assert (widget.game.target, widget.game.card.rolls) == (70, (10,))


def test_a_replay_is_slow_and_changes_nothing(widget):
    assert "nothing to replay" in send(widget, "replay")
    throw(widget, 0.2, 0.5)
    code = widget.game.code
    assert send(widget, "replay") == ""
    assert (widget._film["rate"], widget.game.code) == (20, code)


def test_resuming_brings_the_settings_but_sets_no_record(widget):
    game = bn.arcade.Game("hard", "world", 0.75, timed=False)
    for _ in range(10):
        game.throw(0, 1)
    set_controls(widget, paste=f" {game.code}\n")
    assert send(widget, "open", value="") == ""
    for resumed in widget, bn.play(resume=game.code):
        assert resumed.game.code == game.code
        assert resumed._values.items() >= {"level": "hard", "speed": "0.75", "timed": False}.items()
        assert keep(resumed)["score"] is None
