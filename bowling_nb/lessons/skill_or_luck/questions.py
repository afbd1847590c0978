"""Lesson 7: mean and spread, how often the best bowler wins, and the margin of error."""

import math
from functools import cache
from random import Random
from statistics import fmean, median, pstdev, stdev

from bowling_nb.arcade.game import TARGETS
from bowling_nb.course.questions import Number, Option, Pick, Prediction, Written
from bowling_nb.course.tasks import Case, Task
from bowling_nb.score_files import simulated_class
from bowling_nb.scoring import ScoreDistribution

RULES = "arcade"
CLASS_SIZE = simulated_class.PLAYERS
EXAMPLE = (90, 130, 100, 140, 90)

FACTS = (
    "The mean of some scores is their sum divided by how many there are.",
    "To find the spread (the standard deviation): take each score’s distance from the mean, "
    "square the distances, find the mean of those squares, and take its square root.",
    "A bowler’s skill is their mean over a great many games. Luck is how far one game lands from "
    "that mean, and one game’s luck has no effect on the next.",
    "Clones are simulated bowlers who all have exactly the same skill. A game is won on Easy, "
    f"Normal or Hard by reaching {TARGETS['easy']}, {TARGETS['normal']} or {TARGETS['hard']}.",
    "If single games have spread s, the mean of n games has spread s ÷ √n. Its margin of error "
    "is twice that: 2s ÷ √n.",
)


@cache
def typical() -> ScoreDistribution:
    """The scores of a bowler fitted to the whole simulated class."""
    return simulated_class.fitted().scores(RULES)


PREDICTIONS = {
    "winner": Prediction(
        f"{CLASS_SIZE} pupils bowl one game each. Some really are more skilful than others. How "
        "often does the most skilful of them get the top score?",
        [
            Option("always", "Nearly always"),
            Option("mostly", "About three times in four"),
            Option("half", "About half the time"),
            Option("rarely", "Less often still"),
        ],
        outcome="The most skilful pupil gets the top score less than half the time.",
    ),
    "clones": Prediction(
        f"Now {CLASS_SIZE} clones bowl one game each. They all have exactly the same skill. How "
        "far apart are the top score and the bottom score?",
        [
            Option("10", "Under 10 points"),
            Option("25", "About 25 points"),
            Option("50", "About 50 points"),
            Option("100", "About 100 points"),
        ],
        outcome="They are about 100 points apart, and all of that is luck.",
    ),
}


def mean(dice: Random) -> Number:
    centre, gaps = _five_games(dice)
    scores = [centre + gap for gap in gaps]
    return Number(
        f"A player scores {_listed(scores)}. What is their mean?",
        answer=fmean(scores),
        working=f"{' + '.join(map(str, scores))} = {sum(scores)}\n{sum(scores)} ÷ 5 = {centre}",
        hint="Add up the scores, then share the total equally between the games.",
        mistakes=[
            (sum(scores), "That is the total. Now divide by the number of games."),
            (median(scores), "That is the median, the middle score. The mean uses all five."),
            (sum(scores) / 4, "Count the games again."),
            ((min(scores) + max(scores)) / 2, "That uses only the lowest and the highest."),
        ],
    )


def spread(dice: Random) -> Number:
    centre, gaps = _five_games(dice)
    scores, squares = [centre + gap for gap in gaps], [gap**2 for gap in gaps]
    return Number(
        f"Another player scores {_listed(scores)}, so their mean is {centre}. What is the spread?",
        answer=pstdev(scores),
        places=1,
        working=f"Distances from the mean: {_listed([abs(gap) for gap in gaps])}\n"
        f"Squares: {' + '.join(map(str, squares))} = {sum(squares)}\n"
        f"Their mean: {sum(squares)} ÷ 5 = {fmean(squares):g}\n"
        f"√{fmean(squares):g} = {pstdev(scores):.1f}",
        hint=f"Start with how far each score is from {centre}. Then square, mean, root.",
        mistakes=[
            (fmean(squares), "That is the mean of the squares. One step is left: the square root."),
            (math.sqrt(sum(squares)), "Find the mean of the squares before you take the root."),
            (fmean(map(abs, gaps)), "That is the mean distance. Square the distances first."),
            (stdev(scores), "Some calculators divide by 4 here. We divide by all 5 games."),
            (max(scores) - min(scores), "That is the range. The spread uses every score."),
            (0, "The gaps above and below the mean cancel out. That is why we square them."),
        ],
    )


def encore(dice: Random) -> Pick:
    usual, luck = round(typical().mean), typical().spread
    won = round(usual + dice.uniform(1.6, 2.2) * luck)
    return Pick(
        f"Every clone has a long-run mean of {usual}. One of them has just won with {won}. What is "
        "the best guess for that clone’s next game?",
        options=[
            Option(
                "evens_out",
                f"About {2 * usual - won}, because luck evens out",
                "Luck has no memory. A lucky game does not make the next one unlucky.",
            ),
            Option("mean", f"About {usual}"),
            Option(
                "halfway",
                f"About {(usual + won) // 2}, halfway between",
                "That would be sensible if the win "
                "were a clue to extra skill. Can one clone have more skill than another?",
            ),
            Option(
                "again",
                f"About {won} again",
                "The clones are all the same, so why did this one win? Will that happen again?",
            ),
        ],
        answer="mean",
        shuffle=True,
        working=f"The win was {usual} of skill and {won - usual} of luck. The skill comes back "
        "next game, but the luck starts afresh.\nThis is called regression to the mean. It is why "
        "winners so often seem to get worse, and losers to get better.",
    )


def targets(dice: Random) -> Number:
    (low_name, low), (high_name, high) = sorted(
        dice.sample(list(TARGETS.items()), 2), key=lambda level: level[1]
    )
    games = dice.choice((200, 300, 400, 500))
    easier, harder = (round(100 * typical().at_least(target)) for target in (low, high))
    share = easier - harder
    return Number(
        f"A clone reaches {low} in about {easier}% of games, and {high} in about {harder}%. "
        f"Out of {games} games, how many would you expect to win on {low_name.title()} but lose "
        f"on {high_name.title()}?",
        answer=games * share // 100,
        unit="games",
        working=f"Every game that reaches {high} also reaches {low}, so take those away.\n"
        f"{easier}% − {harder}% = {share}%\n{share}% of {games} = {games * share // 100}",
        hint=f"You want the games that reach {low} but not {high}. Find their percentage first.",
        mistakes=[
            (share, f"That is the percentage. How many is that out of {games}?"),
            (games * easier // 100, f"That includes the games that go on to reach {high}."),
            (games * harder // 100, f"Those games win on {high_name.title()} too."),
            (games * (100 - harder) // 100, f"That includes the games that miss even {low}."),
        ],
    )


def enough(dice: Random) -> Number:
    luck, margin = dice.choice([(24, 4), (24, 6), (24, 8), (25, 5), (27, 6), (28, 8), (30, 5)])
    root = 2 * luck // margin
    return Number(
        f"A player’s single games have a spread of {luck}. How many games must they bowl for the "
        f"margin of error of their mean to come down to {margin} points?",
        answer=root**2,
        unit="games",
        working=f"2 × {luck} ÷ √n = {margin}\n√n = {2 * luck} ÷ {margin} = {root}\n"
        f"n = {root}² = {root**2} games",
        hint=f"Solve 2 × {luck} ÷ √n = {margin}. Find √n first.",
        mistakes=[
            (root, "That is √n. One more step gives n."),
            (root**2 / 4, "The margin is twice the spread of the mean. Keep the 2."),
            (2 * root, "To undo a square root, square it. Doubling is not the same."),
            (root / 2, "Keep the 2 from the formula, and remember the square root."),
        ],
    )


def explain(dice: Random) -> Pick:
    return Pick(
        "Someone wins your class’s one-game contest. What can you fairly say about them?",
        options=[
            Option(
                "best",
                "They are the best bowler in the class",
                "Look at the rematch. Did the steadiest player win every round?",
            ),
            Option(
                "all_luck",
                "Nothing at all, because bowling is pure luck",
                "Look at the rematch. Did the wins "
                "go to the shaky players as often as to the steady ones?",
            ),
            Option("both", "Probably one of the better bowlers, and probably lucky too"),
            Option(
                "will_lose",
                "They are sure to lose next time",
                "They are not sure to win, but luck has no memory.",
            ),
        ],
        answer="both",
        shuffle=True,
        working="A score is skill plus luck, and the top score usually needs plenty of both.\n"
        "In one game, luck is bigger than the gaps between good players. To find the best, "
        "compare their means over many games.",
        on_paper="In a simulated class, the steadiest player won only a few of many rounds, but "
        "nearly every round was won by someone in the steadier half.",
    )


WRITTEN = {
    "own_words": Written(
        "Write down a fairer way to find the best bowler than one game each, and explain "
        "why it is fairer.",
        working="Compare means over many games: luck partly cancels, so the margin of error "
        "shrinks.",
        hint="I would… because…",
    ),
}


def duel() -> Task:
    pairs = [
        ([120], [100], "The first player’s only game beats the second’s, so the share is 1."),
        ([90, 130], [100], "One pair is a win, and one is a loss. Count only the win."),
        ([100, 110], [100, 90], "A draw is not a win."),
        (list(EXAMPLE), [95, 105, 135], "Try every game of the first against all of the second’s."),
    ]
    cases = [Case((a, b), fmean(x > y for x in a for y in b), hint) for a, b, hint in pairs]
    return Task(cases, within=0.001, starter=lambda a, b: 1 - fmean(x == y for x in a for y in b))


def _five_games(dice: Random) -> tuple[int, list[int]]:
    """A mean, and five gaps from it that are easy to square."""
    while True:
        gaps = [5 * dice.randint(-7, 7) for _ in range(5)]
        if sum(gaps) == 0 and len(set(gaps)) == len(gaps):
            return dice.randrange(95, 135, 5), gaps


def _listed(numbers: list[int]) -> str:
    return f"{', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"
