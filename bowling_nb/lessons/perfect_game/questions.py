"""Lesson 2: the tenth frame, the three targets, and counting every game."""

from math import ceil
from random import Random

from bowling_nb.arcade.game import TARGETS
from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.tasks import Case, Task
from bowling_nb.scoring import Bowler, Scorecard, ScoreDistribution, score, score_counts
from bowling_nb.scoring.rules import ALL_PINS, FRAMES

QUESTION = f"{Scorecard(rules='arcade').max_possible} or {Scorecard().max_possible}?"
FACTS = (
    "A strike (X) scores 10 plus the next two balls. A spare (/) scores 10 plus the next ball.",
    "Standard rules: a strike or spare in frame 10 earns extra balls, which are only its bonus.",
    "Arcade rules: there are no extra balls, and a ball that is never bowled counts as 0.",
    "One frame can score 0 in 1 way, 1 in 2 ways, 2 in 3 ways, and so on up to 9.",
    "The chance of one thing and then another is the first chance × the chance of the second.",
)
FRAME_WAYS = sum(score_counts("arcade", frames=1))

PREDICTIONS = {
    "where": Prediction(
        "Arcade rules. Every frame is 4 and 4, but you may swap one frame for a strike. "
        "Where does the strike help least?",
        [
            Option("first", "In the first frame"),
            Option("middle", "In the middle"),
            Option("last", "In the last frame"),
            Option("same", "It makes no difference"),
        ],
        outcome="It helps least in the last frame, where no balls come after it to make a bonus.",
    ),
    "hard": Prediction(
        f"Your first ball always knocks down 9, so you never get a strike. How many spares do you "
        f"need to reach Hard’s target of {TARGETS['hard']}?",
        [
            Option("four", "About 4"),
            Option("seven", "About 7"),
            Option("ten", "All 10"),
            Option("never", "It cannot be done"),
        ],
        outcome="Four spares are enough, because each one also earns the next 9 as a bonus.",
    ),
    "common": Prediction(
        "Imagine a list of every game that could ever be bowled. Which score is on it most often?",
        [
            Option("30", "About 30"),
            Option("75", "About 75"),
            Option("150", "About 150"),
            Option("220", "About 220"),
        ],
        outcome="The most common score is in the seventies, under both sets of rules.",
    ),
    "random_bowler": Prediction(
        "A robot bowls at random: with each ball, any number of the standing pins is equally "
        "likely to fall. How does its average compare with the average of that list?",
        [
            Option("lower", "It is lower"),
            Option("same", "It is the same"),
            Option("higher", "It is higher"),
        ],
        outcome="The robot’s average is higher. It bowls strikes and spares more often than the "
        "list has them.",
    ),
}


def spares(dice: Random) -> Number:
    first = dice.randint(3, 8)
    balls = [first, ALL_PINS - first] * FRAMES
    card, standard = score(balls, "arcade"), score([*balls, first])
    each = card.steps[0].score
    return Number(
        f"Arcade rules. You bowl {first} and then {ALL_PINS - first}, a spare, in all ten frames. "
        "What is your final score?",
        answer=card.total,
        working=f"Frames 1 to 9 each score {card.steps[0].working}.\n"
        "Frame 10 has no next ball, so it scores just 10.\n"
        f"9 × {each} + 10 = {card.total}",
        hint="What does frame 1 score? How many frames are just like it?",
        mistakes=[
            (standard.total, "That is the standard score. Does frame 10 get a bonus here?"),
            (sum(balls), "That counts the pins. Each spare also earns the next ball."),
            (card.total - ALL_PINS, "Frame 10 has no bonus, but it keeps its own ten pins."),
            (score(balls[::-1], "arcade").total, "The bonus is the first ball of the next frame."),
        ],
    )


def strike(dice: Random) -> Number:
    frame, plain = dice.randint(2, 8), [dice.randint(1, 4), dice.randint(1, 3)]
    early, late = (
        score(plain * (at - 1) + [ALL_PINS] + plain * (FRAMES - at), "arcade")
        for at in (frame, FRAMES)
    )
    return Number(
        f"Arcade rules. Two players each get one strike, and bowl {plain[0]} then {plain[1]} in "
        f"every other frame. Player 1 strikes in frame {frame}, and Player 2 in frame 10. "
        "How far ahead does Player 1 finish?",
        answer=early.total - late.total,
        working="Both have nine open frames, so only the strikes differ.\n"
        f"In frame {frame}, or any frame up to 9, the strike scores "
        f"{early.steps[frame - 1].working}.\nIn frame 10 it scores just 10, so it helps least "
        f"there.\n{early.total} − {late.total} = {early.total - late.total}",
        hint="Their open frames add up to the same. What does each strike score?",
        mistakes=[
            (0, "Which two balls come after a strike in frame 10, under arcade rules?"),
            (plain[0], "A strike’s bonus is two balls, not one."),
            (early.steps[frame - 1].score, "That is Player 1’s strike. Take away Player 2’s."),
            (early.total, "That is Player 1’s total. Now take away Player 2’s."),
        ],
    )


def spares_needed(first: int, target: int) -> int:
    """The fewest spares that reach `target`, when the other frames each leave one pin."""
    spare, nine = [first, ALL_PINS - first], [first, ALL_PINS - 1 - first]
    cards = (score(spare * n + nine * (FRAMES - n), "arcade") for n in range(FRAMES + 1))
    return next(n for n, card in enumerate(cards) if card.total >= target)


def target(dice: Random) -> Number:
    first, goal = dice.choice([4, 5, 6, 7, 8]), TARGETS["hard"]
    base = score([first, ALL_PINS - 1 - first] * FRAMES).total
    needed, gain = spares_needed(first, goal), first + 1
    too_few = ceil((goal - base) / (ALL_PINS + first))
    return Number(
        f"Every frame is {first} then {ALL_PINS - 1 - first}, which makes {base}. You turn some "
        f"early frames into spares: {first} then {ALL_PINS - first}. "
        f"What is the fewest spares that will reach {goal}?",
        answer=needed,
        working=f"Each spare adds 1 pin and a bonus of {first}, which is {gain} points.\n"
        f"You need {goal} − {base} = {goal - base} more points.\n"
        f"{needed - 1} × {gain} = {(needed - 1) * gain} is too few, and "
        f"{needed} × {gain} = {needed * gain} is enough.\n"
        f"With a first ball of 9, each spare adds 10, so {spares_needed(9, goal)} spares will do.",
        hint="How many points are missing? How many does one spare add?",
        mistakes=[
            (needed - 1, "Add those spares up. Do they quite get there?"),
            (goal - base, "Those are the missing points. One spare adds more than one point."),
            (too_few, "That frame already scored 9. Count only what the spare adds."),
        ],
    )


def two_frames(dice: Random) -> Number:
    total = dice.randint(3, 5)
    ways = score_counts("arcade", frames=2)[total]
    one = score_counts("arcade", frames=1)
    pairs = [(one[first], one[total - first]) for first in range(total + 1)]
    return Number(
        f"How many different two-frame games score exactly {total}?",
        answer=ways,
        working=f"The first frame can score anything from 0 to {total}. The second makes up the "
        f"rest.\n{' + '.join(f'{a} × {b}' for a, b in pairs)} = {ways}",
        hint=f"Make a table, with a row for each score of the first frame from 0 to {total}.",
        mistakes=[
            (total + 1, "That is how many rows the table has. Each row holds several games."),
            (sum(a + b for a, b in pairs), "In each row, multiply the two numbers of ways."),
            (ways - pairs[0][1], "Have you missed a row? Either frame can score 0."),
            (ways - 2 * pairs[0][1], "Have you missed two rows? Either frame can score 0."),
        ],
    )


def chance(dice: Random) -> Number:
    first = dice.randint(6, 9)
    left, robot = ALL_PINS - first, Bowler.uniform()
    one_in = round(1 / (robot.first[first] * robot.second[first][left]))
    return Number(
        f"The chance that the robot’s next frame is {first} then {left} is 1 in how many?",
        answer=one_in,
        one_in=True,
        working=f"The first ball has 11 results, from 0 to 10, so {first} has a chance of 1/11.\n"
        f"The second has {left + 1} results, from 0 to {left}, so {left} has a chance of "
        f"1/{left + 1}.\n1/11 × 1/{left + 1} = 1/{one_in}",
        hint="Find the chance of each ball, and multiply them.",
        mistakes=[
            (FRAME_WAYS, "The frames are not equally likely. Compare the areas of their boxes."),
            (11, "That is the first ball alone. Now multiply by the second ball’s chance."),
            (11 * 11, "Not all ten pins are standing for the second ball."),
            (10 * left, "A ball can also fell 0 pins, so each has one more result."),
            (11 + left + 1, "For one thing and then another, multiply."),
        ],
    )


def all_games(rules: str) -> ScoreDistribution:
    """The score of a game drawn from the list of them all."""
    counts = score_counts(rules)
    games = sum(counts)
    return ScoreDistribution(tuple(count / games for count in counts), rules)


def explain(dice: Random) -> Pick:
    listed, robot = all_games("arcade").mean, Bowler.uniform()
    return Pick(
        "The robot’s average is not the average of the list of all games. Why not?",
        options=[
            Option(
                "luck",
                "It was luck, and more games would close the gap",
                "Look at the exact averages in the experiment’s table. There is no luck in those.",
            ),
            Option(
                "missing",
                "The list leaves some games out",
                "The list has every game on it, exactly once.",
            ),
            Option("uneven", "The robot bowls some games far more often than others"),
            Option(
                "learns", "The robot learns as it plays", "Its chances are the same in every frame."
            ),
        ],
        answer="uneven",
        shuffle=True,
        working=f"On the list, a strike is 1 of the {FRAME_WAYS} ways to bowl a frame.\n"
        f"The robot strikes 1 time in {1 / robot.first[ALL_PINS]:.0f}.\n"
        f"So the robot averages {robot.scores('arcade').mean:.1f}, and the list only "
        f"{listed:.1f}. Counting gives chances only when every outcome is equally likely.",
    )


WRITTEN = {
    "own_words": Written(
        "Explain where the missing points went. Use the words “bonus” and “last two frames”.",
        working="The arcade game has no extra balls, so strikes in the last two frames lose some "
        "or all of their bonus.",
        hint="The points are missing because…",
    ),
}


def counter() -> Task:
    counts, hint = score_counts("arcade", frames=2), "Two frames have four balls: use four loops."
    cases = [Case((total,), counts[total], hint) for total in range(ALL_PINS)]
    return Task(cases, starter=lambda total: total + 1)
