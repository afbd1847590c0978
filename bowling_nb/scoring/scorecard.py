"""A scorecard: a legal game, finished or not, and all that follows from its balls."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from bowling_nb.errors import BowlingError, check_iterable, check_whole
from bowling_nb.pins import is_split
from bowling_nb.scoring.rules import (
    ALL_PINS,
    FRAMES,
    FrameError,
    Turn,
    check_ball,
    check_rules,
    next_turn,
)
from bowling_nb.scoring.steps import Step, walk


@dataclass(frozen=True, repr=False)
class Scorecard:
    """A game as a flat list of pin counts. `bn.score` makes one."""

    rolls: tuple[int, ...] = ()
    rules: str = "standard"
    splits: frozenset[int] = frozenset()  # Places in `rolls` of the balls that left a split.
    fouls: frozenset[int] = frozenset()  # Likewise for fouls, which score no pins.
    turns: tuple[Turn, ...] = field(init=False, compare=False)  # The turn of each ball bowled.
    turn: Turn | None = field(init=False, compare=False)  # The next ball; None after the end.

    def __post_init__(self) -> None:
        rules = check_rules(self.rules)
        if type(self.rolls) is not tuple:  # Nearly every card has one: skip the slower check.
            check_iterable("rolls", self.rolls, "a list of pin counts")
        rolls: list[int] = []
        turns: list[Turn] = []
        turn: Turn | None = Turn()
        for pins in self.rolls:
            # Nearly every ball is a legal int: skip the slower checks.
            if not (turn and type(pins) is int and 0 <= pins <= turn.standing):
                pins = _pin_count(pins, turn, rolls)
                turn = check_ball(turn, pins, rolls, rules)
            turns.append(turn)
            rolls.append(pins)
            turn = next_turn(turn, pins, rules)
        # Frozen fields cannot be assigned in the usual way.
        vars(self).update(rolls=tuple(rolls), rules=rules, turns=tuple(turns), turn=turn)
        for name in "splits", "fouls":
            places = getattr(self, name)
            if type(places) is not frozenset:
                check_iterable(name, places, "a set of places in the list of rolls")
            vars(self)[name] = frozenset(map(self._check_place, islice(places, 100)))

    def _check_place(self, place: object) -> int:
        if not self.rolls:
            raise BowlingError("No ball has been bowled yet, so none can be marked.")
        return check_whole("a place in the list of rolls", place, 0, len(self.rolls) - 1)

    def after(self, pins: int, standing: Iterable[int] = ()) -> Scorecard:
        """The card after one more ball. The pins left `standing` tell whether it is a split."""
        check_iterable("standing", standing, "a set of pin numbers")
        left = [check_whole("a pin's number", pin, 1, ALL_PINS) for pin in islice(standing, 101)]
        if len(left) > 100:
            raise BowlingError("standing must be a set of pin numbers, and a rack has only 10.")
        splits = self.splits
        if self.turn and self.turn.fresh_rack and is_split(left):
            splits |= {len(self.rolls)}
        return Scorecard((*self.rolls, pins), self.rules, splits, self.fouls)

    @property
    def is_complete(self) -> bool:
        """Has the last ball been bowled?"""
        return self.turn is None

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """How each frame so far got its score."""
        return tuple(walk(self.rolls, self.rules, self.is_complete))

    @property
    def places(self) -> tuple[range, ...]:
        """For each frame so far, where its balls are in `rolls`. Bonus balls are the tenth's."""
        edges = [step.start for step in self.steps] + [len(self.rolls)]
        return tuple(map(range, edges, edges[1:]))

    @property
    def frames(self) -> tuple[tuple[int, ...], ...]:
        """The balls, grouped by frame."""
        return tuple(self.rolls[places.start : places.stop] for places in self.places)

    @cached_property
    def running(self) -> tuple[int, ...]:
        """The total after each frame so far."""
        # Not from `steps`, which a file of many games would then keep for every card.
        return tuple(step.running for step in walk(self.rolls, self.rules, self.is_complete))

    @property
    def total(self) -> int:
        """The score so far. A bonus ball not yet bowled counts as zero."""
        return self.running[-1] if self.rolls else 0

    @property
    def max_possible(self) -> int:
        """The final score if every ball still to come fells all that stands."""
        card = self
        while card.turn:
            card = card.after(card.turn.standing)
        return card.total

    def mark(self, place: int) -> str:
        """What a score sheet shows for one ball of `rolls`: X, /, -, F or a digit."""
        place = self._check_place(place)
        pins, turn = self.rolls[place], self.turns[place]
        if pins == turn.standing:
            return "X" if turn.fresh_rack else "/"
        if pins == 0:
            return "F" if place in self.fouls else "-"
        return str(pins)

    @property
    def marks(self) -> str:
        """The game on one line, as `bn.score` reads it: X (8)/ 9-."""
        return " ".join(
            "".join(f"({self.mark(at)})" if at in self.splits else self.mark(at) for at in places)
            for places in self.places
        )

    def __repr__(self) -> str:
        return f"score({self.marks!r}, rules={self.rules!r})"

    def __str__(self) -> str:
        totals = [f"{step.running}{'' if step.settled else '+'}" for step in self.steps]
        rows = [[str(frame + 1) for frame in range(FRAMES)], self.marks.split(), totals]
        rows = [row + [""] * (FRAMES - len(row)) for row in rows]
        widths = [max(5, *map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["|" + "|".join(map(str.center, row, widths)) + "|" for row in rows]
        total = f"Total {self.total}" + ("" if self.is_complete else " so far")
        return "\n".join([*lines, f"{total} ({self.rules} rules)"])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from bowling_nb.scoring.views.score_sheet import standalone_sheet

        return standalone_sheet(self)


def _pin_count(ball: object, turn: Turn | None, rolls: list[int]) -> int:
    try:
        return check_whole("the pins that a ball fells", ball, 0, ALL_PINS)
    except BowlingError as error:
        raise FrameError(turn.frame if turn else FRAMES, str(error), tuple(rolls)) from None
