"""A whole trial: a site on servers of its own, play, kills, and the checks."""

import tempfile
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from config.workers.cluster.servers import Postgres, Redis
from tests.live.faults import checks
from tests.live.faults.notes import Notes
from tests.live.faults.outages import PATIENCE, strike, victims
from tests.live.faults.parties import gather
from tests.live.servers import SiteOnServers
from tests.live.site import eventually


class Trial(NamedTuple):
    outages: list
    notes: Notes
    tables: int
    bot_moves: int
    findings: checks.Findings


def run_trial(folder, kills, parties, progress=lambda outage: None):
    """`parties` is how many tables are in play at once. The site's log is left in `folder`."""
    notes, outages = Notes(), []
    with _servers(folder) as (site, postgres, redis):
        with playing(site, notes, parties) as crowd:
            for victim in islice(victims(site, postgres, redis), kills):
                outages.append(strike(victim, site, crowd, notes))
                progress(outages[-1])
        with suppress(AssertionError):  # the checks will say what is missing
            eventually(lambda: not checks.stats_are_due(site), PATIENCE)
        site.kill()  # so that nothing changes under the checks
        [(tables,)] = site.sql("SELECT count(*) FROM tables_table")
        [(bot_moves,)] = site.sql("SELECT count(*) FROM tables_move WHERE chosen_by = 'bot'")
        return Trial(outages, notes, tables, bot_moves, checks.examine(site, notes))


@contextmanager
def playing(site, notes, count):
    """Games follow one another during the block, and the last ones are then played out."""
    parties = gather(site, notes, count)
    try:
        for party in parties:
            party.start()
        eventually(lambda: notes.surprises or all(p.served_from for p in parties), PATIENCE)
        assert notes.surprises == []
        yield parties
        for party in parties:
            party.last_game.set()
        with suppress(AssertionError):  # the checks will name the game
            eventually(lambda: not any(party.is_alive() for party in parties), PATIENCE)
    finally:
        for party in parties:
            party.dismissed.set()


@contextmanager
def _servers(folder):
    with ExitStack() as stack:
        # Not in `folder`, which the user `postgres` may not enter. And with its usual durability.
        own = stack.enter_context(tempfile.TemporaryDirectory(prefix="tablee-postgres-"))
        postgres = stack.enter_context(Postgres(Path(own)))
        redis = stack.enter_context(Redis(folder / "redis"))
        site = SiteOnServers(folder, postgres.url, redis.url, TABLEE_LIMIT_FACTOR="100")
        stack.callback(site.kill)
        yield site.start(), postgres, redis
