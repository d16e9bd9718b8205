"""A program with a token, at a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from websockets.sync.client import connect

DUEL = {"game": "socartes", "players": 2, "options": {"families": 4}}


class Program:
    def __init__(self, site, token):
        self.site, self.token = site, token
        self.headers = {"Authorization": f"Bearer {token}"}
        self.http = site.client(headers=self.headers, timeout=60)

    def get(self, path):
        return self.http.get(f"/api/v1/tables/{path}")

    def post(self, path, body=None):
        return self.http.post(f"/api/v1/tables/{path}".rstrip("/"), json=body)

    def look(self, table_id):
        return self.get(table_id).raise_for_status().json()

    def stream(self, table_id, since=0):
        address = f"ws://127.0.0.1:{self.site.port}/api/v1/tables/{table_id}/stream"
        return connect(
            address + (f"?since={since}" if since else ""),
            additional_headers=self.headers,
            proxy=None,
            open_timeout=60,
        )


def programs(site, *names):
    made = site.run("token", *names, "--create")
    assert made.returncode == 0, made.stderr
    return [Program(site, token) for token in made.stdout.splitlines()]


def table_for(host, *others, **terms):
    """The id of a new table, at which they all sit."""
    table_id = host.post("", DUEL | terms).raise_for_status().json()["id"]
    for other in others:
        other.post(f"{table_id}/join").raise_for_status()
    return table_id


def first_move(table):
    return {"version": table["version"], "move": table["legal"][0]}


def heard(socket):
    return json.loads(socket.recv(60))


def statuses_of_copies(senders, table_id, copies=20):
    """Sends one move many times at once, each on a connection of its own that is already open."""
    body, together = first_move(senders[0].look(table_id)), Barrier(copies)

    def send(number):
        sender = senders[number % len(senders)]
        program = Program(sender.site, sender.token)
        with program.http:
            program.look(table_id)
            together.wait(60)
            return program.post(f"{table_id}/moves", body).status_code

    with ThreadPoolExecutor(copies) as threads:
        return sorted(threads.map(send, range(copies)))
