"""Tapping names on a group's device, and sharing a seat as a team."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.auth import get_user

from accounts.actions import erase
from accounts.cards import card_password
from accounts.groups import actions, devices
from accounts.groups.pupils import create_pupils, renew_card
from games.stats.actions.upkeep import rebuild
from games.stats.summaries import summaries_of
from games.tables.actions import seating, sequels
from games.tables.models import Table
from games.tables.people import players_at
from games.tables.refusals import Refusal
from tests.groups.people import PASSWORD, browser, tablet, tap
from tests.tables.setting import finish, now, terms, waiting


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
    for person in (visiting, outsider):
        actions.join_group(cm1, person, cm1.code)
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
    sequels.deal_next_game(finish(table))
    rematch = sequels.play_again(finish(now(table).rematch).id, pupils[1])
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
    renew_card(cm1, teacher, mate)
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
