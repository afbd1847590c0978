"""The two-tap arcade game: a 300 x 560 lane with rules of its own."""

from bowling_nb.arcade.game import Game
from bowling_nb.arcade.lane import arrival_x, guide_x, max_safe_aim
from bowling_nb.arcade.many_rolls import pinfall
from bowling_nb.arcade.physics import Rack, Roll, roll
from bowling_nb.arcade.simulated_bowler import SimulatedBowler

__all__ = [
    "Game",
    "Rack",
    "Roll",
    "SimulatedBowler",
    "arrival_x",
    "guide_x",
    "max_safe_aim",
    "pinfall",
    "roll",
]
