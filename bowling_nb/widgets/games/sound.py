"""Cues: which sound belongs to which frame of a film. sound.js makes the sounds."""

from typing import Literal, NamedTuple

from markupsafe import Markup

from bowling_nb.widgets.games.scoreboard import Shout

Sound = Literal["roll", "gutter", "ball", "pin", "thud", "card", "strike", "spare"]

SOUND_SWITCH = Markup(
    '<label class="bn-toggle"><input type="checkbox" data-sound><span>Sound</span></label>'
)


class Cue(NamedTuple):
    frame: int
    sound: Sound
    loudness: float = 1  # From 0 to 1.
    until: int = 0  # The frame on which a roll or a gutter falls silent.


def fanfare(shout: Shout, frame: int) -> list[Cue]:
    """A few notes, for a ball that cleared the rack."""
    return [Cue(frame, shout.kind)] if shout.kind in ("strike", "spare") else []
