import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.test import Client

from accounts import actions
from accounts.models import User
from accounts.recovery import tasks
from accounts.recovery.models import Mailbox
from config.celery import app
from config.settings import mail, public
from tests.accounts.people import NEW_PASSWORD, TWICE, gets_in
from tests.live.site import free_port

FORGOTTEN = "/account/forgotten/"


@pytest.fixture
def ask(settings, db, django_capture_on_commit_callbacks):
    """Asks for a link, and the worker comes at once."""
    settings.SENDS_EMAIL = True

    def post(address="MAE@example.org"):
        worker = patch.object(app, "send_task", lambda name, args, **_: tasks.mail_links(*args))
        with worker, django_capture_on_commit_callbacks(execute=True):
            return Client().post(FORGOTTEN, {"email": address})

    return post


def links_in(message):
    return re.findall(r"http\S+", message.body)


def test_with_no_mail_server_the_page_says_whom_to_ask(client, mae, mailoutbox):
    page = client.post(FORGOTTEN, {"email": mae.email}).text
    assert ("group’s leader" in page, 'name="email"' in page, mailoutbox) == (True, False, [])


def test_a_link_in_her_language_sets_the_password_once(ask, mae, maes, client, mailoutbox):
    actions.choose_language(mae, "fr")
    ask()
    [message] = mailoutbox
    assert (message.to, message.body.split()[0]) == ([mae.email], "Bonjour,")
    [link] = links_in(message)
    client.post(client.get(link).url, TWICE)
    assert (get_user(client), get_user(maes).is_authenticated) == (mae, False)
    assert gets_in("Maé", NEW_PASSWORD)
    assert "no longer works" in Client().get(link).text


def test_an_unknown_address_gets_the_same_answer(ask, mae, mailoutbox):
    assert ask("nobody@example.org").url == ask().url
    assert len(mailoutbox) == 1


def test_a_ban_stops_both_the_mail_and_a_link_already_sent(ask, mae, mailoutbox):
    ask()
    actions.ban(mae)
    Mailbox.objects.all().delete()
    ask()
    [message] = mailoutbox
    assert "no longer works" in Client().get(links_in(message)[0]).text


def test_a_mailbox_cannot_be_flooded_however_many_accounts_name_it(ask, mae, mailoutbox, settings):
    settings.PUBLIC_URL = "https://tablee.example.org"
    User.objects.create_user("Tom", "Mae@example.org")
    for sent in (1, 2, 3, 4, 5, 5):
        ask(), ask()
        assert len(mailoutbox) == sent
        Mailbox.objects.update(sent_at=F("sent_at") - timedelta(minutes=3))
    assert [link.split("/account")[0] for link in links_in(mailoutbox[0])] == [
        settings.PUBLIC_URL
    ] * 2


def test_a_mail_server_that_is_down_gives_one_line(ask, mae, settings, caplog):
    for name, value in mail.mail_server(f"smtp://127.0.0.1:{free_port()}").items():
        setattr(settings, name, value)
    assert ask().status_code == 302
    [record] = caplog.records
    assert ("could not be sent" in record.message, record.exc_info) == (True, None)


@pytest.mark.parametrize("who", ["x", "AA", "_w", "OTk5" * 30])
def test_a_mangled_link_is_explained(client, db, who):
    assert "no longer works" in client.get(f"{FORGOTTEN}{who}/a-b/").text


@pytest.mark.parametrize(
    ("read", "value"),
    [
        *((mail.mail_server, url) for url in ("mail", "smtp://", "smtp://a:b/c@d", "smtp://[")),
        *((public.public_url, url) for url in ("a.org", "ftp://a.org", "http://a/b", "http://a:b")),
        (lambda chosen: mail.sender(chosen, ""), "Tablée"),
    ],
)
def test_a_bad_setting_is_named(read, value):
    with pytest.raises(ImproperlyConfigured, match=r"^(EMAIL_URL|TABLEE_\w+) must"):
        read(value)


@pytest.mark.parametrize("task", ["accounts.recovery.tasks.mail_links", "games.site.tasks.sweep"])
def test_no_bot_waits_behind_it(task):
    assert app.amqp.router.route({}, task)["queue"].name != "tables"
