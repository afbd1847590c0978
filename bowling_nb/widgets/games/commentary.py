"""What the arcade game says about a ball and about a finished game."""

from bowling_nb.arcade import Game, Roll
from bowling_nb.pins import name_pins
from bowling_nb.widgets.games.scoreboard import clearance
from bowling_nb.words import counted


def callout(game: Game) -> tuple[str, str]:
    """The kind of the last ball, and the word to shout for it."""
    card, roll = game.card, game.rolls[-1]
    if cleared := clearance(card):
        return cleared
    if roll.gutter:
        return "gutter", "Gutter"
    if len(card.rolls) - 1 in card.splits:
        return "split", "Split"
    return "pins", counted(roll.knocked, "pin") if roll.knocked else "Miss"


def last_ball(game: Game) -> str:
    """The last ball in a sentence or two."""
    roll = game.rolls[-1]
    kind, shout = callout(game)
    fell = counted(roll.knocked, "pin") if roll.knocked else "No pins"
    outcome = {
        "strike": "Strike!" if shout == "Strike!" else f"Strike! {shout}",
        "spare": "Spare, from the gutter!" if roll.gutter else "Spare!",
        "gutter": "Gutter ball.",
        "split": f"{fell} down, leaving the {name_pins(roll.standing)} split.",
        "pins": f"{fell} down, {len(roll.standing)} standing.",
    }[kind]
    return outcome + _leftovers(roll)


def result(game: Game) -> str:
    """How a finished game stands against its target."""
    margin = game.card.total - game.target
    if margin == 0:
        return f"Exactly the target of {game.target}."
    return f"{abs(margin)} {'over' if game.won else 'short of'} the target of {game.target}."


def terms(game: Game) -> str:
    """The settings that make one score comparable with another."""
    timing = "timed" if game.timed else "untimed"
    return f"{game.rules} rules, {timing}, speed ×{game.speed:g}"


def _leftovers(roll: Roll) -> str:
    count = sum(fall.cause == "leftover" for fall in roll.falls)
    return f" Pins left over from the ball before toppled {counted(count, 'pin')}." if count else ""
