import json
import re
from datetime import datetime, timezone
from itertools import permutations

import pytest

import bowling_nb as bn
from bowling_nb.solitaire import Game, Rack, simulate
from bowling_nb.solitaire import game as engine
from tests.solitaire.positions import way_to_clear
from tests.widgets.driving import film, send, set_controls, slot, status

COUNTING = Rack([1, 2, 3, 4, 5, 6, 7, 8, 9, 0], [[1, 2, 3, 4, 5], [6, 7, 8], [9, 0]])


@pytest.fixture
def new_table():
    tables = []

    def new_table(*arguments, **options):
        tables.append(bn.play_solitaire(*arguments, **options))
        return tables[-1]

    yield new_table
    for table in tables:
        table.close()


@pytest.fixture
def table(new_table, monkeypatch):
    monkeypatch.setattr(engine, "nth_rack", lambda seed, number: COUNTING)
    return new_table(1)


def pick(table, pile=None, pins=()):
    for pin in pins:
        assert send(table, "pick_pin", number=pin, on=True) == ""
    if pile is not None:
        assert send(table, "pick_pile", number=pile) == ""


def enabled(table):
    return {"play", "throw", "hint", "undo"} - set(table._page["disabled"])


def keep(table):
    return table._page["data"]["keep"]


def test_the_order_of_picks_never_matters_and_the_middle_pin_may_come_first(table):
    for order in permutations([{"pins": [5]}, {"pins": [6]}, {"pile": 0}]):
        for one in order:
            assert "play" not in enabled(table)
            pick(table, **one)
        assert enabled(table) == {"play", "hint"}
        send(table, "unpick")


@pytest.mark.parametrize(
    ("pile", "pins", "words"),
    [
        (1, [], "whose sum ends in 6"),
        (None, [3, 5], "Sum: 3 + 5 = 8. Now pick a ball card: this needs an 8."),
        (0, [2, 3], "Sum: 2 + 3 = 5. The last digit of the sum must equal the card"),
        (0, [4, 7], "back row"),
        (None, [5], "middle pin alone"),
        (1, [1, 5], "connected"),
        (0, [1, 2, 3, 5], "Sum: 1 + 2 + 3 + 5 = 11. A play takes one, two or three pins"),
    ],
)
def test_says_which_rule_is_unmet(table, pile, pins, words):
    pick(table, pile, pins)
    assert words in status(table)
    assert enabled(table) == ({"hint"} if pins else {"hint", "throw"})
    assert send(table, "play")
    assert table.game.moves == ()


def test_throw_ball_waits_until_no_pin_is_picked(table):
    pick(table, 0, [1])
    assert "Unpick" in send(table, "throw")
    send(table, "pick_pin", number=1, on=False)
    assert send(table, "throw") == ""
    assert "New ball cards: 2, 7, 0." in status(table)


def test_says_when_no_card_can_be_played(new_table):
    assert status(new_table(285)) == "No card can be played. Press Throw Ball."


def test_a_double_press_throws_once(table):
    turn = table._page["data"]["turn"]
    assert [bool(send(table, "throw", turn=turn)) for _ in range(2)] == [False, True]
    assert table.game.moves == (None,)


@pytest.mark.parametrize(
    ("action", "details"),
    [("pick_pin", {"number": 11, "on": True}), ("pick_pin", {"number": 1}), ("pick_pile", {})],
)
def test_a_bad_pick_is_refused(table, action, details):
    before = table._page
    assert "must be" in send(table, action, **details)
    assert table._page == before


def test_nothing_sent_to_the_browser_depends_on_a_hidden_card(new_table, monkeypatch):
    def sent(piles):
        monkeypatch.setattr(engine, "nth_rack", lambda *_: Rack(COUNTING.pins, piles))
        table = new_table(1)
        shown = [film(table)]
        pick(table, 0, [1])
        send(table, "play")
        keep(table).pop("game")
        everything = json.dumps([shown, film(table), table._page, table._snapshot()])
        return re.sub(r"IPY_MODEL_\w+", "", everything)

    same = sent([[1, 2, 3, 4, 5], [6, 7, 8], [9, 0]])
    assert same == sent([[1, 2, 0, 8, 7], [6, 5, 4], [9, 3]])
    assert same != sent([[1, 3, 2, 4, 5], [6, 7, 8], [9, 0]])


def test_a_hint_marks_the_best_play_and_makes_the_game_assisted(new_table):
    table = new_table(0)
    for move in way_to_clear(table.game.rack)[:2]:
        pick(table, *move)
        send(table, "play")
    assert keep(table)["contest"] == "standard.unassisted"
    best = bn.solitaire.advise(table.game.rack)[0]
    send(table, "hint")
    marked = {name for name, card in table._page["data"]["cards"].items() if card["hinted"]}
    assert marked == {f"pile-{best.move.pile}", *(f"pin-{pin}" for pin in best.move.pins)}
    assert f"strike {best.p_strike:.0%}, spare {best.p_spare:.0%}" in status(table)
    assert slot(table, "advice").count('scope="row"') == len(table.game.rack.moves()) + 1
    assert keep(table)["contest"] == "standard.assisted"
    assert Game.from_code(keep(table)["code"]).used_hints


def test_the_result_owns_up_to_undo(new_table):
    game = next(simulate("greedy", [7]))
    table = new_table(resume=game.code)
    assert "with no undo or hints" in slot(table, "result")
    assert (enabled(table), keep(table)["score"]) == ({"undo"}, None)
    assert "over" in send(table, "pick_pile", number=0)
    send(table, "undo")
    assert slot(table, "result") == ""
    send(table, "throw")
    assert "Played with undo" in slot(table, "result")
    assert f"Game over: {game.card.total}, with undo." in status(table)


def test_seeded_and_daily_deals_keep_the_rules(new_table):
    table = new_table(rules="world")
    for typed, seed in ((" 42 ", 42), ("9B", 42), ("9" * 30, 42), ("", 42)):
        set_controls(table, seed=typed)
        assert bool(send(table, "deal")) == (typed != " 42 ")
        assert table.game.seed == seed
    before = datetime.now(timezone.utc)
    send(table, "daily")
    assert table._values["seed"] in {f"{t:%Y%m%d}" for t in (before, datetime.now(timezone.utc))}
    send(table, "new")
    assert (table._values["seed"], table.game.rules) == (str(table.game.seed), "world")


def test_a_move_made_in_a_cell_is_shown_at_once(table):
    pick(table, 0, [1])
    table.game.play(1, [6])
    assert "pin-6" not in table._page["data"]["cards"]
    assert table._film["play"]
    assert send(table, "throw") == ""
    table.game.undo()
    assert status(table).startswith("Move undone.")
