"""`tablee tune`: finds the expert's weights by playing."""

from argparse import ArgumentParser
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.commands import TableeCommand, check_within, unless_unreadable, unless_unwritable
from games.rules.families import DEFAULT_FAMILY_SIZE, FAMILY_SIZES
from games.socartes.bots.policy import Weights, read_weights, tuned_weights, weights_file

ROUND_COUNTS = range(1, 1_000_001)
GAME_COUNTS = range(4, 100_001)  # a round's smallest part is a quarter of its games
SEEDS = range(2**53)


class Command(TableeCommand):
    purpose = gettext_noop("Tunes the SoCartes expert anew, by playing.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        sized = _("how many cards make a family: each size has its own weights")
        add("--family-size", type=int, default=DEFAULT_FAMILY_SIZE, metavar="N", help=sized)
        add("--rounds", type=int, default=1000, help=_("how many times to play and then learn"))
        add("--games", type=int, default=320, help=_("how many games each time"))
        add("--pace", type=float, default=1.5e-3, help=_("the learning rate at the start"))
        add("--seed", type=int, default=0, help=_("the same seed repeats a run"))
        add("--start", type=Path, metavar="FILE", help=_("the weights to go on from"))
        written = _("where to write the weights, in place of the expert’s own")
        add("--output", type=Path, metavar="FILE", help=written)

    def handle(
        self, *args: Any, rounds: int, games: int, pace: float, seed: int, **flags: Any
    ) -> None:
        if not find_spec("autograd"):
            raise CommandError(_("Tuning needs autograd. Install it with: pip install autograd"))
        from games.socartes.bots.tuning.training import train

        check_within("--family-size", size := flags["family_size"], FAMILY_SIZES)
        check_within("--rounds", rounds, ROUND_COUNTS)
        check_within("--games", games, GAME_COUNTS)
        check_within("--seed", seed, SEEDS)
        if not 0 < pace < inf:
            raise CommandError(_("--pace must be above 0."))
        start = flags["start"] and read_start(flags["start"])
        training = train(start, size, rounds, games, pace, seed)
        for number, (weights, shares) in enumerate(training, 1):
            write(weights, flags["output"] or weights_file(size))
            share = _("%(percent)d%% at a table of %(players)d")
            won = ", ".join(share % {"percent": round(100 * s), "players": n} for n, s in shares)
            self.stdout.write(
                _("Round %(number)d. Wins: %(won)s.") % {"number": number, "won": won}
            )
            self.stdout.flush()


def read_start(file: Path) -> Weights:
    try:
        with unless_unreadable(file):
            weights = read_weights(file)
    except (BadZipFile, EOFError, TypeError, ValueError):
        weights = {}
    if weights.keys() != tuned_weights(DEFAULT_FAMILY_SIZE).keys():
        raise CommandError(_("%(file)s does not hold the expert’s weights.") % {"file": file})
    return weights


def write(weights: Weights, file: Path) -> None:
    with unless_unwritable(file), file.open("wb") as stream:
        np.savez(stream, allow_pickle=False, **weights)
