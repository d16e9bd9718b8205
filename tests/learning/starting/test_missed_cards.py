"""The table that a leader opens on the cards that a group misses most."""

import pytest
from django.utils import timezone

from accounts.tokens.actions import make_token
from games.decks.models import Card
from games.learning.grid.missed_cards import open_table_on
from games.tables.actions import attendance, next_games, seating
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.refusals import Forbidden, Refusal
from tests.accounts.groups.people import browser
from tests.learning.starting.test_deck_of_the_week import set_deck
from tests.socartes.lessons import cards_at, lesson
from tests.socartes.test_sizes import open_table
from tests.tables.helpers import finish, later, now, run_out

pytestmark = pytest.mark.usefixtures("decks")


@pytest.fixture
def on(teacher, cm1):
    def opened(collection, names, leader=teacher):
        keys = dict(Card.objects.filter(family__collection=collection).values_list("name", "key"))
        wanted = [keys.get(name, name) for name in names.split()]
        return now(open_table_on(leader, cm1, collection, wanted))

    return opened


def held(table):
    return {name for family in cards_at(table) for name in family}


@pytest.mark.parametrize(
    ("sizes", "missed", "left_out", "shape"),
    [
        ([10] * 9, "G8 G7 H9 gone", "gone", (5, 4)),
        ([10] * 9, "G1 G3 G5 G7 G9 G2 G4 A1", "G4", (5, 6)),
        ([10] * 12, "L1 K2 J3 I4 H5 G6 F7 E8 D9 C1 B2", "B2", (10, 3)),
        ([6, 6, 3, 6, 6, 2], "C1 F1 A1", "F1", (5, 3)),
        ([5, 5, 5, 5], "D5", "", (4, 4)),
    ],
)
def test_it_holds_as_many_as_a_short_game_can(on, sizes, missed, left_out, shape):
    table = on(lesson(*sizes), missed)
    assert set(missed.split()) - held(table) == set(left_out.split())
    assert (table.options["families"], table.options["family_size"]) == shape


def test_pupils_find_it_at_home_and_the_leader_has_no_seat(on, teacher, cm1, ines, lea):
    table = on(set_deck(cm1, 5, 5, 5, 5, asking="type"), "A1")
    assert (table.group, Setup.of(table).quiz, len(table.free_seats)) == (cm1, "type", 4)
    assert [f"/join/{table.code}/" in browser(p).get("/").text for p in (ines, lea)] == [
        True,
        False,
    ]
    assert table.code in browser(teacher).get(table.get_absolute_url()).text


def test_it_waits_ten_minutes_even_if_its_first_player_leaves(on, teacher, ines):
    table = later(on(lesson(3, 3, 3, 3), "A1"), minutes=9)
    seating.join(table.id, ines)
    attendance.leave(table.id, ines)
    table = later(table, minutes=9)
    assert (table.status, table.host) == ("waiting", teacher)
    assert later(table, minutes=2).status == "abandoned"


def test_a_second_tap_opens_another_only_once_someone_sits(on, ines):
    table = on(collection := lesson(3, 3, 3, 3), "A1")
    assert on(collection, "A1") == table
    seating.join(table.id, ines)
    assert on(collection, "A1") != table


def test_the_cards_stay_through_options_edits_a_match_and_a_rematch(on, cm1, teacher, ines):
    collection = lesson(*[12] * 4, public=False, owner=teacher)
    collection.groups.add(cm1)
    table, missed = on(collection, "A12 A7 B9"), {"A12", "A7", "B9"}
    seating.join(table.id, ines)
    open_table(
        ines, f"/tables/{table.id}/options/", people=1, bots=1, match_length=2, family_size=3
    )
    Card.objects.filter(name="A1").delete()
    seating.say_ready(table.id, ines, now(table).terms)
    played = [now(table)]
    for _game in range(2):
        played[-1].seats.exclude(user=None).update(replaced=True)
        Table.objects.filter(pk=played[-1].pk).update(deadline=timezone.now())
        over = finish(played[-1])
        if over.is_last_game:
            played.append(next_games.play_again(over.id, ines))
        else:
            played.append(run_out(over).rematch)
    assert [(missed <= held(each), Setup.of(each).quiz) for each in played] == [(True, "pick")] * 3
    assert held(played[0]) != held(played[2])


def test_no_page_and_no_program_gets_a_key(on, teacher, ines):
    table = on(lesson(6, 6, 6, 6), "A1 B2")
    seating.join(table.id, ines)
    client, url = browser(ines), table.get_absolute_url()
    pages = [client.get(address) for address in ("/", url, url + "options/")]
    bearer = {"Authorization": f"Bearer {make_token(teacher, 'A program')}"}
    pages += [
        browser().get(f"/api/v1/tables/{table.id}{end}", headers=bearer) for end in ("", "/cards")
    ]
    assert [page.status_code for page in pages] == [200] * 5
    assert len(keys := table.choices["wanted"]) == 2
    assert not [key for key in keys for page in pages if key in page.text]


def test_it_is_refused_with_the_reason(on, teacher, ines):
    with pytest.raises(Forbidden, match="Only a group’s leader"):
        on(lesson(3, 3, 3, 3), "A1", leader=ines)
    with pytest.raises(Refusal, match="at least 4 complete families, and “A lesson” offers 3"):
        on(lesson(3, 3, 3, 2), "A1")
    with pytest.raises(Refusal, match="None of these cards"):
        on(lesson(3, 3, 3, 3, 2), "E1")
    assert not Table.objects.exists()
