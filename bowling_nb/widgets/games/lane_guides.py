"""What the browser draws over the real lane: the ball in hand, and the lines of taps and swipes."""

from typing import NamedTuple

from markupsafe import Markup

from bowling_nb.drawing.svg import elements
from bowling_nb.real_lane import Release, bowler, swipe
from bowling_nb.real_lane.bowler import Stance
from bowling_nb.real_lane.equipment import BALL_RADIUS, BOARD_WIDTH, MILE_PER_HOUR
from bowling_nb.real_lane.swipe import Swipe
from bowling_nb.real_lane.views import solids
from bowling_nb.real_lane.views.broadcast import SIGHT, line_x
from bowling_nb.real_lane.views.perspective import AT_THE_LINE, on_screen, scale_at
from bowling_nb.widgets.games.two_taps import End, Meters

BOARDS = bowler.LOWEST_BOARD, bowler.HIGHEST_BOARD, bowler.BOARD_STEP

_AIM_PER_SECOND, _POWER_PER_SECOND = 3.0, 1.2
_SCALE = scale_at(0.0, AT_THE_LINE)
_TRACE_HEIGHT = 190

BALL = Markup('<g transform="translate(0 {:.1f}) scale({:.3f})">{}</g>').format(
    -_SCALE * BALL_RADIUS,
    _SCALE / solids.UNITS,
    elements([*solids.ball(on_the_boards=False), *solids.ball_marks(0)]),
)
LINES = Markup(
    '<path class="bn-wedge" d="M0 -3l-7 -13h14z"/><path class="bn-trace"/>'
    '<g class="bn-ghost"><path/><g><circle cy="-13" r="13"/>'
    '<path d="M0 -13v-22m-7 8l7 -8 7 8"/></g></g><polyline class="bn-trail"/>'
)
FINGER = Markup('<circle class="bn-finger" r="17"/>')


class Swiping(NamedTuple):
    """What swipe.js moves the ball and draws the ghost by, in the picture's units."""

    board: float  # Counted from the right.
    per_board: tuple[float, float]  # At the foul line, and at the ghost.
    ahead: float  # Where the ghost is for a swipe straight up.
    per_degree: float
    per_hook: float
    trace: str  # A swipe to copy, as an SVG path.
    boards: tuple[float, float, float] = BOARDS
    bows: tuple[float, float] = swipe.STRAIGHT_BOW, swipe.FULL_BOW
    shortest: float = swipe.SHORTEST
    taken_back: float = swipe.TAKEN_BACK


def swiping(board: float, to_copy: Swipe | None) -> Swiping:
    ahead, turned, hooked = (
        _seen(it.release(board), SIGHT)[0] for it in (Swipe(), Swipe(1), Swipe(hook=1))
    )
    x, y = _seen(Swipe().release(board), 0)
    points = to_copy.points(_TRACE_HEIGHT) if to_copy else []
    trace = "L".join(
        f"{x + right:.1f} {y - _SCALE * BALL_RADIUS - up:.1f}" for right, up, _ in points
    )
    per_board = -BOARD_WIDTH * _SCALE, -BOARD_WIDTH * scale_at(SIGHT, AT_THE_LINE)
    return Swiping(board, per_board, ahead, turned - ahead, hooked - ahead, trace and f"M{trace}")


def meters(stance: Stance, timed: bool, ready_prompt: str) -> Meters:
    far = _seen(stance.release(), SIGHT)
    return Meters(
        End(*_seen(stance.release(), 0), 0),
        End(*far, _seen(stance.release(aim=1), SIGHT)[0] - far[0]),
        _AIM_PER_SECOND,
        _POWER_PER_SECOND,
        timed,
        carry_on=False,  # There is coaching to read, and a stance to choose.
        ready_prompt=ready_prompt,
        aim_prompt="Tap when the line is on the ▼",
        aim_is="nudge",  # Aim is the slider's name.
        power_is="speed",
        reading=(bowler.SLOWEST / MILE_PER_HOUR, bowler.FASTEST / MILE_PER_HOUR, 1),
        red_zone=2,
    )


def _seen(release: Release, down: float) -> tuple[float, float]:
    """Where a release's straight line is drawn, this far down the lane."""
    return on_screen(line_x(release, down), down)
