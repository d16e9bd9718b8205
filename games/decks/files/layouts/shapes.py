"""All that must be known to read a sheet, whether it was worked out or someone said it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.decks.files.headers import Column


class Shape(models.TextChoices):
    LONG = "long", _("A card a row")
    COLUMNS = "columns", _("A family a column")
    ROWS = "rows", _("A family a row")


@dataclass(frozen=True, slots=True)
class Layout:
    """Rows go by their index among the sheet's, and columns by their place in a row."""

    shape: str = ""  # none, for a table that reads as well either way
    columns: Mapping[str, int] = field(default_factory=dict)  # only the family's, in `rows`
    top: int = 0  # its first row below any title
    headed: bool = True  # whether that row holds headers. In `columns`, the first column
    doubt: str = ""  # why this is only a guess, which someone must confirm
    skipped: frozenset[int] = frozenset()  # rows that someone unticked

    # The long shape
    cut: int = 0  # cards a family, for a list that has no families or has overlong ones
    choices: tuple[int, ...] = ()  # a quiz's answers, which its right one names by number
    pairs: bool = False  # whether it is a word list or a quiz, which nobody gave families

    # The wide shapes
    both_ways: bool = False  # whether the other one reads too
    left_out: frozenset[int] = frozenset()  # columns
    clued: bool = False  # whether a card's header is its clue
    name_is_card: bool = False  # go, went, gone

    @property
    def readable(self) -> bool:
        if self.shape == Shape.LONG:
            return Column.CARD in self.columns and (Column.FAMILY in self.columns or self.cut > 0)
        return bool(self.shape)
