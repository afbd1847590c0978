"""Hypothesis strategies for legal games."""

from hypothesis import strategies as st

from bowling_nb.scoring import Scorecard

rule_sets = st.sampled_from(["standard", "arcade", "world"])
aims = st.floats(-1, 1) | st.floats(-0.3, 0.3)
powers = st.floats(0, 1)


@st.composite
def cards(draw, finished=False):
    """Legal cards, rich in strikes and spares, with some splits and fouls."""
    card = Scorecard(rules=draw(rule_sets))
    for _ in range(21 if finished else draw(st.integers(0, 21))):
        if card.turn:
            card = card.after(
                draw(st.just(card.turn.standing) | st.integers(0, card.turn.standing))
            )
    places = list(enumerate(zip(card.rolls, card.turns, strict=True)))
    splits = [at for at, (pins, turn) in places if turn.fresh_rack and 0 < pins < 9]
    fouls = [at for at, (pins, _) in places if pins == 0]
    splits, fouls = (
        frozenset(at for at in some if draw(st.booleans())) for some in (splits, fouls)
    )
    return Scorecard(card.rolls, card.rules, splits, fouls)
