from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.actions import admit_guest
from accounts.models import User
from games.site import tasks
from games.site.tasks import sweep
from tests.accounts.people import log_in
from tests.tables.helpers import finish, playing

pytestmark = pytest.mark.django_db


def sweep_after(days):
    User.objects.update(seen_on=timezone.localdate() - timedelta(days=days))
    sweep()
    return set(User.objects.values_list("display_name", flat=True))


def test_a_lost_guest_is_deleted_or_only_emptied_if_a_game_points_to_them(lea, stranger):
    table = finish(playing(lea, User.objects.create_user("Maé")))
    assert sweep_after(90) == {"Léa", "Zoé", "Maé"}
    assert sweep_after(91) == {"", "Maé"}
    assert not User.objects.filter(pk=stranger.pk).exists()
    assert table.seats.get(user=lea).user.is_erased


def test_nobody_is_taken_from_an_open_game(lea, sam, stranger):
    playing(lea, sam).seating[0].teammates.add(stranger)
    assert sweep_after(365) == {"Léa", "Sam", "Zoé"}


def test_a_sweep_takes_one_batch(monkeypatch):
    monkeypatch.setattr(tasks, "GUESTS_AT_ONCE", 2)
    for name in "abcde":
        admit_guest(name)
    assert [len(sweep_after(91)) for _ in range(3)] == [3, 1, 0]


def test_old_sessions_and_failed_logins_go(client, lea):
    past = timezone.now() - timedelta(hours=1)
    Session.objects.create(session_key="old", expire_date=past)
    client.force_login(lea)
    log_in("nobody")
    assert AccessAttempt.objects.update(attempt_time=past) == 1
    sweep()
    assert (Session.objects.get().pk, AccessAttempt.objects.count()) == (
        client.session.session_key,
        0,
    )
