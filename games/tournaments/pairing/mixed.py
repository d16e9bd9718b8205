"""The next round of a mixed tournament, whose field may have changed."""

from collections.abc import Sequence

from games.tournaments.pairing.history import History
from games.tournaments.pairing.rounds import Round, Sizes, split
from games.tournaments.pairing.strangers import among_strangers


def pair_mixed(field: Sequence[int], past: Sequence[Round], sizes: Sizes, rounds: int) -> Round:
    return among_strangers(field, split(len(field), sizes), History(past))
