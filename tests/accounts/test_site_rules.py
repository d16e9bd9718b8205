import pytest
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied

from accounts import actions
from accounts.models import SiteRules, User
from tests.accounts.people import PASSWORD, TWICE
from tests.tables.helpers import playing, waiting

pytestmark = pytest.mark.django_db
RULES = "/admin/accounts/siterules/"


def test_an_administrator_sets_the_rules_on_one_page(admin_client):
    assert RULES in admin_client.get("/admin/").text
    page = admin_client.get(RULES).url
    for ticked in ("guests_allowed", "pupils_allowed"):
        assert "Saved" in admin_client.post(page, {ticked: "on"}, follow=True).text
    rules = SiteRules.objects.values_list("registration_open", "guests_allowed", "pupils_allowed")
    assert list(rules) == [(False, False, True)]


def test_an_editor_does_not(maes):
    User.objects.update(is_staff=True)
    assert RULES not in maes.get("/admin/").text
    assert {maes.post(url).status_code for url in (RULES, f"{RULES}1/change/")} == {403}


def test_closed_registration_lets_only_the_first_administrator_in(client):
    SiteRules(pk=1, registration_open=False, guests_allowed=False).save()
    assert "/account/register/" not in client.get("/account/login/").text
    assert client.post("/account/register/", TWICE | {"username": "lea"}).status_code == 403
    with pytest.raises(PermissionDenied):
        actions.register(User(username="lea"), PASSWORD)
    link = f"/account/administrator/{actions.first_administrator_token()}/"
    client.post(link, TWICE | {"username": "prof"})
    assert User.objects.get().is_superuser


def test_with_guests_off_a_visitor_logs_in_and_comes_back(client, lea, mae):
    join = f"/join/{waiting(lea, people=2).code}/"
    SiteRules(pk=1, guests_allowed=False).save()
    with pytest.raises(PermissionDenied):
        actions.admit_guest("Sam")
    for url in ("/new/socartes/", join):
        assert client.get(url).url == client.post(url).url == f"/account/login/?next={url}"
    login = client.get(join).url
    assert "you need an account" in client.get(login).text
    assert client.post(login, {"username": "maé", "password": PASSWORD}).url == join
    assert (client.get(join).status_code, User.objects.count()) == (200, 2)


def test_a_guest_finishes_their_game_and_registers_for_the_next(client, lea, sam):
    table = playing(lea, sam)
    SiteRules(pk=1, guests_allowed=False).save()
    client.force_login(lea)
    assert client.get(f"/join/{table.code}/", follow=True).request["PATH_INFO"].count(table.id)
    register = client.post("/new/socartes/").url
    assert client.post(register, TWICE | {"username": "lea"}).url == "/new/socartes/"
    assert get_user(client) == lea
