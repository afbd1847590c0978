import csv
import io
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

import bowling_nb as bn
from bowling_nb import arcade, solitaire
from bowling_nb.score_files import cells, entries
from bowling_nb.score_files.export import export_csv
from bowling_nb.scoring import Bowler, Scorecard
from bowling_nb.spreadsheets.writing import rearm
from bowling_nb.widgets.board import files_bar
from tests import toy_game
from tests.board.sheets import LAYOUTS, as_text, as_workbook
from tests.widgets.driving import send, set_controls, slot, status

NINES, SPARES = "9- " * 10, "9/ " * 9 + "9/9"
AWKWARD = ["<b>Al</b>", "=1+1", "$x$", "@a", "'+b", "-c", 'Di "Q", Jr; =2']


def upload(board, content, piece=10**6):
    data = as_text(content).encode() if isinstance(content, list) else content
    for start in range(0, len(data) or 1, piece):
        buffers = [memoryview(data[start : start + piece])]
        error = send(board, "piece", buffers, upload="u", start=start, size=len(data))
    while board._page["again"]:
        send(board, "continue")
    return error


def board_of(*rows):
    board = bn.class_board()
    assert upload(board, [["Name", "Game"], *rows]) == ""
    return board


def text(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def exported(board):
    sent = []
    board.send = lambda content, buffers: sent.append(buffers[0])
    assert send(board, "export", download="d") == ""
    return sent[0]


def played(aim=0.0, **settings):
    game = arcade.Game(**settings)
    while not game.card.is_complete:
        game.throw(aim, 1)
    return game


def dealt(undo):
    game = solitaire.Game(1)
    if undo:
        game.throw_ball()
        game.undo()
    while not game.card.is_complete:
        game.throw_ball()
    return game


def test_ties_share_a_place_and_unfinished_games_count_for_nothing():
    board = board_of(["A", NINES], ["B", "X " * 11], ["C", SPARES], ["D", "X" * 12], ["E", SPARES])
    assert text(slot(board, "leaders")) == (
        "Place Player Score 1 D 300 2 C 190 2 E 190 4 A 90 – B unfinished 290"
    )
    # Deviations of 107.5, 2.5, 2.5 and 102.5. First balls: 10 + 11 + 12 + 11.
    assert text(slot(board, "figures")) == (
        "Games 4 finished Mean 192.5 median 190 Spread 74.3 standard deviation "
        "Strikes 27% 12 of 44 first balls Spares 67% 20 of 30 second balls "
        "Not in these figures: 1 unfinished game."
    )
    assert "90 to 99: 1; 190 to 199: 2; 300 to 309: 1." in slot(board, "charts")


def test_games_on_different_terms_are_pooled_only_on_request_and_with_a_warning():
    games = [played(), played(level="hard"), played(rules="world"), played(timed=False)]
    games += [played(speed=0.5), dealt(undo=False), dealt(undo=True)]
    board = board_of(["T", NINES], *(["P", game.code] for game in games))
    assert re.findall("<option[^>]*>([^<]*)", slot(board, "groups")) == [
        "Arcade, arcade rules, timed, speed ×1 (2)",
        "Typed, standard rules (1)",
        "Arcade, world rules, timed, speed ×1 (1)",
        "Arcade, arcade rules, untimed (1)",
        "Arcade, arcade rules, timed, speed ×0.5 (1)",
        "Solitaire, standard rules, unaided (1)",
        "Solitaire, standard rules, with undo or hints (1)",
        "All together, though not comparable (8)",
    ]
    assert "kept apart: 6 games" in slot(board, "groups")
    assert text(slot(board, "figures")).startswith("Games 2 finished Mean 270.0")
    set_controls(board, group="all")
    assert "not a fair contest" in slot(board, "groups")
    assert text(slot(board, "figures")).startswith("Games 8")


def test_a_game_opens_to_its_sheet_and_every_throw():
    game = played(-0.125)
    board = board_of(["A", game.code], ["B", game.code])
    assert slot(board, "leaders").count("the same code appears 2 times") == 2
    send(board, "game", value="1")
    shown = text(slot(board, "leaders"))
    assert shown.count("−0.125 1.000") == len(game.rolls)
    assert "From row 3" in shown
    assert "Aim and power of" in slot(board, "charts")
    send(board, "game", value="1")
    assert "Score sheet" not in slot(board, "leaders")


def test_players_are_ranked_by_their_mean():
    board = board_of(["Al", "X" * 12], ["Bo", SPARES], ["al", "--" * 10])
    set_controls(board, rank="players")
    assert text(slot(board, "leaders")).endswith("1 Bo 190.0 1 game 2 Al 150.0 0 to 300 in 2 games")


def test_names_stay_text():
    board = board_of(*([name, NINES] for name in AWKWARD), *([name, name] for name in AWKWARD))
    for rank in ("games", "players"):
        set_controls(board, rank=rank)
        for name in AWKWARD:
            for place in ("leaders", "problems"):
                assert f"<bdi>{escape(rearm(name))}</bdi>" in slot(board, place)
    assert "<b>Al" not in str(board._page)


@pytest.mark.parametrize("rank", ["games", "players"])
def test_hidden_names_are_nowhere(rank):
    board = bn.class_board()
    rows = [["Name", "Game"], ["Secret", NINES], ["Secret B", "X 87"], ["", "Secret C"]]
    upload(board, as_workbook(rows, Secret=[[NINES]]))
    send(board, "game", value="0")
    assert "Secret" in str(board._page)
    set_controls(board, hide=True, rank=rank)
    send(board, "game", value="1")
    everything = str(board._page) + board._snapshot()["text/html"] + exported(board).decode()
    assert "Secret" not in everything
    assert "Bowler 1" in slot(board, "leaders")
    assert "row 3 Bowler 2 Frame 2: 8 then 7" in text(slot(board, "problems"))


@pytest.mark.parametrize(
    "rows",
    [
        [["Game"], [NINES], ["Secret “A” {0} X 7/"]],
        [["Game", "Total"], [NINES, "Secret"]],
        [["Game", "Rules"], [NINES, "Secret"]],
        [["Game"], [NINES], ["=Secret"]],
        [["Frame 1", "Frame 2"], ["X", "Secret"]],
        [["Frame 1", "Total 1", "Frame 2", "Total 2"], ["72", "Secret", "72", "18"]],
        [["F1B1", "F1B2", "F2B1", "F2B2"], ["7", "2", "Secret", "1"]],
        [["Name", "Game"], ["£ukasz Secret", NINES]],
    ],
)
def test_a_problem_quotes_no_words_while_names_are_hidden(rows):
    board = bn.class_board()
    upload(board, rows)
    assert "Secret" in slot(board, "problems")
    set_controls(board, hide=True)
    assert "“…”" in slot(board, "problems")
    assert "Secret" not in str(board._page)


def test_the_export_runs_no_formula_and_reads_back(tmp_path):
    board = bn.class_board(rules="world")
    rows = [[name, "-9 " * 10] for name in ["Zoë", *AWKWARD]]
    rows += [["A", played(0.1).code], ["B", dealt(undo=True).code], ["", "7"]]
    upload(board, [["Name", "Game"], *rows])
    data = exported(board)
    table = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert not [cell for row in table for cell in row if cell.startswith(tuple("=+-@"))]
    assert table[3][:7] == ["Typed, world rules", "1", "'=1+1", "90", "yes", "0", "0"]
    (tmp_path / "board.csv").write_bytes(data)
    again = bn.read_games(tmp_path / "board.csv")
    assert again.problems == []

    def essence(games):
        return {(game.player, game.card, game.terms, game.code) for game in games}

    assert len(again.games) == len(rows)
    assert essence(again.games) == essence(board._tabs["games"].leaderboard.games)


@settings(max_examples=200)
@given(st.text().map(cells.tidy_name) | st.sampled_from(["X 7/ 9-", "Name", "1", "BN1-A-"]))
def test_any_name_survives_the_export(name):
    data = export_csv(bn.read_games(NINES.encode()).games, lambda game: name)
    again = bn.read_games(data)
    assert [game.player for game in again.games] == [name]
    assert len(again.problems) == cells.is_garbled(name)


def test_pasted_lines_add_to_the_file_and_follow_the_rules(tmp_path):
    (tmp_path / "class.txt").write_text(f"Al, {'X ' * 10}")
    board = bn.class_board()
    set_controls(board, path=f' "{tmp_path / "class.txt"}" ', lines=f"Bo: {NINES}\nCy, X 87")
    assert send(board, "path") == send(board, "paste") == ""
    assert text(slot(board, "leaders")).endswith("1 Bo 90 – Al unfinished 270")
    assert "pasted line 2 Cy" in text(slot(board, "problems"))
    set_controls(board, rules="arcade")
    assert text(slot(board, "leaders")).endswith("1 Al 270 2 Bo 90")
    send(board, "clear")
    assert "Bo" in slot(board, "leaders")
    send(board, "confirm")
    assert status(board).startswith("Upload")
    assert not any(board._page["slots"].values())


def test_a_refused_file_leaves_the_board_as_it_was():
    board = bn.class_board()
    assert upload(board, as_workbook(LAYOUTS["balls"]), piece=1000) == ""
    before = board._page
    assert status(board) == "Read 3 games. The games have no problems."
    assert "PDF" in upload(board, b"%PDF-1.7")
    assert "empty" in upload(board, b"")
    assert "20 MB" in send(board, "piece", [b"X"], upload="u", start=0, size=10**9)
    assert "astray" in send(board, "piece", [b"X"], upload="u", start=5, size=6)
    assert "Type the path" in send(board, "path")
    assert "Paste some" in send(board, "paste")
    assert "number" in send(board, "game", value=None)
    assert board._page == before
    with pytest.raises(bn.BowlingError, match="no file"):
        bn.class_board("missing.csv")


def test_a_long_file_is_read_in_turns_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(files_bar, "SECONDS_PER_TURN", -1)
    board = bn.class_board()
    set_controls(board, lines=f"{NINES}\n" * 5)
    send(board, "paste")
    send(board, "continue")
    assert (board._page["again"], text(slot(board, "read"))) == (
        "continue",
        "2 read so far",
    )
    send(board, "stop")
    assert status(board).startswith("Stopped early: the rest is not on the board. Read 2 games")


def test_a_big_class_is_shown_a_page_at_a_time():
    board = board_of(*([f"Player {n}", game] for n in range(1000) for game in (NINES, "X 87")))
    charts = slot(board, "charts")
    assert "<svg" in charts
    assert len(str(board._page)) - len(charts) < 12_000
    send(board, "leaders", value="1")
    send(board, "problems", value="1000")
    assert text(slot(board, "leaders")).endswith("Previous Next 16 to 30 of 1,000")
    assert text(slot(board, "problems")).endswith("Previous 991 to 1,000 of 1,000")
    set_controls(board, find="YER 999")
    assert text(slot(board, "leaders")) == "Place Player Score 1 Player 999 90"


def test_a_third_game_needs_only_the_registry(monkeypatch):
    toy_game.register(monkeypatch)
    game = toy_game.Skittles()
    for _ in range(20):
        game.knock(4)
    board = board_of(["Al", f"mine: {game.code}."])
    for shown in (board, reopened(board)):
        assert "Toy skittles, standard rules, untimed (1)" in slot(shown, "groups")
        assert text(slot(shown, "leaders")).endswith("1 Al 80")


def reopened(board, **controls):
    again = bn.class_board()
    set_controls(again, **controls)
    assert upload(again, exported(board)) == ""
    return again


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 999), st.integers(1, 3) | st.just(21)), min_size=1),
    st.sampled_from(["standard", "arcade", "world"]),
)
def test_every_export_reads_back_whole(plans, rules):
    cards = [
        Scorecard(next(iter(Bowler.uniform().games(1, seed, rules))).rolls[:balls], rules)
        for seed, balls in plans
    ]
    rows = [["Name", "Rules", "Game"], *(["Al", rules, str(list(card.rolls))] for card in cards)]
    data = export_csv(bn.read_games(as_text(rows).encode()).games, lambda game: game.player)
    again = bn.read_games(data)
    assert again.problems == []
    assert sorted(game.card.rolls for game in again.games) == sorted(card.rolls for card in cards)
    assert {game.card.rules for game in again.games} == {rules}


def test_an_export_keeps_the_few_codes_below_many_typed_games_and_the_reverse():
    code = dealt(undo=False).code
    for many, few in [(NINES, code), (code, "7, 2")]:
        board = board_of(*[["Al", many]] * 120, ["Bo", few])
        assert slot(reopened(board), "groups") == slot(board, "groups")


def test_hidden_names_keep_their_numbers_through_an_export():
    board = board_of(["Al", NINES], ["Bo", "X 87"], ["Cy", SPARES], ["Di", "X" * 12])
    set_controls(board, hide=True)
    again = reopened(board, hide=True)
    assert text(slot(again, "leaders")).endswith("1 Bowler 3 300 2 Bowler 2 190 3 Bowler 1 90")
    set_controls(again, lines="Ed, " + "--" * 10)
    send(again, "paste")
    assert text(slot(again, "leaders")).endswith("4 Bowler 4 0")


@pytest.mark.parametrize("hide", [False, True])
def test_pasted_games_count_once_beside_their_export(hide):
    board = bn.class_board()
    set_controls(board, lines=f"Al, {NINES}\nBo, {NINES}", hide=hide)
    send(board, "paste")
    upload(board, exported(board))
    assert status(board).startswith("Read 2 games")
    upload(board, [["Name", "Game"], ["Cy", NINES]])
    assert status(board) == "Read 3 games. The games have no problems."


def test_an_export_says_who_is_missing():
    board = board_of(["Al", NINES], ["Bo", "X 87"], ["", "absent"])
    exported(board)
    assert status(board).endswith("Not in the export: Bo (row 3), row 4.")
    set_controls(board, hide=True)
    assert status(board).endswith("Bowler 2 (row 3), row 4.")


def test_the_rules_in_a_file_win_and_the_board_says_so():
    board = reopened(board_of(["Al", SPARES]))
    set_controls(board, rules="world")
    assert status(board).startswith("The file's own rules win for 1 typed game.")


def test_another_encoding_can_be_chosen():
    board = bn.class_board()
    upload(board, f"Name,Game\nŁukasz,{NINES}".encode("cp1250"))
    assert "garbled" in slot(board, "problems")
    set_controls(board, encoding="cp1250")
    assert (text(slot(board, "leaders"))[-9:], slot(board, "problems")) == ("Łukasz 90", "")


def test_an_interrupt_is_not_taken_for_the_end_of_the_file(monkeypatch):
    def interrupt(code):
        raise KeyboardInterrupt

    board, code = bn.class_board(), dealt(undo=False).code
    entries.replayed.cache_clear()
    monkeypatch.setattr(solitaire.Game, "from_code", interrupt)
    with pytest.raises(KeyboardInterrupt):
        upload(board, [["Name", "Game"], ["Al", NINES], ["Bo", code]])
    send(board, "continue")
    assert status(board).startswith("Stopped early: the rest is not on the board. Read 1 game")
