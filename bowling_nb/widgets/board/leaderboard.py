"""The part of every board that shows games: a leaderboard, figures and problems."""

import time
from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from markupsafe import Markup

from bowling_nb import games
from bowling_nb.board.entries import Entry, Finding, Problem
from bowling_nb.board.score_files import ScoreFile
from bowling_nb.drawing.html import join
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.controls import Choice, Control, TextBox, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Panel
from bowling_nb.widgets.board.class_results import IN_WORK, Listing, Results

GAME_SLOTS = ("groups", "figures", "leaders", "charts", "problems")


class Leaderboard(Panel):
    """It has no action that reads anything, so a pupil's board can be built on it."""

    _script = "board/board.js"
    _styles: ClassVar[tuple[str, ...]] = ("board/class_board.css",)

    def __init__(self) -> None:
        """A subclass calls `_start` once it has its layout."""
        self._group = Choice("group", "Show", "0", {"0": ""})
        self._rank = Choice("rank", "Rank", "games", {"games": "Games", "players": "Players"})
        self._find = TextBox("find", "Find", "", "a name", longest=200)
        self._pages = {"leaders": 0, "problems": 0}
        self._forget_games()
        self._replayed: dict[str, games.Played | str] = {}  # By code: the game, or what is wrong.

    def _start(self, markup: Markup, controls: Sequence[Control[Any]] = ()) -> None:
        Panel.__init__(self, markup, (*controls, self._group, self._rank, self._find))
        self._publish()

    def _games_layout(self) -> Markup:
        return Markup("""{groups}{figures}
<div class="bn-columns" data-games>
  <div class="bn-side" data-results>
    <div class="bn-row" data-named>{rank}<div class="bn-find" data-private>{find}</div></div>
    {leaders}
  </div>
  {charts}
</div>{problems}""").format(
            rank=self._rank,
            find=self._find,
            charts=slot("charts", "bn-side"),
            problems=slot("problems", "bn-stack"),
            **{name: slot(name) for name in ("groups", "figures", "leaders")},
        )

    def _replay(self, played: Sequence[tuple[str, str]]) -> list[Finding]:
        """Players' codes as games, or as many of the first as can be replayed in one turn."""
        deadline = time.monotonic() + SECONDS_PER_TURN
        found: list[Finding] = []
        for row, (player, code) in enumerate(played, 1):
            if code not in self._replayed:
                if time.monotonic() > deadline:
                    break
                try:
                    self._replayed[code] = games.from_code(code).played
                except BowlingError as error:
                    self._replayed[code] = str(error)
            game = self._replayed[code]
            found.append(
                Problem(row, game, player, IN_WORK)
                if isinstance(game, str)
                else Entry(
                    row, player, game.card, None, game.terms, code, game.throws, game.seed, IN_WORK
                )
            )
        return found

    def _forget_games(self) -> None:
        self._results, self._group.value = Results(ScoreFile([], [])), "0"
        self._opened: int | None = None

    def _show_games(self, results: Results) -> None:
        """The group and the game that were open stay open, wherever they have moved to."""
        group, self._opened = results.place_of(self._results, self._group.value, self._opened)
        self._results, self._group.options, self._group.value = results, results.options, group

    def _game_slots(self, hidden: bool) -> dict[str, str]:
        results, group = self._results, self._group.value
        if self._rank.value == "players":
            leaders = results.players(group, hidden, self._find.value)
        else:
            leaders = results.leaders(group, hidden, self._find.value, self._opened)
        return {
            "groups": join([self._group, results.warning(group)]) if results.games else "",
            "figures": results.figures(group),
            "charts": results.charts(group),
            "leaders": self._paged("leaders", leaders),
            "problems": self._paged("problems", results.problem_list(hidden)),
        }

    def _paged(self, action: str, listing: Listing) -> Markup:
        self._pages[action] = max(0, min(self._pages[action], listing.pages - 1))
        return listing.html(action, self._pages[action])

    def _snapshot(self) -> dict[str, object]:
        inner = str(super()._snapshot()["text/html"]).replace(
            ' bn-snapshot">', ' bn-snapshot bn-board">'
        )
        return {"text/html": f'<div class="bowling">{inner}</div>'}

    def _changed(self, names: Collection[str]) -> None:
        if {"group", "rank", "find"} & set(names):
            self._pages["leaders"], self._opened = 0, None

    def _do_continue(self, message: Message) -> None:
        """Describing the next page replays more games."""

    def _do_game(self, message: Message) -> None:
        number = number_in(message)
        self._opened = None if number == self._opened else number

    def _do_leaders(self, message: Message) -> None:
        self._pages["leaders"] += number_in(message)

    def _do_problems(self, message: Message) -> None:
        self._pages["problems"] += number_in(message)

    def _has_news(self) -> bool:
        """Has something changed behind the board?"""
        return False

    def _receive(self, _: object, content: object, buffers: Sequence[memoryview]) -> None:
        """A page's "look" is no request, so that it neither clears an error nor delays a press."""
        if content != {"look": True}:
            super()._receive(_, content, buffers)
            return
        trouble = ""
        try:
            with self._one_at_a_time:
                if self._has_news():
                    self._publish()
        except BowlingError as error:
            trouble = str(error)
        self.send({"looked": True, "trouble": trouble})


def number_in(message: Message) -> int:
    try:
        return int(message.get("value", ""))
    except (TypeError, ValueError, OverflowError):
        raise BowlingError("The browser sent a button's message without its number.") from None
