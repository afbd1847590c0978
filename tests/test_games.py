import subprocess
import sys

import pytest

from bowling_nb import BowlingError, arcade, games, solitaire
from tests import toy_game


def test_a_third_game_needs_one_entry(monkeypatch):
    toy_game.register(monkeypatch)
    game = toy_game.Skittles()
    game.knock(10)
    played = games.from_code(f"Mine: {game.code}.").played
    assert (played.card.marks, played.code) == ("X", game.code)
    assert str(played.terms) == "Toy skittles, standard rules, on grass"
    with pytest.raises(BowlingError, match="holds toy skittles"):
        arcade.Game.from_code(game.code)


@pytest.mark.parametrize(
    ("game", "words", "contest"),
    [
        (arcade.Game(speed=0.5), "Arcade, arcade rules, timed, speed ×0.5", "arcade.timed.0.5"),
        (arcade.Game(timed=False), "Arcade, arcade rules, untimed", "arcade.untimed.1"),
        (solitaire.Game(1), "Solitaire, standard rules, unaided", "standard.unassisted"),
    ],
)
def test_stored_words_and_keys_stay(game, words, contest):
    played = games.from_code(game.code).played
    assert (str(played.terms), played.contest) == (words, contest)


def test_the_speed_of_a_stopped_clock_parts_no_games():
    assert len({arcade.Game(speed=speed, timed=False).played.terms for speed in (1, 2)}) == 1


def test_one_game_loads_no_other_yet_knows_its_codes():
    script = f"""
import sys
from bowling_nb import games
game = games.from_code({solitaire.Game(1).code!r})
try:
    game.from_code({arcade.Game().code!r})
except ValueError as error:
    print(error, {{"bowling_nb.arcade", "bowling_nb.real_lane"}} & set(sys.modules))
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said == "This code holds the arcade game. Open it with bn.play(resume=...). set()\n"
