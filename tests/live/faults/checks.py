"""Holds a site's database to what its players were told. Each list should be empty."""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from games.records import replay
from games.rules.errors import RecordError

STATS = {
    "stats_countedgame": "table_id, game, finished_at, rated, places",
    "stats_credit": "table_id, person_id, game, with_bots, rated, finished_at, month, seat, "
    "place, won, counts, families, mu, sigma, rated_games, change",
    "stats_tally": "person_id, game, with_bots, month, games, wins, rated_games, "
    "rated_wins, counts",
    "stats_rating": "person_id, game, points, games, provisional",
}


class Findings(NamedTuple):
    lost: list
    doubled: list
    unreplayable: list
    unfinished: list
    drifted: list


def examine(site, notes):
    """Only once play has stopped. It leaves the stats rebuilt."""
    return Findings(
        lost(site, notes), doubled(site, notes), unreplayable(site), unfinished(site), drifted(site)
    )


def lost(site, notes):
    logged = _moves_of_people(site)
    moves = (receipt.move for receipt in notes.receipts)
    return [move for move in moves if logged.get((move.table, move.version)) != move.entry]


def doubled(site, notes):
    """Moves that were acknowledged twice, or logged anywhere but at the version they were for."""
    sent = {(move.table, move.version): move.entry for move in notes.sent}
    told = Counter((receipt.move.table, receipt.move.version) for receipt in notes.receipts)
    logged = _moves_of_people(site)
    return [place for place, entry in logged.items() if sent.get(place) != entry or told[place] > 1]


def _moves_of_people(site):
    rows = site.sql("SELECT table_id, number, entry FROM tables_move WHERE chosen_by = 'person'")
    return {(table_id, number): json.loads(entry) for table_id, number, entry in rows}


def unreplayable(site):
    """Tables whose log has a gap, breaks the rules, or does not lead to what is stored."""
    logs, results = defaultdict(dict), {}
    for table_id, number, entry in site.sql("SELECT table_id, number, entry FROM tables_move"):
        logs[table_id][number] = json.loads(entry)
    for table_id, places, scores in site.sql("SELECT table_id, places, scores FROM tables_result"):
        results[table_id] = {"places": json.loads(places), "scores": json.loads(scores)}

    def replays(table_id, game, players, options, version):
        if sorted(logs[table_id]) != list(range(version)):
            return False
        record = {"format": 1, "game": game, "players": players, "options": json.loads(options)}
        try:
            result = replay(
                record | {"log": [logs[table_id][n] for n in range(version)]}
            ).game.result
        except RecordError:
            return False
        return (result and result.to_json()) == results.get(table_id)

    tables = site.sql("SELECT id, game, players, options, version FROM tables_table")
    return [table[0] for table in tables if not replays(*table)]


def unfinished(site):
    return site.sql("SELECT id, status FROM tables_table WHERE status != 'finished'")


def stats_are_due(site):
    return site.sql(
        """SELECT 1 FROM tables_result
        WHERE table_id NOT IN (SELECT table_id FROM stats_countedgame)
        UNION ALL SELECT 1 FROM stats_ledger WHERE rate_from IS NOT NULL"""
    )


def drifted(site):
    """The rows by which the stats differ from those that are rebuilt from nothing."""
    kept = _stats(site)
    for table in STATS:
        site.sql(f"DELETE FROM {table}")
    site.run("rebuild_stats").check_returncode()
    return list(kept ^ _stats(site))


def _stats(site):
    return {
        (table, *row)
        for table, columns in STATS.items()
        for row in site.sql(f"SELECT {columns} FROM {table}")
    }
