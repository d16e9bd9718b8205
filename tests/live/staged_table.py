"""One person at a browser, and the rest of a table, all played for at full speed."""

import json
from random import Random

from playwright.sync_api import expect

from games.socartes.rules import Ask
from tests.live.leaks import positions
from tests.live.people import Person
from tests.live.playing import hits_in

LONG_NAMES = [
    "Anne-Charlotte Wimm",
    "Maximilien-Alexandre",
    "Zoé",
    "Mohammed-Amine B.",
    "WWWWWWWWWWWWWWWWWWWW",
    "Éloïse",
]


class StagedTable:
    def __init__(self, site, tab, players, game="socartes", **answers):
        self.site, self.tab = site, tab
        host = Person(site, LONG_NAMES[0]).set_table(game, people=players, **answers)
        self.id, self.url = host.table, f"/tables/{host.table}/"
        self.people = [
            host,
            *(Person(site, name).join(host) for name in LONG_NAMES[1 : players - 1]),
        ]
        self._last = Person(site, LONG_NAMES[-1])
        tab.look_as(host)
        tab.page.goto(self.url)

    def start(self):
        self.tab.page.goto(self.url)
        self.people.append(self._last.join(self.people[0]))
        for person in self.people:
            person.ready()
        expect(self.tab.page.locator(".table")).to_be_visible()

    def play_until(self, enough):
        """With the browser elsewhere, which would only draw what nobody looks at."""
        self.tab.page.goto("about:blank")
        while not enough(game := (games := positions(self.site, self.id))[-1]):
            move = json.dumps(lucky_guess(game, len(games)).to_json())
            self.people[game.to_move].post(f"{self.url}move/", version=len(games) - 1, move=move)

    def go_on(self):
        for person in self.people:
            person.go_on()


def lucky_guess(game, number):
    """Right two times in three, so that a game is short and yet the turn goes round."""
    hits = hits_in(game)
    draws = [move for move in game.legal() if isinstance(move, Ask) and move.card in game.stock[:1]]
    if number % 3 and (hits or draws):
        return (hits or draws)[0]
    return Random(number).choice(game.legal())
