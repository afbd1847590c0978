"""Lesson 2's pictures: a perfect game in blocks, the targets, and all the ways to bowl a frame."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from bowling_nb.arcade.game import TARGETS
from bowling_nb.course.trials import Trials
from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, ORANGE, RED, SKY, WHITE
from bowling_nb.drawing.html import table
from bowling_nb.drawing.illustration import Illustration
from bowling_nb.drawing.shapes import Group, Line, Rect, Shape, Text, mix
from bowling_nb.lessons.perfect_game.questions import FRAME_WAYS, all_games
from bowling_nb.scoring import Bowler, Scorecard, score, score_counts
from bowling_nb.scoring.rules import ALL_PINS, FRAMES
from bowling_nb.scoring.views.distributions import chance_chart, count_chart

ROBOT_GAMES = 2000
_PAPER = "#e4e9f4"
_ROW = 24
_BOXES = "Boxes in each row: a first ball of " + "; of ".join(
    f"{first} has {ALL_PINS + 1 - first}" for first in range(ALL_PINS + 1)
)


def perfect() -> Illustration:
    cards = score("X " * 12), score("X " * 10, "arcade")
    shapes: list[Shape] = [Group(_blocks(card), 76, 34 + 136 * n) for n, card in enumerate(cards)]
    words = "; ".join(
        f"{card.rules} rules: {', '.join(str(step.score) for step in card.steps)}" for card in cards
    )
    return Illustration.of_shapes(shapes, (360, 272), f"Each frame of a perfect game. {words}.")


def _blocks(card: Scorecard) -> list[Shape]:
    """A tower for each frame: its own ten pins, with its bonus balls on top."""
    width, layers = 28, ("own pins", "next ball", "ball after")
    shapes: list[Shape] = [
        Text(f"{card.rules.title()} rules: {card.total}", 0, -16, NIGHT, 15, True, "left"),
        Text("frame", -6, 3 * _ROW + 12, GREY, 13, align="right"),
    ]
    for layer, name in enumerate(layers):
        y = (2 - layer) * _ROW
        shapes.append(Text(name, -6, y + 11, GREY, 13, align="right"))
        for step in card.steps:
            x = (step.frame - 1) * width
            if layer < len(step.terms):
                fill, ink = (ORANGE, NIGHT) if layer else (BLUE, WHITE)
                shapes.append(Rect(x, y, width - 2, _ROW - 2, fill))
                shapes.append(Text(str(step.terms[layer]), x + 13, y + 11, ink, 13, bold=True))
            else:
                corners = [(x, y), (x + 25, y), (x + 25, y + 21), (x, y + 21), (x, y)]
                shapes += [Line(corners, RED, 1.5, (3, 3)), Text("0", x + 13, y + 11, RED, 13)]
    numbers = [Text(str(n + 1), n * width + 13, 3 * _ROW + 12, GREY, 13) for n in range(FRAMES)]
    return [*shapes, *numbers]


def targets() -> Illustration:
    games = {
        f"{first} then {second}, 10 times": score([first, second] * FRAMES, "arcade").total
        for first, second in ((4, 3), (4, 4), (5, 4))
    }
    left, scale, bottom = 6, 2.4, 146
    shapes: list[Shape] = []
    for name, goal in TARGETS.items():
        x = left + scale * goal
        shapes.append(Line([(x, 42), (x, bottom)], RED, 1.5, (4, 3)))
        shapes.append(Text(name.title(), x, 14, NIGHT, 13, bold=True))
        shapes.append(Text(str(goal), x, 31, NIGHT, 13, bold=True))
    for place, (name, total) in enumerate(games.items()):
        y = 50 + 32 * place
        shapes += [
            Rect(left, y, scale * total, 26, BLUE),
            Text(name, left + 5, y + 13, WHITE, 13, align="left"),
            Text(str(total), left + scale * total - 4, y + 13, WHITE, 14, True, "right"),
        ]
    totals = ", ".join(map(str, games.values()))
    return Illustration.of_shapes(
        shapes, (360, 154), f"Games of open frames score {totals}. All stop short of Normal."
    )


def one_frame() -> Illustration:
    words = (
        f"A triangle of {FRAME_WAYS} boxes, with a row for each first ball and a box for each "
        f"second. {_BOXES}"
    )
    return _frames(stretched=False, description=words)


def robot_frame() -> Illustration:
    words = f"The same boxes, with every row stretched to one width and one chance. {_BOXES}"
    return _frames(stretched=True, description=words)


def _frames(stretched: bool, description: str) -> Illustration:
    left, width = 42, 264
    shapes: list[Shape] = [
        Text("first", 20, 12, GREY, 13),
        Text("second ball (/ is a spare)", left, 12, GREY, 13, align="left"),
        Text("chance" if stretched else "ways", 333, 12, GREY, 13),
    ]
    for first in range(ALL_PINS + 1):
        y, ways = _ROW * (first + 1), ALL_PINS + 1 - first
        box = width / (ways if stretched else ALL_PINS + 1)
        shapes.append(Text(str(first), 20, y + 11, NIGHT, 14, bold=True))
        shapes.append(Text(f"1/{ALL_PINS + 1}" if stretched else str(ways), 333, y + 11, NIGHT, 14))
        for second in range(ways):
            mark = "X" if first == ALL_PINS else "/" if second == ways - 1 else str(second)
            fill = {"X": ORANGE, "/": mix(SKY, WHITE, 0.2)}.get(mark, _PAPER)
            shapes.append(Rect(left + second * box, y, box - 2, _ROW - 2, fill))
            shapes.append(Text(mark, left + (second + 0.5) * box - 1, y + 11, NIGHT, 13))
    return Illustration.of_shapes(shapes, (360, _ROW * 12 + 6), description)


def count_games() -> Trials[str]:
    def report(rule_sets: Sequence[str]) -> Markup:
        rows = []
        for rules in rule_sets:
            counts = score_counts(rules)
            mode = counts.index(max(counts))
            rows.append((rules.title(), mode, f"{all_games(rules).mean:.1f}"))
        summary = table(("Rules", "Most common", "Average"), rows)
        return count_chart(rule_sets[0]).html() + summary

    return Trials("Count every game", lambda: ("arcade", "standard"), 2, report)


def robot() -> Trials[Scorecard]:
    bowler = Bowler.uniform()

    def report(cards: Sequence[Scorecard]) -> Markup:
        both = {"The list of all games": all_games("arcade"), "The robot": bowler.scores("arcade")}
        rows = [(f"{len(cards):,} simulated robot games", fmean(card.total for card in cards))]
        rows += [(f"{name}, exactly", scores.mean) for name, scores in both.items()]
        averages = table(("Games", "Average"), [(name, f"{mean:.1f}") for name, mean in rows])
        return averages + Markup("<br>") + chance_chart(both, targets=()).html()

    return Trials(
        "Let the robot bowl", lambda: bowler.games(ROBOT_GAMES, 2, "arcade"), ROBOT_GAMES, report
    )
