import pytest
from django.test import Client

from accounts.models import User
from tests.accounts.people import PASSWORD


@pytest.fixture
def mae(db):
    return User.objects.create_user("Maé", "mae@example.org", PASSWORD)


@pytest.fixture
def maes(mae):
    """Her browser."""
    client = Client()
    client.force_login(mae)
    return client


@pytest.fixture
def pupil(db):
    person = User(username="noé.ce2", display_name="Noé", is_pupil=True, card_salt="salt")
    person.set_unusable_password()
    person.save()
    return person
