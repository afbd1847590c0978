"""How a player's choices and two taps become a release.

A bowler counts boards from their own side of the lane, so a left-hander mirrors a right-hander.
"""

import math
import random
from bisect import bisect_left
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from bowling_nb.pins import HEAD_PIN
from bowling_nb.real_lane.equipment import (
    BOARD_WIDTH,
    BOARDS,
    FOOT,
    LANE_LENGTH,
    PIN_SPOTS,
    POCKET,
    board_at,
)
from bowling_nb.real_lane.oil import Oil
from bowling_nb.real_lane.path import follow
from bowling_nb.real_lane.release import LIMITS, Ball, Release

ARROWS = 15 * FOOT  # From the foul line.
SLOWEST, FASTEST = 6.5, 9.5  # m/s, at the foot and the top of the bar.
WILDEST = 2.5  # Boards off the target, at either end of the sweep.
LOWEST_BOARD, HIGHEST_BOARD, BOARD_STEP = 3, 37, 0.5
BALLS = {"hook": (300, 55), "straight": (200, 0)}  # Revolutions a minute, and axis rotation.

_SLIP_OF_AIM, _SLIP_OF_POWER = 0.12, 0.06  # Standard deviations, in untimed play.
_USUAL_BOARD = 16
_BOARDS = [LOWEST_BOARD + BOARD_STEP * n for n in range(2 * (HIGHEST_BOARD - LOWEST_BOARD) + 1)]


class Stance(NamedTuple):
    """What a player chooses before the taps."""

    hand: str = "right"
    ball: str = "hook"
    stand: float = _USUAL_BOARD  # The board on which the ball is laid down.
    target: float = 10  # The board that it should cross at the arrows.

    @property
    def side(self) -> int:
        """1 for a right-hander, and -1 for a left-hander."""
        return 1 if self.hand == "right" else -1

    def mirrored(self, board: float) -> float:
        """A board counted from the right as this bowler counts it, or the other way round."""
        return board if self.side > 0 else BOARDS + 1 - board

    def release(self, aim: float = 0, power: float = 0.5) -> Release:
        """The ball for an `aim` from -1 (left) to 1, and a `power` from 0 to 1."""
        rightward = self.side * (self.stand - self.target) + aim * WILDEST
        angle = math.degrees(math.atan(rightward * BOARD_WIDTH / ARROWS))
        rpm, rotation = BALLS[self.ball]
        low, high, _ = LIMITS["angle"]
        return Release(
            speed=SLOWEST + power * (FASTEST - SLOWEST),
            rpm=rpm,
            axis_rotation=self.side * rotation,
            board=self.mirrored(self.stand),
            angle=min(max(angle, low), high),
        )

    def lined_up(self, standing: Set[int], oil: Oil) -> "Stance":
        """This hand and ball, placed so that a true ball at middling speed meets `standing` well.

        It stands as near its usual place as the oil allows: for a spare, across the lane.
        """
        return _lined_up(Stance(self.hand, self.ball), frozenset(standing), oil)


UNHELPED = Stance(ball="straight", stand=20, target=20)  # Straight at the head pin, which splits.


def right_of(mark: complex, release: Release, oil: Oil) -> float:
    """How far to the right of `mark` a ball passes. A gutter ball misses by a whole lane."""
    stretches, outcome = follow(Ball.released(release), oil)
    ball = stretches[-1].last_ball
    if outcome != "pins":
        return math.copysign(1, ball.position.real)
    to_go = LANE_LENGTH + mark.imag - ball.position.imag
    return ball.position.real + to_go * ball.velocity.real / ball.velocity.imag - mark.real


def stance_behind(firsts: Sequence[Release], all_balls: Sequence[Release]) -> Stance:
    """The stance for a full rack that a game's first balls point to."""
    last = firsts[-1]
    hooks = [ball.axis_rotation for ball in all_balls if ball.axis_rotation]
    left = hooks[-1] < 0 if hooks else last.board > (BOARDS + 1) / 2
    stance = Stance("left" if left else "right", "hook" if last.axis_rotation else "straight")
    stand = stance.mirrored(last.board)
    # The taps are not in a code, so the aim is where that ball went.
    rightward = math.tan(math.radians(last.angle)) * ARROWS / BOARD_WIDTH
    stand, target = (on_a_board(it) for it in (stand, stand - stance.side * rightward))
    return stance._replace(stand=stand, target=target)


def on_a_board(board: float) -> float:
    """The nearest place that a stance can have."""
    return min(max(round(board / BOARD_STEP) * BOARD_STEP, LOWEST_BOARD), HIGHEST_BOARD)


def slipped(aim: float, power: float, seed: int) -> tuple[float, float]:
    """Untimed taps, with the small error that any hand has."""
    hand = random.Random(seed)
    return hand.gauss(aim, _SLIP_OF_AIM), hand.gauss(power, _SLIP_OF_POWER)


@lru_cache(maxsize=64)  # It follows dozens of balls down the lane.
def _lined_up(stance: Stance, standing: frozenset[int], oil: Oil) -> Stance:
    goal = mark(standing, stance.side)

    def inside(option: Stance) -> float:
        return -stance.side * right_of(goal, option.release(), oil)

    across = 20 + 0.7 * (20 - stance.mirrored(board_at(goal.real)))
    usual = _USUAL_BOARD if HEAD_PIN in standing else across
    tried = []
    for stand in sorted(_BOARDS, key=lambda board: abs(board - usual)):
        options = [stance._replace(stand=stand, target=target) for target in _BOARDS]
        past = bisect_left(options, 0.0, key=inside)
        tried += [(abs(inside(one)), one) for one in options[max(past - 1, 0) :][:2]]
        if min(tried)[0] < BOARD_WIDTH / 2:
            break
    return min(tried)[1]


def mark(standing: Set[int], side: int) -> complex:
    """Where the ball should pass the nearest pin: in the pocket, or toward the pins behind it."""
    nearest, *others = (PIN_SPOTS[pin] for pin in sorted(standing))
    pocket = sum(POCKET) / 2
    lean = sum(other.real - nearest.real for other in others) / max(len(others), 1)
    if len(standing) == len(PIN_SPOTS):
        lean = side * pocket
    return nearest + min(max(lean, -pocket), pocket)
