"""Asking for turn mails, confirming an address, and stopping them."""

import json
import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client

from accounts.actions import change_email, erase
from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from accounts.models import Membership, User
from games.site.my_data import write_archive
from games.turn_mails import actions
from games.turn_mails.models import MailedTurn, Subscription
from tests.accounts.groups.people import browser, registered
from tests.accounts.people import PASSWORD
from tests.tables.helpers import playing
from tests.turn_mails.mailing import SETTINGS, ask_for_link, left_for, paths_in, swept

OFFER = "Mail me when it is my turn"


@pytest.fixture
def is_mailed(sam, post_office):
    """Whether a new turn of that person's is."""

    def test(person):
        table = left_for(playing(person, sam, unhurried=True))
        return any(table.id in mail.get_content() for mail in swept(post_office))

    return test


def is_offered_to(person):
    client = browser(person)
    return [OFFER in client.get(page).text for page in ("/account/", "/lobby/after/any/")]


def test_adding_an_address_leads_back_to_the_offer_and_never_to_another_site(ada, post_office):
    change_email(ada, "")
    client, answers = browser(ada), {"email": "ada@example.org", "current_password": PASSWORD}
    form = re.search(r'href="(/account/email/.*?)"', client.get("/account/mails/").text)[1]
    assert client.post(form, answers).url == "/account/mails/"
    assert client.post("/account/email/?next=//other.test/", answers).url == "/account/"


def test_it_takes_asking_and_then_a_tap_on_the_links_page(ada, post_office, is_mailed):
    assert (is_offered_to(ada), is_mailed(ada)) == ([True, True], False)
    link = ask_for_link(ada, post_office)
    assert "Yes, this is my address" in browser().get(link).text
    assert not is_mailed(ada)
    assert "Turn mails are on" in browser().post(link, follow=True).text
    assert (is_offered_to(ada), is_mailed(ada)) == ([False, False], True)
    browser(ada).post(SETTINGS, {"stop": 1})
    assert (browser().post(link).status_code, is_mailed(ada)) == (404, False)
    browser(ada).post(SETTINGS)
    assert is_mailed(ada)


def test_a_link_expires_and_cannot_be_made_from_the_key(ada, post_office, monkeypatch):
    link = ask_for_link(ada, post_office)
    assert browser().post(link.partition(":")[0] + "/").status_code == 404
    monkeypatch.setattr(actions, "LINK_LASTS", timedelta(seconds=-1))
    assert browser().post(link).status_code == 404
    assert Subscription.objects.get().confirmed_at is None


def save_address(person, address):
    person.email = address
    person.save()


@pytest.mark.parametrize("change", [change_email, save_address])
def test_a_change_of_address_undoes_it_even_if_changed_back(ada, post_office, is_mailed, change):
    browser().post(link := ask_for_link(ada, post_office))
    change(ada, "stranger@example.org")
    change(ada, "ada@example.org")
    assert (browser().post(link).status_code, is_mailed(ada)) == (404, False)
    assert "Your address has changed" in browser(ada).get("/account/").text


def test_an_address_changed_in_the_database_is_not_confirmed(subscribed, is_mailed):
    User.objects.filter(pk=subscribed.pk).update(email="stranger@example.org")
    assert not is_mailed(subscribed)


def test_nobody_floods_a_mailbox_by_many_accounts_nor_many_mailboxes_by_one(ada, post_office):
    ask_for_link(ada, post_office)
    change_email(ada, "next@example.org")
    for person in (ada, registered("Eve", email="A.da+1@example.org")):
        refused = browser(person).post(SETTINGS)
        assert (refused.status_code, "A link was asked for lately" in refused.text) == (429, True)
    assert swept(post_office) == []


def test_a_link_waits_for_a_server_that_is_down(ada, post_office):
    post_office.before["hello"] = lambda: "421 later"
    browser(ada).post(SETTINGS)
    assert swept(post_office) == []
    post_office.before.clear()
    assert [len(swept(post_office)) for _ in range(2)] == [1, 0]


def test_a_mail_program_stops_them_in_one_post_and_a_scanner_does_not(
    subscribed, sam, post_office, is_mailed
):
    left_for(playing(subscribed, sam))
    [mail] = swept(post_office)
    stop, program = paths_in(mail)[1], Client(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe"].strip().endswith(f"{stop}>")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert (program.get(stop).status_code, is_mailed(subscribed)) == (200, True)
    assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not is_mailed(subscribed)
    program.post(stop, {"resume": 1})
    assert is_mailed(subscribed)


def test_guests_pupils_and_closed_groups_children_cannot_ask(ada, lea):
    teacher = registered("Durand", email="durand@example.org")
    [pupil] = create_pupils(group := create_group(teacher, "CM1", closed=True), teacher, ["Inès"])
    Membership.objects.create(group=group, person=ada)
    for person in (lea, pupil, ada):
        assert is_offered_to(person) == [False, False]
        assert browser(person).post(SETTINGS).status_code == 403
    assert is_offered_to(teacher) == [True, True]


def test_someone_with_no_address_is_sent_to_add_one(decks):
    page = browser(registered("Bob")).post(SETTINGS, follow=True).text
    assert ("Add an e-mail first" in page, Subscription.objects.count()) == (True, 0)


def test_nothing_shows_or_is_sent_without_a_mail_server(subscribed, settings, is_mailed):
    settings.SENDS_EMAIL = False
    assert "Turn mails" not in browser(subscribed).get("/account/").text
    assert is_offered_to(registered("Bob", email="bob@example.org")) == [False, False]
    assert not is_mailed(subscribed)


def test_it_is_in_my_data_and_goes_with_the_account(subscribed, is_mailed):
    assert is_mailed(subscribed)
    write_archive(subscribed, file := BytesIO())
    mails = json.loads(ZipFile(file).read("account.json"))["turn_mails"]
    assert (mails["wanted"], mails["address"]) == (True, subscribed.email)
    erase(subscribed)
    assert (Subscription.objects.count(), MailedTurn.objects.count()) == (0, 0)
