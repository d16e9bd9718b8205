"""What a group's pages show, and how they keep up."""

import re

import pytest

from accounts.actions import admit_guest
from accounts.groups import actions
from accounts.groups.class_lists import in_order
from accounts.groups.devices import link_token
from accounts.groups.pupils import create_pupils, rename_pupil
from accounts.models import User
from games.tables.actions import seating
from tests.accounts.groups.people import browser, enter, registered, tablet
from tests.stats.results import counted
from tests.tables.helpers import waiting


def stamp_of(page):
    return re.search(r'id="refresh".*? data-stamp="(\w+)"', page.text)[1]


def marks_in(page):
    return re.findall(r"Léa</bdi> ?<small.*?>(.*?)</small>", page.text)


@pytest.mark.parametrize("page", ["", "code/"])
def test_a_page_is_drawn_again_only_when_its_members_change(cm1, teacher, pupils, outsider, page):
    client, url = browser(teacher), f"/groups/{cm1.id}/{page}"
    for change, shown in (
        (lambda: enter(cm1, outsider), "Victor"),
        (lambda: rename_pupil(cm1, teacher, pupils[0], "Inès B."), "Inès B."),
    ):
        stamp = {"stamp": stamp_of(client.get(url))}
        assert client.get(url, stamp).status_code == 204
        change()
        assert shown in client.get(url, stamp).text


def test_a_groups_page_follows_its_tables_and_tells_a_former_member_nothing(cm1, teacher, pupils):
    client, url = browser(pupils[0]), cm1.get_absolute_url()
    stamp = {"stamp": stamp_of(client.get(url))}
    table = waiting(pupils[1], people=2, group=cm1, public=True)
    assert table.code in client.get(url, stamp).text
    stamp = {"stamp": stamp_of(client.get(url))}
    seating.join(table.id, pupils[2])
    assert "Noé" in client.get(url, stamp).text.split('id="members"')[0]
    actions.remove_member(cm1, teacher, pupils[0])
    assert client.get(url, stamp).status_code == 404


def test_the_codes_page_lists_each_member_once_and_the_latest_first(teacher, outsider):
    club, other = (actions.create_group(teacher, name, closed=False) for name in ("Club", "Other"))
    ada = registered("Ada")
    for group, person in ((club, ada), (club, outsider), (other, ada)):
        enter(group, person)
    assert browser(teacher).get(f"/groups/{club.id}/code/").context["members"] == [outsider, ada]


def test_namesakes_are_told_apart_in_each_of_a_groups_lists(cm1, teacher):
    leas = create_pupils(cm1, teacher, ["Léa", "Léa"])
    enter(cm1, admit_guest("Léa"))
    usernames = [lea.username for lea in leas]
    for viewer, page in ((leas[0], ""), (leas[0], "leaderboard/"), (teacher, "games/")):
        assert marks_in(browser(viewer).get(f"/groups/{cm1.id}/{page}")) == [*usernames, "no. 3"]
    assert marks_in(tablet(cm1, teacher).get("/account/players/")) == usernames


def test_the_site_numbers_namesakes_and_shows_no_username(teacher):
    club = actions.create_group(teacher, "Club", closed=False)
    leas = [*create_pupils(club, teacher, ["Léa"]), registered("martin", display_name="Léa")]
    counted(*leas, teacher, rated=True)
    for url in ("/leaderboard/", f"/players/{teacher.handle}/"):
        page = browser().get(url)
        assert marks_in(page) == ["no. 1", "no. 2"]
        assert not any(lea.username in page.text for lea in leas)


def test_accents_and_ligatures_upset_neither_the_order_nor_a_username(cm1, teacher):
    names = ["Elsa", "Émile", "Eva", "Lætitia", "Lara", "Œdipe", "Omar"]
    made = create_pupils(cm1, teacher, names[::-1])
    assert [pupil.display_name for pupil in in_order(made)] == names
    assert User.objects.get(display_name="Lætitia").username.startswith("laetitia")


def test_a_leader_is_warned_before_handing_her_own_device_over(cm1, teacher):
    warning, link = "You will be logged out", f"/account/device/{link_token(cm1, teacher)}/"
    assert warning in browser(teacher).get(f"/groups/{cm1.id}/devices/").text
    assert warning in browser(teacher).get(link).text
    assert warning not in browser().get(link).text


def test_a_leader_takes_one_device_back_and_leaves_the_others(cm1, teacher, pupils):
    hers, other = tablet(cm1, teacher), tablet(cm1, teacher)
    hers.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    url = f"/groups/{cm1.id}/devices/"
    assert "Withdraw this device" in hers.get(url).text
    assert "Withdraw this device" not in hers.post(url, {"forget": "this_one"}, follow=True).text
    assert [one.get("/account/players/").status_code for one in (hers, other)] == [403, 200]


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("\u0958" * 40, "This is too long: at most 40 characters."),  # each is stored as two
        ("\u202e", "This field is required."),
    ],
)
def test_a_groups_name_is_checked_as_it_would_be_stored(teacher, name, error):
    page = browser(teacher).post("/groups/new/", {"name": name, "closed": True})
    assert page.context["form"].errors == {"name": [error]}
