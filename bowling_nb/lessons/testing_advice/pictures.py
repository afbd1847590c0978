"""Lesson 4's pictures and experiments: a sliding pin, its deadline, and the fair tests."""

import random
from collections.abc import Iterator, Sequence
from html import escape
from statistics import fmean
from string import ascii_uppercase

import numpy as np

from bowling_nb import arcade, sprites
from bowling_nb.arcade import lane
from bowling_nb.arcade.game import TARGETS
from bowling_nb.arcade.physics import FULL_RACK, SLIDE_KEPT
from bowling_nb.arcade.views import alley
from bowling_nb.arcade.views.throw import falling_pins
from bowling_nb.course.trials import Trials
from bowling_nb.drawing.colours import BLUE, GREY, NIGHT, RED, SKY, WHITE
from bowling_nb.drawing.illustration import Illustration, new_figure
from bowling_nb.drawing.shapes import Group, Line, Rect, Shape, Text
from bowling_nb.drawing.tables import table
from bowling_nb.lessons.testing_advice import advice
from bowling_nb.lessons.testing_advice.advice import Finding

SHOVE = 3.6
COIN_RUNS = 1000
TIMING_ERRORS, GAMES_EACH = (100, 150, 200, 250, 300, 400), 50


def proof() -> Illustration:
    throws = {"Gentle": arcade.roll(0, 0.2), "Hard": arcade.roll(0.25, 1)}
    shapes: list[Shape] = []
    for place, roll in enumerate(throws.values()):
        scene = [*alley.alley(), alley.true_path(roll), alley.rack(FULL_RACK), falling_pins(roll)]
        shapes.append(Group(scene, 235 * place, scale=0.75))
    shapes.append(Rect(0, 130, 460, 50, WHITE))
    for place, (name, roll) in enumerate(throws.items()):
        x = 235 * place + 112
        shapes.append(Text(f"{name}: {roll.knocked} pins", x, 145, NIGHT, 15, bold=True))
        shapes.append(Text(f"power {roll.power:g}, aim {roll.aim:g}", x, 165, GREY, 13))
    words = " ".join(f"{name}, aim {r.aim:g}: {r.knocked} pins." for name, r in throws.items())
    return Illustration.of_shapes(shapes, (460, 178), f"Two throws side by side. {words}")


def slide() -> Illustration:
    whole, left, width = SHOVE / (1 - SLIDE_KEPT), 22, 410
    steps = (SHOVE * SLIDE_KEPT ** np.arange(120)).tolist()
    shapes: list[Shape] = [Text("Each block is one tick’s step", 70, 16, GREY, 13, align="left")]
    x = float(left)
    for tick, step in enumerate(steps):
        shapes.append(Rect(x, 44, step / whole * width, 28, SKY if tick % 2 else BLUE))
        if tick in (0, 5, 10, 20, 40):
            shapes.append(Line([(x, 72), (x, 80)], GREY))
            shapes.append(Text(f"{(x - left) / width * whole:.0f}", x, 90, NIGHT, 13, bold=True))
            shapes.append(Text(f"tick {tick}", x, 107, GREY, 12))
        x += step / whole * width
    shapes += [
        Group(sprites.STANDING_PIN, left, 30, scale=1.1),
        Line([(x, 28), (x, 80)], RED, 2, (4, 3)),
        Text(f"never past {whole:.0f}", x + 20, 16, RED, 13, True, "right"),
    ]
    words = (
        f"A pin’s steps, laid end to end. They shrink, and never add up to more than {whole:.0f}."
    )
    return Illustration.of_shapes(shapes, (460, 118), words)


def head_pin_slide(power: float) -> list[float]:
    """How far a dead-centre ball has moved the head pin, for each tick until the roll ends."""
    roll = arcade.roll(0, power)
    track = roll.pins[roll.falls[0].tick - 1 :, 0]
    return [*map(float, np.hypot(*(track - lane.PIN_SPOTS[1]).T))]


def deadline() -> Illustration:
    figure = new_figure(4.8, 3.1)
    axes, ticks, words = figure.subplots(), np.arange(61), []
    for power, colour in ((1, RED), (0.2, BLUE)):
        slid = head_pin_slide(power)
        end = len(slid) - 1
        axes.plot(ticks, slid[1] * (1 - SLIDE_KEPT**ticks) / (1 - SLIDE_KEPT), ":", color=colour)
        axes.plot(slid, "-o", color=colour, linewidth=2.5, markevery=[end], markersize=8)
        words.append(f"power {power}: the roll\nends after {end} ticks")
        axes.annotate(words[-1], (end, slid[-1]), (0, -8), textcoords="offset points", va="top")
    axes.set(xlabel="Ticks that the head pin has been sliding", ylabel="Distance slid")
    axes.set(xlim=(0, ticks[-1]), ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    description = "Two curves that level off, each cut short. " + "; ".join(words)
    return Illustration.of_figure(figure, description.replace("\n", " "))


def gentle() -> Trials[list[int]]:
    def run() -> Iterator[list[int]]:
        aims = advice.NEAR_CENTRE.tolist()
        random.Random(4).shuffle(aims)  # So that a test which is stopped early is still fair.
        yield from arcade.pinfall(np.array(aims)[:, None], advice.POWERS).tolist()

    def report(trials: Sequence[list[int]]) -> str:
        by_power = dict(zip(advice.POWERS, zip(*trials, strict=True), strict=True))
        rows = [(f"{power:g}", f"{fmean(pins):.1f}") for power, pins in by_power.items()]
        return table(("Power", "Average pins"), rows) + _could_it_be_luck(
            by_power[0.75], by_power[1]
        )

    return Trials("Bowl every aim at every power", run, len(advice.NEAR_CENTRE), report)


def _could_it_be_luck(softer: Sequence[int], harder: Sequence[int]) -> str:
    """The sign test, with its coin tosses simulated."""
    gaps = np.subtract(harder, softer)
    wins, losses = int((gaps > 0).sum()), int((gaps < 0).sum())
    tosses = wins + losses
    heads = np.random.default_rng(4).binomial(tosses, 0.5, COIN_RUNS)
    as_uneven = int((abs(2 * heads - tosses) >= abs(wins - losses)).sum())
    figure = new_figure(4.8, 2.4)
    axes = figure.subplots()
    axes.bar(*np.unique(heads, return_counts=True), width=1, color=BLUE)
    axes.axvline(wins, color=RED, linewidth=2.5)
    axes.text(wins, 1.03, "full power", ha="center", transform=axes.get_xaxis_transform())
    axes.text(tosses / 2, 1.03, "coins", ha="center", transform=axes.get_xaxis_transform())
    axes.set(xlabel=f"Wins out of {tosses}", ylabel="Runs", xlim=(-0.5, tosses + 0.5))
    axes.spines[["top", "right"]].set_visible(False)
    words = f"Coins won from {heads.min()} to {heads.max()} times, and full power won {wins}."
    return (
        f"<br><p><b>Could it be luck?</b> Against three-quarter power, full power won on {wins} "
        f"aims, lost on {losses} and drew on the rest. If power made no difference, those {tosses} "
        f"results would be like coin tosses. So the computer tossed {tosses} coins, {COIN_RUNS:,} "
        f"times over. <b>{as_uneven:,}</b> of those simulated runs were as one-sided as this.</p>"
        f"<br>{Illustration.of_figure(figure, words).html()}"
    )


def claims() -> Trials[Finding]:
    tests = advice.OTHER_CLAIMS

    def report(findings: Sequence[Finding]) -> str:
        return "<br>".join(
            f"<p><b>{letter}. “{escape(claim)}”</b></p><p>{escape(finding.method)}</p>"
            f"{table(finding.columns, finding.rows)}<details><summary>Decide, then see the verdict "
            f"on {letter}</summary><p><b>{finding.verdict}.</b></p></details>"
            for letter, claim, finding in zip(ascii_uppercase, tests, findings, strict=False)
        )

    return Trials(
        "Test the claims", lambda: (test() for test in tests.values()), len(tests), report
    )


def steadiness() -> Trials[tuple[int, int]]:
    def run() -> Iterator[tuple[int, int]]:
        hands = [arcade.SimulatedBowler(timing_error=ms).games(GAMES_EACH) for ms in TIMING_ERRORS]
        for games in zip(*hands, strict=True):  # In turn, so that Stop leaves them level.
            yield from zip(TIMING_ERRORS, (game.card.total for game in games), strict=True)

    def report(games: Sequence[tuple[int, int]]) -> str:
        totals = {ms: [total for hand, total in games if hand == ms] for ms in dict(games)}
        rows = [
            [f"{ms} ms", *(f"{fmean(n >= goal for n in scores):.0%}" for goal in TARGETS.values())]
            for ms, scores in totals.items()
        ]
        wins = table(("Timing error", *map(str.title, TARGETS)), rows)
        return f"<p>The share of simulated games that reached each target:</p>{wins}"

    return Trials("Let the robots play", run, len(TIMING_ERRORS) * GAMES_EACH, report)
