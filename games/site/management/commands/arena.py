"""`tablee arena`: measures bots against one another."""

import json
import re
import secrets
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from math import ceil
from typing import Any

from django.core.management.base import CommandError
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from tqdm import tqdm

from games.bots.arena import Entrant, Played, play_deals
from games.bots.outside import PREFIX, outside_entrant
from games.bots.tally import Report, tally
from games.commands import TableeCommand, check_within, in_words
from games.registry import GAMES
from games.rules.entries import Json, quoted
from games.rules.errors import RuleError

GAME_COUNTS = range(1, 10_000_001)

_NAME = re.compile(r"""(?:^|,)((?:"[^"]*"|'[^']*'|[^,])*)""")  # a comma in quotes is a command's


class Command(TableeCommand):
    purpose = gettext_noop("Plays bots against one another, and reports their shares of wins.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        bots = _("a level or %(engine)s for each seat, with commas")
        add("--game", choices=list(GAMES), required=True, help=_("the game to play"))
        add("--bots", required=True, help=bots % {"engine": f"{PREFIX}COMMAND"})
        add("--games", type=int, default=600, help=_("how many games, rounded up to whole deals"))
        add("--options", default="{}", metavar="JSON", help=_("the options, as in a game record"))
        add("--family-size", type=int, metavar="N", help=_("how many cards make a family"))
        add("--seed", type=int, help=_("the same seed repeats a run"))
        add("--timeout", type=float, default=10, help=_("seconds for an engine to answer"))
        add("--json", action="store_true", help=_("the report as JSON"))

    def handle(
        self, *args: Any, game: str, bots: str, games: int, timeout: float, **flags: Any
    ) -> None:
        names = [name.strip() for name in _NAME.findall(bots)]
        options = read_options(game, flags["options"], flags["family_size"])
        seed = secrets.randbits(53) if flags["seed"] is None else flags["seed"]
        check_within("--games", games, GAME_COUNTS)
        if not timeout > 0:
            raise CommandError(_("--timeout must be above 0."))
        try:
            GAMES[game].rules.start(len(names), options)
            with unwinding_when_terminated(), ExitStack() as stack:
                entrants = [enter(game, name, timeout, stack) for name in names]
                count = ceil(games / len(names))
                deals = play_deals(game, entrants, options, seed, count)
                with progress_bar(deals, count, len(names), flags["verbosity"]) as shown:
                    report = tally(entrants, shown)
        except RuleError as error:
            raise CommandError(in_words(error)) from None
        if flags["json"]:
            terms = {"game": game, "options": options, "seed": seed}
            self.stdout.write(json.dumps(terms | asdict(report)))
        else:
            self.stdout.write("\n".join(listing(report, seed)))


def read_options(game: str, text: str, family_size: int | None) -> Json:
    usual = GAMES[game].rules.usual_options
    try:
        options = json.loads(text)
    except (ValueError, RecursionError):
        options = None
    if not isinstance(options, dict):
        message = _("--options must be a JSON object, such as %(example)s.")
        raise CommandError(message % {"example": json.dumps(usual)})
    if family_size is not None and options.setdefault("family_size", family_size) != family_size:
        raise CommandError(_("--family-size and --options give different sizes. Keep only one."))
    # The rules would ignore a misspelt option, and the run would measure another game.
    if unknown := options.keys() - usual.keys():
        message = _("Unknown option: %(name)s. Choose from: %(options)s.")
        blanks = {"name": quoted(min(unknown)), "options": ", ".join(usual)}
        raise CommandError(message % blanks)
    return usual | options


def enter(game: str, name: str, timeout: float, stack: ExitStack) -> Entrant:
    if name.startswith(PREFIX):
        return stack.enter_context(outside_entrant(game, name.removeprefix(PREFIX), timeout))
    return Entrant.of_level(game, name)


@contextmanager
def unwinding_when_terminated() -> Iterator[None]:
    """Python would otherwise end at once, and leave the engines running."""
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def progress_bar(
    deals: Iterable[list[Played]], count: int, games_each: int, verbosity: int
) -> "tqdm[list[Played]]":
    return tqdm(
        deals,
        total=count,
        unit_scale=games_each,
        file=sys.stderr,
        disable=not verbosity,
        leave=False,
        mininterval=0.1 if sys.stderr.isatty() else 10,  # a log keeps every redrawing
        bar_format="{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]",
    )


def listing(report: Report, seed: int) -> Iterator[str]:
    interval = _("%(level)d%% interval") % {"level": 95}
    rows = [[_("Bot"), _("Share of wins"), interval, _("Mean ms"), _("Worst ms")]]
    for score in report.bots:
        span = " – ".join(map(percent, score.interval))
        times = decimal(score.mean_ms, 2), decimal(score.worst_ms, 2)
        rows.append([score.name, percent(score.share), span, *times])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *figures in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, figures, widths)])
    yield ""
    line = _("Games: %(games)d. Deals: %(deals)d. Moves a game: %(moves)s. Seed: %(seed)d.")
    moves = decimal(report.moves_per_game, 1)
    yield line % {"games": report.games, "deals": report.deals, "moves": moves, "seed": seed}


def percent(share: float) -> str:
    return _("%(share)s%%") % {"share": decimal(100 * share, 1)}


def decimal(value: float, places: int) -> str:
    return number_format(f"{value:.{places}f}")
