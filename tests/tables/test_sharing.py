"""Several seats on one device."""

import pytest

from accounts.models import SiteRules, User
from games.tables.actions import attendance, interludes, next_games, seating, sharing
from games.tables.actions.playing import play
from games.tables.game_app import Setup
from games.tables.models import Status
from games.tables.pages.screen import Screen
from games.tables.refusals import Refusal
from tests.accounts.groups.people import browser, registered
from tests.live.people import hand_in, moves_in
from tests.rules.dealing import pack_with
from tests.tables.helpers import HANDS, ask, dealing, finish, later, now, showdown, waiting


@pytest.fixture
def shared(lea):
    """Léa, and Papa on her device."""
    table = waiting(lea, people=2)
    browser(lea).post(f"/tables/{table.id}/share/", {"nickname": "Papa"})
    with dealing(pack_with(HANDS, "D3")):
        seating.say_ready(table.id, lea, terms=0)
    return now(table)


def screen(table, viewer):
    return Screen(now(table), viewer, "http://testserver").page().render()


def test_one_ready_starts_the_game_under_the_cover(shared, lea):
    page = screen(shared, lea)
    assert 'id="uncover"' in page
    assert not moves_in(page)
    assert not hand_in(page)


def test_the_device_goes_round_and_never_holds_two_hands(shared, lea):
    papa = shared.seating[1].user
    sharing.show_cards(shared.id, lea, 0)
    assert {move["card"][0] for move in moves_in(screen(shared, lea))} == set("ABC")
    ask(shared, lea, "A4", 1)
    still_leas = screen(shared, lea)  # she must see what she drew
    assert ('id="cover"' in still_leas, moves_in(still_leas)) == (True, [])
    assert hand_in(still_leas) == {*HANDS[0].split(), "D3"}
    sharing.show_cards(shared.id, lea, None)
    assert not hand_in(screen(shared, lea))
    sharing.show_cards(shared.id, lea, 1)
    assert moves_in(screen(shared, lea)) == moves_in(screen(shared, papa))
    assert hand_in(screen(shared, lea)) == set(HANDS[1].split())
    assert ask(shared, lea, "A1", 0).log.last().entry["seat"] == 1


def test_only_the_seat_to_move_is_uncovered_and_only_on_its_device(lea, sam):
    table = waiting(sam, lea, people=3)
    sharing.seat_guest_beside(table.id, lea, "Papa", "")
    for person in (lea, sam):
        seating.say_ready(table.id, person, terms=0)
    for number in (0, 2):
        with pytest.raises(Refusal):
            sharing.show_cards(table.id, lea, number)
    with pytest.raises(Refusal, match="not your turn"):
        play(table.id, lea, now(table).version, {"type": "pass"})


def test_a_move_sent_again_is_not_played_for_the_next_seat(shared, lea):
    answers = {"version": shared.version, "move": '{"type": "ask", "card": "A4", "target": 1}'}
    receipts = [browser(lea).post(f"/tables/{shared.id}/move/", answers).text for _ in range(2)]
    assert (receipts[0], now(shared).version) == (receipts[1], shared.version + 1)


def test_a_showdown_is_watched_together_so_the_next_round_starts_covered(lea):
    table = seating.set_table(lea, "soft-poker", seating.Terms(Setup({}, {}), 4))
    for name in ("Papa", "Mamie", "Tom"):
        sharing.seat_guest_beside(table.id, lea, name, "")
    seating.say_ready(table.id, lea, terms=0)
    sharing.show_cards(table.id, lea, 0)
    interludes.go_on(table.id, lea, interludes.interlude_key(showdown(table)))
    assert 'id="uncover"' in screen(table, lea)


def test_the_device_comes_and_goes_with_all_its_seats(shared, lea):
    later(shared, minutes=1)
    attendance.check_in(shared.id, lea)
    assert not any(seat.absent for seat in now(shared).seating)
    attendance.leave(shared.id, lea)
    assert all(seat.replaced for seat in now(shared).seating)
    attendance.take_seat_back(shared.id, lea)
    assert not any(seat.replaced for seat in now(shared).seating)


def test_standing_up_frees_the_devices_other_seats(lea, sam):
    table = waiting(sam, lea, people=3)
    sharing.seat_guest_beside(table.id, lea, "Papa", "")
    attendance.leave(table.id, lea)
    assert len(now(table).free_seats) == 2


def test_nobody_is_you_at_the_end_and_one_tap_plays_again(shared, lea):
    assert "You win" not in screen(finish(shared), lea)
    rematch = now(next_games.play_again(shared.id, lea))
    assert (rematch.status, len(rematch.seats_held_by(lea))) == (Status.PLAYING, 2)


def test_nobody_is_seated_on_a_device_that_cannot_answer_for_them(lea):
    table, victor = waiting(lea, people=2), registered("Victor")
    browser(lea).post(f"/tables/{table.id}/share/", {"person": victor.handle})
    assert not now(table).seat_of(victor)


def test_with_guests_off_no_name_can_be_typed(decks):
    SiteRules.objects.create(guests_allowed=False)
    host = registered("Victor")
    browser(host).post(f"/tables/{waiting(host, people=2).id}/share/", {"nickname": "Papa"})
    assert User.objects.count() == 1


def test_a_device_owner_comes_back_though_a_player_beside_them_has_their_own_page_open(shared, lea):
    later(shared, minutes=1)
    for person in (shared.seating[1].user, lea):
        attendance.check_in(shared.id, person)
    assert not any(seat.absent for seat in now(shared).seating)


def test_a_page_that_is_opened_starts_under_the_cover(shared, lea):
    sharing.show_cards(shared.id, lea, 0)
    assert hand_in(browser(lea).get(f"/tables/{shared.id}/screen/").text)
    assert not hand_in(browser(lea).get(shared.get_absolute_url()).text)


def test_a_clock_allows_for_handing_the_device_over(lea):
    table = waiting(lea, people=2, clock=15)
    sharing.seat_guest_beside(table.id, lea, "Papa", "")
    with dealing(pack_with(HANDS, "D3")):
        seating.say_ready(table.id, lea, terms=0)
    sharing.show_cards(table.id, lea, 0)
    again, handed = ask(table, lea, "A3", 1), ask(table, lea, "A4", 1)
    assert [round((t.deadline - t.changed_at).total_seconds()) for t in (again, handed)] == [15, 35]


def test_no_two_guests_of_a_table_are_the_same_animal(client, lea):
    table = waiting(lea, people=3)
    answers = {"nickname": "Tom", "avatar": lea.avatar}
    client.post(f"/join/{table.code}/", answers)
    client.post(f"/tables/{table.id}/share/", answers)
    assert len({seat.user.avatar for seat in now(table).seating}) == 3
