"""The API at a real server: its socket, moves at once, the bot of the docs, and schemathesis."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.records import replay
from tests.accounts.groups.people import PASSWORD
from tests.api.programs import Program, first_move, heard, programs, statuses_of_copies, table_for
from tests.live.server.fuzzing import fuzz
from tests.live.site import Site, eventually
from tests.releases.stored import RELEASES, programs_of


@pytest.fixture(scope="module")
def site(new_site):
    """Schemathesis leaves it full of tables."""
    return new_site()


@pytest.fixture(scope="module")
def trio(site):
    return programs(site, "ada", "bob", "eve")


def test_a_stream_sends_each_change_with_the_events_not_yet_sent(trio):
    ada, bob, eve = trio
    table_id = table_for(ada, game="soft-poker", players=4, bots=["expert", "easy"])
    with ada.stream(table_id) as first, eve.stream(table_id) as watching:
        assert (heard(first), heard(watching)) == (ada.look(table_id), eve.look(table_id))
        bob.post(f"{table_id}/join")
        with bob.stream(table_id) as second:
            frames = play_out({0: first, 1: second, None: watching})
    history = replay(eve.get(f"{table_id}/record").json())
    for seat, tables in frames.items():
        assert [event for table in tables for event in table["events"]] == history.seen_by(seat)
        assert all(bool(t["legal"]) == (t["to_move"] == seat) for t in tables[:-1] if t["version"])
        versions = [table["version"] for table in tables if table["version"]]
        assert versions == sorted(set(versions))  # or one could pass for an acknowledgement
        assert tables[-1]["result"] == history.game.result.to_json()


def play_out(sockets):
    def play(socket):
        tables = []
        while not tables or tables[-1]["status"] != "finished":
            tables.append(heard(socket))
            if tables[-1]["legal"]:
                socket.send(json.dumps(first_move(tables[-1])))
        return tables

    with ThreadPoolExecutor() as threads:
        return dict(zip(sockets, threads.map(play, sockets.values()), strict=True))


def test_a_refused_frame_gets_an_error_and_the_socket_stays_open(trio):
    ada, bob, eve = trio
    table_id = table_for(ada, bob)
    move = first_move(table := ada.look(table_id))
    with ada.stream(table_id, since=len(table["events"])) as socket:
        assert heard(socket) == table | {"events": []}
        for frame, code in [
            ("{", "malformed"),
            (b"\xff", "malformed"),
            ("[]", "invalid"),
            (json.dumps(move | {"version": "1"}), "invalid"),
            (json.dumps(move | {"version": 10**30}), "stale"),
            (json.dumps(move | {"move": {"type": "\0"}}), "illegal"),
        ]:
            socket.send(frame)
            assert heard(socket)["error"]["code"] == code
        for other in (bob, eve):
            with other.stream(table_id) as theirs:
                theirs.send(json.dumps(move))
                assert heard(theirs)["legal"] == []
                assert heard(theirs)["error"]["code"] == "forbidden"
        socket.send(json.dumps(move))
        assert heard(socket)["version"] == 2
        assert len(ada.site.log(table_id)) == 2
        socket.send(json.dumps(move))
        assert heard(socket)["error"]["code"] == "stale"


def test_a_stream_is_refused_as_a_request_is(trio):
    ada, _, eve = trio
    table_id = table_for(ada, public=False)
    for program, wanted, status in [
        (Program(ada.site, "guess"), table_id, 401),
        (eve, table_id, 404),
        (ada, "%00", 404),
    ]:
        with pytest.raises(InvalidStatus) as refused:
            program.stream(wanted).close()
        answer = refused.value.response
        assert (answer.status_code, json.loads(answer.body)) == (status, program.get(wanted).json())


def close_code(socket):
    try:
        while "error" in heard(socket):
            pass
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_revoking_a_token_closes_its_socket_and_deleting_the_account_closes_all(trio):
    server, table_id = trio[0].site, table_for(*trio[:2])
    with server.client(timeout=60) as browser:

        def post(path, **fields):
            browser.get("/account/login/")
            fields["csrfmiddlewaretoken"] = browser.cookies["tablee_csrf"]
            return browser.post(f"/account/{path}/", data=fields).text

        post("register", username="max", password=PASSWORD, password_again=PASSWORD)
        pages = [post("tokens", name=name, current_password=PASSWORD) for name in "AB"]
        a, b = (Program(server, re.search("tablee_[0-9a-f]{48}", page)[0]) for page in pages)
        with a.stream(table_id) as revoked, b.stream(table_id) as kept:
            assert heard(revoked) == heard(kept)
            [(token,)] = server.sql("SELECT id FROM tokens_token WHERE name = 'A'")
            post("tokens/revoke", token=token)
            assert close_code(revoked) == 4401
            trio[0].post(f"{table_id}/moves", first_move(trio[0].look(table_id)))
            assert heard(kept)["version"] == 2
            post("delete", current_password=PASSWORD)
            assert close_code(kept) == 4401


def test_an_open_stream_counts_as_being_there(trio):
    ada, bob, _ = trio
    table_id = table_for(ada, bob)
    # Not so long ago that a sweep could close the table as deserted.
    away = "presence = 'away', seen_at = datetime('now', '-1 minute')"
    ada.site.sql(f"UPDATE tables_seat SET {away} WHERE table_id = ?", table_id)
    seats = "SELECT presence FROM tables_seat WHERE table_id = ? ORDER BY number"
    with ada.stream(table_id):
        assert eventually(lambda: ada.site.sql(seats, table_id) == [("here",), ("away",)])


def test_twenty_copies_of_a_move_at_once_make_one_move(trio):
    table_id = table_for(*trio[:2])
    assert statuses_of_copies(trio[:1], table_id) == [200] + [409] * 19
    assert len(trio[0].site.log(table_id)) == 2


def test_the_bot_of_the_docs_plays_a_whole_game(trio, tmp_path):
    check_the_bot(programs_of("api.md")["today"], trio[0], tmp_path)


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_a_releases_bot_plays_with_its_token_once_serve_has_upgraded_its_site(release, tmp_path):
    site = Site(tmp_path)
    release.unpack_site(site.sqlite_file.parent)
    try:
        owner = Program(site.start(), release.shown["token"])
        check_the_bot(programs_of("api.md")[str(release)], owner, tmp_path)
    finally:
        site.kill()
    assert re.fullmatch(r"Upgrading the database\..*\n|", site.errors)


def check_the_bot(blocks, ada, tmp_path):
    [code] = blocks
    (tmp_path / "bot.py").write_text(code)
    environment = os.environ | {"TABLEE_TOKEN": ada.token, "no_proxy": "127.0.0.1"}
    command = [sys.executable, tmp_path / "bot.py", ada.site.url]
    table_id, result = subprocess.check_output(command, env=environment, text=True).split(" ", 1)
    record = ada.get(f"{table_id}/record").json()
    assert replay(record).game.result.to_json() == json.loads(result)
    assert any(entry.get("seat") == 0 for entry in record["log"])


@pytest.mark.release
def test_schemathesis_finds_nothing_and_reaches_real_tables(site, tmp_path):
    answers = fuzz(site, tmp_path, "--max-examples=12", "--seed=8", "--phases=coverage,fuzzing")
    assert answers >= {
        *("set_table 201", "set_table 422", "my_tables 200", "families 200"),
        *("look 200", "look 404", "join 200", "join 409", "leave 200", "leave 403"),
        *("move 200", "move 403", "move 409", "move 422", "record 200", "record 403"),
    }
