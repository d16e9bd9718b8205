"""Reading a site and playing on it over HTTP. make.py and the tests both do it in this way."""

import hashlib
import io
import json
import re
from random import Random
from zipfile import ZipFile

from openpyxl import load_workbook

from tests.live.people import hand_in, moves_in, version_in


def reading(response):
    """What an answer says, without its markup or its wording."""
    kind, path = response.headers["Content-Type"], response.url.path
    if response.status_code != 200:
        return {"status": response.status_code}
    if path.endswith("/screen/"):
        page = response.text
        moves = sorted(json.dumps(move, sort_keys=True) for move in moves_in(page))
        return {"version": version_in(page), "hand": sorted(hand_in(page)), "moves": moves}
    if path.endswith(".xlsx"):
        sheets = load_workbook(io.BytesIO(response.content))
        return {sheet.title: _rows(*sheet.values) for sheet in sheets if sheet.title != "Log"}
    if path == "/account/data/":
        with ZipFile(io.BytesIO(response.content)) as data:
            names = ("account", "groups", "stats", "tournaments")
            documents = {name: json.loads(data.read(f"{name}.json")) for name in names}
        del documents["account"]["seen_on"]  # which this very request sets
        return documents
    if kind.startswith("image/"):
        return {"sha256": hashlib.sha256(response.content).hexdigest()}
    return response.json() if "json" in kind else {"status": 200, "path": path}


def _rows(header, *rows):
    named = [dict(zip(header, row, strict=True)) for row in rows]
    return json.loads(json.dumps(named, default=str))  # dates as text


def cards_in(page):
    """The login cards of a class, as they are printed."""
    card = r'<b><bdi>(.*?)<.*?"username".*?>(.*?)<.*?"password".*?>(.*?)<.*?data-link="\w+://.*?(/.*?)"'
    found = re.findall(card, page.partition("login-cards")[2], re.DOTALL)
    return [dict(zip(("name", "username", "password", "link"), c, strict=True)) for c in found]


def table_calling(person):
    """The table to which a tournament calls them, if it does."""
    found = re.search(r"/tables/(\w+)/", person.http.get("/tournaments/call/").text)
    return found and found[1]


def play(people, table, wait, moves=None):
    """Plays that many moves, or else to the match's end. Gives the id of the last table played at.

    `wait(table)` lets the server work when nobody has anything to tap.
    """
    source, made, idle = Random(0), 0, 0
    while (idle := idle + 1) < 200:
        pages = {}
        for person in people:
            person.table = table
            page = pages[person] = person.page()
            if f"/tables/{table}/cover/" in page and not moves_in(page):
                person.post(f"/tables/{table}/cover/").raise_for_status()
                page = person.page()
            if seat := re.search(r'id="uncover"[^>]* value="(\d)"', page):
                person.post(f"/tables/{table}/uncover/", seat=seat[1]).raise_for_status()
                page = person.page()
            if offered := moves_in(page):
                if made == moves:
                    return table
                move, made, idle = json.dumps(source.choice(offered)), made + 1, 0
                person.post(f"/tables/{table}/move/", version=version_in(page), move=move)
                assert version_in(person.page()) != version_in(page), f"{move} was refused"
                break
            if 'id="go-on"' in page:
                person.go_on()
                break
        else:
            if later := re.search(r'href="/tables/(\w+)/" data-follow', page):
                table = later[1]
            elif all('id="replay"' in p and 'id="leave"' not in p for p in pages.values()):
                return table
            else:
                wait(table)
    raise AssertionError(f"The table {table} is stuck: {page}")
