"""The collision lab: one ball, one pin, and the accounts of momentum and energy."""

from collections.abc import Collection

from bowling_nb.drawing.tables import headed_row, html_table
from bowling_nb.lessons.collisions import collision
from bowling_nb.lessons.collisions.hit import Hit, Motion, Pair, arcade_hit, real_hit
from bowling_nb.real_lane.equipment import BALL_ON_PIN, PIN_MASS, USUAL_BALL
from bowling_nb.widgets.base.controls import MESSAGES, Slider, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import Stage, surface, transport

_FRAMES_PER_SECOND = 60
_WIDEST_OFFSET = 0.165  # Any further, and the ball would all but miss.


def collision_lab(
    ball_mass: float = USUAL_BALL,
    pin_mass: float = PIN_MASS,
    speed: float = 8.0,
    restitution: float = BALL_ON_PIN,
    offset: float = 0.0,
    arcade: bool = False,
) -> "CollisionLab":
    """Hit one pin, by Newton's laws or by the arcade rule, and see where the momentum goes."""
    return CollisionLab(ball_mass, pin_mass, speed, restitution, offset, arcade)


class CollisionLab(Stage):
    """The widget that `collision_lab` returns."""

    _styles = ("labs/real_lane.css",)

    def __init__(
        self,
        ball_mass: float,
        pin_mass: float,
        speed: float,
        restitution: float,
        offset: float,
        arcade: bool,
    ) -> None:
        sliders = (
            Slider("ball_mass", "Ball mass", ball_mass, 0.5, 10, 0.1, "kg"),
            Slider("pin_mass", "Pin mass", pin_mass, 0.5, 10, 0.1, "kg"),
            Slider("speed", "Speed", speed, 1, 10, 0.1, "m/s"),
            Slider("restitution", "Restitution", restitution, 0, 1, 0.01),
            Slider("offset", "Offset", offset, -_WIDEST_OFFSET, _WIDEST_OFFSET, 0.005, "m"),
        )
        self._arcade = Toggle("arcade", "Use the arcade rule", arcade)
        controls = (*sliders, self._arcade)
        self._first_values = {control.name: control.value for control in controls}
        description = (
            "A ball hits a pin, with arrows for their velocities. Below are the momentum and the "
            "energy, before and after. The table gives the same figures."
        )
        markup = f"""
<div class="bn-columns bn-collision-lab">
  <div class="bn-scene">{surface(description)}</div>
  <div class="bn-side">
    <div>{"".join(map(str, sliders))}</div>
    {row(self._arcade, button("reset", "Reset"))}
    {MESSAGES}{slot("accounts")}{transport("Play", "Film")}
  </div>
</div>"""
        super().__init__((collision.WIDTH, collision.HEIGHT), markup, controls)
        self._set_backdrop(collision.backdrop())
        self._changed(())
        self._publish()

    def _changed(self, names: Collection[str]) -> None:
        settings = {name: control.value for name, control in self._controls.items()}
        if settings.pop("arcade"):
            del settings["restitution"]
            self._hit = arcade_hit(**settings)
        else:
            self._hit = real_hit(**settings)
        self._show([*collision.still(self._hit), collision.accounts(self._hit)])

    def _do_film(self, message: Message) -> None:
        self._load(collision.frames(self._hit), _FRAMES_PER_SECOND, stop=0)

    def _do_reset(self, message: Message) -> None:
        self._assign(self._first_values)
        self._changed(())

    def _describe(self) -> Page:
        return Page(
            slots={"accounts": _accounts(self._hit)},
            status=_verdict(self._hit),
            disabled=["restitution"] if self._arcade.value else (),
        )


def _accounts(hit: Hit) -> str:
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
    head = (
        f'<tr><td rowspan="2"></td><th colspan="{len(directions)}">Momentum (kg&nbsp;m/s)</th>'
        '<th rowspan="2">Kinetic energy (J)</th></tr>'
        f"<tr>{''.join(f'<th>{direction}</th>' for direction in directions)}</tr>"
    )
    rows = "".join(
        headed_row(name, *(_figure(value, signed=name == "Change") for value in values))
        for name, values in lines.items()
    )
    parts = f"<thead>{head}</thead>", f"<tbody>{rows}</tbody>"
    return html_table("Momentum and energy", (), parts)


def _figure(value: float, signed: bool) -> str:
    value = round(value, 2)
    return f"{'−' if value < 0 else '+' * (signed and value > 0)}{abs(value):.2f}"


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
