"""Lesson 1: a flat list of balls, three branches, and bonuses that arrive late."""

from collections.abc import Sequence
from random import Random

from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.tasks import Case, Task
from bowling_nb.scoring import Scorecard, score
from bowling_nb.scoring.rules import ALL_PINS, FRAMES
from bowling_nb.words import counted

OPENING = score([10, 7, 3, 9, 0])

QUESTION = f"Why is 10, 7, 3, 9, 0 worth {OPENING.total}?"
FACTS = (
    "A frame is one turn at ten pins. You get two balls, unless the first knocks them all down.",
    "Strike (X): all ten with the first ball. It scores 10 plus the next two balls.",
    "Spare (/): all ten with two balls. It scores 10 plus the next ball.",
    "Open frame: some pins are left. It scores just its own two balls.",
)

PREDICTIONS = {
    "order": Prediction(
        "One player bowls 10, 7, 3, 9, 0. Another bowls the same three frames in the opposite "
        "order: 9, 0, 7, 3, 10. Both miss with every ball after that. Who wins?",
        [
            Option("first", "The first player"),
            Option("second", "The second player"),
            Option("draw", "It is a draw"),
        ],
        outcome="The first player wins. The strike and the spare come before big balls, so they "
        "earn bigger bonuses.",
    ),
    "streak": Prediction(
        "You get exactly three strikes in a game, and every other frame is 4 and 4. "
        "Where would you like the strikes?",
        [
            Option("apart", "Spread out"),
            Option("together", "All in a row"),
            Option("same", "It makes no difference"),
        ],
        outcome="All in a row scores more, because each strike is also a bonus ball for the "
        "strikes before it.",
    ),
}


def frames(dice: Random) -> Number:
    parts = [[ALL_PINS], [ALL_PINS], _spare(dice), _open(dice), _open(dice)]
    parts += dice.choice([[], [_spare(dice)], [_open(dice), _spare(dice)]])
    dice.shuffle(parts)
    card = score([ball for part in parts for ball in part])
    return Number(
        f"A game starts {_listed(card.rolls)}. How many frames is that?",
        answer=len(card.frames),
        working=f"{' | '.join(map(_listed, card.frames))}\nThat is {len(card.frames)} frames.",
        hint="Start at the left. Draw a line after a strike, or else after two balls.",
        mistakes=[
            (len(card.rolls), "That is the number of balls. Most frames use two of them."),
            (len(card.rolls) / 2, "Not every frame has two balls. A strike fills one by itself."),
        ],
    )


def spare(dice: Random) -> Number:
    card = score(_spare(dice) + _open(dice))
    first, _, third, fourth = card.rolls
    return Number(
        f"A game starts {_listed(card.rolls)}. What does frame 1 score?",
        answer=card.steps[0].score,
        working=f"Frame 1 is a spare, so it scores 10 plus the next ball.\n{card.steps[0].working}",
        hint="Do the first two balls add up to 10? Then find the rule for that kind of frame.",
        mistakes=[
            (ALL_PINS, "Those are its own pins. A spare earns a bonus too."),
            (ALL_PINS + third + fourth, "A spare’s bonus is the next ball, not the next two."),
            (ALL_PINS + first, "The bonus comes from the ball after the spare, in frame 2."),
            (card.total, "That is the total after frame 2. Give frame 1 alone."),
        ],
    )


def double(dice: Random) -> Number:
    card = score([ALL_PINS, ALL_PINS, *_open(dice)])
    return Number(
        f"A game starts {_listed(card.rolls)}. What does frame 1 score?",
        answer=card.steps[0].score,
        working="Frame 1 is a strike, so it scores 10 plus the next two balls, "
        f"even though they are in different frames.\n{card.steps[0].working}",
        hint="Put a finger on the first strike. Which two balls come straight after it?",
        mistakes=[
            (ALL_PINS, "Those are its own pins. A strike earns a bonus too."),
            (2 * ALL_PINS, "The second strike is only one ball. The bonus needs two."),
            (sum(card.rolls), "The bonus is the next two balls, not the next two frames."),
            (card.steps[1].score, "That is frame 2. Frame 1’s bonus starts with the second 10."),
            (card.total, "That is the total after frame 3. Give frame 1 alone."),
        ],
    )


def total(dice: Random) -> Number:
    card = score([*_spare(dice), ALL_PINS, *_open(dice), *_open(dice)])
    after_strike = card.frames[2]
    return Number(
        f"A game starts {_listed(card.rolls)}. What is the total after these four frames?",
        answer=card.total,
        working="\n".join(map(str, card.steps)),
        hint="Split the list into frames. Score each one by its own rule, then add the four up.",
        mistakes=[
            (sum(card.rolls), "That counts the pins. The spare and the strike earn bonuses."),
            (card.total - after_strike[1], "The strike’s bonus is two balls, not one."),
            (card.total + after_strike[0], "The spare’s bonus is one ball, not two."),
            (card.total - ALL_PINS, "The spare earns a bonus too: the next ball is the strike."),
            (card.total - sum(after_strike), "Frame 3’s balls count twice: once as a bonus."),
        ],
    )


def smudge(dice: Random) -> Number:
    card = score(_spare(dice) + _open(dice))
    first, second, hidden, last = card.rolls
    known = ALL_PINS + last
    return Number(
        f"A drink has smudged one ball on a score sheet: {first}, {second}, ?, {last}. Frame 2 "
        f"was open, and the total after it is {card.total}. How many pins did the smudged ball "
        "knock down?",
        answer=hidden,
        working=f"Call the smudged ball b. Frame 1 scores 10 + b, and frame 2 scores b + {last}.\n"
        f"{known} + 2b = {card.total}\n2b = {card.total - known}, so b = {hidden}.",
        hint="Call the smudged ball b. Write the score of each frame using b, then add them.",
        mistakes=[
            (card.total - known, "The smudged ball follows a spare. How often is it counted?"),
            ((card.total - ALL_PINS) / 2, f"Take away the {last} as well, before you halve."),
        ],
    )


def together(dice: Random) -> Number:
    ball = dice.randint(1, 3)  # The lab above it has already shown fours.
    strike, plain = [ALL_PINS], [ball, ball]
    apart, in_a_row = score((strike + plain) * 3), score(strike * 3 + plain * 3)
    return Number(
        f"Player 1 bowls {apart.marks}. Player 2 bowls {in_a_row.marks}. Each X is a strike, "
        f"and {ball}{ball} means {counted(ball, 'pin')} and then {ball} more. "
        "How far ahead is Player 2?",
        answer=in_a_row.total - apart.total,
        working=f"Player 1: {_sum(apart)}.\nPlayer 2: {_sum(in_a_row)}.\n"
        f"{in_a_row.total} − {apart.total} = {in_a_row.total - apart.total}. In a row, the "
        "strikes are each other’s bonus balls, so the same pins are worth more.",
        hint="Score each game by itself, then subtract.",
        mistakes=[
            (0, "They knocked down the same pins. But are their bonus balls the same?"),
            (in_a_row.total, "That is Player 2’s total. Now take away Player 1’s."),
            (apart.total, "That is Player 1’s total. Now find Player 2’s, and subtract."),
        ],
    )


def explain(dice: Random) -> Pick:
    pins = sum(OPENING.rolls)
    twice = [ball for step in OPENING.steps for ball in step.bonus]
    options = [
        Option(
            "first_three",
            "10, 7, 3",
            "A strike’s bonus is the balls after it. Has anything counted the 10 again?",
        ),
        Option("strike_bonus", "7, 3", "Those are the strike’s bonus. The spare has a bonus too."),
        Option("both_bonuses", "7, 3, 9"),
        Option(
            "same_sum",
            "10, 9",
            "Those add up to the right amount, but which balls follow the strike?",
        ),
    ]
    return Pick(
        f"The balls {_listed(OPENING.rolls)} knock down {pins} pins but score {OPENING.total}. "
        "Which balls were counted twice?",
        options=options,
        answer=_listed(twice),
        shuffle=True,
        working="The 7 and the 3 are the strike’s bonus, and the 9 is the spare’s.\n"
        f"{pins} + {' + '.join(map(str, twice))} = {OPENING.total}\n"
        "So order matters: big balls are worth most just after a strike or a spare.",
    )


WRITTEN = {
    "own_words": Written(
        "In one sentence, explain why the screen was not broken.",
        working="A strike or a spare earns the next balls as a bonus, so those balls count twice.",
        hint="The score is more than the pins because…",
    ),
}


def scorer() -> Task:
    games = {
        "34 " * 10: "Every frame here is open: add its two balls, and move on by two.",
        "7/ 42" + " --" * 8: "Frame 1 is a spare: it scores 10 plus balls[i + 2].",
        "X 42" + " --" * 8: "Frame 1 is a strike: add the next two balls, and move on by one.",
        "-/ 42" + " --" * 8: "A miss and then ten pins is a spare, not a strike.",
        "X -- 42" + " --" * 7: "10 and 0 add up to ten too, so test for a strike first.",
        "X 7/ 9- X -8 8/ -6 X X X81": "The tenth frame’s extra balls are only a bonus.",
        "X " * 12: "The tenth frame’s extra balls are only a bonus.",
    }
    cards = {score(marks): hint for marks, hint in games.items()}
    cases = [Case((list(card.rolls),), card.total, hint) for card, hint in cards.items()]
    return Task(cases, starter=lambda balls: sum(balls[i] for i in range(2 * FRAMES)))


def _spare(dice: Random) -> list[int]:
    first = dice.randint(1, ALL_PINS - 1)
    return [first, ALL_PINS - first]


def _open(dice: Random) -> list[int]:
    first = dice.randint(2, ALL_PINS - 2)
    return [first, dice.randint(1, ALL_PINS - 1 - first)]


def _listed(balls: Sequence[int]) -> str:
    return ", ".join(map(str, balls))


def _sum(card: Scorecard) -> str:
    return f"{' + '.join(str(step.score) for step in card.steps)} = {card.total}"
