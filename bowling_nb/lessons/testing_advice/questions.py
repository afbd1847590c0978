"""Lesson 4: fair tests, a sliding pin's geometric series, leftover pins and the strike map."""

from random import Random

from markupsafe import Markup

from bowling_nb import arcade
from bowling_nb.arcade import lane
from bowling_nb.arcade.physics import BALL_PUSH, SLIDE_KEPT, Body
from bowling_nb.arcade.throw_map import throw_map
from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.tasks import Case, Task
from bowling_nb.drawing.html import each
from bowling_nb.lessons.testing_advice import advice

_LOST = 1 - SLIDE_KEPT
_UNTIL_AT_REST = 600  # Ticks. By then a pin's speed is far below any rounding.
_CLAIMS = each(Markup("<li>“{}”</li>"), advice.OTHER_CLAIMS)

FACTS = (
    "A fair test changes one thing, keeps the rest the same, and has many tries.",
    f"The ball’s speed is {lane.SLOWEST_SPEED} + {lane.SPEED_PER_POWER} × power. "
    f"It shoves a pin at {BALL_PUSH} times that speed.",
    f"Each tick, a fallen pin slides {SLIDE_KEPT} times as far as it did the tick before.",
    f"A pin shoved at speed v slides v ÷ {_LOST:.2f} in all. After n ticks, it still has the "
    f"share {SLIDE_KEPT}ⁿ of that to go.",
    "The roll ends when the ball leaves the lane. Fallen pins are not swept away between balls.",
)

PREDICTIONS = {
    "gentle": Prediction(
        "You bowl lots of balls, all aimed somewhere near the middle. Which power knocks down the "
        "most pins on average?",
        [
            Option("gentle", "Gentle: 0.2"),
            Option("medium", "Medium: 0.5"),
            Option("three_quarter", "Three-quarter: 0.75"),
            Option("full", "Full: 1"),
        ],
        outcome="Full power knocks down the most pins on average.",
    ),
    "gutter": Prediction(
        "In the arcade game, your second ball rolls into the gutter and touches nothing. "
        "Can any pins fall?",
        [Option("no", "No, never"), Option("yes", "Yes, sometimes")],
        outcome="Yes, sometimes. Pins that the first ball left sliding go on sliding during the "
        "second roll.",
    ),
    "shaky": Prediction(
        "Nobody taps at exactly the right moment. What should a player with a shaky hand do?",
        [
            Option("gentler", "Bowl more gently"),
            Option("harder", "Bowl harder"),
            Option("aside", "Aim to one side"),
            Option("nothing", "Nothing can help"),
        ],
        outcome="Bowl harder. At high power, more aims give a strike.",
    ),
    "claims": Prediction(
        "Players say all of these things. Which do you believe? Write their letters.",
        figure=Markup('<ol type="A" style="list-style: upper-alpha">{}</ol>').format(_CLAIMS),
        outcome="Only claim E always holds. A and F hold sometimes, and the others fail.",
    ),
}


def fair(dice: Random) -> Pick:
    options = [
        Option(
            "two_bowlers",
            "Player 1 bowls gently all day, and Player 2 bowls hard",
            "Then the bowler changes as well as the power. What if Player 1 just aims better?",
        ),
        Option(
            "one_try",
            "One gentle ball and one hard ball, with the same aim",
            "Only the power changes, which is good. But could that one aim be a lucky one?",
        ),
        Option(
            "chosen",
            "Compare your best gentle ball with your worst hard ball",
            "Picking the results you like can prove anything. Every try has to count.",
        ),
        Option("many_tries", "One bowler tries one long list of aims at each power"),
    ]
    return Pick(
        "Which of these is a fair test of whether power matters?",
        options=dice.sample(options, len(options)),
        answer="many_tries",
        working="Change one thing: the power.\nKeep the rest the same: the bowler and the aims.\n"
        "Have many tries, and count them all.",
    )


def gain(dice: Random) -> Number:
    power, balls = dice.choice([0.2, 0.5, 0.75]), dice.choice([10, 20, 30])
    soft, full = (round(advice.mean_pins(each), 1) for each in (power, 1))
    better, high, low = ("full power", full, soft) if full > soft else ("less power", soft, full)
    return Number(
        f"Use the averages from the experiment. Over {balls} first balls, how many pins apart "
        f"would you expect power {power} and power 1 to be?",
        answer=round(balls * (high - low)),
        working=f"The averages are {soft} at power {power}, and {full} at power 1.\n"
        f"{balls} × ({high} − {low}) = {balls * (high - low):.0f} pins, in favour of {better}.\n"
        f"“{advice.GENTLE_CLAIM}” {advice.gentle_ball().verdict}.",
        hint="Let the experiment finish. Find the gap between the two averages, then scale it up.",
        mistakes=[
            (round(high - low, 1), f"That is the gap for one ball. There are {balls}."),
            (round(balls * full), "That is the total at power 1. Now compare it with the other."),
            (round(balls * soft), f"That is the total at power {power}. Now compare the two."),
        ],
        on_paper=f"The averages are {soft} pins at power {power}, and {full} at power 1.",
    )


def slid(speed: float, ticks: int = _UNTIL_AT_REST) -> float:
    """How far the engine slides a pin that is shoved at this speed."""
    pin = Body(0, 0, speed, 0)
    for _ in range(ticks):
        pin = pin.moved(SLIDE_KEPT)
    return pin.x


def slide(dice: Random) -> Number:
    power = dice.choice([0.1, 0.3, 0.4, 0.6, 0.7, 0.9])
    speed = lane.forward_speed(power)
    shove = BALL_PUSH * speed
    return Number(
        f"A straight ball at power {power} has speed {speed:g}. It shoves a pin at {BALL_PUSH} "
        "times that speed. How far can the pin slide in all?",
        answer=slid(shove),
        places=0,
        working=f"v = {BALL_PUSH} × {speed:g} = {shove:g}\n"
        f"S = {shove:g} ÷ {_LOST:.2f} = {slid(shove):.1f}\n"
        "Twice the shove gives twice the slide, so a harder ball’s pins reach more neighbours.",
        hint="Find the pin’s speed v first. Then put v into the formula for the whole slide.",
        mistakes=[
            (shove, f"That is its first step, v. Add up all the steps: divide by {_LOST:.2f}."),
            (speed / _LOST, f"That uses the ball’s speed. The pin gets only {BALL_PUSH} of it."),
            (shove * _LOST, f"Divide by {_LOST:.2f}. The whole slide is longer than one step."),
        ],
    )


def deadline(dice: Random) -> Number:
    whole, ticks = dice.choice([70, 75, 80, 85, 90]), dice.randint(15, 20)
    to_go = round(SLIDE_KEPT**ticks, 3)  # As the pupil is given it.
    return Number(
        f"A hard ball shoves a pin that would slide {whole} in all. But the roll ends after "
        f"{ticks} ticks, and {SLIDE_KEPT} to the power {ticks} is {to_go:.3f}. "
        "How far has the pin slid by then?",
        answer=whole * (1 - to_go),
        places=0,
        working=f"The share still to go is {to_go:.3f}, so the share done is {1 - to_go:.3f}.\n"
        f"{whole} × {1 - to_go:.3f} = {whole * (1 - to_go):.2f}\n"
        f"With all the time in the world, a pin shoved at power 0.2 slides only {_reach(0.2):.0f}.",
        hint="What share of the slide is still to go? So what share is done?",
        mistakes=[
            (whole * to_go, "That is how far it still has to go. How far has it gone?"),
            (whole, "That is the whole slide, but the roll ends first."),
            (whole * _LOST * ticks, "The pin slows down, so its steps are not all the same size."),
        ],
    )


def leftovers(dice: Random) -> Pick:
    rack = arcade.roll(0.3, 0.5).rack
    slow, fast = (arcade.roll(1, power, rack) for power in (0.5, 1))
    return Pick(
        f"Compare two gutter balls, at power {slow.power:g} and at power {fast.power:g}, after the "
        "same first ball. What is special about the slower one?",
        options=[
            Option(
                "bounce",
                "It bounces back out of the gutter and clips a corner pin",
                "Follow the ball. Does it ever leave the gutter?",
            ),
            Option("time", "Its roll lasts longer, so the leftover pins slide further"),
            Option(
                "shove",
                "It gives the leftover pins a second shove as it goes past",
                "A ball in the gutter touches nothing. What else is different about a slow roll?",
            ),
            Option(
                "luck",
                "It is just luck, and next time it could be the other way round",
                "Roll each one again. The same throw always does the same thing.",
            ),
        ],
        answer="time",
        shuffle=True,
        working="The first roll ended while its pins were still sliding. They are not swept away, "
        f"so they slide on during the second roll.\nThe last pin falls on tick "
        f"{slow.falls[-1].tick}. The slow roll lasts {slow.ticks} ticks, but the fast one is over "
        f"after {fast.ticks}.",
        on_paper=f"The slower one scores {slow.knocked} pins, and the faster one {fast.knocked}.",
    )


def steady(dice: Random) -> Number:
    error, power = dice.choice([60, 80, 100, 120]), dice.choice([0.2, 0.3, 0.4])
    throws = throw_map(timing_error=error)
    yours, best = (round(throws.at(*throw)[0], 1) for throw in ((0, power), throws.best))
    return Number(
        f"Your timing error is {error} ms, and you go for aim 0 at power {power}. "
        "How many more pins would you average by going for the best throw?",
        answer=round(best - yours, 1),
        places=1,
        working=f"{best} − {yours} = {best - yours:.1f}\n"
        "The best throw is aim {:g} at power {:g}. ".format(*throws.best)
        + "That is where the bright part of the map is widest, so a slip costs least.",
        hint="Type the three numbers into the map’s boxes, then read “Average pins”.",
        mistakes=[
            (best, "That is the best throw’s average. Take away yours."),
            (yours, "That is your throw’s average. Compare it with the best."),
        ],
        on_paper=f"The map gives {yours} pins for your throw and {best} for the best.",
    )


def explain(dice: Random) -> Pick:
    reasons = [
        Option(
            "more_time",
            "The gentle ball wins, because its pins have more time",
            "They do have more time. But "
            "look at the experiment’s averages, and at how far the pins get.",
        ),
        Option(
            "slows",
            "The hard ball wins, because a gentle one slows down on the way",
            "Look at claim C’s test. Does the ball slow down before it hits a pin?",
        ),
        Option(
            "slide",
            "The hard ball wins, because its pins slide further",
            "Look at the averages again.",
        ),
        Option(
            "luck",
            "Neither wins: any gap is just luck",
            "Look at the coin tosses in the experiment. How often was luck that one-sided?",
        ),
    ]
    return Pick(
        "So is a gentler ball really better in this game? Choose the verdict and the reason.",
        options=reasons,
        answer="slide" if advice.mean_pins(1) > advice.mean_pins(0.2) else "more_time",
        shuffle=True,
        working=f"Power 1 averages {advice.mean_pins(1):.1f} pins, and power 0.2 averages "
        f"{advice.mean_pins(0.2):.1f}.\nA hard ball’s pins can slide {_reach(1):.0f}, and a gentle "
        f"ball’s only {_reach(0.2):.0f}. Extra time is no use to a pin that has stopped.",
    )


WRITTEN = {
    "own_words": Written(
        "Write your friend a short reply: what was measured, and what you found. Remember"
        " that you tested this game, and not a real lane.",
        working="The same aims were bowled at each power, and full power felled the most pins on "
        "average. That holds for this game only.",
        hint="We kept… the same, and found…",
    ),
}


def _reach(power: float) -> float:
    return slid(BALL_PUSH * lane.forward_speed(power))


def slider() -> Task:
    hint = f"After each step, multiply the speed by {SLIDE_KEPT}."
    shoves = [(3.6, 1), (3.6, 2), (5.5, 17), (3.6, 200)]
    cases = [Case(shove, slid(*shove), hint) for shove in shoves]
    return Task(cases, within=1e-6, starter=lambda speed, ticks: speed * ticks)
