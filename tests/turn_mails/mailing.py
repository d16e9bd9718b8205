"""Asking for turn mails, and waiting for them."""

import re
from datetime import timedelta

from django.utils import timezone

from games.tables.models import Seat, Table
from games.turn_mails.sending import sweep
from tests.accounts.groups.people import browser

SITE = "https://tablee.example.org"
SETTINGS = "/account/mails/"


def swept(post_office):
    """The mails that have come by the end of a sweep."""
    sweep()
    return [post_office.mails.get() for _ in range(post_office.mails.qsize())]


def paths_in(mail):
    return re.findall(rf"{SITE}(\S+)", mail.get_content())


def ask_for_link(person, post_office):
    browser(person).post(SETTINGS)
    [mail] = swept(post_office)
    assert mail["To"] == person.email
    return paths_in(mail)[0]


def subscribe(person, post_office):
    browser().post(ask_for_link(person, post_office))


def left_for(table, minutes=10):
    """As if its turn had begun that long ago, with no page open since."""
    then = timezone.now() - timedelta(minutes=minutes)
    Table.objects.filter(pk=table.pk).update(turn_began=then)
    Seat.objects.filter(table=table).update(seen_at=then)
    return table
