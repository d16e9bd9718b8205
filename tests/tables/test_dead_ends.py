"""Every link leads to the right page, the login, or the reason. One person has one name."""

import re

import pytest

from accounts.actions import admit_guest, ban
from accounts.groups.actions import create_group
from games.tables.actions import attendance, managing, next_games, seating
from games.tables.actions.changes import locked
from games.tables.actions.playing import finish_as_it_stands, play
from games.tables.models import Result, Table
from games.tables.pages.lobby import own_tables
from games.tables.pages.replays import steps_of
from games.tables.players import players_at
from games.tables.storage.histories import all_have_played
from tests.accounts.groups.people import PASSWORD, browser, registered
from tests.tables.helpers import ask, finish, now, playing, run_out, waiting

WAITING = "A rematch is waiting for you!"


def page(person, table):
    return browser(person).get(table.get_absolute_url()).text


def test_the_first_link_of_a_match_leads_to_the_game_that_it_has_reached(lea, sam, stranger):
    first = playing(lea, sam, match_length=2)
    link = f"/join/{first.code}/"
    finish(first)
    assert browser(lea).get(link).url == first.get_absolute_url()
    second = run_out(first).rematch
    assert browser(lea).get(link).url == second.get_absolute_url()
    assert "has already started" in browser(stranger).get(link).text
    finish(second)
    assert "The game is over" in browser(stranger).get(link).text


def test_a_guest_whose_seat_was_freed_is_told_so(lea, sam):
    table = waiting(lea, sam)
    seating.free_seat(table.id, lea, 1)
    for address in (table.get_absolute_url(), "/tables/none/"):  # which must look the same
        answer = browser(sam).get(address)
        assert (answer.status_code, "may have been freed" in answer.text) == (404, True)


def test_a_banned_player_is_told_so(lea, sam):
    table, client = playing(lea, sam), browser(sam)
    ban(sam)
    assert "has banned this account" in client.get(table.get_absolute_url()).text


def test_a_bookmark_opened_while_logged_out_leads_through_the_login(decks):
    bookmark = create_group(registered("Durand"), "CM1", closed=True).get_absolute_url()
    client = browser()
    form = client.get(bookmark, follow=True).text
    action = re.search(r'<form class="panel narrow" method="post" action="(.*?)"', form)[1]
    onward = re.search(r'name="next" value="(.*?)"', form)[1]
    answer = client.post(action, {"username": "Durand", "password": PASSWORD, "next": onward})
    assert answer.url == bookmark


def test_a_rematch_is_offered_only_while_someone_waits_at_it(lea, sam):
    table = finish(playing(lea, sam))
    rematch = next_games.play_again(table.id, lea)
    assert (WAITING in page(sam, table), WAITING in page(lea, table)) == (True, False)
    seen = now(table).revision
    attendance.leave(rematch.id, lea)
    assert WAITING not in page(sam, table)
    assert now(table).revision > seen  # so that an open page is told
    assert now(rematch).status == "abandoned"


def test_whoever_a_rematch_started_without_can_play_another(lea, sam):
    table = finish(playing(lea, sam))
    rematch = next_games.play_again(table.id, lea)
    seating.free_seat(rematch.id, lea, 0)
    seating.seat_bot(rematch.id, lea, 0)
    assert WAITING not in page(sam, table)
    assert "The others have started" in page(sam, table)
    assert "On to the rematch" in page(lea, table)
    another = next_games.play_again(table.id, sam)
    assert (another != rematch, another.status) == (True, "waiting")


def test_playing_again_from_an_earlier_game_meets_those_who_ask_from_the_latest(lea, sam):
    first = finish(playing(lea, sam))
    next_games.play_again(first.id, lea)
    second = finish(next_games.play_again(first.id, sam))
    third = next_games.play_again(first.id, lea)
    assert third not in (first, second)
    assert (next_games.play_again(second.id, sam), now(third).status) == (third, "playing")


@pytest.mark.parametrize("match_length", [1, 2])
def test_a_win_by_a_stand_in_is_ranked_as_it_is_announced(lea, sam, match_length):
    table = playing(lea, sam, match_length=match_length)
    attendance.leave(table.id, sam)
    finish(table)
    Result.objects.filter(table=table).update(places=[2, 1])
    screen = page(lea, table)
    assert "You win" in screen
    assert (
        re.search(r'mine">\s*<span class="place place-(\d)', screen.split("roster ranking")[1])[1]
        == "1"
    )
    assert "counts as last" in screen
    last_step = len(steps_of(now(table))) - 1
    assert "Léa wins!" in browser(lea).get(f"/tables/{table.id}/replay/{last_step}/").text


def numbered(table):
    return {seat.user: p.name for seat, p in zip(table.seating, players_at(table), strict=True)}


def test_namesakes_keep_their_numbers_through_a_match_and_its_rematches(lea):
    other = admit_guest("Léa")
    table = playing(lea, other, match_length=2)
    for _ in range(2):
        second = run_out(finish(table)).rematch
        assert numbered(table) == numbered(second) == {lea: "Léa", other: "Léa\xa02"}
        next_games.play_again(finish(second).id, other)
        table = next_games.play_again(second.id, lea)


def test_a_namesake_who_sits_down_takes_nobodys_name(lea, sam):
    table = waiting(sam, lea, people=3)
    attendance.leave(table.id, sam)
    seating.join(table.id, other := admit_guest("léa"))
    assert numbered(now(table)) == {lea: "Léa", other: "léa\xa02", None: "Free seat"}


def test_my_games_has_one_line_for_a_match(lea, sam):
    table = playing(lea, sam, match_length=3)
    for game in (1, 2, 3):
        [line] = own_tables(lea)
        assert f"Game {game} of 3" in line.summary
        table = now(run_out(finish(table))).latest()
    assert len(own_tables(lea)) == 1


def test_a_game_stopped_before_all_have_had_a_turn_is_level(lea, sam):
    table = playing(lea, sam, companions=["B+1"], hands=["A1 A2 A3 A4 A5 B+1", "A6 B3 B4 C3 D1 D2"])
    ask(table, lea, "A6", 1)
    play(table.id, lea, now(table).version, {"type": "companion", "card": "B+1", "target": 1})
    play(table.id, sam, now(table).version, {"type": "give", "card": "B3"})  # which is no turn
    Table.objects.filter(pk=table.pk).update(managed_by="tournament:x")
    managing.stop(table.id)
    result = now(table).result
    assert (result.official_places, result.scores) == ([1, 1], [0, 0])
    assert "Not everyone had had a turn" in page(lea, table)


def test_a_game_stopped_once_all_have_had_a_turn_is_ranked_as_it_stands(lea, sam):
    table = playing(lea, sam)
    ask(table, lea, "A4", 1)
    assert not all_have_played(now(table))
    ask(table, sam, "A1", 0)
    ask(table, sam, "A2", 0)
    with locked(table.id) as stopped:
        finish_as_it_stands(stopped)
    assert now(table).result.places == [2, 1]
