"""The two-tap arcade game: a 300 x 560 lane with rules of its own."""

from bowling_nb.arcade.game import Game
from bowling_nb.arcade.lane import arrival_x, guide_x, max_safe_aim
from bowling_nb.arcade.physics import Rack, Roll, roll

__all__ = ["Game", "Rack", "Roll", "arrival_x", "guide_x", "max_safe_aim", "roll"]
