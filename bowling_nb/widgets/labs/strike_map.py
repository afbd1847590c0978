"""The strike map: what every aim and power does, for a perfect hand or a shaky one."""

from collections.abc import Collection

from markupsafe import Markup

from bowling_nb import arcade
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import FULL_RACK
from bowling_nb.arcade.throw_map import ThrowMap, throw_map
from bowling_nb.arcade.timing import BAR, MARKER
from bowling_nb.arcade.views import strike_map as picture
from bowling_nb.drawing.html import table
from bowling_nb.errors import BowlingError, check_number, quote
from bowling_nb.pins import name_pins
from bowling_nb.scoring.views.distributions import percent
from bowling_nb.widgets.base.controls import MESSAGES, Slider, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import Stage, surface, transport
from bowling_nb.widgets.labs.lab import Lab, Setting, bench
from bowling_nb.words import plural

_SHAKIEST = 400  # Milliseconds.
_MOST_NAMED = 4  # A longer list of pins is harder to read than its count.


def strike_map(
    aim: float = 0.1,
    power: float = 0.5,
    timing_error: float = 0,
    after: tuple[float, float] | None = None,
) -> "StrikeMap":
    """A map of the pins that every throw fells. Click a point to watch that throw.

    `timing_error` is in milliseconds. With a first ball's (aim, power) as `after`, it opens on the
    map of the second ball.
    """
    return StrikeMap(aim, power, timing_error, after)


class StrikeMap(Lab, Stage):
    """The widget that `strike_map` returns."""

    aim = Setting[float]()
    power = Setting[float]()
    timing_error = Setting[float]()
    after = Setting[tuple[float, float] | None]()

    _script = "labs/strike_map.js"

    def __init__(
        self, aim: float, power: float, timing_error: float, after: tuple[float, float] | None
    ) -> None:
        self._aim = Slider("aim", "Aim", aim, -1, 1, 0.01)
        self._power = Slider("power", "Power", power, 0, 1, 0.01)
        self._error = Slider("timing_error", "Timing error", timing_error, 0, _SHAKIEST, 5, "ms")
        self._first = None if after is None else _first_ball(after)
        self._mapped: ThrowMap | None = None
        description = (
            "A map of the pins felled by each aim and power, under the lane. "
            "Arrow keys choose a throw, and Enter rolls it."
        )
        buttons = row(button("best", "Try the best throw"), slot("ball"))
        markup = bench(
            "strikemap",
            surface(description),
            [transport(), self._aim, self._power, self._error, buttons, slot("hand", "bn-note")],
            [MESSAGES, slot("table"), slot("best")],
        )
        super().__init__(picture.SIZE, markup, (self._aim, self._power, self._error))
        self._changed(())
        self._publish()

    def _read(self, name: str) -> object:
        if name == "after":
            return (self._first.aim, self._first.power) if self._first else None
        return super()._read(name)

    def _write(self, name: str, value: object) -> None:
        if name == "after":
            self._first = None if value is None else _first_ball(value)
            self._changed(())
        else:
            super()._write(name, value)

    @property
    def _map(self) -> ThrowMap:
        return throw_map(self._first.rack if self._first else FULL_RACK, self._error.value)

    def _aim_up(self) -> None:
        throws = self._map
        if throws is not self._mapped:
            self._set_backdrop(picture.backdrop(throws))
            self._mapped, self._best_explained = throws, _why_best(throws)
        self._roll = arcade.roll(self._aim.value, self._power.value, throws.rack)
        ball = "Second ball" if self._first else "First ball"
        shown = (
            f"average pins, {self._error.value:g} ms error" if self._error.value else "pins down"
        )
        self._marks = picture.marks(throws, self._roll, f"{ball}: {shown}")

    def _changed(self, names: Collection[str]) -> None:
        self._aim_up()
        self._show([*picture.preview(self._roll, self._map.rack), self._marks])

    def _load_roll(self, play: bool) -> None:
        frames = [[*frame, self._marks] for frame in picture.film(self._roll)]
        self._load(frames, lane.TICKS_PER_SECOND, play=play, stop=-1 if play else 0)

    def _watch(self, aim: float, power: float) -> None:
        self._aim.value, self._power.value = aim, power
        self._aim_up()
        self._load_roll(play=True)

    def _do_film(self, message: Message) -> None:
        self._load_roll(play=False)

    def _do_point(self, message: Message) -> None:
        # A click on the very edge can land a fraction outside the picture.
        x = check_number("x", message.get("x"), -picture.WIDTH, 2 * picture.WIDTH)
        y = check_number("y", message.get("y"), -picture.HEIGHT, 2 * picture.HEIGHT)
        self._watch(*picture.throw_at(x, y) or (self._aim.value, self._power.value))

    def _do_best(self, message: Message) -> None:
        self._watch(*self._map.best)

    def _do_second(self, message: Message) -> None:
        if self._first is None:
            self._first = _first_ball((self._aim.value, self._power.value))
            self._changed(())

    def _do_first(self, message: Message) -> None:
        if self._first is not None:
            self._aim.value, self._power.value = self._first.aim, self._first.power
            self._first = None
            self._changed(())

    def _describe(self) -> Page:
        if self._first:
            ball = button("first", "Back to the first ball")
        else:
            ball = button("second", "Map the second ball")
        return Page(
            slots={
                "table": self._table(),
                "hand": self._hand(),
                "best": self._best_explained,
                "ball": ball,
            },
            status=self._outcome(),
            disabled=() if self._roll.standing else ["second"],
        )

    def _outcome(self) -> str:
        roll, first = self._roll, self._first
        leftovers = sum(fall.cause == "leftover" for fall in roll.falls)
        if not roll.standing:
            result = "a spare" if first else "a strike"
        elif roll.knocked:
            result = f"{roll.knocked} down, leaving {_named(roll.standing)}"
        else:
            result = "a gutter ball" if roll.gutter else "a miss"
        words = f"Aim {roll.aim:g} at power {roll.power:g}: {result}."
        if first:
            ticks = f"This roll lasts {len(roll.ball) - 1} ticks."
            words = f"The first ball left {_named(first.standing)}. {ticks} {words}"
        return f"{words} Leftover pins toppled {leftovers}." if leftovers else words

    def _table(self) -> Markup:
        throws, best, roll = self._map, self._map.best, self._roll
        if throws.timing_error:
            yours = throws.at(roll.aim, roll.power)
        else:  # A typed throw may lie between the map's points.
            yours = roll.knocked, not roll.standing
        names = ("Aim", "Power", "Average pins", "Spares" if self._first else "Strikes")
        columns = _column(roll.aim, roll.power, *yours), _column(*best, *throws.at(*best))
        return table(("Throw", "Yours", "Best"), zip(names, *columns, strict=True))

    def _hand(self) -> str:
        error = self._error.value
        if not error:
            return "Click the map to watch a throw. Add a timing error to map a shaky hand."
        return (
            f"About two taps in three are within {error:g} ms of the right moment. In that time "
            f"the aim moves {error * MARKER.per_ms:.2f} and the power {error * BAR.per_ms:.2f}. "
            "The lane shows the throw with no error."
        )


def _why_best(throws: ThrowMap) -> str:
    falls = arcade.roll(*throws.best, throws.rack).falls
    if not falls or any(fall.cause != "leftover" for fall in falls):
        return ""
    return (
        "The best throw touches no pin. Leftover pins do the work: those that the first ball "
        "felled are still sliding, and they slide on while the second ball rolls."
    )


def _column(aim: float, power: float, pins: float, cleared: float) -> tuple[str, ...]:
    return f"{aim:g}", f"{power:g}", f"{pins:.1f}", percent(cleared)


def _named(pins: frozenset[int]) -> str:
    if len(pins) > _MOST_NAMED:
        return f"{len(pins)} pins"
    return f"{plural('pin', len(pins))} {name_pins(pins)}"


def _first_ball(throw: object) -> arcade.Roll:
    if not isinstance(throw, (tuple, list)) or len(throw) != 2:
        raise BowlingError(f"after must be a first ball’s (aim, power), not {quote(throw)}.")
    roll = arcade.roll(*throw)
    if not roll.standing:
        raise BowlingError("That first ball is a strike, so there is no second ball to map.")
    return roll
