"""The class board's figures and tables, as HTML."""

from collections.abc import Sequence
from statistics import fmean

from markupsafe import Markup

from bowling_nb.drawing import html
from bowling_nb.score_files.entries import Entry
from bowling_nb.score_files.standings import Rate, Summary
from bowling_nb.scoring.views.score_sheet import sheet

_LONGEST_NAME = 60


def name(text: str) -> Markup:
    """A name as it was typed, kept from reordering the words round it."""
    short = text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
    return Markup("<bdi>{}</bdi>").format(short)


def tiles(summary: Summary) -> Markup:
    """The figures that sum up a group."""
    figures = [
        ("Games", f"{summary.games:,}", "finished"),
        ("Mean", f"{summary.mean:.1f}", f"median {summary.median:g}"),
        ("Spread", f"{summary.spread:.1f}", "standard deviation"),
        ("Strikes", *_rate(summary.strikes, "first")),
        ("Spares", *_rate(summary.spares, "second")),
    ]
    tile = Markup("<li><span>{}</span> <b>{}</b> <small>{}</small></li>")
    return html.tag("ul.bn-tiles", *(tile.format(*figure) for figure in figures))


def _rate(rate: Rate, ball: str) -> tuple[str, str]:
    if not rate.chances:
        return "–", f"no {ball} balls"
    return f"{rate.made / rate.chances:.0%}", f"{rate.made:,} of {rate.chances:,} {ball} balls"


def game_details(game: Entry, where: str) -> Markup:
    """A game's sheet, and each of its throws if it has any."""
    seed = "" if game.seed is None else f", seed {game.seed}"
    about = html.note(f"{game.terms}{seed}. From {where}.")
    card = game.card
    throws = [
        html.plain_row(turn.frame, turn.ball, f"{aim:.3f}".replace("-", "−"), f"{power:.3f}", pins)
        for (aim, power), pins, turn in zip(game.throws, card.rolls, card.turns, strict=False)
    ]
    columns = ("Frame", "Ball", "Aim", "Power", "Pins")
    listed = html.table_of_rows(columns, throws, "Throws") if throws else ""
    return Markup('<div class="bn-stack">{}{}{}</div>').format(sheet(card), about, listed)


def player_row(place: int, player: str, scores: Sequence[int], top: int) -> Markup:
    """One player's mean, with a bar from their lowest score to their highest, out of `top`."""
    low, high, mean = min(scores), max(scores), fmean(scores)
    left, width, middle = (100 * value / max(top, 1) for value in (low, high - low, mean))
    games = f"{low} to {high} in {len(scores):,} games" if len(scores) > 1 else "1 game"
    bar = Markup(
        '<span class="bn-range"><i style="left:{:.1f}%;width:{:.1f}%"></i>'
        '<b style="left:{:.1f}%"></b></span><small>{}</small>'
    ).format(left, width, middle, games)
    return html.plain_row(place, name(player), Markup("<b>{:.1f}</b>").format(mean), bar)
