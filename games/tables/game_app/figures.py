"""What a game app is given to count, and what it gives back for a profile."""

from typing import NamedTuple, Self

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.rules.entries import Json


class Moment(NamedTuple):
    """An event of a finished game, for a given seat.

    Stats give the public ones, while no bot stood in. A coach gets all that the seat saw.
    """

    event: Json
    chosen: bool  # that seat's latest move was its own choice, and not a bot's or the clock's


class Figure(NamedTuple):
    """A line of a profile, or a column of a spreadsheet."""

    label: str
    number: float | None  # None while there is nothing to divide by
    text: str

    @classmethod
    def whole(cls, label: str, number: int) -> Self:
        return cls(label, number, number_format(number, force_grouping=True))

    @classmethod
    def mean(cls, label: str, total: int, count: int) -> Self:
        if not count:
            return cls(label, None, "–")
        mean = round(total / count, 1)
        return cls(label, mean, number_format(mean, 1))

    @classmethod
    def share(cls, label: str, part: int, count: int) -> Self:
        """Its number is a percentage."""
        if not count:
            return cls(label, None, "–")
        percent = round(100 * part / count)
        return cls(label, percent, _("%(percent)d%%") % {"percent": percent})
