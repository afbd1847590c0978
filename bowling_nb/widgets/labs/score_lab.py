"""The score lab: the scorer, one frame at a time, on any typed game."""

import re
from collections.abc import Collection, Iterable
from operator import ne
from typing import Any

from markupsafe import Markup

from bowling_nb.drawing.html import table, tag
from bowling_nb.scoring import Scorecard, Step, score
from bowling_nb.scoring.notation import plain_capitals, read_typed
from bowling_nb.scoring.rules import ALL_PINS, RULES, FrameError
from bowling_nb.scoring.views import scoring_step
from bowling_nb.scoring.views.score_sheet import sheet
from bowling_nb.widgets.base.controls import (
    MESSAGES,
    Choice,
    Slider,
    TextBox,
    Toggle,
    button,
    row,
    slot,
)
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.labs.lab import Lab, Setting, check_hidden

_RULE = {
    "strike": "a strike, worth 10 plus the next two balls",
    "spare": "a spare, worth 10 plus the next ball",
    "open": "open, worth just its own two balls",
}
_WORLD_RULE = _RULE | {
    "strike": "a strike, worth 30",
    "spare": "a spare, worth 10 plus its own first ball",
}
_PARTS = ("rules", "paper", "code")  # What `hide` can name.
_MOST_BALLS = 21
_HANDLE = Markup(' data-handle="{}" data-dy="-12" data-most="{}"')


def score_lab(
    game: str | Iterable[int] = "X 7/ 9-", rules: str = "standard", *, hide: Collection[str] = ()
) -> "ScoreLab":
    """Step through the scoring of a game, forward and back, and type another to try."""
    return ScoreLab(_typed(game, rules), rules, hide)


class ScoreLab(Lab):
    """The widget that `score_lab` returns."""

    game = Setting[str]()
    rules = Setting[str]()
    hide = Setting[tuple[str, ...]]()

    _script = "labs/score_lab.js"
    _styles = ("labs/score_lab.css",)

    def __init__(self, game: str, rules: str, hide: Collection[str]) -> None:
        self._hide = check_hidden(hide, _PARTS)
        names = {name: f"{name.title()}: {rule_set.summary}" for name, rule_set in RULES.items()}
        self._text = TextBox("game", "Game", game, "X 7/ 9-  or  10, 7, 3, 9, 0", on_enter="next")
        self._rules = Choice("rules", "Rules", rules, names)
        self._paper = Toggle("paper", "Leave waiting frames blank, as on paper", False)
        steps = [("start", "Start"), ("back", "Back"), ("next", "Next frame"), ("end", "End")]
        buttons = (button(action, words, main=action == "next") for action, words in steps)
        # Only a drag moves these. The keyboard has the game's box.
        self._balls = [Slider(f"ball_{n}", "Pins", 0, 0, ALL_PINS, 1) for n in range(_MOST_BALLS)]
        parts = [row(self._text, slot("rules")), slot("sheet"), row(*buttons, slot("paper"))]
        below = tag("div.bn-columns", slot("code", "bn-program"), slot("working", "bn-working"))
        markup = tag("div.bn-stack.bn-scorelab", *parts, MESSAGES, slot("list"), below)
        markup += tag("div", *self._balls, hidden="")
        super().__init__(markup, (self._text, self._rules, self._paper, *self._balls))
        self._card = Scorecard()
        self._good: tuple[int, ...] = ()  # The last game that had no mistake.
        self._wanted = 0  # The frame to go back to, once a mistake is mended.
        self._changed(["game"])
        self._publish()

    def _kept_controls(self) -> Collection[str]:
        return self._text.name, self._rules.name, self._paper.name

    def _read(self, name: str) -> object:
        return self._hide if name == "hide" else super()._read(name)

    def _write(self, name: str, value: Any) -> None:
        if name == "hide":
            self._hide = check_hidden(value, _PARTS)
        else:
            super()._write(name, _typed(value, self.rules) if name == "game" else value)

    def _changed(self, names: Collection[str]) -> None:
        dragged = [] if "game" in names else [it for it in self._balls if it.name in names]
        for ball in dragged:
            self._card = _with_ball(self._card, self._balls.index(ball), round(ball.value))
            as_list = ", ".join(map(str, self._card.rolls))
            self._text.value = as_list if "," in self._text.value else self._card.marks
        self._mistake: FrameError | None = None
        try:
            self._card, self._doubt = read_typed(self._text.value, self._rules.value)
            self._doubt = self._doubt or _split_number(self._text.value)
        except FrameError as mistake:
            # Half-typed text is no failure: show the good balls, and point at the frame.
            self._card, self._mistake = score(mistake.rolls, self._rules.value), mistake
        rolls, before = tuple(self._card.rolls), self._good
        for ball, pins in zip(self._balls, rolls, strict=False):
            ball.value = pins
        if self._mistake:
            self._scored = 0
            return
        self._good = rolls
        if dragged or (len(rolls) == len(before) > 1 and sum(map(ne, rolls, before)) == 1):
            self._go_to(self._wanted or len(self._card.steps))  # Show what that one ball changes.
        else:
            self._go_to(0 if "game" in names else self._scored)

    def _go_to(self, frame: int) -> None:
        self._scored = 0 if self._mistake else max(0, min(frame, len(self._card.steps)))
        self._wanted = self._scored

    def _do_start(self, message: Message) -> None:
        self._go_to(0)

    def _do_back(self, message: Message) -> None:
        self._go_to(self._scored - 1)

    def _do_next(self, message: Message) -> None:
        self._go_to(self._scored + 1)

    def _do_end(self, message: Message) -> None:
        self._go_to(len(self._card.steps))

    def _describe(self) -> Page:
        card, scored, mistake = self._card, self._scored, self._mistake
        step = card.steps[scored - 1] if scored else None
        wrong = mistake.frame if mistake else None
        at_end = bool(mistake) or scored == len(card.steps)
        turns = zip(self._balls, () if mistake else card.turns, strict=False)
        handles = [_HANDLE.format(ball.name, turn.standing) for ball, turn in turns]
        code = scoring_step.code(card.rules, step)
        parts = {"rules": self._rules, "paper": self._paper, "code": code}
        return Page(
            slots={
                **{name: "" if name in self._hide else part for name, part in parts.items()},
                "sheet": sheet(
                    card, lit=scored, wrong=wrong, scored=scored, paper=self._paper.value
                ),
                "list": scoring_step.flat_list(card, step, handles),
                "working": _working(card.steps[:scored]),
            },
            status=str(mistake) if mistake else f"{_explain(card, step)} {self._doubt}".strip(),
            disabled=["start", "back"] * (not scored) + ["next", "end"] * at_end,
        )


def _typed(game: str | Iterable[int], rules: str) -> str:
    return game if isinstance(game, str) else score(game, rules).marks


def _with_ball(card: Scorecard, place: int, pins: int) -> Scorecard:
    """The game with one ball changed, and the rest of its frame made to fit."""
    changed = Scorecard(rules=card.rules)
    for frame, places in enumerate(card.places, 1):
        balls = [pins if at == place else card.rolls[at] for at in places]
        if places.stop < len(card.rolls):
            balls.append(0)  # For a strike that is one no longer.
        for ball in balls:
            if changed.turn and changed.turn.frame == frame:
                changed = changed.after(min(ball, changed.turn.standing))
    return changed


def _split_number(text: str) -> str:
    """With no marks to show that 11 is a frame, it may have been meant as a ball or a score."""
    numbers = re.findall(r"[0-9]+", text := plain_capitals(text))
    split = next((number for number in numbers if len(number) > 1 and int(number[:3]) > 10), None)
    if split is None or re.search("[X/FGS-]", text):
        return ""
    if len(split) > 3:
        return "Each digit is read as one ball."
    balls = ", then ".join(split)
    return f"{split} is read as {balls}: each digit is one ball, since a rack has only 10 pins."


def _explain(card: Scorecard, step: Step | None) -> str:
    if step is None:
        return "Press Next frame to score frame 1." if card.rolls else "Type a game to score."
    rule = (_RULE if RULES[card.rules].looks_ahead else _WORLD_RULE)[step.branch]
    if step.branch == "open" and len(step.balls) == 1:
        rule = "only half bowled"
    working = step.working.replace(" ", "\N{NO-BREAK SPACE}")  # A sum that wraps misreads.
    words = f"Frame {step.frame} is {rule}: {working}."
    if not step.settled:
        words += " A ball not yet bowled counts as 0 for now."
    elif (
        RULES[card.rules].looks_ahead and step.branch != "open" and len(step.balls + step.bonus) < 3
    ):
        words += " The game ends before all of its bonus is bowled."
    return f"{words} The total is {step.running}."


def _working(steps: tuple[Step, ...]) -> Markup:
    rows = [(f"{step.frame}: {step.branch}", step.working, step.running) for step in steps]
    return table(("Frame", "Sum", "Total"), rows) if rows else Markup()
