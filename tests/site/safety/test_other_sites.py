"""Another site can neither act as a player, nor guess their addresses, nor run code here."""

import io
import re

import pytest
from django.urls import URLResolver, get_resolver

from accounts.models import Group, User
from accounts.tokens.models import Token
from games.decks.models import Job
from games.tables.models import Invitation, Table
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, registered
from tests.decks.helpers import photo
from tests.site.safety.expected_requests import patient_client


def views_under(resolver):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from ((f"{pattern.pattern}{end}", view) for end, view in views_under(pattern))
        else:
            yield str(pattern.pattern), pattern.callback


def test_only_the_api_and_a_mails_one_click_stop_do_without_the_csrf_token():
    exempt = [route for route, view in views_under(get_resolver()) if hasattr(view, "csrf_exempt")]
    assert exempt
    others = [route for route in exempt if not route.startswith("api/")]
    assert others == ["account/mails/stop/<slug:key>/"]


def test_a_post_needs_the_token_and_must_come_from_this_site(lea):
    client = patient_client(enforce_csrf_checks=True)
    client.force_login(lea, "django.contrib.auth.backends.ModelBackend")
    client.get("/")
    token = {"X-CSRFToken": client.cookies["tablee_csrf"].value}
    for headers in ({}, {"X-CSRFToken": "z" * 32}, token | {"Origin": "http://elsewhere.test"}):
        refused = client.post("/play/soft-poker/", headers=headers)
        assert (refused.status_code, "Nothing was changed" in refused.text) == (403, True)
    assert client.post("/play/soft-poker/", headers=token).status_code == 302


def test_the_policy_allows_nothing_but_this_site(db, client):
    assert set(client.get("/account/login/")["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "connect-src 'self' ws://testserver wss://testserver",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }


def test_ids_in_addresses_are_long_and_random():
    ids = [
        model().pk for model in (Table, Invitation, Tournament, Group, Job, Token) for _ in range(2)
    ]
    ids += [User().handle, User().handle]
    assert all(re.fullmatch("[0-9a-f]{20,}", one) for one in ids)
    assert len({one[:10] for one in ids}) == len({one[-10:] for one in ids}) == len(ids)


@pytest.mark.parametrize(
    "content", [b"<script>1</script>", b'<svg xmlns="http://www.w3.org/2000/svg" onload="1"/>']
)
def test_a_page_sent_as_a_photo_is_refused(db, settings, tmp_path, content):
    settings.MEDIA_ROOT = settings.WORK_ROOT = tmp_path
    assert "is not a JPEG" in upload(content).json()["error"]
    assert not any(path.is_file() for path in tmp_path.rglob("*"))


def test_a_page_hidden_in_a_photo_is_lost_and_the_photo_cannot_run(db, client):
    name = upload(photo(comment=b"<script>") + b"<script>1</script>").json()["picture"]
    served = client.get(f"/pictures/{name}")
    assert b"<script" not in served.content
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/jpeg", "nosniff")
    assert served["Content-Security-Policy"] == "default-src 'none'; sandbox"


def upload(content):
    file = io.BytesIO(content)
    file.name = "page.html"
    editor = browser(registered("Ed", is_staff=True))
    return editor.post("/admin/decks/collection/pictures/upload/", {"photo": file})
