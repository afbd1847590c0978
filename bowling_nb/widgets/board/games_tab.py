"""The tab with finished games: a leaderboard, figures and problems."""

import time
from collections.abc import Callable, Collection, Iterator

from markupsafe import Markup

from bowling_nb import games
from bowling_nb.classbook.reading import once_each
from bowling_nb.course import trials
from bowling_nb.drawing.html import join, note, tag
from bowling_nb.errors import BowlingError
from bowling_nb.score_files.entries import Entry, Finding, Problem
from bowling_nb.score_files.export import export_csv
from bowling_nb.score_files.reader import ScoreFile
from bowling_nb.widgets.base.controls import Choice, TextBox, slot
from bowling_nb.widgets.base.panel import SECONDS_PER_TURN, Message, Page
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.leaderboard import IN_WORK, Leaderboard, Pager
from bowling_nb.widgets.board.section import Section, number_in, save_button
from bowling_nb.words import counted

_LAYOUT = Markup("""{groups}{figures}
<div class="bn-columns" data-games>
  <div class="bn-side" data-results>
    <div class="bn-row" data-named>{0}<div class="bn-find" data-private>{1}</div></div>{leaders}
  </div>{2}
</div>{3}""")


class GamesTab(Section):
    """It has no action that reads or gives anything, so a pupil's board can be made of it."""

    tab, is_of_lesson = "Games", True

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self._group = Choice("group", "Show", "0", {"0": ""})
        self._rank = Choice("rank", "Rank", "games", {"games": "Games", "players": "Players"})
        self._find = TextBox("find", "Find", "", "a name", longest=200)
        self.controls = self._group, self._rank, self._find
        sides = slot("charts", "bn-side"), slot("problems", "bn-stack")
        slots = {name: slot(name) for name in ("groups", "figures", "leaders")}
        self.markup = _LAYOUT.format(self._rank, self._find, *sides, **slots)
        self._leaders, self._problems = Pager("leaders"), Pager("problems")
        self._do_leaders, self._do_problems = self._leaders.turn, self._problems.turn
        self.leaderboard = Leaderboard(ScoreFile([], []))
        self._opened: int | None = None
        self._shown: object = None
        self._wanted: object = None
        self._coming: Iterator[tuple[str, games.Played | str]] = iter(())
        self._replayed: dict[str, games.Played | str] = {}  # By code: the game, or what is wrong.

    def _played(self) -> list[tuple[str, str]]:
        """Each game that came with a pupil, by its player and code."""
        return [(self.view.names.of(pupil), code) for pupil, code in self.view.lesson.games()]

    def changed(self, names: Collection[str]) -> None:
        if "hide" in names:
            self._find.value = ""
        if {"group", "rank", "find"} & set(names):
            self._leaders.page, self._opened = 0, None

    def _do_game(self, message: Message) -> None:
        number = number_in(message)
        self._opened = None if number == self._opened else number

    def describe(self) -> Page:
        is_whole = self._gather()
        board, group, names = self.leaderboard, self._group.value, self.view.names
        if self._rank.value == "players":
            leaders = board.players(group, names, self._find.value)
        else:
            leaders = board.leaders(group, names, self._find.value, self._opened)
        groups = join([self._group, board.warning(group)]) if board.games else Markup()
        if not is_whole:
            groups = note("Replaying the games: there are more to come…")
        elif self.view.pupils and not board.games:
            groups = note("Nobody has finished a game in this lesson.")
        slots = {
            "groups": groups,
            "figures": board.group(group).figures,
            "charts": board.group(group).charts,
            "leaders": self._leaders.html(leaders),
            "problems": self._problems.html(board.problem_list(names)),
        }
        status = board.verdict if self.view.score_files else ""
        return Page(
            slots, status, (), "" if is_whole else "continue", {"hasGames": bool(board.games)}
        )

    def _gather(self) -> bool:
        """Bring the leaderboard up to date, unless that takes more than one turn. Is it so now?"""
        files, played = self.view.score_files, self._played()
        if self._shown == (files, played):
            return True
        if self._wanted != played:
            new = list(dict.fromkeys(code for _, code in played if code not in self._replayed))
            # Every pupil's board wants the same games.
            coming = trials.share(" ".join(new), lambda: map(_replay, new)) if new else ()
            self._wanted, self._coming = played, iter(coming)
        deadline = time.monotonic() + SECONDS_PER_TURN
        for code, game in self._coming:
            self._replayed[code] = game
            if time.monotonic() > deadline:
                return False
        found = (_entry(row, *it, self._replayed[it[1]]) for row, it in enumerate(played, 1))
        sources = [ScoreFile.of(found), *files]
        problems = [problem for source in sources for problem in source.problems]
        board = Leaderboard(ScoreFile(once_each(it.games for it in sources), problems))
        # The group and the game that were open stay open, wherever they have moved to.
        group, self._opened = board.place_of(self.leaderboard, self._group.value, self._opened)
        self.leaderboard, self._group.options, self._group.value = board, board.options, group
        self._shown = files, played
        return True


class TeachersGamesTab(GamesTab):
    """With an export."""

    _exported: Leaderboard | None = None

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self.markup += tag("p", save_button("export", "Export CSV"))

    def _do_export(self, message: Message) -> None:
        while not self._gather():
            pass
        if not self.leaderboard.games:
            raise BowlingError("There are no games to export yet.")
        data = export_csv(self.leaderboard.games, lambda game: self.view.names.player(game.player))
        self._exported = self.leaderboard
        self.view.download(message, "class-board.csv", data)

    def describe(self) -> Page:
        page = super().describe()
        if self._exported is self.leaderboard:
            page.status = f"{page.status} {self.leaderboard.missing(self.view.names)}".strip()
        return page


class ClassmatesGames(GamesTab):
    """What a pupil sees of the games that their class has finished. It has no names."""

    def __init__(self, view: ClassView, codes: Callable[[], list[str]]) -> None:
        super().__init__(view)
        self._fetch, self._codes = codes, list[str]()

    def has_news(self) -> bool:
        """Only a page that has the board in view looks, so a lesson opens without waiting."""
        before, self._codes = self._codes, self._fetch()
        return before != self._codes

    def _played(self) -> list[tuple[str, str]]:
        return [("", code) for code in self._codes]

    def describe(self) -> Page:
        page = super().describe()
        finished = counted(len(self.leaderboard.games), "game")
        page.status = f"Your class has finished {finished}. New ones appear by themselves."
        page.slots = {**page.slots, "problems": ""}
        page.data = {**page.data, "nameless": True, "lookEvery": 3000}
        return page


def _replay(code: str) -> tuple[str, games.Played | str]:
    try:
        return code, games.from_code(code).played
    except BowlingError as error:
        return code, str(error)


def _entry(row: int, player: str, code: str, game: games.Played | str) -> Finding:
    if isinstance(game, str):
        return Problem(row, game, player, IN_WORK)
    return Entry(row, player, game.card, None, game.terms, code, game.throws, game.seed, IN_WORK)
