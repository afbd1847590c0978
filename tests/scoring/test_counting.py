from collections import Counter

import pytest

import bowling_nb as bn
from bowling_nb.scoring import Scorecard


def every_game(card):
    """Every way to finish the game on this card, found by the scorer alone."""
    if card.is_complete:
        yield card
    else:
        for pins in range(card.turn.standing + 1):
            yield from every_game(card.after(pins))


@pytest.mark.parametrize(
    ("rules", "games", "mean", "mode", "hundreds", "top"),
    [
        ("standard", 5_726_805_883_325_784_576, 79.743915, 77, 50_613_244_155_051_856, 300),
        ("arcade", 66**10, 72.127334, 70, 4_820_894_191_857_951, 270),
        ("world", 66**10, 76.515152, 72, 11_143_854_188_694_724, 300),
    ],
)
def test_the_known_counts(rules, games, mean, mode, hundreds, top):
    counts = bn.score_counts(rules)
    assert {type(count) for count in counts} == {int}
    assert sum(counts) == games
    assert round(sum(total * count for total, count in enumerate(counts)) / games, 6) == mean
    assert counts.index(max(counts)) == mode
    assert counts[100] == hundreds
    assert (len(counts) - 1, counts[0], counts[-1]) == (top, 1, 1)


@pytest.mark.parametrize("frames", [1, 2])
@pytest.mark.parametrize("rules", ["standard", "arcade", "world"])
def test_a_short_game_by_brute_force(rules, frames):
    misses = Scorecard((0, 0) * (10 - frames), rules)
    totals = Counter(card.total for card in every_game(misses))
    assert bn.score_counts(rules, frames) == tuple(totals[n] for n in range(max(totals) + 1))


@pytest.mark.parametrize("arguments", [("candlepin",), (None,), ("world", 0), ("world", 11)])
def test_bad_input_is_refused(arguments):
    with pytest.raises(bn.BowlingError, match="must be"):
        bn.score_counts(*arguments)
