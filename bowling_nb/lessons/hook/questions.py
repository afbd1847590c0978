"""Lesson 6: friction, spin, five sevenths, oil and the pocket."""

import math
from dataclasses import replace
from functools import cache
from random import Random

from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.slope import Slope
from bowling_nb.course.tasks import Case, Task
from bowling_nb.drawing.scatter import Column, Row
from bowling_nb.real_lane import Oil, Release, Shot, throw
from bowling_nb.real_lane.equipment import BALL_RADIUS, DRY, GRAVITY
from bowling_nb.real_lane.strikes import pocket_study

FACTS = (
    f"Friction slows a sliding ball by μ × g every second, where g = {GRAVITY} m/s².",
    "Friction on the ball points against the way that its bottom slips over the lane.",
    "A solid ball gains 2.5 m/s of spin speed for each 1 m/s of speed that friction takes.",
    "Once the spin matches the motion, the ball rolls, and friction stops changing either.",
    "The pocket is the gap between the head pin and the next pin, to one side.",
)

SLOW_HOOK = Release(speed=7, rpm=200, board=8, angle=1.5)  # It rolls in time on any flat oil.
SHOTS = 20  # For each point of the pocket experiment.

PREDICTIONS = {
    "cause": Prediction(
        "A bowler spins the ball sideways, on a lane so slippery that there is no friction at "
        "all. What does the ball do?",
        [
            Option("straight", "It goes dead straight"),
            Option("usual", "It curves just as usual"),
            Option("more", "It curves more than usual"),
        ],
        outcome="It goes straight. Without friction, nothing can push it sideways.",
    ),
    "longer_oil": Prediction(
        "The oil is spread further down the lane, and you bowl exactly the same ball. Once it is "
        "rolling, how far has its direction turned?",
        [
            Option("less", "Less than before"),
            Option("same", "Exactly as far as before"),
            Option("further", "Further than before"),
        ],
        outcome="It turns exactly as far as before, but later.",
    ),
    "best_hit": Prediction(
        "Where should a real ball hit the head pin, for the best chance of a strike?",
        [
            Option("centre", "Dead centre"),
            Option("side", "A little to one side"),
            Option("edge", "It should barely touch it"),
        ],
        outcome="A little to one side, in the pocket, gives the most strikes.",
    ),
}


def slowing(dice: Random) -> Number:
    friction, mass = dice.choice([0.03, 0.04, 0.05, 0.06, 0.07]), dice.choice([4, 5, 6, 7])
    shot = unspun(8, friction, mass)
    answer = float((8 - shot.velocity[1, 1]) / shot.times[1])
    return Number(
        f"A {mass} kg ball slides over oil with μ = {friction}. What is its deceleration?",
        answer=answer,
        places=2,
        unit="m/s²",
        working=f"Force: {friction} × {mass} × {GRAVITY} = {mass * answer:.4g} N\n"
        f"Deceleration: {mass * answer:.4g} ÷ {mass} = {answer:.4g} m/s²\n"
        "The mass went in and came out again, so every ball slows at this rate.",
        hint=f"Use a = μ × g, with g = {GRAVITY} m/s².",
        mistakes=[
            (mass * answer, "That is the force, in newtons. Divide by the mass."),
            (friction * mass, f"Friction depends on the ball’s weight, so you need g = {GRAVITY}."),
            (answer / mass, "The mass has already cancelled in a = μ × g. Do not divide again."),
        ],
    )


def _sample_runs(dice: Random) -> list[Row]:
    shots = {speed: throw(Release(speed, rpm=0, angle=0), "dry") for speed in (4, 5, 6, 7, 8)}
    return [
        {"speed": speed, "rolling_speed": float(shot.velocity[-1, 1]) + dice.gauss(0, 0.05)}
        for speed, shot in shots.items()
    ]


@cache
def _share_kept() -> float:
    """By the lab's ball, whose heavy core makes it a little more than five sevenths."""
    shot = throw(Release(rpm=0, angle=0), "dry")
    return float(shot.velocity[-1, 1]) / shot.release.speed


slope = Slope(
    "What is the slope of the line of rolling speed against starting speed?",
    lab="rolling",
    x=Column("speed", "Speed", "m/s"),
    y=Column("rolling_speed", "Rolling speed", "m/s"),
    law=lambda runs: _share_kept(),
    error=0.05,
    sample=_sample_runs,
    meaning="The ball keeps that share of its speed, however fast it starts.",
)


def rolling_speed(dice: Random) -> Number:
    speed = dice.choice([4.9, 5.6, 6.3, 7.7, 8.4, 9.1])
    answer = float(unspun(speed, DRY).velocity[-1, 1])
    return Number(
        f"A solid ball leaves the hand at {speed} m/s with no spin. How fast is it going once it "
        "rolls?",
        answer=answer,
        places=1,
        unit="m/s",
        working=f"It keeps five sevenths: {speed} ÷ 7 × 5 = {answer:.1f} m/s.\n"
        "You did not need μ. Less friction takes longer, but ends at the same speed.",
        hint="What fraction of its speed is left when the two lines meet?",
        mistakes=[
            (speed - answer, "That is the speed that it loses. How much is left?"),
            (speed * 7 / 5, "Friction slows the ball. Your fraction is upside down."),
            (speed / 2, "The lines do not meet half-way, because the spin rises faster."),
            (0, "Friction stops the slipping, not the ball."),
        ],
    )


def skid_time(dice: Random) -> Number:
    speed, friction = dice.choice([4.2, 4.9, 5.6, 6.3, 7]), dice.choice([0.1, 0.15, 0.2])
    shot = unspun(speed, friction)
    seconds, rate = float(shot.times[shot.phases.index("roll")]), friction * GRAVITY
    lost = speed - float(shot.velocity[-1, 1])
    return Number(
        f"A solid ball starts at {speed:g} m/s with no spin, on a lane with μ = {friction}. "
        "For how long does it slide before it rolls?",
        answer=seconds,
        places=1,
        unit="s",
        working=f"It must lose two sevenths of {speed:g}, which is {lost:.1f} m/s.\n"
        f"Each second it loses {friction} × {GRAVITY} = {rate:g} m/s.\n"
        f"{lost:.1f} ÷ {rate:g} = {seconds:.3f} s",
        hint="How much speed must it lose? How much does it lose each second?",
        mistakes=[
            (speed / rate, "That is the time to stop. It rolls after losing only two sevenths."),
            ((speed - lost) / rate, "Five sevenths is what it keeps. Use the speed that it loses."),
            (lost / friction, "The deceleration is μ × g, not just μ."),
        ],
    )


def curve(dice: Random) -> Pick:
    straight = Release(board=20, angle=0, rpm=150)
    throws = {
        Option(
            "no_friction",
            "Sideways spin, on a lane with no friction",
            "Spin cannot push the ball by itself. What does the lab’s first lane show?",
        ): throw(straight, Oil([0])),
        Option(
            "forward_spin",
            "Forward spin like a wheel’s, on a lane with friction",
            "Set Axis rotation to 0. Which way does the ball slip then?",
        ): throw(replace(straight, axis_rotation=0)),
        Option(
            "no_spin",
            "No spin, on a lane with friction",
            "Set Spin to 0. Friction slows this ball, but does it push sideways?",
        ): throw(replace(straight, rpm=0)),
        Option("side_spin", "Sideways spin, on a lane with friction"): throw(straight),
    }
    return Pick(
        "Only one of these balls curves. Which?",
        options=dice.sample(list(throws), len(throws)),
        answer=max(throws, key=lambda option: abs(throws[option].velocity[-1, 0])).id,
        working="To curve, a ball needs a sideways force, and only friction can give it one.\n"
        "Friction points sideways only if the ball slips sideways, which takes sideways spin.\n"
        "So with no friction, even a spinning ball goes dead straight.",
    )


def oil(dice: Random) -> Pick:
    shots = throw(SLOW_HOOK, "short"), throw(SLOW_HOOK, "long")
    readings = {
        Option("roll", "Where it starts to roll"): [f"{shot.rolls_from:.2f} m" for shot in shots],
        Option("board", "Its entry board"): [f"{shot.entry_board:.1f}" for shot in shots],
        Option("angle", "Its entry angle"): [f"{shot.entry_angle:.1f}°" for shot in shots],
    }
    listed = "\n".join(f"{option.words}: {a}, then {b}." for option, (a, b) in readings.items())
    return Pick(
        "You bowl the same ball on short oil, and then on long oil. What stays the same?",
        options=dice.sample(list(readings), len(readings)),
        answer=next(option.id for option, (a, b) in readings.items() if a == b),
        hint="That one changes. Read it on the short pattern, and again on the long one.",
        working=f"{listed}\nFriction has one job: to cancel the slip that the ball left your hand "
        "with. Oil only changes where the job gets done. So the ball turns exactly as far, as "
        "long as it rolls before it reaches the pins.",
        on_paper=listed.replace("\n", " "),
    )


def pocket(dice: Random) -> Pick:
    rates = _strike_rates()
    listed = "\n".join(f"{hit.words}: {rate:.0%} strikes." for hit, rate in rates.items())
    return Pick(
        "Which of these hits on the head pin strikes most often?",
        options=list(rates),
        answer=max(rates, key=lambda hit: rates[hit]).id,
        shuffle=True,
        hint="Find that point on the chart. Is one of the others higher?",
        working=f"{listed}\nEach figure is from {pocket_study().shots} shots, so your chart will "
        "differ a little. The pins were tuned to real strike rates, so they illustrate the pocket "
        "advice and cannot prove it. A straight ball can strike there too, but an angle makes the "
        "target wider. To come in at an angle like that, the ball has to curve.",
        on_paper=f"A simulation gave these results. {' '.join(listed.splitlines())}",
    )


WRITTEN = {
    "own_words": Written(
        "Explain why a ball curves, and why a bowler wants it to. Use the words “slip”, "
        "“friction” and “pocket”.",
        working="Sideways spin makes the ball slip sideways, and friction pushes against the "
        "slip. It then enters the pocket at an angle.",
        hint="The ball curves because…",
    ),
}


def distance() -> Task:
    hint = "Multiply the time by the mean of the first speed and the rolling speed."
    cases = [
        Case((speed, mu), unspun(speed, mu).rolls_from, hint)
        for speed, mu in ((7, 0.2), (8, 0.2), (5, 0.1), (4, 0.04))
    ]
    return Task(cases, within=0.02, starter=lambda speed, mu: 2 / 7 * speed**2 / (mu * GRAVITY))


def unspun(speed: float, friction: float, mass: float = 6) -> Shot:
    """A uniform ball, sent straight down an even lane with no spin."""
    uniform = BALL_RADIUS * math.sqrt(2 / 5)
    return throw(Release(speed, 0, angle=0, mass=mass, gyration_radius=uniform), Oil([friction]))


@cache
def _strike_rates() -> dict[Option, float]:
    return {
        Option(f"{offset}_{angle}", f"{where}, at {angle}°"): pocket_study().rates[angle][offset]
        for where, offset in (("Dead centre", 0), ("8 cm to the side", 0.08))
        for angle in (0, 6)
    }
