"""What the class board shows of the games that it has read, a group and a page at a time."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from bowling_nb.board import cells, class_charts, class_tables, standings
from bowling_nb.board.class_tables import NOTE, name
from bowling_nb.board.entries import Entry, Problem
from bowling_nb.board.reading import PASTED
from bowling_nb.board.score_files import ScoreFile
from bowling_nb.drawing.html import plain_row, table_of_rows
from bowling_nb.widgets.base.controls import button, row
from bowling_nb.words import counted

IN_WORK = "[work]"  # Stands in for a sheet's name, for a game saved with a pupil's work.
_ROWS_PER_PAGE = 15
_MISSING_NAMED = 10
_POOLED = "all"
_OPENER = Markup(
    '<button type="button" data-action="game" value="{}" aria-expanded="{}">{}</button>'
    "<small>{}</small>"
)


class Listing(NamedTuple):
    """A long table, of which only the rows on one page are ever drawn."""

    title: str
    headings: Sequence[str]
    length: int
    draw: Callable[[int], Markup]
    if_empty: str = ""
    above: str = ""

    @property
    def pages(self) -> int:
        return math.ceil(self.length / _ROWS_PER_PAGE)

    def html(self, action: str, page: int) -> Markup:
        """One page, with buttons that send `action` to turn it."""
        if not self.length:
            return Markup("<p>{}</p>").format(self.if_empty) if self.if_empty else Markup()
        shown = range(self.length)[page * _ROWS_PER_PAGE :][:_ROWS_PER_PAGE]
        place = Markup("<span>{:,} to {:,} of {:,}</span>").format(
            shown[0] + 1, shown[-1] + 1, self.length
        )
        turners = [button(action, "Previous", -1)] * (page > 0)
        turners += [button(action, "Next", 1)] * (page + 1 < self.pages)
        rows = table_of_rows(self.headings, map(self.draw, shown), self.title)
        return self.above + rows + (row(*turners, place) if turners else "")


class _Group:
    """Games that are shown together."""

    def __init__(self, games: Sequence[Entry]) -> None:
        self.ranked = standings.ranked(games)
        self.players = sorted(
            standings.scores_by_player(games).items(), key=lambda player: -fmean(player[1])
        )
        cards = [game.card for game in games if game.card.is_complete]
        self.figures = self.charts = Markup()
        if cards:
            summary = standings.summarise(cards)
            self.figures = class_tables.tiles(summary)
            self.charts = class_charts.histogram([card.total for card in cards], summary).html()
        if any(game.throws for game in games):
            self.charts += class_charts.throw_chart(games).html()
        if unfinished := len(games) - len(cards):
            left_out = f"Not in these figures: {counted(unfinished, 'unfinished game')}."
            self.figures += NOTE.format(left_out)


class Results:
    """A file's games in groups that can be compared. A group's key is one of `options`."""

    def __init__(self, file: ScoreFile, labels: Mapping[str, str] | None = None) -> None:
        """`labels` are what pupils, by folded name, are called elsewhere on the board."""
        self.games, self._problems = file.games, file.problems
        by_terms = standings.by_terms(file.games)
        self._members = {str(at): games for at, games in enumerate(by_terms.values())} or {"0": []}
        self.options = {"0": ""} | {
            str(at): f"{terms} ({len(games):,})"
            for at, (terms, games) in enumerate(by_terms.items())
        }
        if len(by_terms) > 1:
            self._members[_POOLED] = file.games
            self.options[_POOLED] = f"All together, though not comparable ({len(file.games):,})"
        self._kinds = len(by_terms)
        self._groups: dict[str, _Group] = {}
        self._copies = Counter(game.code for game in file.games if game.code)
        self._flagged = {(problem.sheet, problem.row) for problem in file.problems}
        found: list[Entry | Problem] = [*file.games, *file.problems]
        self._aliases = standings.aliases(one.player for one in found) | dict(labels or {})

    def place_of(
        self, earlier: "Results", group: str, opened: int | None
    ) -> tuple[str, int | None]:
        """Where a group of some `earlier` results is in these, and its open game."""
        if group != _POOLED or group not in self.options:
            terms = [game.terms for game in earlier._members[group][:1]]
            same = (
                key for key, games in self._members.items() if games and games[0].terms in terms
            )
            here = next(same, "0")
        else:
            here = group
        if opened is None:
            return here, None
        ranked = enumerate(earlier._group(group).ranked)
        was = [(game.player, game.card) for at, (_, game) in ranked if at == opened]
        ranked = enumerate(self._group(here).ranked)
        return here, next((at for at, (_, g) in ranked if (g.player, g.card) in was), None)

    @property
    def verdict(self) -> str:
        """How the reading went."""
        words = f"Read {counted(len(self.games), 'game')}"
        words += f", in {self._kinds} groups" * (self._kinds > 1)
        if not self._flagged:
            return f"{words}, with no problems."
        rows = counted(len(self._flagged), "row")
        return f"{words}. Problems in {rows} are listed at the bottom."

    def missing(self, hidden: bool) -> str:
        """Who has a row that gave no game, and so is in no export."""
        read = {(game.sheet, game.row) for game in self.games}
        lost = {(p.sheet, p.row): p for p in self._problems if (p.sheet, p.row) not in read}
        who = [
            f"{player[:60]} ({where})" if player else where
            for problem in list(lost.values())[:_MISSING_NAMED]
            for player, where in [(self.player(problem, hidden), _where(problem, hidden))]
        ]
        more = f" and {len(lost) - len(who):,} more" * (len(lost) > len(who))
        return f"Not in the export: {', '.join(who)}{more}." if who else ""

    def player(self, found: Entry | Problem, hidden: bool) -> str:
        """The name to show, which is empty if the file gave none."""
        return self._shown(found.player, hidden)

    def warning(self, group: str) -> Markup:
        """Why some games are missing from this group, or why they should be."""
        if group == _POOLED:
            words = "⚠ These games were played on different terms, so this is not a fair contest."
            return Markup('<p class="bn-caution">{}</p>').format(words)
        others = len(self.games) - len(self._members[group])
        words = f"Played on other terms, and so kept apart: {counted(others, 'game')}."
        return NOTE.format(words) if others else Markup()

    def figures(self, group: str) -> Markup:
        """The group's mean, spread and rates."""
        return self._group(group).figures

    def charts(self, group: str) -> Markup:
        """The group's histogram, and its throws."""
        return self._group(group).charts

    def leaders(self, group: str, hidden: bool, find: str, opened: int | None) -> Listing:
        """The games in order, with the sheet of the one at place `opened` in that order."""
        ranked = self._group(group).ranked
        kept = _matching([game.player for _, game in ranked], "" if hidden else find)

        def draw(at: int) -> Markup:
            (place, game), is_open = ranked[kept[at]], kept[at] == opened
            where = _where(game, hidden)
            unnamed = "A bowler" if game.sheet == IN_WORK else where[0].upper() + where[1:]
            who = name(self.player(game, hidden) or unnamed)
            opener = _OPENER.format(kept[at], str(is_open).lower(), who, self._notes(game, group))
            line = plain_row(place or "–", opener, Markup("<b>{}</b>").format(game.card.total))
            if is_open:
                details = class_tables.game_details(game, where)
                line += Markup('<tr class="bn-opened"><td colspan="3">{}</td></tr>').format(details)
            return line

        nobody = "No name matches." if ranked else ""
        return Listing("Leaderboard", ("Place", "Player", "Score"), len(kept), draw, nobody)

    def players(self, group: str, hidden: bool, find: str) -> Listing:
        """The players, in order of their mean."""
        players = self._group(group).players
        kept = _matching([player for player, _ in players], "" if hidden else find)
        means = [fmean(scores) for _, scores in players]
        top = max((max(scores) for _, scores in players), default=0)

        def draw(at: int) -> Markup:
            player, scores = players[kept[at]]
            place = means.index(means[kept[at]]) + 1
            return class_tables.player_row(place, self._shown(player, hidden), scores, top)

        nobody = "No name matches." if players else "No finished game here has a name."
        headings = ("Place", "Player", "Mean", "Lowest to highest")
        return Listing("Players", headings, len(kept), draw, nobody if self.games else "")

    def problem_list(self, hidden: bool) -> Listing:
        """Each problem, with where to find it."""

        def draw(at: int) -> Markup:
            problem = self._problems[at]
            message = cells.unquoted(problem.message) if hidden else problem.message
            who = name(self.player(problem, hidden))
            return plain_row(Markup("{} <b>{}</b>").format(_where(problem, hidden), who), message)

        above = Markup("<p><b>⚠ {}</b></p>").format(counted(len(self._problems), "problem"))
        return Listing("Problems", ("Where", "Cause"), len(self._problems), draw, above=above)

    def _group(self, group: str) -> _Group:
        if group not in self._groups:
            self._groups[group] = _Group(self._members[group])
        return self._groups[group]

    def _shown(self, player: str, hidden: bool) -> str:
        return self._aliases[player.casefold()] if hidden and player else player

    def _notes(self, game: Entry, group: str) -> str:
        copies = self._copies[game.code]
        notes = {
            str(game.terms): group == _POOLED,
            "unfinished": not game.card.is_complete,
            f"the same code appears {copies:,} times": copies > 1,
            "⚠ see the problems": (game.sheet, game.row) in self._flagged,
        }
        return "; ".join(note for note, holds in notes.items() if holds)


def _matching(names: Sequence[str], find: str) -> Sequence[int]:
    wanted = cells.tidy_name(find).casefold()
    if not wanted:
        return range(len(names))
    return [at for at, player in enumerate(names) if wanted in player.casefold()]


def _where(found: Entry | Problem, hidden: bool) -> str:
    if found.sheet == IN_WORK:
        return "saved work"
    if found.sheet == PASTED:
        return f"pasted line {found.row}"
    # A workbook may have a sheet named after each pupil.
    sheet = f" of sheet {cells.shown(found.sheet)}" if found.sheet and not hidden else ""
    return f"row {found.row}{sheet}"
