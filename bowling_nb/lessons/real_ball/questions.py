"""Lesson 9: a real ball's deceleration, and what the lane's model leaves out."""

from collections.abc import Callable
from random import Random

from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.slope import OwnRun
from bowling_nb.drawing.scatter import Column, Row

FACTS = (
    "Deceleration = speed lost ÷ time taken, in m/s².",
    "For a steady deceleration, distance = average speed × time.",
    "In our lane model, friction acts only while the ball slides. A rolling ball keeps its speed.",
)
_FLOOR = Column("floor", "Floor", places=None)
_SLOWING = Column("deceleration", "Deceleration", "m/s²", 3)

PREDICTIONS = {
    "slows": Prediction(
        "You roll a ball along a level floor. What will the graph of its speed look like?",
        [
            Option("level", "Level: it keeps its speed"),
            Option("straight", "A straight line down: it slows steadily"),
            Option("late", "Level at first, then a sudden drop"),
        ],
        outcome="Most balls slow almost steadily, from the start. Check your own graph.",
    ),
}


def deceleration(dice: Random) -> Number:
    seconds, rate = dice.choice([2, 3, 4]), dice.choice([0.15, 0.2, 0.25, 0.3, 0.35])
    end = dice.choice([0.4, 0.7, 0.9, 1.1])
    lost = seconds * rate
    return Number(
        f"A ball slows from {end + lost:g} m/s to {end:g} m/s in {seconds} seconds. "
        "What is its deceleration?",
        answer=rate,
        places=2,
        unit="m/s²",
        working=f"Speed lost: {end + lost:g} − {end:g} = {lost:g} m/s\n"
        f"{lost:g} ÷ {seconds} = {rate:.2f} m/s²",
        hint="Find the speed that it lost. Then share that among the seconds.",
        mistakes=[
            (lost, "That is all the speed that it lost. How much is that in each second?"),
            ((end + lost) / seconds, "It did not stop. Use only the speed that it lost."),
        ],
    )


def _printed_run(dice: Random) -> list[Row]:
    speed, slowing = dice.choice([1.3, 1.5, 1.7, 2.6]), dice.choice([0.12, 0.24, 0.35, 0.45])
    return [{"speed": speed, "deceleration": slowing}]


def _told(run: Row) -> tuple[float, float, str]:
    speed, slowing = float(run["speed"]), float(run["deceleration"])
    return speed, slowing, f"Your roll began at {speed:g} m/s and slowed by {slowing:g} m/s²."


def _time(run: Row) -> Number:
    speed, slowing, told = _told(run)
    time = speed / slowing
    return Number(
        f"{told} With enough room, how long would it take to stop?",
        answer=time,
        places=1,
        unit="s",
        working=f"It must lose all its speed.\n{speed:g} ÷ {slowing:g} = {round(time, 3):g} s",
        hint="It loses the same speed in each second. How many seconds until none is left?",
        mistakes=[(speed * slowing, "Divide the speed by the deceleration.")],
    )


def _distance(run: Row) -> Number:
    speed, slowing, told = _told(run)
    time = speed / slowing
    return Number(
        f"{told} With enough room, how far would it roll?",
        answer=speed * time / 2,
        places=1,
        unit="m",
        working=f"Its average speed is {speed:g} ÷ 2 = {speed / 2:g} m/s, "
        f"for {round(time, 4):g} s.\n"
        f"{speed / 2:g} × {round(time, 4):g} = {round(speed * time / 2, 3):g} m",
        hint="Multiply its average speed by the time that it takes to stop.",
        mistakes=[(speed * time, "It does not keep its first speed. Its average is half of that.")],
    )


def _of_own_roll(ask: Callable[[Row], Number], unit: str) -> OwnRun:
    return OwnRun(
        "This question is about your own roll. It shows once you have recorded one, in Step 3.",
        lab="rolls",
        x=_SLOWING,
        y=_FLOOR,
        unit=unit,
        needs=("speed", "deceleration"),
        first="First record a roll that slows down, in the lab of Step 3.",
        sample=_printed_run,
        ask=ask,
    )


stopping_time, stopping_distance = _of_own_roll(_time, "s"), _of_own_roll(_distance, "m")


def model_limits(dice: Random) -> Pick:
    return Pick(
        "In our lane model, a rolling ball never slows down. What does the model leave out?",
        options=[
            Option(
                "sliding", "Sliding friction", "The model has that. It ends when the sliding does."
            ),
            Option("rolling", "Rolling resistance: the ball and the floor squash a little"),
            Option(
                "push",
                "The push of the hand, which runs out",
                "A ball needs no push to keep moving. It needs a force to slow down.",
            ),
            Option(
                "gravity", "Gravity", "Gravity pulls down, and not backward along a level floor."
            ),
        ],
        answer="rolling",
        shuffle=True,
        working="The ball and the floor squash where they touch, and do not give all the energy "
        "back.\nThat is rolling resistance. Our model’s ball and lane are perfectly hard.",
    )


WRITTEN = {
    "floors": Written(
        "Compare your deceleration with another group’s. What differed: the floor or the ball?",
        working="Any true comparison of two results. A softer floor usually slows a ball more.",
        hint="Ours was… and theirs was… because…",
    ),
    "own_words": Written(
        "Does our model match a real ball? Say where it fails, and what it is still good for.",
        working="It has no rolling resistance, so it fails for a slow roll on a soft floor. On a "
        "hard lane the ball arrives in seconds, and the model follows a hook that a line cannot.",
        hint="It fails when… It is good for…",
    ),
}
