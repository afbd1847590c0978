"""The three rule sets, and whose turn it is: which ball comes next, and at how many pins."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from bowling_nb.errors import BowlingError, check_choice

FRAMES = 10
ALL_PINS = 10
TOP_SCORE = FRAMES * 3 * ALL_PINS
GAME_OVER = "The game is over: all ten frames are bowled. Start a new game."


@dataclass(frozen=True)
class Rules:
    """What sets one way of scoring apart from the others."""

    summary: str
    bonus_balls: bool  # A strike or spare in the tenth frame earns more balls.
    looks_ahead: bool  # A strike or spare takes its bonus from the balls that follow.


RULES = {
    "standard": Rules("bonus balls in the tenth frame", bonus_balls=True, looks_ahead=True),
    "arcade": Rules("no bonus balls", bonus_balls=False, looks_ahead=True),
    "world": Rules("every frame is scored at once", bonus_balls=False, looks_ahead=False),
}


def check_rules(rules: object) -> str:
    """The name of a rule set, or an error that lists them."""
    return check_choice("rules", rules, RULES)


class FrameError(BowlingError):
    """A game that goes wrong in one frame. `rolls` are the good balls before the fault."""

    def __init__(self, frame: int, cause: str, rolls: tuple[int, ...] = ()) -> None:
        super().__init__(frame, cause, rolls)
        self.frame, self.cause, self.rolls = frame, cause, rolls

    def __str__(self) -> str:
        return f"Frame {self.frame}: {self.cause}"


class Turn(NamedTuple):
    """A ball about to be bowled."""

    frame: int = 1
    ball: int = 1
    standing: int = ALL_PINS
    fresh_rack: bool = True  # After a miss, ten pins stand but the rack is not fresh.


@cache
def next_turn(turn: Turn, pins: int, rules: str) -> Turn | None:
    """The turn after this one fells `pins`, or None when that ends the game."""
    frame, ball, standing, fresh_rack = turn
    cleared = pins == standing
    if fresh_rack and not cleared and ball < 3:
        return Turn(frame, ball + 1, standing - pins, fresh_rack=False)
    if frame < FRAMES:
        return Turn(frame + 1)
    if cleared and ball < 3 and RULES[rules].bonus_balls:
        return Turn(frame, ball + 1)
    return None


def check_ball(turn: Turn | None, pins: int, rolls: list[int], rules: str) -> Turn:
    """`turn`, provided that a ball which fells `pins` can follow `rolls` on it."""
    if turn is None:
        raise FrameError(FRAMES, _why_the_game_is_over(rolls, rules), tuple(rolls))
    if pins > turn.standing:
        cause = f"{rolls[-1]} then {pins} is {rolls[-1] + pins} pins, and a rack has only 10."
        raise FrameError(turn.frame, cause, tuple(rolls))
    return turn


def _why_the_game_is_over(rolls: list[int], rules: str) -> str:
    if not RULES[rules].bonus_balls:
        return f"there is a ball after the end of the game. The {rules} rules give no bonus balls."
    return (
        f"there is a ball after the end of the game, which took {len(rolls)} balls. "
        "The tenth frame has two balls, or three after a strike or a spare."
    )
