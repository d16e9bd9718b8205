"""The long shape, a card a row, as the bundled collections are written."""

import csv
import io
import unicodedata

from games.decks.faces import CardFace, FamilyFace
from games.decks.models import Colour

COLUMNS = {
    "family": ("family", "famille"),
    "name": ("card", "carte"),
    "clue": ("clue", "indice"),
    "text": ("text", "texte"),
    "type": ("type",),
    "picture": ("image",),
    "colour": ("colour", "couleur"),
    "emblem": ("emblem", "embleme"),
    "themes": ("themes",),
}
COMPANION = ("companion", "compagne")
# Part of the file format, so not left to the translations.
FRENCH_COLOURS = {
    "rouge": "red",
    "jaune": "yellow",
    "anis": "lime",
    "vert": "green",
    "turquoise": "teal",
    "ciel": "sky",
    "bleu": "blue",
    "rose": "pink",
    "marron": "brown",
    "ardoise": "slate",
}


def read_families(text: str) -> list[FamilyFace]:
    """Pictures stay as the file names them: an emoji, or a file beside it."""
    rows: dict[str, list[dict[str, str]]] = {}
    for cells in csv.DictReader(io.StringIO(text)):
        by_header = {_plain(header): cell.strip() for header, cell in cells.items()}
        row = {
            column: next((by_header[name] for name in names if name in by_header), "")
            for column, names in COLUMNS.items()
        }
        rows.setdefault(row["family"], []).append(row)
    return [_family(name, family_rows) for name, family_rows in rows.items()]


def _family(name: str, rows: list[dict[str, str]]) -> FamilyFace:
    def first(column: str) -> str:
        return next((row[column] for row in rows if row[column]), "")

    def cards(companions: bool) -> tuple[CardFace, ...]:
        return tuple(
            CardFace(row["name"], row["clue"], row["text"], row["picture"])
            for row in rows
            if (_plain(row["type"]) in COMPANION) == companions
        )

    word = _plain(first("colour"))
    colour = Colour(FRENCH_COLOURS.get(word, word)).value
    return FamilyFace(name, colour, first("emblem"), cards(False), cards(True), first("themes"))


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode().strip().lower()
