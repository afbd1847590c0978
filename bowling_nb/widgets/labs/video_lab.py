"""The video lab: from a clip or a stopwatch to points, a fitted model and a row of the table."""

from collections.abc import Collection
from typing import Any

import numpy as np
from markupsafe import Markup

from bowling_nb.drawing.html import join, note, tag
from bowling_nb.drawing.scatter import Column
from bowling_nb.errors import BowlingError, check_choice, quote
from bowling_nb.real_lane.equipment import BALL_RADIUS, LANE_LENGTH, LANE_WIDTH
from bowling_nb.real_lane.fitting import FITTED
from bowling_nb.widgets.base.controls import (
    MESSAGES,
    Choice,
    Control,
    Slider,
    TextBox,
    Toggle,
    button,
    choices,
    row,
    slot,
)
from bowling_nb.widgets.base.panel import Message, Page
from bowling_nb.widgets.labs import runs
from bowling_nb.widgets.labs.lab import Setting
from bowling_nb.widgets.labs.recorder import Recorder
from bowling_nb.widgets.labs.video_camera import Camera, at_an_angle, side_on
from bowling_nb.widgets.labs.video_charts import chart, misses
from bowling_nb.widgets.labs.video_clips import LIMITS, Clip, sample
from bowling_nb.widgets.labs.video_motion import Hook, Roll, Timed, read_points

_SAMPLES = ("roll", "hook")
_SOURCES = {"stopwatch": "Stopwatch", "roll": "Sample roll", "hook": "Sample hook"}
_TABS = {
    "set_up": "Set up",
    "distance": "Distance",
    "speed": "Speed",
    "path": "Path",
    "misses": "Misses",
    "runs": "Runs",
}
_VIEWS = {
    "side": "The floor, from the side",
    "floor": "The floor, at an angle",
    "lane": "A bowling lane",
}
_FLOORS = {"hard": "Hard floor", "carpet": "Carpet", "soft": "Mat or grass"}
_SET_UP = ("view", "length", "width", "ball", "slow", "floor")  # Each source keeps its own.
_SLOW = {"1": "No", **{str(n): f"{n} times slower" for n in (2, 4, 8, 16)}}
_CORNERS = {
    "side": ("one end of your length, on the ball’s line", "the other end of your length"),
    "floor": (
        "a corner of your rectangle, at the end where the ball starts",
        "the other corner at that end",
        "the next corner, going round",
        "the last corner",
    ),
    "lane": (
        "the left end of the foul line",
        "the right end of the foul line",
        "the lane’s right edge, level with the head pin",
        "the lane’s left edge, level with the head pin",
    ),
}
_CLIPS_KEPT = 4
_UNLISTED = ("ball", "points")

_MARKUP = Markup(
    '<div class="bn-columns bn-video"><div class="bn-video-source"><div class="bn-row">'
    '<button type="button" class="bn-main" data-do="choose">Choose a clip</button>'
    '<input type="file" accept="video/*" hidden>{sources}</div>{times}'
    '<div class="bn-video-picture" tabindex="0" role="application" aria-label="The clip. Arrows '
    'move the cross, Enter presses there, Page Up and Page Down step, Delete removes a point.">'
    '<canvas></canvas><canvas></canvas><p></p></div><div class="bn-row bn-video-steps">'
    '<button type="button" data-do="back" aria-label="Back one frame">◂</button>'
    '<input type="range" value="0" aria-label="Place in the clip">'
    '<button type="button" data-do="forward" aria-label="On one frame">▸</button>'
    '<label class="bn-toggle"><input type="checkbox" checked><span>Follow</span></label>'
    '<button type="button" data-do="remove">Remove point</button>'
    '<button type="button" data-do="clear">Clear</button>'
    '<button type="button" data-do="stop" class="bn-main">Stop</button></div>'
    '<p class="bn-video-news bn-caution" role="status"></p>{messages}</div>'
    '<div class="bn-video-model">{tabs}{set_up}<div class="bn-graph">{plot}{handles}</div>'
    '{sliders}{axes}<div aria-live="polite" aria-atomic="true">{lines}</div></div>'
    '<div class="bn-video-table">{floor}{record}<div class="bn-runs" tabindex="0" role="group" '
    'aria-label="The table of runs">{runs}</div></div></div>'
)
# A lesson's header counts its step as open while this shows.
_NO_RUNS = Markup('<p class="bn-note" data-verdict="open">Nothing is recorded yet.</p>')
_SLOTS = ("times", "set_up", "plot", "handles", "sliders", "axes", "lines", "floor", "runs")
_ROWS = ("sources", "tabs", "record")


def video_lab(source: str = "clip", *, hide: Collection[str] = ()) -> "VideoLab":
    """Measure a real ball, from a "clip", the "stopwatch", "sample_roll" or "sample_hook"."""
    sources = ["clip", "stopwatch", *(f"sample_{name}" for name in _SAMPLES)]
    return VideoLab(check_choice("source", source, sources).removeprefix("sample_"), hide)


class VideoLab(Recorder):
    """What `video_lab` returns. Its browser sends a clip's marks and points, and nothing else."""

    columns = (
        Column("source", "From", places=None),
        Column("floor", "Floor", places=None, kinds=(*_FLOORS.values(), "Sample", "Lane")),
        Column("ball", "Ball’s width", "cm", 1),
        Column("speed", "Speed", "m/s"),
        Column("deceleration", "Deceleration", "m/s²", 3),
        Column("miss", "Miss", "cm", 1),
        Column("points", "Points", places=None),
    )
    _first_plot = ("speed", "deceleration")
    _script = "labs/video_lab.js"
    _styles = ("labs/lab.css", "labs/video_lab.css")
    _kept_actions = (*Recorder._kept_actions, "clip")

    times = Setting[str]()  # The stopwatch's table. Setting it opens the stopwatch.

    def __init__(self, source: str, hide: Collection[str]) -> None:
        self._open_table(["record"], hide, revealed=True)
        self._source = source  # Or the id of a pupil's clip, or "saved".
        self._tab = "path" if source == "hook" else "set_up"
        self._clips: dict[str, Clip] = {}  # The latest is last.
        self._set_ups: dict[str, dict[str, Any]] = {}  # As each source was left.
        self._saved: dict[str, Any] = {}  # The run whose points are open.
        self._measured: tuple[object, Roll | str] = (None, "")
        controls: list[Control[Any]] = [
            Choice("view", "It shows", "side", _VIEWS),
            Slider("length", "Length", 2, 0.1, 30, 0.01, "m"),
            Slider("width", "Width", 1, 0.1, 10, 0.01, "m"),
            Slider("ball", "Ball’s width", 7, 1, 40, 0.1, "cm"),
            Choice("slow", "Is it in slow motion?", "1", _SLOW),
            Choice("floor", "It rolls on", "", {"": "Choose, to record…", **_FLOORS}),
            TextBox(
                "times",
                "On each line: seconds from the start, then metres",
                "",
                "0  0\n0.7  1\n1.6  2\n2.7  3",
                rows=7,
            ),
            Slider("speed", "Start speed", 1, 0, 10, 0.01, "m/s"),
            Slider("deceleration", "Deceleration", 0, 0, 3, 0.005, "m/s²"),
            Slider("rpm", "Spin", 150, *FITTED["rpm"], 5, "rpm"),
            Slider("axis_rotation", "Spin axis", 30, *FITTED["axis_rotation"], 1, "°"),
            Slider("board", "Start board", 20, *FITTED["board"], 0.1),
            Slider("angle", "Angle", 1, *FITTED["angle"], 0.05, "°"),
            Toggle("best", "Show the best fit", False),
        ]
        slots = {name: slot(name) for name in _SLOTS} | {
            name: slot(name, "bn-row") for name in _ROWS
        }
        super().__init__(
            _MARKUP.format(messages=MESSAGES, **slots), [*controls, *self._graph.controls]
        )
        self._made_with = source
        self._publish()

    @property
    def points(self) -> list[dict[str, float]]:
        """The open track: `time` in seconds, and `down` and `across` in metres."""
        motion = self._motion()
        track = motion.track.tolist() if isinstance(motion, Roll) else []
        return [dict(zip(("time", "down", "across"), point, strict=True)) for point in track]

    @property
    def _clip(self) -> Clip | None:
        blank = sample(self._source).blank if self._source in _SAMPLES else None
        return self._clips.get(self._source, blank)

    @property
    def _view(self) -> str:
        if self._source == "saved":
            return "lane" if self._saved.get("floor") == "Lane" else "side"
        fixed = {"stopwatch": "side", "roll": "floor", "hook": "lane"}
        return fixed.get(self._source) or self._controls["view"].value

    def _camera(self, clip: Clip) -> Camera:
        if self._source in _SAMPLES:
            return sample(self._source).camera
        wanted = _CORNERS[self._view]
        if len(clip.marks) < len(wanted):
            raise BowlingError(f"Set the scale: press {wanted[len(clip.marks)]}.")
        length, width, ball = (self._controls[name].value for name in ("length", "width", "ball"))
        if self._view == "side":
            return side_on(clip.marks, length)
        if self._view == "lane":
            return at_an_angle(clip.marks, LANE_LENGTH, LANE_WIDTH, clip.size, BALL_RADIUS)
        return at_an_angle(clip.marks, length, width, clip.size, ball / 200)

    def _track(self) -> Any:
        if self._source == "saved":
            return read_points(str(self._saved.get("points", "")))
        if self._source == "stopwatch":
            return read_points(self.times)
        if (clip := self._clip) is None:
            raise BowlingError("Choose a clip of a rolling ball. Or use a stopwatch, or a sample.")
        camera = self._camera(clip)
        if not len(clip.track):
            raise BowlingError("Find a frame where the ball is rolling freely, and press the ball.")
        slow = 1 if self._source in _SAMPLES else int(self._controls["slow"].value)
        places = camera.floor(clip.track[:, 1:])
        if not (abs(places) < 200).all():
            raise BowlingError("Some points are far outside your marks. Press Mark again.")
        return np.column_stack([clip.track[:, 0] / slow, places])

    def _motion(self) -> Roll | str:
        """The measured motion, or else what to do next. Moving a slider does not fit it again."""
        try:
            track = self._track()
            kind = Hook if self._view == "lane" else Timed if self._source == "stopwatch" else Roll
            if (subject := (kind, track.tobytes())) != self._measured[0]:
                self._measured = subject, kind(track)
        except BowlingError as error:
            return str(error)
        return self._measured[1]

    def _switch_to(self, source: str) -> None:
        """A new source starts with the last one's set-up, but nobody has said what its floor is."""
        self._set_ups[self._source] = {name: self._controls[name].value for name in _SET_UP}
        kept = self._set_ups.keys() & {*self._clips, "stopwatch", source}
        self._set_ups, self._source = {name: self._set_ups[name] for name in kept}, source
        self._assign(self._set_ups.get(source, {"floor": ""}))

    def _changed(self, names: Collection[str]) -> None:
        self._graph.changed(names, self.table)
        if "times" in names:
            self._switch_to("stopwatch")
        if "view" in names and self._source not in _SAMPLES and (clip := self._clip):
            self._clips[self._source] = clip._replace(marks=clip.marks[:0])

    def _do_source(self, message: Message) -> None:
        self._switch_to(check_choice("source", message.get("value"), _SOURCES))
        self._tab = "path" if self._source == "hook" else "distance"

    def _do_tab(self, message: Message) -> None:
        self._tab = check_choice("tab", message.get("value"), _TABS)

    def _do_clip(self, message: Message) -> None:
        """Open a clip, and take its points. A clip that is only `chosen` keeps any that it had."""
        name, clip = str(message.get("clip"))[:40], Clip.read(message)
        if message.get("chosen"):
            clip, self._tab = self._clips.get(name, clip), "set_up"
        self._clips.pop(name, None)
        self._clips = dict([*self._clips.items(), (name, clip)][-_CLIPS_KEPT:])
        self._switch_to(name)
        if self._tab == "set_up" and isinstance(self._motion(), Roll):
            self._tab = "path" if self._view == "lane" else "distance"

    def _do_reopen(self, message: Message) -> None:
        numbered = {str(number): run for number, run in enumerate(self.table, 1)}
        if (run := numbered.get(str(message.get("value")))) is None:
            raise BowlingError(f"There is no run {quote(message.get('value'))}.")
        self._switch_to("saved")
        self._saved = run
        self._tab = "path" if self._view == "lane" else "distance"

    def _do_record(self, message: Message) -> None:
        if isinstance(motion := self._motion(), str):
            raise BowlingError(motion)
        if motion.doubt:
            raise BowlingError(motion.doubt)
        if self._source == "saved" or any(
            run.get("points") == motion.thinned for run in self.table
        ):
            raise BowlingError("That run is in the table already.")
        floor, simulated = self._controls["floor"].value, self._source in _SAMPLES
        source = "Stopwatch" if self._source == "stopwatch" else "Clip"
        run: dict[str, float | str | None] = {
            "source": "Simulated" if simulated else source,
            "floor": "Sample" if simulated else _FLOORS.get(floor),
            "ball": None if simulated else self._controls["ball"].value,
            "speed": motion.best["speed"],
            "deceleration": motion.best["deceleration"],
            "miss": motion.miss(motion.best),
            "points": motion.thinned,
        }
        on_a_lane = {"floor": "Lane", "ball": None, "deceleration": None}
        self._add_run(run | on_a_lane if isinstance(motion, Hook) else run)

    def _state_to_keep(self) -> dict[str, Any]:
        clips = {name: clip.plain() for name, clip in self._clips.items()}
        source = "clip" if self._source == "saved" else self._source
        own = {"clips": clips, "set_ups": self._set_ups, "source": source, "tab": self._tab}
        return super()._state_to_keep() | own

    def _resume(self, state: Message) -> None:
        super()._resume(state)
        if isinstance(clips := state.get("clips"), dict):
            self._clips = {name: Clip.read(clips[name]) for name in list(clips)[-_CLIPS_KEPT:]}
        if isinstance(set_ups := state.get("set_ups"), dict):
            self._set_ups = {name: self._checked(set_ups[name]) for name in set_ups}
        self._source = str(state.get("source"))
        self._assign(self._checked(state.get("values")))
        self._do_tab({"value": state.get("tab")})

    def _checked(self, set_up: object) -> dict[str, Any]:
        given = set_up if isinstance(set_up, dict) else {}
        return {name: self._controls[name].check(given.get(name)) for name in _SET_UP}

    def _set_up(self) -> Markup:
        if self._source in (*_SAMPLES, "saved"):
            return note("The scale is set already.")
        if self._source == "stopwatch":
            return self._controls["ball"].__html__()
        sizes = {"side": ["length", "ball"], "floor": ["length", "width", "ball"], "lane": []}
        names = ["view", *sizes[self._view], "slow"]
        length, width = (self._controls[name].value for name in ("length", "width"))
        marks = {
            "side": f"Mark two places on the ball’s line, {length:g} m apart.",
            "floor": f"Mark a rectangle {length:g} m along the ball’s way and {width:g} m across.",
            "lane": "Mark the lane’s corners, from the foul line to the head pin.",
        }
        again = tag("button", "Mark again", type="button", data_do="mark")
        return join(self._controls[name] for name in names) + note(marks[self._view]) + again

    def _describe(self) -> Page:
        motion, clip, table, tab = self._motion(), self._clip, self.table, self._tab
        recording, best = "record" not in self.hide, self._controls["best"].value
        graph = self._graph.slots(table, ["points"])
        listed = [column for column in self.columns if column.name not in _UNLISTED]
        tabs = {name: words for name, words in _TABS.items() if recording or name != "runs"}
        slots = dict.fromkeys((*_SLOTS, *_ROWS), Markup())
        slots["sources"] = choices("source", _SOURCES, self._source)
        slots["tabs"] = choices("tab", tabs, tab)
        if self._source == "stopwatch":
            slots["times"] = self._controls["times"].__html__()
        ready = isinstance(motion, Roll) and not motion.doubt
        if recording:
            if self._view != "lane" and self._source not in (*_SAMPLES, "saved", "clip"):
                slots["floor"] = self._controls["floor"].__html__()
                ready = ready and self._controls["floor"].value != ""
            slots["record"] = button("record", "Record", main=True) + graph["csv"]
            slots["record"] += button("put_back", "Put back") if self._removed else ""
            slots["runs"] = runs.listing(table, listed, opens=True) if table else _NO_RUNS
        if tab == "set_up":
            slots["set_up"] = self._set_up()
        elif tab == "runs" and table:
            slots |= {name: graph[name] for name in ("plot", "handles", "axes", "lines")}
        elif tab == "runs" or isinstance(motion, str):
            slots["plot"] = Markup('<p class="bn-video-blank">Your points will show here.</p>')

        status, model = str(motion), []
        if isinstance(motion, Roll):
            own = {name: self._controls[name].value for name in motion.sliders}
            status = f"Move the sliders until your model fits the {len(motion.times)} points."
            status = motion.doubt or (motion.summary if best else status)
            if tab not in ("set_up", "runs"):
                slots["plot"] = chart(tab, motion, own, best)
                slots["sliders"] = join(self._controls[name] for name in motion.sliders)
                slots["lines"] = row(self._controls["best"]) + misses(motion, own, best)
            if clip:
                pixels = self._camera(clip).pixels(motion.places(motion.best if best else own))
                model = np.nan_to_num(pixels).round(1).tolist()
        data = {
            "basis": self._run_ids(),
            "limits": LIMITS,
            "source": self._source,
            "clip": clip and clip.plain(),
            "scene": sample(self._source).scene if self._source in _SAMPLES else None,
            "marks": len(_CORNERS[self._view]),
            "model": model,
            "best": best,
        }
        return Page(slots, status, [] if ready else ["record"], data=data)
