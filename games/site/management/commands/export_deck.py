"""`tablee export_deck`: a collection as a file to edit, or to print."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.commands import TableeCommand, unless_unwritable
from games.decks.faces import faces_in
from games.decks.files.formats.writing import WRITERS
from games.decks.limits import DeckFileError
from games.decks.models import Collection
from games.decks.naming import collection_named
from games.decks.printing.pdf import deck_pdf
from games.decks.printing.preparing import printout_of, unprintable
from games.rules.entries import Json
from games.site.actions import prepare_site


class Command(TableeCommand):
    purpose = gettext_noop(
        "Writes a collection as a spreadsheet, a zip with its pictures, or a PDF."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help=_("the collection’s name"))
        parser.add_argument("file", help=_("ending in .csv, .xlsx, .zip or .pdf"))
        parser.add_argument("--by-clue", action="store_true", help=_("print clues, not names"))
        parser.add_argument("--save-ink", action="store_true", help=_("print on white backgrounds"))

    def handle(self, *args: Any, name: str, file: str, **options: Any) -> None:
        kind = Path(file).suffix.lower().removeprefix(".")
        if kind not in (*WRITERS, "pdf"):
            raise CommandError(_("The file’s name must end in .csv, .xlsx, .zip or .pdf."))
        printing = {option: options[option] for option in ("by_clue", "save_ink")}
        prepare_site()
        try:
            collection = collection_named(name, Collection.objects.all())
            with unless_unwritable(file):
                Path(file).write_bytes(self.content(collection, kind, printing))
        except DeckFileError as error:
            raise CommandError(error) from None

    def content(self, collection: Collection, kind: str, printing: Json) -> bytes:
        faces = faces_in(collection)
        if kind in WRITERS:
            return WRITERS[kind](faces, collection.language, collection.credit)
        printout = printout_of(collection, printing)
        pdf = deck_pdf(printout)
        if warning := unprintable(printout):
            self.stderr.write(warning)
        for draft in (face for face in faces if face.draft_reason):
            message = _("« %(name)s » is not printed. %(reason)s")
            self.stderr.write(message % {"name": draft.name, "reason": draft.draft_reason})
        return pdf
