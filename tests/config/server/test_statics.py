"""Static files, emoji and our own drawings, as they are answered before Django."""

import re
from urllib.parse import urljoin

import pytest
from django.core.asgi import get_asgi_application
from django.core.files.storage import storages
from django.templatetags.static import static
from django.test import override_settings

from accounts.models import User
from config import settings as product
from config.server.guard import Guard
from config.server.statics.serving import StaticFiles
from config.server.statics.storage import LIBRARY_FILES
from games.decks.pictures import drawing, picture_url, store_picture
from tests.config.server.helpers import get

FILES = {
    "sheet": (lambda: static("css/tables/table.css"), 'text/css; charset="utf-8"'),
    "script": (lambda: static("js/live/live.js"), 'text/javascript; charset="utf-8"'),
    "emoji": (lambda: picture_url("🐼"), "image/svg+xml"),
    "drawing": (lambda: picture_url(drawing("sheep.svg")), "image/svg+xml"),
}
every_kind = pytest.mark.parametrize("kind", FILES)
pytestmark = pytest.mark.django_db  # Django looks at its connections around each request


@pytest.fixture(scope="module")
def site():
    """With no Django behind it."""
    with override_settings(STORAGES=product.STORAGES):
        yield Guard(StaticFiles(None))


@every_kind
def test_a_file_is_compressed_and_kept_for_good(site, kind):
    address, media_type = FILES[kind]
    packed, plain = (get(site, address(), accept_encoding=way) for way in ("gzip, br", "identity"))
    assert re.search("[0-9a-f]{8}", address())
    assert packed.content == plain.content
    assert int(packed.headers["content-length"]) < int(plain.headers["content-length"])
    for headers in (packed.headers, plain.headers):
        assert "immutable" in headers["cache-control"]
        assert (headers["content-type"], headers["vary"]) == (media_type, "Accept-Encoding")
        assert headers["x-content-type-options"] == "nosniff"
        assert ("sandbox" in headers["content-security-policy"]) == ("svg" in media_type)
        assert "access-control-allow-origin" not in headers


@every_kind
def test_a_file_is_not_sent_to_whoever_does_not_want_it(site, kind):
    address = FILES[kind][0]()
    whole, head = get(site, address), get(site, address, "HEAD")
    assert (head.status_code, head.headers) == (200, whole.headers)
    assert get(site, address, if_none_match=whole.headers["etag"]).status_code == 304
    assert get(site, address, if_none_match='"older"').content == whole.content
    refused = get(site, address, "POST")
    assert (refused.status_code, refused.headers["allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize(
    "address", ["/static/css/tables/table.css", "/emoji/1f43c.svg", "/emoji/00000000/1f43c.svg"]
)
def test_an_address_without_its_hash_is_soon_asked_for_again(site, address):
    assert "max-age=60" in get(site, address).headers["cache-control"].split(", ")


@pytest.mark.parametrize(
    "address",
    [
        *("/static/", "/static/no.css", "/static/staticfiles.json", "/static/%00", "/static/€"),
        *("/static/%2e%2e/%2e%2e/secret-key", "/emoji/ffff.svg", "/emoji/%2e%2e/svg/1f43c.svg"),
    ],
)
def test_a_missing_file_is_refused_without_django(site, address):
    assert get(site, address).status_code == 404


def test_a_page_can_still_be_drawn_if_it_names_a_missing_file(site):
    assert static("css/no.css") == "/static/css/no.css"


def test_styles_and_scripts_link_only_to_what_is_kept_for_good(site):
    links = set()
    for name in storages["staticfiles"].hashed_files:
        if name.endswith((".css", ".js")) and name not in LIBRARY_FILES:
            text = get(site, static(name)).text
            found = re.findall(r"""(?<!=)["'(]([./][^"'()\s]*\.(?:js|css|svg|png|woff2))""", text)
            links |= {urljoin(static(name), link) for link in found}
    assert {
        static("js/accessibility/comfort.js"),
        static("fonts/fredoka.woff2"),
        picture_url("👍"),
    } <= links
    for link in links:
        assert "immutable" in get(site, link).headers["cache-control"], link


def test_the_libraries_files_that_pages_use_are_collected(site, client):
    client.force_login(User.objects.create_superuser("admin"))
    pages = ["/", "/admin/", "/admin/accounts/user/", "/admin/accounts/user/add/"]
    text = "".join(client.get(page).text for page in pages)
    links = set(re.findall(r'"(/static/.*?)"', text))
    assert static("django_htmx/htmx-2.min.js") in links
    assert [link for link in links if get(site, link).status_code != 200] == []


def test_an_uploaded_picture_is_left_to_django(site, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    address = picture_url(store_picture(b"a photo", ".jpg"))
    assert get(StaticFiles(get_asgi_application()), address).content == b"a photo"


@every_kind
def test_https_only_holds_for_files(site, settings, kind):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
    strict, address = StaticFiles(get_asgi_application()), FILES[kind][0]()
    assert get(strict, address).headers["location"] == f"https://localhost{address}"
    assert get(strict, address, scheme="https").headers["strict-transport-security"] == "max-age=60"
