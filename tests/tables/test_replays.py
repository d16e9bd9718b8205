import json
import re

import pytest

from games.records import replay
from games.tables.actions.changes import close, locked
from games.tables.pages.replays import steps_of
from tests.live.people import moves_in
from tests.tables.helpers import finish, playing, poker, run_out, showdown, waiting


def cards_at(client, table, step, **query):
    page = client.get(f"/tables/{table.id}/replay/{step}/", query).text
    return set(re.findall(r'data-card="(..)"', page))


@pytest.fixture(params=["socartes", "soft-poker"])
def table(request, lea, sam):
    if request.param == "socartes":
        return playing(lea, sam, jokers=2, companions=["A+1"], public=True)
    return poker(lea, sam, bots=["normal"], public=True)


def test_the_record_downloads_on_one_line_and_replays_to_the_result(client, table):
    table = finish(table)
    answer = client.get(f"/tables/{table.id}/record/")
    assert answer["Content-Disposition"].startswith(f'attachment; filename="{table.game}-')
    [line] = answer.text.splitlines()
    assert list(json.loads(line)) == ["format", "game", "players", "options", "log"]
    result = replay(json.loads(line)).game.result
    assert result.to_json() == {"places": table.result.places, "scores": table.result.scores}


def test_there_is_no_record_or_replay_of_a_game_that_is_not_over(client, table, lea):
    def statuses(table):
        paths = ("record/", "replay/", "replay/0/?seat=all")
        return {client.get(table.get_absolute_url() + path).status_code for path in paths}

    client.force_login(lea)
    assert statuses(table) == statuses(waiting(lea, people=2)) == {403}
    with locked(table.id) as deserted:
        close(deserted)
    assert statuses(table) == {403}


def test_a_private_games_replay_and_record_are_for_its_players(client, lea, sam, stranger):
    url = finish(playing(lea, sam)).get_absolute_url()
    for person, status in [(None, 404), (stranger, 404), (sam, 200)]:
        if person:
            client.force_login(person)
        assert {client.get(url + path).status_code for path in ("replay/", "record/")} == {status}


@pytest.mark.slow
def test_every_step_has_a_page_through_every_pair_of_eyes(client, table):
    count = len(steps_of(table := finish(table)))
    for step in sorted({*range(min(count, 25)), count - 1}):
        for viewpoint in ("0", "1", "all", "none"):
            page = client.get(
                f"/tables/{table.id}/replay/{step}/", {"seat": viewpoint, "acted": ""}
            )
            assert f">{step} / {count - 1}<" in page.text
            assert not moves_in(page.text)
    for path in (f"{count}/", "0/?seat=7", "0/?seat=%00"):
        assert client.get(f"/tables/{table.id}/replay/{path}").status_code == 404


def test_a_step_of_soft_poker_shows_what_its_eyes_saw_then(client, lea, sam, stranger):
    table = finish(run_out(showdown(poker(lea, sam, stranger))))
    client.force_login(sam)
    assert cards_at(client, table, 0) == {"3C", "5C"}  # his own seat, unless he asks for another
    assert cards_at(client, table, 0, seat=2) == {"3C", "QD"}
    assert cards_at(client, table, 0, seat="none") == {"3C"}
    everything = {"3C", "4H", "JS", "8D", "2S", "TS", "9C", "5C", "QD"}
    assert cards_at(client, table, 0, seat="all") == everything
    assert cards_at(client, table, 6, seat="none") == {"3C", "TS", "9C", "5C", "QD"}


def test_a_step_of_socartes_shows_one_hand_or_all_with_the_stock(client, lea, sam):
    table = finish(playing(lea, sam))
    client.force_login(lea)
    url = f"/tables/{table.id}/replay/0/"
    held = re.findall(r'id="card-(..)" class="[^"]* held', client.get(url, {"seat": 1}).text)
    assert held == ["A3", "B3", "B4", "C3", "D1", "D2"]
    groups = client.get(url, {"seat": "all"}).text.split('class="spread"')[1:]
    assert [group.count('class="card held') for group in groups] == [6, 6, 12]


def test_a_joker_and_its_steal_are_one_step(lea, sam):
    hands = ["A1 A2 B1 B2 C1 *1", "A3 B3 B4 C3 D1 D2"]
    steps = steps_of(finish(playing(lea, sam, hands=hands, jokers=1)))
    assert [event.public["type"] for event in steps[1].events][:2] == ["joker", "stole"]


@pytest.mark.parametrize("path", ["wide/", "wide/screen/"])
def test_the_wide_view_is_a_spectators_even_for_the_player_to_move(client, table, lea, path):
    def screen():
        page = client.get(table.get_absolute_url() + path).text
        return page[page.index('id="screen"') : page.index('id="metadata"')]

    for_a_visitor = screen()
    client.force_login(lea)
    assert screen() == for_a_visitor
    assert not moves_in(for_a_visitor)
