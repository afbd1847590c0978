"""Balls on the real lane that are no part of the game, which waits: a leave, or a challenge."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from bowling_nb.drawing.html import tag
from bowling_nb.drawing.shapes import Circle, Shape, Text
from bowling_nb.drawing.svg import svg
from bowling_nb.errors import check_choice
from bowling_nb.pins import PINS, name_pins, spots
from bowling_nb.real_lane import CHALLENGES, Shot
from bowling_nb.real_lane.challenges import BALLS_FOR_STARS, stars
from bowling_nb.real_lane.leaves import name_leave
from bowling_nb.widgets.base.controls import button, row
from bowling_nb.widgets.games import screen
from bowling_nb.widgets.games.scoreboard import Shout

_MOST_STARS = max(BALLS_FOR_STARS)


@dataclass
class Practice:
    """The same leave for every ball."""

    pins: frozenset[int]
    tries: int = 0
    made: int = 0
    last: Shot | None = None

    def bowl(self, shot: Shot) -> None:
        self.tries, self.made, self.last = self.tries + 1, self.made + self.is_made(shot), shot

    def is_made(self, shot: Shot) -> bool:
        return not shot.standing

    @property
    def task(self) -> tuple[str, str]:
        """A title, and what to do."""
        return "Practice", f"Knock down the {name_leave(self.pins)}."

    @property
    def tally(self) -> str:
        return f"Made {self.made} of {self.tries}."

    def banner(self, back: str) -> Markup:
        """It takes the place of the overhead display."""
        title, task = self.task
        return tag("div.bn-task", tag("p", tag("b", title), " ", task), button("back", back))

    def numbered(self) -> Markup:
        """The task names its pins by number, so they are drawn with their numbers."""
        shapes: list[Shape] = []
        for pin, (x, y) in spots(24, 21).items():
            ink, fill = ("#141a2e", "#ffffff") if pin in self.pins else ("#aab3cf", "#2a3358")
            at = 50 + x, 77 - y
            shapes += [Circle(*at, 11, fill), Text(str(pin), *at, ink, 14, pin in self.pins)]
        return svg(shapes, (100, 91), f"Pins by number, with the {name_pins(self.pins)} standing")

    def shout(self, shot: Shot) -> Shout:
        if self.is_made(shot):
            is_strike = len(shot.rack) == len(PINS)
            return Shout("strike", "Strike!") if is_strike else Shout("spare", "Got it!")
        return Shout("gutter", "Gutter") if shot.gutter else Shout("pins", "Not quite")


class Attempt(Practice):
    """Balls at a challenge, until one wins it."""

    def __init__(self, id: object, tries: int = 0, made: int = 0) -> None:
        self.id = check_choice("challenge", id, CHALLENGES)
        self.challenge = CHALLENGES[self.id]
        super().__init__(self.challenge.standing, tries, made)

    def is_made(self, shot: Shot) -> bool:
        return self.challenge.is_won(shot)

    @property
    def stars(self) -> int:
        """Those that were won, or else those that the next ball would win."""
        return stars(self.tries if self.made else self.tries + 1)

    @property
    def shows_the_way(self) -> bool:
        """With only one star left to lose, the player is shown a solution."""
        return self.stars == 1 and not self.made

    @property
    def task(self) -> tuple[str, str]:
        title, task = self.challenge.title, self.challenge.task
        return title, f"{task} Try {self.challenge.mph} mph." if self.shows_the_way else task

    @property
    def _drawn(self) -> str:
        return ("★" * self.stars).ljust(_MOST_STARS, "☆")

    @property
    def tally(self) -> str:
        return f"Won {self._drawn}" if self.made else f"Ball {self.tries + 1} for {self._drawn}"

    def result(self) -> Markup:
        """play_real_lane.js points the link at the lesson, which only the browser can find."""
        ids, lesson = [*CHALLENGES], self.challenge.lesson
        notebook, number = Path(f"{lesson}.ipynb"), lesson.partition("_")[0].lstrip("0")
        beside, later = notebook if notebook.exists() else "", ids[ids.index(self.id) + 1 :]
        onward = button("challenge", "Next", later[0], main=True) if later else ""
        return tag(
            "div.bn-result",
            tag("b", self._drawn, role="img", aria_label=f"{self.stars} of {_MOST_STARS} stars"),
            tag("span", self.challenge.showed),
            tag("a", f"Lesson {number} explains it", data_lesson=lesson, data_beside=beside),
            row(button("challenge", "Try again", self.id), onward),
            data_won=True,
        )


def challenges() -> Markup:
    """The drawer that lists them. play_real_lane.js fills in the stars that are won."""
    line = Markup('{}. {}<span data-stars="{}"></span>')
    listed = (
        button("challenge", line.format(number, challenge.title, id), id)
        for number, (id, challenge) in enumerate(CHALLENGES.items(), 1)
    )
    rule = Markup("<p>Win with your first ball for three stars, or within three for two.</p>")
    face = Markup('<i class="bn-star">★</i><span>Challenges</span><span data-all-stars></span>')
    return screen.drawer("Challenges", face, rule + tag("div.bn-challenges", *listed))
