"""A finished picture with its description."""

from __future__ import annotations

import base64
import io
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from markupsafe import Markup

from bowling_nb.drawing.colours import WHITE
from bowling_nb.drawing.shapes import Picture, Rect
from bowling_nb.drawing.svg import svg

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# A picture no wider than this, with no smaller letters, can be read on a phone.
WIDTH, LETTERS = 360, 13
ZOOM = 1.25  # Pixels to a unit, where there is room.


@dataclass(frozen=True)
class Illustration:
    """An SVG on white, which reads the same in both themes. It draws itself in a notebook."""

    markup: Markup = field(repr=False)
    description: str  # What it shows, for a reader who cannot see it.

    @classmethod
    def of_shapes(cls, picture: Picture, size: tuple[int, int], description: str) -> Illustration:
        """Draw shapes on a sheet of this width and height."""
        return cls(svg([Rect(0, 0, *size, WHITE), *picture], size, description, ZOOM), description)

    @classmethod
    def of_figure(cls, figure: Figure, description: str) -> Illustration:
        """Take a figure from someone who has matplotlib."""
        file = io.BytesIO()
        figure.savefig(file, format="svg", facecolor="white")
        return cls(image(file.getvalue(), description), description)

    def html(self) -> Markup:
        """The picture, for a widget's page or a printed sheet."""
        return self.markup

    def _repr_html_(self) -> str:
        return self.markup


def image(svg_file: bytes, description: str) -> Markup:
    """An SVG file sealed in an image element, which even an untrusted notebook shows."""
    return Markup(
        '<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width: 100%; height: auto">'
    ).format(base64.b64encode(svg_file).decode(), description)


def new_figure(width: float = 6.4, height: float = 3.4) -> Figure:
    """A figure for `of_figure`, in inches, outside pyplot: callbacks may run on another thread."""
    from matplotlib.figure import Figure  # The caller's own: this package does not install it.

    return Figure(figsize=(width, height), layout="constrained")
