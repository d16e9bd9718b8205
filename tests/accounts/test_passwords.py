"""A password is not the username, wherever it is set."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.actions import first_administrator_token
from accounts.models import User
from tests.accounts.people import PASSWORD, fresh, gets_in

pytestmark = pytest.mark.django_db
NAME, REFUSAL = "Mme.Lefèvre", "cannot be the same as the username"
TWICE = dict.fromkeys(["password", "password_again", "password1", "password2"], NAME.lower())


@pytest.fixture
def teacher():
    return User.objects.create_user(NAME, "l@example.org", PASSWORD)


def test_not_for_a_new_account(client):
    for url in ("/account/register/", f"/account/administrator/{first_administrator_token()}/"):
        assert REFUSAL in client.post(url, {"username": NAME} | TWICE).text
    assert not User.objects.exists()


def test_not_when_it_is_changed_or_forgotten(client, teacher):
    who = urlsafe_base64_encode(str(teacher.pk).encode())
    link = reverse("reset_password", args=[who, default_token_generator.make_token(teacher)])
    assert REFUSAL in client.post(client.get(link).url, TWICE).text
    client.force_login(teacher)
    assert REFUSAL in client.post("/account/password/", {"current_password": PASSWORD} | TWICE).text
    assert gets_in(NAME)


def test_not_in_the_admin_panel(admin_client, teacher):
    people, answers = "/admin/accounts/user", {"role": "player", "display_name": "X"}
    twice = dict.fromkeys(["password1", "password2"], "monsieur-martin")
    page = admin_client.post(f"{people}/add/", answers | twice | {"username": "monsieur-martin"})
    assert page.context["adminform"].form.has_error("password2", "password_is_username")
    page = admin_client.post(f"{people}/{teacher.pk}/password/", TWICE)
    assert page.context["form"].has_error("password2", "password_is_username")
    admin_client.post(f"{people}/{teacher.pk}/password/", twice)
    page = admin_client.post(
        f"{people}/{teacher.pk}/change/", answers | {"username": "monsieur-martin"}
    )
    assert (REFUSAL in page.text, fresh(teacher).username) == (True, NAME)


def test_not_from_the_terminal(teacher, monkeypatch, capsys):
    monkeypatch.setattr("getpass.getpass", lambda prompt: NAME)
    with pytest.raises(CommandError):
        call_command("changepassword", NAME)
    assert REFUSAL in capsys.readouterr().err
