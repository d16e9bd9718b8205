"""Sharing out first seats as evenly as a whole schedule allows."""

from collections import deque
from collections.abc import Sequence

from games.tournaments.pairing.rounds import Round

Table = list[int]


def with_even_first_seats(schedule: Sequence[Round], players: int) -> list[Round]:
    rounds = [[list(table) for table in each.tables] for each in schedule]
    opens: list[list[Table]] = [[] for _ in range(players)]
    for tables in rounds:
        for table in tables:
            opens[table[0]].append(table)
    for count in range(max(map(len, opens)), min(map(len, opens)) + 1, -1):
        while _pass_one_on(opens, count):
            pass
    return [
        Round(tuple(map(tuple, tables)), each.bye)
        for tables, each in zip(rounds, schedule, strict=True)
    ]


def _pass_one_on(opens: list[list[Table]], count: int) -> bool:
    """Passes a first seat from neighbour to neighbour, from one with `count` to one with fewer."""
    queue = deque(player for player, tables in enumerate(opens) if len(tables) >= count)
    offers: dict[int, Table | None] = dict.fromkeys(queue)
    while queue:
        player = queue.popleft()
        if len(opens[player]) <= count - 2:
            while table := offers[player]:
                giver, seat = table[0], table.index(player)
                opens[giver].remove(table)
                table[0], table[seat] = player, giver
                opens[player].append(table)
                player = giver
            return True
        for table in opens[player]:
            for neighbour in table:
                if neighbour not in offers:
                    offers[neighbour] = table
                    queue.append(neighbour)
    return False
