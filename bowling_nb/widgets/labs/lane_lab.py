"""The lane lab: a real ball's skid, hook and roll over oil, and what it does to the pins."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bowling_nb.drawing.tables import headed_row, html_table
from bowling_nb.real_lane import Oil, Release, Shot, throw
from bowling_nb.real_lane.equipment import FOOT, MILE_PER_HOUR, POUND
from bowling_nb.real_lane.oil import PATTERNS
from bowling_nb.real_lane.release import LIMITS
from bowling_nb.real_lane.views import real_alley, shot_view
from bowling_nb.widgets.base.controls import (
    MESSAGES,
    Choice,
    Control,
    Slider,
    Toggle,
    button,
    row,
    slot,
)
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import Stage, surface, transport

_GHOSTS_KEPT = 6
_SLIDERS = {  # For each field of a Release: the label, the range, the step and the unit.
    "board": ("Start board", 1, 39, 0.5, ""),
    "angle": ("Launch angle", -5, 5, 0.1, "°"),
    "speed": ("Speed", 2, 12, 0.1, "m/s"),
    "rpm": ("Spin", 0, 600, 5, "rpm"),
    "axis_rotation": ("Axis rotation", -90, 90, 1, "°"),
    "axis_tilt": ("Axis tilt", 0, 90, 1, "°"),
    "mass": ("Mass", 2.7, 7.26, 0.01, "kg"),
}
# Sliders that have a twin in bowlers' units: its unit, and that unit in SI.
_TWINS = {"speed": ("mph", MILE_PER_HOUR), "mass": ("lb", POUND)}
_OIL_NAMES = {
    "house": "House pattern",
    "flat": "Flat pattern",
    "short": "Short pattern",
    "long": "Long pattern",
    "dry": "Dry: no oil",
}
_NEVER_ARRIVES = {
    "came back": "The backspin wins: the ball comes back over the foul line.",
    "stalled": "The ball is so slow that it is still on its way after a minute.",
}


def lane_lab(release: Release | None = None, oil: str | Oil = "house") -> "LaneLab":
    """Change a real ball's release and the oil, and watch it skid, hook and roll into the pins."""
    return LaneLab(throw(release, oil))


class LaneLab(Stage):
    """The widget that `lane_lab` returns."""

    _styles = ("labs/real_lane.css",)

    def __init__(self, shot: Shot) -> None:
        self._shot = shot
        self._ghosts: deque[Shot] = deque(maxlen=_GHOSTS_KEPT)
        self._sliders = {name: _slider(name, getattr(shot.release, name)) for name in _SLIDERS}
        self._twins = {name: _twin(self._sliders[name]) for name in _TWINS}
        pattern = next((name for name, oil in PATTERNS.items() if oil is shot.oil), "custom")
        self._oils = PATTERNS | {pattern: shot.oil}
        names = _OIL_NAMES | {
            "custom": "Custom" if any(map(any, shot.oil.friction)) else "No friction"
        }
        self._oil = Choice("oil", "Oil", pattern, {name: names[name] for name in self._oils})
        self._bowlers_units = Toggle("bowlers_units", "Feet, mph and pounds", False)
        settings: list[Control[Any]] = [*self._sliders.values(), self._oil]
        self._first_values = {control.name: control.value for control in settings}
        controls = [*settings, *self._twins.values(), self._bowlers_units]
        super().__init__((shot_view.WIDTH, shot_view.HEIGHT), self._layout(), controls)
        self._changed(["oil"])
        self._publish()

    def _layout(self) -> str:
        sliders = "".join(
            f'<div class="bn-si">{slider}</div><div class="bn-bowlers">{self._twins[name]}</div>'
            if name in self._twins
            else str(slider)
            for name, slider in self._sliders.items()
        )
        description = (
            "The lane from above, with the ball's path marked skid, hook and roll. Beside it are "
            "the pins, and charts of speed and energy. The table gives the same figures."
        )
        keeping = button("keep", "Keep this path"), button("clear", "Clear kept paths")
        return f"""
<div class="bn-columns bn-lane-lab">
  <div class="bn-scene">{surface(description)}</div>
  <div class="bn-side">
    <div>{sliders}</div>{row(self._oil, self._bowlers_units)}
    {MESSAGES}{slot("figures")}{transport("Bowl", "Film")}
    {row(*keeping, button("reset", "Reset"))}
    <p class="bn-note">The lane is drawn squashed, so angles look bigger than they are. The dashed
      line is where the ball was pointed, and pins marked × fall. Board 17.5 is the pocket.</p>
  </div>
</div>"""

    def _changed(self, names: Collection[str]) -> None:
        for name, twin in self._twins.items():
            slider, size = self._sliders[name], _TWINS[name][1]
            if twin.name in names and name not in names:
                slider.value = _within(slider, round(twin.value * size, 2))
            else:
                twin.value = _within(twin, round(slider.value / size, 1))
        settings = {name: slider.value for name, slider in self._sliders.items()}
        self._shot = throw(replace(self._shot.release, **settings), self._oils[self._oil.value])
        units = self._bowlers_units.value
        if "oil" in names or "bowlers_units" in names:
            self._set_backdrop(shot_view.backdrop(self._shot.oil, units))
        self._show([*map(real_alley.ghost, self._ghosts), *shot_view.still(self._shot, units)])

    def _do_film(self, message: Message) -> None:
        ghosts = list(map(real_alley.ghost, self._ghosts))
        frames = shot_view.frames(self._shot, self._bowlers_units.value)
        self._load([[*ghosts, *frame] for frame in frames], shot_view.FRAMES_PER_SECOND, stop=0)

    def _do_keep(self, message: Message) -> None:
        shot = self._shot
        if not any(kept.release == shot.release and kept.oil is shot.oil for kept in self._ghosts):
            self._ghosts.append(shot)
        self._changed(())

    def _do_clear(self, message: Message) -> None:
        self._ghosts.clear()
        self._changed(())

    def _do_reset(self, message: Message) -> None:
        self._assign(self._first_values)
        self._changed(self._first_values)

    def _describe(self) -> Page:
        units = self._bowlers_units.value
        return Page(
            slots={"figures": _figures(self._shot, units)},
            status=_verdict(self._shot, units),
            disabled=() if self._ghosts else ["clear"],
        )


def _slider(name: str, value: float) -> Slider:
    """The usual range, or all that a Release allows if the caller's own value lies outside it."""
    label, low, high, step, unit = _SLIDERS[name]
    if not low <= value <= high:
        low, high, _ = LIMITS[name]
    return Slider(name, label, value, low, high, step, unit)


def _twin(slider: Slider) -> Slider:
    unit, size = _TWINS[slider.name]
    value, low, high = (round(si / size, 1) for si in (slider.value, slider.low, slider.high))
    return Slider(f"{slider.name}_in_{unit}", slider.label, value, low, high, 0.1, unit)


def _within(slider: Slider, value: float) -> float:
    return min(max(value, slider.low), slider.high)


def _distance(metres: float, bowlers_units: bool) -> str:
    return f"{metres / FOOT:.1f} ft" if bowlers_units else f"{metres:.2f} m"


def _figures(shot: Shot, bowlers_units: bool) -> str:
    unit, size = _TWINS["speed"] if bowlers_units else ("m/s", 1)
    first, last = (abs(complex(*shot.velocity[end])) / size for end in (0, -1))
    rolls = shot.rolls_from
    lines = {
        "Rolls from": "still slipping" if rolls is None else _distance(rolls, bowlers_units),
        "Speed": f"{first:.2f} → {last:.2f} {unit}",
        "Kinetic energy": f"{shot.energy[0]:.1f} → {shot.energy[-1]:.1f} J",
    }
    return html_table("From release to the end", (), map(headed_row, lines, lines.values()))


def _verdict(shot: Shot, bowlers_units: bool) -> str:
    if shot.gutter:
        side = "right" if shot.path[-1, 0] > 0 else "left"
        distance = _distance(shot.path[-1, 1], bowlers_units)
        return f"The ball drops into the {side} gutter after {distance}."
    if shot.entry_angle is None:
        return _NEVER_ARRIVES[shot.outcome]
    angle = round(shot.entry_angle, 1) + 0.0
    entry = f"Entry board {shot.entry_board:.1f}, entry angle {angle:.1f}°.".replace("-", "−")
    if not shot.standing:
        return f"{entry} It is a strike!"
    return f"{entry} {shot.knocked} down and {len(shot.standing)} standing."
