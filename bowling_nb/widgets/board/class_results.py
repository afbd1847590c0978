"""What the class board shows of the games that it has read, a group and a page at a time."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from bowling_nb.board import cells, class_charts, class_tables, standings
from bowling_nb.board.class_tables import name
from bowling_nb.board.entries import Entry, Problem
from bowling_nb.board.score_files import ScoreFile
from bowling_nb.drawing.tables import html_table, table_row
from bowling_nb.widgets.base.controls import button, row
from bowling_nb.words import counted

PASTED = "[pasted]"  # Stands in for a sheet's name, which can hold no bracket.

_ROWS_PER_PAGE = 15
_POOLED = "all"


class Listing(NamedTuple):
    """A long table, of which only the rows on one page are ever drawn."""

    title: str
    headings: Sequence[str]
    length: int
    draw: Callable[[int], str]
    if_empty: str = ""
    above: str = ""

    @property
    def pages(self) -> int:
        return math.ceil(self.length / _ROWS_PER_PAGE)

    def html(self, action: str, page: int) -> str:
        """One page, with buttons that send `action` to turn it."""
        if not self.length:
            return self.if_empty and f"<p>{self.if_empty}</p>"
        shown = range(self.length)[page * _ROWS_PER_PAGE :][:_ROWS_PER_PAGE]
        place = Markup("<span>{:,} to {:,} of {:,}</span>").format(
            shown[0] + 1, shown[-1] + 1, self.length
        )
        turners = [button(action, "Previous", -1)] * (page > 0)
        turners += [button(action, "Next", 1)] * (page + 1 < self.pages)
        rows = html_table(self.title, self.headings, map(self.draw, shown))
        return f"{self.above}{rows}{row(*turners, place) if turners else ''}"


class _Group:
    """Games that are shown together."""

    def __init__(self, games: Sequence[Entry]) -> None:
        self.ranked = standings.ranked(games)
        self.players = sorted(
            standings.scores_by_player(games).items(), key=lambda player: -fmean(player[1])
        )
        cards = [game.card for game in games if game.card.is_complete]
        self.figures = self.charts = ""
        if cards:
            summary = standings.summarise(cards)
            self.figures = class_tables.tiles(summary)
            self.charts = class_charts.histogram([card.total for card in cards], summary).html()
        if any(game.throws for game in games):
            self.charts += class_charts.throw_chart(games).html()
        if unfinished := len(games) - len(cards):
            left_out = f"Not in these figures: {counted(unfinished, 'unfinished game')}."
            self.figures += f'<p class="bn-note">{left_out}</p>'


class Results:
    """A file's games in groups that can be compared. A group's key is one of `options`."""

    def __init__(self, file: ScoreFile) -> None:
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
        names = dict.fromkeys(one.player.casefold() for one in found if one.player)
        self._aliases = {player: f"Bowler {number}" for number, player in enumerate(names, 1)}

    @property
    def verdict(self) -> str:
        """How the reading went."""
        words = f"Read {counted(len(self.games), 'game')}"
        words += f", in {self._kinds} groups" * (self._kinds > 1)
        if not self._flagged:
            return f"{words}, with no problems."
        rows = counted(len(self._flagged), "row")
        return f"{words}. Problems in {rows} are listed at the bottom."

    def player(self, found: Entry | Problem, hidden: bool) -> str:
        """The name to show, which is empty if the file gave none."""
        return self._shown(found.player, hidden)

    def warning(self, group: str) -> str:
        """Why some games are missing from this group, or why they should be."""
        if group == _POOLED:
            words = "⚠ These games were played on different terms, so this is not a fair contest."
            return f'<p class="bn-caution">{words}</p>'
        others = len(self.games) - len(self._members[group])
        words = f"Played on other terms, and so kept apart: {counted(others, 'game')}."
        return f'<p class="bn-note">{words}</p>' if others else ""

    def figures(self, group: str) -> str:
        """The group's mean, spread and rates."""
        return self._group(group).figures

    def charts(self, group: str) -> str:
        """The group's histogram, and its throws."""
        return self._group(group).charts

    def leaders(self, group: str, hidden: bool, find: str, opened: int | None) -> Listing:
        """The games in order, with the sheet of the one at place `opened` in that order."""
        ranked = self._group(group).ranked
        kept = _matching([game.player for _, game in ranked], "" if hidden else find)

        def draw(at: int) -> str:
            (place, game), is_open = ranked[kept[at]], kept[at] == opened
            where = _where(game, hidden)
            opener = (
                f'<button type="button" data-action="game" value="{kept[at]}" '
                f'aria-expanded="{str(is_open).lower()}">'
                f"{name(self.player(game, hidden) or where[0].upper() + where[1:])}</button>"
            )
            notes = f"<small>{self._notes(game, group)}</small>"
            line = table_row(place or "–", opener + notes, f"<b>{game.card.total}</b>")
            if is_open:
                details = class_tables.game_details(game, where)
                line += f'<tr class="bn-opened"><td colspan="3">{details}</td></tr>'
            return line

        nobody = "No name matches." if ranked else ""
        return Listing("Leaderboard", ("Place", "Player", "Score"), len(kept), draw, nobody)

    def players(self, group: str, hidden: bool, find: str) -> Listing:
        """The players, in order of their mean."""
        players = self._group(group).players
        kept = _matching([player for player, _ in players], "" if hidden else find)
        means = [fmean(scores) for _, scores in players]
        top = max((max(scores) for _, scores in players), default=0)

        def draw(at: int) -> str:
            player, scores = players[kept[at]]
            place = means.index(means[kept[at]]) + 1
            return class_tables.player_row(place, self._shown(player, hidden), scores, top)

        nobody = "No name matches." if players else "No finished game here has a name."
        headings = ("Place", "Player", "Mean", "Lowest to highest")
        return Listing("Players", headings, len(kept), draw, nobody if self.games else "")

    def problem_list(self, hidden: bool) -> Listing:
        """Each problem, with where to find it."""

        def draw(at: int) -> str:
            problem = self._problems[at]
            message = cells.unquoted(problem.message) if hidden else problem.message
            who = name(self.player(problem, hidden))
            return table_row(f"{escape(_where(problem, hidden))} <b>{who}</b>", escape(message))

        above = f"<p><b>⚠ {counted(len(self._problems), 'problem')}</b></p>"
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
    if found.sheet == PASTED:
        return f"pasted line {found.row}"
    # A workbook may have a sheet named after each pupil.
    sheet = f" of sheet {cells.shown(found.sheet)}" if found.sheet and not hidden else ""
    return f"row {found.row}{sheet}"
