"""What both games share: turns, the game code, resuming, and scores kept in the browser."""

import uuid
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from bowling_nb import arcade, solitaire
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.controls import Control, TextBox, button, row
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.base.stage import Stage

Game = TypeVar("Game", arcade.Game, solitaire.Game)

_PASTE = ("paste", "Open another game", "", "Paste its code here", "open")

# keeper.js fills these three.
BEST_SCORE = '<span class="bn-best"></span>'
SAVED_GAMES = '<div class="bn-saved"></div>'
GAME_CODE = f"""
<details class="bn-code">
  <summary>Game code: save, share or hand in</summary>
  <div class="bn-row">
    <label class="bn-text"><span>This game</span><input type="text" data-code readonly></label>
    <button type="button" data-copy>Copy code</button>
  </div>
  {row(TextBox(*_PASTE), button("open", "Open"))}
</details>"""


class GameStage(Stage, Generic[Game]):
    """A stage for a game that is played in turns and stored as a code."""

    _game: Game

    def __init__(
        self, size: tuple[int, int], markup: str, controls: Sequence[Control[Any]] = ()
    ) -> None:
        self._paste = TextBox(*_PASTE)
        self._turn = 0  # Goes up with every move and every new game, and never comes back.
        self._game_id = ""
        self._came_finished = False
        super().__init__(size, markup, [*controls, self._paste])

    @property
    def game(self) -> Game:
        """The engine. Playing again puts a new one here."""
        return self._game

    def _start(self, game: Game) -> None:
        """Put another game on the stage. A subclass goes on to draw it."""
        self._game = game
        self._turn += 1
        self._game_id = uuid.uuid4().hex
        self._came_finished = game.card.is_complete

    def _act(self, message: Message) -> str:
        if self._game.code != self._page["data"]["keep"]["code"]:
            self._start(self._game)  # A cell has moved the game on, through `.game`.
        return super()._act(message)

    def _do_open(self, message: Message) -> None:
        code = message.get("value") or self._paste.value.strip()
        if not code:
            raise BowlingError("Paste a game code into the box first.")
        self._start(self._game.from_code(code))
        self._paste.value = ""

    def _check_turn(self, message: Message) -> None:
        """Refuse a move made on an old screen: a double tap, or a second view."""
        turn = message.get("turn")
        if type(turn) is not int:
            raise BowlingError("The browser sent a move without its turn number.")
        if turn != self._turn:
            raise BowlingError("That turn has been played already, so this move does not count.")

    def _keeping(self, kind: str, *, started: bool, contest: str, terms: str) -> dict[str, object]:
        """The page data that keeper.js works from.

        Best scores are compared only within one `contest`, a stored key that `terms` puts in words.
        """
        card = self._game.card
        progress = f"frame {card.turn.frame}" if card.turn else "finished"
        # Opening somebody else's finished game sets no record.
        earned = card.is_complete and not self._came_finished
        keep = {
            "kind": kind,
            "game": self._game_id,
            "code": self._game.code,
            "started": started,
            "finished": card.is_complete,
            "summary": f"{progress}, score {card.total}",
            "contest": contest,
            "terms": terms,
            "score": card.total if earned else None,
        }
        return {"turn": self._turn, "keep": keep}
