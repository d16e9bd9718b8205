"""Nobody enters a closed group until a leader lets them in."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.utils import timezone

from accounts.actions import admit_guest, ban, erase
from accounts.groups import actions, joining
from accounts.models import Group, JoinRequest, User
from games.site.tasks import GUESTS_KEPT_FOR, clean_up
from tests.accounts.groups.people import browser
from tests.accounts.groups.test_pages import marks_in, stamp_of
from tests.tables.helpers import waiting


def ask(group, name):
    phone = browser()
    phone.post(f"/groups/join/{group.code}/", {"nickname": name})
    return phone


def is_in(group, phone):
    return group.memberships.filter(person=get_user(phone)).exists()


def first_button(page, name):
    """The one for all, if several are asking."""
    return {name: re.search(rf'name="{name}" value="([^"]*)"', page.text)[1]}


def answer(group, leader, name):
    client = browser(leader)
    button = first_button(client.get(f"/groups/{group.id}/code/"), name)
    return client.post(f"/groups/{group.id}/requests/", button, follow=True)


@pytest.mark.parametrize("has_an_account", [False, True])
def test_the_code_shows_no_child_until_a_leader_says_yes(
    cm1, teacher, pupils, outsider, has_an_account
):
    table = waiting(pupils[0], people=2, public=True)
    phone = browser(outsider if has_an_account else None)
    address = phone.get("/join/", {"code": f" {cm1.code.lower()} "}).url
    page = phone.post(address, {"nickname": "Zoé"}, follow=True)
    assert "Waiting to join “CM1”" in page.text
    urls = ["/", "/groups/", address, page.request["PATH_INFO"], cm1.get_absolute_url()]
    urls += [f"/players/{pupils[0].handle}/", table.get_absolute_url(), f"/join/{table.code}/"]
    assert not re.search("Inès|Malo|Durand", "".join(phone.get(url).text for url in urls))
    assert phone.post(f"/join/{table.code}/").status_code == 403

    poll = f"/groups/{cm1.id}/waiting/?stamp={stamp_of(page)}"
    assert phone.get(poll).status_code == 204
    answer(cm1, teacher, "admit")
    assert "Inès" in phone.get(poll, follow=True).text
    assert get_user(phone).is_sheltered()


def test_all_means_those_who_were_on_screen(cm1, teacher):
    family, client = [ask(cm1, name) for name in ("Papa", "Mamie")], browser(teacher)
    everyone = first_button(client.get(f"/groups/{cm1.id}/code/"), "admit")
    late = ask(cm1, "Intrus")
    for _ in range(2):
        client.post(f"/groups/{cm1.id}/requests/", everyone)
    assert [is_in(cm1, phone) for phone in (*family, late)] == [True, True, False]


def test_a_leader_cannot_let_in_someone_who_is_not_asking(cm1, teacher, outsider):
    gone = ask(cm1, "Zoé")
    gone.post(f"/groups/{cm1.id}/waiting/")
    joining.admit(cm1, teacher, [outsider.handle, get_user(gone).handle])
    assert cm1.memberships.count() == 1


def test_only_leaders_see_that_someone_is_asking_and_with_no_reload(cm1, teacher, pupils):
    polls = []
    for person, page in ((teacher, ""), (teacher, "code/"), (pupils[0], "")):
        client, url = browser(person), f"/groups/{cm1.id}/{page}"
        polls.append((client, f"{url}?stamp={stamp_of(client.get(url))}"))
    ask(cm1, "Zoé")
    home, code, childs = (client.get(url) for client, url in polls)
    assert ("1 person is asking" in home.text, "Zoé" in code.text) == (True, True)
    assert childs.status_code == 204


def test_someone_who_borrows_a_members_name_is_marked(cm1, teacher):
    ask(cm1, "Léa")
    answer(cm1, teacher, "admit")
    ask(cm1, "Léa")
    assert marks_in(browser(teacher).get(f"/groups/{cm1.id}/code/")) == ["no. 2", "no. 1"]


def test_someone_declined_is_told_and_may_ask_again(cm1, teacher):
    phone, url = ask(cm1, "Zoé"), f"/groups/{cm1.id}/waiting/"
    stamp = {"stamp": stamp_of(phone.get(url))}
    answer(cm1, teacher, "decline")
    assert "was declined" in phone.get(url, stamp).text
    joining.admit(cm1, teacher, [get_user(phone).handle])
    assert not is_in(cm1, phone)
    phone.post(f"/groups/join/{cm1.code}/")
    answer(cm1, teacher, "admit")
    assert is_in(cm1, phone)


@pytest.mark.parametrize(
    ("page", "answers"),
    [("code", {"new": ""}), ("code", {"off": ""}), ("settings", {"name": "X", "closed": False})],
)
def test_a_change_to_the_group_neither_admits_nor_drops_anybody(cm1, teacher, page, answers):
    phone = ask(cm1, "Zoé")
    browser(teacher).post(f"/groups/{cm1.id}/{page}/", answers)
    assert "Waiting to join" in phone.get(f"/groups/{cm1.id}/waiting/").text
    answer(cm1, teacher, "admit")
    assert is_in(cm1, phone)


def test_a_group_closed_while_its_page_was_open_is_closed(teacher, outsider):
    club = actions.create_group(teacher, "Club", closed=False)
    actions.change_group(Group.objects.get(), teacher, "Club", closed=True)
    assert not actions.join_group(club, outsider, club.code)


def test_renaming_a_group_on_a_page_from_before_it_closed_does_not_open_it(teacher):
    club = actions.create_group(teacher, "Club", closed=False)
    client, url = browser(teacher), f"/groups/{club.id}/settings/"
    stale = first_button(client.get(url), "was_closed") | {"name": "Échecs", "closed": False}
    actions.change_group(club, teacher, "Club", closed=True)
    client.post(url, stale)
    assert Group.objects.values_list("name", "closed").get() == ("Échecs", True)
    client.post(url, stale | first_button(client.get(url), "was_closed"))
    assert not Group.objects.get().closed


def test_a_deleted_group_leaves_nobody_waiting(cm1, teacher):
    phone, url = ask(cm1, "Zoé"), f"/groups/{cm1.id}/waiting/"
    actions.delete_group(cm1, teacher)
    assert "has been deleted" in phone.get(url).text


def test_a_full_group_keeps_its_requests_and_says_why(cm1, teacher, monkeypatch):
    monkeypatch.setattr(actions, "MAX_MEMBERS", 2)
    ask(cm1, "Papa"), ask(cm1, "Mamie")
    assert "holds 2 people at most" in answer(cm1, teacher, "admit").text
    assert (cm1.memberships.count(), len(joining.asking(cm1, teacher))) == (1, 2)


def test_a_flood_is_bounded_and_one_tap_clears_it(cm1, teacher):
    crowd = User.objects.bulk_create(
        User(username=f"g{n}", username_key=f"g{n}", display_name="Spam", is_guest=True)
        for n in range(actions.MAX_REQUESTS)
    )
    JoinRequest.objects.bulk_create(JoinRequest(group=cm1, person=one) for one in crowd)
    refused = browser().post(f"/groups/join/{cm1.code}/", {"nickname": "Zoé"})
    assert "Too many people are waiting" in refused.text
    assert not get_user(refused.client).is_authenticated
    answer(cm1, teacher, "decline")
    phone = ask(cm1, "Zoé")
    assert joining.asking(cm1, teacher) == [get_user(phone)]


@pytest.mark.parametrize("end", [ban, erase])
def test_nobody_banned_or_erased_is_listed_or_let_in(cm1, teacher, end):
    guest = get_user(ask(cm1, "Zoé"))
    handle = guest.handle
    end(guest)
    joining.admit(cm1, teacher, [handle])
    assert (joining.asking(cm1, teacher), cm1.memberships.count()) == ([], 1)


def test_old_requests_and_lost_guests_are_tidied_away(cm1, teacher, outsider):
    for person in (outsider, lost := admit_guest("Zoé"), recent := admit_guest("Sam")):
        actions.join_group(cm1, person, cm1.code)
    outsider.join_requests.update(asked_at=timezone.now() - joining.REQUESTS_KEPT_FOR)
    User.objects.filter(pk=lost.pk).update(seen_on=timezone.localdate() - 2 * GUESTS_KEPT_FOR)
    clean_up()
    assert joining.asking(cm1, teacher) == [recent]
    assert not User.objects.filter(pk=lost.pk).exists()


def test_two_closed_groups_that_say_yes_at_once_do_not_both_get_the_child(cm1, teacher, outsider):
    led_groups = [(cm1, teacher), (actions.create_group(outsider, "CM2", closed=True), outsider)]
    guests, together = [admit_guest(f"Enfant {number}") for number in range(10)], Barrier(2)
    for guest in guests:
        for group, _ in led_groups:
            actions.join_group(group, guest, group.code)

    def admit_all(led_group):
        with closing(connection):
            together.wait()
            joining.admit(*led_group, [guest.handle for guest in guests])

    with ThreadPoolExecutor() as threads:
        list(threads.map(admit_all, led_groups))
    assert [guest.memberships.count() for guest in guests] == [1] * 10
    assert not JoinRequest.objects.exists()
