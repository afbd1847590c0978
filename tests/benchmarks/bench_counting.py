"""How long it takes to count every game, and to find a bowler's exact chances."""

from functools import partial

from bowling_nb.scoring import Bowler, score_counts
from bowling_nb.scoring.rules import RULES, next_turn
from tests.benchmarks.bench_pinfall import best_of


def from_cold(work, rules):
    next_turn.cache_clear()
    return work(rules)


def main():
    for rules in RULES:
        counts, chances = (
            1000 * best_of(5, partial(from_cold, work, rules))[0]
            for work in (score_counts, Bowler.uniform().scores)
        )
        print(f"{rules}: score_counts {counts:.1f} ms (target: 50), Bowler.scores {chances:.1f} ms")


if __name__ == "__main__":
    main()
