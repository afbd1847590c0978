"""What every game shows of its score: the bar, the sheets, a shout and the result."""

from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from bowling_nb.drawing.html import each, join, tag
from bowling_nb.games import Match
from bowling_nb.scoring import Scorecard
from bowling_nb.scoring.views.score_sheet import sheet
from bowling_nb.words import counted

_STREAKS = {1: "Strike!", 2: "Double!", 3: "Turkey!"}
_CONFETTI = each(Markup('<i style="--n: {}"></i>'), range(18))


class Shout(NamedTuple):
    """What a ball was, and the words for it."""

    kind: Literal["strike", "spare", "gutter", "split", "pins"]
    words: str
    streak: int = 0  # Of strikes.


def clearance(card: Scorecard) -> Shout | None:
    """The shout for the last ball, if it cleared the rack."""
    marks = "".join(map(card.mark, range(len(card.rolls))))
    if streak := len(marks) - len(marks.rstrip("X")):
        return Shout("strike", _STREAKS.get(streak, f"{streak} in a row!"), streak)
    return Shout("spare", "Spare!") if marks.endswith("/") else None


def shout(card: Scorecard, gutter: bool) -> Shout:
    """The shout for the last ball that was rolled."""
    if cleared := clearance(card):
        return cleared
    if gutter:
        return Shout("gutter", "Gutter")
    if len(card.rolls) - 1 in card.splits:
        return Shout("split", "Split")
    return Shout("pins", counted(card.rolls[-1], "pin") if card.rolls[-1] else "Miss")


def callout(shout: Shout, turn: int, player: str | None = None) -> Markup:
    """A shout, with confetti for a clearance. Its `turn` gets a like shout animated again."""
    confetti = _CONFETTI if shout.kind in ("strike", "spare") else ""
    parts = confetti, tag("b", shout.words), tag("bdi", player) if player else ""
    return tag("div.bn-callout", *parts, data_kind=shout.kind, data_key=turn)


def hud(card: Scorecard, ball: str, is_over: bool) -> Markup:
    """Where a game has got to, in its own word for a `ball`."""
    if is_over or card.turn is None:
        return Markup("<b>Final</b>")
    return Markup("Frame <b>{}</b> {} <b>{}</b>").format(card.turn.frame, ball, card.turn.ball)


def sheets(match: Match[Any], is_over: bool, length: int) -> Markup:
    """A row of the overhead display for each player. Gold is for whoever is up, or has won."""
    row = Markup(
        '<div class="bn-player" role="group" aria-label="{}" data-up="{}">{}{}<b>{}</b></div>'
    )
    rows = []
    for name, game in match.games.items():
        turn = game.card.turn if name == match.up and not is_over else None
        frames = sheet(game.card, lit=turn.frame if turn else None, length=length, is_over=is_over)
        is_gold = name in match.leaders if is_over else name == match.up
        label = tag("bdi", name) if name else ""
        rows.append(row.format(name or "Score", int(is_gold), label, frames, game.card.total))
    return join(rows)


def totals(match: Match[Any]) -> str:
    """Everybody's score: "Ada 41, Bo 37"."""
    return ", ".join(f"{name or 'score'} {game.card.total}" for name, game in match.games.items())


def next_up(match: Match[Any]) -> str:
    """Who bowls which ball next, in a match that is not over."""
    turn = match.games[match.up].card.turn
    return f"Next: {match.up and f'{match.up}, '}frame {turn.frame}, ball {turn.ball}."


def winners(match: Match[Any]) -> str:
    """Who has won a match of several players."""
    first, *others = match.leaders
    return f"{', '.join([first, *others[:-1]])} and {others[-1]} tie" if others else f"{first} wins"


def result(
    match: Match[Any], title: str, verdict: str, terms: str, won: bool = False, footer: str = ""
) -> Markup:
    """The card that ends a game. For several players, their places replace the first two lines."""
    ranked = sorted(match.games.items(), key=lambda pair: -pair[1].card.total)
    if len(ranked) > 1:
        places = (
            tag("li", tag("bdi", name), game.card.total, data_won=int(name in match.leaders))
            for name, game in ranked
        )
        title, won, body = f"{winners(match)}!", True, tag("ol", *places)
    else:
        body = tag("b", ranked[0][1].card.total) + tag("span", verdict)
    parts = tag("strong", title), body, tag("small", terms), footer
    return tag("div.bn-result", *parts, data_won=won)


def code_row(label: str, code: str = "") -> Markup:
    """A code with its copy button. keeper.js fills in the one that has no `code`."""
    return Markup(
        '<div class="bn-row"><label class="bn-text"><span>{}</span>'
        '<input type="text" value="{}" readonly{}></label>'
        '<button type="button" data-copy>Copy code</button></div>'
    ).format(label, code, "" if code else " data-code")


def player_codes(match: Match[Any]) -> Markup:
    """Each named player's own code, to hand in."""
    return join(code_row(name, game.code) for name, game in match.games.items() if name)
