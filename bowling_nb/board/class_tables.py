"""The class board's figures and tables, as HTML."""

from collections.abc import Sequence
from html import escape
from statistics import fmean

from bowling_nb.board.entries import Entry
from bowling_nb.board.standings import Rate, Summary
from bowling_nb.drawing.tables import html_table, table_row
from bowling_nb.scoring.views.score_sheet import sheet

_LONGEST_NAME = 60


def name(text: str) -> str:
    """A name as it was typed, kept from reordering the words round it."""
    short = text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
    return f"<bdi>{escape(short)}</bdi>"


def tiles(summary: Summary) -> str:
    """The figures that sum up a group."""
    figures = [
        ("Games", f"{summary.games:,}", "finished"),
        ("Mean", f"{summary.mean:.1f}", f"median {summary.median:g}"),
        ("Spread", f"{summary.spread:.1f}", "standard deviation"),
        ("Strikes", *_rate(summary.strikes, "first")),
        ("Spares", *_rate(summary.spares, "second")),
    ]
    items = "".join(
        f"<li><span>{label}</span> <b>{value}</b> <small>{note}</small></li>"
        for label, value, note in figures
    )
    return f'<ul class="bn-tiles">{items}</ul>'


def _rate(rate: Rate, ball: str) -> tuple[str, str]:
    if not rate.chances:
        return "–", f"no {ball} balls"
    return f"{rate.made / rate.chances:.0%}", f"{rate.made:,} of {rate.chances:,} {ball} balls"


def game_details(game: Entry, where: str) -> str:
    """A game's sheet, and each of its throws if it has any."""
    seed = "" if game.seed is None else f", seed {game.seed}"
    about = f'<p class="bn-note">{game.terms}{seed}. From {escape(where)}.</p>'
    card = game.card
    throws = [
        table_row(turn.frame, turn.ball, f"{aim:.3f}".replace("-", "−"), f"{power:.3f}", pins)
        for (aim, power), pins, turn in zip(game.throws, card.rolls, card.turns, strict=False)
    ]
    columns = ("Frame", "Ball", "Aim", "Power", "Pins")
    listed = html_table("Throws", columns, throws) if throws else ""
    return f'<div class="bn-stack">{sheet(card)}{about}{listed}</div>'


def player_row(place: int, player: str, scores: Sequence[int], top: int) -> str:
    """One player's mean, with a bar from their lowest score to their highest, out of `top`."""
    low, high, mean = min(scores), max(scores), fmean(scores)
    left, width, middle = (100 * value / max(top, 1) for value in (low, high - low, mean))
    bar = (
        f'<span class="bn-range"><i style="left:{left:.1f}%;width:{width:.1f}%"></i>'
        f'<b style="left:{middle:.1f}%"></b></span>'
    )
    games = f"{low} to {high} in {len(scores):,} games" if len(scores) > 1 else "1 game"
    return table_row(place, name(player), f"<b>{mean:.1f}</b>", f"{bar}<small>{games}</small>")
