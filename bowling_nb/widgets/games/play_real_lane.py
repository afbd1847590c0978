"""The game on the real lane: ten frames, practice at a leave, or a challenge."""

import secrets
from collections.abc import Collection, Iterable

from markupsafe import Markup

from bowling_nb.drawing.html import join, tag
from bowling_nb.drawing.shapes import Picture
from bowling_nb.drawing.svg import svg
from bowling_nb.errors import BowlingError
from bowling_nb.games import Match
from bowling_nb.pins import PINS, name_pins
from bowling_nb.real_lane import Game, Oil, Release, Shot, bowler, coach, swipe, throw
from bowling_nb.real_lane.bowler import Stance
from bowling_nb.real_lane.leaves import check_leave, name_leave
from bowling_nb.real_lane.oil import PATTERNS
from bowling_nb.real_lane.views import broadcast, house, perspective, plan
from bowling_nb.widgets.base.controls import Choice, TextBox, Toggle, button, row, slot
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.games import lane_guides, lane_talk, scoreboard, screen, two_taps
from bowling_nb.widgets.games.game_stage import recalling
from bowling_nb.widgets.games.lane_stances import StanceStage
from bowling_nb.widgets.games.practice import Attempt, Practice, challenges
from bowling_nb.widgets.games.scoreboard import Shout
from bowling_nb.widgets.games.sound import fanfare

_USUAL_LEAVES = ("10", "7", "6-10", "3-10", "2-4-5-8", "1-2-4-10", "7-10", name_pins(PINS))
_FRAMES_TO_LINGER = 60  # From the result to the camera's ride back.
_REPLAY_PACES = (0.6, 0.3)  # Of the roll, and of the pins.


@recalling
def play_real_lane(
    players: Iterable[str] | None = None,
    oil: str | Oil = "house",
    rules: str = "standard",
    timed: bool = True,
    resume: str | None = None,
    leave: Iterable[int] | str | None = None,
    challenge: str | None = None,
    swipe: bool | None = None,
    lined_up: bool | None = None,
) -> "RealLaneStage":
    """Bowl ten frames on oil, with a ball that hooks and pins that topple.

    `players` is a list of one to six names. `oil` is "house", "flat", "short", "long", "dry" or a
    `real_lane.Oil`. `swipe=False` bowls by two taps, and `timed=False` by taps with the meters
    stopped. `lined_up` is the help, which is on for a first game. `resume` takes a game code, which
    brings its own settings and players. `leave`, such as [3, 10], starts with practice at those
    pins, and `challenge` with the one of `real_lane.CHALLENGES` that has that id. The widget's
    `.game` is the engine.
    """
    how = timed, timed if swipe is None else swipe, True if lined_up is None else lined_up
    match = Match.start(lambda: Game(oil, rules, None, *how), players)
    if leave is not None and challenge is not None:
        raise BowlingError("Give a leave or a challenge, and not both.")
    practice = None if leave is None else Practice(check_leave(leave))
    practice = practice if challenge is None else Attempt(challenge)
    stage = RealLaneStage(match if resume is None else Match.from_code(resume, Game))
    stage._is_first_game = lined_up is None and resume is None
    if practice:
        stage._practise(practice)
        stage._publish()
    return stage


class RealLaneStage(StanceStage):
    """The widget that `play_real_lane` returns."""

    _engine = Game
    _script = "games/play_real_lane.js"
    _kept_actions = ("throw", "swipe", "place")
    _density = 1.35  # Without a GPU, a frame's cost goes with its pixels.
    _styles = (*StanceStage._styles, "games/play_real_lane.css")

    def __init__(self, match: Match[Game]) -> None:
        self._oil = Choice("oil", "Oil", "house", {name: name.title() for name in PATTERNS})
        self._leave = TextBox("leave", "Other pins", "", "4-7-10", "leave", longest=100)
        self._swipe = Toggle("swipe", "Swipe to bowl", match.games[match.up].timed)
        self._help = Toggle("lined_up", "Line up for me", True)
        self._is_first_game = False  # Nobody has said whether they want the help.
        self._swipes_again = False  # Space made this a game of taps, but not the next.
        super().__init__(match, (self._oil, self._swipe, self._help, self._leave))

    def _layout(self) -> Markup:
        hand, ball, stand, target = self._choices
        pad = tag("div.bn-pad")
        maps = slot("plan", "bn-plan"), slot("numbers", "bn-pin-numbers")
        overlay = pad, *maps, screen.first_visit(lane_talk.FIRST_VISIT)
        lines = {"under": lane_guides.LINES, "over": lane_guides.FINGER}
        leaves = (button("leave", name_leave(check_leave(pins)), pins) for pins in _USUAL_LEAVES)
        practice = screen.section(
            "Practise a leave", row(*leaves), row(self._leave, button("leave", "Set them up"))
        )
        settings = join([self._oil, self._help, self._swipe, self._timed])
        return screen.screen(
            "real",
            two_taps.lane(perspective.SIZE, lane_guides.BALL, *overlay, **lines),
            talk=join([screen.STATUS, slot("figures"), two_taps.REPLAY]),
            menu=self._menu(
                settings, self._friends(), practice, always=join([hand, two_taps.SHOW_ROLL])
            ),
            how_to_play=lane_talk.HOW_TO_PLAY,
            below=tag("div.bn-stance", stand, target, ball, button("line_up", "Line me up")),
            tool="" if self._fixed else challenges(),
        )

    def _scene(self) -> Picture:
        return house.boards()

    def _new_game(self) -> Game:
        oil = self._oil.value if self._oil.value in PATTERNS else self.game.oil
        how = self._timed.value, self._wants_swipes, self._help.value
        return Game(oil, self.game.rules, None, *how)

    def _settings(self) -> dict[str, object]:
        game = self.game
        # A game that was begun with Space is one of taps, and the next may be swiped again.
        swipes = game.swipe or (self._has_begun and self._swipe.value)
        return {
            "oil": game.pattern,
            "timed": game.timed,
            "swipe": swipes,
            "lined_up": game.lined_up,
        }

    @property
    def _wants_swipes(self) -> bool:
        return self._swipe.value or self._swipes_again

    def _tick_swipes(self) -> None:
        """The box is clear for as long as a game of taps lasts."""
        is_tapping = self._has_begun and not (self.game.swipe or self._match.is_complete)
        wanted = self._wants_swipes
        self._swipe.value, self._swipes_again = wanted and not is_tapping, wanted and is_tapping

    def _do_recall(self, message: Message) -> None:
        values = message.get("values")
        self._is_first_game &= not (isinstance(values, dict) and "lined_up" in values)
        super()._do_recall(message)

    def _changed(self, names: Collection[str]) -> None:
        super()._changed(names)
        self._is_first_game &= "lined_up" not in names

    def _for_keeper(self) -> dict[str, object]:
        after_this = {"lined_up": False} if self._is_first_game else None
        return super()._for_keeper() | {"aside": bool(self._practice), "nextSettings": after_this}

    # Playing.

    def _set_up(self) -> None:
        names = dict.fromkeys([*PATTERNS, self.game.pattern])
        self._oil.options = {name: name.title() for name in names}
        self._practice = None
        self._bowled_from: dict[Release, Stance] = {}
        self._tick_swipes()
        self._step_up()
        self._show_rack()

    def _show_rack(self) -> None:
        self._showing = "rack"
        self._show(self._at_the_line())

    def _do_leave(self, message: Message) -> None:
        self._practise(Practice(check_leave(message.get("value") or self._leave.value)))

    def _do_challenge(self, message: Message) -> None:
        self._practise(Attempt(message.get("value")))

    def _do_back(self, message: Message) -> None:
        self._practise(None)

    @property
    def _is_timed(self) -> bool:
        """A challenge is a puzzle, and no test of timing."""
        return self.game.timed and not self._attempt

    @property
    def _takes_swipes(self) -> bool:
        return self._wants_swipes if self._practice else self.game.swipe

    @property
    def _takes_taps(self) -> bool:
        """Until its first ball, a game of swipes can still become one of taps."""
        return bool(self._practice) or not (self.game.swipe and (self._has_begun or self._fixed))

    def _bowl(self, aim: float, power: float) -> None:
        if not self._takes_taps:
            raise BowlingError("This game is bowled by swiping.")
        for game in () if self._practice else self._match.games.values():
            game.swipe = False
        seed = self._next_seed()
        taps = (aim, power) if self._is_timed else bowler.slipped(aim, power, seed)
        self._release(self._stance.release(*taps), seed)

    def _do_swipe(self, message: Message) -> None:
        stance, swiped = self._placed(message), swipe.Swipe.read(message.get("points"))
        if not self._takes_swipes:
            raise BowlingError("This game is bowled with two taps.")
        self._keep(stance)
        self._release(swiped.release(stance.mirrored(stance.stand)), self._next_seed())

    def _next_seed(self) -> int:
        return secrets.randbits(32) if self._practice else self.game.ball_seed(len(self.game.balls))

    def _release(self, release: Release, seed: int) -> None:
        game, practice, attempt = self.game, self._practice, self._attempt
        if attempt is None:
            shot = throw(release, game.oil, self._rack or None, seed)
        elif attempt.made:
            raise BowlingError("This challenge is won. Try it again, or go on to the next.")
        else:
            shot = attempt.challenge.throw(release, seed)
        if practice or not game.card.is_complete:
            self._lead_in(broadcast.lead_in(shot), broadcast.FRAMES_PER_SECOND)
        if practice is None:
            game.throw(release)
        else:
            knew_the_way = attempt and attempt.shows_the_way
            practice.bowl(shot)
            if attempt and attempt.shows_the_way and not knew_the_way:
                self._assign(attempt.challenge.stance._asdict())
            self._turn += 1
            self._roll()

    def _follow(self, game: Game) -> None:
        self._practice, self._last = None, game
        if self._is_first_game and self._match.is_complete:
            self._help.value = False
        self._tick_swipes()
        self._step_up()
        self._roll()

    def _do_replay(self, message: Message) -> None:
        if not (ball := self._last_ball()):
            raise BowlingError(two_taps.NOTHING_TO_REPLAY)
        if ball[0].standing != ball[1]:
            raise BowlingError("On this computer that ball topples other pins. Its score stands.")
        self._showing = "replay"
        footage = broadcast.follow(ball[0], *_REPLAY_PACES)
        frames = [*footage.frames, *broadcast.pull_back(self._rack), self._at_the_line()]
        self._play(frames, broadcast.FRAMES_PER_SECOND, lane_talk.cues(ball[0], footage))

    def _roll(self) -> None:
        ball, self._showing = self._last_ball(), "ball"
        assert ball
        footage = broadcast.follow(ball[0])
        cues = lane_talk.cues(ball[0], footage) + fanfare(self._shout(), footage.settled)
        pause = footage.frames[-1:] * (footage.settled + _FRAMES_TO_LINGER - len(footage.frames))
        frames = [*footage.frames, *pause, *broadcast.pull_back(self._rack), self._at_the_line()]
        self._play(frames, broadcast.FRAMES_PER_SECOND, cues, reveal=max(footage.settled, 1))

    def _last_ball(self) -> tuple[Shot, frozenset[int]] | None:
        """The last shot, and the pins that it is scored as leaving."""
        if self._practice:
            shot = self._practice.last
            return (shot, shot.standing) if shot else None
        shot = self._last.last_shot if self._last else None
        return (shot, self._last.balls[-1].standing) if self._last and shot else None

    def _at_the_line(self) -> Picture:
        ball = self._last_ball()
        return broadcast.at_the_line(self._rack, ball[0] if ball else None)

    # The page.

    def _shout(self) -> Shout:
        ball = self._last_ball()
        assert ball
        if self._practice:
            return self._practice.shout(ball[0])
        assert self._last
        return scoreboard.shout(self._last.card, ball[0].gutter)

    def _describe_game(self) -> Page:
        game, practice, ball = self.game, self._practice, self._last_ball()
        attempt = self._attempt
        won = {"id": attempt.id, "stars": attempt.stars} if attempt and attempt.made else None
        over = bool(won) if practice else self._is_over
        slots = dict.fromkeys(["callout", "figures", "numbers", "result"], "")
        slots["hud"] = practice.tally if practice else scoreboard.hud(game.card, "Ball", over)
        if practice:
            back = "Back to the game" if self._has_begun else "Ten frames"
            slots |= {"numbers": practice.numbered(), "sheet": practice.banner(back)}
        if ball:
            coaching = "" if won else self._coaching()  # The result tells what a win showed.
            if name := self._last_bowler:
                coaching = f"{name}: {coaching}"
            slots["figures"] = lane_talk.readout(*ball, self._last_stance(), coaching)
        if ball and self._showing == "ball":
            shout = self._shout()
            slots["callout"] = (
                scoreboard.callout(shout, self._turn) if practice else self._callout(shout)
            )
        if over:
            slots["result"] = attempt.result() if attempt else self._result()
        shot, standing = ball if ball and self._showing != "rack" else (None, self._rack)
        oil = PATTERNS[attempt.challenge.oil] if attempt else game.oil
        drawing = plan.plan(oil, shot.release if shot else self._stance.release(), standing, shot)
        slots["plan"] = svg(
            drawing, plan.SIZE, "The oil in blue, the aim dashed, and the true path"
        )
        disabled = [*self._settings()] if self._has_begun and not self._is_over else []
        disabled += ["replay"] * (not ball) + ["line_up"] * (not self._is_helped)
        return Page(
            slots, self._status(), disabled, data={**self._guides(), "over": over, "won": won}
        )

    def _guides(self) -> dict[str, object]:
        stance, swiping = self._stance, None
        how = "Tap or press Space"
        if self._takes_swipes and self._rack:
            to_copy = self._swipe_to_copy()
            swiping = lane_guides.swiping(stance.mirrored(stance.stand), to_copy)._asdict()
            how = "Swipe along the gold line" if to_copy else "Swipe up to bowl"
            how = f"{how}, or press Space" if self._takes_taps else how
        prompt = how if self._practice else self._ready_prompt(how)
        meters = lane_guides.meters(stance, self._is_timed, prompt)._asdict()
        if self.game.swipe and not self._practice:
            meters["aim_prompt"] = "Tap on the ▼ for a whole game of taps. Esc goes back to swipes"
        return {"meters": meters, "swiping": swiping, "onlySwipes": not self._takes_taps}

    def _swipe_to_copy(self) -> swipe.Swipe | None:
        stance, attempt = self._stance, self._attempt
        if attempt and attempt.shows_the_way:
            solution = attempt.challenge.solution
            is_there = stance.mirrored(stance.stand) == solution.board
            return swipe.Swipe.like(solution) if is_there else None
        return swipe.lined_up(stance, self._rack, self.game.oil) if self._is_helped else None

    def _result(self) -> Markup:
        game, footer = self.game, Markup()
        if game.lined_up and not self._help.value:
            footer = lane_talk.HELP_ENDS
        verdict, terms = lane_talk.tally(game.card), game.played.terms.settings
        return scoreboard.result(self._match, "Final score", verdict, terms, True, footer)

    @property
    def _last_bowler(self) -> str | None:
        return self._name_of(self._last) if self._last and not self._practice else None

    def _last_stance(self) -> Stance:
        """As it was when that ball was first told of, whatever has been changed since."""
        ball, name = self._last_ball(), self._last_bowler
        assert ball
        stance = self._stance_of(self._match.up if name is None else name)
        return self._bowled_from.setdefault(ball[0].release, stance)

    def _coaching(self) -> str:
        ball = self._last_ball()
        if ball and self._attempt:
            return self._attempt.challenge.advise(ball[0]).words
        return coach.advise(*ball, self._last_stance().side).words if ball else ""

    def _status(self) -> str:
        practice, ball = self._practice, self._last_ball()
        if not ball:
            advice = lane_talk.TIMED_KEYS if self._is_timed else lane_talk.UNTIMED_KEYS
            return "{}: {} {}".format(*practice.task, advice) if practice else advice
        told = lane_talk.last_ball(*ball, self._last_stance(), self._shout().words)
        said = f"{told} {self._coaching()}"
        if practice:
            return f"{said} {practice.tally}"
        return self._commentary(said, f"Final score {self.game.card.total}.")
