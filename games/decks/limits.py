"""How much a deck file may hold, and the refusal of one that cannot be used."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

MB = 1024 * 1024
MAX_CARDS = 5_000
MAX_FILE_BYTES = 50 * MB
MAX_PASTED_BYTES = 10 * MB
MAX_UNPACKED_BYTES = 200 * MB
MAX_PIXELS = 52_000_000  # a phone's "50 megapixels" are a little more, such as 8160 by 6144

CREDIT_LENGTH = 300
FAMILY_NAME_LENGTH = 60
THEMES_LENGTH = 200
CARD_NAME_LENGTH = 80
CLUE_LENGTH = 120
TEXT_LENGTH = 500


class DeckFileError(Exception):
    """Its message names the cause, in the active language."""


class LimitError(DeckFileError):
    """The file is sound, but too big."""


def too_many_cards() -> LimitError:
    message = _("This file holds more than %(limit)s cards, which is the limit. Split it.")
    return LimitError(message % {"limit": number_format(MAX_CARDS, force_grouping=True)})


def too_many_cells() -> LimitError:
    message = _(
        "This file has far more cells than %(limit)s cards need, which is the limit. "
        "Copy your cards alone into a new spreadsheet."
    )
    return LimitError(message % {"limit": number_format(MAX_CARDS, force_grouping=True)})


def too_heavy() -> LimitError:
    message = _("This file weighs more than %(limit)d MB, which is the limit.")
    return LimitError(message % {"limit": MAX_FILE_BYTES // MB})
