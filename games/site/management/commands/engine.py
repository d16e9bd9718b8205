"""`tablee engine`: a bot as a program."""

import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.bots.engine import LineError, answers
from games.commands import TableeCommand, in_words
from games.registry import GAMES


class Command(TableeCommand):
    purpose = gettext_noop("Plays as a bot, in JSON lines on standard input and output.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        levels = sorted({level for game in GAMES.values() for level in game.bots})
        parser.add_argument("level", choices=levels, help=_("the level of the bot"))

    def handle(self, *args: Any, level: str, **options: Any) -> None:
        try:
            for move in answers(level, sys.stdin.buffer):
                self.stdout.write(json.dumps(move.to_json()))
                self.stdout.flush()
        except LineError as error:
            blanks = {"line": error.line, "message": in_words(error.cause)}
            raise CommandError(_("Input line %(line)d: %(message)s") % blanks) from None
