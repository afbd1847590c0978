"""The arcade game. static/arcade.js times the two taps; all that follows from them is here."""

from collections.abc import Collection

from markupsafe import Markup

from bowling_nb.arcade import Game, lane
from bowling_nb.arcade.game import TARGETS
from bowling_nb.arcade.views import alley
from bowling_nb.arcade.views.throw import path_labels
from bowling_nb.drawing.shapes import Picture
from bowling_nb.errors import BowlingError
from bowling_nb.scoring.views.score_sheet import sheet
from bowling_nb.widgets.base.controls import MESSAGES, Choice, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.base.stage import surface
from bowling_nb.widgets.games import commentary, scoreboard
from bowling_nb.widgets.games.game_stage import BEST_SCORE, GAME_CODE, SAVED_GAMES, GameStage

_SPEEDS = {0.5: "Gentle", 1.0: "Normal", 2.0: "Fast"}
_TICKS_TO_LINGER = 48  # Time to take in the fallen pins before the next ball.
_REPLAY_SPEED = 1 / 3
_RED_ZONE = 0.85

# Where static/arcade.js draws the meters and how fast it moves them.
_METERS = {
    "centreX": lane.CENTRE_X,
    "startPerAim": lane.start_x(1) - lane.CENTRE_X,
    "guidePerAim": lane.guide_x(1) - lane.CENTRE_X,
    "aimPerTick": lane.AIM_PER_TICK,
    "powerPerTick": lane.POWER_PER_TICK,
    "redZone": _RED_ZONE,
}


def play(
    level: str = "normal",
    rules: str = "arcade",
    speed: float = 1.0,
    timed: bool = True,
    resume: str | None = None,
) -> "ArcadeStage":
    """Bowl ten frames, two taps to a ball: one for the aim and one for the power.

    `level` sets the target: "easy" 70, "normal" 100 or "hard" 130. `rules="standard"` adds the
    tenth frame's bonus balls. `speed` scales the clock, and `timed=False` stops it. `resume` takes
    a game code, which brings its own settings. The widget's `.game` is the engine.
    """
    game = Game(level, rules, speed, timed)
    return ArcadeStage(game if resume is None else Game.from_code(resume))


class ArcadeStage(GameStage[Game]):
    """The widget that `play` returns."""

    _script = "games/play.js"
    _styles = ("games/game_stage.css", "games/play.css")

    def __init__(self, game: Game) -> None:
        levels = {level: f"{level.title()} {target}" for level, target in TARGETS.items()}
        self._level = Choice("level", "Target", game.level, levels)
        self._speed = Choice("speed", "Speed", f"{game.speed:g}", _speed_options(game))
        self._timed = Toggle("timed", "Timed taps", game.timed)
        controls = (self._level, self._speed, self._timed)
        super().__init__((lane.WIDTH, lane.HEIGHT), self._layout(), controls)
        self._set_backdrop(alley.alley())
        self._start(game)
        self._publish()

    def _layout(self) -> str:
        description = "Bowling lane. Press Space to start, to set the aim and to set the power."
        prompt = '<p class="bn-prompt" aria-live="polite"></p>'
        overlay = f"{_meters()}{slot('callout')}{slot('result')}{prompt}"
        show_roll = Markup(
            '<label class="bn-toggle"><input type="checkbox" data-show-roll>'
            "<span>Show the roll</span></label>"
        )
        return f"""
<div class="bn-columns">
  <div class="bn-scene">{slot("hud", "bn-hud")}{surface(description, overlay)}{self._level}</div>
  <div class="bn-side">
    {slot("sheet")}{slot("chase", "bn-chase")}{MESSAGES}{BEST_SCORE}{SAVED_GAMES}
    {row(button("replay", "Slow replay"), button("new", "New game"))}
    {row(self._speed, self._timed, show_roll)}
    {GAME_CODE}
  </div>
</div>"""

    def _start(self, game: Game) -> None:
        super()._start(game)
        self._shout = self._replaying = False
        self._speed.options = {**self._speed.options, **_speed_options(game)}
        self._assign({"level": game.level, "speed": f"{game.speed:g}", "timed": game.timed})
        self._show(self._next_rack())

    def _next_rack(self) -> Picture:
        return [alley.rack(self._game.rack)]

    def _do_new(self, message: Message) -> None:
        speed = float(self._speed.value)
        self._start(Game(self._level.value, self._game.rules, speed, self._timed.value))

    def _changed(self, names: Collection[str]) -> None:
        game = self._game
        if game.card.is_complete:
            return  # A result stands. The new settings are for the next game.
        if "speed" in names or "timed" in names:
            if game.rolls:
                raise BowlingError("Speed and timing are fixed once a game has begun.")
            self._do_new({})
        elif "level" in names:
            game.level = self._level.value

    def _do_throw(self, message: Message) -> None:
        self._check_turn(message)
        roll = self._game.throw(message.get("aim"), message.get("power"))  # type: ignore[arg-type]
        self._turn += 1
        self._shout, self._replaying = True, False
        pause: list[Picture] = [[alley.rack(roll.rack)]] * _TICKS_TO_LINGER
        frames = [*alley.roll_frames(roll), *pause, self._next_rack()]
        self._load(frames, lane.TICKS_PER_SECOND * self._game.speed, play=True, reveal=roll.ticks)

    def _do_replay(self, message: Message) -> None:
        if not self._game.rolls:
            raise BowlingError("There is nothing to replay yet. Bowl a ball first.")
        roll = self._game.rolls[-1]
        self._shout, self._replaying = False, True
        over: Picture = [alley.guide_line(roll.aim), alley.true_path(roll), path_labels(roll)]
        frames = [[*frame, *over] for frame in alley.roll_frames(roll)]
        # It rests on the two lines. The next rack is there for the browser to turn to.
        rate = lane.TICKS_PER_SECOND * _REPLAY_SPEED
        self._load([*frames, self._next_rack()], rate, play=True, stop=roll.ticks)

    def _describe(self) -> Page:
        game, card = self._game, self._game.card
        keeping = self._keeping(
            "arcade",
            started=bool(game.rolls),
            contest=f"{game.rules}.{'timed' if game.timed else 'untimed'}.{game.speed:g}",
            terms=commentary.terms(game),
        )
        meters = _METERS | {"ticksPerSecond": lane.TICKS_PER_SECOND * game.speed}
        in_progress = bool(game.rolls) and not card.is_complete
        shout = scoreboard.callout(card, *commentary.callout(game)) if self._shout else ""
        return Page(
            slots={
                "hud": scoreboard.hud(card, "Ball", f"<b>{card.total}</b> / {game.target}"),
                "sheet": sheet(card, lit=card.turn.frame if card.turn else None),
                "chase": _chase(game),
                "callout": shout,
                "result": _result(game) if card.is_complete and not self._replaying else "",
            },
            status=self._status(),
            disabled=["speed", "timed"] * in_progress + ["replay"] * (not game.rolls),
            data=keeping | {"meters": meters, "timed": game.timed, "over": card.is_complete},
        )

    def _status(self) -> str:
        game, card = self._game, self._game.card
        if not game.rolls:
            return f"Reach {game.target} in ten frames. Click, tap or press Space on the lane."
        if self._replaying:
            roll = game.rolls[-1]
            return (
                f"Replay of aim {roll.aim:g}, power {roll.power:g}. "
                "The guide line is dashed and the true path is solid."
            )
        if card.turn:
            standing = f"Score {card.total}. Next: frame {card.turn.frame}, ball {card.turn.ball}."
        else:
            verdict = "You win with" if game.won else "Game over on"
            standing = f"{verdict} {card.total}: {commentary.result(game).lower()}"
        return f"{commentary.last_ball(game)} {standing}"


def _speed_options(game: Game) -> dict[str, str]:
    speeds = sorted({*_SPEEDS, game.speed})
    return {f"{speed:g}": f"{_SPEEDS.get(speed, '')} ×{speed:g}".strip() for speed in speeds}


def _meters() -> str:
    """The marker, its guide line and the power bar, which the browser moves."""
    ball = "".join(
        f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}" fill="{fill}"/>'
        for x, y, radius, fill, *_ in alley.BALL
    )
    return f"""
<svg class="bn-meters" viewBox="0 0 {lane.WIDTH} {lane.HEIGHT}" aria-hidden="true">
  <line class="bn-guide" y1="{lane.START_Y}" y2="{lane.HEAD_PIN_Y}" stroke="{alley.GUIDE_BLUE}"/>
  <circle class="bn-sight" cy="{lane.HEAD_PIN_Y}" r="5" fill="{alley.GUIDE_BLUE}"/>
  <g class="bn-marker"><g transform="translate(0 {lane.START_Y})">
    {ball}<path d="M0 18l8 13h-16z" fill="{alley.GUIDE_BLUE}"/>
  </g></g>
</svg>
<div class="bn-bar" style="--red-zone: {_RED_ZONE}" aria-hidden="true"><i></i><b></b></div>"""


def _chase(game: Game) -> str:
    """A bar that fills toward the target."""
    card, needed = game.card, game.target - game.card.total
    if needed <= 0:
        words = "Target reached"
    elif card.is_complete:
        words = f"{needed} short"
    else:
        words = f"{needed} to go" if card.max_possible >= game.target else "Target out of reach"
    return (
        f'<progress max="{game.target}" value="{card.total}" aria-label="Score toward the target">'
        f"</progress><span>{words}</span>"
    )


def _result(game: Game) -> str:
    title = "You win!" if game.won else "Game over"
    verdict, terms = commentary.result(game), commentary.terms(game)
    return scoreboard.result(game.card, title, verdict, terms, game.won)
