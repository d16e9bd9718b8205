"""A seat is whoever is at the device when its game is dealt."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.contrib.auth import get_user
from django.db import connection, transaction

from accounts.groups.login_cards import card_password, card_token
from accounts.groups.pupils import create_pupils
from games.stats.actions.upkeep import rebuild
from games.tables.actions import seating, sharing
from games.tables.actions.changes import locked
from games.tables.actions.playing import finish_as_it_stands
from games.tables.models import Table
from games.tables.players import players_at
from tests.accounts.groups.people import browser, tablet, tap
from tests.tables.helpers import finish, later, now, run_out, terms, waiting


def teams(table):
    return [set(seat.people) for seat in now(table).seating]


def press(client, table, button, **fields):
    return client.post(f"/tables/{table.id}/{button}/", fields)


def ready(client, table):
    return press(client, table, "ready", terms=0, ready=1)


@pytest.fixture
def sitting(cm1, teacher, pupils):
    """Inès and Malo on one tablet, at a table that Jade has set on another."""

    def sit(*, dealt=False, **options):
        ines, malo, _noe, jade = pupils
        theirs, hers = tablet(cm1, teacher, ines, malo), tablet(cm1, teacher, jade)
        table = waiting(jade, people=2, **options)
        theirs.post(f"/join/{table.code}/", follow=True)
        ready(hers, table)
        if dealt:
            ready(theirs, table)
        return now(table), theirs, hers

    return sit


def test_changing_players_before_ready_changes_the_seat(sitting, pupils):
    ines, malo, noe, jade = pupils
    table, theirs, hers = sitting()
    tap(theirs, ines, noe)
    assert "Inès &amp; Noé" in hers.get(table.get_absolute_url()).text
    ready(theirs, table)
    finish(table)
    rebuild()
    assert [person.credits.count() for person in (ines, malo, noe, jade)] == [1, 0, 1, 1]


@pytest.mark.parametrize("moment", ["during the game", "between two games"])
def test_a_match_deals_its_next_game_to_the_new_team(sitting, pupils, moment):
    ines, malo, noe, jade = pupils
    table, theirs, _hers = sitting(dealt=True, match_length=2)
    if moment == "between two games":
        finish(table)
    tap(theirs, malo, noe)
    second = run_out(finish(table)).rematch
    assert (teams(table), teams(second)) == ([{jade}, {ines, malo}], [{malo, noe}, {jade}])
    assert not second.seating[0].replaced


def test_whoever_stays_can_still_open_the_game_whatever_the_order_of_names(cm1, teacher, pupils):
    ines, _malo, noe, _jade = pupils
    client = tablet(cm1, teacher, noe)
    table = seating.set_table(noe, "socartes", terms(1, bots=["easy"]))
    answer = client.post(
        f"/account/players/?table={table.id}", {"players": [ines.handle, noe.handle]}
    )
    assert client.get(answer.url).request["PATH_INFO"] == table.get_absolute_url()
    assert get_user(client) == noe


def test_a_rematch_takes_each_devices_team_of_the_moment(sitting, pupils):
    ines, malo, noe, jade = pupils
    table, theirs, hers = sitting(dealt=True)
    finish(table)
    tap(theirs, ines, noe)
    tap(hers, jade, malo)
    for client in (hers, theirs):
        press(client, table, "rematch")
    assert teams(now(table).rematch) == [{ines, noe}, {jade, malo}]


@pytest.mark.parametrize("how", ["another name", "log out", "a card"])
def test_handing_over_frees_a_waiting_seat(cm1, teacher, pupils, how):
    ines, malo, noe, _jade = pupils
    client, table = tablet(cm1, teacher, ines), waiting(ines, malo, people=3, rated=True)
    ready(client, table)
    if how == "another name":
        tap(client, noe)
    elif how == "log out":
        client.post("/account/logout/")
    else:
        client.post(f"/account/card/{noe.handle}/{card_token(noe.card_salt)}/")
    assert (teams(table), now(table).host) == ([set(), {malo}, set()], malo)


def test_handing_over_withdraws_a_request_for_a_rematch(sitting, pupils):
    table, theirs, hers = sitting(dealt=True, rated=True)
    press(hers, finish(table), "rematch")
    assert "A rematch is waiting" in theirs.get(table.get_absolute_url()).text
    tap(hers, pupils[2])
    assert "A rematch is waiting" not in theirs.get(table.get_absolute_url()).text
    press(theirs, table, "rematch")
    assert now(table).rematch.status == "waiting"


def test_a_bot_plays_the_rest_of_a_match_for_whoever_handed_over(sitting, pupils):
    table, theirs, hers = sitting(dealt=True, match_length=2)
    press(hers, finish(table), "go-on", moment="standings-0")
    tap(theirs, pupils[2])
    finish(now(table).rematch)  # dealt at once, since it waited for nobody else
    rebuild()
    assert [person.credits.count() for person in pupils] == [1, 1, 0, 2]


def test_a_table_waits_for_someone_who_said_ready_and_went_away(sitting, pupils):
    table, theirs, hers = sitting()
    later(table, minutes=1)
    ready(theirs, table)
    assert now(table).status == "waiting"
    assert "Waiting for Jade" in theirs.get(table.get_absolute_url()).text
    hers.get(table.get_absolute_url())
    assert now(table).status == "playing"


def test_moving_to_another_tablet_keeps_the_seat(sitting, cm1, teacher, pupils):
    table, _theirs, _hers = sitting()
    tablet(cm1, teacher, pupils[1])
    assert teams(table) == [{pupils[3]}, {pupils[1]}]


def test_a_browser_where_someone_once_was_does_not_give_their_seat_up(sitting, pupils):
    forgotten = browser(pupils[3])
    table, _theirs, _hers = sitting()
    forgotten.post("/account/logout/")
    assert teams(table)[0] == {pupils[3]}


def test_other_seats_on_the_device_follow_whoever_stays(cm1, teacher, pupils):
    ines, malo, noe, jade = pupils
    client, table = tablet(cm1, teacher, ines, malo), waiting(jade, people=3)
    client.post(f"/join/{table.code}/", follow=True)
    sharing.seat_beside(table.id, ines, noe)
    tap(client, malo)
    assert [seat.user for seat in now(table).seats_held_by(malo)] == [malo, noe]
    answer = client.post(f"/account/players/?table={table.id}", {"players": noe.handle})
    assert (teams(table), answer.url) == ([{jade}, set(), {noe}], table.get_absolute_url())
    tap(client, ines)
    assert teams(table) == [{jade}, set(), set()]


def test_whoever_stays_at_a_second_seat_takes_the_device_over(cm1, teacher, pupils):
    ines, malo, noe, jade = pupils
    client, table = tablet(cm1, teacher, jade), waiting(jade, people=3, match_length=2)
    client.get(table.get_absolute_url())
    for person in (noe, malo):
        sharing.seat_beside(table.id, jade, person)
    ready(client, table)
    finish(table)
    chosen = {"players": [ines.handle, noe.handle]}
    assert client.post(f"/account/players/?table={table.id}", chosen).url != "/"
    second = run_out(table).rematch
    assert teams(second) == [{ines, noe}, {malo}, {jade}]
    assert [seat.replaced for seat in second.seating] == [False, False, True]
    assert [len(second.seats_held_by(person)) for person in (noe, jade)] == [2, 1]


def test_a_teammate_who_logs_in_at_an_ordinary_browser_joins_the_seat(pupils):
    ines, malo = pupils[:2]
    client, table = browser(ines), waiting(ines, people=2)
    client.post(
        "/account/team/", {"username": malo.username, "password": card_password(malo.card_salt)}
    )
    assert teams(table)[0] == {ines, malo}
    client.post("/account/team/", {"alone": ""})
    assert teams(table)[0] == {ines}


def test_a_device_with_no_name_tapped_offers_the_names_alone(cm1, teacher, pupils, outsider):
    client, table = tablet(cm1, teacher), waiting(outsider, people=2, public=True)
    for page in ("/", "/leaderboard/", "/account/register/", table.get_absolute_url()):
        assert client.get(page).url == "/account/players/"
    for form in ("/play/socartes/", f"/join/{table.code}/"):
        assert client.post(form, {"nickname": "Kid"}).url.startswith("/account/players/")
    assert (Table.objects.count(), teams(table)) == (1, [{outsider}, set()])
    assert client.get("/lobby/", headers={"HX-Request": "true"}).status_code == 404


def test_a_device_returns_to_the_names_when_it_is_logged_out(cm1, teacher, pupils):
    page = tablet(cm1, teacher, pupils[0]).post("/account/logout/", follow=True)
    assert "Who is playing?" in page.text


def test_a_code_scanned_on_a_device_is_kept_until_a_name_is_tapped(cm1, teacher, pupils):
    client, table = tablet(cm1, teacher), waiting(pupils[0], people=2)
    names = client.get(f"/join/{table.code}/").url
    assert client.post(names, {"players": pupils[1].handle}).url == f"/join/{table.code}/"


def test_namesakes_are_told_apart_on_a_device_and_in_the_groups_games(cm1, teacher, pupils):
    leas = create_pupils(cm1, teacher, ["Léa"]) + create_pupils(cm1, teacher, ["Léa"])
    table = waiting(pupils[0], people=2)
    page = tablet(cm1, teacher, pupils[0]).get(f"/tables/{table.id}/share/").text
    assert all(f"<small>{lea.username}</small>" in page for lea in leas)
    alone = seating.set_table(leas[1], "socartes", terms(1, bots=["easy"]))
    assert players_at(alone)[0].name == "Léa"
    assert f"Léa ({leas[1].username})" in browser(teacher).get(f"/groups/{cm1.id}/games/").text


def test_someone_who_joins_another_team_of_the_match_has_one_seat(sitting, pupils):
    ines, _malo, _noe, jade = pupils
    table, theirs, hers = sitting(dealt=True, match_length=2)
    finish(table)
    hers.post("/account/logout/")
    tap(theirs, ines, jade)
    assert teams(run_out(table).rematch) == [{ines, jade}, set()]


def test_whoever_played_on_anothers_device_asks_for_a_rematch_from_their_own(cm1, teacher, pupils):
    ines, malo = pupils[:2]
    table = waiting(ines, people=2)
    sharing.seat_beside(table.id, ines, malo)
    seating.say_ready(table.id, ines, terms=0)
    finish(table)
    press(tablet(cm1, teacher, malo), table, "rematch")
    assert now(table).rematch.seats_held_by(ines) == [now(table).rematch.seat_of(ines)]


def test_someone_in_the_next_team_of_one_seat_is_given_no_other(sitting, pupils):
    ines, _malo, _noe, jade = pupils
    table, theirs, hers = sitting(dealt=True, match_length=2)
    finish(table)
    hers.post("/account/logout/")
    tap(theirs, ines, jade)
    browser().post(f"/account/card/{jade.handle}/{card_token(jade.card_salt)}/")
    assert teams(run_out(table).rematch) == [{ines, jade}, set()]


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return bool(cursor.fetchone())


def test_someone_asks_for_a_rematch_in_the_instant_that_another_hands_over(cm1, teacher, pupils):
    """The asker holds the game and waits for its rematch, whose commit checks that game's key."""
    ines, malo, noe, jade = pupils
    first, second, third = (tablet(cm1, teacher, pupil) for pupil in (ines, malo, noe))
    table = waiting(ines, malo, noe)
    for client in (first, second, third):
        ready(client, table)
    with locked(table.id) as table:
        finish_as_it_stands(table)
    for client in (first, second):
        press(client, table, "rematch")

    def ask():
        with closing(connection):
            return press(third, table, "rematch")

    with ThreadPoolExecutor() as threads, transaction.atomic():
        tap(second, jade)
        asked = threads.submit(ask)
        while connection.vendor == "postgresql" and not (
            asked.done() or someone_waits_for_a_lock()
        ):
            pass
    assert asked.result().headers["HX-Redirect"] == now(table).rematch.get_absolute_url()
    assert teams(now(table).rematch) == [set(), {noe}, {ines}]
