import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from accounts.actions import ban, erase, lift_ban
from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from accounts.models import User
from accounts.tokens.actions import make_token, recognise
from accounts.tokens.forms import MOST_TOKENS
from accounts.tokens.models import Token
from tests.accounts.groups.people import PASSWORD, browser, registered, tablet
from tests.api.calls import refusal
from tests.site.test_my_data import download

pytestmark = pytest.mark.django_db
PAGE = "/account/tokens/"


def owner(secret):
    token = recognise(f"Bearer {secret}")
    return token and token.person.username


def secrets_in(response):
    return re.findall("tablee_[0-9a-f]{48}", response.content.decode())


def test_a_token_is_shown_once_and_stored_nowhere():
    page = browser(registered("ada"))
    made = page.post(PAGE, {"name": "<b>Bot\u202e", "current_password": PASSWORD})
    [secret] = secrets_in(made)
    assert owner(secret) == "ada"
    assert "no-store" in made["Cache-Control"]
    assert secret not in made.cookies.output()

    listed = page.get(PAGE)
    assert "<bdi>&lt;b&gt;Bot</bdi>" in listed.content.decode()
    assert not secrets_in(listed)
    with connection.cursor() as cursor:
        for table in ("tokens_token", "django_session"):
            cursor.execute(f"SELECT * FROM {table}")
            assert secret[7:] not in str(cursor.fetchall())


@pytest.mark.parametrize(
    "answers", [{"current_password": "guess"}, {"name": "\u202e"}, {"name": "x" * 41}]
)
def test_a_token_takes_a_name_and_the_password(answers):
    page = browser(registered("ada"))
    response = page.post(PAGE, {"name": "Bot", "current_password": PASSWORD} | answers)
    assert response.context["form"].errors.keys() == answers.keys()
    assert not Token.objects.exists()


def test_the_page_makes_only_so_many():
    page = browser(ada := registered("ada"))
    for _ in range(MOST_TOKENS):
        make_token(ada)
    response = page.post(PAGE, {"name": "Bot", "current_password": PASSWORD})
    assert "Revoke one first" in response.content.decode()
    assert ada.tokens.count() == MOST_TOKENS


def test_revoking_ends_that_token_alone(ada):
    other = make_token(ada.person)
    browser(ada.person).post(f"{PAGE}revoke/", {"token": recognise(f"Bearer {ada.token}").id})
    assert refusal(ada.get("")) == (401, "unauthorized")
    assert owner(other) == "ada"


def test_reloading_a_new_tokens_page_makes_no_second_one():
    page = browser(ada := registered("ada"))
    for _ in range(2):
        response = page.post(PAGE, {"name": "Bot", "current_password": PASSWORD})
    assert "already have a token with this name" in response.text
    assert ada.tokens.count() == 1


def test_a_name_tapped_on_a_shared_device_opens_no_token():
    group = create_group(leader := registered("Durand"), "CM1", closed=True)
    [pupil] = create_pupils(group, leader, ["Inès"])
    secret, device = make_token(pupil), tablet(group, leader, pupil)
    assert device.get(PAGE).status_code == 403
    assert device.post(f"{PAGE}revoke/", {"token": pupil.tokens.get().id}).status_code == 403
    assert owner(secret) == pupil.username


def test_a_token_is_void_during_a_ban_and_goes_with_its_account(ada):
    ban(ada.person)
    assert refusal(ada.get("")) == (401, "unauthorized")
    lift_ban(ada.person)
    assert ada.get("").status_code == 200
    erase(ada.person)
    assert not Token.objects.exists()


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Bearer é\0", "Basic {}", "{}"])
def test_anything_but_a_bearer_token_is_refused(ada, header):
    response = Client().get("/api/v1/tables", headers={"Authorization": header.format(ada.token)})
    assert refusal(response) == (401, "unauthorized")
    assert response["WWW-Authenticate"] == "Bearer"


def test_my_data_lists_my_tokens_without_their_secrets(client, bob):
    secret = make_token(ada := registered("ada"), "Bot")
    [token] = json.loads(download(client, ada)["tokens.json"])
    assert token.keys() == {"name", "created_at", "used_on"}
    assert (token["name"], owner(secret)) == ("Bot", "ada")


def test_the_command_prints_a_token_a_line_and_makes_accounts_with_no_password(decks, capsys):
    registered("Ada")
    call_command("token", "ada", "Zoé", "ZOÉ", "--create")
    assert [owner(line) for line in capsys.readouterr().out.splitlines()] == ["Ada", "Zoé", "Zoé"]
    assert not User.objects.get(username="Zoé").has_usable_password()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ada", "nobody"], 'no account named "nobody". Add --create'),
        (["new", "a b", "--create"], '"a b" cannot be a username'),
        (["new", "\udcff", "--create"], "cannot be a username"),
        (["new", "", "--create"], "cannot be a username"),
        (["new", "x" * 151, "--create"], "cannot be a username"),
        (["ada", "banned", "--create"], "is banned"),
        (["ada", "guest", "--create"], "is a guest"),
    ],
)
def test_one_bad_name_and_the_command_makes_nothing(decks, capsys, arguments, message):
    registered("ada")
    User.objects.create_user("banned", is_active=False)
    User.objects.create_user("guest", is_guest=True)
    with pytest.raises(CommandError, match=message):
        call_command("token", *arguments)
    assert (User.objects.count(), Token.objects.count(), capsys.readouterr().out) == (3, 0, "")
