"""Lesson 5: momentum, restitution and energy, and the arcade rule put to the test."""

from collections.abc import Callable
from random import Random

from bowling_nb.arcade.physics import BALL_PUSH, FORWARD_KEPT
from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.slope import OwnRun, Slope
from bowling_nb.course.tasks import Case, Task
from bowling_nb.drawing.scatter import Column, Row
from bowling_nb.lessons.collisions.hit import Hit, arcade_hit, real_hit
from bowling_nb.real_lane import collide
from bowling_nb.real_lane.equipment import BALL_ON_PIN, PIN_MASS, USUAL_BALL

MOMENTUM_FACTS = (
    "Momentum = mass × velocity, in kg m/s. It has a direction.",
    "With no net outside force, the total momentum after a collision equals the total before.",
)
RESTITUTION_FACT = "Restitution = the speed at which they part ÷ the speed at which they met."
TRIAL_FACTS = (
    "Kinetic energy = ½ × mass × speed², in joules (J).",
    f"The arcade rule: the pin leaves at {BALL_PUSH:g} of the ball’s speed, straight away from "
    f"the ball’s centre. The ball keeps {FORWARD_KEPT:g} of its speed, and does not turn.",
)

_PIN = 1.6  # A pin's mass, rounded for working by hand.
_AFTER = ("ball_mass", "pin_mass", "ball_after", "pin_after")  # Columns of the lab's table.

MOMENTUM_PREDICTIONS = {
    "faster": Prediction(
        "A real ball hits one pin head-on. How fast does the pin fly off?",
        [
            Option("slower", "Slower than the ball came in"),
            Option("same", "Just as fast as the ball came in"),
            Option("faster", "Faster than the ball came in"),
        ],
        outcome="The pin flies off faster than the ball came in, because it is much lighter.",
    ),
}
NEWTON_PREDICTIONS = {
    "energy": Prediction(
        "A real ball hits a real pin. What happens to their total energy of movement?",
        [
            Option("up", "It goes up"),
            Option("same", "It stays the same"),
            Option("down", "It goes down"),
        ],
        outcome="It goes down, unless the bounce is perfect. The rest becomes sound and heat.",
    ),
    "obeys": Prediction(
        "Give the arcade game’s ball and pin their real masses. After a head-on hit, what will "
        "their total momentum be?",
        [
            Option("more", "More than before"),
            Option("same", "The same as before"),
            Option("less", "Less than before"),
        ],
        outcome="There is more momentum than before. The arcade rule makes some out of nothing.",
    ),
}


def _sample_hits(dice: Random) -> list[Row]:
    hits = (
        real_hit(dice.choice([4, 5, 6]), _PIN, speed, BALL_ON_PIN) for speed in (2, 4, 6, 8, 10)
    )
    return [
        {
            "momentum_before": abs(hit.before.momentum) + dice.gauss(0, 0.5),
            "momentum_after": abs(hit.after.momentum) + dice.gauss(0, 0.5),
        }
        for hit in hits
    ]


slope = Slope(
    "What is the slope of the line of momentum after against momentum before?",
    lab="hits",
    x=Column("momentum_before", "Momentum before", "kg m/s", 1),
    y=Column("momentum_after", "Momentum after", "kg m/s", 1),
    law=lambda runs: 1,
    error=1,  # 0.1 m/s on each of three speeds, with the usual masses.
    sample=_sample_hits,
    meaning="A slope of 1 means that the total after the hit equals the total before it.",
)


def _sample_bounces(dice: Random) -> list[Row]:
    return [
        {"speed": speed, "parting_speed": BALL_ON_PIN * speed + dice.gauss(0, 0.1)}
        for speed in (2, 4, 6, 8, 10)
    ]


bounce_slope = Slope(
    "What is the slope of the line of parting speed against the ball’s speed before?",
    lab="bounciness",
    x=Column("speed", "Ball before", "m/s"),
    y=Column("parting_speed", "Parting speed", "m/s"),
    law=lambda runs: BALL_ON_PIN,
    error=0.16,  # 0.1 m/s on each of three speeds.
    sample=_sample_bounces,
    meaning="That is the restitution, and it is the same at every speed.",
)


def _total_before(run: Row) -> Number:
    mass, speed = float(run["ball_mass"]), float(run["speed"])
    return Number(
        f"In your hit, the {mass:g} kg ball came in at {speed:g} m/s. What was the total momentum "
        "just before it?",
        answer=mass * speed,
        places=1,
        unit="kg m/s",
        on_paper="The pin was standing still.",
        working="The pin is still, so it has none.\n"
        f"{mass:g} × {speed:g} = {mass * speed:.1f} kg m/s",
        hint="Only the ball is moving.",
        mistakes=[((mass + float(run["pin_mass"])) * speed, "The pin is not moving yet.")],
    )


def _total_after(run: Row) -> Number:
    mass, pin_mass, slowed, pin = (float(run[name]) for name in _AFTER)
    kept, given = mass * slowed, pin_mass * pin
    return Number(
        f"After your hit, the {mass:g} kg ball moved at {slowed:g} m/s, and the {pin_mass:g} kg "
        f"pin at {pin:g} m/s. What was their total momentum?",
        answer=kept + given,
        places=1,
        unit="kg m/s",
        working=f"{mass:g} × {slowed:g} + {pin_mass:g} × {pin:g} = {kept + given:.1f} kg m/s\n"
        f"Before the hit, it was {mass * float(run['speed']):.1f} kg m/s. Is that just luck?",
        hint="Find the ball’s momentum and the pin’s, and add them.",
        mistakes=[
            (kept, "That is only the ball’s. Add the pin’s."),
            (given, "That is only the pin’s. Add the ball’s."),
        ],
    )


def _sample_hit(dice: Random) -> list[Row]:
    mass, speed, slowed, pin = (round(value, 2) for value in _readings(_measured_hit(dice)))
    return [{"speed": speed, **dict(zip(_AFTER, (mass, _PIN, slowed, pin), strict=True))}]


def _of_own_hit(ask: Callable[[Row], Number]) -> OwnRun:
    return OwnRun(
        "This question is about the hit that you record.",
        lab="one_hit",
        x=Column("speed", "Ball before", "m/s"),
        y=Column("pin_after", "Pin after, forward", "m/s"),
        unit="kg m/s",
        needs=("speed", *_AFTER),
        first="First record a hit in the lab, with a ball that is heavier than the pin.",
        sample=_sample_hit,
        ask=ask,
    )


total_before, total_after = _of_own_hit(_total_before), _of_own_hit(_total_after)


def momentum(dice: Random) -> Number:
    ball = _measured_hit(dice).before.ball
    mass, speed, answer = ball.mass, abs(ball.velocity), abs(ball.momentum)
    return Number(
        f"A {mass:g} kg ball rolls at {speed:g} m/s. What is its momentum?",
        answer=answer,
        places=1,
        unit="kg m/s",
        working=f"Momentum = mass × velocity\n{mass:g} × {speed:g} = {answer:.1f} kg m/s",
        hint="Momentum is the area of the rectangle: mass × velocity.",
        mistakes=[
            (mass + speed, "Multiply the mass and the velocity. Do not add them."),
            (mass / speed, "Multiply the mass and the velocity. Do not divide."),
            (ball.energy, "That is the kinetic energy. Momentum has no half and no square."),
        ],
    )


def pin_speed(dice: Random) -> Number:
    hit = _measured_hit(dice)
    mass, speed, slowed, pin = _readings(hit)
    given = abs(hit.after.pin.momentum)
    return Number(
        f"A {mass:g} kg ball hits a {_PIN} kg pin head-on, and slows from {speed:g} m/s to "
        f"{slowed:g} m/s. How fast does the pin leave?",
        answer=pin,
        places=1,
        unit="m/s",
        working=f"The ball loses {mass:g} × ({speed:g} − {slowed:g}) = {given:g} kg m/s.\n"
        f"The pin gains all of it, so its speed is {given:g} ÷ {_PIN} = {pin:g} m/s.\n"
        "That is faster than the ball came in! The pin is light, so a little of the ball’s "
        "momentum gives it a lot of speed.",
        hint="Find how much momentum the ball loses. The pin gains exactly that much.",
        mistakes=[
            (speed - slowed, "The pin gains the momentum that the ball loses, not the speed."),
            (given, "That is the pin’s momentum. Divide by its mass to get its speed."),
            (mass * speed / _PIN, "The ball is still moving, so it keeps some of the momentum."),
            (mass * slowed / _PIN, "That uses the momentum that the ball keeps. What did it lose?"),
        ],
    )


def restitution(dice: Random) -> Number:
    _, speed, slowed, pin = _readings(_measured_hit(dice))
    parting = pin - slowed
    return Number(
        f"A ball hits a standing pin at {speed:g} m/s. Afterwards the pin moves at {pin:g} m/s, "
        f"and the ball follows it at {slowed:g} m/s. What is the restitution?",
        answer=parting / speed,
        places=2,
        working=f"They meet at {speed:g} m/s, and part at {pin:g} − {slowed:g} = {parting:g} m/s.\n"
        f"{parting:g} ÷ {speed:g} is about {parting / speed:.3f}.",
        hint="How fast does the gap between them grow afterwards? Divide by how fast it closed.",
        mistakes=[
            (pin / speed, "The ball is chasing the pin, so they part more slowly than that."),
            ((pin + slowed) / speed, "Both move the same way, so subtract their speeds."),
            (speed / parting, "That is upside down. The parting speed goes on top."),
            (parting, "That is the speed at which they part. Now divide."),
        ],
    )


def kinetic(dice: Random) -> Number:
    ball = _measured_hit(dice).before.ball
    mass, speed = ball.mass, abs(ball.velocity)
    return Number(
        f"A {mass:g} kg ball slides at {speed:g} m/s. What is its kinetic energy?",
        answer=ball.energy,
        places=1,
        unit="J",
        working=f"{speed:g}² = {speed**2:g}\n0.5 × {mass:g} × {speed**2:g} = {ball.energy:.1f} J",
        hint="Square the speed first. Then multiply by the mass, and halve the result.",
        mistakes=[
            (mass * speed, "That is the momentum. For energy, square the speed and halve."),
            (2 * ball.energy, "Remember the ½."),
            (mass * speed / 2, "Remember to square the speed."),
            (mass * ball.energy, "Square only the speed, and not the mass."),
        ],
    )


def energy(dice: Random) -> Number:
    hit = _measured_hit(dice)
    mass, speed, slowed, pin = _readings(hit)
    before, after = hit.before.energy, hit.after
    lost = before - after.energy
    return Number(
        f"A {mass:g} kg ball at {speed:g} m/s hits a {_PIN} kg pin. Afterwards the ball moves at "
        f"{slowed:g} m/s and the pin at {pin:g} m/s. How much kinetic energy is lost?",
        answer=lost,
        places=0,
        unit="J",
        working=f"Before: ½ × {mass:g} × {speed:g}² = {before:.2f} J\n"
        f"Ball after: ½ × {mass:g} × {slowed:g}² = {after.ball.energy:.2f} J\n"
        f"Pin after: ½ × {_PIN} × {pin:g}² = {after.pin.energy:.2f} J\n"
        f"{before:.2f} − {after.energy:.2f} = {lost:.2f} J, which became sound and heat.",
        hint="Find three energies: the ball before, the ball after and the pin after.",
        mistakes=[
            (0, "Momentum is conserved, but is kinetic energy? Remember to square each speed."),
            (before - after.ball.energy, "The ball lost that much, but some went to the pin."),
            (2 * lost, "Each energy needs its ½."),
            (after.energy, "That is the energy that is left. How much has gone?"),
        ],
    )


def invented(dice: Random) -> Number:
    hit = arcade_hit(dice.choice([4, 4.5, 5, 5.5, 6, 6.5]), _PIN, dice.choice([5, 6, 8, 10]))
    mass, speed, slowed, pin = _readings(hit)
    before, after, extra = hit.before.momentum.imag, hit.after.momentum.imag, hit.momentum_gained
    return Number(
        f"A {mass:g} kg ball at {speed:g} m/s hits a {_PIN} kg pin head-on, by the arcade rule. "
        "How much more momentum is there after the hit than before it?",
        answer=extra.imag,
        places=2,
        unit="kg m/s",
        working=f"The ball keeps {FORWARD_KEPT:g} × {speed:g} = {slowed:g} m/s, and the pin gets "
        f"{BALL_PUSH:g} × {speed:g} = {pin:g} m/s.\n"
        f"Before: {mass:g} × {speed:g} = {before:g} kg m/s\n"
        f"After: {mass:g} × {slowed:g} + {_PIN} × {pin:g} = {after:g} kg m/s\n"
        f"{after:g} − {before:g} = {extra.imag:.2f} kg m/s, made out of nothing.",
        hint="Use the rule to find both speeds afterwards. Then compare the total momenta.",
        mistakes=[
            (0, "That would be true on a real lane. Work out what the arcade rule does."),
            (after, "That is the total afterwards. Take away the total before."),
            (_PIN * pin, "The pin gains that much, but the ball loses some too."),
            (pin + slowed - speed, "Those are speeds. Multiply each one by its mass first."),
        ],
    )


def verdict(dice: Random) -> Pick:
    hit = arcade_hit(BALL_PUSH / (1 - FORWARD_KEPT), 1, speed=8, offset=0.1)
    mass, sideways = hit.before.ball.mass, abs(hit.momentum_gained.real)
    return Pick(
        f"With a {mass:g} kg ball and a 1 kg pin, the arcade rule conserves momentum head-on. "
        "So does the game obey Newton after all?",
        options=[
            Option(
                "masses",
                "Yes, with the right masses",
                "A law has to hold for every hit. Keep those masses, and move the Offset slider.",
            ),
            Option(
                "energy",
                "No: it loses kinetic energy",
                "Real hits lose kinetic energy too. That is allowed.",
            ),
            Option("sideways", "No: a glancing hit invents sideways momentum"),
            Option(
                "slows",
                "No: the ball slows down",
                "A real ball slows down too, when the pin pushes on it.",
            ),
        ],
        answer="masses" if hit.conserves_momentum else "sideways",
        shuffle=True,
        working="The pin flies off to one side, but the ball is not pushed to the other.\n"
        f"At 8 m/s and an offset of 0.1 m, that invents {sideways:.2f} kg m/s of sideways "
        "momentum, and no choice of masses can cancel it.\n"
        "The game breaks Newton’s third law. One failed test is enough to show that.",
    )


MOMENTUM_WRITTEN = {
    "own_words": Written(
        "Write the law that you found, in your own words. When is it true?",
        working="The total momentum is the same before and after a hit, so long as there is no net "
        "outside force.",
        hint="In every hit…",
    ),
}
NEWTON_WRITTEN = {
    "own_words": Written(
        "Does the game obey Newton? Write your answer, and the one piece of evidence that"
        " decides it.",
        working="No. A glancing hit makes sideways momentum out of nothing, whatever the masses.",
        hint="My evidence is…",
    ),
}


def formula() -> Task:
    hints = {
        (2, 2, 6, 0): "With no bounce, equal masses move off together at half the speed.",
        (2, 2, 6, 1): "A perfect bounce doubles the pin’s speed. Is (1 + e) in brackets?",
        (6, 2, 8, 1): "The ball’s mass goes on top, and the total mass underneath.",
        (USUAL_BALL, PIN_MASS, 8, BALL_ON_PIN): "Check the brackets round the total mass.",
    }
    cases = [
        Case((ball, pin, speed, e), collide(ball, speed, pin, 0, e)[1], hint)
        for (ball, pin, speed, e), hint in hints.items()
    ]
    return Task(cases)


def _measured_hit(dice: Random) -> Hit:
    """A head-on hit, with the restitution nudged so that the speeds afterwards are tidy."""
    mass, speed = _PIN * dice.choice([3, 3.5, 4, 4.5]), dice.choice([5, 6, 7, 8, 9])
    slowing_with_no_bounce = speed * _PIN / (mass + _PIN)
    slowing = round(5 * (1 + BALL_ON_PIN) * slowing_with_no_bounce) / 5
    return real_hit(mass, _PIN, speed, slowing / slowing_with_no_bounce - 1)


def _readings(hit: Hit) -> tuple[float, float, float, float]:
    """The ball's mass, its speed before and after, and the pin's speed after."""
    ball, after = hit.before.ball, hit.after
    return ball.mass, abs(ball.velocity), abs(after.ball.velocity), abs(after.pin.velocity)
