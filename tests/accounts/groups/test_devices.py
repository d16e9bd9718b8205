"""Tapping names on a group's device, and sharing a seat as a team."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.auth import get_user

from accounts.actions import ban, erase
from accounts.groups import actions, devices
from accounts.groups.login_cards import card_password
from accounts.groups.pupils import create_pupils, renew_login_card
from accounts.models import User
from games.stats.actions.upkeep import rebuild
from games.stats.summaries import summaries_of
from games.tables.actions import next_games, seating
from games.tables.models import Table
from games.tables.players import players_at
from games.tables.refusals import Refusal
from tests.accounts.groups.people import PASSWORD, browser, enter, tablet, tap
from tests.tables.helpers import finish, later, now, playing, run_out, terms, waiting


def test_setting_a_device_up_logs_the_leader_out(cm1, teacher, pupils):
    client = browser(teacher)
    page = client.post(f"/groups/{cm1.id}/devices/", {"this_one": ""}, follow=True)
    assert not get_user(client).is_authenticated
    assert all(pupil.display_name in page.text for pupil in pupils)


def test_players_change_by_tapping_names(cm1, teacher, pupils):
    client = tablet(cm1, teacher)
    for pupil in pupils[:2]:
        tap(client, pupil)
        assert get_user(client) == pupil


def test_only_the_groups_pupils_can_be_tapped(cm1, teacher, pupils, outsider):
    club = actions.create_group(outsider, "Club", closed=False)
    [visiting] = create_pupils(club, outsider, ["Hugo"])
    enter(cm1, outsider)
    client = tablet(cm1, teacher)
    for person in (teacher, outsider, visiting):
        assert "Tap your name first" in tap(client, person).text
    assert tap(browser(), pupils[0]).status_code == 403


def test_a_tapped_name_does_not_open_the_account(cm1, teacher, pupils):
    client = tablet(cm1, teacher, pupils[0])
    for page in ("", "password/", "delete/", "avatar/"):
        assert client.get(f"/account/{page}").status_code == 403


def test_a_link_for_devices_does_not_last(cm1, teacher):
    link = f"/account/device/{devices.link_token(cm1, teacher)}/"
    with patch.object(devices, "LINK_LASTS", timedelta(seconds=-1)):
        assert browser().post(link).status_code == 404


def test_withdrawing_the_devices_logs_their_players_out(cm1, teacher, pupils):
    client = tablet(cm1, teacher, pupils[0])
    browser(teacher).post(f"/groups/{cm1.id}/devices/", {"forget": ""})
    assert not get_user(client).is_authenticated
    assert tap(client, pupils[0]).status_code == 403


def test_a_removed_pupil_is_logged_out_of_the_groups_devices_alone(cm1, teacher, pupils):
    theirs, other = tablet(cm1, teacher, pupils[0]), tablet(cm1, teacher, pupils[1])
    actions.remove_member(cm1, teacher, pupils[0])
    assert [get_user(client).is_authenticated for client in (theirs, other)] == [False, True]


def test_a_team_is_three_at_most(cm1, teacher, pupils):
    assert "3 players at most" in tap(tablet(cm1, teacher), *pupils).text


def test_a_team_shares_a_seat_and_each_is_credited(cm1, teacher, pupils):
    table = waiting(pupils[3], people=2, rated=True)
    tablet(cm1, teacher, *pupils[:3]).post(f"/join/{table.code}/")
    assert players_at(now(table))[1].name == "Inès & Malo & Noé"
    for person in (pupils[3], pupils[1]):  # any of a team speaks for it
        seating.say_ready(table.id, person, terms=0)
    place = finish(table).result.official_places[1]
    rebuild()
    summaries = summaries_of(cm1.members_seen_by(teacher))
    for pupil in pupils[:3]:
        [summary] = summaries[pupil.pk]
        assert (summary.games, summary.mean_place, bool(summary.rating)) == (1, place, True)
        assert browser(pupil).get(f"/tables/{table.id}/replay/").status_code == 200


def test_a_team_stays_whole_through_new_options_a_match_and_a_rematch(pupils):
    table = seating.set_table(pupils[0], "socartes", terms(2), pupils[1:2])
    seating.change_terms(table.id, pupils[0], terms(1, bots=["normal"], match_length=2))
    seating.say_ready(table.id, pupils[0], terms=1)
    next_games.deal_next_game(finish(table))
    rematch = next_games.play_again(finish(now(table).rematch).id, pupils[0], pupils[1:2])
    assert rematch.seat_of(pupils[1]).people == pupils[:2]


def test_nobody_is_in_two_seats(pupils):
    table = waiting(pupils[0], people=3)
    seating.join(table.id, pupils[1], [pupils[0], pupils[2]])
    seating.join(table.id, pupils[2])
    assert [seat.people for seat in now(table).seating] == [pupils[:1], pupils[1:3], []]


def test_a_teammate_from_outside_is_not_carried_in(cm1, teacher, pupils, outsider):
    table = waiting(pupils[0], people=2)
    with pytest.raises(Refusal, match="Victor"):
        seating.join(table.id, teacher, [outsider])
    with pytest.raises(Refusal, match="Inès"):
        seating.set_table(teacher, "socartes", terms(2), pupils[:1])


def test_a_teammate_comes_in_by_their_card_on_any_device_until_it_is_reset(cm1, teacher, pupils):
    client, mate = browser(pupils[0]), pupils[1]
    for username, password in (("Durand", "guess"), (mate.username, card_password(mate.card_salt))):
        client.post("/account/team/", {"username": username, "password": password})
    client.post("/play/socartes/")
    renew_login_card(cm1, teacher, mate)
    client.post("/play/socartes/")
    teams = [table.seating[0].people for table in Table.objects.order_by("created_at")]
    assert teams == [pupils[:2], pupils[:1]]


def test_a_child_teams_up_with_nobody_outside(pupils, outsider):
    page = browser(pupils[0]).post("/account/team/", {"username": "Victor", "password": PASSWORD})
    assert "only within it" in page.text


def test_a_team_keeps_its_seat_when_one_of_it_is_erased(pupils):
    table = seating.set_table(pupils[0], "socartes", terms(1, bots=["normal"]), pupils[1:2])
    erase(pupils[0])
    seat = now(table).seating[0]
    assert (seat.people, seat.replaced) == (pupils[1:2], False)


def test_a_rematch_takes_only_the_teammates_who_are_still_there(cm1, teacher, pupils):
    table = waiting(pupils[2], people=2, rated=True)
    seating.join(table.id, pupils[0], pupils[1:2])
    for person in (pupils[2], pupils[0]):
        seating.say_ready(table.id, person, terms=0)
    rematch = next_games.play_again(finish(table).id, pupils[2])
    assert not now(rematch).seat_of(pupils[1])
    browser(pupils[0]).post(f"/tables/{table.id}/rematch/")
    assert [seat.people for seat in now(rematch).seating] == [pupils[:1], pupils[2:3]]


def test_erasing_a_teammate_between_two_games_changes_no_finished_one(pupils):
    table = seating.set_table(
        pupils[0], "socartes", terms(1, bots=["normal"], match_length=2), pupils[1:2]
    )
    finish(table)
    rebuild()
    erase(pupils[0])
    assert rebuild().corrected == 0
    assert run_out(table).rematch.seat_of(pupils[1]).people == pupils[1:2]


@pytest.mark.parametrize("unhurried", [False, True])
def test_tapping_an_opponents_name_does_not_show_their_hand(cm1, teacher, pupils, unhurried):
    own, other = tablet(cm1, teacher, pupils[0]), tablet(cm1, teacher, pupils[1])
    table = playing(*pupils[:2], unhurried=unhurried)
    assert "is playing a game" in tap(other, pupils[0]).text
    assert tap(own, pupils[0], pupils[2]).status_code == 302
    later(table, minutes=1)  # her tablet's battery has died
    tap(other, pupils[0])
    assert (get_user(other), get_user(own).is_authenticated) == (pupils[0], False)


def test_a_device_has_one_session_at_a_time(cm1, teacher, pupils):
    first, copy = tablet(cm1, teacher, pupils[0]), browser()
    copy.cookies[devices.COOKIE] = first.cookies[devices.COOKIE].value
    tap(copy, pupils[1])
    assert not get_user(first).is_authenticated


@pytest.mark.parametrize("how", ["removed", "demoted", "erased"])
def test_a_former_leader_keeps_neither_device_nor_pupils(cm1, teacher, outsider, how):
    enter(cm1, outsider)
    actions.set_leader(cm1, teacher, outsider, leads=True)
    [pupil] = create_pupils(cm1, outsider, ["Hugo"])
    client = tablet(cm1, outsider, pupil)
    {
        "removed": lambda: actions.remove_member(cm1, teacher, outsider),
        "demoted": lambda: actions.set_leader(cm1, teacher, outsider, leads=False),
        "erased": lambda: erase(outsider),
    }[how]()
    assert not get_user(client).is_authenticated
    assert tap(client, pupil).status_code == 403
    browser(teacher).post(f"/groups/{cm1.id}/cards/")
    assert not User.objects.get(pk=pupil.pk).check_password(card_password(pupil.card_salt))


def test_a_banned_leaders_device_stops(cm1, teacher, pupils):
    client = tablet(cm1, teacher)
    ban(teacher)
    assert tap(client, pupils[0]).status_code == 403


def test_a_look_as_a_team_lets_nobody_into_an_unhurried_match(cm1, teacher, pupils):
    table = later(playing(*pupils[:2], unhurried=True, match_length=2), days=1)
    shared = tablet(cm1, teacher, pupils[0], pupils[2])
    assert shared.get(table.get_absolute_url()).status_code == 200
    assert tap(shared, pupils[0]).status_code == 302
    second = run_out(finish(table)).rematch
    assert second.seat_of(pupils[0]).people == pupils[:1]
