import pytest

from tests.accounts.groups.people import registered
from tests.live.smtp import mail_server
from tests.turn_mails.mailing import SITE, subscribe


@pytest.fixture(autouse=True)
def post_office(transactional_db, settings):
    with mail_server() as server:
        settings.SENDS_EMAIL, settings.PUBLIC_URL = True, SITE
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def ada(decks):
    return registered("Ada", email="ada@example.org")


@pytest.fixture
def subscribed(ada, post_office):
    subscribe(ada, post_office)
    return ada
