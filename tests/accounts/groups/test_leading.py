import io
import re

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied, ValidationError
from openpyxl import load_workbook

from accounts.actions import change_password
from accounts.groups import actions
from accounts.groups.joining import admit
from accounts.groups.login_cards import card_password
from accounts.groups.moving import offer_pupils
from accounts.groups.pupils import create_pupils, renew_login_card
from accounts.models import Group, SiteRules, User
from games.decks.models import Collection
from games.stats.actions.upkeep import rebuild
from tests.accounts.groups.people import (
    PASSWORD,
    browser,
    deletion_of_accounts,
    enter,
    registered,
    tablet,
    tap,
)
from tests.tables.helpers import finish, playing


def cards_on(page):
    found = re.findall(
        r'"username".*?>(.*?)<.*?"password".*?>(.*?)<.*?data-link="(.*?)"', page.text, re.S
    )
    return [
        (username, password, link.removeprefix("http://testserver"))
        for username, password, link in found
    ]


def logs_in(username, password):
    client = browser()
    client.post("/account/login/", {"username": username, "password": password})
    return get_user(client).is_authenticated


def administrator():
    return browser(registered("Admin", is_staff=True, is_superuser=True))


def member_page(group, person):
    return f"/groups/{group.id}/members/{person.handle}/"


def test_pasted_names_become_accounts_that_log_in_from_their_cards(cm1, teacher):
    client, url = browser(teacher), f"/groups/{cm1.id}/pupils/"
    assert "Create 3 accounts" in client.post(url, {"names": "Léa\nLéa\n李明"}).text
    assert cm1.memberships.count() == 1
    cards = cards_on(client.post(url, {"names": "Léa\nLéa\n李明", "size": 1}, follow=True))
    assert len({username for username, _, _ in cards}) == 3
    assert all(logs_in(username, password) for username, password, _ in cards)
    assert not logs_in(cards[0][0], cards[1][1])
    leas = User.objects.filter(display_name="Léa")
    assert len({lea.avatar for lea in leas}) == 2
    assert {lea.email for lea in leas} == {""}


def test_sending_the_list_twice_makes_the_class_once(cm1, teacher):
    client, answers = browser(teacher), {"names": "Léa\nSam", "size": 1}
    client.post(f"/groups/{cm1.id}/pupils/", answers)
    again = client.post(f"/groups/{cm1.id}/pupils/", answers)
    assert "Already in the group" in again.text
    assert cm1.memberships.count() == 3


def test_a_cards_password_survives_a_phones_keyboard(pupils):
    typed = card_password(pupils[0].card_salt).replace("-", " ").capitalize() + " "
    assert logs_in(pupils[0].username.replace("ines", "Inès "), typed)


def test_spelling_a_username_another_way_earns_no_more_guesses(pupils):
    number = pupils[0].username.removeprefix("ines")
    for stem in ("inès", "inés", "ïnes", "ines ", "i-nes"):
        logs_in(stem + number, "guess")
    assert not logs_in(pupils[0].username, card_password(pupils[0].card_salt))


def test_only_the_leader_renames_a_pupil(cm1, teacher, pupils):
    browser(teacher).post(member_page(cm1, pupils[0]), {"name": "Inès B."})
    browser(pupils[0]).post("/account/", {"display_name": "Malo est nul", "language": "fr"})
    pupils[0].refresh_from_db()
    assert (pupils[0].display_name, pupils[0].language) == ("Inès B.", "fr")


def test_a_cards_qr_code_logs_in_after_one_tap(cm1, teacher, pupils):
    link = cards_on(browser(teacher).get(f"/groups/{cm1.id}/cards/"))[0][2]
    phone = browser()
    assert "Hello, Inès!" in phone.get(link).text
    assert not get_user(phone).is_authenticated
    phone.post(link)
    assert get_user(phone) == pupils[0]


def test_a_cards_qr_code_gets_round_a_lock_as_the_locks_page_says(cm1, teacher, pupils):
    username, _, link = cards_on(browser(teacher).get(f"/groups/{cm1.id}/cards/"))[0]
    phone, guess = browser(), {"username": username, "password": "guess"}
    pages = [phone.post("/account/login/", guess) for _ in range(5)]
    assert "no need to wait" in pages[-1].text
    phone.post(link)
    assert get_user(phone) == pupils[0]


def test_a_reset_ends_the_old_card_and_its_sessions(cm1, teacher, pupils):
    client, phone = browser(teacher), browser(pupils[0])
    username, old, link = cards_on(client.get(f"/groups/{cm1.id}/cards/"))[0]
    [(_, new, _)] = cards_on(client.post(member_page(cm1, pupils[0]), {"act": "card"}, follow=True))
    assert (logs_in(username, old), logs_in(username, new)) == (False, True)
    assert browser().post(link).status_code == 404
    assert not get_user(phone).is_authenticated


def test_a_pupil_who_chooses_a_password_has_no_card_any_more(cm1, teacher, pupils):
    old = card_password(pupils[0].card_salt)
    answers = {"current_password": old, "password": PASSWORD, "password_again": PASSWORD}
    browser(pupils[0]).post("/account/password/", answers)
    assert (logs_in(pupils[0].username, old), logs_in(pupils[0].username, PASSWORD)) == (
        False,
        True,
    )
    assert len(cards_on(browser(teacher).get(f"/groups/{cm1.id}/cards/"))) == 3


@pytest.mark.parametrize("answers", [{"act": "card"}, {"act": "erase"}, {"name": "Bébé"}])
def test_a_leader_has_no_hold_on_an_account_that_they_did_not_create(
    cm1, teacher, outsider, answers
):
    enter(cm1, outsider)
    assert browser(teacher).post(member_page(cm1, outsider), answers).status_code == 403
    assert logs_in("Victor", PASSWORD)


@pytest.mark.parametrize("own_password", [False, True])
def test_a_role_ends_all_that_a_pupils_leader_could_use(cm1, teacher, pupils, own_password):
    pupil, password = pupils[0], card_password(pupils[0].card_salt)
    link, by_card = cards_on(browser(teacher).get(f"/groups/{cm1.id}/cards/"))[0][2], browser(pupil)
    if own_password:
        change_password(pupil, PASSWORD)
    tapped = tablet(cm1, teacher, pupil)
    answers = {"username": pupil.username, "display_name": "Inès", "is_active": "on"}
    administrator().post(
        f"/admin/accounts/user/{pupil.pk}/change/", answers | {"role": "administrator"}
    )
    assert User.objects.get(pk=pupil.pk).is_superuser
    assert not any(get_user(client).is_authenticated for client in (by_card, tapped))
    assert (browser().post(link).status_code, logs_in(pupil.username, password)) == (404, False)
    assert "Tap your name first" in tap(tapped, pupil).text
    with pytest.raises(PermissionDenied):
        renew_login_card(cm1, teacher, pupil)


def test_leaders_rank_by_when_they_were_named(cm1, teacher, outsider):
    later = registered("Wanda")
    for person in (outsider, later):
        enter(cm1, person)
    actions.set_leader(cm1, teacher, later, leads=True)
    actions.set_leader(cm1, later, outsider, leads=True)
    assert (actions.outranks(cm1, later, outsider), actions.outranks(cm1, outsider, later)) == (
        True,
        False,
    )


def test_a_second_leader_sees_the_same_cards_and_cannot_turn_the_first_out(
    cm1, teacher, outsider, pupils
):
    enter(cm1, outsider)
    actions.set_leader(cm1, teacher, outsider, leads=True)
    assert not outsider.is_sheltered()
    hers, his = (cards_on(browser(p).get(f"/groups/{cm1.id}/cards/")) for p in (teacher, outsider))
    assert (his, len(his)) == (hers, 4)
    with pytest.raises(PermissionDenied):
        actions.remove_member(cm1, outsider, teacher)
    actions.leave_group(cm1, teacher)
    with pytest.raises(ValidationError, match="another leader"):
        actions.leave_group(cm1, outsider)


def test_the_administrator_can_keep_leaders_from_creating_accounts(cm1, teacher):
    SiteRules.objects.create(pupils_allowed=False)
    page = browser(teacher).post(f"/groups/{cm1.id}/pupils/", {"names": "Léa", "size": 1})
    assert "only an administrator" in page.text
    with pytest.raises(ValidationError):
        create_pupils(cm1, teacher, ["Léa"])


@pytest.mark.parametrize("button", ["new", "off"])
def test_an_old_code_lets_nobody_in(cm1, teacher, outsider, button):
    browser(teacher).post(f"/groups/{cm1.id}/code/", {button: ""})
    assert browser(outsider).post(f"/groups/join/{cm1.code}/").status_code == 404


def test_a_pupil_can_neither_leave_nor_found_nor_join_a_group(cm1, pupils, outsider):
    client, club = browser(pupils[0]), actions.create_group(outsider, "Club", closed=False)
    assert client.post(f"/groups/{cm1.id}/leave/").status_code == 403
    assert client.post("/groups/new/", {"name": "Mine", "closed": False}).status_code == 403
    assert "closed group" in client.post(f"/groups/join/{club.code}/").text
    assert list(Group.objects.visible_to(pupils[0])) == [cm1]


def test_a_removed_pupil_is_seen_by_nobody_until_the_next_class(cm1, teacher, pupils, outsider):
    browser(teacher).post(member_page(cm1, pupils[0]), {"act": "remove"})
    assert browser(pupils[0]).get(f"/groups/{cm1.id}/").status_code == 404
    for viewer in (teacher, outsider, pupils[1]):
        assert pupils[0] not in User.objects.visible_to(viewer)
    cm2 = actions.create_group(outsider, "CM2", closed=True)
    offer_pupils(cm2, teacher, pupils[:1], cm2.code)
    admit(cm2, outsider, [pupils[0].handle])
    assert pupils[0] in User.objects.visible_to(outsider)


@pytest.mark.parametrize(("ticked", "left"), [(False, 4), (True, 0)])
def test_deleting_a_group_publishes_nothing(cm1, teacher, pupils, outsider, ticked, left):
    answers = deletion_of_accounts(cm1, teacher) if ticked else {}
    table = finish(playing(*pupils[:2], public=True))
    browser(teacher).post(f"/groups/{cm1.id}/delete/", answers)
    assert not Group.objects.exists()
    assert User.objects.filter(is_pupil=True).count() == left
    assert browser(outsider).get(f"/tables/{table.id}/replay/").status_code == 404


def test_a_leader_sees_who_played_what_even_at_a_private_table(cm1, teacher, pupils):
    table = finish(playing(*pupils[:2]))
    client, url = browser(teacher), f"/groups/{cm1.id}/games/"
    assert table.id in client.get(url).text
    assert table.id in client.get(url, {"member": pupils[0].handle}).text
    assert table.id not in client.get(url, {"member": pupils[2].handle}).text


def test_the_spreadsheet_has_each_members_figures_and_keeps_names_as_text(cm1, teacher, pupils):
    User.objects.filter(pk=pupils[2].pk).update(display_name="=1+1")
    table = finish(playing(*pupils[:2]))
    rebuild()
    book = load_workbook(io.BytesIO(browser(teacher).get(f"/groups/{cm1.id}/stats.xlsx").content))
    rows = {row[0].value: row for row in book["SoCartes"].iter_rows()}
    for pupil, place in zip(pupils, table.result.official_places, strict=False):
        assert [cell.value for cell in rows[pupil.display_name][1:5]] == [
            pupil.username,
            1,
            place == 1,
            place,
        ]
    assert (rows["=1+1"][0].data_type, rows["=1+1"][2].value) == ("s", 0)
    assert book["SoCartes with bots"]["C2"].value == 0


def test_a_groups_collection_is_for_its_members_alone(cm1, pupils, outsider):
    Collection.objects.filter(key="nature-en").update(public=False)
    cm1.collections.add(Collection.objects.get(key="nature-en"))
    url = f"/collections/{Collection.objects.get(key='nature-en').pk}/"
    assert [browser(person).get(url).status_code for person in (pupils[0], outsider)] == [200, 404]


def test_an_editor_gives_a_collection_only_to_a_group_that_they_lead(cm1):
    editor = registered("Editor", is_staff=True)
    club = actions.create_group(editor, "Club", closed=False)
    for group in (cm1, club):
        answers = {"name": group.name, "language": "en", "groups": group.id}
        browser(editor).post("/admin/decks/collection/add/", answers)
    assert [[*each.groups.all()] for each in editor.collections.all()] == [[club]]


def test_an_administrator_names_a_leader_for_a_group_that_has_none(cm1, teacher, outsider):
    cm1.memberships.all().delete()
    rows = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-person": outsider.pk, "0-leads": "on"}
    answers = {"name": "CM1", "closed": "on"} | {f"memberships-{k}": v for k, v in rows.items()}
    client = administrator()
    pupil = User.objects.create(username="lea22", is_pupil=True)
    refused = answers | {"memberships-0-person": pupil.pk}
    assert "of their own" in client.post(f"/admin/accounts/group/{cm1.id}/change/", refused).text
    client.post(f"/admin/accounts/group/{cm1.id}/change/", answers)
    assert list(Group.objects.led_by(outsider)) == [cm1]
    client.post(f"/admin/accounts/group/{cm1.id}/delete/", {"post": "yes"})
    assert not Group.objects.exists()
