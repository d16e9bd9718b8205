"""Django's answers for static files, remembered."""

import pytest
from asgiref.sync import async_to_sync
from django.core.asgi import get_asgi_application
from httpx import ASGITransport, AsyncClient

from config.statics import RememberedStatics

SHEET = "/static/css/table.css"
pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse")]


@async_to_sync
async def get(application, path=SHEET, method="GET", **headers):
    headers = {name.replace("_", "-"): text for name, text in headers.items()}
    async with AsyncClient(transport=ASGITransport(application), base_url="http://localhost") as to:
        answer = await to.request(method, path, headers=headers)
    return answer.status_code, dict(answer.headers), answer.content


@pytest.fixture
def statics(settings):
    settings.WHITENOISE_AUTOREFRESH = False
    django = get_asgi_application()

    async def counted(scope, receive, send):
        remembered.asked += 1
        await django(scope, receive, send)

    remembered = RememberedStatics(counted)
    remembered.asked, remembered.django = 0, django
    return remembered


def test_every_answer_is_django_s_own_and_the_usual_ones_are_asked_for_once(statics):
    headers = get(statics.django)[1]
    tag, date = headers["etag"], headers["last-modified"]
    usual = [
        {"accept_encoding": "gzip, br"},
        {"accept_encoding": "identity"},
        {"if_none_match": tag, "if_modified_since": date},
        {"path": "/static/css/tokens.css"},
    ]
    unusual = [
        {"if_none_match": '"of an older version"'},
        {"if_modified_since": date},
        {"range": "bytes=0-9"},
        {"method": "HEAD"},
    ]
    for request in (usual + unusual) * 2:
        assert get(statics, **request)[::2] == get(statics.django, **request)[::2]
    assert (statics.asked, len(statics.answers)) == (len(usual) + 2 * len(unusual), len(usual))
    for request in usual:
        assert get(statics, **request) == get(statics.django, **request)


def test_a_missing_file_is_not_remembered(statics):
    assert (get(statics, "/static/nowhere.css")[0], statics.answers) == (404, {})


def test_nothing_is_remembered_while_files_are_being_edited(statics, settings):
    settings.WHITENOISE_AUTOREFRESH = True
    assert (get(statics)[0], statics.answers) == (200, {})
