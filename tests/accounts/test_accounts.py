from unittest.mock import patch

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.actions import first_administrator_token
from accounts.models import User
from accounts.names import tidy_name

pytestmark = pytest.mark.django_db
PASSWORD = "sept familles !"
WELCOME = "/account/avatar/?welcome=1"


def register(client, username, url="/account/register/", password=PASSWORD, again=PASSWORD):
    return client.post(url, {"username": username, "password": password, "password_again": again})


def test_someone_registers_logs_out_and_logs_in_again(client):
    register(client, "Léa")
    assert get_user(client).display_name == "Léa"
    client.post("/account/logout/")
    assert not get_user(client).is_authenticated
    client.post("/account/login/", {"username": "LE\u0301A", "password": PASSWORD})
    assert get_user(client).username == "Léa"


@pytest.mark.parametrize("username", ["Ọ̀ṣun", "प्रिया", "มิ้นท์", "لَيْلى", "Jean-Noël_2"])
def test_a_username_may_have_accents_that_do_not_join_their_letter(client, username):
    register(Client(), username)
    client.post("/account/login/", {"username": username, "password": PASSWORD})
    assert get_user(client).username == username


@pytest.mark.parametrize(
    "username",
    ["lea b", "<lea>", "le´a", "\u0301lea", "lea2\u0301", "q" + "\u0301" * 4]
    + [f"lea{invisible}" for invisible in "\ufe0f\u034f\u200b\u17b4\U000e0100"],
)
def test_a_username_with_a_space_a_sign_or_a_stray_mark_is_explained(client, username):
    assert register(client, username).text.count("A username has letters and digits") == 1
    assert not User.objects.exists()


def test_a_wrong_password_gets_a_message(client):
    register(Client(), "lea")
    page = client.post("/account/login/", {"username": "lea", "password": "nope"})
    assert "do not go together" in page.text
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize("namesake", ["Léa", "LÉA", "le\u0301a"])
def test_a_username_is_taken_whatever_its_case_or_form(client, namesake):
    register(Client(), "Léa")
    assert "This username is taken" in register(client, namesake).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("password", "again", "message"),
    [("short", "short", "too short"), (PASSWORD, "other", "not the same")],
)
def test_a_poor_password_is_explained(client, password, again, message):
    assert message in register(client, "lea", password=password, again=again).text
    assert not User.objects.exists()


def test_a_guest_who_registers_is_the_same_person(client, lea):
    client.force_login(lea)
    register(client, "lea2016")
    lea.refresh_from_db()
    assert (get_user(client), lea.is_guest, lea.username) == (lea, False, "lea2016")


def test_registering_never_leads_to_another_site(client):
    assert register(client, "lea", "/account/register/?next=//example.org/").url == WELCOME


def test_a_name_loses_stray_spaces_and_invisible_marks():
    assert tidy_name("  Le\u0301a \u202e\x00\n B. ") == "Léa B."


def test_the_printed_link_creates_the_administrator_once(client):
    link = f"/account/administrator/{first_administrator_token()}/"
    register(client, "prof", link)
    assert get_user(client).is_superuser
    assert register(Client(), "second", link).status_code == 404
    assert (User.objects.count(), first_administrator_token()) == (1, None)


def test_no_other_link_creates_an_administrator(client):
    first_administrator_token()
    assert register(client, "prof", "/account/administrator/guess/").status_code == 404
    assert not User.objects.exists()


def test_a_username_taken_while_the_form_was_on_its_way_gets_the_same_message(client):
    with patch.object(User, "set_password", lambda *_: User.objects.create(username="LEA")):
        assert "This username is taken" in register(client, "lea").text
