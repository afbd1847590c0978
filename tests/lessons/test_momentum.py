"""The figures in the first half of lesson 5."""

from bowling_nb.lessons.collisions.hit import real_hit
from bowling_nb.real_lane.equipment import BALL_ON_PIN, PIN_MASS, USUAL_BALL

GIVEN = []


def figures():
    pin = abs(real_hit(USUAL_BALL, PIN_MASS, 8, BALL_ON_PIN).after.pin.velocity)
    return [
        f"$e = {BALL_ON_PIN}$",
        f"leaves at {pin / 8:.2f} times",
        f"a ball at 8 m/s sends it away at {pin:.2f} m/s",
        f"pin's mass to {PIN_MASS:.1f} kg",
    ]
