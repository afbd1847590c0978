"""The ball's exact path over the oil.

Friction pushes against the slip, and the slip keeps its direction while it shrinks. So wherever
friction is constant the path is a parabola, and the whole path is a short chain of them.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bowling_nb.real_lane.equipment import GRAVITY, LANE_EDGE, LANE_LENGTH, LANE_WIDTH
from bowling_nb.real_lane.oil import Oil
from bowling_nb.real_lane.release import Ball

Outcome = Literal["pins", "gutter", "came back", "stalled"]

LONGEST_WAIT = 60.0  # Seconds. Nothing slows a rolling ball, so a crawl could last for ever.
_ROUNDING = 1e-12  # A slip this slow, in m/s, is none.


class Stretch(NamedTuple):
    """A part of the path with constant acceleration."""

    start: float
    duration: float
    ball: Ball  # At the start.
    friction: float
    acceleration: complex  # Zero once the ball rolls.

    @property
    def end(self) -> float:
        return self.start + self.duration

    @property
    def is_rolling(self) -> bool:
        return abs(self.ball.slip) <= _ROUNDING

    @property
    def last_ball(self) -> Ball:
        return self.after(self.duration)

    def after(self, seconds: float) -> Ball:
        """The ball, this long into the stretch."""
        ball, gain = self.ball, self.acceleration * seconds
        return Ball(
            ball.position + (ball.velocity + gain / 2) * seconds,
            ball.velocity + gain,
            ball.spin - gain / ball.inertia,  # The same force, acting on the rim.
            ball.mass,
            ball.inertia,
        )


def follow(ball: Ball, oil: Oil) -> tuple[list[Stretch], Outcome]:
    """Follow a ball from the foul line until it reaches the head pin's row, or cannot.

    The acceleration never changes direction, so the ball turns back at most once along each
    axis. It crosses no line of the grid more than twice, and the loop must end.
    """
    strips = len(oil.friction[0])
    # Strips are counted from the right, so these lines are measured leftward from that edge.
    across = [LANE_WIDTH * strip / strips for strip in range(strips + 1)]
    along = [0, *oil.ends, LANE_LENGTH]
    # The cell is counted, not looked up: on a line, rounding could put the ball on either side.
    strip, row = bisect_right(across, LANE_EDGE - ball.position.real) - 1, 0
    against_slip = -ball.slip / abs(ball.slip) if ball.slip else 0j
    stretches: list[Stretch] = []
    now = 0.0

    while 0 <= strip < strips and 0 <= row < len(oil.friction) and now < LONGEST_WAIT:
        friction = oil.friction[row][strip]
        grip = friction * GRAVITY if abs(ball.slip) > _ROUNDING else 0
        p, v, a = ball.position, ball.velocity, grip * against_slip
        to_roll = abs(ball.slip) / (grip * (1 + 1 / ball.inertia)) if grip else math.inf
        to_side, side = _leave(across[strip : strip + 2], LANE_EDGE - p.real, -v.real, -a.real)
        to_end, onward = _leave(along[row : row + 2], p.imag, v.imag, a.imag)
        duration = min(to_roll, to_side, to_end, LONGEST_WAIT - now)

        stretches.append(Stretch(now, duration, ball, friction, a))
        ball, now = stretches[-1].last_ball, stretches[-1].end
        if duration == to_roll:
            ball = replace(ball, spin=ball.velocity)
        elif duration == to_side:
            strip += side
        elif duration == to_end:
            row += onward
        else:
            break

    if not 0 <= strip < strips:
        return stretches, "gutter"
    return stretches, "came back" if row < 0 else "pins" if row == len(along) - 1 else "stalled"


def ball_at(stretches: Sequence[Stretch], time: float) -> Ball:
    """The ball at a time within the path."""
    stretch = stretches[max(0, bisect_right(stretches, time, key=lambda s: s.start) - 1)]
    return stretch.after(time - stretch.start)


def ball_reaching(stretches: Sequence[Stretch], distance: float) -> tuple[float, Ball]:
    """The time and the ball, when a path that gets this far down the lane first does so."""
    stretch = next(s for s in stretches if s.last_ball.position.imag >= distance)
    ball = stretch.ball
    seconds = _time_to(distance - ball.position.imag, ball.velocity.imag, stretch.acceleration.imag)
    seconds = min(seconds, stretch.duration)
    return stretch.start + seconds, stretch.after(seconds)


def _leave(
    lines: list[float], place: float, speed: float, acceleration: float
) -> tuple[float, int]:
    """When the ball leaves the gap between two lines, and whether by the first (-1) or last (1)."""
    return min(
        (_time_to(place - lines[0], -speed, -acceleration), -1),
        (_time_to(lines[1] - place, speed, acceleration), 1),
    )


def _time_to(gap: float, speed: float, acceleration: float) -> float:
    """When gap = speed t + acceleration t² / 2, with the ball going on through. Perhaps never."""
    gap = max(gap, 0)
    arrival_speed_squared = speed**2 + 2 * acceleration * gap
    if speed > 0 and arrival_speed_squared >= 0:
        return 2 * gap / (speed + math.sqrt(arrival_speed_squared))
    if acceleration > 0:
        return (math.sqrt(arrival_speed_squared) - speed) / acceleration
    return math.inf
