"""The aim lab: sliders that lay the guide line over the true path."""

from collections import deque
from collections.abc import Collection

from bowling_nb import arcade
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import FULL_RACK
from bowling_nb.arcade.views import alley, throw
from bowling_nb.drawing.shapes import Line, Shape
from bowling_nb.drawing.tables import headed_row, html_table
from bowling_nb.widgets.base.controls import MESSAGES, Slider, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import Stage, surface, transport

_GHOSTS_KEPT = 6
_GHOST_GREY = "#3b425890"


def aim_lab(aim: float = 0.2, power: float = 1.0) -> "AimLab":
    """Drag the aim and the power, and see where the guide line and the ball part company."""
    return AimLab(aim, power)


class AimLab(Stage):
    """The widget that `aim_lab` returns."""

    def __init__(self, aim: float, power: float) -> None:
        self._aim = Slider("aim", "Aim", aim, -1, 1, 0.01)
        self._power = Slider("power", "Power", power, 0, 1, 0.01)
        self._ghosts: deque[tuple[str, Line]] = deque(maxlen=_GHOSTS_KEPT)
        description = "The lane, with the guide line dashed and the true path solid."
        markup = f"""
<div class="bn-columns">
  <div class="bn-scene">{surface(description)}</div>
  <div class="bn-side">
    {self._aim}{self._power}{MESSAGES}{slot("formulas")}{transport()}
    {row(button("keep", "Keep this path"), button("clear", "Clear kept paths"))}
    {slot("ghosts", "bn-note")}
  </div>
</div>"""
        super().__init__((lane.WIDTH, lane.HEIGHT), markup, (self._aim, self._power))
        self._set_backdrop(alley.alley())
        self._changed(())
        self._publish()

    def _changed(self, names: Collection[str]) -> None:
        self._roll = roll = arcade.roll(self._aim.value, self._power.value)
        self._show(
            [
                *self._lines(),
                alley.rack(FULL_RACK),
                throw.falling_pins(roll),
                throw.gap_measure(roll.aim, roll.power),
                throw.safe_aims(roll.power),
                throw.path_labels(roll),
                alley.ball(*roll.ball[0].tolist()),
            ]
        )

    def _lines(self) -> list[Shape]:
        roll = self._roll
        return [
            *(path for _, path in self._ghosts),
            throw.untouched_path(roll.aim, roll.power),
            alley.true_path(roll),
            alley.guide_line(roll.aim),
        ]

    def _do_film(self, message: Message) -> None:
        frames = alley.roll_frames(self._roll, under=self._lines())
        for tick, frame in enumerate(frames):
            frame += throw.velocities(self._roll, tick)
        self._load(frames, lane.TICKS_PER_SECOND, stop=0)

    def _do_keep(self, message: Message) -> None:
        roll = self._roll
        name = f"aim {roll.aim:g} at power {roll.power:g}"
        if name not in dict(self._ghosts):
            self._ghosts.append((name, alley.true_path(roll, _GHOST_GREY)))
        self._changed(())

    def _do_clear(self, message: Message) -> None:
        self._ghosts.clear()
        self._changed(())

    def _describe(self) -> Page:
        kept = "; ".join(name for name, _ in self._ghosts)
        return Page(
            slots={"formulas": _formulas(self._roll), "ghosts": kept and f"Kept in grey: {kept}."},
            status=_verdict(self._roll),
            disabled=() if self._ghosts else ["clear"],
        )


def _formulas(roll: arcade.Roll) -> str:
    aim, power, speed = roll.aim, roll.power, lane.forward_speed(roll.power)
    factor = f"<b>{aim:g}</b>" if aim >= 0 else f"(<b>−{-aim:g}</b>)"
    drift = lane.DRIFT_PER_AIM * (lane.START_Y - lane.HEAD_PIN_Y)
    reach = f"({lane.START_PER_AIM} + {drift:g} ÷ <b>{speed:g}</b>)"
    centre, guide_reach = f"{lane.CENTRE_X:g}", lane.START_PER_AIM + lane.LEAN_PER_AIM
    lines = [
        (
            "Speed",
            f"{lane.SLOWEST_SPEED} + {lane.SPEED_PER_POWER} × <b>{power:g}</b>",
            f"{speed:g}",
        ),
        ("Guide x", f"{centre} + {factor} × {guide_reach}", f"{lane.guide_x(aim):.1f}"),
        ("True x", f"{centre} + {factor} × {reach}", f"{lane.arrival_x(aim, power):.1f}"),
        ("Safe aim", f"{lane.SAFE_OFFSET:g} ÷ {reach}", f"{lane.max_safe_aim(power):.2f}"),
    ]
    rows = (headed_row(name, working, f"=&nbsp;<b>{value}</b>") for name, working, value in lines)
    return html_table("At the head pin’s row", (), rows)


def _verdict(roll: arcade.Roll) -> str:
    gap = lane.arrival_x(roll.aim, roll.power) - lane.guide_x(roll.aim)
    if abs(roll.aim) > lane.max_safe_aim(roll.power):
        path = "The ball is in the gutter before the head pin’s row."
    elif round(gap, 1) == 0:
        path = "The ball arrives on the guide line."
    else:
        path = f"The ball’s line is {abs(gap):.1f} {'right' if gap > 0 else 'left'} of the guide."
    if not roll.standing:
        return f"{path} It is a strike."
    if not roll.knocked:
        return f"{path} No pins fall."
    return f"{path} {roll.knocked} down, marked ×, and {len(roll.standing)} standing."
