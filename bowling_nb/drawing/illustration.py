"""A finished picture with its description, from matplotlib or from shapes."""

from __future__ import annotations

import base64
import io
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from markupsafe import Markup

from bowling_nb.drawing import still
from bowling_nb.drawing.shapes import Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PIXELS_PER_INCH = 96
_DENSITY = 2  # For dense screens.


@dataclass(frozen=True)
class Illustration:
    """A PNG on white, which reads the same in both themes. It draws itself in a notebook."""

    png: bytes = field(repr=False)
    description: str  # What it shows, for a reader who cannot see it.
    width: int

    @classmethod
    def of_figure(cls, figure: Figure, description: str) -> Illustration:
        """Render a matplotlib figure."""
        file = io.BytesIO()
        figure.savefig(file, format="png", dpi=_PIXELS_PER_INCH * _DENSITY, facecolor="white")
        return cls(file.getvalue(), description, round(figure.get_figwidth() * _PIXELS_PER_INCH))

    @classmethod
    def of_shapes(cls, picture: Picture, size: tuple[int, int], description: str) -> Illustration:
        """Render shapes, one unit to a pixel of the page."""
        return cls(still.png(picture, *size, zoom=_DENSITY), description, size[0])

    def html(self) -> Markup:
        """An image element, for a widget's page."""
        return Markup(
            '<img src="data:image/png;base64,{}" alt="{}" width="{}" '
            'style="max-width: 100%; height: auto">'
        ).format(base64.b64encode(self.png).decode(), self.description, self.width)

    def _repr_html_(self) -> str:
        return self.html()


def new_figure(width: float = 6.4, height: float = 3.4) -> Figure:
    """A figure, in inches, outside pyplot: widget callbacks may run on another thread."""
    from matplotlib.figure import Figure  # Slow to import, and many lessons never need it.

    return Figure(figsize=(width, height), layout="constrained")
