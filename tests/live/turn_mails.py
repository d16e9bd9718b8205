"""Turn mails on a running site, whose own worker sends them."""

import re

from tests.accounts.people import PASSWORD
from tests.live.people import Person

SETTINGS = "tests.live.quick_mails_settings"


def registered(site, name):
    person, passwords = Person(site, name), {"password": PASSWORD, "password_again": PASSWORD}
    person.post("/account/register/", username=name, email=f"{name}@example.org", **passwords)
    return person


def unhurried_table(first, second):
    """Dealt, with `first` to move."""
    first.set_table(unhurried=True)
    second.join(first)
    for person in (first, second):
        person.ready()
    return first.table


def leave_for_long(site, table_id):
    long_ago = "datetime('now', '-11 minutes')"
    site.sql(f"UPDATE tables_seat SET seen_at = {long_ago} WHERE table_id = ?", table_id)
    site.sql(f"UPDATE tables_table SET turn_began = {long_ago} WHERE id = ?", table_id)


def links_in_next_mail(post_office):
    return re.findall(r"http\S+", post_office.mails.get(timeout=60).get_content())
