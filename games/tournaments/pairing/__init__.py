"""Who plays whom, and in which seat, in plain Python.

The same inputs give the same round on any machine: searches are seeded, and count their steps.
"""

from games.tournaments.pairing.mixed import pair_mixed
from games.tournaments.pairing.ranked import pair_final, pair_knockout, pair_swiss
from games.tournaments.pairing.rounds import Round, Sizes, split
from games.tournaments.pairing.schedule import mixed_schedule

__all__ = [
    "Round",
    "Sizes",
    "mixed_schedule",
    "pair_final",
    "pair_knockout",
    "pair_mixed",
    "pair_swiss",
    "split",
]
