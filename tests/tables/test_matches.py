import re

import pytest

from accounts.actions import admit_guest
from games.tables.actions import attendance, interludes, next_games, upkeep
from games.tables.matches import Match
from games.tables.models import Result, Table
from games.tables.pages.replays import record_of
from games.tables.players import players_at
from games.tables.refusals import Refusal
from tests.tables.helpers import finish, now, playing, poker, run_out


def next_game(table):
    table = finish(table)
    while table.interlude:
        table = run_out(table)
    return Table.objects.filter(previous=table).first()


def test_soft_poker_offers_three_games_and_socartes_one(client, decks):
    for game, length in [("soft-poker", 3), ("socartes", 1)]:
        form = client.get(f"/new/{game}/").text
        assert re.search(r'name="match_length" value="(\d)"[^>]* checked', form)[1] == str(length)
        client.post(f"/play/{game}/")
        assert Table.objects.get(game=game).match_length == length


def test_each_game_has_its_own_table_and_the_first_seat_moves_on(lea, sam):
    tables = [poker(lea, sam, bots=["normal"], match_length=3, clock=60)]
    while following := next_game(tables[-1]):
        tables.append(following)
    firsts = [table.seating[0].user or table.seating[0].bot_name for table in tables]
    assert firsts == [lea, sam, "Bip"]
    assert [(table.match_game, table.clock) for table in tables] == [(1, 60), (2, 60), (3, 60)]
    assert len({str(record_of(table)) for table in tables}) == Result.objects.count() == 3


def test_the_score_follows_each_player_from_seat_to_seat(client, lea, sam, stranger):
    first = poker(lea, sam, stranger, match_length=3)
    second = next_game(first)
    third = next_game(second)
    # Léa, Sam, Zoé; then Sam, Zoé, Léa; and they now sit as Zoé, Léa, Sam.
    Result.objects.filter(table=first).update(official_places=[1, 2, 3], scores=[30, 20, 10])
    Result.objects.filter(table=second).update(official_places=[1, 3, 2], scores=[35, 5, 20])
    match = Match.up_to(now(third))
    assert [points.by_game for points in match.points] == [(0, 0), (2, 1), (1, 2)]
    assert (match.standing().places, match.standing().scores) == ((3, 2, 1), (15, 50, 55))
    assert [points.total for points in Match.up_to(now(first)).points] == [2, 1, 0]
    client.force_login(lea)
    page = client.get(second.get_absolute_url()).text
    assert "On equal points, Sam comes before Léa with 55 chips." in page


def test_a_match_of_socartes_goes_on_when_both_have_asked(client, lea, sam):
    table = finish(playing(lea, sam, match_length=2))
    client.force_login(lea)
    page = client.get(table.get_absolute_url()).text
    assert "The match after game 1 of 2" in page
    assert "Play again" not in page
    assert table.get_absolute_url() in client.get("/").text.split("Back to my game")[0]
    moment = re.search(r'name="moment" value="(.*?)"', page)[1]
    client.post(f"/tables/{table.id}/go-on/", {"moment": moment})
    assert Table.objects.count() == 1
    interludes.go_on(table.id, sam, moment)
    second = Table.objects.get(previous=table)
    assert (second.status, second.deck_id) == ("playing", table.deck_id)
    assert f'{second.get_absolute_url()}" data-follow' in client.get(table.get_absolute_url()).text
    assert "Game 2 of 2" in client.get(second.get_absolute_url()).text
    assert "Final score" in client.get(finish(second).get_absolute_url()).text


def test_a_task_that_runs_twice_deals_one_next_game(lea, sam):
    table = finish(playing(lea, sam, match_length=3))
    run_out(table)
    upkeep.advance(table.id, table.version)
    assert Table.objects.count() == 2


def test_leaving_between_games_keeps_that_result_and_gives_a_bot_the_next(lea, sam):
    table = finish(playing(lea, sam, match_length=2))
    attendance.leave(table.id, sam)
    second = next_game(table)
    assert not now(table).seat_of(sam).replaced
    assert second.seat_of(sam).replaced
    attendance.take_seat_back(second.id, sam)
    assert not now(second).seat_of(sam).replaced


def test_a_rematch_is_a_new_match_and_comes_only_after_the_last_game(lea, sam):
    first = playing(lea, sam, match_length=2)
    second = next_game(first)
    with pytest.raises(Refusal, match="not the last game"):
        next_games.play_again(first.id, lea)
    again = next_games.play_again(finish(second).id, lea)
    assert (again.match_game, again.match_length, Match.up_to(again).played) == (1, 2, ())


def test_whoever_a_bot_stood_in_for_is_ranked_last_and_may_ask_for_the_next_game(client, lea, sam):
    table = playing(lea, sam, match_length=2)
    attendance.leave(table.id, sam)
    table = finish(table)
    Result.objects.update(places=[2, 1])  # however well the bot played
    client.force_login(sam)
    page = client.get(table.get_absolute_url()).text
    assert "Léa wins game 1!" in page
    assert "counts as last" in page
    interludes.go_on(table.id, sam, interludes.interlude_key(table))
    assert not next_game(table).seat_of(sam).replaced


def test_a_leave_that_comes_just_after_the_next_deal_still_counts(lea, sam):
    first = playing(lea, sam, match_length=2)
    second = next_game(first)
    attendance.leave(first.id, sam)
    assert now(second).seat_of(sam).replaced


def test_namesakes_keep_their_numbers_through_a_match(lea):
    first = playing(lea, admit_guest("Léa"), match_length=2)
    assert [player.name for player in players_at(next_game(first))] == ["Léa\xa02", "Léa"]


def test_a_replay_says_that_the_match_goes_on(client, lea, sam):
    first = playing(lea, sam, match_length=2)
    second, url = next_game(first), f"/tables/{first.id}/replay/"
    client.force_login(lea)
    assert second.get_absolute_url() in client.get(url).text
    assert finish(second).get_absolute_url() not in client.get(url).text
