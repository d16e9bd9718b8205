"""What a phone is sent, in bytes on the wire, at the largest table that there is."""

import json
import re
import socket
from io import BytesIO

from PIL import Image

from tests.live.leaks import positions
from tests.live.people import frame_with, table_of, version_in
from tests.live.staged_table import LONG_NAMES, StagedTable, lucky_guess

LARGEST = {"size": "champions", "jokers": 6, "companions": True, "whole_history": True}


class CountingSocket(socket.socket):
    received = 0

    def recv(self, *arguments):
        data = super().recv(*arguments)
        self.received += len(data)
        return data


def first_load(site, new_tab, table):
    """Every answer with its headers, but for the cards' pictures, on a phone with no cache."""
    page, requests = new_tab(site.url, locale="fr").page, []
    page.context.add_cookies(table.tab.page.context.cookies())
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(table.url, wait_until="networkidle")
    cards = page.locator(":is(.card, .sheet li, .wish) > img").evaluate_all(
        "all => all.map(i => i.src)"
    )
    sizes = [request.sizes() for request in requests if request.url not in cards]
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)


def updates(site, people):
    """What the first person's socket is sent for each move of a whole game."""
    wire, sizes, table_id = CountingSocket(), [], people[0].table
    wire.connect(("127.0.0.1", site.port))
    with people[0].socket(query="language=fr", sock=wire) as live:
        frame_with(live, 'id="metadata"')
        while not (games := positions(site, table_id))[-1].over:
            game, version, before = games[-1], len(games) - 1, wire.received
            move = json.dumps(lucky_guess(game, version).to_json())
            people[game.to_move].post(f"/tables/{table_id}/move/", version=version, move=move)
            frame = frame_with(live, lambda frame: (version_in(frame) or 0) > version)  # noqa: B023
            sizes.append(wire.received - before)
            if 'class="table interlude"' in frame:
                for person in people:  # each tap is an update, and the last brings the next screen
                    before = wire.received
                    person.go_on()
                    frame = frame_with(live, re.compile('id="(onward|screen)"').search)
                    sizes.append(wire.received - before)
                    if 'id="screen"' in frame:
                        break
    return sizes


def test_a_first_load_is_under_300_kb(site, new_tab):
    for game, players, answers in [("socartes", 6, LARGEST), ("soft-poker", 4, {})]:
        table = StagedTable(site, new_tab(site.url), players, game, **answers)
        table.start()
        size = first_load(site, new_tab, table)
        print(game, "first load:", size)
        assert 100_000 < size < 300_000


def test_every_update_is_under_10_kb(site):
    for game, players, answers in [("socartes", 6, LARGEST), ("soft-poker", 4, {})]:
        sizes = sorted(updates(site, table_of(site, *LONG_NAMES[:players], game=game, **answers)))
        print(game, len(sizes), "updates, median", sizes[len(sizes) // 2], "largest", sizes[-1])
        assert 0 < sizes[0] <= sizes[-1] < 10_000


def test_a_compressed_file_is_not_sent_again(site):
    with site.client() as client:
        first = client.get("/static/css/tables/table.css")
        again = client.get(first.url, headers={"If-None-Match": first.headers["ETag"]})
    assert (first.headers["Content-Encoding"], again.status_code) == ("gzip", 304)


def test_a_browser_finds_the_site_fit_for_a_home_screen(site, new_tab):
    page = new_tab(site.url, locale="fr").page
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == []
    assert (manifest["name"], manifest["lang"], manifest["display"]) == (
        "Tablée",
        "fr",
        "standalone",
    )
    with site.client() as client:
        sizes = {Image.open(BytesIO(client.get(i["src"]).content)).size for i in manifest["icons"]}
    assert sizes == {(192, 192), (512, 512)}
