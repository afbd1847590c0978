"""Bowling Solitaire in real JupyterLab."""

from playwright.sync_api import expect

from bowling_nb.solitaire import Game, simulate
from tests.browser.jupyter import pixels, settle
from tests.browser.proxy import Proxy
from tests.solitaire.positions import make, way_to_clear


def card(widget, name):
    return widget.locator(f"[data-card={name}]")


def names(move):
    return [*(f"pin-{pin}" for pin in sorted(move.pins)), f"pile-{move.pile}"]


def expect_buttons(widget, play, throw):
    settle(widget)
    expect(widget.get_by_role("button", name="Play Card")).to_be_enabled(enabled=play)
    expect(widget.get_by_role("button", name="Throw Ball")).to_be_enabled(enabled=throw)


def test_a_whole_seeded_game_by_clicks(tab):
    tab.page.emulate_media(reduced_motion="reduce")
    finished = next(simulate("greedy", [7]))
    widget = tab.run("table = bn.play_solitaire(seed=7); table")
    for move in finished.moves:
        expect_buttons(widget, play=False, throw=True)
        if move is None:
            expect(widget.locator(".bn-status")).to_contain_text("No card can be played")
            widget.get_by_role("button", name="Throw Ball").click()
            continue
        *pins, pile = names(move)
        for pin in pins:
            card(widget, pin).click()
        expect_buttons(widget, play=False, throw=False)
        card(widget, pile).click()
        expect_buttons(widget, play=True, throw=False)
        widget.get_by_role("button", name="Play Card").click()
    expect_buttons(widget, play=False, throw=False)
    expect(widget.locator(".bn-result b")).to_have_text(str(finished.card.total))
    expect(widget.locator(".bn-best")).to_contain_text(f"New best: {finished.card.total}")
    assert tab.ask("table.game.code") == finished.code

    widget.get_by_role("button", name="Play again").press("Enter")
    expect(widget.locator(".bowling-stage")).to_be_focused()
    expect(widget.locator(".bn-best")).to_contain_text(f"Best: {finished.card.total}")
    widget.get_by_role("button", name="Hint").click()
    expect(widget.locator(".bn-best")).to_contain_text("No best score yet")
    widget.get_by_role("button", name="Throw Ball").evaluate(
        """async (button) => {
            button.click();
            await new Promise((done) => setTimeout(done, 150));
            button.click();
        }"""
    )
    settle(widget)
    expect(widget.locator(".bn-error")).to_be_empty()
    assert tab.ask("len(table.game.moves)") == 1


def test_a_frame_by_keyboard_alone_and_a_reload_keeps_the_next_rack(tab):
    widget = tab.run("table = bn.play_solitaire(seed=2); table")
    keys, game = tab.page.keyboard, Game(2)
    widget.locator(".bowling-stage").focus()
    for key, name in [
        ("Tab", "pin-7"),
        ("ArrowDown", "pin-4"),
        ("ArrowRight", "pin-5"),
        ("ArrowUp", "pin-8"),
        ("Space", "pin-8"),
    ]:
        keys.press(key)
        expect(card(widget, name)).to_be_focused()
    expect_buttons(widget, play=False, throw=False)
    keys.press("Escape")
    expect_buttons(widget, play=False, throw=True)
    keys.press("t")
    game.throw_ball()
    for move in way_to_clear(game.rack):
        expect_buttons(widget, play=False, throw=True)
        for name in names(move):
            for _ in range(14):
                if tab.page.evaluate("document.activeElement.dataset.card") == name:
                    break
                keys.press("ArrowRight")
            keys.press("Enter")
        expect_buttons(widget, play=True, throw=False)
        keys.press("p")
        make(game, move)
    expect(widget.locator(".bn-status")).to_contain_text("Spare!")
    assert tab.ask("table.game.code") == game.code

    stage = widget.locator(".bowling-stage")
    expect(stage).to_have_attribute("data-phase", "picking")
    expect(stage).to_have_attribute("data-frame", str(tab.ask("table._film['stop']")))
    before = pixels(widget)
    tab.reload()
    assert abs(pixels(widget) - before).mean() < 0.5
    expect(card(widget, "pin-1")).to_have_accessible_name(
        f"Pin showing {game.rack.pins[0]}, on spot 1"
    )


def test_over_a_slow_network_every_pick_counts_and_the_cards_move(new_tab, server):
    move = max(Game(0).rack.moves(), key=lambda move: len(move.pins))
    with Proxy(server.port) as proxy:
        tab = new_tab(port=proxy.port)
        widget = tab.run("table = bn.play_solitaire(seed=0); table")
        pixels(widget)
        proxy.round_trip = 0.6
        widget.get_by_role("button", name="Hint").click()
        expect(widget.get_by_text("Thinking…")).to_be_visible()
        expect(widget.locator("[data-hinted=true]").first).to_be_visible()
        expect(widget.get_by_text("Thinking…")).to_be_hidden()

        other_pile = f"pile-{(move.pile + 1) % 3}"
        for name in ["pin-10", other_pile, *names(move), "pin-10"]:
            card(widget, name).click()
        pressed = "cards => cards.map((card) => card.dataset.card).sort()"
        assert widget.locator("[aria-pressed=true]").evaluate_all(pressed) == sorted(names(move))
        expect_buttons(widget, play=True, throw=False)

        widget.evaluate(
            """(root) => {
                const stage = root.querySelector(".bowling-stage");
                const canvas = stage.querySelector("canvas");
                window.seen = new Set();
                new MutationObserver(() => seen.add(canvas.toDataURL("image/jpeg", 0.1)))
                    .observe(stage, { attributeFilter: ["data-frame"] });
            }"""
        )
        widget.get_by_role("button", name="Play Card").click()
        tab.page.wait_for_function("seen.size >= 3")
        assert tab.ask("sorted(table.game.moves[0].pins)") == sorted(move.pins)
        tab.page.goto("about:blank")
