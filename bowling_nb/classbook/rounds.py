"""A class's tournament, a round at a time: its terms, who is in it, and every ball so far."""

import json
import random
from collections import Counter
from functools import lru_cache
from typing import Literal, NamedTuple

from bowling_nb.classbook.records import Pupil
from bowling_nb.classbook.table import Table
from bowling_nb.course.events import now
from bowling_nb.errors import BowlingError, check_choice
from bowling_nb.games import Game, Terms, engine_of
from bowling_nb.scoring import Scorecard

TOURNAMENT = ".tournament.ipynb"  # Stands for the pupils' page, which is in no file.
TEAMS = ("Turkeys", "Kingpins", "Hooks", "Rollers", "Strikers", "Alley Cats")
LENGTHS = (3, 5, 10)  # In frames.
COUNTDOWN = 5000  # Milliseconds. Every page has asked the server for news by then.
HAS_BOWLED = "card NOT LIKE '[[]%'"  # In SQL, of an entrant: their list of balls is not empty.
_KINDS = ("arcade", "real_lane")

Phase = Literal["gathering", "countdown", "bowling", "over"]


class Round(NamedTuple):
    id: int
    class_id: int
    number: int  # After 1, it has the terms and the teams of the round before.
    kind: str
    settings: str  # The arguments of its game, as JSON.
    frames: int
    teams: int  # 0 if each pupil bowls alone.
    starts: int  # 0 until the teacher starts the countdown.
    state: str  # "open", "ended", or "closed" once the pupils have gone back to their lessons.

    @property
    def phase(self) -> Phase:
        if self.state != "open":
            return "over"
        if not self.starts:
            return "gathering"
        return "countdown" if now() < self.starts else "bowling"

    @property
    def terms(self) -> Terms:
        return self.new_game().played.terms

    def new_game(self) -> Game:
        return engine_of(check_choice("game", self.kind, _KINDS))(**json.loads(self.settings))

    def is_finished(self, card: Scorecard) -> bool:
        return card.turn is None or card.turn.frame > self.frames


class Entrant(NamedTuple):
    pupil: int
    team: int  # From 1, or 0 with no teams.
    code: str  # Of their game so far.
    card: Scorecard  # Stored too, because a code takes a replay to read.


class Rounds(Table[Round]):
    _name, _record = "rounds", Round

    def of(self, class_id: int) -> list[Round]:
        """The latest first."""
        return self._where("class_id = ? ORDER BY id DESC", class_id)

    def on_screen(self, class_id: int) -> Round | None:
        """While there is one, it takes the place of the class's lessons."""
        return self._first("class_id = ? AND state != 'closed'", class_id)

    def before(self, round: Round) -> Round | None:
        """The round that this one follows."""
        earlier = (it for it in self.of(round.class_id) if it.id < round.id)
        return next(earlier, None) if round.number > 1 else None

    def entrants(self, round: Round) -> dict[int, Entrant]:
        """By pupil."""
        sql = "SELECT pupil, team, code, card FROM entrants WHERE round = ?"
        rows = self._db.read(sql, round.id)
        return {row[0]: Entrant(row[0], row[1], row[2], _card(row[3])) for row in rows}

    def whole_games(self, class_id: int) -> list[tuple[int, str]]:
        """The code of each game that went to its last ball, with its pupil's id."""
        every = (it for round in self.of(class_id) for it in self.entrants(round).values())
        return [(it.pupil, it.code) for it in every if it.card.is_complete]

    # What the teacher does.

    def open(
        self, class_id: int, kind: str, settings: str, frames: int, teams: int, number: int = 1
    ) -> Round:
        """Call the class to a new round."""
        with self._db.transaction():
            self.close(class_id)
            sql = "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, 'open')"
            return self.get(self._db.write(sql, class_id, number, kind, settings, frames, teams))

    def deal(self, round: Round) -> None:
        """Shuffle the pupils into even teams."""
        with self._db.transaction():
            pupils = list(self.entrants(round))
            random.shuffle(pupils)
            for place, pupil in enumerate(pupils):
                sql = "UPDATE entrants SET team = ? WHERE round = ? AND pupil = ?"
                self._db.write(sql, place % round.teams + 1, round.id, pupil)

    def start(self, round: Round) -> None:
        sql = "UPDATE rounds SET starts = ? WHERE id = ? AND NOT starts"
        self._db.write(sql, now() + COUNTDOWN, round.id)

    def show_podium(self, round: Round) -> None:
        """No ball counts after this."""
        self._set(round.id, state="ended")

    def close(self, class_id: int) -> None:
        """Send the class back to its lessons. A round in which nobody bowled is forgotten."""
        with self._db.transaction():
            if round := self.on_screen(class_id):
                self._set(round.id, state="closed")
                if not any(it.card.rolls for it in self.entrants(round).values()):
                    self._db.write("DELETE FROM rounds WHERE id = ?", round.id)

    # What a pupil does.

    def enter(self, pupil: Pupil) -> None:
        """Give a pupil a game, and their team of the last round or else the smallest."""
        with self._db.transaction():
            round = self.on_screen(pupil.class_id)
            if not round or round.phase == "over" or pupil.id in (present := self.entrants(round)):
                return
            before = self.before(round)
            expected = (self.entrants(before) if before else {}) | present
            sizes = Counter(it.team for it in expected.values())
            smallest = min(range(1, round.teams + 1), key=sizes.__getitem__, default=0)
            team = expected[pupil.id].team if pupil.id in expected else smallest
            game = round.new_game()
            row = round.id, pupil.id, team, game.code, _stored(game.card)
            self._db.write("INSERT INTO entrants VALUES (?, ?, ?, ?, ?)", *row)

    def check_turn(self, round: Round, pupil: int, code: str) -> None:
        """Refuse a ball unless the pupil may bowl now, and `code` is their game so far."""
        with self._db.transaction(write=False):
            current, entrant = self._first("id = ?", round.id), self.entrants(round).get(pupil)
        if not (current and entrant) or current.phase == "over":
            raise BowlingError("This round is over, so that ball does not count.")
        if current.phase != "bowling":
            raise BowlingError("Wait for the countdown to finish.")
        if entrant.code != code:
            raise BowlingError("You have bowled that ball in another tab. Carry on from here.")
        if round.is_finished(entrant.card):
            raise BowlingError("You have bowled all your frames.")

    def keep(self, round: Round, pupil: int, before: str, game: Game) -> None:
        """Store a game that was at the code `before` until its last ball."""
        with self._db.transaction():
            self.check_turn(round, pupil, before)
            if game.played.terms != round.terms:
                raise BowlingError("Everybody bowls this round with the teacher's settings.")
            sql = "UPDATE entrants SET code = ?, card = ? WHERE round = ? AND pupil = ?"
            self._db.write(sql, game.code, _stored(game.card), round.id, pupil)


def _stored(card: Scorecard) -> str:
    return json.dumps([card.rolls, card.rules])


@lru_cache(maxsize=2048)  # The projector reads every card after every ball.
def _card(stored: str) -> Scorecard:
    return Scorecard(*json.loads(stored))
