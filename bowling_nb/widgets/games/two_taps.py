"""A game in which a ball takes two taps: the first sets its aim, and the second its power.

two_taps.js times the taps, and sends an aim from -1 to 1 and a power from 0 to 1.
"""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from bowling_nb.drawing.html import join
from bowling_nb.errors import BowlingError, check_number
from bowling_nb.games import MOST_PLAYERS, G, Match
from bowling_nb.widgets.base.controls import Control, TextBox, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import surface
from bowling_nb.widgets.games import scoreboard, screen
from bowling_nb.widgets.games.game_stage import GameStage

_COMMAS = re.compile("[,;\u060c\u3001\uff0c]")  # Arabic and Chinese keyboards have their own.

NOTHING_TO_REPLAY = "There is nothing to replay yet. Bowl a ball first."
SHOW_ROLL = Markup(
    '<label class="bn-toggle"><input type="checkbox" data-show-roll>'
    "<span>Show the roll</span></label>"
)
REPLAY = button("replay", "Slow replay")


class End(NamedTuple):
    """One end of the guide line, in the picture's units."""

    x: float  # At an aim of 0.
    y: float
    per_aim: float


class Meters(NamedTuple):
    """How the browser draws and moves the guide line and the bar. A page's data holds it."""

    near: End
    far: End
    aim_per_second: float
    power_per_second: float
    timed: bool
    carry_on: bool  # Does the next sweep start by itself when a ball has rolled?
    ready_prompt: str
    aim_prompt: str = "Tap to set the aim"
    aim_is: str = "aim"
    power_is: str = "power"
    reading: tuple[float, float, int] = (0, 1, 2)  # At the bar's foot and top, and its decimals.
    red_zone: float = 0.85


class TwoTapStage(GameStage[G]):
    """A subclass lays out a `lane`, has `_do_replay`, and gives its page's data "meters"."""

    _script = "games/two_taps.js"
    _styles = (*GameStage._styles, "games/two_taps.css")
    _kept_actions: tuple[str, ...] = ("throw",)

    def __init__(
        self, match: Match[G], size: tuple[int, int], controls: Sequence[Control[Any]]
    ) -> None:
        self._names = TextBox("players", "Players", "", "Ada, Bo, Cy", "players", longest=300)
        self._timed = Toggle("timed", "Timed taps", True)
        super().__init__(match, size, [*controls, self._names, self._timed])

    def _bowl(self, aim: float, power: float) -> None:
        """Make the move that two taps ask for."""
        raise NotImplementedError

    def _start(self, match: Match[G]) -> None:
        self._names.value, self._asks_first = ", ".join(match.players or ()), False
        self._last = None if match.last is None else match.games[match.last]
        self._showing: Literal["rack", "ball", "replay"] = "rack"
        super()._start(match)

    def _do_players(self, message: Message) -> None:
        names = [name for name in _COMMAS.split(self._names.value) if name.strip()]
        if len(names) > MOST_PLAYERS:
            raise BowlingError(f"That is {len(names)} names, and a lane takes {MOST_PLAYERS}.")
        match = Match.start(self._new_game, names or None)
        if not self._has_begun or self._match.is_complete or message.get("value") == "anew":
            self._start(match)
        else:
            self._asks_first = match.players != self._match.players

    def _do_carry_on(self, message: Message) -> None:
        self._names.value, self._asks_first = ", ".join(self._match.players or ()), False

    def _describe(self) -> Page:
        page = super()._describe()
        if self._fixed:
            return page
        question = Markup("<p>New players start a new game. This one is not finished.</p>") + row(
            button("players", "Start a new game", "anew"), button("carry_on", "Carry on")
        )
        page.slots = {**page.slots, "asking": question if self._asks_first else ""}
        return page

    def _do_throw(self, message: Message) -> None:
        self._check_turn(message)
        aim = check_number("aim", message.get("aim"), -1, 1)
        self._bowl(aim, check_number("power", message.get("power"), 0, 1))

    def _callout(self, shout: scoreboard.Shout) -> Markup:
        """It names the bowler, since the overhead display has moved on to the next."""
        name = self._name_of(self._last) if self._last else None
        return scoreboard.callout(shout, self._turn, name)

    def _ready_prompt(self, how: str = "Tap or press Space") -> str:
        return f"{self._match.up}: {how}" if self._match.up else how

    def _commentary(self, ball: str, verdict: str) -> str:
        """The last `ball`, whose it was, and what comes next, or a lone player's `verdict`."""
        match, last = self._match, self._last
        name = last and self._name_of(last)
        said = [f"{name}:" if name else "", ball]
        if not self._is_over:
            said += [f"Score {last.card.total}." if last else "", scoreboard.next_up(match)]
        elif len(match.games) > 1:
            said += [f"{scoreboard.winners(match)}: {scoreboard.totals(match)}."]
        else:
            said += [verdict]
        return " ".join(filter(None, said))

    def _friends(self) -> Markup:
        return screen.section(
            f"Play with friends: up to {MOST_PLAYERS} names",
            row(self._names, button("players", "Start")),
            slot("asking", "bn-stack"),
        )


def lane(
    size: tuple[int, int], marker: Markup, *overlay: Markup, under: str = "", over: str = ""
) -> Markup:
    """The surface to tap. `marker` is SVG that follows the line's near end, between other SVG."""
    meters = Markup(
        '<svg class="bn-meters" viewBox="0 0 {} {}" preserveAspectRatio="xMidYMid slice" '
        'aria-hidden="true"><line class="bn-guide"/><circle class="bn-sight" r="5"/>{}'
        '<g class="bn-marker">{}</g>{}</svg>'
        '<div class="bn-bar" aria-hidden="true"><i></i><b></b></div>'
    ).format(*size, under, marker, over)
    prompt = Markup('<p class="bn-prompt" aria-live="polite"></p>')
    description = "Bowling lane. Press Space to start, to set the aim and to set the power."
    return surface(description, join([meters, *overlay, slot("callout"), slot("result"), prompt]))
