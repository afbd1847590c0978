"""Bowling Solitaire. The cards are drawn on the canvas, with a real button laid over each."""

from collections.abc import Sequence
from datetime import datetime, timezone

from bowling_nb.drawing.shapes import Picture, Point
from bowling_nb.errors import BowlingError, check_flag, check_whole, quote
from bowling_nb.pins import PINS, ROWS
from bowling_nb.scoring.views.score_sheet import sheet
from bowling_nb.solitaire import Advice, Game, Move, Rack
from bowling_nb.solitaire.groups import Pins
from bowling_nb.solitaire.rack import PILE_NAMES, why_not
from bowling_nb.solitaire.views import card_table
from bowling_nb.widgets.base.controls import MESSAGES, TextBox, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import surface
from bowling_nb.widgets.games import scoreboard, table_talk
from bowling_nb.widgets.games.game_stage import BEST_SCORE, GAME_CODE, SAVED_GAMES, GameStage

_FRAMES_TO_LINGER = 28  # Time to take in a finished rack before the next is dealt.


def play_solitaire(
    seed: int | None = None, rules: str = "standard", resume: str | None = None
) -> "SolitaireStage":
    """Play Sid Sackson's card game: knock down pins whose sum ends in your ball card's digit.

    Everyone who uses the same `seed` gets the same deals. `resume` takes a game code, which brings
    its own seed and rules. The widget's `.game` is the engine.
    """
    game = Game(seed, rules)
    return SolitaireStage(game if resume is None else Game.from_code(resume))


class SolitaireStage(GameStage[Game]):
    """The widget that `play_solitaire` returns."""

    _script = "games/play_solitaire.js"
    _styles = ("games/game_stage.css", "games/play_solitaire.css")

    def __init__(self, game: Game) -> None:
        self._seed = TextBox("seed", "Seed", "", "A whole number", "deal", longest=100)
        super().__init__((card_table.WIDTH, card_table.HEIGHT), self._layout(), [self._seed])
        self._set_backdrop(card_table.table())
        self._start(game)
        self._publish()

    def _layout(self) -> str:
        description = "Card table. Arrow keys move between the cards, and Space picks one."
        thinking = '<p class="bn-thinking" role="status"><span>Thinking…</span></p>'
        overlay = f"{_card_buttons()}{slot('sum')}{slot('callout')}{slot('result')}{thinking}"
        moves = row(
            row(button("play", "Play Card", main=True), button("throw", "Throw Ball")),
            row(button("hint", "Hint"), button("undo", "Undo")),
        )
        seeded = row(self._seed, button("deal", "Deal"))
        deals = row(button("new", "New game"), button("daily", "Daily deal"), seeded)
        return f"""
<div class="bn-columns bn-solitaire">
  <div class="bn-scene">{slot("hud", "bn-hud")}{surface(description, overlay)}{moves}</div>
  <div class="bn-side">
    {MESSAGES}{slot("sheet")}{slot("advice", "bn-advice")}{SAVED_GAMES}{table_talk.HOW_TO_PLAY}
    {deals}{BEST_SCORE}{GAME_CODE}
  </div>
</div>"""

    def _start(self, game: Game) -> None:
        super()._start(game)
        self._seed.value = str(game.seed)
        self._settle("", [] if game.moves else card_table.dealing(game.rack))

    def _settle(self, news: str, frames: Sequence[Picture] = (), shout: int = 0) -> None:
        """Take up the game's present position, which `frames` lead to.

        The callout for a finished rack stays up for the first `shout` of them.
        """
        game = self._game
        self._turn += 1
        self._news, self._shout = news, shout
        self._pile: int | None = None
        self._pins: Pins = frozenset()
        self._advice: list[Advice] = []
        frames = [*frames, card_table.at_rest(game.rack, game.dealt)]
        self._load(frames, card_table.FRAMES_PER_SECOND, play=len(frames) > 1)

    def _do_new(self, message: Message) -> None:
        self._start(Game(rules=self._game.rules))

    def _do_daily(self, message: Message) -> None:
        self._start(Game(int(f"{datetime.now(timezone.utc):%Y%m%d}"), self._game.rules))

    def _do_deal(self, message: Message) -> None:
        typed = self._seed.value.strip()
        if not typed.isdecimal():
            raise BowlingError(f"A seed is a whole number, such as 42, not {quote(typed)}.")
        self._start(Game(int(typed), self._game.rules))

    # Picks change no game, so they count whichever turn the screen was showing.

    def _do_pick_pile(self, message: Message) -> None:
        pile = check_whole("pile", message.get("number"), 0, len(PILE_NAMES) - 1)
        if self._open_rack().piles[pile]:
            self._pile, self._news = pile, ""

    def _do_pick_pin(self, message: Message) -> None:
        pin = check_whole("pin", message.get("number"), PINS[0], PINS[-1])
        picked = self._pins | {pin} if check_flag("on", message.get("on")) else self._pins - {pin}
        self._pins, self._news = picked & self._open_rack().standing, ""

    def _do_unpick(self, message: Message) -> None:
        self._pile, self._pins = None, frozenset()

    def _do_play(self, message: Message) -> None:
        self._check_turn(message)
        if self._pile is None:
            raise BowlingError("Pick a ball card first.")
        self._make(Move(self._pile, self._pins))

    def _do_throw(self, message: Message) -> None:
        self._check_turn(message)
        if self._pins:
            raise BowlingError("Unpick the pins before you throw the ball.")
        self._make(None)

    def _do_undo(self, message: Message) -> None:
        self._check_turn(message)
        game = self._game
        before, dealt = game.rack, game.dealt
        game.undo()
        frames = card_table.moving(before, game.rack, dealt) if game.dealt == dealt else []
        self._settle("Move undone.", frames)

    def _do_hint(self, message: Message) -> None:
        self._check_turn(message)
        rack = self._open_rack()
        self._advice = self._advice or self._game.advise()
        self._do_unpick(message)
        self._news = table_talk.hint(rack, self._advice[0])

    def _open_rack(self) -> Rack:
        if self._game.card.is_complete:
            raise BowlingError("The game is over. Press New game to play again.")
        return self._game.rack

    def _make(self, move: Move | None) -> None:
        game = self._game
        before, dealt = self._open_rack(), game.dealt
        if move is None:
            game.throw_ball()
        else:
            game.play(*move)
        redealt = game.dealt != dealt
        ended = redealt or game.card.is_complete
        after = (before.play(*move) if move else before) if redealt else game.rack
        frames = card_table.moving(before, after, dealt, move)
        frames += frames[-1:] * _FRAMES_TO_LINGER * ended
        new_rack = card_table.dealing(game.rack) if redealt else []
        self._settle(
            table_talk.last_move(game, move, ended), frames + new_rack, len(frames) * ended
        )

    def _describe(self) -> Page:
        game, card, rack = self._game, self._game.card, self._game.rack
        assisted = game.used_undo or game.used_hints
        keeping = self._keeping(
            "solitaire",
            started=bool(game.moves),
            contest=f"{game.rules}.{'assisted' if assisted else 'unassisted'}",
            terms=f"{game.rules} rules, with {'' if assisted else 'no '}undo or hints",
        )
        legal = self._pile is not None and not why_not(rack, Move(self._pile, self._pins))
        allowed = {
            "play": legal,
            "throw": not self._pins and not rack.is_over,
            "hint": not rack.is_over,
            "undo": bool(game.moves),
        }
        return Page(
            slots={
                "hud": scoreboard.hud(card, "Throw", f"Score <b>{card.total}</b>"),
                "sheet": sheet(card, lit=card.turn.frame if card.turn else None),
                "sum": _sum(rack, self._pins, legal),
                "advice": table_talk.options_table(rack, self._advice) if self._advice else "",
                "callout": scoreboard.callout(card, *table_talk.shout(card)) if self._shout else "",
                "result": _result(game) if card.is_complete else "",
            },
            status=self._status(),
            disabled=[action for action, is_allowed in allowed.items() if not is_allowed],
            data=keeping | {"cards": self._cards(), "over": card.is_complete, "shout": self._shout},
        )

    def _cards(self) -> dict[str, dict[str, object]]:
        """The buttons that can be pressed. Nothing here comes from a hidden card."""
        rack = self._game.rack
        if rack.is_over:
            return {}
        best = self._advice[0].move if self._advice else None
        cards: dict[str, dict[str, object]] = {}
        for pin in sorted(rack.standing):
            cards[f"pin-{pin}"] = {
                "label": f"Pin showing {rack.pins[pin - 1]}, on spot {pin}",
                "picked": pin in self._pins,
                "hinted": best is not None and pin in best.pins,
            }
        for pile, held in enumerate(rack.piles):
            if held:
                cards[f"pile-{pile}"] = {
                    "label": f"Ball card {held[0]}, {PILE_NAMES[pile]} pile of {len(held)}",
                    "picked": pile == self._pile,
                    "hinted": best is not None and pile == best.pile,
                }
        return cards

    def _status(self) -> str:
        game = self._game
        if game.card.is_complete:
            words = f"Game over: {game.card.total}, {table_talk.help_used(game)}."
        elif self._advice and self._news:
            words = ""  # The hint says what to do.
        else:
            words = table_talk.next_step(game.rack, self._pile, self._pins)
        return f"{self._news} {words}".strip()


def _card_buttons() -> str:
    """They are never redrawn, so that no press can fall between an old button and a new one."""

    def over(kind: str, number: int, spot: Point) -> str:
        left, top = spot[0] / card_table.WIDTH, spot[1] / card_table.HEIGHT
        return (
            f'<button type="button" class="bn-playing-card" data-card="{kind}-{number}" hidden '
            f'style="left: {left:.2%}; top: {top:.2%}"></button>'
        )

    pins = [over("pin", pin, card_table.PIN_SPOTS[pin]) for pins in ROWS[::-1] for pin in pins]
    return "".join(pins + [over("pile", *pile) for pile in enumerate(card_table.PILE_SPOTS)])


def _sum(rack: Rack, pins: Pins, legal: bool) -> str:
    """The running sum, with the digit that counts picked out."""
    if not pins:
        return ""
    written = table_talk.addition(rack, pins)
    return (
        f'<p class="bn-sum" data-legal="{str(legal).lower()}" aria-hidden="true">'
        f"{written[:-1]}<b>{written[-1]}</b>{' ✓' * legal}</p>"
    )


def _result(game: Game) -> str:
    verdict, terms = f"Played {table_talk.help_used(game)}", f"Seed {game.seed}, {game.rules} rules"
    again = button("new", "Play again", main=True)
    return scoreboard.result(game.card, "Final score", verdict, terms, footer=again)
