import pytest

from accounts.actions import erase
from games.tables.actions import attendance, seating, sharing
from games.tables.models import Table
from games.tables.people import players_at
from games.tables.refusals import Refusal
from tests.groups.people import browser, registered
from tests.tables.setting import finish, now, playing, terms, usual_answers, waiting


@pytest.fixture
def ana(decks):
    return registered("Ana")


@pytest.fixture
def bob(decks):
    return registered("Bob")


def test_only_someone_with_an_account_sets_a_rated_table(ana, lea):
    for person in (lea, ana):
        browser(person).post("/new/socartes/", usual_answers() | {"rated": True})
    assert {table.host: table.rated for table in Table.objects.all()} == {lea: False, ana: True}


def test_a_rated_table_takes_no_bot_no_guest_and_no_second_seat_on_a_device(ana, bob, lea):
    page = browser(ana).post("/new/socartes/", usual_answers() | {"rated": True, "bots": 1})
    assert "A rated game has no bots." in page.text
    assert not Table.objects.exists()
    table = waiting(ana, people=2, rated=True)
    for attempt in (
        lambda: seating.seat_bot(table.id, ana, 1),
        lambda: seating.join(table.id, lea),
        lambda: seating.join(table.id, bob, [lea]),
        lambda: sharing.seat_beside(table.id, ana, bob),
    ):
        with pytest.raises(Refusal, match="rated"):
            attempt()


def test_a_table_with_a_guest_cannot_become_rated(ana, lea):
    table = waiting(ana, lea)
    with pytest.raises(Refusal, match="Léa is a guest"):
        seating.change_terms(table.id, ana, terms(rated=True))
    assert now(table).seat_of(lea)


@pytest.mark.parametrize("rated", [True, False])
def test_leaving_a_rated_game_counts_as_last_even_after_coming_back(ana, bob, rated):
    table = playing(ana, bob, rated=rated)
    winner = table.seating[finish(table).result.places.index(1)].user
    table = playing(ana, bob, rated=rated)  # the same deal, played the same way
    attendance.leave(table.id, winner)
    attendance.take_seat_back(table.id, winner)
    result, seat = finish(table).result, table.seat_of(winner).number
    assert (result.places[seat], result.official_places[seat]) == (1, 2 if rated else 1)
    assert ("You win!" in browser(winner).get(table.get_absolute_url()).text) != rated


def test_a_rated_game_cannot_be_paused(ana, bob):
    with pytest.raises(Refusal, match="rated"):
        attendance.pause(playing(ana, bob, rated=True).id, ana, True)


def test_someone_erased_leaves_their_tables_and_the_games_go_on(ana, bob):
    under_way, coming = playing(ana, bob, rated=True), waiting(ana, bob)
    erase(ana)
    assert (now(coming).host, len(now(coming).free_seats)) == (bob, 1)
    assert finish(under_way).result.official_places == [2, 1]
    assert [player.name for player in players_at(now(under_way))] == ["Someone", "Bob"]
