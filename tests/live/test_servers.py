"""The same code on PostgreSQL and Redis, with the worker in another process."""

import time

import psycopg

from tests.live.people import frame_with, moves_in, send_move, table_of, version_in
from tests.live.servers import SiteOnServers
from tests.live.site import eventually


def test_a_whole_game_and_a_pdf_on_postgresql_and_redis(database_url, redis_url, tmp_path):
    site = SiteOnServers(tmp_path, database_url, redis_url)
    try:
        site.start()
        [lea] = table_of(site, "Léa", bots=2)
        with lea.socket() as socket:
            socket.recv(30)
            time.sleep(6)  # longer than the layer's blocking read, which must not kill the socket
            send_move(socket, 1, moves_in(lea.page())[0])
            assert version_in(frame_with(socket, 'id="pulse"')) >= 2
            lea.post(f"/tables/{lea.table}/leave/")
            assert frame_with(socket, 'class="finished"', 60).count('class="laid-family') == 5
        assert eventually(lambda: "Finished" in lea.http.get("/").text)
        options = dict.fromkeys(["by_clue", "companions", "backs"], "False")
        lea.post("/collections/1/print/", families=1, jokers=0, **options)
        with psycopg.connect(database_url, autocommit=True) as database:
            printed = "SELECT id FROM decks_job WHERE state = 'done'"
            [(job,)] = eventually(lambda: database.execute(printed).fetchall())
            assert lea.http.get(f"/collections/1/print/{job}.pdf").content.startswith(b"%PDF")
            assert eventually(
                lambda: database.execute("SELECT at FROM tables_lastsweep").fetchall()
            )
    finally:
        site.kill()
    assert site.errors == ""
    assert not [*tmp_path.glob("data/*.sqlite3"), *tmp_path.glob("celerybeat*")]
