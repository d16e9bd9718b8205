"""From a sheet whose layout is known to a deck, with each problem and its row."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.decks import limits
from games.decks.colours import Colour
from games.decks.files import headers, leftovers
from games.decks.files.deck import FileCard, FileDeck, FileFamily, Problem
from games.decks.files.formats.error_cells import is_error
from games.decks.files.headers import Column
from games.decks.files.images import WEB_ADDRESS, Images
from games.decks.files.layouts import sizes
from games.decks.files.layouts.entries import Entry, entries_of
from games.decks.files.layouts.shapes import Layout, Shape
from games.decks.files.sheets import Contents, Sheet
from games.decks.limits import MAX_CARDS, DeckFileError, too_many_cards
from games.decks.words import card_key, name_key, quoted_list, shortened, tidy_themes

EMPTY: dict[str, str] = dict.fromkeys(Column, "")
LENGTHS: dict[str, int] = {
    Column.FAMILY: limits.FAMILY_NAME_LENGTH,
    Column.CARD: limits.CARD_NAME_LENGTH,
    Column.CLUE: limits.CLUE_LENGTH,
    Column.TEXT: limits.TEXT_LENGTH,
    Column.THEMES: limits.THEMES_LENGTH,
    Column.CREDIT: limits.CREDIT_LENGTH,
}


def read_deck(contents: Contents, sheet: Sheet, layout: Layout) -> FileDeck:
    reader = _Reader(contents)
    for entry in entries_of(sheet, layout):
        reader.add(sheet.rows[entry.row_index].number, entry)
    deck = reader.finish(layout, layout.shape != Shape.LONG and len(sheet.rows[0].cells) > 1)
    if not deck.families:
        raise DeckFileError(_("This file has headers, but no card in a family below them."))
    unread = list(leftovers.meant_for_the_deck(contents, sheet, layout))
    deck.problems = _once([*deck.problems, *unread, *leftovers.doubtful_rows(sheet, layout)])
    deck.left_out = _once([*deck.left_out, *unread, *leftovers.passed_over(sheet, layout)])
    return deck


def _once(problems: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.row)


class _Reader:
    def __init__(self, contents: Contents) -> None:
        self.images = Images(contents)
        self.families: dict[str, FileFamily] = {}
        self.rows_of_cards: dict[tuple[str, str, str, bool], int] = {}
        self.rows_of_names: dict[tuple[str, str, str], int] = {}
        self.problems: list[Problem] = []
        self.left_out: list[Problem] = []
        self.uses: dict[tuple[int, int], str] = {}
        self.described: set[tuple[str, str]] = set()  # cells that a family's rows may repeat
        self.columns: set[str] = set()
        self.web_rows: list[int] = []
        self.credit = self.language = ""

    def note(self, row: int, message: str, /, **blanks: object) -> None:
        self.problems.append(Problem(row, message % blanks if blanks else message))

    def leave_out(self, row: int, message: str, /, **blanks: object) -> None:
        self.note(row, message, **blanks)
        self.left_out.append(self.problems[-1])

    def is_new(self, column: Column, text: str) -> bool:
        """Whether nothing was said yet of that cell of a family."""
        new = (column, text) not in self.described
        self.described.add((column, text))
        return new

    def add(self, row: int, entry: Entry) -> None:
        self.columns.update(entry.cells)
        cells = EMPTY.copy()
        for name, text in entry.cells.items():
            if text and is_error(text):
                if name in entry.places:
                    message = _("« %(name)s » is a spreadsheet’s error, so that cell is left out.")
                    self.leave_out(row, message, name=text)
                if name == Column.CARD:
                    return
            elif text:
                cells[name] = self.fitted(row, name, text)
        self.credit = self.credit or cells[Column.CREDIT]
        self.language = self.language or cells[Column.LANGUAGE]
        if self.add_to_family(row, cells, entry):
            for name, place in entry.places.items():
                if cells[name]:
                    self.uses.setdefault((entry.row_index, place), name)
        if max(len(self.rows_of_cards), len(self.families)) > MAX_CARDS:
            raise too_many_cards()

    def add_to_family(self, row: int, cells: Mapping[str, str], entry: Entry) -> bool:
        """False if the entry is left out."""
        if not cells[Column.FAMILY]:
            if name := shortened(cells[Column.CARD], 60):
                self.leave_out(row, _("« %(name)s » has no family, so it is left out."), name=name)
            return bool(cells[Column.CREDIT]) and not name
        key = name_key(cells[Column.FAMILY])
        if not (family := self.families.get(key)):
            family = self.families[key] = FileFamily(row, cells[Column.FAMILY])
        self.describe(family, row, cells)
        if cells[Column.CARD]:
            return self.add_card(key, row, cells, (entry.row_index, entry.places[Column.CARD]))
        if nameless := bool(cells[Column.CLUE] or cells[Column.TEXT] or cells[Column.IMAGE]):
            self.leave_out(row, _("This card has no name, so it is left out."))
        return not nameless

    def fitted(self, row: int, name: str, text: str) -> str:
        if len(text) <= (limit := LENGTHS.get(name, len(text))):
            return text
        column = Column(name)
        if column in (Column.CARD, Column.CLUE, Column.TEXT) or self.is_new(column, text):
            message = _(
                "« %(start)s » is cut to %(limit)d characters, the limit for « %(column)s »."
            )
            self.note(row, message, start=shortened(text, 30), limit=limit, column=column.label)
        return shortened(text, limit)

    def describe(self, family: FileFamily, row: int, cells: Mapping[str, str]) -> None:
        if not family.colour and (word := cells[Column.COLOUR]):
            family.colour = headers.colour_named(word)
            if not family.colour and self.is_new(Column.COLOUR, word):
                message = _("« %(name)s » is not one of the colours: %(colours)s.")
                colours = ", ".join(map(str, Colour.labels))
                self.note(row, message, name=shortened(word, 30), colours=colours)
        if (
            not family.emblem
            and (cell := cells[Column.EMBLEM])
            and self.is_new(Column.EMBLEM, f"{family.name} {cell}")
        ):
            family.emblem = self.picture(row, cell) or ""
        if cells[Column.THEMES]:
            themes = tidy_themes(f"{family.themes};{cells[Column.THEMES]}")
            family.themes = self.fitted(row, Column.THEMES, themes)

    def add_card(
        self, family: str, row: int, cells: Mapping[str, str], source: tuple[int, int]
    ) -> bool:
        name, companion = cells[Column.CARD], headers.says_companion(cells[Column.TYPE])
        key = (family, card_key(name), cells[Column.CLUE], companion)
        if first := self.rows_of_cards.get(key):
            message = _("« %(name)s » is already in this family, at row %(row)d: it counts once.")
            self.leave_out(row, message, name=name, row=first)
            return False
        self.rows_of_cards[key] = row
        # A is not a, and clues tell « put » from « put ».
        namesake = (family, name_key(name) if len(name) > 2 else name, cells[Column.CLUE])
        if namesake in self.rows_of_names:
            message = _("« %(name)s » has the same name as the card of row %(row)d. Both are kept.")
            self.note(row, message, name=name, row=self.rows_of_names[namesake])
        self.rows_of_names.setdefault(namesake, row)
        picture = self.picture(row, cells[Column.IMAGE] or self.images.named_after(name))
        card = FileCard(row, name, cells[Column.CLUE], cells[Column.TEXT], companion, picture)
        card.source = source
        self.families[family].cards.append(card)
        return True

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

    def finish(self, layout: Layout, side_by_side: bool) -> FileDeck:
        families = []
        for number, family in enumerate(sizes.respelt(list(self.families.values()))):
            family.place = str(number)
            family.cards.sort(key=lambda card: card.companion)
            for place, card in enumerate(family.cards):
                card.place = f"{number}.{place}"
            is_list = Column.FAMILY not in layout.columns or family.size > sizes.MOST
            families += sizes.cut_up(family, layout.cut) if layout.cut and is_list else [family]
        self.problems += sizes.size_problems(families, side_by_side)
        shown = {card.picture for f in families for card in f.cards} | {f.emblem for f in families}
        pictures = self.images.contents.pictures
        if spare := [path for path, picture in pictures.items() if picture not in shown]:
            message = _("No card uses these pictures of the zip: %(names)s.")
            self.leave_out(1, message, names=quoted_list(spare))
        if self.web_rows:
            message = ngettext(
                "%(count)d picture is a web address, which is never fetched. Use a zip.",
                "%(count)d pictures are web addresses, which are never fetched. Use a zip.",
                len(self.web_rows),
            )
            self.leave_out(self.web_rows[0], message, count=len(self.web_rows))
        columns = frozenset(self.columns)
        language = self.language and headers.language_named(self.language)
        return FileDeck(
            families, self.problems, columns, self.credit, self.left_out, self.uses, language
        )
