"""The teacher's tab for a tournament: its set-up, and then each round as the class watches it."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

from markupsafe import Markup

from bowling_nb.classbook.rounds import LENGTHS, TEAMS, Entrant, Round
from bowling_nb.drawing.html import join
from bowling_nb.errors import BowlingError
from bowling_nb.real_lane.oil import PATTERNS
from bowling_nb.widgets.base.controls import Choice, Control, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.board import library
from bowling_nb.widgets.board.arena import Arena
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.replays import ArcadeReplays, RealLaneReplays, Replays
from bowling_nb.widgets.board.section import Section
from bowling_nb.widgets.tournament.words import GAMES, clock, terms_of
from bowling_nb.words import counted

_LOOK_EVERY = 200  # Milliseconds, while a round is on.
_SPEEDS = {"0.5": "Gentle", "1": "Normal", "2": "Fast"}
_THROWS = {"swipe": "Swipe", "timed": "Two timed taps", "untimed": "Untimed taps or keys"}
_LAYOUT = Markup(
    '<div class="bn-arena" tabindex="-1">{}{}<div class="bn-aside">'
    '<div class="bn-replay"><div inert></div>{}</div>{}</div>{}</div>'
)
_HEADING = Markup("<h2>Round {}</h2><p>{}</p><strong>{}</strong>{}")
_SET_UP = Markup(
    '<div class="bn-set-up"><div aria-hidden="true">{}</div><h2>A class tournament</h2>'
    "<p>Everybody bowls at once, on the same terms, and this screen follows every ball.</p>"
    '<div class="bn-terms">{}</div>{}</div>'
)


class TournamentTab(Section):
    tab = "Tournament"
    markup = _LAYOUT.format(
        slot("heading", "bn-heading"),
        slot("centre", "bn-centre"),
        *map(slot, ("striker", "rounds", "field")),
    )

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        teams = {str(count): f"{count} teams" for count in range(2, len(TEAMS) + 1)}
        self._kind = Choice("kind", "Game", "real_lane", GAMES)
        self._frames = Choice("frames", "Frames", "3", {str(n): str(n) for n in LENGTHS})
        self._teams = Choice("teams", "Teams", "0", {"0": "Each pupil alone"} | teams)
        self._oil = Choice("oil", "Oil", "house", {name: name.title() for name in PATTERNS})
        self._speed = Choice("speed", "Speed", "1", _SPEEDS)
        self._throw = Choice("throw", "Bowl by", "swipe", _THROWS)
        self._timed = Toggle("timed", "Timed taps", True)
        self._lined_up = Toggle("lined_up", "Line pupils up", True)
        self._own: dict[str, list[Control[Any]]] = {
            "arcade": [self._speed, self._timed],
            "real_lane": [self._throw, self._oil, self._lined_up],
        }
        self.controls = [self._kind, self._frames, self._teams, *chain(*self._own.values())]
        self._replays: dict[int, Replays] = {}  # Of the round on screen, by its id.
        self._entrants: list[Entrant] = []
        self._phase = ""

    # Each button names its round, so that a press on an old screen changes no other.

    def _round_in(self, message: Message) -> Round:
        round = self.view.book.rounds.on_screen(self.view.group.id)
        if round is None or str(round.id) != message.get("value"):
            raise BowlingError("That round is not on screen any more.")
        return round

    def _check_none_is_on(self) -> None:
        if self.view.book.rounds.on_screen(self.view.group.id):
            raise BowlingError("This class has a round on screen already.")

    def _do_call_class(self, message: Message) -> None:
        self._check_none_is_on()
        settings: dict[str, object]
        if self._kind.value == "arcade":
            settings = {"speed": float(self._speed.value), "timed": self._timed.value}
        else:
            settings = {"oil": self._oil.value, "lined_up": self._lined_up.value}
            settings |= {
                "swipe": self._throw.value == "swipe",
                "timed": self._throw.value != "untimed",
            }
        sizes = int(self._frames.value), int(self._teams.value)
        self.view.book.rounds.open(
            self.view.group.id, self._kind.value, json.dumps(settings), *sizes
        )

    def _do_last_podium(self, message: Message) -> None:
        self._check_none_is_on()
        for round in self.view.book.rounds.of(self.view.group.id)[:1]:
            self.view.book.rounds.show_podium(round)

    def _do_deal_teams(self, message: Message) -> None:
        round = self._round_in(message)
        if not (round.teams and round.phase == "gathering"):
            raise BowlingError("Teams can be dealt only before the countdown.")
        self.view.book.rounds.deal(round)

    def _do_start_round(self, message: Message) -> None:
        self.view.book.rounds.start(self._round_in(message))

    def _do_end_round(self, message: Message) -> None:
        round, rounds = self._round_in(message), self.view.book.rounds
        if bowling := _still_bowling(round, rounds.entrants(round).values()):
            words = f"End the round now, with {counted(bowling, 'pupil')} still bowling?"
            self.view.ask(words, "End it", lambda: rounds.show_podium(self._round_in(message)))
        else:
            rounds.show_podium(round)

    def _do_next_round(self, message: Message) -> None:
        last, rounds = self._round_in(message), self.view.book.rounds
        # A round in which nobody bowled is forgotten, and this one takes its number.
        number = last.number + any(it.card.rolls for it in rounds.entrants(last).values())
        rounds.open(last.class_id, last.kind, last.settings, last.frames, last.teams, number)

    def _do_close_round(self, message: Message) -> None:
        self.view.book.rounds.close(self._round_in(message).class_id)

    def has_news(self) -> bool:
        round = self.view.round
        if not round or self.view.tab != "tournament":
            return False
        due = (replays.due(self._entrants) for replays in self._replays.values())
        return round.phase != self._phase or (self._phase == "bowling" and any(due))

    def close(self) -> None:
        while self._replays:
            self._replays.popitem()[1].close()

    def describe(self) -> Page:
        view, round = self.view, self.view.round
        if round is None:
            self.close()
            return Page({"centre": self._set_up()}, data={"phase": "set-up"})
        names = {pupil.id: view.names.of(pupil) for pupil in view.names.in_order(view.pupils)}
        arena, data = Arena(round, view.book.rounds.entrants(round), names), clock(round)
        self._entrants, self._phase = arena.entrants, str(data["phase"])
        if round.id not in self._replays:
            self.close()
            screen = ArcadeReplays if round.kind == "arcade" else RealLaneReplays
            self._replays[round.id] = screen(arena.entrants)
        replays, slots = self._replays[round.id], {"heading": self._heading(round)}
        if self._phase == "gathering":
            slots["centre"] = arena.gathering()
        elif self._phase == "countdown":
            slots["centre"] = Markup('<b class="bn-countdown" role="timer"></b>')
        elif self._phase == "bowling":
            replays.show_next(arena.entrants)
            slots |= {"centre": arena.leaders(), "field": arena.field()}
            slots["striker"] = _striker(replays, arena.names)
        else:
            slots |= {"centre": arena.podium(), "field": arena.field()}
            if before := view.book.rounds.before(round):
                slots["rounds"] = arena.beside(view.book.rounds.entrants(before).values())
        return Page(slots, data=data | {"replays": replays.model_id, "lookEvery": _LOOK_EVERY})

    def _set_up(self) -> Markup:
        actions = [button("call_class", "Call the class", main=True)]
        if self.view.book.rounds.of(self.view.group.id):
            actions.append(button("last_podium", "Call them to the last podium"))
        choices = [self._kind, self._frames, self._teams, *self._own[self._kind.value]]
        keyed = (Markup('<div data-key="{}">{}</div>').format(it.name, it) for it in choices)
        return _SET_UP.format(library.picture_of_pins(), join(keyed), row(*actions))

    def _heading(self, round: Round) -> Markup:
        count, bowling = len(self._entrants), _still_bowling(round, self._entrants)
        if self._phase == "gathering":
            news = f"{count} of {len(self.view.pupils)} here"
            actions = {"deal_teams": "Deal again"} if round.teams else {}
            actions |= {"close_round": "Cancel", "start_round": "Start"}
        elif self._phase == "over":
            news = ""
            actions = {"close_round": "Back to lessons", "next_round": "Another round"}
        else:
            news = f"{count - bowling} of {count} finished"
            actions = {"end_round": "End the round" if bowling else "Show the podium"}
        main = {"start_round", "next_round"} | (set() if bowling else {"end_round"})
        buttons = (button(name, words, round.id, name in main) for name, words in actions.items())
        return _HEADING.format(round.number, terms_of(round), news, row(*buttons))


def _still_bowling(round: Round, entrants: Iterable[Entrant]) -> int:
    return sum(not round.is_finished(it.card) for it in entrants)


def _striker(replays: Replays, names: dict[int, str]) -> Markup:
    if replays.strike is None or replays.strike[0] not in names:
        return Markup("<p>Who will bowl the next strike?</p>")
    pupil, ball = replays.strike
    caption = Markup('<p data-key="{} {}"><b>Strike!</b><bdi>{}</bdi></p>')
    return caption.format(pupil, ball, names[pupil])
