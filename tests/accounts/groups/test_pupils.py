"""Whose pupils are whose, and what becomes of them at the year's end."""

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actions import ban, erase
from accounts.groups import actions, joining, moving
from accounts.groups.login_cards import card_password
from accounts.groups.pupils import create_pupils, erase_pupils
from accounts.models import Group, JoinRequest, Membership, User
from games.tables.actions import seating
from tests.accounts.groups.people import (
    PASSWORD,
    browser,
    deletion_of_accounts,
    enter,
    registered,
    tablet,
)
from tests.accounts.groups.test_leading import administrator, cards_on, logs_in, member_page
from tests.tables.helpers import finish, now, terms, waiting

PAGE = "/groups/pupils/"


def handles(people):
    return [person.handle for person in people]


def looked_after_by(leader):
    return set(User.objects.pupils_of(leader))


def groups_of(person):
    return [group.name for group in Group.objects.filter(memberships__person=person)]


def make_leader(group, person):
    enter(group, person)
    actions.set_leader(group, group.leaders().first(), person, leads=True)
    return person


def in_the_panel(client, group, adding=None, leads=False, dropping=None):
    rows = [
        {"id": m.pk, "person": m.person_id, "leads": m.leads, "DELETE": m.person == dropping}
        for m in group.memberships.all()
    ]
    known = len(rows)
    rows += [{"person": adding.pk, "leads": leads}] if adding else []
    fields = {f"{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}
    fields |= {"TOTAL_FORMS": len(rows), "INITIAL_FORMS": known}
    answers = {"name": group.name, "closed": group.closed}
    answers |= {f"memberships-{name}": value for name, value in fields.items()}
    assert client.post(f"/admin/accounts/group/{group.id}/change/", answers).status_code == 302


@pytest.fixture
def colleague(cm1):
    return make_leader(cm1, registered("Martin"))


@pytest.fixture
def cm2(outsider):
    return actions.create_group(outsider, "CM2", closed=True)


def test_a_leader_with_no_group_left_still_finds_and_deletes_their_pupils(cm1, teacher, pupils):
    actions.remove_member(cm1, teacher, pupils[0])
    ban(pupils[1])
    actions.delete_group(cm1, teacher)
    client = browser(teacher)
    assert PAGE in client.get("/groups/").text
    assert all(pupil.username in client.get(PAGE).text for pupil in pupils)
    client.post(PAGE, {"people": handles(pupils[:2]), "erase": ""})
    assert set(User.objects.filter(is_erased=True)) == set(pupils[:2])


def test_deleting_a_class_covers_its_removed_pupils_and_no_other_classs(cm1, teacher, pupils):
    ce2, old = (actions.create_group(teacher, name, closed=True) for name in ("CE2", "Old"))
    [other], [kept] = (create_pupils(group, teacher, ["Hugo"]) for group in (ce2, old))
    actions.delete_group(old, teacher)
    for group, pupil in ((cm1, pupils[0]), (cm1, pupils[1]), (ce2, other)):
        actions.remove_member(group, teacher, pupil)
    assert "these 4 pupils" in browser(teacher).get(f"/groups/{cm1.id}/delete/").text
    browser(teacher).post(f"/groups/{cm1.id}/delete/", deletion_of_accounts(cm1, teacher))
    assert set(User.objects.filter(is_pupil=True)) == {other, kept}


def test_pupils_removed_by_an_earlier_release_go_only_with_a_class_that_was_theirs(teacher):
    def offered_with(group):
        page = browser(teacher).get(f"/groups/{group.id}/delete/")
        return [pupil.display_name for pupil in page.context["pupils"]]

    cm1 = actions.create_group(teacher, "CM1", closed=True)
    create_pupils(cm1, teacher, ["Inès"])
    club = actions.create_group(teacher, "Club", closed=True)
    played, _unknown = create_pupils(club, teacher, ["Malo", "Noé"])
    finish(seating.set_table(played, "socartes", terms(1, bots=["easy"])))
    Membership.objects.filter(leads=False).delete()
    trial = actions.create_group(teacher, "Trial", closed=True)
    assert [offered_with(group) for group in (cm1, club, trial)] == [["Inès"], ["Malo"], []]
    browser(teacher).post(f"/groups/{club.id}/delete/", deletion_of_accounts(club, teacher))
    assert {pupil.display_name for pupil in looked_after_by(teacher)} == {"Inès", "Noé"}


def test_deleting_a_class_spares_a_pupil_whom_its_page_did_not_name(cm1, teacher, pupils):
    form = deletion_of_accounts(cm1, teacher)
    newcomers = create_pupils(cm1, teacher, ["Hugo"])
    browser(teacher).post(f"/groups/{cm1.id}/delete/", form)
    assert list(User.objects.filter(is_pupil=True)) == newcomers


def test_deleting_a_club_spares_a_pupil_who_still_has_a_class(teacher):
    cm1, club = (actions.create_group(teacher, name, closed=False) for name in ("CM1", "Club"))
    [pupil] = create_pupils(cm1, teacher, ["Inès"])
    enter(club, pupil)
    browser(teacher).post(f"/groups/{club.id}/delete/", deletion_of_accounts(club, teacher))
    assert groups_of(pupil) == ["CM1"]


@pytest.mark.parametrize("closed", [False, True])
def test_a_removed_pupil_neither_joins_nor_shows_at_a_strangers_door(
    cm1, teacher, pupils, outsider, closed
):
    actions.remove_member(cm1, teacher, pupils[0])
    club = actions.create_group(outsider, "Club", closed=closed)
    assert "cannot join this one" in browser(pupils[0]).post(f"/groups/join/{club.code}/").text
    assert (groups_of(pupils[0]), JoinRequest.objects.count()) == ([], 0)


def test_moved_pupils_keep_their_cards_and_leave_the_old_classs_tables_and_tablets(
    cm1, teacher, pupils
):
    cm2 = actions.create_group(teacher, "CM2", closed=True)
    tapped, table = tablet(cm1, teacher, pupils[0]), waiting(pupils[2], pupils[1], people=3)
    printed = cards_on(browser(teacher).get(f"/groups/{cm1.id}/cards/"))
    actions.remove_member(cm1, teacher, pupils[3])
    ticked = handles([*pupils[:2], pupils[3]])
    for _ in range(2):
        browser(teacher).post(PAGE, {"people": ticked, "group": cm2.id, "move": ""})
    assert [groups_of(pupil) for pupil in pupils] == [["CM2"], ["CM2"], ["CM1"], ["CM2"]]
    assert cards_on(browser(teacher).get(f"/groups/{cm2.id}/cards/")) == printed[:3]
    assert logs_in(*printed[0][:2])
    assert (get_user(tapped).is_authenticated, now(table).seat_of(pupils[1])) == (False, None)


@pytest.mark.parametrize(
    ("answers", "message"),
    [({}, "one of the two"), ({"code": "BBBBBBB"}, "No group has"), ({"group": "x"}, "valid")],
)
def test_a_move_to_nowhere_says_why_and_keeps_the_ticks(teacher, pupils, answers, message):
    page = browser(teacher).post(PAGE, {"people": pupils[0].handle, "move": ""} | answers)
    assert message in page.text
    assert f'value="{pupils[0].handle}" checked' in page.text


def test_a_move_into_a_full_group_moves_nobody(cm1, teacher, pupils, monkeypatch):
    cm2 = actions.create_group(teacher, "CM2", closed=True)
    monkeypatch.setattr(actions, "MAX_MEMBERS", 3)
    with pytest.raises(ValidationError, match="3 people at most"):
        moving.move_pupils(cm2, teacher, pupils)
    assert cm1.memberships.count() == 5


def test_a_colleague_gets_pupils_only_by_accepting_them(cm1, cm2, teacher, outsider, pupils):
    hers, his = browser(teacher), browser(outsider)
    hers.post(PAGE, {"people": handles(pupils[:2]), "code": f" {cm2.code.lower()}", "move": ""})
    assert "2 pupils are offered to “CM2”" in hers.get(PAGE).text
    assert "Durand (Durand) offers you 2 pupils" in his.get(cm2.get_absolute_url()).text
    assert (groups_of(pupils[0]), looked_after_by(outsider)) == (["CM1"], set())

    his.post(f"/groups/{cm2.id}/requests/", {"admit": " ".join(handles(pupils))})
    assert [groups_of(pupil) for pupil in pupils] == [["CM2"], ["CM2"], ["CM1"], ["CM1"]]
    assert (looked_after_by(outsider), looked_after_by(teacher)) == ({*pupils[:2]}, {*pupils[2:]})
    assert logs_in(pupils[0].username, card_password(pupils[0].card_salt))


@pytest.mark.parametrize("end", ["declined", "withdrawn", "moved", "banned", "erased", "ousted"])
def test_an_offer_that_has_ended_cannot_be_accepted(cm1, cm2, teacher, outsider, colleague, end):
    theirs = create_pupils(cm1, colleague, ["Hugo"])
    moving.offer_pupils(cm2, colleague, theirs, cm2.code)
    {
        "declined": lambda: joining.decline(cm2, outsider, handles(theirs)),
        "withdrawn": lambda: browser(colleague).post(PAGE, {"withdraw": cm2.id}),
        "moved": lambda: moving.move_pupils(cm1, colleague, theirs),
        "banned": lambda: ban(colleague),
        "erased": lambda: erase(colleague),
        "ousted": lambda: actions.remove_member(cm1, teacher, colleague),
    }[end]()
    joining.admit(cm2, outsider, handles(theirs))
    assert (groups_of(theirs[0]), joining.offered(cm2)) == (["CM1"], {})


def test_a_co_leader_resets_renames_removes_takes_back_and_deletes(cm1, pupils, colleague):
    client, old = browser(colleague), card_password(pupils[0].card_salt)
    for answers in ({"act": "card"}, {"name": "Inès B."}, {"act": "remove"}):
        client.post(member_page(cm1, pupils[0]), answers)
    assert (logs_in(pupils[0].username, old), groups_of(pupils[0])) == (False, [])
    client.post(PAGE, {"people": pupils[0].handle, "group": cm1.id, "move": ""})
    assert "Inès B." in client.get(cm1.get_absolute_url()).text
    client.post(member_page(cm1, pupils[1]), {"act": "erase"})
    assert User.objects.get(pk=pupils[1].pk).is_erased


def test_a_co_leader_takes_no_pupil_away_from_their_leader(cm1, cm2, teacher, pupils, colleague):
    his, hers = (actions.create_group(one, "Next", closed=False) for one in (colleague, teacher))
    make_leader(his, teacher)  # whom he could turn out afterwards
    for where in ({"group": his.id}, {"code": cm2.code}):
        page = browser(colleague).post(PAGE, {"people": handles(pupils), "move": ""} | where)
        assert "is in the care of Durand" in page.text
    actions.remove_member(cm1, colleague, pupils[0])
    actions.join_group(his, User.objects.get(pk=pupils[0].pk), his.code)
    joining.admit(his, colleague, handles(pupils))
    assert his.memberships.count() == 2
    moving.move_pupils(hers, make_leader(hers, colleague), pupils)
    assert looked_after_by(teacher) == set(pupils)


def test_a_former_co_leader_keeps_no_pupil_of_the_class(cm1, teacher, pupils, colleague):
    made = create_pupils(cm1, colleague, ["Hugo", "Lina"])
    actions.remove_member(cm1, colleague, made[0])
    actions.remove_member(cm1, teacher, colleague)
    assert (looked_after_by(colleague), looked_after_by(teacher)) == (set(), {*pupils, *made})


def test_turning_a_leader_out_of_a_club_takes_none_of_their_class(teacher, outsider):
    [pupil] = create_pupils(actions.create_group(teacher, "CM1", False), teacher, ["Inès"])
    club = actions.create_group(outsider, "Club", closed=False)
    make_leader(club, teacher)
    actions.join_group(club, pupil, club.code)
    joining.admit(club, teacher, [pupil.handle])
    assert groups_of(pupil) == ["CM1", "Club"]
    actions.remove_member(club, outsider, teacher)
    assert (looked_after_by(teacher), looked_after_by(outsider)) == ({pupil}, set())


def test_a_stranger_whose_group_a_pupil_once_joined_by_code_gains_nothing(
    cm1, cm2, teacher, outsider, pupils
):
    pupils[0].memberships.update(group=cm2)  # as an earlier release allowed
    assert cards_on(browser(outsider).get(f"/groups/{cm2.id}/cards/")) == []
    assert "In someone else’s group" in browser(teacher).get(PAGE).text
    actions.remove_member(cm2, outsider, pupils[0])
    with pytest.raises(PermissionDenied):
        erase_pupils(outsider, pupils[:1])
    with pytest.raises(PermissionDenied):
        moving.move_pupils(cm2, outsider, pupils[:1])


@pytest.mark.parametrize("former", ["stays", "erased", "dropped"])
def test_a_leader_named_by_an_administrator_looks_after_the_class(
    cm1, teacher, outsider, pupils, former
):
    client = administrator()
    actions.remove_member(cm1, teacher, pupils[0])
    if former == "erased":
        erase(teacher)
    elif former == "dropped":
        in_the_panel(client, cm1, dropping=teacher)
    in_the_panel(client, cm1, adding=outsider, leads=True)
    assert looked_after_by(outsider) == set(pupils)
    assert looked_after_by(teacher) == (set(pupils) if former == "stays" else set())
    assert len(cards_on(browser(outsider).get(f"/groups/{cm1.id}/cards/"))) == 3


def test_an_administrator_gives_a_pupil_with_no_group_to_a_class(cm1, cm2, teacher, outsider):
    [pupil] = create_pupils(cm1, teacher, ["Inès"])
    actions.remove_member(cm1, teacher, pupil)
    in_the_panel(administrator(), cm2, adding=pupil)
    assert (looked_after_by(outsider), looked_after_by(teacher)) == ({pupil}, set())


@pytest.mark.parametrize("erased_too", [False, True])
def test_a_leader_who_deletes_their_account_must_say_what_becomes_of_their_pupils(
    teacher, pupils, colleague, erased_too
):
    ce2 = actions.create_group(teacher, "CE2", closed=True)
    alone = create_pupils(ce2, teacher, ["Hugo", "Lina"])
    actions.remove_member(ce2, teacher, alone[0])
    client, answers = browser(teacher), {"current_password": PASSWORD}
    page = client.post("/account/delete/", answers).text
    assert all(words in page for words in ("Choose what becomes", "2 pupils have no", "4 pupils,"))
    client.post("/account/delete/", {"current_password": "wrong", "erase_pupils": True})
    assert not User.objects.filter(is_erased=True).exists()
    client.post("/account/delete/", answers | {"erase_pupils": erased_too})
    assert set(User.objects.filter(is_erased=True)) == {teacher, *alone * erased_too}
    assert looked_after_by(colleague) == set(pupils)


def test_a_stranger_whose_code_a_pupil_once_typed_does_not_inherit_them(
    cm1, teacher, pupils, outsider
):
    club = actions.create_group(outsider, "Club", closed=False)
    actions.remove_member(cm1, teacher, pupils[0])
    for pupil in pupils[:2]:
        club.memberships.create(person=pupil)  # as an earlier release let them
    erase(teacher)
    assert looked_after_by(outsider) == set()
    in_the_panel(administrator(), club, adding=registered("Martin"), leads=True)
    assert pupils[0] in looked_after_by(outsider)


def test_a_card_does_not_delete_its_account(pupils):
    client, card = browser(pupils[0]), {"current_password": card_password(pupils[0].card_salt)}
    assert "/account/delete/" not in client.get("/account/").text
    assert "ask your group’s leader" in client.post("/account/delete/", card).text
    assert not User.objects.get(pk=pupils[0].pk).is_erased
