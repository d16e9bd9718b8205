"""What the mails say. Their headers hold no name, and nothing in them comes from a deck."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.languages import supported_language
from accounts.models import User
from games.tables.game_app import game_apps
from games.tables.models import Seat, Table
from games.tables.players import players_at
from games.turn_mails.actions import confirmation_token
from games.turn_mails.models import Subscription

_AUTOMATIC = {"Auto-Submitted": "auto-generated"}  # so that no holiday message answers it


def confirmation_mail(subscription: Subscription) -> EmailMessage:
    link = _link(subscription, "confirm_address", confirmation_token(subscription))
    context = {"username": subscription.person.username, "link": link}
    with _in_language_of(subscription):
        subject = _("Tablée: confirm your address")
        body = render_to_string("turn_mails/confirmation.txt", context)
    return EmailMessage(subject, body, to=[subscription.address], headers=_AUTOMATIC)


def turn_mail(subscription: Subscription, seat: Seat) -> EmailMessage:
    table, stop = seat.table, _link(subscription, "stop_turn_mails", subscription.key)
    with _in_language_of(subscription):
        game = str(game_apps()[table.game].title)
        subject = _("Tablée: it is your turn at %(game)s") % {"game": game}
        context = {
            "name": subscription.person.display_name,
            "game": game,
            "opponents": _opponents(table, subscription.person),
            "link": _link(subscription, "table", table.id),
            "stop": stop,
        }
        body = render_to_string("turn_mails/turn.txt", context)
    one_click = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(subject, body, to=[subscription.address], headers=_AUTOMATIC | one_click)


def _opponents(table: Table, person: User) -> str:
    """A mail leaves the site, so it names nobody if a closed group's child is at the table."""
    seated = [someone.pk for seat in table.teams() for someone in seat.people]
    if User.objects.hidden_from(AnonymousUser()).filter(pk__in=seated).exists():
        return ""
    own = table.seat_of(person)
    players = zip(table.seating, players_at(table), strict=True)
    return get_text_list([player.name for seat, player in players if seat != own], _("and"))


def _in_language_of(subscription: Subscription) -> translation.override:
    chosen = supported_language(subscription.person.language)
    return translation.override(chosen or subscription.language)


def _link(subscription: Subscription, page: str, argument: str) -> str:
    scheme, _slashes, host = (settings.PUBLIC_URL or subscription.site).partition("://")
    in_ascii = host.encode("idna").decode()  # or its header would be encoded, and not recognised
    return f"{scheme}://{in_ascii}{reverse(page, args=[argument])}"
