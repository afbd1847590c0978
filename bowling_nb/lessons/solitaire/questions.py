"""Lesson 8: last digits, counting cards, expected value, and greedy play against best play."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from random import Random
from statistics import fmean

from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.pins import PINS
from bowling_nb.solitaire import Move, Rack, advise, deal, simulate
from bowling_nb.solitaire.adviser import BONUS_BALL
from bowling_nb.solitaire.rack import COPIES, DECK, DIGITS

SEED = 0  # The deal that the whole class plays.
GAMES = 100
SPARE = len(PINS) + BONUS_BALL
# The second throw. The 9 takes three pins and ends the frame. The 2 takes one and turns a card.
DILEMMA = Rack([None] * 4 + [2, 6, None, None, 1, 7], [[2, 4, 0, 4], [], [9]], throw=2)

FACTS = (
    "The deck has 20 cards: two each of 0 to 9. Ten are pins, and ten are ball cards in piles.",
    "A ball card takes one to three connected pins, if the last digit of their sum is the card.",
    "Chance = the face-down cards that you want ÷ all the face-down cards.",
    "Expected value: multiply each result by its chance, then add them all up.",
    f"Count a spare as {SPARE} points: its 10 pins, and {BONUS_BALL} for the bonus ball.",
)

PREDICTIONS = {
    "instinct": Prediction(
        "It is your last throw, and four pins stand. Your 9 can take three of them, but then you "
        "are stuck. Your 2 can take only one, but it turns up a new card. Which do you play?",
        [
            Option("nine", "The 9: take three pins"),
            Option("two", "The 2: take one pin"),
            Option("same", "It makes no difference"),
        ],
        outcome="The 2 is the better card. It often leads to a spare, so it scores more on "
        "average.",
    ),
    "greed": Prediction(
        "One robot makes any legal play at random. A greedy robot always takes as many pins as "
        "it can. How many more points will the greedy robot score in a game?",
        [
            Option("few", "Fewer than 10"),
            Option("30", "About 30"),
            Option("60", "About 60"),
            Option("100", "100 or more"),
        ],
        outcome="The greedy robot scores fewer than 10 points more.",
    ),
    "planning": Prediction(
        "The adviser always makes the play with the best expected value. It cannot see the "
        "face-down cards. How will its number of strikes compare with the greedy robot’s?",
        [
            Option("same", "About the same"),
            Option("twice", "About twice as many"),
            Option("more", "More than three times as many"),
        ],
        outcome="The adviser makes more than three times as many strikes.",
    ),
}


def last_digit(dice: Random) -> Number:
    cards = dice.sample(range(4, 10), 3)
    total = sum(cards)
    return Number(
        f"Three connected pins show {_listed(cards)}. Which ball card takes all three?",
        answer=total % 10,
        working=f"{' + '.join(map(str, cards))} = {total}, and the last digit of {total} is "
        f"{total % 10}.",
        hint="Add the three pins, then keep only the last digit.",
        mistakes=[
            (total, "That is the whole sum. A card shows only its last digit."),
            (total // 10, "That is the tens digit. Keep the units digit."),
        ],
    )


def missing_pin(dice: Random) -> Number:
    first, second, wanted = dice.sample(range(3, 10), 3)
    pair, total = first + second, first + second + wanted
    return Number(
        f"Your ball card is {total % 10}. You have picked two pins, showing {first} and {second}. "
        "What must a third pin show to make the play work?",
        answer=wanted,
        working=f"{first} + {second} = {pair}. The next number that ends in {total % 10} is "
        f"{total}.\n{total} − {pair} = {wanted}",
        hint=f"Add the two pins. Then count on until you reach a number that ends in {total % 10}.",
        mistakes=[
            (total, "That is the sum of all three pins. What must the third one be?"),
            (10 - wanted, "You went backwards round the dial. Another pin can only add."),
        ],
    )


def next_card(dice: Random) -> Number:
    rack = deal(dice.randrange(1000))
    wanted = dice.choice(rack.unseen)
    hidden, copies = len(rack.unseen), rack.unseen.count(wanted)
    tops = [pile[0] for pile in rack.piles]
    return Number(
        f"In a new rack the pins show {_listed(rack.pins)}. The top cards are {_listed(tops)}. "
        f"You play a card. What is the chance that the card under it is {_a(wanted)}? "
        "Give a fraction, or else a decimal.",
        answer=Fraction(copies, hidden),
        places=2,
        working=f"You can see {len(DECK) - hidden} cards, so {hidden} are face down.\nThe deck has "
        f"two {wanted}s and you can see {COPIES - copies}, which leaves {copies}.\n"
        f"The chance is {copies}/{hidden}, or about {copies / hidden:.2f}.",
        hint=f"How many cards are face down? How many of those must be {wanted}s?",
        mistakes=[
            (Fraction(COPIES, len(DECK)), "That is for a full deck. Leave out what you can see."),
            (Fraction(3 - copies, hidden), f"Count again. How many {wanted}s can you see?"),
            (copies, "That is how many there are. Divide by the number of face-down cards."),
        ],
    )


def new_information(dice: Random) -> Number:
    wanted, *others = dice.sample(DIGITS, 5)
    hidden = sorted([wanted, wanted, *others])
    turned = dice.choice(others)
    left = list(hidden)
    left.remove(turned)
    chance = Fraction(left.count(wanted), len(left))
    return Number(
        f"The face-down cards are {_listed(hidden)}, in some order. You turn one up, and it is "
        f"the {turned}. Given that, what is the chance that the next one is {_a(wanted)}?",
        answer=chance,
        places=2,
        working=f"The cards still face down are {_listed(left)}.\nTwo of the {len(left)} are "
        f"{wanted}s, so the chance has gone up from 2/{len(hidden)} to {chance}.",
        hint=f"Cross out the {turned}. How many cards are left, and how many are {wanted}s?",
        mistakes=[
            (Fraction(COPIES, len(hidden)), f"That was the chance before you saw the {turned}."),
            (chance / 2, f"There are two {wanted}s, and either will do."),
        ],
    )


def expected(dice: Random) -> Number:
    bold, chance = gamble(DILEMMA)
    down = len(PINS) - len(DILEMMA.play(*bold).standing)
    value = next(option.value for option in advise(DILEMMA) if option.move == bold)
    return Number(
        f"You play the 2. With chance {chance} you get a spare, worth {SPARE}. Otherwise you "
        f"finish on {down}. What is the expected value of playing the 2?",
        answer=value,
        places=1,
        working=f"{chance} × {SPARE} + {1 - chance} × {down} = {value:.1f}\nThe 9 is worth exactly "
        "9. So the card that takes fewer pins now is the better play.",
        hint="Multiply each result by its chance. Then add the two answers.",
        mistakes=[
            ((SPARE + down) / 2, "That treats the two results as equally likely. Are they?"),
            (chance * SPARE, f"Add the other branch too: being stuck still scores {down}."),
            (chance * down + (1 - chance) * SPARE, "The two chances are the wrong way round."),
            (SPARE, "That is the best that can happen, but it does not always happen."),
        ],
    )


def long_shot(dice: Random) -> Number:
    down, hidden = dice.choice([5, 6, 7]), dice.choice([4, 5])
    value = Fraction(SPARE + (hidden - 1) * down, hidden)
    verdict = "take the risk" if value > 9 else "take the safe 9" if value < 9 else "either will do"
    return Number(
        f"In another frame, a safe play would finish on 9. A risky play gets the spare, worth "
        f"{SPARE}, with only one of the {hidden} face-down cards. With any other you finish on "
        f"{down}. What is the expected value of the risky play?",
        answer=value,
        places=2,
        working=f"1/{hidden} × {SPARE} + {hidden - 1}/{hidden} × {down} = {float(value):g}\n"
        f"Compare that with 9: {verdict}. Some gambles pay and some do not. Only the sum tells.",
        hint="Find the chance of the spare and the chance of missing it. They add up to 1.",
        mistakes=[
            ((SPARE + down) / 2, "That treats the two results as equally likely. Are they?"),
            (Fraction(SPARE, hidden), f"Add the other branch too: missing still scores {down}."),
            (Fraction(SPARE, hidden) + down, f"Multiply the {down} by its chance as well."),
        ],
    )


def greedy_gain(dice: Random) -> Number:
    aimless, greedy = (round(fmean(totals(player)), 1) for player in ("random", "greedy"))
    return Number(
        f"Let the robots finish all {GAMES} games. By how many points does the greedy robot’s "
        "mean score beat the random robot’s?",
        answer=round(greedy - aimless, 1),
        places=1,
        working=f"{greedy} − {aimless} = {greedy - aimless:.1f}, over a whole game of ten frames."
        "\nGrabbing the most pins is hardly better than not thinking at all.",
        hint="Read the two means from the table above, and subtract.",
        mistakes=[(greedy, "That is the greedy robot’s mean. Take away the random robot’s.")],
        on_paper=f"In the simulation, the means are {aimless} for random and {greedy} for greedy.",
    )


def explain(dice: Random) -> Pick:
    return Pick(
        "Compare the adviser’s strikes with the greedy robot’s. What explains the gap?",
        options=[
            Option(
                "peeks",
                "It peeks at the face-down cards",
                "It knows only what you can work out by counting.",
            ),
            Option(
                "deals",
                "It is dealt better cards",
                "All three robots were given the very same deals.",
            ),
            Option(
                "plans", "It weighs what each play leaves behind, and which cards could come next"
            ),
            Option(
                "few",
                "It always takes as few pins as it can",
                "Look at some hints. It often takes three.",
            ),
        ],
        answer="plans",
        shuffle=True,
        working="The greedy robot asks what a card wins now. The adviser asks what the whole frame "
        "will be worth, on average.\nIt can still be unlucky in one frame. A good decision is one "
        "that wins in the long run.",
    )


WRITTEN = {
    "own_words": Written(
        "Explain how a play can be the right one, and still turn out badly.",
        working="The right play has the best expected value. That is a mean over all the cards "
        "that could come, and one of the bad ones may come.",
        hint="A play is right if…",
    ),
}


@cache
def totals(player: str) -> tuple[int, ...]:
    """A simple robot's score in each of the lesson's games."""
    return tuple(game.card.total for game in simulate(player, range(GAMES)))


def gamble(rack: Rack) -> tuple[Move, Fraction]:
    """The best play of a second throw, and its chance of the spare."""
    best = advise(rack)[0]
    assert best.move is not None  # On a second throw, any play beats Throw Ball.
    return best.move, Fraction(best.p_spare).limit_denominator(len(rack.unseen))


def _listed(cards: Iterable[int | None]) -> str:
    return ", ".join(map(str, cards))


def _a(card: int) -> str:
    return f"{'an' if card == 8 else 'a'} {card}"
