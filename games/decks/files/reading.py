"""From a sheet whose layout is known to a deck, with each problem and its row."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rapidfuzz.fuzz import ratio

from games.decks import limits
from games.decks.colours import Colour
from games.decks.files import headers, wide
from games.decks.files.deck import FileCard, FileDeck, FileFamily, Problem
from games.decks.files.headers import Column
from games.decks.files.images import WEB_ADDRESS, Images
from games.decks.files.layout import Layout, Shape, recognise
from games.decks.files.sheets import Contents, Sheet
from games.decks.limits import MAX_CARDS, DeckFileError, too_many_cards
from games.decks.words import card_key, name_key, plain, quoted_list, shortened, tidy_themes
from games.rules.families import COLLECTION_FAMILY_SIZES, DEFAULT_FAMILY_SIZE

Entry = tuple[int, Mapping[str, str]]  # a row's number, and a card's cells by column

MOST_COMPARED = 100  # drafts, in search of a slip in a name
LENGTHS = {
    Column.FAMILY: limits.FAMILY_NAME_LENGTH,
    Column.CARD: limits.CARD_NAME_LENGTH,
    Column.CLUE: limits.CLUE_LENGTH,
    Column.TEXT: limits.TEXT_LENGTH,
    Column.THEMES: limits.THEMES_LENGTH,
    Column.CREDIT: limits.CREDIT_LENGTH,
}


def read_deck(contents: Contents, sheet: Sheet, layout: Layout) -> FileDeck:
    reader = _Reader(contents)
    long = layout.shape == Shape.LONG
    for row, cells in _long_entries(sheet, layout) if long else _wide_entries(sheet, layout):
        reader.add(row, cells)
    deck = reader.finish()
    if not deck.families:
        raise DeckFileError(_("This file has headers, but no card in a family below them."))
    deck.problems += _left_out(contents, sheet, layout)
    deck.problems.sort(key=lambda problem: problem.row)
    return deck


def _long_entries(sheet: Sheet, layout: Layout) -> Iterator[Entry]:
    header = sheet.rows[layout.top].cells if layout.headed else None
    kind = layout.columns.get(Column.TYPE)
    ticked = header and kind is not None and headers.says_companion(header[kind])
    family, headings = "", [name_key(cell) for cell in header or ()]
    for row in sheet.rows[layout.top :]:
        if list(map(name_key, row.cells)) != headings:  # which some repeat above each family
            cells = {column: row.cells[place] for column, place in layout.columns.items()}
            family = cells[Column.FAMILY] = cells[Column.FAMILY] or family
            if ticked and headers.says_yes(cells[Column.TYPE]):
                cells[Column.TYPE] = headers.COMPANION["en"]
            yield row.number, cells


def _wide_entries(sheet: Sheet, layout: Layout) -> Iterator[Entry]:
    rows = wide.below_titles(sheet.rows)
    lines = wide.by_rows(rows) if layout.shape == Shape.ROWS else wide.by_columns(rows)
    labels = [(headers.meaning(text), headers.says_companion(text)) for text in lines.labels]
    family = ""
    for name, *cells in lines.families:
        # A row may continue the family above; a column with no name belongs to none.
        named = re.sub(r"(?i)^famil(?:le|y)\s*:\s*", "", name.text)
        family = named or (family if layout.shape == Shape.ROWS else "")
        yield name.row, {Column.FAMILY: family}
        for place, cell in enumerate(cells, 1):
            column, companion = labels[place] if labels else (None, False)
            if column in (Column.COLOUR, Column.EMBLEM, Column.THEMES, Column.CREDIT):
                yield cell.row, {Column.FAMILY: family, column: cell.text}
            elif cell.text:
                kind = {Column.TYPE.value: headers.COMPANION["en"]} if companion else {}
                yield cell.row, {Column.FAMILY: family, Column.CARD: cell.text, **kind}


def _left_out(contents: Contents, sheet: Sheet, layout: Layout) -> Iterator[Problem]:
    """What might have been meant as part of the deck."""
    top = sheet.rows[layout.top]
    narrowest = min(2, len(top.cells))  # a lone column is a note, unless the deck is one too
    others = [s for s in contents.sheets if s is not sheet and len(s.rows[0].cells) >= narrowest]
    if decks := [other.name for other in others if recognise(other).readable]:
        message = _("Only the sheet « %(name)s » was read, not %(others)s.")
        yield Problem(top.number, message % {"name": sheet.name, "others": quoted_list(decks)})
    if contents.embeds_pictures:
        message = _("Pictures placed in a spreadsheet are not read: send them in a zip with it.")
        yield Problem(top.number, message)
    rivals = {
        Column.FAMILY: _("Several columns may hold the family: %(headers)s."),
        Column.CARD: _("Several columns may hold the card: %(headers)s."),
    }
    for column, places in headers.candidates(top.cells).items() if layout.columns else ():
        if column in rivals and len(places) > 1:
            message = " ".join([rivals[column], _("Only « %(name)s » was read.")])
            names = quoted_list([top.cells[place] for place in places])
            chosen = top.cells[layout.columns[column]]
            yield Problem(top.number, message % {"headers": names, "name": chosen})


class _Reader:
    def __init__(self, contents: Contents) -> None:
        self.images = Images(contents)
        self.families: dict[str, FileFamily] = {}
        self.rows_of_cards: dict[tuple[str, str, str, bool], int] = {}
        self.rows_of_names: dict[tuple[str, str, str], int] = {}
        self.problems: list[Problem] = []
        self.columns: set[str] = set()
        self.web_rows: list[int] = []
        self.credit = ""

    def note(self, row: int, message: str, /, **blanks: object) -> None:
        self.problems.append(Problem(row, message % blanks if blanks else message))

    def add(self, row: int, given: Mapping[str, str]) -> None:
        self.columns.update(given)
        cells = {column: given.get(column, "") for column in Column}
        credit = cells.pop(Column.CREDIT)
        self.credit = self.credit or self.fitted(row, Column.CREDIT, credit)
        if not cells[Column.FAMILY]:
            if name := shortened(cells[Column.CARD], 60):
                self.note(row, _("« %(name)s » has no family, so it is left out."), name=name)
            return
        cells = {column: self.fitted(row, column, text) for column, text in cells.items()}
        key = name_key(cells[Column.FAMILY])
        family = self.families.setdefault(key, FileFamily(row, cells[Column.FAMILY]))
        self.describe(family, row, cells)
        if cells[Column.CARD]:
            self.add_card(key, row, cells)
        elif cells[Column.CLUE] or cells[Column.TEXT] or cells[Column.IMAGE]:
            self.note(row, _("This card has no name, so it is left out."))
        if max(len(self.rows_of_cards), len(self.families)) > MAX_CARDS:
            raise too_many_cards()

    def fitted(self, row: int, column: Column, text: str) -> str:
        if len(text) <= LENGTHS.get(column, len(text)):
            return text
        message = _("« %(start)s » is cut to %(limit)d characters, the limit for « %(column)s ».")
        self.note(
            row, message, start=shortened(text, 30), limit=LENGTHS[column], column=column.label
        )
        return shortened(text, LENGTHS[column])

    def describe(self, family: FileFamily, row: int, cells: Mapping[Column, str]) -> None:
        if not family.colour and (word := cells[Column.COLOUR]):
            family.colour = headers.colour_named(word)
            if not family.colour:
                message = _("« %(name)s » is not one of the colours: %(colours)s.")
                colours = ", ".join(map(str, Colour.labels))
                self.note(row, message, name=shortened(word, 30), colours=colours)
        if not family.emblem:
            family.emblem = self.picture(row, cells[Column.EMBLEM]) or ""
        if cells[Column.THEMES]:
            themes = tidy_themes(f"{family.themes};{cells[Column.THEMES]}")
            family.themes = self.fitted(row, Column.THEMES, themes)

    def add_card(self, family: str, row: int, cells: Mapping[Column, str]) -> None:
        name, companion = cells[Column.CARD], headers.says_companion(cells[Column.TYPE])
        key = (family, card_key(name), cells[Column.CLUE], companion)
        if first := self.rows_of_cards.get(key):
            message = _("« %(name)s » is already in this family, at row %(row)d: it counts once.")
            self.note(row, message, name=name, row=first)
            return
        self.rows_of_cards[key] = row
        # A is not a, and clues tell « put » from « put ».
        namesake = (family, name_key(name) if len(name) > 2 else name, cells[Column.CLUE])
        if namesake in self.rows_of_names:
            message = _("« %(name)s » has the same name as the card of row %(row)d. Both are kept.")
            self.note(row, message, name=name, row=self.rows_of_names[namesake])
        self.rows_of_names.setdefault(namesake, row)
        picture = self.picture(row, cells[Column.IMAGE] or self.images.named_after(name))
        card = FileCard(row, name, cells[Column.CLUE], cells[Column.TEXT], companion, picture)
        self.families[family].cards.append(card)

    def picture(self, row: int, cell: str) -> str | None:
        if not cell:
            return None
        if headers.says_no_picture(cell):
            return ""
        if WEB_ADDRESS.match(cell):
            self.web_rows.append(row)
            return None
        try:
            return self.images.picture(cell)
        except DeckFileError as error:
            self.note(row, str(error))
            return None

    def finish(self) -> FileDeck:
        families = _respelt(list(self.families.values()))
        for family in families:
            family.cards.sort(key=lambda card: card.companion)
            if family.size not in COLLECTION_FAMILY_SIZES:
                message = ngettext(
                    "« %(name)s » has %(count)d card; a family needs 3 to 12.",
                    "« %(name)s » has %(count)d cards; a family needs 3 to 12.",
                    family.size,
                )
                self.note(family.row, message, name=family.name, count=family.size)
        drafts = [family for family in families if family.size < DEFAULT_FAMILY_SIZE][
            :MOST_COMPARED
        ]
        for one, other in combinations(drafts, 2):
            alike = ratio(plain(one.name), plain(other.name)) >= 85
            if alike and one.size + other.size == DEFAULT_FAMILY_SIZE:
                message = _("« %(name)s » may be a slip for « %(other)s ».")
                few, more = sorted((other, one), key=lambda family: family.size)
                self.note(few.row, message, name=few.name, other=more.name)
        shown = {card.picture for f in families for card in f.cards} | {f.emblem for f in families}
        pictures = self.images.contents.pictures
        if spare := [path for path, picture in pictures.items() if picture not in shown]:
            message = _("No card uses these pictures of the zip: %(names)s.")
            self.note(1, message, names=quoted_list(spare))
        if self.web_rows:
            message = ngettext(
                "%(count)d picture is a web address, which is never fetched. Use a zip.",
                "%(count)d pictures are web addresses, which are never fetched. Use a zip.",
                len(self.web_rows),
            )
            self.note(self.web_rows[0], message, count=len(self.web_rows))
        return FileDeck(families, self.problems, frozenset(self.columns), self.credit)


def _respelt(families: Sequence[FileFamily]) -> list[FileFamily]:
    """« PLANETES » completes « Planètes ». But « Son é » and « Son è » are two families."""
    kept: list[FileFamily] = []
    spelt: dict[str, FileFamily] = {}
    spellings = Counter(plain(family.name) for family in families)
    sizes = Counter(family.size for family in families if spellings[plain(family.name)] == 1)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    for family in families:
        first = spelt.setdefault(plain(family.name) or family.name, family)
        names = {
            card_key(card.name) for card in (*first.cards, *family.cards) if not card.companion
        }
        total = first.size + family.size
        short = min(first.size, family.size) < COLLECTION_FAMILY_SIZES[0]
        whole = total in COLLECTION_FAMILY_SIZES if short else total == usual
        if first is not family and len(names) == total and whole:
            first.cards = sorted(first.cards + family.cards, key=lambda card: card.row)
        else:
            kept.append(family)
    return kept
