"""Cards dealt onto sheets, typeset a few sheets at a time, and joined."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from typing import IO

from django.utils import translation

from accounts.languages import base_language
from games.decks.pictures import is_photo
from games.decks.printing.content import Content, Printout, cards_of, margin_lines
from games.decks.printing.typesetting import emoji_in, letters_without_font, typeset
from games.decks.timing import Progress
from games.decks.words import tidy

CARDS_PER_SHEET = 9
# Typst's memory grows with what a batch says: this is ten usual sheets, or three crowded ones.
BYTES_PER_BATCH = 70_000
BYTES_PER_PHOTO = 1_000  # of text that would cost as much memory
BYTES_PER_FRACTION = 50


def deck_pdf(printout: Printout, progress: Progress | None = None) -> bytes:
    """`progress(done, total)` counts sheets: it is called at the start and after each batch."""
    file = BytesIO()
    write_deck_pdf(printout, file, progress)
    return file.getvalue()


def write_deck_pdf(printout: Printout, file: IO[bytes], progress: Progress | None = None) -> None:
    """Into an empty file, so that thousands of photos are never in memory together."""
    from games.decks.printing.joining import join_pdfs

    parts = _parts(printout, progress or (lambda done, total: None))
    join_pdfs(parts, file, tidy(printout.title), printout.language, duplex=printout.backs)


def missing_letters(printout: Printout) -> str:
    """The characters that no font has, such as Chinese ones. Each would be printed as a box."""
    text = _text([card | {"emblem": "", "picture": ""} for card in cards_of(printout)])
    for emoji in emoji_in(text):
        text = text.replace(emoji, "")
    return letters_without_font(sorted(set(text)))


def _sheets(printout: Printout) -> list[Content]:
    with translation.override(printout.rules_language or printout.language):
        cards = cards_of(printout)
        starts = range(0, len(cards), CARDS_PER_SHEET)
        return [
            margin_lines(printout, number, len(starts))
            | {"cards": cards[start : start + CARDS_PER_SHEET]}
            for number, start in enumerate(starts, 1)
        ]


def _batches(sheets: list[Content]) -> Iterator[list[Content]]:
    batch: list[Content] = []
    budget = BYTES_PER_BATCH
    for sheet in sheets:
        photos = sum(map(is_photo, _pictures([sheet])))
        text = _text(sheet)
        size = len(text.encode()) + photos * BYTES_PER_PHOTO + text.count("⁄") * BYTES_PER_FRACTION
        if batch and size > budget:
            yield batch
            batch, budget = [], BYTES_PER_BATCH
        batch.append(sheet)
        budget -= size
    yield batch


def _parts(printout: Printout, progress: Progress) -> Iterator[bytes]:
    sheets, done = _sheets(printout), 0
    progress(done, len(sheets))
    for batch in _batches(sheets):
        deck = {
            "title": tidy(printout.title),
            "language": _typst_language(printout.language),
            "save_ink": printout.save_ink,
            "backs": printout.backs,
            "sheets": batch,
        }
        yield typeset(deck, _pictures(batch), _text(deck))
        done += len(batch)
        progress(done, len(sheets))


def _typst_language(code: str) -> str:
    """It hyphenates those that it knows, but refuses a code of any other form."""
    base = base_language(code)
    return base if re.fullmatch("[a-z]{2,3}", base) else "und"


def _pictures(sheets: list[Content]) -> set[str]:
    cards = (card for sheet in sheets for card in sheet["cards"])
    return {card.get(key, "") for card in cards for key in ("picture", "emblem")}


def _text(content: object) -> str:
    return json.dumps(content, ensure_ascii=False)
