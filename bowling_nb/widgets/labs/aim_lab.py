"""The aim lab: sliders that lay the guide line over the true path."""

from collections.abc import Collection, Mapping, Sequence

from markupsafe import Markup

from bowling_nb import arcade
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import FULL_RACK
from bowling_nb.arcade.views import alley, throw
from bowling_nb.drawing.colours import PALE
from bowling_nb.drawing.html import note, table
from bowling_nb.drawing.scatter import Column
from bowling_nb.drawing.shapes import Line, Picture, Shape
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.controls import Slider, button, row
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.labs.instrument import Gauge, Handle, Instrument
from bowling_nb.widgets.labs.lab import Setting

_GHOST_GREY = "#3b425890"
_POWER_X, _POWER_FOOT, _POWER_HEIGHT = 24, 480, 200  # The track that its handle runs on.
_RULER_ERROR, _STOPWATCH_ERROR = 1, 1  # Standard deviations, in units and in ticks.


def aim_lab(
    aim: float = 0.2, power: float = 1.0, *, hide: Collection[str] = (), revealed: bool = True
) -> "AimLab":
    """Drag the aim and the power, and see where the guide line and the ball part company."""
    return AimLab(aim, power, hide, revealed)


class AimLab(Instrument):
    """The widget that `aim_lab` returns."""

    aim = Setting[float]()
    power = Setting[float]()

    columns = (
        Column("aim", "Aim", places=3),
        Column("power", "Power", places=3),
        Column("speed", "Forward speed", "units a tick"),
        Column("time", "Time to the pins", "ticks", 1),
        Column("drift", "Sideways drift", "units", 1),
        Column("true_x", "True x", "units", 1),
        Column("guide_x", "Guide x", "units", 1),
        Column("gap", "True x − guide x", "units", 1),
    )
    _first_plot = ("time", "drift")
    _transport = ("Roll", "Tick")

    def __init__(self, aim: float, power: float, hide: Collection[str], revealed: bool) -> None:
        self._sliders = (
            Slider("aim", "Aim", aim, -1, 1, 0.01),
            Slider("power", "Power", power, 0, 1, 0.01),
        )
        description = "The lane, with the guide line dashed and the true path solid."
        super().__init__((lane.WIDTH, lane.HEIGHT), description, self._sliders, hide, revealed)
        track = [(_POWER_X, _POWER_FOOT), (_POWER_X, _POWER_FOOT - _POWER_HEIGHT)]
        self._set_backdrop([*alley.alley(), Line(track, PALE, 4)])
        self._start()

    def _run(self, names: Collection[str]) -> None:
        self._roll = arcade.roll(self.aim, self.power)

    def _still(self, results: bool) -> Picture:
        roll = self._roll
        rack, ball = alley.rack(FULL_RACK), alley.ball(*roll.ball[0].tolist())
        if not results:
            return [alley.guide_line(roll.aim), rack, ball]
        return [
            *self._lines(),
            rack,
            throw.falling_pins(roll),
            throw.safe_aims(roll.power),
            ball,
            *throw.explained(roll),
        ]

    def _lines(self) -> list[Shape]:
        roll = self._roll
        return [
            *(path for _, path in self._kept),
            throw.untouched_path(roll.aim, roll.power),
            alley.true_path(roll),
            alley.guide_line(roll.aim),
        ]

    def _frames(self, suspense: bool) -> Sequence[Picture]:
        roll, crosses = self._roll, throw.falling_pins(self._roll)
        frames = alley.roll_frames(
            roll, [alley.guide_line(roll.aim)] if suspense else self._lines()
        )
        for tick, frame in enumerate(frames):
            frame += [*[crosses] * (not suspense), *throw.velocities(roll, tick)]
        return [*frames, self._still(results=True)] if suspense else frames

    def _do_keep(self, message: Message) -> None:
        name = f"aim {self.aim:g} at power {self.power:g}"
        self._keep(name, alley.true_path(self._roll, _GHOST_GREY))

    def _inputs(self) -> list[object]:
        kept = "; ".join(name for name, _ in self._kept)
        return [
            self._shown(*self._sliders),
            row(button("keep", "Keep this path"), button("clear", "Clear kept paths")),
            kept and note(f"Kept in grey: {kept}."),
        ]

    def _handles(self) -> list[Handle]:
        reach = lane.guide_x(1) - lane.guide_x(0)
        level = _POWER_FOOT - _POWER_HEIGHT * self.power
        return [
            Handle("aim", "aim", lane.guide_x(self.aim), lane.HEAD_PIN_Y, dx=reach),
            Handle("power", "power", _POWER_X, level, dy=-_POWER_HEIGHT),
        ]

    def _readings(self) -> tuple[str, Markup]:
        return _verdict(self._roll), _formulas(self.aim, self.power, "working" not in self.hide)

    def _measure(self, gauge: Gauge) -> Mapping[str, float]:
        aim, power = self.aim, self.power
        if abs(aim) > lane.max_safe_aim(power):
            raise BowlingError(
                "This ball is in the gutter before the pins, so there is nothing to measure. "
                "Try a smaller aim."
            )
        x, guide = gauge(lane.arrival_x(aim, power), _RULER_ERROR), lane.guide_x(aim)
        return {
            "aim": aim,
            "power": power,
            "speed": lane.forward_speed(power),
            "time": gauge(lane.ticks_to_head_pin(power), _STOPWATCH_ERROR),
            "drift": x - lane.start_x(aim),
            "true_x": x,
            "guide_x": guide,
            "gap": x - guide,
        }


def _formulas(aim: float, power: float, working: bool) -> Markup:
    bold, speed = Markup("<b>{:g}</b>"), lane.forward_speed(power)
    factor = bold.format(aim) if aim >= 0 else Markup("(<b>−{:g}</b>)").format(-aim)
    drift = lane.DRIFT_PER_AIM * (lane.START_Y - lane.HEAD_PIN_Y)
    reach = f"({lane.START_PER_AIM} + {drift:g} ÷ " + bold.format(speed) + ")"
    reach = reach.replace(" ", "\N{NO-BREAK SPACE}")  # A bracket that wraps misreads.
    from_centre = f"{lane.CENTRE_X:g} + " + factor + " × "
    sums = {
        "Speed": f"{lane.SLOWEST_SPEED} + {lane.SPEED_PER_POWER} × " + bold.format(power),
        "Guide x": from_centre + str(lane.START_PER_AIM + lane.LEAN_PER_AIM),
        "True x": from_centre + reach,
        "Safe aim": f"{lane.SAFE_OFFSET:g} ÷ " + reach + ", rounded down",
    }
    guide, true, safe = lane.guide_x(aim), lane.arrival_x(aim, power), lane.rounded_safe_aim(power)
    results = f"{speed:g}", f"{guide:.1f}", f"{true:.1f}", f"{safe:.2f}"
    rows = (
        (name, *[sum_] * working, Markup("=&nbsp;<b>{}</b>").format(result))
        for (name, sum_), result in zip(sums.items(), results, strict=True)
    )
    return table((), rows, "At the head pin’s row")


def _verdict(roll: arcade.Roll) -> str:
    gap = lane.arrival_x(roll.aim, roll.power) - lane.guide_x(roll.aim)
    beside = f"{abs(gap):.1f} {'right' if gap > 0 else 'left'} of the guide"
    if abs(roll.aim) > lane.max_safe_aim(roll.power):
        path = (
            f"The ball is in the gutter before the head pin’s row. "
            f"With no gutter, its line would be {beside}."
        )
    elif round(gap, 1) == 0:
        path = "The ball arrives on the guide line."
    else:
        path = f"The ball’s line is {beside}."
    if not roll.standing:
        return f"{path} It is a strike."
    if not roll.knocked:
        return f"{path} No pins fall."
    return f"{path} {roll.knocked} down, marked ×, and {len(roll.standing)} standing."
