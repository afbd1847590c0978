"""The lane lab: a real ball's skid, hook and roll over oil, and what it does to the pins."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from bowling_nb.drawing.html import join, note, tag
from bowling_nb.drawing.scatter import Column
from bowling_nb.drawing.shapes import Picture
from bowling_nb.pins import PINS, name_pins
from bowling_nb.real_lane import Oil, Release, Shot, rigid_bodies, throw
from bowling_nb.real_lane.equipment import BOARD_WIDTH, DRY, MILE_PER_HOUR, POUND
from bowling_nb.real_lane.oil import PATTERNS
from bowling_nb.real_lane.release import LIMITS
from bowling_nb.real_lane.views import close_up, real_alley, shot_view
from bowling_nb.widgets.base.controls import Choice, Control, Slider, Toggle, button, row
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.labs import lane_readings
from bowling_nb.widgets.labs.instrument import Gauge, Handle, Instrument
from bowling_nb.widgets.labs.lab import Setting

_POINTER = 4.5  # How far down the lane the handle of the launch angle is, in metres.
_OIL_ENDS = 6, 18  # The nearest and the farthest that the oil's end can be moved to.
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
_RACKS = (PINS, [10], [7], [5], [2, 8], [3, 10], [5, 7], [7, 10], [1, 2, 4], [2, 4, 5, 8])
_NOTE = note(
    "The lane is squashed, so angles look bigger. The dashed line is where the ball was pointed. "
    "Pins marked × fall. Board 17.5 is the pocket."
)
# Standard deviations, in m/s, metres, seconds, boards and degrees.
_SPEED_ERROR, _TAPE_ERROR, _CLOCK_ERROR, _BOARD_ERROR, _ANGLE_ERROR = 0.05, 0.15, 0.03, 0.3, 0.1


def lane_lab(
    release: Release | None = None,
    oil: str | Oil = "house",
    standing: Iterable[int] | None = None,
    *,
    hide: Collection[str] = (),
    revealed: bool = False,
) -> "LaneLab":
    """Change a real ball's release and the oil, and watch it skid, hook and roll into the pins."""
    return LaneLab(throw(release, oil, standing), hide, revealed)


class LaneLab(Instrument):
    """The widget that `lane_lab` returns."""

    release = Setting[Release]()
    oil = Setting[str | Oil]()
    standing = Setting[frozenset[int]]()
    close_up = Setting[bool]()

    columns = (
        *(
            Column(name, label, unit, 2 if step < 1 else 0)
            for name, (label, _, _, step, unit) in _SLIDERS.items()
        ),
        Column("oil", "Oil", places=None),
        Column("rolls_from", "Rolls from", "m"),
        Column("slip_time", "Time slipping", "s"),
        Column("rolling_speed", "Rolling speed", "m/s"),
        Column("entry_board", "Entry board", places=1),
        Column("entry_angle", "Entry angle", "°", 1),
        Column("standing", "Pins standing before", places=None),
        Column("pins", "Pins down", places=0),
    )
    _first_plot = ("speed", "rolling_speed")
    _transport = ("Bowl", "Film")

    def __init__(self, shot: Shot, hide: Collection[str], revealed: bool) -> None:
        self._first = shot
        self._oils = dict(PATTERNS)
        self._racks = {name_pins(pins): frozenset(pins) for pins in _RACKS}
        self._bowlers_units = Toggle("bowlers_units", "Feet, mph and pounds", False)
        self._close_up = Toggle("close_up", "Close-up", False)
        description = (
            "The lane from above, with the ball's path marked skid, hook and roll, the pins, and "
            "charts of speed and energy; or a close-up of the slip. The table gives the figures."
        )
        controls = [*self._controls_for(shot), self._bowlers_units, self._close_up]
        super().__init__((shot_view.WIDTH, shot_view.HEIGHT), description, controls, hide, revealed)
        self._start()

    def _controls_for(self, shot: Shot) -> list[Control[Any]]:
        """Controls that hold this shot, however far from the usual it is."""
        self._shot = shot
        self._sliders = {name: _slider(name, getattr(shot.release, name)) for name in _SLIDERS}
        self._twins = {name: _twin(self._sliders[name]) for name in _TWINS}
        pattern = next((name for name, oil in PATTERNS.items() if oil is shot.oil), "custom")
        self._oils[pattern] = shot.oil
        names = {
            name: _OIL_NAMES.get(name)
            or ("Custom" if any(map(any, oil.friction)) else "No friction")
            for name, oil in self._oils.items()
        }
        self._oil = Choice("oil", "Oil", pattern, names)
        self._racks[name_pins(shot.rack)] = shot.rack
        racks = {name: name for name in self._racks} | {name_pins(PINS): "All ten"}
        self._rack = Choice("standing", "Pins", name_pins(shot.rack), racks)
        end = _oil_end(shot.oil) or _OIL_ENDS[0]
        self._oil_end = Slider("oil_end", "Oil ends", end, *_OIL_ENDS, 0.1, "m")
        sliders = [*self._sliders.values(), *self._twins.values()]
        return [*sliders, self._oil, self._oil_end, self._rack]

    def _take(self, shot: Shot) -> None:
        self._controls |= {control.name: control for control in self._controls_for(shot)}
        self._changed(["oil"])

    @property
    def _oil_name(self) -> str:
        return self._oil.value if self._shot.oil is self._oils[self._oil.value] else "custom"

    def _read(self, name: str) -> object:
        if name == "oil" and self._oil_name == "custom":
            return self._shot.oil
        if name == "standing":
            return self._shot.rack
        return self._shot.release if name == "release" else super()._read(name)

    def _write(self, name: str, value: Any) -> None:
        shot: dict[str, Any] = {"release": self.release, "oil": self.oil, "standing": self.standing}
        if name in shot:
            self._take(throw(**shot | {name: value}))
        else:
            super()._write(name, value)

    def _run(self, names: Collection[str]) -> None:
        for name, twin in self._twins.items():
            slider, size = self._sliders[name], _TWINS[name][1]
            if twin.name in names and name not in names:
                slider.value = _within(slider, round(twin.value * size, 4))
            elif name in names:
                twin.value = _within(twin, round(slider.value / size, 1))
        settings = {name: slider.value for name, slider in self._sliders.items()}
        release = replace(self._shot.release, **settings)
        pattern = self._oils[self._oil.value]
        if "oil" in names and "oil_end" not in names:
            self._oil_end.value = _oil_end(pattern) or _OIL_ENDS[0]
        oil = _ending_at(pattern, self._oil_end.value)
        self._shot = throw(release, oil, self._racks[self._rack.value])
        if {"oil", "oil_end", "bowlers_units", "close_up"} & set(names):
            from_above = shot_view.backdrop(oil, self._bowlers_units.value)
            self._set_backdrop(close_up.BACKDROP if self.close_up else from_above)

    def _still(self, results: bool) -> Picture:
        if self.close_up:
            return close_up.frames(self._shot, slice(-1, None) if results else slice(1))[0]
        if not results:
            return shot_view.ready(self._shot, self._bowlers_units.value)
        ghosts = [path for _, path in self._kept]
        return [*ghosts, *shot_view.still(self._shot, self._bowlers_units.value)]

    def _frames(self, suspense: bool) -> Sequence[Picture]:
        if self.close_up:
            return close_up.frames(self._shot)
        ghosts = [] if suspense else [path for _, path in self._kept]
        frames = shot_view.frames(self._shot, self._bowlers_units.value, suspense)
        return [[*ghosts, *frame] for frame in frames]

    def _do_keep(self, message: Message) -> None:
        self._keep((self._shot.release, self._shot.oil), real_alley.ghost(self._shot))

    def _do_reset(self, message: Message) -> None:
        self._take(self._first)

    def _inputs(self) -> list[object]:
        sliders = self._sliders | (self._twins if self._bowlers_units.value else {})
        if self._can_move_oil:
            sliders["oil_end"] = self._oil_end
        shown = tag("div", self._shown(*sliders.values()))
        is_moved = self._can_move_oil and self._oil_name != self._oil.value
        moved = note(f"The oil is changed to end at {self._oil_end.value:g} m.") if is_moved else ""
        return [shown, row(self._shown(self._oil, self._rack, self._close_up)), moved]

    def _still_is_end(self) -> bool:
        return self.close_up

    @property
    def _can_move_oil(self) -> bool:
        return "oil" not in self.hide and _oil_end(self._oils[self._oil.value]) is not None

    def _handles(self) -> list[Handle]:
        if self.close_up:
            return []
        place, start = real_alley.place, float(self._shot.path[0, 0])
        across, along = place(1, 0)[0] - place(0, 0)[0], place(0, 1)[1] - place(0, 0)[1]
        pointed = start + _POINTER * math.tan(math.radians(self.release.angle))
        handles = [
            Handle("board", "move", *place(start, 0), dx=-across * BOARD_WIDTH),
            Handle("angle", "aim", *place(pointed, _POINTER), dx=across * math.radians(_POINTER)),
        ]
        if self._can_move_oil:
            handles.append(Handle("oil_end", "oil", *place(-0.45, self._oil_end.value), dy=along))
        return handles

    def _readings(self) -> tuple[str, Markup]:
        units = self._bowlers_units.value
        if self.close_up:
            return lane_readings.slip_verdict(self._shot), lane_readings.slip_figures(self._shot)
        keeping = row(
            button("keep", "Keep this path"),
            button("clear", "Clear kept paths"),
            button("reset", "Reset"),
        )
        parts = [
            lane_readings.figures(self._shot, units, "working" not in self.hide),
            self._shown(self._bowlers_units),
            keeping,
            _NOTE,
        ]
        return lane_readings.verdict(self._shot, units), join(parts)

    def _measure(self, gauge: Gauge) -> Mapping[str, float | str | None]:
        def read(true: float | None, error: float) -> float | None:
            return None if true is None else gauge(true, error)

        shot = self._shot
        rolling = next((stretch for stretch in shot.stretches if stretch.is_rolling), None)
        return {
            **{name: slider.value for name, slider in self._sliders.items()},
            "oil": self._oil_name,
            "rolls_from": read(shot.rolls_from, _TAPE_ERROR),
            "slip_time": read(rolling.start if rolling else None, _CLOCK_ERROR),
            "rolling_speed": read(abs(rolling.ball.velocity) if rolling else None, _SPEED_ERROR),
            "entry_board": read(shot.entry_board, _BOARD_ERROR),
            "entry_angle": read(shot.entry_angle, _ANGLE_ERROR),
            # A spreadsheet would read 7-10 as a date.
            "standing": ", ".join(map(str, sorted(shot.rack))),
            "pins": None if rigid_bodies.missing() else shot.knocked,
        }


def _slider(name: str, value: float) -> Slider:
    """The usual range, or all that a Release allows if the caller's own value lies outside it."""
    label, low, high, step, unit = _SLIDERS[name]
    if not low <= value <= high:
        low, high, _ = LIMITS[name]
    return Slider(name, label, value, low, high, step, unit)


def _oil_end(oil: Oil) -> float | None:
    """Where the dry wood begins, if the slider can say so."""
    end = round(oil.ends[-1], 1) if oil.ends and min(oil.friction[-1]) >= DRY else 0
    return end if _OIL_ENDS[0] <= end <= _OIL_ENDS[1] else None


@lru_cache(maxsize=8)
def _ending_at(oil: Oil, end: float) -> Oil:
    """The same pattern, made longer or shorter."""
    if _oil_end(oil) in (None, end):
        return oil
    return Oil(oil.friction, [row * end / oil.ends[-1] for row in oil.ends])


def _twin(slider: Slider) -> Slider:
    unit, size = _TWINS[slider.name]
    value, low, high = (round(si / size, 1) for si in (slider.value, slider.low, slider.high))
    return Slider(f"{slider.name}_in_{unit}", slider.label, value, low, high, 0.1, unit)


def _within(slider: Slider, value: float) -> float:
    return min(max(value, slider.low), slider.high)
