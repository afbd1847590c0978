import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bowling_nb as bn
from bowling_nb import BowlingError, codes
from bowling_nb.pins import is_split
from bowling_nb.solitaire import Game, deal, simulate
from bowling_nb.solitaire.rack import DECK
from bowling_nb.solitaire.views.card_table import lay_out
from tests.solitaire.positions import clear, games, in_the_tenth, make

SAMPLES = json.loads((Path(__file__).parents[1] / "data/solitaire-codes-v1.json").read_text())
LUCKY = 8  # Its last three racks can each be cleared on the first throw, and two on the second.


def state(game):
    return game.seed, game.card, game.rack, game.moves, game.used_undo, game.used_hints


def test_nothing_and_then_ten_is_a_spare():
    game = Game(2)
    game.throw_ball()
    clear(game)
    assert game.card.marks == "-/"


def test_a_new_rack_comes_at_once_with_its_opening_limits():
    game = Game(0)
    assert game.rack == deal(0)
    clear(game)
    assert (game.card.marks, len(game.rack.standing), game.rack.throw) == ("X", 10, 1)
    with pytest.raises(BowlingError, match="back row"):
        game.play(0, [7])


def test_the_deals_do_not_depend_on_the_play():
    striker, idler = Game(0), Game(0)
    clear(striker)
    idler.throw_ball()
    idler.throw_ball()
    assert striker.rack == idler.rack != deal(0)


@pytest.mark.parametrize(
    ("rules", "throws", "marks"),
    [
        ("standard", "--", "--"),
        ("standard", "-C-", "-/-"),
        ("standard", "-CC", "-/X"),
        ("standard", "C--", "X--"),
        ("standard", "C-C", "X-/"),
        ("standard", "CC-", "XX-"),
        ("standard", "CCC", "XXX"),
        ("arcade", "C", "X"),
        ("world", "-C", "-/"),
    ],
)
def test_the_tenth_frame(rules, throws, marks):
    game = in_the_tenth(LUCKY, rules)
    for throw in throws:
        assert not game.card.is_complete
        clear(game) if throw == "C" else game.throw_ball()
    assert game.card.marks.split()[-1] == marks
    assert game.card.is_complete
    assert game.rack.is_over
    assert game.rack.moves() == game.advise() == []
    assert not game.used_hints
    with pytest.raises(BowlingError, match="game is over"):
        game.throw_ball()


def test_a_first_throw_that_leaves_a_split_is_marked():
    game, splits = Game(7), set()
    for move in next(simulate("greedy", [7])).moves:
        if move is None and game.rack.throw == 1 and is_split(game.rack.standing):
            splits.add(len(game.card.rolls))
        make(game, move)
    assert game.card.splits == splits != set()


def test_a_refused_move_changes_nothing():
    game = Game(0)
    for refused in (game.undo, lambda: game.play(0, [1]), lambda: game.play("left", [1])):
        with pytest.raises(BowlingError):
            refused()
    assert state(game) == state(Game(0))


def test_undo_walks_back_through_a_whole_game_and_is_remembered():
    game, before = Game(3), []
    for move in next(simulate("random", [3])).moves:
        before.append((game.rack, game.card))
        make(game, move)
    while before:
        game.undo()
        assert (game.rack, game.card) == before.pop()
    assert Game.from_code(game.code).used_undo


@settings(max_examples=50)
@given(games())
def test_all_twenty_cards_are_on_the_table_and_only_the_hidden_ones_have_no_face(game):
    faces = Counter(pose.face for pose in lay_out(game.rack, game.dealt).values())
    assert faces.pop(None, 0) == len(game.rack.unseen)
    assert faces + Counter(game.rack.unseen) == Counter(DECK)


@settings(max_examples=50)
@given(games())
def test_a_game_survives_the_trip_to_a_code_and_back(game):
    assert state(Game.from_code(f" {game.code.lower()}\n")) == state(game)


@given(st.sampled_from([b"", bytes([0, 0, 1, 7])]), st.binary(max_size=8))
def test_any_payload_is_a_game_or_is_called_damaged(start, rest):
    try:
        game = Game.from_code(codes.pack("solitaire", start + rest))
    except BowlingError as error:
        game = str(error)
    assert game == codes.DAMAGED or state(Game.from_code(game.code)) == state(game)


@pytest.mark.parametrize(
    "payload",
    [
        [],
        [3, 0, 0],
        [0, 4, 0],
        [0, 0, 2, 1],
        [0, 0, 9, *[1] * 9],
        [0, 0, 0, 6],
        [0, 0, 0, 200],
        [0, 0, 0, *[255] * 21],
    ],
)
def test_a_sound_envelope_around_an_impossible_game_is_refused(payload):
    with pytest.raises(BowlingError, match="damaged"):
        Game.from_code(codes.pack("solitaire", bytes(payload)))


def test_an_arcade_code_is_sent_to_the_arcade():
    with pytest.raises(BowlingError, match=r"bn\.play\(resume"):
        Game.from_code(bn.arcade.Game().code)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["about"])
def test_version_1_codes_open_for_ever(sample):
    game = Game.from_code(sample["code"])
    found = {name: getattr(game, name) for name in ("seed", "rules", "used_undo", "used_hints")}
    found |= {"marks": game.card.marks, "total": game.card.total}
    found |= {"finished": game.card.is_complete, "rack": repr(game.rack)}
    assert found.items() <= sample.items()
