"""People without a browser: the same requests and frames as the pages send."""

import html
import json
import re

from websockets.sync.client import connect

USUAL_ANSWERS = {
    **{"people": 2, "bots": 0, "level": "normal", "pace": "instant", "clock": 0},
    **{"public": False, "whole_history": False, "size": "express", "collection": 2},
    **{"jokers": 0, "companions": False, "asking": "name", "final_card": "down"},
}
_PARTS = re.compile(
    r'(?=<div id="(?:family-\w|extras|prompt|metadata|banner|talk|offers|seat-\d)")'
)


def moves_in(markup):
    """All that a page offers to tap. An update that leaves its reader to move lists it all too."""
    # Soft poker draws a button for each move. SoCartes lists them for static/js/tables/offers.js.
    moves = [json.loads(html.unescape(move)) for move in re.findall('data-move="(.*?)"', markup)]
    listed = re.search("data-offers='(.*?)'", markup)
    for offer in json.loads(listed[1]) if listed else ():
        cards = [{"card": card} for card in offer.get("cards", ())] or [{}]
        targets = [{"target": target} for target in offer.get("targets", ())] or [{}]
        moves += [{"type": offer["type"], **card, **target} for card in cards for target in targets]
    return moves


def hand_in(markup):
    """The SoCartes cards that a page shows as held."""
    return set(re.findall(r'id="card-(\w+)"\s+class="card[^"]* held', markup))


def parts_in(markup):
    """A SoCartes table's parts, by id. An update brings only those that changed."""
    return {part.split('"', 2)[1]: part for part in _PARTS.split(markup) if part}


def hand_in_parts(parts):
    return hand_in("".join(part for name, part in parts.items() if "family" in name))


def version_in(markup):
    found = re.search(r'id="metadata"[^>]* data-version="(\d+)"', markup)
    return int(found[1]) if found else None


def frame_with(socket, wanted, seconds=30):
    """The next frame that holds a text, or of which a function is true."""
    while True:
        frame = socket.recv(seconds)
        if wanted(frame) if callable(wanted) else wanted in frame:
            return frame


class Person:
    def __init__(self, site, name):
        self.site, self.name, self.table = site, name, None
        self.http = site.client(follow_redirects=True, timeout=30)
        self.http.get("/")

    def post(self, url, **fields):
        fields = {name: str(value) for name, value in fields.items()}
        return self.http.post(
            url, data=fields, headers={"X-CSRFToken": self.http.cookies["tablee_csrf"]}
        )

    def set_table(self, game="socartes", **answers):
        return self._sit(self.post(f"/new/{game}/", nickname=self.name, **USUAL_ANSWERS | answers))

    def join(self, host):
        code = re.search(r"/join/(\w+)/", host.page())[1]
        return self._sit(self.post(f"/join/{code}/", nickname=self.name))

    def _sit(self, response):
        self.table = re.fullmatch(r"/tables/(\w+)/", response.url.path)[1]
        return self

    def ready(self):
        self.post(f"/tables/{self.table}/ready/", terms=0, ready=1).raise_for_status()

    def go_on(self):
        if moment := re.search(r'name="moment" value="(.*?)"', self.page()):
            self.post(f"/tables/{self.table}/go-on/", moment=moment[1])

    def page(self):
        return self.http.get(f"/tables/{self.table}/screen/").text

    def socket(self, path=None, origin=None, query="language=en", **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            f"ws://127.0.0.1:{self.site.port}/ws/{path or f'tables/{self.table}'}/?{query}",
            origin=origin or self.site.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
            max_queue=None,
            **options,
        )


def send_move(socket, version, move):
    socket.send(json.dumps({"version": version, "move": json.dumps(move)}))


def table_of(site, *names, **answers):
    """People at a game that has just been dealt."""
    host = Person(site, names[0]).set_table(people=len(names), **answers)
    people = [host, *(Person(site, name).join(host) for name in names[1:])]
    for person in people:
        person.ready()
    return people
