"""Usernames, display names and default avatars."""

import re
import secrets
import unicodedata

from django.core.exceptions import ValidationError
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
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


def random_avatar() -> str:
    return secrets.choice(list(ANIMALS))


def username_key(username: str) -> str:
    """What two usernames share when they differ only by case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


def validate_username(username: str) -> None:
    """Django's own rule refuses an accent that Unicode cannot join to its letter, as in Ọ̀ṣun."""
    shape = "".join("´" if _is_accent(letter) else letter for letter in username)
    if "´" in username or not re.fullmatch(r"(?:[^\W\d_]´{1,3}|[\w.@+-])+", shape):
        raise ValidationError(_("A username has letters and digits, with no space."), "invalid")


def _is_accent(letter: str) -> bool:
    """A mark that shows: with one that does not, two usernames would look the same."""
    invisible = re.search("VARIATION SELECTOR|JOINER|INHERENT", unicodedata.name(letter, ""))
    return unicodedata.category(letter) in ("Mn", "Mc") and not invisible


def folded(text: str) -> str:
    """In lower case, with no accent or ligature: « Lætitia Éloïse » is `laetitia eloise`."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unaccented(text: str) -> str:
    """Its plain letters and digits, as a pupil's username has them."""
    return "".join(letter for letter in folded(text) if letter.isascii() and letter.isalnum())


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
