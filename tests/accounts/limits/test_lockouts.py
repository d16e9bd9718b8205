from datetime import timedelta

import pytest
from axes.models import AccessAttempt, AccessLog
from django.contrib.auth import get_user
from django.db.models import F

from accounts import actions
from accounts.groups.login_cards import card_password
from tests.accounts.people import NEW_PASSWORD, PASSWORD, TWICE, gets_in, log_in


def lock(url="/account/login/"):
    spellings = ["Maé", "MAÉ", "mae\u0301", " maé ", "maÉ"]
    assert [log_in(name, "no", url).status_code for name in spellings] == [200] * 4 + [429]


def wait(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))


@pytest.mark.parametrize("url", ["/account/login/", "/admin/login/"])
def test_five_typos_lock_one_account_at_one_address(mae, pupil, url):
    lock(url)
    assert not gets_in("Maé")
    assert gets_in("noé.ce2", card_password(pupil.card_salt))
    assert gets_in("Maé", address="127.0.0.2")
    assert not gets_in("Maé", url=url)


def test_the_wait_is_told_and_trying_again_does_not_lengthen_it(mae):
    lock()
    wait(3.5)
    assert "Wait 2 minutes" in log_in("Maé", "no").text
    wait(2)
    assert gets_in("Maé")
    assert not AccessAttempt.objects.exists()


def test_a_new_password_lifts_the_lock(mae):
    lock()
    actions.change_password(mae, NEW_PASSWORD)
    assert gets_in("Maé", NEW_PASSWORD)


def test_guessing_the_current_password_counts(maes):
    for page in ("account/password", "account/email", "account/delete", "admin/password_change"):
        maes.post(f"/{page}/", TWICE | {"current_password": "no"})
    assert log_in("Maé", "no").status_code == 429
    assert maes.post("/account/delete/", {"current_password": PASSWORD}).status_code == 429
    assert get_user(maes).is_active


def test_nothing_typed_is_stored_or_logged(maes, caplog):
    log_in("a secret", "a secret", "/account/login/?next=/secret/")
    maes.post("/account/email/", {"email": "secret@example.org", "current_password": "secret"})
    rows = list(AccessAttempt.objects.values())
    assert (len(rows), "secret" in str(rows), AccessLog.objects.count()) == (2, False, 0)
    assert not caplog.records


@pytest.mark.parametrize("username", ["a\0b", "ﷺ" * 150, "x" * 100_000, "<b>"], ids=len)
def test_any_username_gets_the_form_again(db, username):
    assert log_in(username).status_code == 200


def test_only_the_right_password_is_told_of_a_ban(mae):
    actions.ban(mae)
    assert "banned" in log_in("Maé").text
    assert "banned" not in log_in("Maé", "no").text
    actions.lift_ban(mae)
    assert gets_in("Maé")


def test_a_session_from_before_the_limits_still_works(client, mae):
    client.force_login(mae, "django.contrib.auth.backends.ModelBackend")
    assert client.get("/account/").status_code == 200


def test_the_panel_has_no_page_of_attempts(admin_client):
    assert admin_client.get("/admin/axes/accessattempt/").status_code == 404
