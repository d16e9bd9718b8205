"""What a child process does with a deck file that was sent, in its job's folder."""

import json
import pickle
from dataclasses import asdict, replace
from pathlib import Path

from django.utils.translation import gettext as _

from games.decks.files.formats.encodings import wrong_encoding
from games.decks.files.outline import Outline, outline_of
from games.decks.files.sheets import Contents
from games.decks.limits import DeckFileError
from games.decks.timing import Progress
from games.rules.entries import Json

UPLOAD, CONTENTS = "upload", "contents.json"
SPREADSHEETS = "spreadsheets.pickle"  # apart from the upload, which goes if a photo is withdrawn


def open_deck(folder: Path, progress: Progress) -> Outline:
    """Leaves its cells and its pictures in the folder. A file over a limit is refused here."""
    from games.decks.files.formats.opening import open_file  # heavy, and the server never needs it

    try:
        contents = open_file((folder / UPLOAD).read_bytes(), folder, progress)
        outline = outline_of(contents, {})
        if contents.encodings:
            (folder / SPREADSHEETS).write_bytes(pickle.dumps(contents.spreadsheets))
        cells = asdict(replace(contents, spreadsheets=[]))
        (folder / CONTENTS).write_text(json.dumps(cells), encoding="utf-8")
    except FileNotFoundError:  # it was cancelled meanwhile
        raise _gone() from None
    return outline


def read_again(folder: Path, answers: Json) -> Outline:
    try:
        contents = Contents.from_json(json.loads((folder / CONTENTS).read_bytes()))
        if encoding := answers.get("encoding") if contents.encodings else "":
            contents.spreadsheets = pickle.loads((folder / SPREADSHEETS).read_bytes())
    except FileNotFoundError:
        raise _gone() from None
    if encoding:
        from games.decks.files.formats.opening import decode_again

        try:
            contents = decode_again(contents, folder, encoding)
        except DeckFileError:  # the preview stays as detected, and so keeps its answers
            error = wrong_encoding(encoding)
            return replace(outline_of(contents, answers), encoding_error=str(error))
    return outline_of(contents, answers)


def _gone() -> DeckFileError:
    return DeckFileError(_("This import has waited too long. Send the file again."))
