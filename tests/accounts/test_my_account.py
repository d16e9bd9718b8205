from datetime import date

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.groups.login_cards import card_password
from accounts.models import User
from accounts.names import ANIMALS
from games.decks.pictures import drawing
from games.site.avatars import avatars
from tests.accounts.people import NEW_PASSWORD, PASSWORD, TWICE, fresh, gets_in

pytestmark = pytest.mark.django_db
PAGES = [f"/account/{page}" for page in ("", "email/", "password/", "delete/", "avatar/", "data/")]


def test_a_guest_changes_name_language_and_avatar(client, lea):
    client.force_login(lea)
    page = client.post("/account/", {"display_name": " <b>Lé\0a ", "language": "fr"}, follow=True)
    client.post("/account/avatar/", {"avatar": "🦊"})
    assert (fresh(lea).display_name, lea.language, lea.avatar) == ("<b>Léa", "fr", "🦊")
    assert "C’est enregistré" in page.text
    assert "<b>Léa" not in page.text


@pytest.mark.parametrize(
    ("name", "language", "message"),
    [("x" * 21, "fr", "too long"), ("\u202e ", "fr", "required"), ("Zoé", "\0", "Choose one")],
)
def test_a_poor_name_or_language_is_explained(maes, mae, name, language, message):
    assert message in maes.post("/account/", {"display_name": name, "language": language}).text
    assert (fresh(mae).display_name, mae.language) == ("Maé", "")


@pytest.mark.parametrize("avatar", ["🖕", "🖕🏽", "🔫", "🗡️", "🔪", "", "\0", "0" * 32 + ".png"])
def test_only_the_librarys_mild_pictures_are_avatars(maes, mae, avatar):
    before = mae.avatar
    assert maes.post("/account/avatar/", {"avatar": avatar}).status_code == 400
    assert fresh(mae).avatar == before


def test_the_search_offers_only_what_can_be_picked(maes):
    def found(query):
        return {each.picture for each in maes.get(PAGES[4], {"q": query}).context["found"]}

    assert "🦊" in found("renard")
    assert found("") | found("sword") | found("couteau") | found("\0" * 999) <= avatars()
    assert set(ANIMALS) <= avatars()


def test_registering_keeps_the_language_and_leads_to_an_avatar_unless_a_table_waits():
    def register(url, **fields):
        return Client(headers={"accept-language": "fr"}).post(url, fields | TWICE).url

    long = "e\u0301" * 30
    assert "avatar" in register("/account/register/", username=long, email="lea@example.org")
    assert register("/account/register/?next=/join/BCDFG/", username="sam") == "/join/BCDFG/"
    lea = User.objects.get(username="é" * 30)
    assert (lea.language, lea.email) == ("fr", "lea@example.org")


def test_the_language_button_changes_every_device(maes, mae, client):
    maes.post("/language/", {"language": "fr"})
    maes.post("/language/", {"language": "de"})
    client.force_login(mae)
    assert '<html lang="fr"' in client.get("/", headers={"accept-language": "en"}).text


def test_changing_the_email_takes_the_password(maes, mae):
    def change(address, password):
        return maes.post("/account/email/", {"email": address, "current_password": password})

    assert "not your password" in change("new@example.org", "guess").text
    assert "does not look like" in change("a@b.org\nBcc: c@d.org", PASSWORD).text
    assert fresh(mae).email == "mae@example.org"
    change("new@example.org", PASSWORD)
    assert fresh(mae).email == "new@example.org"


def test_a_pupil_has_no_email_and_a_guest_no_password(client, pupil, lea):
    for person, page in ((pupil, "email"), (lea, "email"), (lea, "password")):
        client.force_login(person)
        assert f"/account/{page}/" not in client.get("/account/").text
        assert client.post(f"/account/{page}/", TWICE).status_code == 403


def test_a_new_password_logs_out_the_other_devices_only(maes, mae, client):
    client.force_login(mae)
    assert "not your" in maes.post("/account/password/", TWICE | {"current_password": "no"}).text
    maes.post("/account/password/", TWICE | {"current_password": PASSWORD})
    assert (get_user(maes), get_user(client).is_authenticated) == (mae, False)
    assert (gets_in("maé", NEW_PASSWORD), gets_in("maé", PASSWORD)) == (True, False)


def test_a_pupils_own_password_replaces_their_card(client, pupil):
    card = card_password(pupil.card_salt)
    client.force_login(pupil)
    client.post("/account/password/", TWICE | {"current_password": card.upper()})
    assert (gets_in("noé.ce2", NEW_PASSWORD), gets_in("noé.ce2", card)) == (True, False)


@pytest.mark.parametrize("url", PAGES)
def test_a_visitor_is_asked_to_log_in(client, url):
    assert client.get(url).url == f"/account/login/?next={url}"


def test_a_tapped_name_opens_no_account_page_and_stores_no_language(maes, mae):
    session = maes.session
    session["device"] = "tablet"
    session.save()
    for page in (*map(maes.get, PAGES), *map(maes.post, PAGES[:-1])):
        assert (page.status_code, "You need your card" in page.text) == (403, True)
    User.objects.update(language="en")
    maes.post("/language/", {"language": "fr"})
    assert '<html lang="fr"' in maes.get("/").text
    assert fresh(mae).language == "en"
    maes.post("/account/login/", {"username": "maé", "password": PASSWORD})
    assert maes.get("/account/").status_code == 200


def test_a_visit_is_noted_once_a_day_and_a_picture_costs_no_query(
    maes, mae, django_assert_num_queries
):
    User.objects.update(seen_on=date(2020, 1, 1))
    for queries in (3, 2):  # the session, the person, and at first their visit
        with django_assert_num_queries(queries):
            maes.get("/account/")
    with django_assert_num_queries(0):
        maes.get(f"/pictures/{drawing('sheep.svg')}", headers={"accept": "image/avif,*/*"})
    assert fresh(mae).seen_on == timezone.localdate()
