import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.core import serializers
from django.db import connection

from accounts import actions
from accounts.models import Group, User
from accounts.signals import person_erased
from games.decks.actions.history import record
from games.decks.actions.jobs import start_import
from games.decks.models import Collection, Job
from games.tables.players import players_at
from tests.accounts.people import PASSWORD, fresh, gets_in, log_in
from tests.tables.helpers import finish, now, playing

pytestmark = pytest.mark.django_db
PEOPLE = "/admin/accounts/user/"


def test_nothing_personal_is_left_and_the_game_stays_whole(maes, mae, sam, pupil, admin_user):
    table, handle = finish(playing(mae, sam)), mae.handle
    group = Group.objects.create(name="CE2")
    group.memberships.create(person=mae, leads=True)
    User.objects.filter(pk=pupil.pk).update(created_by=mae)
    record(admin_user, [mae], "Changed")
    LogEntry.objects.log_actions(admin_user.pk, [group], 2, [{"added": {"object": "Maé"}}])
    log_in("Maé", "typo")
    assert "“CE2” and its members, with no leader" in maes.get("/account/delete/").text
    assert "not your password" in maes.post("/account/delete/", {"current_password": "no"}).text

    maes.post("/account/delete/", {"current_password": PASSWORD, "erase_pupils": False})
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        rows = [cursor.execute(f"SELECT * FROM {name}").fetchall() for name in tables]
    for trace in ("Maé", "maé", "Ma\\\\u00e9", "mae@", handle):
        assert f"'{trace}" not in str(rows).replace('"', "'")
    assert (fresh(mae).is_erased, mae.display_name, mae.avatar) == (True, "", "")
    assert (fresh(pupil).created_by, fresh(group).memberships.count()) == (None, 0)
    assert [player.name for player in players_at(now(table))] == ["Someone", "Sam"]
    assert (get_user(maes).is_authenticated, gets_in("Maé")) == (False, False)


def test_a_guest_needs_no_password(client, lea):
    client.force_login(lea)
    client.get("/account/delete/")
    assert not fresh(lea).is_erased
    client.post("/account/delete/")
    assert fresh(lea).is_erased


def test_a_listener_that_fails_undoes_it_all(mae):
    def fail(person, **kwargs):
        raise LookupError(person.username)

    Collection.objects.create(name="Mine", owner=mae)
    before = serializers.serialize("json", [mae])
    person_erased.connect(fail)
    try:
        with pytest.raises(LookupError, match="Maé"):
            actions.erase(mae)
    finally:
        person_erased.disconnect(fail)
    assert (serializers.serialize("json", [fresh(mae)]), mae.collections.count()) == (before, 1)


def test_private_collections_go_and_shared_ones_stay(mae, django_capture_on_commit_callbacks):
    for name in ("private", "public", "ours"):
        record(mae, [mae.collections.create(name=name, public=name == "public")], "Made")
    Group.objects.create().collections.add(Collection.objects.get(name="ours"))
    job = start_import(mae, [b"a;b"], "mine.csv", None)
    with django_capture_on_commit_callbacks(execute=True):
        actions.erase(mae)
    assert list(Collection.objects.values_list("name", "owner")) == [
        ("ours", None),
        ("public", None),
    ]
    assert {entry.object_repr for entry in LogEntry.objects.all()} == {"ours", "public"}
    assert (Job.objects.exists(), job.folder.exists()) == (False, False)


def test_the_last_administrator_stays(admin_client, admin_user):
    User.objects.create_superuser("banned", is_active=False)
    page = admin_client.post("/account/delete/", {"current_password": "password"})
    assert "only administrator" in page.text
    with pytest.raises(actions.LastAdministrator):
        actions.erase(admin_user)
    User.objects.create_superuser("second")
    admin_client.post("/account/delete/", {"current_password": "password"})
    assert (fresh(admin_user).is_erased, admin_user.is_superuser) == (True, False)


def act(client, action, *people, **more):
    chosen = [person.pk for person in people]
    return client.post(PEOPLE, {"action": action, "_selected_action": chosen, **more}, follow=True)


def test_the_panel_erases_too_and_lists_nobody_erased(admin_client, admin_user, mae, lea, sam):
    assert "Past games stay" in admin_client.get(f"{PEOPLE}{mae.pk}/delete/").text
    admin_client.post(f"{PEOPLE}{mae.pk}/delete/", {"post": "yes"})
    assert "your own account" in act(admin_client, "delete_selected", lea, admin_user).text
    assert act(admin_client, "delete_selected", lea, admin_user, post="yes").status_code == 403
    page = act(admin_client, "delete_selected", lea, sam, post="yes")
    assert list(page.context["cl"].result_list) == [admin_user]
    assert User.objects.filter(is_erased=True).count() == 3
    assert {entry.object_repr for entry in LogEntry.objects.all()} == {actions.NO_NAME}


def test_the_panel_bans_anyone_but_oneself(admin_client, admin_user, mae):
    assert "cannot ban yourself" in act(admin_client, "ban", mae, admin_user).text
    assert (fresh(mae).is_active, fresh(admin_user).is_active) == (False, True)
    act(admin_client, "lift_ban", mae)
    assert fresh(mae).is_active
