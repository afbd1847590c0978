"""Lesson 3: two components of one velocity, the one honest power, and the gutter's inequality."""

from collections.abc import Sequence
from random import Random

from bowling_nb.arcade import lane
from bowling_nb.arcade.lane import LENGTH
from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.slope import Slope
from bowling_nb.course.tasks import Case, Task
from bowling_nb.drawing.scatter import Column, Row

CENTRE = round(lane.CENTRE_X)
GUIDE_REACH = lane.START_PER_AIM + lane.LEAN_PER_AIM
DRIFT = round(lane.DRIFT_PER_AIM * LENGTH)
HONEST_SPEED = DRIFT / lane.LEAN_PER_AIM
HONEST_POWER = (HONEST_SPEED - lane.SLOWEST_SPEED) / lane.SPEED_PER_POWER

_SPEED = f"{lane.SLOWEST_SPEED} + {lane.SPEED_PER_POWER}"
_AIMS = (0.1, 0.15, 0.25, 0.3, 0.35)  # On the lane at every one of the powers below.
_AIM_IN_THE_LAB = 0.25
_POWERS = (0.2, 0.3, 0.6, 0.7, 0.8, 0.9)

FACTS = (
    "A bowling game draws a guide line to show where the ball should go. You choose an aim a, "
    "from −1 (left) to 1 (right), and a power p, from 0 to 1. Time is counted in ticks.",
    f"x is measured across the lane. The centre is x = {CENTRE}, and the right gutter begins at "
    f"x = {lane.RIGHT_GUTTER}. The ball’s radius is {lane.BALL_RADIUS}.",
    f"The ball starts at x = {CENTRE} + {lane.START_PER_AIM}a. The head pin’s row is {LENGTH} "
    f"units up the lane. The guide line meets that row at x = {CENTRE} + {GUIDE_REACH}a.",
    f"Each tick, the ball moves {lane.DRIFT_PER_AIM}a sideways and v = {_SPEED}p forward.",
    f"So it really meets that row at x = {CENTRE} + a × ({lane.START_PER_AIM} + {DRIFT} ÷ v).",
    "That is only true of the game. A real ball follows the same line at any speed.",
)

PREDICTIONS = {
    "wider": Prediction(
        "You bowl two balls with the same aim, a little to the right. One is gentle and one is "
        "fast. Which is further to the right when it reaches the pins?",
        [
            Option("gentle", "The gentle ball"),
            Option("fast", "The fast ball"),
            Option("same", "They arrive at the same place"),
        ],
        outcome="The gentle ball is further right. It takes longer, so it drifts for longer.",
    ),
    "honest": Prediction(
        "You aim to the right. At how many different powers does the guide line tell the truth?",
        [
            Option("none", "None"),
            Option("one", "Exactly one"),
            Option("two", "Two"),
            Option("depends", "It depends on the aim"),
        ],
        outcome="There is exactly one such power, and it is the same for every aim.",
    ),
    "gutter": Prediction(
        "Your aim is shaky. Which power gives you the best chance of staying out of the gutter?",
        [
            Option("low", "Low power"),
            Option("half", "Half power"),
            Option("full", "Full power"),
            Option("same", "Power makes no difference"),
        ],
        outcome="Full power keeps the widest range of aims on the lane.",
    ),
}


def guide(dice: Random) -> Number:
    aim = dice.choice(_AIMS) * dice.choice((1, -1))
    x, shown = lane.guide_x(aim), f"{aim:g}".replace("-", "−")
    factor = f"({shown})" if aim < 0 else shown
    return Number(
        f"Your aim is {shown}. At what x does the guide line meet the head pin’s row?",
        answer=x,
        working=f"x = {CENTRE} + {GUIDE_REACH} × {factor} = {x:g}",
        hint=f"Put your aim in place of a, in {CENTRE} + {GUIDE_REACH}a.",
        mistakes=[
            (x - CENTRE, f"That is measured from the centre, and the centre is x = {CENTRE}."),
            (lane.start_x(aim), "That is where the line starts. It leans as well."),
            (CENTRE + lane.LEAN_PER_AIM * aim, "You have the lean. The start moves too."),
            ((CENTRE + GUIDE_REACH) * aim, "Multiply before you add."),
            (lane.guide_x(-aim), "Check the sign. A negative aim goes left, where x is smaller."),
        ],
    )


def _sample_runs(dice: Random) -> list[Row]:
    start = lane.start_x(_AIM_IN_THE_LAB)
    return [
        {
            "time": lane.ticks_to_head_pin(power) + dice.gauss(0, 1),
            "drift": lane.arrival_x(_AIM_IN_THE_LAB, power) - start + dice.gauss(0, 1),
        }
        for power in (0, 0.1, 0.3, 0.6, 1)
    ]


def _sideways_speed(runs: Sequence[Row]) -> float:
    """A teacher's copy of the notebook may set another aim."""
    aim = runs[-1].get("aim")
    return lane.DRIFT_PER_AIM * (aim if isinstance(aim, int | float) else _AIM_IN_THE_LAB)


slope = Slope(
    "What is the slope of the line of drift against time?",
    lab="drift",
    x=Column("time", "Time to the pins", "ticks", 1),
    y=Column("drift", "Sideways drift", "units", 1),
    law=_sideways_speed,
    error=1.1,  # 1 unit of drift, and 1 tick at 0.4 units a tick.
    sample=_sample_runs,
    meaning="That is the sideways speed: how far the ball drifts in each tick.",
)


def ticks(dice: Random) -> Number:
    power = dice.choice(_POWERS)
    speed, time = lane.forward_speed(power), lane.ticks_to_head_pin(power)
    return Number(
        f"Your power is {power}. How many ticks does the ball take to reach the head pin’s row?",
        answer=time,
        places=1,
        unit="ticks",
        working=f"v = {_SPEED} × {power} = {speed:g}\nt = {LENGTH} ÷ {speed:g} = {time:.1f} ticks",
        hint="Find the forward speed first. Then time = distance ÷ speed.",
        mistakes=[
            (speed, "That is the forward speed. Now use time = distance ÷ speed."),
            (LENGTH * speed, "A faster ball takes less time, so divide by the speed."),
            (LENGTH / power, "Power is not speed. Turn it into a speed first."),
            (
                LENGTH / (lane.forward_speed(1) * power),
                f"In {_SPEED}p, multiply before you add.",
            ),
        ],
    )


def arrival(dice: Random) -> Number:
    aim, power = dice.choice(_AIMS), dice.choice(_POWERS)
    speed, start, x = lane.forward_speed(power), lane.start_x(aim), lane.arrival_x(aim, power)
    return Number(
        f"You bowl with aim {aim} and power {power}. At what x does the ball really meet the "
        "head pin’s row?",
        answer=x,
        places=1,
        working=f"v = {_SPEED} × {power} = {speed:g}\n"
        f"x = {CENTRE} + {aim} × ({lane.START_PER_AIM} + {DRIFT} ÷ {speed:g}) = {x:.1f}\n"
        f"The guide line promised {lane.guide_x(aim):g}.",
        hint=f"Find v. Work out {DRIFT} ÷ v, and then the rest of the bracket.",
        mistakes=[
            (
                lane.guide_x(aim),
                "That is what the guide line promises. The ball goes somewhere else.",
            ),
            (x - start, "That is the drift. Add it to where the ball started."),
            (CENTRE + x - start, "The ball does not start in the centre. Its aim moves it over."),
            (x - CENTRE, f"That is measured from the centre, and the centre is x = {CENTRE}."),
            (
                CENTRE + aim * (lane.START_PER_AIM + DRIFT) / speed,
                f"Inside the bracket, divide first. Only the {DRIFT} is divided by v.",
            ),
        ],
    )


def honest_speed(dice: Random) -> Number:
    start, lean = lane.START_PER_AIM, lane.LEAN_PER_AIM
    return Number(
        f"The guide line is right when {start} + {DRIFT} ÷ v = {GUIDE_REACH}. Solve this for the "
        "forward speed v.",
        answer=HONEST_SPEED,
        places=2,
        working=f"{DRIFT} ÷ v = {GUIDE_REACH} − {start} = {lean}\n"
        f"v = {DRIFT} ÷ {lean} = {HONEST_SPEED:.2f}",
        hint=f"Take {start} from both sides. Then ask: {DRIFT} divided by what gives that?",
        mistakes=[
            (DRIFT / GUIDE_REACH, f"Take {start} from both sides before you divide."),
            (DRIFT / (GUIDE_REACH + start), f"To undo adding {start}, subtract it."),
            (lean / DRIFT, "That is upside down. Multiply both sides by v first."),
            (lean, f"That is {DRIFT} ÷ v. One more step gives v."),
            (HONEST_POWER, "That is a power. This exercise asks for the speed."),
        ],
    )


def honest_power(dice: Random) -> Number:
    slowest, gain = lane.SLOWEST_SPEED, lane.SPEED_PER_POWER
    return Number(
        f"Which power p gives that speed? Use v = {_SPEED}p.",
        answer=HONEST_POWER,
        places=2,
        working=f"{_SPEED}p = {HONEST_SPEED:.2f}\n"
        f"p = ({HONEST_SPEED:.2f} − {slowest}) ÷ {gain} = {HONEST_POWER:.2f}\n"
        "The aim cancelled out, so this one power makes the guide line honest for every aim.",
        hint=f"Put in the speed that you just found. Subtract {slowest}, then divide by {gain}.",
        mistakes=[
            (HONEST_SPEED, "That is the speed. A power lies between 0 and 1."),
            (HONEST_SPEED / gain, f"Subtract {slowest} before you divide."),
            (HONEST_SPEED - slowest, f"That is {gain}p. One more step gives p."),
            (HONEST_SPEED / (slowest + gain), f"{_SPEED}p is not {slowest + gain}p."),
        ],
    )


def safe_aim(dice: Random) -> Number:
    power = dice.choice(_POWERS)
    speed, limit = lane.forward_speed(power), lane.max_safe_aim(power)
    reach, room = lane.arrival_x(1, power) - CENTRE, lane.SAFE_OFFSET
    return Number(
        f"Your power is {power}. What is the largest aim that keeps the ball out of the gutter "
        "as far as the head pin’s row?",
        answer=limit,
        places=2,
        limit="upper",
        working=f"v = {speed:g}, so the bracket is {lane.START_PER_AIM} + {DRIFT} ÷ {speed:g} = "
        f"{reach:.1f}.\na × {reach:.1f} ≤ {room:g}\n"
        f"a ≤ {room:g} ÷ {reach:.1f} = {lane.rounded_safe_aim(power, 3):.3f}…\n"
        f"To stay on the lane, round down: {lane.rounded_safe_aim(power):.2f}.\n"
        f"The limit is {lane.rounded_safe_aim(0):.2f} at power 0 and "
        f"{lane.rounded_safe_aim(1):.2f} at power 1. "
        "Full power leaves the most room for a shaky aim.",
        hint=f"The ball’s centre may be at most {room:g} from the centre of the lane. Work out "
        "the bracket for your power, then divide.",
        mistakes=[
            (
                (room + lane.BALL_RADIUS) / reach,
                "The ball’s edge gets there first. Use its radius.",
            ),
            (room / GUIDE_REACH, "That is the limit if you believe the guide line."),
            (reach / room, "That is upside down. Divide both sides by the bracket."),
            (reach, "That is the bracket. Now solve the inequality for a."),
        ],
    )


def explain(dice: Random) -> Pick:
    slow, fast = lane.ticks_to_head_pin(0), lane.ticks_to_head_pin(1)
    return Pick(
        "In this game, why does a slow ball land wider than a fast ball with the same aim?",
        options=[
            Option(
                "sideways",
                "It moves further sideways in each tick",
                "Look at the formula for the sideways speed. Is the power in it?",
            ),
            Option(
                "friction",
                "Friction makes its path curve",
                "This game has no friction on the ball. Its speeds never change on the way, so its "
                "path is straight.",
            ),
            Option("time", "It takes longer, so it drifts sideways for more ticks"),
            Option(
                "start",
                "It starts further from the centre",
                "Look at the formula for the start. Is the power in it?",
            ),
        ],
        answer="time",
        shuffle=True,
        working=f"The sideways speed is the same, but the trip takes {slow:.0f} ticks at power 0 "
        f"and only {fast:.0f} at power 1.\nThe guide line is drawn before you choose the power. "
        f"It always allows for {LENGTH / HONEST_SPEED:.0f} ticks, so it is right for one speed.",
    )


WRITTEN = {
    "own_words": Written(
        "Write one tip for a friend who always bowls at full power. Should they put the "
        "guide line on the pin that they want, nearer to the centre, or further out? Say "
        "why.",
        working="Further out. A fast ball has less time to drift, so it lands nearer the centre "
        "than the line says.",
        hint="Put the guide line… because…",
    ),
}


def aimer() -> Task:
    throws = {
        (0.0, 1.0): "The centre needs no aim at all.",
        (0.2, 1.0): "The guide line’s formula leaves out the power. Turn the true one round.",
        (0.2, 0.1): "A slow ball drifts further, so it needs less aim.",
        (-0.4, 0.5): "A target on the left needs a negative aim.",
    }
    cases = [
        Case((round(lane.arrival_x(aim, power), 2), power), aim, hint)
        for (aim, power), hint in throws.items()
    ]
    return Task(cases, within=0.001, starter=lambda x, _: (x - CENTRE) / GUIDE_REACH)
