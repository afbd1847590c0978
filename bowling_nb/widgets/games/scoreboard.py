"""What both games lay over their scene: the bar with the score, a shout, and the result."""

from bowling_nb.scoring import Scorecard

_STREAKS = {1: "Strike!", 2: "Double!", 3: "Turkey!"}
_CONFETTI = 18


def hud(card: Scorecard, ball: str, score: str) -> str:
    """Whose turn it is, in the game's own word for a `ball`, and the `score` as HTML."""
    turn = card.turn
    where = f"Frame <b>{turn.frame}</b> {ball} <b>{turn.ball}</b>" if turn else "Final"
    return f"<span>{where}</span><span>{score}</span>"


def clearance(card: Scorecard) -> tuple[str, str] | None:
    """If the last ball cleared the rack: "strike" or "spare", and the word to shout for it."""
    marks = "".join(map(card.mark, range(len(card.rolls))))
    if streak := len(marks) - len(marks.rstrip("X")):
        return "strike", _STREAKS.get(streak, f"{streak} in a row!")
    return ("spare", "Spare!") if marks.endswith("/") else None


def callout(card: Scorecard, kind: str, shout: str) -> str:
    """A shout for the last ball, with confetti for a clearance."""
    confetti = "".join(f'<i style="--n: {n}"></i>' for n in range(_CONFETTI))
    # The ball's number makes two like shouts differ, so that the second is animated too.
    return (
        f'<div class="bn-callout" data-kind="{kind}" data-ball="{len(card.rolls)}">'
        f"{confetti * (kind in ('strike', 'spare'))}<b>{shout}</b></div>"
    )


def result(
    card: Scorecard, title: str, verdict: str, terms: str, won: bool = False, footer: str = ""
) -> str:
    """The card that ends a game."""
    return (
        f'<div class="bn-result" data-won="{str(won).lower()}"><strong>{title}</strong>'
        f"<b>{card.total}</b><span>{verdict}</span><small>{terms}</small>{footer}</div>"
    )
