import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.live.people import Person, frame_with, moves_in, send_move, table_of, version_in
from tests.live.site import eventually

PING = json.dumps({"type": "ping"})


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        frame_with(socket, lambda frame: False)
    return closed.value.rcvd.code


def test_a_move_is_acknowledged_and_relayed_as_the_parts_that_changed(site):
    lea, sam = table_of(site, "Léa", "Sam")
    with lea.socket() as mover, sam.socket(query="language=fr") as other:
        assert 'id="screen"' in other.recv(30)
        send_move(mover, 1, moves_in(lea.page())[0])
        assert frame_with(mover, "receipt").strip().endswith('data-version="1"></div>')
        update = frame_with(other, 'data-version="2"')
    assert "je voudrais" in update
    assert 'id="screen"' not in update


def test_a_page_that_is_up_to_date_is_left_alone(site):
    lea, _ = table_of(site, "Léa", "Sam")
    stamp = re.search(r'data-stamp="(.*?)"', lea.page())[1]
    static = re.search(r'data-static="(.*?)"', lea.http.get("/").text)[1]
    with lea.socket(query=f"stamp={stamp}&static={static}") as socket:
        assert "id=" not in socket.recv(30)


def test_a_heartbeat_catches_up_with_a_change_whose_news_was_lost(site):
    lea, _ = table_of(site, "Léa", "Sam")
    with lea.socket() as socket:
        socket.recv(30)
        site.sql(
            "UPDATE tables_table SET paused = 1, revision = revision + 1 WHERE id = ?", lea.table
        )
        socket.send(PING)
        assert "The game is paused" in socket.recv(30)


def test_a_gap_in_the_news_is_filled_from_the_database(site):
    lea, sam = table_of(site, "Léa", "Sam")
    with sam.socket() as socket:
        socket.recv(30)
        site.sql("UPDATE tables_seat SET replaced = 1 WHERE table_id = ? AND number = 1", lea.table)
        site.sql("UPDATE tables_table SET revision = revision + 1 WHERE id = ?", lea.table)
        lea.post(f"/tables/{lea.table}/move/", version=1, move=json.dumps(moves_in(lea.page())[0]))
        assert "Take my seat back" in socket.recv(30)


@pytest.mark.parametrize(
    "frame", ["{", "[]", b"\x00", '{"version": 1e999, "move": "1"}', "[" * 9000]
)
def test_nonsense_gets_a_message_and_the_socket_lives_on(site, frame):
    [lea] = table_of(site, "Léa", bots=1)
    with lea.socket() as socket:
        socket.send(frame)
        assert "could not be read" in frame_with(socket, "receipt")
        send_move(socket, 0, {"type": "pass"})
        assert "has moved on" in frame_with(socket, "receipt")


def test_a_private_tables_socket_tells_a_stranger_nothing(site):
    lea, _ = table_of(site, "Léa", "Sam")
    with Person(site, "").socket(f"tables/{lea.table}") as socket:
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
        assert socket.close_code == 4000


def test_a_spectator_follows_the_game_sees_no_hand_and_cannot_move(site):
    lea, _ = table_of(site, "Léa", "Sam", public=True)
    move = moves_in(lea.page())[0]
    with Person(site, "").socket(f"tables/{lea.table}") as socket:
        assert 'id="card-' not in socket.recv(30)
        send_move(socket, 1, move)
        assert "You have no seat" in socket.recv(30)
        lea.post(f"/tables/{lea.table}/move/", version=1, move=json.dumps(move))
        assert version_in(socket.recv(30)) == 2


def test_a_socket_opened_by_another_site_is_refused(site):
    [lea] = table_of(site, "Léa", bots=1)
    with pytest.raises(InvalidStatus, match="403"):
        lea.socket(origin="http://127.0.0.1:1")


def test_logging_out_closes_the_socket(site):
    [lea] = table_of(site, "Léa", bots=1)
    with lea.socket() as socket:
        socket.recv(30)
        lea.post("/account/logout/")
        assert close_code(socket) == 4000


def test_a_session_that_ended_otherwise_loses_its_socket_at_the_next_heartbeat(site):
    [lea] = table_of(site, "Léa", bots=1)
    with lea.socket() as socket:
        site.sql(
            "DELETE FROM django_session WHERE session_key = ?", lea.http.cookies["tablee_session"]
        )
        socket.send(PING)
        assert close_code(socket) == 4000


def test_the_lobby_shows_a_public_table_as_it_opens_and_never_a_private_one(site):
    with Person(site, "").socket("lobby") as socket:
        frame_with(socket, 'id="lobby"')
        Person(site, "Hidden").set_table()
        Person(site, "Shown").set_table(public=True)
        frames = []
        frame_with(socket, lambda frame: frames.append(frame) or "Shown" in frame)
    assert "Hidden" not in "".join(frames)


def test_the_real_schedule_runs_a_clock_out(site):
    lea, sam = table_of(site, "Léa", "Sam", clock=120)
    with sam.socket() as socket:
        site.sql("UPDATE tables_table SET deadline = '2020-01-01 00:00:00' WHERE id = ?", lea.table)
        frame_with(socket, 'data-version="2"')
    assert "a bot made your last move" in lea.page()


def test_a_refused_move_is_explained_in_the_pages_language(site):
    [lea] = table_of(site, "Léa", bots=1)
    for language, words in (("fr", "La partie a avancé"), ("en", "has moved on")) * 2:
        with lea.socket(query=f"language={language}") as socket:
            send_move(socket, 0, {"type": "pass"})
            assert words in frame_with(socket, "receipt")


def test_a_running_server_notes_that_it_keeps_up(site):
    assert eventually(lambda: site.sql("SELECT 1 FROM tables_lastsweep WHERE served_at > at"))
