"""What the real lane's game says about a ball, and how it sounds."""

from markupsafe import Markup

from bowling_nb.drawing.html import tag
from bowling_nb.real_lane import Shot
from bowling_nb.real_lane.bowler import Stance
from bowling_nb.real_lane.equipment import MILE_PER_HOUR
from bowling_nb.real_lane.leaves import name_leave
from bowling_nb.real_lane.views.broadcast import Footage
from bowling_nb.scoring import Scorecard
from bowling_nb.widgets.games.sound import Cue, Sound
from bowling_nb.words import counted

_LOUDEST_HIT = 8  # m/s.
_QUIETEST_HIT = 0.3

FIRST_VISIT = Markup(
    "<b>Drag</b> the ball sideways. <b>Swipe</b> up to bowl.<br><b>Curve</b> the swipe to hook."
)
TIMED_KEYS = "Press Space, stop the line on the gold mark, then stop the bar half-way."
UNTIMED_KEYS = (
    "Set Stand, Aim and Ball. On the lane, press Space three times: to start, to set the line "
    "and to set the speed. The arrow keys change both."
)
HELP_ENDS = Markup(
    "<span>Next game you line yourself up, unless you tick “Line up for me” in the menu.</span>"
)
HOW_TO_PLAY = Markup("""
<ol>
  <li><b>Drag</b> the ball sideways to a board.</li>
  <li><b>Swipe</b> it up the lane, and let go. A quicker swipe is a faster ball.</li>
  <li><b>Curve</b> the swipe, out and back, to make the ball hook.</li>
</ol>
<p>To take a swipe back, draw it down again. Strikes come from the <b>pocket</b>, just beside the
  head pin, and a hook finds more of them. While <b>Line up for me</b> is on in the menu, a gold
  line shows a swipe to copy.</p>
<p><b>By keyboard:</b> press Space for your first ball, and the game is one of two taps. Stop the
  line on the ▼, and then stop the bar. The sliders set where you stand and aim.</p>""")


def figures(shot: Shot, stance: Stance) -> list[tuple[str, str]]:
    """The ball's speed, and its entry as this bowler counts boards and angles."""
    found = [("Speed", f"{shot.release.speed / MILE_PER_HOUR:.1f} mph")]
    if shot.entry_board is not None and shot.entry_angle is not None:
        angle = round(stance.side * shot.entry_angle, 1) + 0.0
        found += [("Entry board", f"{stance.mirrored(shot.entry_board):.1f}")]
        found += [("Entry angle", f"{angle:.1f}°")]
    return found


def readout(shot: Shot, standing: frozenset[int], stance: Stance, coaching: str) -> Markup:
    """The figures, the leave and the coaching, to lay over the lane. The status has them too."""
    left = [("Leave", name_leave(standing))] if standing and standing != shot.rack else []
    cells = (tag("span", tag("small", name), it) for name, it in figures(shot, stance) + left)
    return tag("div", tag("p.bn-coach", coaching), tag("div.bn-figures", *cells), aria_hidden=True)


def last_ball(shot: Shot, standing: frozenset[int], stance: Stance, cheer: str) -> str:
    """A ball in two sentences. `cheer` is for one that leaves nothing."""
    if not standing:
        outcome = cheer
    elif shot.gutter:
        outcome = "Gutter ball."
    else:
        fell = counted(len(shot.rack - standing), "pin") if standing != shot.rack else "No pins"
        outcome = f"{fell} down, leaving the {name_leave(standing)}."
    numbers = ", ".join(f"{name.lower()} {value}" for name, value in figures(shot, stance))
    return f"{outcome} {numbers.capitalize()}."


def tally(card: Scorecard) -> str:
    """A game's strikes and spares."""
    return f"{counted(card.marks.count('X'), 'strike')}, {counted(card.marks.count('/'), 'spare')}"


def cues(shot: Shot, footage: Footage) -> list[Cue]:
    """The roll, and each hit as loud as it was hard."""
    on_the_lane = footage.frame_at(shot.times[-1])
    heard = [Cue(0, "roll", min(shot.release.speed / 9, 1), max(on_the_lane, 1))]
    if shot.gutter:
        heard += [Cue(on_the_lane, "gutter", 1, footage.settled), Cue(footage.settled, "thud", 0.6)]
    if action := shot.action:
        for hit in action.hits:
            sound: Sound = "thud" if isinstance(hit.second, str) else "pin" if hit.first else "ball"
            frame = footage.frame_at(action.start + hit.time)
            if hit.speed > _QUIETEST_HIT and frame < len(footage.frames):
                heard.append(Cue(frame, sound, round(min(hit.speed / _LOUDEST_HIT, 1), 2)))
    return heard
