"""`tablee pairings`: prints a tournament's mixed schedule."""

import json
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.commands import TableeCommand, check_within
from games.registry import GAMES
from games.tournaments.pairing import Round, Sizes, mixed_schedule

MOST_PLAYERS = 1000
TABLE_SIZES = range(2, 13)
ROUNDS = range(1, 201)
MOST_SEATS = 20_000  # players times rounds, which is what the time depends on


class Command(TableeCommand):
    purpose = gettext_noop(
        "Prints rounds in which players meet as many different people as possible."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, help=_("how many players"))
        parser.add_argument("--table-size", type=int, required=True, help=_("players at a table"))
        parser.add_argument("--rounds", type=int, required=True, help=_("how many rounds"))
        parser.add_argument("--game", choices=list(GAMES), help=_("keep to this game's tables"))
        parser.add_argument("--json", action="store_true", help=_("the rounds as JSON"))

    def handle(
        self, *args: Any, players: int, table_size: int, rounds: int, **options: Any
    ) -> None:
        sizes = sizes_for(table_size, options["game"])
        check_field(players, sizes, rounds)
        schedule = mixed_schedule(players, sizes, rounds)
        if options["json"]:
            self.stdout.write(json.dumps([each.tables for each in schedule]))
        else:
            self.stdout.write("\n".join(listing(schedule)))


def sizes_for(table_size: int, game: str | None) -> Sizes:
    allowed = GAMES[game].rules.table_sizes if game else TABLE_SIZES
    check_within("--table-size", table_size, allowed)
    return Sizes(table_size, allowed[0], allowed[-1] if game else table_size)


def check_field(players: int, sizes: Sizes, rounds: int) -> None:
    check_within("--players", players, range(sizes.smallest, MOST_PLAYERS + 1))
    check_within("--rounds", rounds, ROUNDS)
    if players * rounds > MOST_SEATS:
        message = _("With %(players)d players, the limit is %(rounds)d rounds.")
        raise CommandError(message % {"players": players, "rounds": MOST_SEATS // players})


def listing(schedule: list[Round]) -> Iterator[str]:
    for number, each in enumerate(schedule, 1):
        yield _("Round %(number)d:") % {"number": number}
        for place, table in enumerate(each.tables, 1):
            blanks = {"number": place, "players": ", ".join(map(str, table))}
            yield "  " + _("Table %(number)d: %(players)s") % blanks
        if each.bye is not None:
            yield "  " + _("Player %(player)d sits out.") % {"player": each.bye}
        yield ""
    yield verdict(table for each in schedule for table in each.tables)


def verdict(tables: Iterable[tuple[int, ...]]) -> str:
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    if count := sum(times > 1 for times in meetings.values()):
        message = ngettext("%(count)d pair meets again.", "%(count)d pairs meet again.", count)
        return message % {"count": count}
    return _("Nobody meets twice.")
