"""Changing one card's picture, from its collection's page."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.decks.actions.history import record
from games.decks.limits import DeckFileError
from games.decks.models import Card, Family
from games.decks.pictures import keep_pictures, shown_file, unstage_pictures
from games.decks.quotas import within_quota


def give_picture(editor: User, card_key: str, picture: str) -> None:
    """An empty `picture` leaves the card with none."""
    with within_quota(editor):
        card = Card.objects.filter(key=card_key)
        # Locked as by the family's page, which would otherwise write the old picture back.
        mine = Family.objects.editable_by(editor).select_for_update(no_key=True)
        family = mine.filter(pk__in=card.values("family")).first()
        if picture and not shown_file(picture):
            raise DeckFileError(_("This picture cannot be found. Choose it again."))
        if not (family and card.filter(family=family).update(picture=picture)):
            raise DeckFileError(_("This card was deleted in the meantime. Load the page again."))
        keep_pictures([picture])
        transaction.on_commit(lambda: unstage_pictures([picture], editor.pk))
        record(editor, [family], gettext_noop("A card’s picture was changed."))
