"""What covers a pupil's lane: the wait for a round, its countdown, and how they did."""

from collections.abc import Sequence

from markupsafe import Markup

from bowling_nb.classbook import ranking
from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.records import Pupil
from bowling_nb.classbook.rounds import Entrant, Round
from bowling_nb.drawing.html import each, tag
from bowling_nb.widgets.base.controls import MESSAGES, slot
from bowling_nb.widgets.base.panel import Message, Page, Panel
from bowling_nb.widgets.tournament.words import clock, ordinal, team_name, terms_of
from bowling_nb.words import counted

_LAYOUT = Markup('<dialog class="bn-notice" aria-label="Tournament" tabindex="-1">{}{}</dialog>')
_LINE = Markup("<p>{}</p>")


class Notice(Panel):
    _script = "tournament/notice.js"
    _styles = ("tournament/notice.css",)

    def __init__(self, book: ClassBook, round: Round, pupil: Pupil) -> None:
        self._book, self._round, self._pupil = book, round, pupil
        super().__init__(_LAYOUT.format(slot("notice"), MESSAGES))
        self._publish()

    def _do_look(self, message: Message) -> None:
        """Describing the page reads the round afresh."""

    def _describe(self) -> Page:
        rounds = self._book.rounds
        with self._book.transaction(write=False):
            found = (it for it in rounds.of(self._pupil.class_id) if it.id == self._round.id)
            round = next(found, self._round._replace(state="closed"))
            entrants, before = rounds.entrants(round), rounds.before(round)
            earlier = rounds.entrants(before).get(self._pupil.id) if before else None
        own, data = entrants.get(self._pupil.id), clock(round)
        if data["phase"] == "over":
            words = _result(own, earlier, list(entrants.values()))
        elif data["phase"] == "gathering":
            words = self._welcome(own)
        else:
            words = Markup('<h2>Get ready</h2><b class="bn-countdown" role="timer"></b>')
        return Page({"notice": words}, data=data)

    def _welcome(self, own: Entrant | None) -> Markup:
        team = [f"Your team is the {team_name(own.team)}."] if own and own.team else []
        return (
            tag("small", f"Round {self._round.number}")
            + tag("h2", "You are in, ", tag("bdi", self._pupil.name))
            + each(_LINE, [*team, "Your teacher will start the countdown."])
            + tag("small", terms_of(self._round))
            + tag("a", "I am someone else", href="?who")
        )


def _result(own: Entrant | None, earlier: Entrant | None, entrants: Sequence[Entrant]) -> Markup:
    if not (own and own.card.rolls):
        return Markup("<h2>This round is over</h2><p>Wait here for what comes next.</p>")
    pupils = ranking.of_pupils(entrants)
    place = next(it.place for it in pupils if own in it.entrants)
    lines = [f"You scored {own.card.total}."]
    if earlier and earlier.card.rolls:
        lines.append(f"In the round before, you scored {earlier.card.total}.")
    if others := sum(it.place == place for it in pupils) - 1:
        lines.append(f"You share this place with {counted(others, 'other')}.")
    lines += (
        f"The {team_name(own.team)} came {ordinal(team.place)}, with a mean of {team.score:g}."
        for team in ranking.of_teams(entrants)
        if own in team.entrants
    )
    return tag("h2", "You came") + tag("b.bn-place", ordinal(place)) + each(_LINE, lines)
