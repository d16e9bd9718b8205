"""`tablee token`: tokens for the API, one a line."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.tokens.actions import make_token
from games.commands import TableeCommand
from games.rules.entries import quoted
from games.site.actions import prepare_site


class Command(TableeCommand):
    purpose = gettext_noop("Prints a new token for the API for each account, one a line.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("usernames", nargs="+", metavar="USERNAME")
        parser.add_argument(
            "--create",
            action="store_true",
            help=_("make the accounts that are missing, with no password"),
        )

    def handle(self, *args: Any, usernames: list[str], create: bool, **options: Any) -> None:
        prepare_site()
        with transaction.atomic():  # one bad name, and nothing is made
            tokens = [make_token(_account(username, create)) for username in usernames]
        self.stdout.write("\n".join(tokens))


def _account(username: str, create: bool) -> User:
    username = User.normalize_username(username)
    blanks = {"name": f'"{username}"' if username.isprintable() else quoted(username)}
    try:
        User._meta.get_field("username").clean(username, None)
        person = User.objects.get_by_natural_key(username)
    except ValidationError as error:
        message = _("%(name)s cannot be a username. %(reason)s")
        raise CommandError(message % (blanks | {"reason": error.messages[0]})) from None
    except User.DoesNotExist:
        if not create:
            message = _("There is no account named %(name)s. Add --create to make it.")
            raise CommandError(message % blanks) from None
        return User.objects.create_user(username)
    if person.is_guest:
        raise CommandError(_("%(name)s is a guest, and a token takes an account.") % blanks)
    if not person.is_active:
        raise CommandError(_("The account %(name)s is banned.") % blanks)
    return person
