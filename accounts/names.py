"""Names and faces."""

import secrets
import unicodedata

from django.utils.translation import gettext_lazy as _

MAX_DISPLAY_NAME = 20

# A new person's avatar, and the nickname offered with it.
ANIMALS = {
    "🐼": _("Panda"),
    "🐨": _("Koala"),
    "🐸": _("Frog"),
    "🐯": _("Tiger"),
    "🐰": _("Rabbit"),
    "🐱": _("Kitten"),
    "🐶": _("Puppy"),
    "🐻": _("Bear"),
    "🐹": _("Hamster"),
    "🦄": _("Unicorn"),
    "🐲": _("Dragon"),
    "🐥": _("Chick"),
}

_JOINERS = "\u200c\u200d"  # some scripts and emoji need them


def random_avatar() -> str:
    return secrets.choice(list(ANIMALS))


def username_key(username: str) -> str:
    """What two usernames share when they differ only by case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


def unaccented(text: str) -> str:
    """Its plain letters and digits, as a pupil's username has them."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if letter.isascii() and letter.isalnum())


def tidy_name(name: str) -> str:
    """Without stray spaces, or the invisible marks that would reorder the text around it."""
    kept = (
        letter
        for letter in unicodedata.normalize("NFC", name)
        if unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
        or letter in _JOINERS
        or letter.isspace()
    )
    return " ".join("".join(kept).split()).strip(f" {_JOINERS}")
