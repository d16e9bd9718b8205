"""The API in the tests' own process."""

import json

from django.test import Client

from accounts.tokens.actions import make_token
from tests.accounts.groups.people import registered
from tests.api.programs import DUEL


class Caller:
    def __init__(self, person):
        self.person = registered(person) if isinstance(person, str) else person
        self.token = make_token(self.person)
        headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path):
        return self.client.get(f"/api/v1/tables/{path}".rstrip("/"))

    def post(self, path, body=""):
        text = body if isinstance(body, str | bytes) else json.dumps(body)
        return self.client.post(f"/api/v1/tables/{path}".rstrip("/"), text, "application/json")

    def set_table(self, **fields):
        return self.post("", DUEL | fields)

    def table(self, *others, **fields):
        """The id of a new table, at which they all sit."""
        made = self.set_table(**fields)
        assert made.status_code == 201, made.json()
        for other in others:
            assert other.post(f"{made.json()['id']}/join").status_code == 200
        return made.json()["id"]

    def look(self, table_id):
        return self.get(table_id).json()

    def move(self, table_id, move=None, version=None):
        """By default the first legal one, at the present version."""
        table = self.look(table_id) if None in (move, version) else {}
        version = table["version"] if version is None else version
        return self.post(
            f"{table_id}/moves", {"version": version, "move": move or table["legal"][0]}
        )


def refusal(response):
    """Its status and code, once it is known to have the shape of an error."""
    [(name, error)] = response.json().items()
    assert (name, set(error)) == ("error", {"code", "message"})
    assert error["message"]
    return response.status_code, error["code"]
