"""What one person may do only so often, or hold only so many of."""

import re
from pathlib import Path

import pytest
from django.test import Client
from django.utils import translation

from accounts import limits
from accounts.groups.actions import create_group
from accounts.groups.devices import link_token
from accounts.groups.pupils import create_pupils
from accounts.limits import SPARE_GUESSES, Limit
from accounts.models import User
from games.decks.models import Collection
from games.tables.models import Table
from tests.accounts.groups.people import PASSWORD, browser, registered
from tests.api.calls import Caller, refusal
from tests.tables.helpers import waiting
from tests.tournaments import running

LIMITS = [limit for limit in vars(limits).values() if isinstance(limit, Limit)]


@pytest.fixture
def allow_two(settings):
    return lambda figure: setattr(settings, "LIMIT_FACTOR", 1.5 / figure)


def visitor(number=0):
    client = Client()
    client.cookies["tablee_csrf"] = "z" * number + "x" * (32 - number)  # the tests' alphabet
    return client


def third_is_refused(attempt, words):
    *allowed, refused = (attempt() for _ in range(3))
    assert 429 not in [response.status_code for response in allowed]
    assert (refused.status_code, words in refused.text) == (429, True)
    assert int(refused["Retry-After"]) > 0


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit.name)
def test_each_limit_says_its_figure_in_both_languages(limit):
    english = str(limit.reached(77, wait=90))
    with translation.override("fr"):
        french = str(limit.reached(77, wait=90))
    assert re.search(r"77.*limit\b|limit\b.*77", english)
    assert re.search("77.*limite|limite.*77", french)
    assert english.endswith("Try again in 2 minutes.")


def test_the_manual_states_each_limit():
    rows = (Path(__file__).parents[3] / "docs/safety.md").read_text("utf-8").splitlines()
    for limit in LIMITS:
        cells = "".join(f"| {n:,} " if n else "| " for n in (limit.each, limit.address))
        assert any(f"{cells}|" in row for row in rows), limit.name


@pytest.mark.parametrize("path", ["/join/", "/groups/join/", "/tournaments/join/"])
def test_wrong_codes_are_limited(db, allow_two, path):
    allow_two(limits.WRONG_CODES.each)
    client = visitor()
    third_is_refused(lambda: client.get(f"{path}BBBBB/"), "Too many wrong codes")


def test_right_codes_cost_nothing_but_tell_nothing_past_the_limit(lea, allow_two):
    allow_two(limits.WRONG_CODES.each)
    client, right = visitor(), f"/join/{waiting(lea, people=2).code}/"
    tries = [right, right, right, "/join/BBBBB/", "/join/BBBBB/", right]
    assert [client.get(url).status_code for url in tries] == [200, 200, 200, 404, 404, 429]
    assert visitor(1).get(right).status_code == 200


def test_a_guesser_who_drops_cookies_is_stopped_but_locks_out_nobody_logged_in(lea, sam, allow_two):
    allow_two(limits.WRONG_CODES.address)
    right = f"/join/{waiting(lea, people=2).code}/"
    third_is_refused(lambda: Client().get("/join/BBBBB/"), "Too many wrong codes")
    assert Client().get(right).status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.9").get(right).status_code == 200
    assert browser(sam).get(right).status_code == 200


def test_someone_logged_in_there_has_only_a_few_guesses(lea):
    for _ in range(3):
        Client().get("/join/BBBBB/")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("games.tables.views.joining.WRONG_CODES", Limit("codes", 30, 3, 600, ""))
        client = browser(lea)
        statuses = [client.get("/join/BBBBB/").status_code for _ in range(SPARE_GUESSES + 1)]
    assert statuses == [404] * SPARE_GUESSES + [429]


@pytest.mark.parametrize("path", ["/account/login/", "/admin/login/", "/account/team/"])
def test_wrong_passwords_are_limited_across_accounts(db, allow_two, path):
    allow_two(limits.WRONG_PASSWORDS.each)
    client = browser(registered("Flo")) if "team" in path else visitor()
    names = iter("abc")
    third_is_refused(
        lambda: client.post(path, {"username": next(names), "password": "no"}),
        "Too many wrong passwords",
    )


def test_new_guests_and_accounts_are_limited_together(decks, allow_two):
    allow_two(limits.NEWCOMERS.address)
    third_is_refused(
        lambda: Client().post("/play/soft-poker/", {"nickname": "Léa"}), "Too many new guests"
    )
    account = {"username": "flo", "password": PASSWORD, "password_again": PASSWORD}
    assert Client().post("/account/register/", account).status_code == 429
    assert User.objects.count() == 2


def test_open_tables_are_limited_on_pages_and_in_the_api(decks, allow_two):
    allow_two(limits.OPEN_TABLES.each)
    program = Caller("Flo")
    client = browser(program.person)
    third_is_refused(program.set_table, "You are at 2 open tables")
    assert refusal(program.set_table()) == (429, "too_many")
    assert client.post("/play/soft-poker/").status_code == 429
    other = waiting(registered("Gus"), people=2)
    assert client.post(f"/join/{other.code}/").status_code == 429
    assert Table.objects.count() == 3
    program.post(f"{Table.objects.exclude(pk=other.pk).first().id}/leave")
    assert program.set_table().status_code == 201


def test_live_tournaments_are_limited(lea, allow_two):
    allow_two(limits.LIVE_TOURNAMENTS.each)
    running.set_up(lea), running.set_up(lea)
    with pytest.raises(limits.LimitReached, match="organising 2 tournaments"):
        running.set_up(lea)


def test_mails_are_limited(db, allow_two, settings):
    allow_two(limits.RESET_MAILS.each)
    settings.SENDS_EMAIL, client = True, visitor()
    third_is_refused(
        lambda: client.post("/account/forgotten/", {"email": "a@example.org"}), "Too many mails"
    )


def test_pdfs_and_downloads_are_limited(lea, allow_two):
    client, deck = browser(lea), Collection.objects.get(key="nature-en")
    order = {"families": deck.families.first().pk, "jokers": 0}
    order |= dict.fromkeys(("by_clue", "companions", "backs"), False)
    allow_two(limits.PRINTS.each)
    third_is_refused(lambda: client.post(f"/collections/{deck.pk}/print/", order), "Too many PDFs")
    allow_two(limits.EXPORTS.each)
    third_is_refused(lambda: client.get("/account/data/"), "Too many downloads")


def test_pupils_invitations_and_shared_devices_are_limited(decks, allow_two):
    leader = registered("Durand")
    group, client = create_group(leader, "CM1", closed=True), browser(leader)
    table = waiting(*create_pupils(group, leader, ["Inès"]), people=2)
    allow_two(limits.PUPILS.each)
    sizes = iter((2, 3, 4))
    third_is_refused(
        lambda: client.post(f"/groups/{group.id}/pupils/", {"names": "Tom", "size": next(sizes)}),
        "Too many new pupils",
    )
    allow_two(limits.INVITATIONS.each)
    third_is_refused(lambda: client.post(f"/tables/{table.id}/invite/"), "Too many invitations")
    assert Client().post(f"/account/device/{link_token(group, leader)}/").status_code == 429


def test_a_class_of_thirty_at_one_address_mistypes_and_still_gets_in(db):
    group = create_group(registered("Durand"), "Club", closed=False)
    for number in range(30):
        pupil = visitor(number)
        assert pupil.get("/groups/join/BBBBBBB/").status_code == 404
        assert pupil.post(f"/groups/join/{group.code}/", {"nickname": "Léa"}).status_code == 302
    assert group.memberships.count() == 31


def test_what_an_address_shares_leaves_room_for_a_class_that_each_uses_a_third_of_their_own():
    shared = [limit for limit in LIMITS if limit.address and limit is not limits.PUPILS]
    tight = [limit.name for limit in shared if limit.address < 30 * limit.each / 3]
    assert tight == ["api"]  # where an address counts only callers with no valid token
