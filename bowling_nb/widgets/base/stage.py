"""A panel with a canvas. Python records films; the browser keeps the clock and plays them."""

from collections.abc import Sequence
from typing import Any, ClassVar

from markupsafe import Markup
from traitlets import Dict

from bowling_nb.drawing.html import tag
from bowling_nb.drawing.illustration import image
from bowling_nb.drawing.shapes import Picture
from bowling_nb.drawing.svg import svg
from bowling_nb.widgets.base.controls import Control
from bowling_nb.widgets.base.film import Camera
from bowling_nb.widgets.base.panel import Panel


class Stage(Panel):
    """A widget whose markup holds one `surface`, `size` units wide and tall."""

    _script: ClassVar[str] = "base/stage.js"
    _density: ClassVar[float] = 2  # Canvas pixels to a unit, so that dense screens stay sharp.

    _canvases = Dict().tag(sync=True)
    _backdrop = Dict().tag(sync=True)
    _film = Dict().tag(sync=True)

    def __init__(
        self, size: tuple[int, int], markup: str, controls: Sequence[Control[Any]] = ()
    ) -> None:
        self._size = size
        self._camera = camera = Camera(*size, self._density)
        self._scenery: Picture = ()
        self._at_rest: Picture = ()
        canvases = {
            "size": size,
            "manager": camera.manager.model_id,
            "screen": camera.screen.model_id,
            "backdrop": camera.backdrop.model_id,
        }
        super().__init__(markup, controls, _canvases=canvases)
        self._on_close.callback(camera.close)

    def _set_backdrop(self, picture: Picture) -> None:
        """Draw what lies under every frame. The browser paints it once."""
        reel, self._scenery = self._camera.scenery(picture), picture
        self._backdrop = {"id": self._backdrop.get("id", 0) + 1, "reel": reel}

    def _show(self, picture: Picture) -> None:
        """Show one picture over the backdrop."""
        self._load([picture], rate=1)

    def _load(
        self,
        frames: Sequence[Picture],
        rate: float,
        *,
        play: bool = False,
        reveal: int = 0,
        stop: int = -1,
    ) -> None:
        """Hand the browser a film of `rate` frames a second, to `play` now or at the user's word.

        The new page stays back until frame `reveal`, so that it gives no result away. The film
        comes to rest on frame `stop`, which is also what a view that appears later shows.
        """
        reel = self._camera.film(frames)
        self._at_rest = frames[stop]
        self._film = {
            "id": self._film.get("id", 0) + 1,
            "reel": reel,
            "length": len(frames),
            "rate": rate,
            "play": play,
            "reveal": reveal,
            "stop": stop % len(frames),
        }

    def _snapshot(self) -> dict[str, object]:
        words = self._page["status"] or "A picture of the widget"
        picture = svg([*self._scenery, *self._at_rest], self._size, words)
        return {"text/html": image(picture.encode(), words)}


def surface(description: str, overlay: str = "") -> Markup:
    """The canvas, with `overlay` laid over it."""
    over = tag("div.bn-overlay", overlay)
    return tag("div.bowling-stage", over, tabindex=0, role="group", aria_label=description)


def transport(play: str = "Roll", unit: str = "Tick") -> Markup:
    """Play, pause, step, slow motion and a scrubber.

    While the stage shows a single picture, the first use calls `_do_film`, which must `_load` the
    frames. A dragged slider thus costs one picture, and never a film.
    """
    return Markup("""
<div class="bn-transport">
  <div class="bn-row">
    <button type="button" class="bn-main" data-transport="play" data-label="{play}">{play}</button>
    <button type="button" data-transport="back">Step back</button>
    <button type="button" data-transport="step">Step</button>
    <label class="bn-toggle"><input type="checkbox" data-transport="slow">
      <span>Slow motion</span></label>
  </div>
  <div class="bn-slider">
    <label><span>{unit}</span>
      <input type="range" data-transport="scrub" min="0" max="1000" value="0"></label>
    <span class="bn-readout" data-transport="readout">0</span>
  </div>
</div>""").format(play=play, unit=unit)
