"""The collision lab: one ball, one pin, and the accounts of momentum and energy."""

from collections.abc import Collection, Mapping, Sequence

from markupsafe import Markup

from bowling_nb.drawing.html import each, headed_row, table_of_rows
from bowling_nb.drawing.scatter import Column
from bowling_nb.drawing.shapes import Picture
from bowling_nb.lessons.collisions import collision
from bowling_nb.lessons.collisions.hit import Hit, Motion, Pair, arcade_hit, real_hit
from bowling_nb.real_lane.equipment import BALL_ON_PIN, PIN_MASS, USUAL_BALL
from bowling_nb.widgets.base.controls import Slider, Toggle, button, row
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.labs.instrument import Gauge, Handle, Instrument
from bowling_nb.widgets.labs.lab import Setting

_SPEED_ERROR = 0.1  # A standard deviation, in m/s.
_WIDEST_OFFSET = 0.165  # Any further, and the ball would all but miss.


def collision_lab(
    ball_mass: float = USUAL_BALL,
    pin_mass: float = PIN_MASS,
    speed: float = 8.0,
    restitution: float = BALL_ON_PIN,
    offset: float = 0.0,
    arcade: bool = False,
    *,
    hide: Collection[str] = (),
    revealed: bool = False,
) -> "CollisionLab":
    """Hit one pin, by Newton's laws or by the arcade rule, and see where the momentum goes."""
    sliders = (
        Slider("ball_mass", "Ball mass", ball_mass, 0.5, 10, 0.1, "kg"),
        Slider("pin_mass", "Pin mass", pin_mass, 0.5, 10, 0.1, "kg"),
        Slider("speed", "Speed", speed, 1, 10, 0.1, "m/s"),
        Slider("restitution", "Restitution", restitution, 0, 1, 0.01),
        Slider("offset", "Offset", offset, -_WIDEST_OFFSET, _WIDEST_OFFSET, 0.005, "m"),
    )
    return CollisionLab(sliders, Toggle("arcade", "Use the arcade rule", arcade), hide, revealed)


class CollisionLab(Instrument):
    """The widget that `collision_lab` returns."""

    ball_mass = Setting[float]()
    pin_mass = Setting[float]()
    speed = Setting[float]()
    restitution = Setting[float]()
    offset = Setting[float]()
    arcade = Setting[bool]()

    columns = (
        Column("ball_mass", "Ball mass", "kg"),
        Column("pin_mass", "Pin mass", "kg", 3),
        Column("speed", "Ball before", "m/s"),
        Column("ball_after", "Ball after, forward", "m/s"),
        Column("pin_after", "Pin after, forward", "m/s"),
        Column("ball_speed_after", "Ball’s speed after", "m/s"),
        Column("pin_speed_after", "Pin’s speed after", "m/s"),
        Column("momentum_before", "Momentum before", "kg m/s"),
        Column("momentum_after", "Momentum after, forward", "kg m/s"),
        Column("parting_speed", "Parting speed", "m/s"),
        Column("energy_before", "Energy before", "J", 1),
        Column("energy_after", "Energy after", "J", 1),
        Column("restitution", "Restitution"),
        Column("offset", "Offset", "m", 3),
        Column("arcade", "Arcade rule", places=None),
    )
    _first_plot = ("momentum_before", "momentum_after")
    _transport = ("Play", "Film")

    def __init__(
        self, sliders: Sequence[Slider], arcade: Toggle, hide: Collection[str], revealed: bool
    ) -> None:
        self._sliders, self._arcade = sliders, arcade
        controls: list[Slider | Toggle] = [*sliders, arcade]
        self._first_values = {control.name: control.value for control in controls}
        description = (
            "A ball hits a pin, with arrows for their velocities. Below are the momentum and the "
            "energy, before and after. The table gives the same figures."
        )
        super().__init__((collision.WIDTH, collision.HEIGHT), description, controls, hide, revealed)
        self._set_backdrop(collision.backdrop())
        self._start()

    def _run(self, names: Collection[str]) -> None:
        bodies = self.ball_mass, self.pin_mass, self.speed
        if self.arcade:
            self._hit = arcade_hit(*bodies, self.offset)
        else:
            self._hit = real_hit(*bodies, self.restitution, self.offset)

    def _still(self, results: bool) -> Picture:
        boards = collision.still(self._hit) if results else collision.approach(self._hit)
        if "working" in self.hide:
            return boards
        return [*boards, collision.accounts(self._hit, 1 if results else 0)]

    def _still_is_end(self) -> bool:
        return True

    def _frames(self, suspense: bool) -> Sequence[Picture]:
        return [*collision.frames(self._hit, "working" not in self.hide), self._still(True)]

    def _handles(self) -> list[Handle]:
        tip, ball = collision.grips(self._hit)
        return [Handle("speed", "speed", *tip), Handle("offset", "move", *ball)]

    def _do_reset(self, message: Message) -> None:
        self._do_set({"values": self._first_values})

    def _inputs(self) -> list[object]:
        return [
            self._shown(*self._sliders),
            row(self._shown(self._arcade), button("reset", "Reset")),
            Markup("<i data-boards-only hidden></i>") if "working" in self.hide else "",
        ]

    def _disabled(self) -> list[str]:
        return ["restitution"] if self.arcade else []

    def _readings(self) -> tuple[str, Markup]:
        if "working" in self.hide:
            ball, pin = (_figure(body.velocity.imag, False) for body in self._hit.after)
            said = f"After the hit, the ball goes forward at {ball} m/s and the pin at {pin} m/s."
            return said, Markup()
        return _verdict(self._hit), _accounts(self._hit)

    def _measure(self, gauge: Gauge) -> Mapping[str, float | str | None]:
        """The gauge reads velocities down the lane, and the rest is worked out from those."""

        def read(body: Motion) -> complex:
            forward = gauge(body.velocity.imag, _SPEED_ERROR)
            # Rounding is a measuring error too.
            return complex(body.velocity.real, round(forward, 2)) if noisy else body.velocity

        hit, noisy = self._hit, self.measuring_error
        before = hit.before.moving_at(read(hit.before.ball), 0)
        after = hit.after.moving_at(*map(read, hit.after))
        return {
            "ball_mass": self.ball_mass,
            "pin_mass": self.pin_mass,
            "speed": before.ball.velocity.imag,
            "ball_after": after.ball.velocity.imag,
            "pin_after": after.pin.velocity.imag,
            "ball_speed_after": abs(after.ball.velocity),
            "pin_speed_after": abs(after.pin.velocity),
            "momentum_before": before.momentum.imag,
            "momentum_after": after.momentum.imag,
            "parting_speed": ((after.pin.velocity - after.ball.velocity) / hit.normal).real,
            "energy_before": before.energy,
            "energy_after": after.energy,
            "restitution": None if self.arcade else self.restitution,
            "offset": self.offset,
            "arcade": "yes" if self.arcade else "no",
        }


def _accounts(hit: Hit) -> Markup:
    def figures(body: Motion | Pair) -> list[float]:
        forward, sideways = body.momentum.imag, body.momentum.real
        return [forward, sideways, body.energy] if hit.normal.real else [forward, body.energy]

    bodies: dict[str, Motion | Pair] = {
        "Ball before": hit.before.ball,
        "Pin before": hit.before.pin,
        "Ball after": hit.after.ball,
        "Pin after": hit.after.pin,
        "Total after": hit.after,
    }
    lines = {name: figures(body) for name, body in bodies.items()}
    lines["Change"] = [b - a for a, b in zip(figures(hit.before), figures(hit.after), strict=True)]
    directions = ["forward", "sideways"] if hit.normal.real else ["forward"]
    head = Markup(
        '<thead><tr><td rowspan="2"></td><th colspan="{}">Momentum (kg&nbsp;m/s)</th>'
        '<th rowspan="2">Kinetic energy (J)</th></tr><tr>{}</tr></thead>'
    ).format(len(directions), each(Markup("<th>{}</th>"), directions))
    rows = (
        headed_row(name, *(_figure(value, signed=name == "Change") for value in values))
        for name, values in lines.items()
    )
    return table_of_rows((), [head, *rows], "Momentum and energy")


def _figure(value: float, signed: bool) -> str:
    value = round(round(value, 10), 2)  # As a Pair rounds its totals, so that equal ones agree.
    sign = "−" if value < 0 else "+" if signed and value > 0 else ""
    return f"{sign}{abs(value):.2f}"


def _verdict(hit: Hit) -> str:
    forward, sideways = round(hit.momentum_gained.imag, 2), round(hit.momentum_gained.real, 2)
    changes = []
    if forward:
        verb = "invents" if forward > 0 else "loses"
        changes.append(f"{verb} {abs(forward):.2f} kg m/s of forward momentum")
    if sideways:
        changes.append(f"invents {abs(sideways):.2f} kg m/s of sideways momentum")
    momentum = f"The arcade rule {' and '.join(changes)}." if changes else "Momentum is conserved."
    lost = round(100 * hit.share_of_energy_lost, 1)
    if lost < 0:
        return f"{momentum} Kinetic energy grows by {-lost:g}%, from nowhere."
    return f"{momentum} {f'{lost:g}%' if lost else 'None'} of the kinetic energy is lost."
