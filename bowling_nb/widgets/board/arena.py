"""What the projector shows of a round: who is in, the ranking, the podium, and two rounds' plot."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from markupsafe import Markup

from bowling_nb.classbook import ranking
from bowling_nb.classbook.ranking import Placing
from bowling_nb.classbook.rounds import Entrant, Round
from bowling_nb.drawing.html import each, join, tag
from bowling_nb.drawing.plot import DASHED, Axis, Plot
from bowling_nb.widgets.tournament.words import ordinal, team_name

_LEADERS = 5  # Pupils whose rows are large.
_ON_A_STEP = 3  # Names. Any more who tie there are counted.
_FRAMES_SHOWN, _COLUMNS = 5, 5
_LETTERS = 10  # Of a name that fits a small row.
_ROW = Markup(
    '<li data-key="{key}" data-team="{team}" data-balls="{balls}" data-last="{last}" '
    'data-place="{place}"><i>{place}</i>{badge}{name}{more}<b>{score}</b></li>'
)
_FIELD = Markup('<ol class="bn-field" aria-label="Ranking" style="--rows: {}">{}</ol>')
_STEP = Markup(
    '<li data-place="{0}" data-key="{0}"><div>{1}</div><p><i>{2}</i><b>{3:g}</b></p></li>'
)
_CONFETTI = each(Markup('<i style="--n: {}"></i>'), range(36))


class Arena:
    """A round at one moment."""

    def __init__(self, round: Round, entrants: Mapping[int, Entrant], names: Mapping[int, str]):
        """`names` has every pupil of the class, in the order in which to list them."""
        self._round, self._whole_names, self.names = round, names, _shortened(names)
        self.entrants = [entrants[pupil] for pupil in names if pupil in entrants]
        self._pupils = ranking.of_pupils(self.entrants)
        self._teams = ranking.of_teams(self.entrants)

    def gathering(self) -> Markup:
        """Who is here, by team."""
        return tag("div.bn-gathering", *map(self._card, range(1, self._round.teams + 1) or [0]))

    def _card(self, team: int) -> Markup:
        members = (it.pupil for it in self.entrants if it.team == team)
        chips = tag("ul", *(tag("li", _name(self.names[id]), data_key=id) for id in members))
        title = tag("h3", team_name(team) if team else "Bowlers")
        return tag("section", title, chips, data_team=team, data_key=team)

    def leaders(self) -> Markup:
        if self._teams:
            rows = (self._team_row(it) for it in self._teams)
        else:
            best = self._pupils[:_LEADERS]
            rows = (self._row(it, self._frames(it)) for it in best)
        return tag("ol.bn-leaders", *rows, aria_label="Leaders")

    def field(self) -> Markup:
        """Every pupil who is not named above it."""
        if self._teams:
            named = 0
        elif self._round.phase == "over":
            steps = self._steps()
            named = sum(map(len, steps)) if all(len(it) <= _ON_A_STEP for it in steps) else 0
        else:
            named = _LEADERS
        rest = self._pupils[named:]
        rows = join(self._row(it, self._progress(it)) for it in rest)
        return _FIELD.format(math.ceil(len(rest) / _COLUMNS) or 1, rows)

    def podium(self) -> Markup:
        if not (steps := self._steps()):
            return Markup('<p class="bn-nobody">Nobody bowled in this round.</p>')
        confetti = tag("div.bn-confetti", _CONFETTI, aria_hidden=True)
        return confetti + tag("ol.bn-podium", *map(self._step, steps), aria_label="Podium")

    def _steps(self) -> list[list[Placing]]:
        best = (it for it in self._teams or self._pupils if 1 <= it.place <= 3)
        return [list(tied) for _, tied in groupby(best, lambda it: it.place)]

    def _step(self, tied: Sequence[Placing]) -> Markup:
        firsts = [it.entrants[0] for it in tied]
        names = [team_name(it.team) if it.team else self._whole_names[it.pupil] for it in firsts]
        if len(names) > _ON_A_STEP:
            names[_ON_A_STEP - 1 :] = [f"and {len(names) - _ON_A_STEP + 1} more"]
        place, score, _ = tied[0]
        return _STEP.format(place, each(Markup("<bdi>{}</bdi>"), names), ordinal(place), score)

    def _row(self, placing: Placing, more: Markup) -> Markup:
        ((pupil, team, _, card),) = placing.entrants
        return _ROW.format(
            key=pupil,
            team=team,
            balls=len(card.rolls),
            last=card.mark(len(card.rolls) - 1) if card.rolls else "",
            place=placing.place or "",
            badge=tag("abbr", team_name(team)[0], title=team_name(team)) if team else "",
            name=_name(self.names[pupil]),
            more=more,
            score=card.total,
        )

    def _team_row(self, placing: Placing) -> Markup:
        members = placing.entrants
        done = sum(self._round.is_finished(it.card) for it in members)
        return _ROW.format(
            key=f"team {members[0].team}",
            team=members[0].team,
            balls=sum(len(it.card.rolls) for it in members),
            last="",
            place=placing.place or "",
            badge="",
            name=_name(team_name(members[0].team)),
            more=Markup("<small>{} of {} finished</small>").format(done, len(members)),
            score=f"{placing.score:.1f}",
        )

    def _frames(self, placing: Placing) -> Markup:
        """The latest frames' marks, and blanks for those to come."""
        card = placing.entrants[0].card
        marks = ["\N{THIN SPACE}".join(map(card.mark, places)) for places in card.places]
        boxes = (marks + [""] * self._round.frames)[: self._round.frames]
        first = max(len(marks) - _FRAMES_SHOWN, 0)
        shown = boxes[first : first + _FRAMES_SHOWN]
        return tag("span.bn-marks", *(tag("span", it, data_mark=it[-1:]) for it in shown))

    def _progress(self, placing: Placing) -> Markup:
        card, frames = placing.entrants[0].card, self._round.frames
        done = min(card.turn.frame - 1, frames) if card.turn else frames
        return tag("progress", max=frames, value=done, aria_label="Frames bowled")

    def beside(self, before: Iterable[Entrant]) -> Markup:
        """Both scores of each pupil who finished this round and the one `before`."""
        number, is_finished = self._round.number, self._round.is_finished
        first = {it.pupil: it.card.total for it in before if is_finished(it.card)}
        both = [it for it in self.entrants if it.pupil in first and is_finished(it.card)]
        if not both:
            return Markup()
        points = [(first[it.pupil], it.card.total) for it in both]
        scale = Axis.round("", [score for point in points for score in point], whole=True)
        x, y = (
            Axis(f"Round {n}", scale.low, scale.high, scale.ticks) for n in (number - 1, number)
        )
        plot = Plot(x, y, height=190)
        plot.line([(x.low, x.low), (x.high, x.high)], "#6b7490", DASHED, 1.5)
        plot.dots(points, "#0b57e3c0", size=5)
        better = sum(second > score for score, second in points)
        return Markup(
            "<figure>{}<figcaption><b>Skill or luck?</b> Each dot is a pupil. Skill alone would "
            "keep them near the line. {} of {} did better this time.</figcaption></figure>"
        ).format(plot.illustration("Each pupil's two scores").html(), better, len(points))


def _name(name: str) -> Markup:
    return tag("bdi", name, style=f"--letters: {len(name)}")


def _shortened(names: Mapping[int, str]) -> dict[int, str]:
    """A long name ends in an initial, unless it could then be somebody else's."""
    short = dict(names)
    for pupil, name in names.items():
        first, *rest = name.split()
        if len(name) > _LETTERS and rest and rest[-1][0].isupper():
            short[pupil] = f"{first} {rest[-1][0]}."
    uses = Counter(short.values())
    return {pupil: name if uses[name] == 1 else names[pupil] for pupil, name in short.items()}
