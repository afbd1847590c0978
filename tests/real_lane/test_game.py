import json
import random
import statistics
from pathlib import Path

import pytest

import bowling_nb as bn
from bowling_nb import BowlingError, codes, games
from bowling_nb.games import Match
from bowling_nb.pins import PINS
from bowling_nb.real_lane import Game, Oil, Release, bowler, throw
from bowling_nb.real_lane import game as engine
from bowling_nb.real_lane.bowler import Stance
from bowling_nb.real_lane.leaves import check_leave, name_leave
from bowling_nb.real_lane.oil import PATTERNS

STORED = json.loads((Path(__file__).parents[1] / "data/real-lane-codes-v1.json").read_text("utf-8"))
RACK = frozenset(PINS)


def play_out(game, luck):
    while not game.card.is_complete:
        stance = Stance().lined_up(game.standing, game.oil)
        game.throw(stance.release(luck.uniform(-0.6, 0.6), luck.random()))
    return game


def test_a_second_ball_meets_what_the_first_left():
    game = Game(seed=1)
    first = game.throw(Release(rpm=0, angle=0, board=6))
    assert 0 < len(game.standing) < 10
    assert game.throw(Release(rpm=0, angle=0, board=25)).rack == first.standing
    assert (game.card.turn.frame, game.standing, game.card.rolls[0]) == (2, RACK, first.knocked)


@pytest.mark.parametrize("oil", ["long", Oil([[0.03, 0.05], 0.2], ends=[11.5])], ids=str)
def test_a_code_holds_the_whole_game_and_opens_with_no_physics(oil, monkeypatch):
    game = play_out(Game(oil, "world", seed=2**64 - 1, timed=False), random.Random(1))
    assert Game.from_code(game.code).last_shot.standing == game.standing
    monkeypatch.delattr(engine, "throw")
    opened = games.from_code(f"Mine is {game.code.lower()}.")
    assert (opened.balls, opened.played) == (game.balls, game.played)
    assert (opened.oil.friction, opened.oil.ends) == (game.oil.friction, game.oil.ends)


def test_a_resumed_game_goes_on_as_it_would_have():
    game = Game(seed=3)
    game.throw(Release(angle=1.23456789))
    resumed = Game.from_code(game.code)
    assert play_out(resumed, random.Random(2)).code == play_out(game, random.Random(2)).code


@pytest.mark.parametrize("sample", STORED, ids=lambda sample: str(sample["marks"]))
def test_a_stored_code_opens(sample):
    match = Match.from_code(sample["code"], Game)
    assert {name: game.card.marks for name, game in match.games.items()} == sample["marks"]


def test_a_sound_envelope_round_nonsense_is_damaged():
    luck, payload = random.Random(4), codes.unpack(STORED[0]["code"], "real_lane")
    refused = 0
    for _ in range(300):
        at = luck.randrange(len(payload))
        spoilt = payload[:at] + luck.randbytes(luck.randrange(3)) + payload[at + 1 :]
        try:
            Game.from_code(codes.pack("real_lane", spoilt))
        except BowlingError:
            refused += 1
    assert refused > 150


def test_the_board_reads_a_code_and_keeps_oils_apart(tmp_path):
    house, short = (play_out(Game(oil, seed=5), random.Random(5)) for oil in ("house", "short"))
    (tmp_path / "games.csv").write_text(f"Name,Code\nAda,{house.code}\nBo,{short.code}\n")
    found = bn.read_games(tmp_path / "games.csv")
    assert [game.card for game in found.games] == [house.card, short.card]
    assert str(house.played.terms) == "Real lane, standard rules, house oil, timed"
    assert house.played.contest != short.played.contest


def test_bad_input_names_its_cause_and_the_game_goes_on():
    game = Game(seed=1)
    with pytest.raises(BowlingError, match="must be a real_lane"):
        game.throw(8)
    assert play_out(game, random.Random(6)).card.is_complete
    with pytest.raises(BowlingError, match="game is over"):
        game.throw()
    with pytest.raises(BowlingError, match="at most 2,000 cells"):
        Game(Oil([[0.1] * 39] * 60))


@pytest.mark.parametrize("oil", PATTERNS)
@pytest.mark.parametrize("ball", bowler.BALLS)
def test_lining_up_finds_the_pocket_with_either_hand(oil, ball):
    right, left = (Stance(hand, ball).lined_up(RACK, PATTERNS[oil]) for hand in ("right", "left"))
    assert right[1:] == left[1:]
    shot, mirror = throw(right.release(), oil), throw(left.release(), oil)
    assert 16.5 < shot.entry_board < 18.5
    assert mirror.entry_board == pytest.approx(40 - shot.entry_board)


@pytest.mark.parametrize("pin", PINS)
def test_lining_up_picks_up_any_single_pin(pin):
    stance = Stance(ball="straight").lined_up({pin}, PATTERNS["house"])
    assert not throw(stance.release(), standing=[pin]).standing


def test_a_first_timer_who_taps_at_random_hits_pins():
    luck, stance = random.Random(7), Stance().lined_up(RACK, PATTERNS["house"])
    releases = [stance.release(luck.uniform(-1, 1), luck.random()) for _ in range(40)]
    assert statistics.mean(throw(release).knocked > 0 for release in releases) > 0.8


def test_untimed_play_has_no_sure_strike():
    stance = Stance().lined_up(RACK, PATTERNS["house"])
    shots = [throw(stance.release(*bowler.slipped(0, 0.5, seed)), seed=seed) for seed in range(30)]
    assert 5 < sum(not shot.standing for shot in shots) < 27


@pytest.mark.parametrize(
    ("leave", "name"),
    [
        (10, "10 pin"),
        ("10, 7", "7-10 split (bedposts)"),
        ("4–9", "4-9 split"),
        ({2, 4, 5, 8}, "2-4-5-8 (bucket)"),
    ],
)
def test_a_leave_is_read_and_named(leave, name):
    assert name_leave(check_leave(leave)) == name


@pytest.mark.parametrize("leave", ["", "seven", "7-11", "7.5", "7" * 5000, [], [0], 1.5, True])
def test_a_bad_leave_is_refused(leave):
    with pytest.raises(BowlingError, match=r"pin|leave"):
        check_leave(leave)
