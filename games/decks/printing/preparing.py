"""From a collection, and what someone asked for, to what is printed."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.languages import supported_language
from games.decks.faces import faces_of
from games.decks.limits import DeckFileError
from games.decks.models import Collection
from games.decks.printing.content import Printout
from games.decks.printing.pdf import missing_letters
from games.rules.entries import Json


def printout_of(collection: Collection, options: Json) -> Printout:
    """`options` are those of a `Printout`, with its families by id. Drafts are never printed."""
    options = dict(options)
    families = collection.families.ready()
    if chosen := options.pop("families", None):
        families = families.filter(pk__in=chosen)
    if not (faces := faces_of(families)):
        raise DeckFileError(_("There is nothing to print: no family has 3 to 12 cards yet."))
    options["rules_language"] = supported_language(collection.language) or get_language()
    return Printout(collection.name, collection.credit, collection.language, faces, **options)


def unprintable(printout: Printout) -> str:
    """A warning, if one is due."""
    letters = " ".join(missing_letters(printout)[:12])
    message = _("The printed fonts lack these characters, which show as boxes: %(letters)s")
    return message % {"letters": letters} if letters else ""
