"""Which turns are mailed, what a mail says, and that it is sent once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.actions import ban, choose_language, erase, rename
from accounts.models import Group, Membership, User
from games.decks.models import Card, Family
from games.tables.actions import attendance
from games.tables.models import Seat, Table
from games.turn_mails.models import MailedTurn, Subscription
from games.turn_mails.sending import sweep
from tests.accounts.groups.people import browser, registered
from tests.live.site import free_port
from tests.tables.helpers import ask, finish, playing
from tests.turn_mails.mailing import left_for, paths_in, subscribe, swept


@pytest.fixture
def table(subscribed, sam):
    return left_for(playing(subscribed, sam))


def join_closed_group(person):
    Membership.objects.create(group=Group.objects.create(name="CM1", closed=True), person=person)


def test_each_turn_gets_one_mail_after_ten_minutes_with_no_page_open(subscribed, sam, post_office):
    table = left_for(playing(subscribed, sam, unhurried=True), minutes=9)
    assert swept(post_office) == []
    browser(subscribed).get(left_for(table).get_absolute_url())
    assert swept(post_office) == []
    left_for(table)
    assert [len(swept(post_office)) for _ in range(2)] == [1, 0]
    left_for(ask(table, subscribed, "A6", 1))
    assert (swept(post_office), MailedTurn.objects.count()) == ([], 0)
    left_for(ask(table, sam, "D6", 0))
    assert [len(swept(post_office)) for _ in range(2)] == [1, 0]


def test_pausing_and_resuming_makes_no_new_turn(table, sam, post_office):
    assert len(swept(post_office)) == 1
    for paused in (True, False):
        attendance.pause(table.id, sam, paused)
        left_for(table)
        assert swept(post_office) == []


def test_a_game_against_bots_is_mailed_only_if_unhurried(subscribed, post_office):
    tables = [left_for(playing(subscribed, bots=["easy"], unhurried=on)) for on in (False, True)]
    assert [paths_in(mail)[0] for mail in swept(post_office)] == [tables[1].get_absolute_url()]


def test_teammates_and_the_devices_owner_get_one_each(subscribed, lea, post_office):
    subscribe(bob := registered("Bob", email="bob@example.org"), post_office)
    table = left_for(playing(lea, bob, unhurried=True))
    table.seating[0].teammates.add(subscribed)
    Seat.objects.filter(table=table, number=0).update(device_owner=bob)
    assert sorted(mail["To"] for mail in swept(post_office)) == [subscribed.email, bob.email]


CHANGES = {
    "played": lambda table, ada: ask(table, ada, "A3", 1),
    "paused": lambda table, ada: attendance.pause(table.id, ada, True),
    "ended": lambda table, ada: finish(table),
    "left": lambda table, ada: attendance.leave(table.id, ada),
    "tournament": lambda table, ada: Table.objects.update(managed_by="tournament:1"),
    "banned": lambda table, ada: ban(ada),
    "erased": lambda table, ada: erase(ada),
    "child": lambda table, ada: join_closed_group(ada),
    "pupil": lambda table, ada: User.objects.filter(pk=ada.pk).update(is_pupil=True),
    "stopped": lambda table, ada: Subscription.objects.update(wanted=False),
}


@pytest.mark.parametrize("change", CHANGES)
def test_none_is_sent_after_this_even_while_the_server_was_answering(
    table, subscribed, post_office, change
):
    changed = []

    def meanwhile():
        CHANGES[change](table, subscribed)
        changed.append(change)
        connection.close()

    post_office.before["RCPT"] = meanwhile
    assert (swept(post_office), swept(post_office), changed) == ([], [], [change])


def test_it_is_in_my_language_with_no_card_and_no_name_in_a_header(
    table, subscribed, sam, post_office
):
    choose_language(subscribed, "fr")
    rename(sam, name := "<b>\nBcc: x@y.org")
    [mail] = swept(post_office)
    assert mail["Subject"] == "Tablée\xa0: à toi de jouer (SoCartes)"
    assert "x@y.org" not in str(mail.items())
    text = mail.get_content().replace("\r", "")
    assert f"contre {name}" in text
    assert paths_in(mail)[0] == table.get_absolute_url()
    families = Family.objects.filter(collection__key="nature-en")
    assert not [
        one for one in (*families, *Card.objects.filter(family__in=families)) if one.name in text
    ]


def test_it_names_no_closed_groups_child(table, sam, post_office):
    join_closed_group(sam)
    [mail] = swept(post_office)
    assert "Sam" not in mail.get_content().replace(table.id, "")


def test_a_public_address_with_accents_leaves_the_header_readable(table, settings, post_office):
    settings.PUBLIC_URL = "https://tablée.example.org"
    [mail] = swept(post_office)
    assert "<https://xn--table-esa.example.org/" in dict(mail.raw_items())["List-Unsubscribe"]


def test_workers_that_all_reach_the_server_together_send_one(table, post_office):
    together = Barrier(3, timeout=30)
    post_office.before["RCPT"] = lambda: f"250 number {together.wait()}"
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(lambda _: (sweep(), connection.close()), range(3)))
    assert len(swept(post_office)) == 1


def test_a_server_that_is_off_loses_nothing(table, post_office, settings):
    settings.EMAIL_PORT = free_port()
    assert swept(post_office) == []
    settings.EMAIL_PORT = post_office.port
    assert len(swept(post_office)) == 1


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("hello", ""),
        ("RCPT", ""),
        ("MAIL", "451 later"),
        ("RCPT", "550 no"),
        ("DATA", "451 later"),
        ("end", "451 later"),
    ],
)
def test_nor_does_one_that_refuses_or_falls_silent(table, post_office, settings, step, reply):
    settings.EMAIL_TIMEOUT, post_office.before = 10 if reply else 0.1, {step: lambda: reply}
    assert swept(post_office) == []
    settings.EMAIL_TIMEOUT, post_office.before = 10, {}
    Subscription.objects.update(not_before=timezone.now())
    assert [len(swept(post_office)) for _ in range(2)] == [1, 0]


def test_a_mail_that_was_taken_but_never_acknowledged_is_not_sent_again(
    table, post_office, settings
):
    settings.EMAIL_TIMEOUT, post_office.before = 1, {"end": lambda: ""}
    assert len(swept(post_office) + swept(post_office)) == 1


def test_a_refused_address_is_put_off_and_holds_up_no_other(subscribed, sam, post_office):
    subscribe(bob := registered("Bob", email="bob@example.org"), post_office)
    for person in (subscribed, bob):
        left_for(playing(person, sam))
    replies = iter(["550 no such mailbox"])
    post_office.before["RCPT"] = lambda: next(replies, None)
    assert [len(swept(post_office)) for _ in range(2)] == [1, 0]
