"""A session that was left open gives no way into pupils' accounts."""

import re
from datetime import timedelta

import pytest

from accounts.groups import actions
from accounts.models import Device, JoinRequest, Membership, User
from accounts.reauthentication import AUTHENTICATED_AT
from tests.accounts.groups.people import PASSWORD, browser, enter
from tests.accounts.groups.test_leading import administrator, cards_on, member_page

QUESTION = "Your password, please"


def aged(client, **age):
    session = client.session
    session[AUTHENTICATED_AT] -= timedelta(**age).total_seconds()
    session.save()
    return client


def answer(page, password=PASSWORD):
    fields = {"current_password": [password]}
    form = page.text.split("<main")[1].split("</main>")[0]
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form):
        fields.setdefault(name, []).append(value)
    return page.client.post(page.wsgi_request.get_full_path(), fields, follow=True)


def test_the_cards_ask_for_the_password_after_twelve_hours(cm1, teacher, pupils):
    client, url = aged(browser(teacher), hours=11, minutes=50), f"/groups/{cm1.id}/cards/"
    cards = cards_on(client.get(url))
    page = aged(client, minutes=11).get(url, {"only": pupils[0].handle})
    assert (len(cards), cards_on(page)) == (4, [])
    refused = answer(page, "wrong")
    assert ("not your password" in refused.text, cards_on(refused)) == (True, [])
    assert cards_on(answer(refused)) == cards[:1]
    answer(page)  # from a second tab, which must not be taken for "reset them all"
    assert cards_on(client.get(url)) == cards


def test_a_session_from_an_earlier_release_is_asked(cm1, teacher):
    client = browser(teacher)
    session = client.session
    del session[AUTHENTICATED_AT]
    session.save()
    assert QUESTION in client.get(f"/groups/{cm1.id}/cards/").text


def test_no_other_way_to_a_pupils_account_is_open_either(cm1, teacher, pupils, outsider):
    enter(cm1, outsider)
    cm2, base = actions.create_group(teacher, "CM2", closed=True), f"/groups/{cm1.id}"
    client, admin = aged(browser(teacher), hours=13), aged(administrator(), hours=13)

    def stored():
        people = User.objects.order_by("pk").values_list("password", "is_erased")
        return [
            list(people),
            *(list(m.objects.values()) for m in (Membership, Device, JoinRequest)),
        ]

    before, new = stored(), dict.fromkeys(["password1", "password2"], PASSWORD)
    for page in (
        client.post(f"{base}/cards/"),
        client.get(f"{base}/devices/"),
        client.post(f"{base}/devices/", {"this_one": ""}),
        client.post(f"{base}/delete/", {"with_accounts": "on"}),
        client.post(member_page(cm1, pupils[0]), {"act": "card"}),
        client.post(member_page(cm1, pupils[0]), {"act": "erase"}),
        client.post(member_page(cm1, outsider), {"act": "promote"}),
        client.post("/groups/pupils/", {"people": pupils[0].handle, "code": cm2.code, "move": ""}),
        admin.post(f"/admin/accounts/user/{pupils[0].pk}/password/", new),
    ):
        assert QUESTION in page.text
    assert stored() == before


def test_what_was_asked_for_is_done_once_the_password_is_given(teacher, pupils):
    ticked = {"people": [pupil.handle for pupil in pupils[:2]], "erase": ""}
    page = aged(browser(teacher), hours=13).post("/groups/pupils/", ticked)
    assert "2 accounts are deleted" in answer(page).text


@pytest.mark.parametrize(("guesses", "opens"), [(4, True), (5, False)])
def test_guesses_count_as_failed_logins(cm1, teacher, pupils, guesses, opens):
    page = aged(browser(teacher), hours=13).get(f"/groups/{cm1.id}/cards/")
    for _ in range(guesses):
        answer(page, "guess")
    assert bool(cards_on(answer(page))) == opens
