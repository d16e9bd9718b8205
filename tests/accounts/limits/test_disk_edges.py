"""A full disk where Django's error handling does not reach: the API, and a body as it arrives."""

import errno
import tempfile

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.auth import get_user_model

from accounts.limits import disk
from config.asgi import application
from games.api.errors import problem_of

NO_SPACE = OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture(autouse=True)
def failures_are_forgotten():
    yield
    disk.forget()


def test_the_api_says_that_the_disk_is_full():
    answer = problem_of(NO_SPACE).response()
    assert (answer.status_code, answer["Retry-After"]) == (503, "10")
    assert b"disk is full" in answer.content


def test_an_upload_that_cannot_be_kept_says_so(transactional_db, client, monkeypatch):
    def no_room(*args, **options):
        raise NO_SPACE

    async def upload():
        cookies = {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, cookies=cookies) as browser:
            address = "http://localhost/admin/decks/collection/import/"
            return await browser.post(address, files={"file": bytes(3_000_000)})

    client.force_login(get_user_model().objects.create_superuser("odile"))
    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    answer = async_to_sync(upload)()
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "10")
    assert disk.full_message() in answer.text
