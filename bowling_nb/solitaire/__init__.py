"""Sid Sackson's Bowling Solitaire: twenty cards, ten frames, and an exact adviser."""

from bowling_nb.solitaire.adviser import Advice, advise
from bowling_nb.solitaire.game import Game
from bowling_nb.solitaire.players import simulate
from bowling_nb.solitaire.rack import Move, Rack
from bowling_nb.solitaire.shuffle import deal

__all__ = ["Advice", "Game", "Move", "Rack", "advise", "deal", "simulate"]
