from playwright.sync_api import expect

import bowling_nb as bn
from bowling_nb import arcade
from tests.board.sheets import as_text, as_workbook
from tests.board.test_documents import ANN, BO, mail, word_file, zipped
from tests.browser.jupyter import settle

NAMES = ["<b>Al</b>", "=1+1", "$x$", r"\(y\)"]


def choose(tab, board, file):
    with tab.page.expect_file_chooser() as chooser:
        board.get_by_role("button", name="Upload a file").press("Enter")
    chooser.value.set_files(file)


def test_a_teacher_uploads_a_class_reads_the_board_and_exports_it(tab, tmp_path):
    games = list(arcade.SimulatedBowler(timing_error=200).games(4, seed=1))
    games.sort(key=lambda game: -game.card.total)
    rows = [["Timestamp", "Your name", "Game code"]]
    rows += [["2025-03-04 10:11", name, game.code] for name, game in zip(NAMES, games, strict=True)]
    rows += [["2025-03-04 10:12", "$z$", games[0].code[:-2]]]
    (tmp_path / "class.xlsx").write_bytes(as_workbook(rows))
    board = tab.run("bn.class_board()", "from IPython.display import Markdown\nMarkdown('$q$')")
    status = board.get_by_role("status")
    choose(tab, board, tmp_path / "class.xlsx")
    expect(status).to_have_text("Read 4 games. Problems in 1 row are listed at the bottom.")

    leaders = board.get_by_role("table", name="Leaderboard")
    expect(leaders.locator("td > b")).to_have_text([str(game.card.total) for game in games])
    mean = sum(game.card.total for game in games) / 4
    expect(board.locator(".bn-tiles")).to_contain_text(f"Mean {mean:.1f}")
    expect(board.get_by_role("img", name="Histogram")).to_be_visible()
    expect(board.get_by_role("table", name="Problems")).to_contain_text("row 6 $z$This game code")
    leaders.get_by_role("button", name="=1+1").press("Enter")
    throws = board.get_by_role("table", name="Throws").locator("td:nth-child(4)")
    expect(throws).to_have_text([f"{roll.power:.3f}" for roll in games[1].rolls])
    expect(leaders.get_by_role("button", name="=1+1")).to_be_focused()

    # Have the page's own typesetter go over the board, with a formula beside it as a control.
    expect(tab.page.locator("mjx-container")).to_have_count(1)
    board.evaluate(
        """(board) => {
            board.after(Object.assign(document.createElement("p"), { textContent: "$w$" }));
            const { rendermime } = jupyterapp.shell.currentWidget.content;
            rendermime.latexTypesetter.typeset(board.parentElement);
        }"""
    )
    expect(tab.page.locator("mjx-container")).to_have_count(2)
    expect(board.locator("bdi")).to_have_text([*NAMES, "$z$"])

    with tab.page.expect_download() as download:
        board.get_by_role("button", name="Export CSV").click()
    again = bn.read_games(download.value.path())
    assert [game.player for game in again.games] == NAMES
    assert [game.code for game in again.games] == [game.code for game in games]

    board.get_by_text("Paste lines, give a path").click()
    board.get_by_label("One game to a line").fill(f"Latecomer, {games[3].code}")
    board.get_by_role("button", name="Read these lines").click()
    expect(leaders).to_contain_text("Latecomer")
    board.get_by_label("Hide names").check()
    expect(leaders).to_contain_text("Bowler 6")
    expect(board.get_by_label("One game to a line")).to_be_hidden()
    assert not [name for name in [*NAMES, "$z$", "Latecomer"] if name in board.inner_text()]


def test_a_file_too_big_for_one_message_arrives_and_one_past_the_limit_is_not_sent(tab, tmp_path):
    rows = [["Name", "Game", "Comment"], *[["Al", "9- " * 10, "z" * 11_000]] * 1000]
    (tmp_path / "big.csv").write_text(as_text(rows))
    (tmp_path / "huge.csv").write_bytes(b"X\n" * 11_000_000)
    assert (tmp_path / "big.csv").stat().st_size > 10 * 2**20
    board = tab.run("board = bn.class_board(); board")
    choose(tab, board, tmp_path / "huge.csv")
    expect(board.get_by_role("alert")).to_contain_text("over the limit of 20 MB")
    assert tab.ask("board._reply") == {}
    choose(tab, board, tmp_path / "big.csv")
    expect(board.get_by_role("status")).to_have_text(
        "Read 1,000 games. The games have no problems."
    )
    settle(board)
    expect(board.get_by_role("alert")).to_be_empty()


def test_a_zip_of_submissions_and_then_a_late_email_add_up(tab, tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"a.docx": word_file(ANN.code), "c.pdf": "%PDF-1"}))
    (tmp_path / "late.eml").write_bytes(mail("Sorry", work=BO.code.encode()).as_bytes())
    board = tab.run("bn.class_board()")
    choose(tab, board, tmp_path / "all.zip")
    expect(board.get_by_role("status")).to_contain_text("Read the work of 1 pupil.")
    choose(tab, board, tmp_path / "late.eml")
    expect(board.get_by_role("status")).to_contain_text("Read the work of 2 pupils.")
    expect(board.get_by_role("table", name="Problems with work")).to_contain_text("all.zip/c.pdf")
