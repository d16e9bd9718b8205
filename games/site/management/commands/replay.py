"""`tablee replay`: plays game records through the rules."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from games.commands import TableeCommand, unless_unreadable
from games.records import replay
from games.records.files import MAX_FILE_BYTES, MAX_FILE_LINES, split_records
from games.rules.entries import Json
from games.rules.errors import RecordError, RuleError, gettext_noop
from games.rules.history import History
from games.tables.game_app import game_apps, seat_label


class Command(TableeCommand):
    purpose = gettext_noop("Plays game records through the rules.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help=_("a file of records, or - for standard input"))
        parser.add_argument("--seat", type=int, help=_("as this seat saw it, not as a spectator"))
        parser.add_argument("--json", action="store_true", help=_("one line of JSON a record"))

    def handle(self, *args: Any, file: str, seat: int | None, **options: Any) -> None:
        count = faults = 0
        for count, record in enumerate(split_records(read(file)), 1):
            try:
                history = play(record, seat)
            except RecordError as error:
                faults += 1
                self.refuse(count, error, options["json"])
                continue
            if options["json"]:
                self.stdout.write(json.dumps(answer(history, seat)))
            else:
                self.stdout.write("\n".join(story(count, history, seat)) + "\n\n")
        if not count:
            raise CommandError(_("%(file)s holds no record.") % {"file": file})
        if faults:
            sys.exit(1)

    def refuse(self, number: int, error: RecordError, as_json: bool) -> None:
        blanks = dict(error.cause.blanks)
        if "seat" in blanks:
            blanks["seat"] = seat_label(blanks["seat"])
        message = _(error.cause.template) % blanks
        if as_json:
            self.stdout.write(json.dumps({"error": {"entry": error.entry, "message": message}}))
            return
        if error.entry is None:
            line = _("Record %(number)d: %(message)s")
        else:
            line = _("Record %(number)d, entry %(entry)d: %(message)s")
        self.stderr.write(line % {"number": number, "entry": error.entry, "message": message})


def read(file: str) -> bytes:
    with (
        unless_unreadable(file),
        sys.stdin.buffer if file == "-" else Path(file).open("rb") as source,
    ):
        content = source.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        message = _("%(file)s is over the limit of %(size)d MB. Split it.")
        raise CommandError(message % {"file": file, "size": MAX_FILE_BYTES // 10**6})
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_FILE_LINES:
        message = _("%(file)s is over the limit of %(count)d lines. Split it.")
        raise CommandError(message % {"file": file, "count": MAX_FILE_LINES})
    return content


def play(record: object, seat: int | None) -> History:
    if isinstance(record, RecordError):
        raise record
    history = replay(record)
    if seat is not None and not 0 <= seat < history.game.players:
        raise RecordError(RuleError(gettext_noop("This game has no seat %(number)d."), number=seat))
    return history


def answer(history: History, seat: int | None) -> Json:
    game = history.game
    return {
        "result": game.result and game.result.to_json(),
        "to_move": game.to_move,
        "legal": [move.to_json() for move in game.legal()],
        "events": history.seen_by(seat),
    }


def story(number: int, history: History, seat: int | None) -> list[str]:
    game, game_app = history.game, game_apps()[history.game.name]
    heading = _("Record %(number)d: %(game)s, %(players)d players.")
    lines = [heading % {"number": number, "game": game_app.title, "players": game.players}]
    lines += game_app.story(game, history.seen_by(seat))
    if result := game.result:
        line = _("Place %(place)d: %(seat)s, with a score of %(score)d.")
        for place, ranked in sorted(zip(result.places, range(game.players), strict=True)):
            blanks = {"place": place, "seat": seat_label(ranked), "score": result.scores[ranked]}
            lines.append(line % blanks)
    elif game.to_move is None:
        lines.append(_("The game is waiting for an outcome of chance."))
    else:
        lines.append(_("%(seat)s is to move.") % {"seat": seat_label(game.to_move)})
    return lines
