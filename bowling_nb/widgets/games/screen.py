"""The screen that every game has: a bar of tools, the overhead display, and the lane."""

from markupsafe import Markup

from bowling_nb.drawing.html import tag
from bowling_nb.widgets.base.controls import slot
from bowling_nb.widgets.games.sound import SOUND_SWITCH

STATUS = Markup('<p class="bn-status" role="status"></p>')

_HELP, _MENU = (
    Markup('<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>').format(path)
    for path in ("M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 19v.1", "M4 6h16M4 12h16M4 18h16")
)


def screen(
    name: str,
    surface: Markup,
    *,
    talk: Markup,
    menu: Markup,
    how_to_play: Markup,
    beside: str = "",
    below: str = "",
    tool: str = "",
) -> Markup:
    """`talk` tells of the last move, and `beside` stands opposite it where there is room.

    keeper.js fills the record and the offer to resume.
    """
    tools = [tool, SOUND_SWITCH, drawer("Help", _HELP, how_to_play), drawer("Menu", _MENU, menu)]
    bar = tag("div.bn-tools", slot("hud", "bn-hud"), tag("span.bn-record"), *tools)
    lane = tag("div.bn-beside", beside), tag("div.bn-pitch", surface), tag("div.bn-talk", talk)
    alley = tag("div.bn-alley", tag("div.bn-offer", hidden=""), *lane)
    error = tag("p.bn-error", role="alert")
    return tag(f"div.bn-game.bn-{name}", bar, slot("sheet", "bn-overhead"), alley, below, error)


def drawer(title: str, face: Markup, contents: Markup) -> Markup:
    """A button in the bar, and the panel that it opens over the lane."""
    return Markup(
        '<details class="bn-drawer"><summary aria-label="{0}" title="{0}">{1}</summary>'
        '<div role="group" aria-label="{0}" tabindex="0">{2}</div></details>'
    ).format(title, face, contents)


def section(title: str, *parts: object) -> Markup:
    """One part of a drawer."""
    return tag("section.bn-stack", tag("b", title), *parts)


def first_visit(words: Markup) -> Markup:
    """How to play, on the lane itself, until this browser has played."""
    return tag("p.bn-first-visit", words)
