"""What the class board shows of the games that it has read, a group and a page at a time."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from markupsafe import Markup

from bowling_nb.classbook.names import Names
from bowling_nb.classbook.reading import PASTED
from bowling_nb.drawing.html import note, plain_row, table_of_rows, tag
from bowling_nb.score_files import cells, charts, standings
from bowling_nb.score_files import figures as class_tables
from bowling_nb.score_files.entries import Entry, Problem
from bowling_nb.score_files.figures import name
from bowling_nb.score_files.reader import ScoreFile
from bowling_nb.widgets.base.controls import button, link, row
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.board.section import number_in
from bowling_nb.words import counted

IN_WORK = "[work]"  # Stands in for a sheet's name, for a game saved with a pupil's work.
_ROWS_PER_PAGE = 15
_MISSING_NAMED = 10
_POOLED = "all"


class Listing(NamedTuple):
    """A long table, of which only the rows on one page are ever drawn."""

    title: str
    headings: Sequence[str]
    length: int
    draw: Callable[[int], Markup]
    if_empty: str = ""
    above: str = ""


class Pager:
    """Shows a listing a page at a time, with buttons that send `action` to turn it."""

    def __init__(self, action: str) -> None:
        self._action, self.page = action, 0

    def turn(self, message: Message) -> None:
        self.page += number_in(message)

    def html(self, listing: Listing) -> Markup:
        pages = math.ceil(listing.length / _ROWS_PER_PAGE)
        self.page = max(0, min(self.page, pages - 1))
        if not pages:
            return Markup("<p>{}</p>").format(listing.if_empty) if listing.if_empty else Markup()
        shown = range(listing.length)[self.page * _ROWS_PER_PAGE :][:_ROWS_PER_PAGE]
        place = Markup("<span>{:,} to {:,} of {:,}</span>").format(
            shown[0] + 1, shown[-1] + 1, listing.length
        )
        ways = {"Previous": -1, "Next": 1}.items()
        turners = [button(self._action, *way) for way in ways if 0 <= self.page + way[1] < pages]
        rows = table_of_rows(listing.headings, map(listing.draw, shown), listing.title)
        return listing.above + rows + (row(*turners, place) if turners else "")


class Group:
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
            self.charts = charts.histogram([card.total for card in cards], summary).html()
        if any(game.throws for game in games):
            self.charts += charts.throw_chart(games).html()
        if unfinished := len(games) - len(cards):
            left_out = f"Not in these figures: {counted(unfinished, 'unfinished game')}."
            self.figures += note(left_out)


class Leaderboard:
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
        self._groups: dict[str, Group] = {}
        self._copies = Counter(game.code for game in file.games if game.code)
        self._flagged = {(problem.sheet, problem.row) for problem in file.problems}

    def place_of(
        self, earlier: "Leaderboard", group: str, opened: int | None
    ) -> tuple[str, int | None]:
        """Where a group of some `earlier` results is in these, and its open game."""
        here = group
        if group != _POOLED or group not in self.options:
            terms = [game.terms for game in earlier._members[group][:1]]
            same = (key for key, them in self._members.items() if them and them[0].terms in terms)
            here = next(same, "0")
        if opened is None:
            return here, None
        ranked = enumerate(earlier.group(group).ranked)
        was = [(game.player, game.card) for at, (_, game) in ranked if at == opened]
        ranked = enumerate(self.group(here).ranked)
        return here, next((at for at, (_, g) in ranked if (g.player, g.card) in was), None)

    @property
    def verdict(self) -> str:
        """How the reading went."""
        said = [f"Read {counted(len(self.games), 'game')}."]
        if self._kinds > 1:
            said.append(f"They are in {self._kinds} groups.")
        if rows := len(self._flagged):
            said.append(f"Problems in {counted(rows, 'row')} are listed at the bottom.")
        return " ".join(said if rows else [*said, "The games have no problems."])

    def missing(self, names: Names) -> str:
        """Who has a row that gave no game, and so is in no export."""
        read = {(game.sheet, game.row) for game in self.games}
        lost = {(p.sheet, p.row): p for p in self._problems if (p.sheet, p.row) not in read}
        who = [
            f"{player[:60]} ({where})" if player else where
            for problem in list(lost.values())[:_MISSING_NAMED]
            for player, where in [(names.player(problem.player), _where(problem, names))]
        ]
        if len(lost) > len(who):
            who.append(f"{len(lost) - len(who):,} more")
        return f"Not in the export: {', '.join(who)}." if who else ""

    def warning(self, group: str) -> Markup:
        """Why some games are missing from this group, or why they should be."""
        if group == _POOLED:
            words = "⚠ These games were played on different terms, so this is not a fair contest."
            return tag("p.bn-caution", words)
        others = len(self.games) - len(self._members[group])
        words = f"Played on other terms, and so kept apart: {counted(others, 'game')}."
        return note(words) if others else Markup()

    def leaders(self, group: str, names: Names, find: str, opened: int | None) -> Listing:
        """The games in order, with the sheet of the one at place `opened` in that order."""
        ranked = self.group(group).ranked
        kept = _matching([game.player for _, game in ranked], "" if names.hidden else find)

        def draw(at: int) -> Markup:
            (place, game), is_open = ranked[kept[at]], kept[at] == opened
            where = _where(game, names)
            unnamed = "A bowler" if game.sheet == IN_WORK else where[0].upper() + where[1:]
            who = name(names.player(game.player) or unnamed)
            opener = link("game", who, kept[at], aria_expanded=is_open)
            opener += tag("small", self._notes(game, group))
            line = plain_row(place or "–", opener, Markup("<b>{}</b>").format(game.card.total))
            if is_open:
                details = class_tables.game_details(game, where)
                line += Markup('<tr class="bn-opened"><td colspan="3">{}</td></tr>').format(details)
            return line

        nobody = "No name matches." if ranked else ""
        return Listing("Leaderboard", ("Place", "Player", "Score"), len(kept), draw, nobody)

    def players(self, group: str, names: Names, find: str) -> Listing:
        """The players, in order of their mean."""
        players = self.group(group).players
        kept = _matching([player for player, _ in players], "" if names.hidden else find)
        means = [fmean(scores) for _, scores in players]
        top = max((max(scores) for _, scores in players), default=0)

        def draw(at: int) -> Markup:
            player, scores = players[kept[at]]
            place = means.index(means[kept[at]]) + 1
            return class_tables.player_row(place, names.player(player), scores, top)

        nobody = "No name matches." if players else "No finished game here has a name."
        headings = ("Place", "Player", "Mean", "Lowest to highest")
        return Listing("Players", headings, len(kept), draw, nobody if self.games else "")

    def problem_list(self, names: Names) -> Listing:
        """Each problem, with where to find it."""

        def draw(at: int) -> Markup:
            problem = self._problems[at]
            message = (problem.nameless or problem.message) if names.hidden else problem.message
            who = name(names.player(problem.player))
            return plain_row(Markup("{} <b>{}</b>").format(_where(problem, names), who), message)

        above = Markup("<p><b>⚠ {}</b></p>").format(counted(len(self._problems), "problem"))
        return Listing("Problems", ("Where", "Cause"), len(self._problems), draw, above=above)

    def group(self, group: str) -> Group:
        if group not in self._groups:
            self._groups[group] = Group(self._members[group])
        return self._groups[group]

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


def _where(found: Entry | Problem, names: Names) -> str:
    if found.sheet == IN_WORK:
        return "saved work"
    if found.sheet == PASTED:
        return f"pasted line {found.row}"
    # A file or a sheet may be named after each pupil.
    sheet = f" of {cells.shown(found.sheet)}" if found.sheet and not names.hidden else ""
    return f"row {found.row}{sheet}"
