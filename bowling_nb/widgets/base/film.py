"""Pictures drawn through ipycanvas and recorded, for the browser to step through at its own pace.

This file and canvas_adapter.js hold every use of ipycanvas's private API.
"""

import base64
import json
import math
import zlib
from collections import deque
from collections.abc import Sequence
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager

from bowling_nb.drawing.shapes import (
    FONT,
    Circle,
    Group,
    Line,
    Picture,
    Point,
    Polygon,
    Rect,
    Rects,
    Shape,
    Text,
)

_to_json = json.JSONEncoder(
    separators=(",", ":"), allow_nan=False, check_circular=False, default=float
).encode

# The cel of each shape, by its identity. Holding the shape keeps that identity its own.
_Drawings = dict[int, tuple[Shape, str]]
# Cels name no canvas, so widgets of one kind share them, and so do kernels forked from one process.
_LAST_TAKES: dict[tuple[int, int], _Drawings] = {}
_SCENERY: deque[tuple[object, Picture, bytes]] = deque(maxlen=12)


class _Recorder(_CanvasManager):  # type: ignore[misc]
    """A canvas manager that keeps its commands. Each widget has its own, so none can block."""

    def __init__(self) -> None:
        super().__init__()
        self.commands: list[list[Any]] = []
        self.buffers: list[str] = []

    def send_command(
        self, canvas: Canvas, command: list[Any], buffers: Sequence[bytes] = ()
    ) -> None:
        self.commands.append(command)
        if buffers:
            self.buffers += [base64.b64encode(buffer).decode() for buffer in buffers]


class Camera:
    """Two canvases, the screen and a backdrop kept off it, and the films that draw on them.

    A film is compressed JSON, `{"cels": [...], "frames": [...]}`. A cel is either a list of the
    numbers of other cels, or `{"commands": [...], "buffers": [...]}` as ipycanvas would send them.
    A frame is the number of a cel. A shape that many frames share is drawn and sent only once.
    """

    def __init__(self, width: int, height: int, density: float) -> None:
        self._size, self._density = (width, height), density
        self.manager = _Recorder()
        self.screen, self.backdrop = (
            Canvas(
                width=round(width * density),
                height=round(height * density),
                _canvas_manager=self.manager,
                _send_client_ready_event=False,
            )
            for _ in range(2)
        )

    def film(self, frames: Sequence[Picture], over_backdrop: bool = True) -> bytes:
        """Record `frames`, each from a clean canvas."""
        take = _Take(self.screen, self.manager, _LAST_TAKES.get(self._size, {}))
        pen = self.screen
        pen.set_transform(self._density, 0, 0, self._density, 0, 0)
        pen.clear_rect(0, 0, *self._size)
        pen.line_join, pen.text_baseline = "round", "middle"
        if over_backdrop:
            pen.draw_image(self.backdrop, 0, 0, *self._size)
        clean = take.cut()
        numbers = [take.join([clean, take.picture(frame)]) for frame in frames]
        if over_backdrop:
            _LAST_TAKES[self._size] = take.drawings
        film = f'{{"cels":[{",".join(take.cels)}],"frames":{numbers}}}'
        return zlib.compress(film.encode(), 1)

    def scenery(self, picture: Picture) -> bytes:
        """Record a backdrop, unless a camera like this one has lately recorded that very one."""
        key = id(picture), self._size, self._density
        reel = next((reel for known, _, reel in tuple(_SCENERY) if known == key), None)
        if reel is None:
            _SCENERY.append((key, picture, reel := self.film([picture], over_backdrop=False)))
        return reel

    def close(self) -> None:
        """Release the widgets behind the canvases."""
        for canvas in (self.screen, self.backdrop):
            canvas.layout.close()
            canvas.close()
        self.manager.close()


class _Take:
    """The cels of one film."""

    def __init__(self, pen: Canvas, recorder: _Recorder, earlier: _Drawings) -> None:
        # Kept as JSON text: thousands of small lists would set off a slow garbage collection.
        self.cels: list[str] = []
        self.drawings: _Drawings = {}
        self._pen, self._recorder, self._earlier = pen, recorder, earlier
        self._drawn: dict[int, int] = {}  # By identity: the frames keep every shape alive.
        recorder.commands, recorder.buffers = [], []  # A failed take may have left some.
        pen.restore()
        self._restore = self.cut()

    def cut(self) -> int:
        """Make a cel of what has been drawn since the last cut."""
        recorder = self._recorder
        cel: dict[str, object] = {"commands": recorder.commands}
        if recorder.buffers:
            cel["buffers"] = recorder.buffers
        recorder.commands, recorder.buffers = [], []
        return self._add(_to_json(cel))

    def join(self, cels: list[int]) -> int:
        """Make a cel that draws these in turn."""
        return self._add(str(cels))

    def _add(self, cel: str) -> int:
        self.cels.append(cel)
        return len(self.cels) - 1

    def picture(self, shapes: Picture) -> int:
        if id(shapes) not in self._drawn:
            self._drawn[id(shapes)] = self.join([self._shape(shape) for shape in shapes])
        return self._drawn[id(shapes)]

    def _shape(self, shape: Shape) -> int:
        if id(shape) not in self._drawn:
            if id(shape) in self._earlier:  # A dragged slider leaves most of a picture as it was.
                cel = self._add(self._earlier[id(shape)][1])
            else:
                _draw(self._pen, shape)
                cel = self.cut()
            self.drawings[id(shape)] = (shape, self.cels[cel])
            if isinstance(shape, Group):
                cel = self.join([cel, self.picture(shape.shapes), self._restore])
            self._drawn[id(shape)] = cel
        return self._drawn[id(shape)]


def _draw(pen: Canvas, shape: Shape) -> None:
    """Draw one shape. For a group, only open it: its shapes and a `restore` must follow."""
    match shape:
        case Group(_, x, y, angle, scale, alpha):
            pen.save()
            cos, sin = round(scale * math.cos(angle), 4), round(scale * math.sin(angle), 4)
            pen.transform(cos, sin, -sin, cos, round(x, 2), round(y, 2))
            if alpha < 1:
                _set(pen, global_alpha=alpha)
        case Rect(x, y, width, height, fill):
            _set(pen, fill_style=fill)
            pen.fill_rect(x, y, width, height)
        case Rects(boxes, fill):
            _set(pen, fill_style=fill)
            pen.fill_rects(*boxes.T.copy())
        case Circle(x, y, radius, fill, stroke, line_width):
            pen.begin_path()
            pen.arc(x, y, radius, 0, math.tau)
            _ink(pen, fill, stroke, line_width)
        case Polygon(points, fill, stroke, line_width):
            _trace(pen, points)
            pen.close_path()
            _ink(pen, fill, stroke, line_width)
        case Line(points, stroke, line_width, dash):
            _trace(pen, points)
            _ink(pen, None, stroke, line_width, dash or ())
        case Text(text, x, y, fill, size, bold, align):
            font = f"{700 if bold else 400} {size}px {FONT}"
            _set(pen, fill_style=fill, text_align=align, font=font)
            pen.fill_text(text, x, y)


def _set(pen: Canvas, **style: object) -> None:
    """What assigning to the pen sends, without traitlets' checks, which cost more than drawing."""
    for name, value in style.items():
        pen._canvas_manager.send_command(pen, [COMMANDS["set"], [pen.ATTRS[name], value]])


def _trace(pen: Canvas, points: Sequence[Point]) -> None:
    pen.begin_path()
    for x, y in points:  # On an empty path, the first line_to only moves.
        pen.line_to(round(x, 2), round(y, 2))


def _ink(
    pen: Canvas, fill: str | None, stroke: str | None, line_width: float, dash: Sequence[float] = ()
) -> None:
    if fill:
        _set(pen, fill_style=fill)
        pen.fill()
    if stroke:
        _set(pen, stroke_style=stroke, line_width=line_width)
        pen.set_line_dash(list(dash))
        pen.stroke()
