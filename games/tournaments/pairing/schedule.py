"""The mixed schedule: every round at once, for a field that does not change."""

from games.tournaments.pairing.history import History
from games.tournaments.pairing.rounds import Round, Sizes, split
from games.tournaments.pairing.strangers import among_strangers


def mixed_schedule(players: int, sizes: Sizes, rounds: int) -> list[Round]:
    history, shape, schedule = History(), split(players, sizes), []
    for _ in range(rounds):
        schedule.append(among_strangers(range(players), shape, history))
        history.add(schedule[-1])
    return schedule
