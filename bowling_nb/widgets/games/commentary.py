"""What the arcade game says about a ball and about a finished game."""

from bowling_nb.arcade import Game
from bowling_nb.pins import name_pins
from bowling_nb.widgets.games import scoreboard
from bowling_nb.words import counted


def last_ball(game: Game) -> str:
    """The last ball in a sentence or two."""
    roll = game.rolls[-1]
    shout = scoreboard.shout(game.card, roll.gutter)
    fell = counted(roll.knocked, "pin") if roll.knocked else "No pins"
    outcome = {
        "strike": f"Strike! {shout.words}" if shout.streak > 1 else "Strike!",
        "spare": "Spare, from the gutter!" if roll.gutter else "Spare!",
        "gutter": "Gutter ball.",
        "split": f"{fell} down, leaving the {name_pins(roll.standing)} split.",
        "pins": f"{fell} down, {len(roll.standing)} standing.",
    }[shout.kind]
    if count := sum(fall.cause == "leftover" for fall in roll.falls):
        return f"{outcome} Fallen pins from the ball before knocked down {count}."
    return outcome


def result(game: Game) -> str:
    """How a finished game stands against its target."""
    margin = game.card.total - game.target
    if margin == 0:
        return f"Exactly the target of {game.target}."
    if game.won:
        return f"{margin} over the target of {game.target}."
    return f"{-margin} short of the target of {game.target}."
