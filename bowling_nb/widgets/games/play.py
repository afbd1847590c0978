"""The arcade game's widget."""

import math
from collections.abc import Collection, Iterable

from markupsafe import Markup

from bowling_nb.arcade import Game, Roll, lane
from bowling_nb.arcade.game import TARGETS
from bowling_nb.arcade.views import alley
from bowling_nb.arcade.views.throw import path_labels
from bowling_nb.drawing.html import join
from bowling_nb.drawing.shapes import Picture
from bowling_nb.drawing.svg import elements
from bowling_nb.errors import BowlingError
from bowling_nb.games import Match
from bowling_nb.widgets.base.controls import Choice, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.games import commentary, scoreboard, screen, two_taps
from bowling_nb.widgets.games.game_stage import recalling
from bowling_nb.widgets.games.sound import Cue, fanfare
from bowling_nb.widgets.games.two_taps import End, Meters, TwoTapStage

_SIZE = (lane.WIDTH, lane.HEIGHT)
_SPEEDS = {0.5: "Gentle", 1.0: "Normal", 2.0: "Fast"}
_TICKS_TO_LINGER = 48  # Time to take in the fallen pins before the next ball.
_REPLAY_SPEED = 1 / 3
_LOUDEST_PIN = 6  # Units a tick.
_MARKER = elements(alley.BALL) + Markup('<path d="M0 18l8 13h-16z"/>')
_TWO_TAPS = Markup("<b>Tap</b> to stop the ball.<br><b>Tap again</b> to stop the power bar.")
_HOW_TO_PLAY = Markup("""
<p>Each ball takes two taps. A click, a touch and the Space bar all count as a tap.</p>
<ol>
  <li><b>Aim.</b> Tap to stop the ball as it sweeps from side to side.</li>
  <li><b>Power.</b> Tap to stop the bar as it fills and drains.</li>
</ol>
<p>You have ten frames to reach the target, with up to two balls in each. All ten pins with one
  ball is a <b>strike</b>, and with two is a <b>spare</b>. Both earn a bonus.</p>
<ul>
  <li><b>Too quick?</b> Before your first ball, open the menu and set Speed to Gentle, or untick
    Timed taps.</li>
  <li><b>Missed?</b> Press Slow replay. The blue guide line does not always tell the truth.</li>
  <li><b>Have to stop?</b> The game code in the menu brings your game back on any computer.</li>
</ul>""")


@recalling
def play(
    level: str = "normal",
    rules: str = "arcade",
    speed: float = 1.0,
    timed: bool = True,
    resume: str | None = None,
    players: Iterable[str] | None = None,
) -> "ArcadeStage":
    """Bowl ten frames, two taps to a ball: one for the aim and one for the power.

    `level` sets the target: "easy" 70, "normal" 100 or "hard" 130. `rules="standard"` adds the
    tenth frame's bonus balls. `speed` scales the clock, and `timed=False` stops it. `players` is
    a list of one to six names. `resume` takes a game code, which brings its own settings and
    players. The widget's `.game` is the engine.
    """
    match = Match.start(lambda: Game(level, rules, speed, timed), players)
    return ArcadeStage(match if resume is None else Match.from_code(resume, Game))


class ArcadeStage(TwoTapStage[Game]):
    """The widget that `play` returns."""

    _engine = Game

    def __init__(self, match: Match[Game]) -> None:
        levels = {level: f"{level.title()} {target}" for level, target in TARGETS.items()}
        self._level = Choice("level", "Target", "normal", levels)
        self._speed = Choice("speed", "Speed", "1", _speed_options(match.games[match.up]))
        super().__init__(match, _SIZE, (self._level, self._speed))

    def _layout(self) -> Markup:
        settings = join([self._level, self._speed, self._timed])
        return screen.screen(
            "arcade",
            two_taps.lane(_SIZE, _MARKER, screen.first_visit(_TWO_TAPS)),
            talk=screen.STATUS + two_taps.REPLAY,
            menu=self._menu(settings, self._friends(), always=two_taps.SHOW_ROLL),
            how_to_play=_HOW_TO_PLAY,
            beside=slot("chase", "bn-chase"),
        )

    def _scene(self) -> Picture:
        return alley.alley()

    def _new_game(self) -> Game:
        return Game(self._level.value, self.game.rules, float(self._speed.value), self._timed.value)

    def _settings(self) -> dict[str, object]:
        game = self.game
        return {"level": game.level, "speed": f"{game.speed:g}", "timed": game.timed}

    def _changed(self, names: Collection[str]) -> None:
        level = self._level.value
        super()._changed(names if self._fixed else set(names) - {"level"})
        if "level" in names and not self._match.is_complete:
            for game in self._match.games.values():
                game.level = level

    def _set_up(self) -> None:
        self._balls = {game: len(game.rolls) for game in self._match.games.values()}
        self._speed.options = {**self._speed.options, **_speed_options(self.game)}
        self._show(self._next_rack())

    def _next_rack(self) -> Picture:
        return [alley.rack(self.game.rack)]

    def _bowl(self, aim: float, power: float) -> None:
        self.game.throw(aim, power)

    def _follow(self, game: Game) -> None:
        if len(game.rolls) == self._balls[game]:
            self._level.value = game.level
            return
        self._balls[game], self._last, self._showing = len(game.rolls), game, "ball"
        roll = game.rolls[-1]
        pause: list[Picture] = [[alley.rack(roll.rack)]] * _TICKS_TO_LINGER
        frames = [*alley.roll_frames(roll), *pause, self._next_rack()]
        cues = _cues(roll) + fanfare(scoreboard.shout(game.card, roll.gutter), roll.ticks)
        self._play(frames, lane.TICKS_PER_SECOND * game.speed, cues, reveal=roll.ticks)

    def _do_replay(self, message: Message) -> None:
        if self._last is None:
            raise BowlingError(two_taps.NOTHING_TO_REPLAY)
        roll, self._showing = self._last.rolls[-1], "replay"
        over: Picture = [alley.guide_line(roll.aim), alley.true_path(roll), path_labels(roll)]
        frames = [[*frame, *over] for frame in alley.roll_frames(roll)]
        # It rests on the two lines. The next rack is there for the browser to turn to.
        rate = lane.TICKS_PER_SECOND * _REPLAY_SPEED
        self._play([*frames, self._next_rack()], rate, _cues(roll), stop=roll.ticks)

    def _describe_game(self) -> Page:
        match, game, last = self._match, self.game, self._last
        hud = scoreboard.hud(game.card, "Ball", self._is_over)
        target = "" if self._fixed else Markup(" Target <b>{}</b>").format(game.target)
        shout = last and scoreboard.shout(last.card, last.rolls[-1].gutter)
        in_progress = self._has_begun and not match.is_complete
        return Page(
            slots={
                "hud": hud + target,
                "chase": "" if self._fixed else _chase(game),
                "callout": self._callout(shout) if shout and self._showing == "ball" else "",
                "result": self._result() if self._is_over else "",
            },
            status=self._status(),
            disabled=["speed", "timed"] * in_progress + ["replay"] * (last is None),
            data={"meters": self._meters()._asdict()},
        )

    def _meters(self) -> Meters:
        game, middle = self.game, lane.CENTRE_X
        ticks = lane.TICKS_PER_SECOND * game.speed
        return Meters(
            End(middle, lane.START_Y, lane.start_x(1) - middle),
            End(middle, lane.HEAD_PIN_Y, lane.guide_x(1) - middle),
            lane.AIM_PER_TICK * ticks,
            lane.POWER_PER_TICK * ticks,
            game.timed,
            carry_on=self._last in (None, game),  # A friend needs time to take over.
            ready_prompt=self._ready_prompt(),
        )

    def _status(self) -> str:
        game, last = self.game, self._last
        if last is None and self._fixed:
            return "Click, tap or press Space on the lane."
        if last is None:
            return f"Reach {game.target} in ten frames. Click, tap or press Space on the lane."
        if self._showing == "replay":
            roll = last.rolls[-1]
            return (
                f"Replay of aim {roll.aim:g}, power {roll.power:g}. "
                "The guide line is dashed and the true path is solid."
            )
        ending = "You win with {}. {}" if game.won else "Game over on {}. {}"
        verdict = ending.format(game.card.total, commentary.result(game))
        return self._commentary(commentary.last_ball(last), "" if self._fixed else verdict)

    def _result(self) -> Markup:
        game = self.game
        title, terms = "You win!" if game.won else "Game over", game.played.terms.settings
        return scoreboard.result(self._match, title, commentary.result(game), terms, game.won)


def _speed_options(game: Game) -> dict[str, str]:
    speeds = sorted({*_SPEEDS, game.speed})
    return {f"{speed:g}": f"{_SPEEDS.get(speed, '')} ×{speed:g}".strip() for speed in speeds}


def _cues(roll: Roll) -> list[Cue]:
    on_lane = int((abs(roll.ball[:, 0] - lane.CENTRE_X) < lane.SAFE_OFFSET).sum())
    cues = [Cue(0, "roll", 0.5 + roll.power / 2, on_lane), Cue(on_lane, "gutter", 1, roll.ticks)]
    for fall in roll.falls:
        tick = min(fall.tick, roll.ticks - 1)
        speed = math.dist(*roll.pins[tick : tick + 2, fall.pin - 1])
        sound = Cue(fall.tick, "ball" if fall.cause == "ball" else "pin")
        cues.append(sound._replace(loudness=min(speed / _LOUDEST_PIN, 1)))
    return cues


def _chase(game: Game) -> Markup:
    """A bar that fills toward the target."""
    card, needed = game.card, game.target - game.card.total
    if needed <= 0:
        words = "Target reached"
    elif card.is_complete:
        words = f"{needed} short"
    else:
        words = f"{needed} to go" if card.max_possible >= game.target else "Target out of reach"
    return Markup(
        '<b>{1}<small> / {0}</small></b><progress max="{0}" value="{1}" '
        'aria-label="Score toward the target"></progress><span>{2}</span>'
    ).format(game.target, card.total, words)
