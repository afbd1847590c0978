"""What every game's widget shares: players, turns, settings, codes, sound and saved scores.

A game's own class names its `_engine`, and says how to make a game, show one and follow a move.
Every move reaches the screen by `games.watch`, whether it came from the browser or from a cell.
"""

import time
import uuid
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from inspect import signature
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

from markupsafe import Markup
from traitlets import Dict, List, Unicode

from bowling_nb import codes, games
from bowling_nb.drawing.html import join
from bowling_nb.drawing.shapes import Picture
from bowling_nb.errors import BowlingError
from bowling_nb.games import G, Match
from bowling_nb.scoring.rules import FRAMES, GAME_OVER
from bowling_nb.widgets.base.controls import Control, TextBox, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.place import shortened
from bowling_nb.widgets.base.stage import Stage
from bowling_nb.widgets.games import scoreboard, screen
from bowling_nb.widgets.games.sound import Cue

Arguments = ParamSpec("Arguments")
AnyStage = TypeVar("AnyStage", bound="GameStage[Any]")

# keeper.js fills these.
_BEST_AND_SAVED = Markup('<span class="bn-best bn-note"></span><div class="bn-saved"></div>')
_LEAVING_THE_GAME = ("new", "open", "players", "recall", "leave", "challenge")
_FIXED = "This game's settings are fixed."
_GREYED = "The first ball fixed the grey settings. A new game frees them."


class GameStage(Stage, Generic[G]):
    """A stage for any game that fits `games.Game`."""

    _script = "games/game_stage.js"
    _styles: ClassVar[tuple[str, ...]] = ("games/screen.css", "games/game_stage.css")
    _engine: type[G]
    _fixed: ClassVar[bool] = False  # One game on set terms: no settings, friends, codes or records.
    _frames = FRAMES  # After which the game is over.
    # In a class, this hears of each game that one player finishes outside a lesson's work.
    report: ClassVar[Callable[[str], None] | None] = None

    finished = List(Unicode(), read_only=True, help="The code of each game finished here.")
    _cues = Dict().tag(sync=True)

    def __init__(
        self, match: Match[G], size: tuple[int, int], controls: Sequence[Control[Any]] = ()
    ) -> None:
        hint = "Paste its code here"
        self._paste = TextBox("paste", "Open another game", "", hint, "open", longest=200_000)
        self._turn = 0  # Goes up with every move and every new game, and never comes back.
        super().__init__(size, self._layout(), [*controls, self._paste])
        self._set_backdrop(self._scene())
        self._start(match)
        self._publish()

    @property
    def game(self) -> G:
        """The engine of whoever bowls next. Playing again puts a new one here."""
        return self._match.games[self._match.up]

    @property
    def match(self) -> Match[G]:
        """Every player's game."""
        return self._match

    # What each game says for itself.

    def _layout(self) -> Markup:
        """A `screen.screen`, with a `_menu`."""
        raise NotImplementedError

    def _scene(self) -> Picture:
        """What never moves."""
        raise NotImplementedError

    def _new_game(self) -> G:
        """A game on the terms that the controls show."""
        raise NotImplementedError

    def _settings(self) -> dict[str, object]:
        """The controls that set a game's terms, with the values that the present game has."""
        return {}

    def _set_up(self) -> None:
        """Draw a match that has just come to the stage."""
        raise NotImplementedError

    def _follow(self, game: G) -> None:
        """Show what has just changed in `game`."""
        raise NotImplementedError

    def _describe_game(self) -> Page:
        """The page, less what all games share."""
        raise NotImplementedError

    def _habits(self) -> dict[str, object]:
        """What the players have chosen that the game's code does not hold."""
        return {}

    def _take_habits(self, habits: Message) -> None:
        """Take up `_habits` that a browser kept, as far as they are sound."""

    # The match.

    def _start(self, match: Match[G]) -> None:
        self._match = match
        self._match_id, self._came_as = uuid.uuid4().hex, match.code
        self._turn += 1
        self._to_recall: set[str] = set()
        self._has_moved = False
        # Opening somebody else's finished game earns nothing.
        self._ours = [game for game in match.games.values() if not game.card.is_complete]
        self._last_seen = {name: game.card for name, game in match.games.items()}
        for game in match.games.values():
            games.watch(game, self._moved)
        self._assign(self._settings())
        self._set_up()

    def _moved(self, game: G) -> None:
        with self._one_at_a_time, self.hold_sync():
            name = self._name_of(game)
            if name is None or self.comm is None:
                return
            before, self._last_seen[name] = self._last_seen[name], game.card
            self._turn += 1
            self._has_moved = True
            self._scripted |= not self._request
            try:
                self._follow(game)
            finally:
                if not self._request:  # A request ends by publishing.
                    self._publish()
                if game.card.is_complete and not before.is_complete and game in self._ours:
                    self.set_trait("finished", [*self.finished, game.code])
                    if GameStage.report and not (self._place().in_work or self._match.players):
                        GameStage.report(game.code)

    def _name_of(self, game: G) -> str | None:
        return next((name for name, theirs in self._match.games.items() if theirs is game), None)

    @property
    def _has_begun(self) -> bool:
        return any(game.card.rolls for game in self._match.games.values())

    @property
    def _is_over(self) -> bool:
        turn = self.game.card.turn
        return turn is None or turn.frame > self._frames

    @property
    def _position(self) -> str:
        return shortened(self._match.code)

    def _state_to_keep(self) -> dict[str, Any] | None:
        return None if self._match.is_complete else {"code": self._match.code, **self._habits()}

    def _resume(self, state: Message) -> None:
        self._start(Match.from_code(state.get("code", ""), self._engine))
        self._take_habits(state)

    def _check_turn(self, message: Message) -> None:
        """Refuse a move made on an old screen: a double tap, or a second view."""
        turn = message.get("turn")
        if type(turn) is not int:
            raise BowlingError("The browser sent a move without its turn number.")
        # Another kernel counted its turns otherwise, so its moves go by the position.
        replayed = message.get("replayed")
        if message.get("basis") != self._position if replayed else turn != self._turn:
            raise BowlingError("That turn has been played already, so this move does not count.")
        if self._is_over and not self._match.is_complete:
            raise BowlingError(GAME_OVER)

    def _play(
        self, frames: Sequence[Picture], rate: float, cues: Iterable[Cue], **timing: int
    ) -> None:
        """Play a film at once, with its sounds. `timing` is the `reveal` and `stop` of `_load`."""
        before = self._film
        self._load(frames, rate, play=len(frames) > 1, **timing)
        if before.get("leads_in"):
            self._film = self._film | {"follows": before["id"]}
        self._cues = {"film": self._film["id"], "cues": [cue._asdict() for cue in cues]}

    def _lead_in(self, frames: Sequence[Picture], rate: float) -> None:
        """Start the next film now, with its first `frames`, while the rest is worked out."""
        self._load(frames, rate, play=True, reveal=len(frames))
        self._film = self._film | {"leads_in": True}
        self.send_state("_film")
        time.sleep(0.002)  # The kernel's thread that sends it needs the interpreter for a moment.

    # Requests.

    def _action(self, name: str) -> Callable[[Message], None] | None:
        if self._fixed and name in _LEAVING_THE_GAME:
            raise BowlingError(_FIXED)
        return super()._action(name)

    def _do_new(self, message: Message) -> None:
        self._start(Match.start(self._new_game, self._match.players))

    def _do_open(self, message: Message) -> None:
        code = message.get("value") or self._paste.value.strip()
        if not code:
            raise BowlingError("Paste a game code into the box first.")
        try:
            self._resume({**message, "code": code})
        except codes.OtherKind as other:  # Its own words are for somebody who writes Python.
            raise BowlingError(f"That code holds {other.kind.holds}, so paste it there.") from None
        self._paste.value = ""

    def _do_recall(self, message: Message) -> None:
        """Take the settings that this browser last chose. One that no longer fits is dropped."""
        names, self._to_recall = self._to_recall, set()
        if isinstance(values := message.get("values"), dict) and not self._has_begun:
            for name in sorted(names & values.keys()):
                if values[name] != self._controls[name].value:
                    with suppress(BowlingError):
                        self._do_set({"values": {name: values[name]}})

    def _changed(self, names: Collection[str]) -> None:
        if self._settings().keys().isdisjoint(names):
            return
        if self._fixed:
            raise BowlingError(_FIXED)
        if self._match.is_complete:
            return  # A result stands. New settings are for the next game.
        if self._has_begun:
            raise BowlingError("That setting is fixed once a game has begun.")
        self._do_new({})

    # The page.

    def _describe(self) -> Page:
        match, page, settings = self._match, self._describe_game(), self._settings()
        waiting = any(self._controls[name].value != value for name, value in settings.items())
        shared: dict[str, str] = {"sheet": scoreboard.sheets(match, self._is_over, self._frames)}
        if not self._fixed:
            note = "" if settings.keys().isdisjoint(page.disabled) else _GREYED
            shared["note"] = "The new settings are for the next game." if waiting else note
            shared["codes"] = scoreboard.player_codes(match)
        data = {
            "turn": self._turn,
            "basis": self._position,
            "over": self._is_over,
            "fixed": self._fixed,
            "keep": self._for_keeper(),
        }
        return replace(page, slots={**shared, **page.slots}, data={**data, **page.data})

    def _for_keeper(self) -> dict[str, object]:
        """What keeper.js works from."""
        match, played = self._match, self.game.played
        progress = f"frame {played.card.turn.frame}" if played.card.turn else "finished"
        earned = [game.card.total for game in self._ours if game.card.is_complete]
        return {
            "kind": played.terms.kind,
            "game": self._match_id,
            "code": match.code,
            "habits": self._habits(),
            "cameAs": self._came_as,
            "started": self._has_begun,
            "played": self._has_begun and self._has_moved and bool(self._ours),
            "finished": match.is_complete,
            "summary": f"{progress}, {scoreboard.totals(match)}",
            "contest": played.contest,
            "terms": played.terms.settings,
            "score": max(earned, default=None),
            "settings": sorted(self._settings()),
            "recall": sorted(self._to_recall),
        }

    def _menu(self, settings: Markup, *sections: Markup, always: str = "") -> Markup:
        """`always` is the settings that change no game's terms, which a fixed game has too."""
        if self._fixed:
            return screen.section("Settings", row(always))
        paste = row(self._paste, button("open", "Open"))
        boxes = scoreboard.code_row("This game"), slot("codes"), paste
        return (
            screen.section("This game", button("new", "New game", main=True), _BEST_AND_SAVED)
            + screen.section("Settings", row(settings, always), slot("note", "bn-note"))
            + join(sections)
            + screen.section("Game code: save, share or hand in", *boxes)
        )


def recalling(opener: Callable[Arguments, AnyStage]) -> Callable[Arguments, AnyStage]:
    """Let the browser bring back the game of a like call, and each setting that it leaves out."""

    @wraps(opener)
    def open_stage(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> AnyStage:
        stage = opener(*arguments, **keywords)
        given = signature(opener).bind(*arguments, **keywords).arguments
        stage._made_with = repr(given)
        if given.get("resume") is None:
            stage._to_recall = stage._settings().keys() - given.keys()
        stage._publish()
        return stage

    return open_stage
