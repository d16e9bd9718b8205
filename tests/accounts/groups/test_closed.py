"""A closed group's children play, and are seen, only within it."""

import re
from itertools import product

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser

from accounts.groups import actions
from accounts.groups.pupils import create_pupils
from accounts.models import Group, User
from games.stats.actions.upkeep import rebuild
from games.tables.actions import attendance, invitations, next_games, seating
from games.tables.models import Status, Table
from games.tables.refusals import Refusal
from tests.accounts.groups.people import browser, enter, registered
from tests.tables.helpers import finish, now, playing, run_out, terms, usual_answers, waiting


def everything_seen_by(person, *tables):
    client = browser(person)
    people = User.objects.filter(is_erased=False)
    urls = ["/", "/groups/", "/leaderboard/", "/leaderboard/?period=month"]
    urls += [f"/players/{other.handle}/{page}" for other in people for page in ("", "album/")]
    for table in tables:
        urls += [f"/tables/{table.id}/{page}" for page in ("", "wide/", "replay/")]
        urls += [f"/join/{table.code}/"]
    return "".join(client.get(url, follow=True).text for url in urls)


def test_no_page_shows_a_child_to_anyone_outside(cm1, teacher, pupils, outsider):
    other_class = actions.create_group(outsider, "CM2", closed=True)
    [neighbour] = create_pupils(other_class, outsider, ["Hugo"])
    tables = [
        finish(playing(*pupils[:2], public=True, rated=True)),
        finish(playing(teacher, pupils[2], public=True, rated=True, group=cm1)),
        playing(*pupils[:2], public=True),
        waiting(pupils[2], people=2, public=True),
    ]
    rebuild()
    for stranger in (None, outsider, neighbour):
        assert not re.search("Inès|Malo|Noé|Jade|CM1", everything_seen_by(stranger, *tables))
    within = everything_seen_by(pupils[3], *tables)
    assert all(word in within for word in ("Inès", "Malo", "Noé", *(t.id for t in tables)))


def test_no_page_shows_the_outside_to_a_child(pupils, outsider):
    friend = registered("Wanda")
    tables = [finish(playing(outsider, friend, public=True, rated=True))]
    tables += [playing(outsider, friend, public=True), waiting(outsider, people=2, public=True)]
    rebuild()
    assert "Victor" in everything_seen_by(None, *tables)
    assert not re.search("Victor|Wanda", everything_seen_by(pupils[0], *tables))


def test_a_code_takes_nobody_across_the_wall(pupils, outsider):
    inside, outside = waiting(pupils[0], people=2), waiting(outsider, people=2)
    for person, table in ((outsider, inside), (None, inside), (pupils[1], outside)):
        assert browser(person).post(f"/join/{table.code}/").status_code == 403
    assert [len(now(table).free_seats) for table in (inside, outside)] == [1, 1]
    assert not User.objects.filter(is_guest=True).exists()


def test_a_childs_table_is_the_groups_whatever_the_form_says(cm1, pupils, outsider):
    club = actions.create_group(outsider, "Club", closed=False)
    client = browser(pupils[0])
    client.post("/play/socartes/")
    for group in ("", club.id):
        client.post("/new/socartes/", usual_answers() | {"public": True, "group": group})
    assert [table.group for table in Table.objects.all()] == [cm1] * 3


def test_a_leaders_table_is_offered_to_the_class_first(cm1, teacher):
    page = browser(teacher).get("/new/socartes/")
    assert page.context["form"]["group"].value() == cm1.id


def test_nobody_sets_a_table_for_a_group_that_is_not_theirs(cm1, outsider):
    with pytest.raises(Refusal):
        waiting(outsider, people=2, group=cm1)


def test_an_open_groups_table_shows_to_members_and_its_code_admits_anyone(teacher, outsider):
    club = actions.create_group(teacher, "Club", closed=False)
    table = waiting(teacher, people=2, public=True, group=club)
    assert table not in Table.objects.visible_to(outsider)
    assert browser(outsider).post(f"/join/{table.code}/").url == table.get_absolute_url()


def test_closing_a_group_hides_its_childrens_past_and_takes_them_from_outside_tables(
    teacher, outsider
):
    group = actions.create_group(teacher, "CM1", closed=False)
    [child] = create_pupils(group, teacher, ["Inès"])
    past, coming = (
        finish(playing(outsider, child, public=True)),
        waiting(outsider, child, public=True),
    )
    rebuild()
    assert "Inès" in everything_seen_by(None, past)
    actions.change_group(group, teacher, "CM1", closed=True)
    assert "Inès" not in everything_seen_by(None, past, coming)
    assert not now(coming).seat_of(child)
    assert not next_games.play_again(past.id, outsider).seat_of(child)
    with pytest.raises(Refusal):
        next_games.play_again(past.id, child)


def test_a_pupil_between_two_groups_plays_only_bots(cm1, teacher, pupils, outsider):
    actions.remove_member(cm1, teacher, pupils[0])
    table = waiting(pupils[0], people=2, public=True)
    assert table not in Table.objects.visible_to(outsider)
    with pytest.raises(Refusal):
        seating.join(table.id, outsider)
    alone = finish(playing(pupils[0], bots=["normal"]))
    assert now(next_games.play_again(alone.id, pupils[0])).status == Status.PLAYING


@pytest.fixture
def invited(cm1, teacher):
    """A table of the closed group, and the link that its leader made for it."""
    table = waiting(teacher, people=3, group=cm1, match_length=2)
    page = browser(teacher).post(f"/tables/{table.id}/invite/", follow=True)
    return table, re.search(r"/invitation/\w+/", page.text)[0]


def test_an_invitation_admits_one_guest_to_one_table(cm1, pupils, invited):
    (table, link), grandma = invited, browser()
    other = waiting(pupils[0], people=2, public=True)
    assert grandma.post(link, {"nickname": "Mamie"}).url == table.get_absolute_url()
    assert now(table).seat_of(get_user(grandma))
    assert "already been used" in browser().post(link, {"nickname": "Intrus"}).text
    assert grandma.post(f"/join/{other.code}/").status_code == 403
    for url in (cm1.get_absolute_url(), other.get_absolute_url(), f"/players/{pupils[0].handle}/"):
        assert grandma.get(url).status_code == 404


def test_an_outsider_whose_seat_was_freed_cannot_come_back(teacher, invited):
    (table, link), grandma = invited, browser()
    grandma.post(link, {"nickname": "Mamie"})
    seating.free_seat(table.id, teacher, 1)
    assert [grandma.post(url).status_code for url in (link, f"/join/{table.code}/")] == [404, 403]


def test_an_invitation_does_not_let_another_groups_child_out(invited, outsider):
    [child] = create_pupils(actions.create_group(outsider, "CM2", True), outsider, ["Hugo"])
    assert browser(child).post(invited[1]).status_code == 403


@pytest.mark.parametrize("by_the_leader", [True, False])
def test_only_the_leaders_rematch_asks_an_outsider_back(
    cm1, teacher, pupils, outsider, by_the_leader
):
    table = waiting(teacher, pupils[0], people=3, group=cm1)
    invitations.accept(invitations.invite_outsider(table.id, teacher), outsider)
    for person in (teacher, pupils[0], outsider):
        seating.say_ready(table.id, person, terms=0)
    finish(table)
    with pytest.raises(Refusal):
        next_games.play_again(table.id, outsider)
    rematch = next_games.play_again(table.id, teacher if by_the_leader else pupils[0])
    assert bool(rematch.seat_of(outsider)) == by_the_leader
    assert ("Play again" in browser(outsider).get(table.get_absolute_url()).text) == by_the_leader


def test_who_is_a_child_is_the_same_to_a_viewer_and_to_a_query(cm1, teacher):
    club = actions.create_group(teacher, "Club", closed=False)
    standings = [None, False, True]  # out, a member, a leader
    for number, (pupil, staff, *leads) in enumerate(
        product(*[[False, True]] * 2, standings, standings)
    ):
        person = User.objects.create(username=f"p{number}", is_pupil=pupil, is_staff=staff)
        for group, leading in zip((cm1, club), leads, strict=True):
            if leading is not None:
                group.memberships.create(person=person, leads=leading)
    children = {person for person in User.objects.all() if person.is_sheltered()}
    assert children == set(User.objects.hidden_from(AnonymousUser()))
    assert len(children) == 7  # six plain members of the class, and the pupil in no group


@pytest.mark.parametrize("founded_by_the_child", [False, True])
def test_a_second_closed_group_opens_no_door(cm1, outsider, founded_by_the_child):
    child = registered("Inès")
    founder, joiner = (child, outsider) if founded_by_the_child else (outsider, child)
    club = actions.create_group(founder, "Club", closed=founded_by_the_child)
    enter(club, joiner)
    enter(cm1, child)
    if not founded_by_the_child:
        actions.change_group(club, outsider, "Club", closed=True)
    assert list(Group.objects.visible_to(child)) == [cm1]
    assert child not in User.objects.visible_to(outsider)
    assert outsider not in User.objects.visible_to(child)
    assert child in User.objects.visible_to(cm1.memberships.get(leads=True).person)


def test_a_pupil_joins_no_group_but_their_own_leaders(teacher, outsider):
    [pupil] = create_pupils(actions.create_group(teacher, "CM1", False), teacher, ["Inès"])
    for leader in (outsider, teacher):
        group = actions.create_group(leader, leader.username, False)
        browser(pupil).post(f"/groups/join/{group.code}/")
        assert not group.memberships.filter(person=pupil).exists()
        browser(leader).post(f"/groups/{group.id}/requests/", {"admit": pupil.handle})
    assert [group.name for group in Group.objects.visible_to(pupil)] == ["CM1", "Durand"]


def test_closing_a_group_clears_outsiders_from_its_waiting_tables(teacher, outsider):
    group = actions.create_group(teacher, "CM1", closed=False)
    table = waiting(teacher, outsider, people=3, group=group)
    attendance.leave(table.id, teacher)
    actions.change_group(group, teacher, "CM1", closed=True)
    assert not now(table).seat_of(outsider)


def test_neither_a_match_nor_a_team_carries_a_child_to_another_table_outside(teacher, outsider):
    group = actions.create_group(teacher, "CM1", closed=False)
    [child] = create_pupils(group, teacher, ["Inès"])
    match = finish(playing(outsider, child, match_length=2))
    team = finish(seating.set_table(outsider, "socartes", terms(1, bots=["normal"]), [child]))
    actions.change_group(group, teacher, "CM1", closed=True)
    for table in (run_out(match).rematch, next_games.play_again(team.id, outsider, [child])):
        assert [person for seat in finish(table).seating for person in seat.people] == [outsider]
