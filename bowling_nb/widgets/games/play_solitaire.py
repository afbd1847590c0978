"""Bowling Solitaire. The cards are drawn on the canvas, with a real button laid over each."""

from contextlib import suppress
from datetime import datetime, timezone

from markupsafe import Markup

from bowling_nb.drawing.html import join, tag
from bowling_nb.drawing.shapes import Picture, Point
from bowling_nb.errors import BowlingError, check_flag, check_list, check_whole, quote
from bowling_nb.games import Match
from bowling_nb.pins import PINS, ROWS
from bowling_nb.solitaire import Advice, Game, Move, Rack
from bowling_nb.solitaire.groups import Pins
from bowling_nb.solitaire.rack import PILE_NAMES, why_not
from bowling_nb.solitaire.views import card_table
from bowling_nb.widgets.base.controls import TextBox, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import surface
from bowling_nb.widgets.games import scoreboard, screen, table_talk
from bowling_nb.widgets.games.game_stage import GameStage, recalling
from bowling_nb.widgets.games.sound import Cue, fanfare

_FRAMES_TO_LINGER = 28  # Time to take in a finished rack before the next is dealt.


@recalling
def play_solitaire(
    seed: int | None = None, rules: str = "standard", resume: str | None = None
) -> "SolitaireStage":
    """Play Sid Sackson's card game: knock down pins whose sum ends in your ball card's digit.

    Everyone who uses the same `seed` gets the same deals. `resume` takes a game code, which brings
    its own seed and rules. The widget's `.game` is the engine.
    """
    match = Match({"": Game(seed, rules)})
    return SolitaireStage(match if resume is None else Match.from_code(resume, Game))


class SolitaireStage(GameStage[Game]):
    """The widget that `play_solitaire` returns."""

    _script = "games/play_solitaire.js"
    _styles = (*GameStage._styles, "games/play_solitaire.css")
    _engine = Game
    _kept_actions = ("pick_pile", "pick_pin", "unpick", "play", "throw", "undo")

    def __init__(self, match: Match[Game]) -> None:
        self._seed = TextBox("seed", "Seed", "", "A whole number", "deal", longest=100)
        super().__init__(match, (card_table.WIDTH, card_table.HEIGHT), [self._seed])

    def _layout(self) -> Markup:
        description = "Card table. Arrow keys move between the cards, and Space picks one."
        thinking = Markup('<p class="bn-thinking" role="status"><span>Thinking…</span></p>')
        overlay = [_card_buttons(), slot("sum"), slot("callout"), slot("result"), thinking]
        overlay.append(screen.first_visit(table_talk.FIRST_VISIT))
        moves = row(
            button("play", "Play Card", main=True),
            button("throw", "Throw Ball", data_once=""),
            button("hint", "Hint"),
            button("undo", "Undo"),
        )
        rules = tag("div.bn-rules", table_talk.RULES, aria_hidden=True)
        advice = screen.STATUS, slot("advice", "bn-advice"), rules
        words = tag("div.bn-table-talk", *advice, tabindex=0, role="group", aria_label="Advice")
        return screen.screen(
            "solitaire",
            surface(description, join(overlay)),
            talk=moves + words,
            menu=self._menu(
                join([self._seed, button("deal", "Deal"), button("daily", "Daily deal")])
            ),
            how_to_play=table_talk.HOW_TO_PLAY,
        )

    def _scene(self) -> Picture:
        return card_table.table()

    def _new_game(self) -> Game:
        return Game(rules=self.game.rules)

    @property
    def _has_begun(self) -> bool:
        return bool(self.game.moves)

    def _habits(self) -> dict[str, object]:
        return {"pile": self._pile, "pins": sorted(self._pins)}

    def _take_habits(self, habits: Message) -> None:
        with suppress(BowlingError):
            for pin in check_list("pins", habits.get("pins"), fewest=0):
                self._do_pick_pin({"number": pin, "on": True})
            self._do_pick_pile({"number": habits.get("pile")})

    def _set_up(self) -> None:
        game = self.game
        self._seed.value = str(game.seed)
        dealing = [] if game.moves else card_table.dealing(game.rack)
        self._settle("", dealing, _dealing_cues(0, len(dealing)))

    def _follow(self, game: Game) -> None:
        before, dealt, moves = self._on_table
        if len(game.moves) > moves:
            self._show_move(before, dealt, game.moves[-1])
        elif len(game.moves) < moves:
            frames = card_table.moving(before, game.rack, dealt) if game.dealt == dealt else []
            self._settle("Move undone.", frames, [Cue(0, "card")])

    def _show_move(self, before: Rack, dealt: Rack, move: Move | None) -> None:
        game = self.game
        redealt = game.dealt != dealt
        ended = redealt or game.card.is_complete
        after = (before.play(*move) if move else before) if redealt else game.rack
        frames = card_table.moving(before, after, dealt, move)
        cues = [Cue(0, "card")]
        cues += [
            Cue(card_table.ROLL_IN + 3 * n, "pin", 0.6)
            for n in range(len(move.pins) if move else 0)
        ]
        cues += fanfare(table_talk.shout(game.card), len(frames)) if ended else []
        frames += frames[-1:] * _FRAMES_TO_LINGER * ended
        new_rack = card_table.dealing(game.rack) if redealt else []
        cues += _dealing_cues(len(frames), len(new_rack))
        news = table_talk.last_move(game, move, ended)
        self._settle(news, frames + new_rack, cues, len(frames) * ended)

    def _settle(self, news: str, frames: list[Picture], cues: list[Cue], shout: int = 0) -> None:
        """Take up the game's present position, which `frames` lead to.

        The callout for a finished rack stays up for the first `shout` of them.
        """
        game = self.game
        self._on_table: tuple[Rack, Rack, int] = (game.rack, game.dealt, len(game.moves))
        self._news, self._shout = news, shout
        self._pile: int | None = None
        self._pins: Pins = frozenset()
        self._advice: list[Advice] = []
        at_rest = card_table.at_rest(game.rack, game.dealt)
        self._play([*frames, at_rest], card_table.FRAMES_PER_SECOND, cues)

    def _deal(self, seed: int) -> None:
        self._start(Match({"": Game(seed, self.game.rules)}))

    def _do_daily(self, message: Message) -> None:
        self._deal(int(f"{datetime.now(timezone.utc):%Y%m%d}"))

    def _do_deal(self, message: Message) -> None:
        typed = self._seed.value.strip()
        if not typed.isdecimal():
            raise BowlingError(f"A seed is a whole number, such as 42, not {quote(typed)}.")
        self._deal(int(typed))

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
        self.game.play(self._pile, self._pins)

    def _do_throw(self, message: Message) -> None:
        self._check_turn(message)
        if self._pins:
            raise BowlingError("Unpick the pins before you throw the ball.")
        self.game.throw_ball()

    def _do_undo(self, message: Message) -> None:
        self._check_turn(message)
        self.game.undo()

    def _do_hint(self, message: Message) -> None:
        self._check_turn(message)
        rack = self._open_rack()
        self._advice = self._advice or self.game.advise()
        self._do_unpick(message)
        self._news = table_talk.hint(rack, self._advice[0])

    def _open_rack(self) -> Rack:
        if self.game.card.is_complete:
            raise BowlingError("The game is over. Press Play again for another.")
        return self.game.rack

    def _describe_game(self) -> Page:
        game, card, rack = self.game, self.game.card, self.game.rack
        legal = self._pile is not None and not why_not(rack, Move(self._pile, self._pins))
        allowed = {
            "play": legal,
            "throw": not self._pins and not rack.is_over,
            "hint": not rack.is_over,
            "undo": bool(game.moves),
        }
        shout = scoreboard.callout(table_talk.shout(card), len(game.moves)) if self._shout else ""
        return Page(
            slots={
                "hud": scoreboard.hud(card, "Throw", self._is_over),
                "sum": _sum(rack, self._pins, legal),
                "advice": table_talk.options_table(rack, self._advice) if self._advice else "",
                "callout": shout,
                "result": _result(self._match) if card.is_complete else "",
            },
            status=self._status(),
            disabled=[action for action, is_allowed in allowed.items() if not is_allowed],
            data={"cards": self._cards(), "shout": self._shout},
        )

    def _cards(self) -> dict[str, dict[str, object]]:
        """The buttons that can be pressed. Nothing here comes from a hidden card."""
        rack = self.game.rack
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
        game = self.game
        if game.card.is_complete:
            words = f"Game over: {game.card.total}, {table_talk.help_used(game)}."
        elif self._advice and self._news:
            words = ""  # The hint says what to do.
        else:
            words = table_talk.next_step(game.rack, self._pile, self._pins)
        return f"{self._news} {words}".strip()


def _card_buttons() -> Markup:
    """They are never redrawn, so that no press can fall between an old button and a new one."""

    def over(kind: str, number: int, spot: Point) -> Markup:
        return Markup(
            '<button type="button" class="bn-playing-card" data-card="{}-{}" hidden '
            'style="left: {:.2%}; top: {:.2%}"></button>'
        ).format(kind, number, spot[0] / card_table.WIDTH, spot[1] / card_table.HEIGHT)

    pins = [over("pin", pin, card_table.PIN_SPOTS[pin]) for pins in ROWS[::-1] for pin in pins]
    return join(pins + [over("pile", *pile) for pile in enumerate(card_table.PILE_SPOTS)])


def _dealing_cues(start: int, frames: int) -> list[Cue]:
    return [Cue(start + frame, "card", 0.4) for frame in range(0, frames, 4)]


def _sum(rack: Rack, pins: Pins, legal: bool) -> Markup:
    """The running sum, with the digit that counts picked out."""
    if not pins:
        return Markup()
    written = table_talk.addition(rack, pins)
    parts = written[:-1], tag("b", written[-1]), " ✓" if legal else ""
    return tag("p.bn-sum", *parts, data_legal=legal, aria_hidden=True)


def _result(match: Match[Game]) -> Markup:
    game = match.games[match.up]
    verdict, terms = f"Played {table_talk.help_used(game)}", f"Seed {game.seed}, {game.rules} rules"
    again = button("new", "Play again", main=True)
    return scoreboard.result(match, "Final score", verdict, terms, footer=again)
