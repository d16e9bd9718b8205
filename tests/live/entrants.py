"""A tournament's people without a browser: they enter, go where they are called, and play."""

import re
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.live.leaks import positions
from tests.live.people import USUAL_ANSWERS, frame_with, send_move
from tests.live.site import eventually

# The shortest games that the form offers, and the longest clock.
TERMS = USUAL_ANSWERS | {
    **{"format": "mixed", "round_count": 2, "final_table": False, "match_length": 1},
    **{"table_size": 4, "clock": 120, "rest_seconds": 180, "bots": "never", "by_score": False},
    **{"access": "code", "guests": True, "timed": False, "size": "picked"},
}
PING_EVERY = 10


class Move(NamedTuple):
    table: str
    version: int
    seat: int
    name: str
    json: dict
    ends_the_game: bool


def organise(organiser, game, **answers):
    """Fills in the form, and gives the tournament's id."""
    url, http = f"/tournaments/new/{game}/", organiser.http
    families = re.findall(r'name="families" value="(\d+)"', http.get(url).text)[:4]
    fields = {name: str(value) for name, value in (TERMS | answers).items()}
    response = http.post(
        url,
        data=fields | {"nickname": organiser.name, "families": families},
        headers={"X-CSRFToken": http.cookies["tablee_csrf"]},
    )
    return re.fullmatch(r"/tournaments/(\w+)/", response.url.path)[1]


class Crowd:
    """Moves are chosen from the true position, to be quick, and sent on each player's socket."""

    def __init__(self, site, tournament_id):
        self.site, self.id, self.url = site, tournament_id, f"/tournaments/{tournament_id}/"
        self.people, self.tabs = {}, {}  # by name
        self.seating = {}  # the names at each table of the round, by seat
        self.acknowledged = []
        self._sockets, self._open, self._pinged_at = {}, ExitStack(), time.monotonic()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.hang_up()

    def enter(self, people):
        join_url = f"/tournaments/join/{self.read('code')}/"
        for person in people:
            assert person.post(join_url, nickname=person.name).url.path == self.url
            self.people[person.name] = person

    def read(self, column):
        query = f"SELECT {column} FROM tournaments_tournament WHERE id = ?"
        return self.site.sql(query, self.id)[0][0]

    def write(self, column, value):
        query = f"UPDATE tournaments_tournament SET {column} = ? WHERE id = ?"
        self.site.sql(query, value, self.id)

    def move_deadline(self, **from_now):
        self.write("deadline", f"{datetime.now(UTC) + timedelta(**from_now):%Y-%m-%d %H:%M:%S.%f}")

    def reaches(self, phase):
        eventually(lambda: self.read("phase") == phase)

    def tables_of(self, number):
        """A round's tables, with `None` for each that is not open yet."""
        rows = self.site.sql(
            """SELECT m.table_id FROM tournaments_meeting m
            JOIN tournaments_round r ON r.id = m.round_id
            WHERE r.tournament_id = ? AND r.number = ? ORDER BY m.number""",
            *(self.id, number),
        )
        return [table for (table,) in rows]

    def names_at(self, table):
        rows = self.site.sql(
            """SELECT u.display_name FROM tables_seat s JOIN accounts_user u ON u.id = s.user_id
            WHERE s.table_id = ? ORDER BY s.number""",
            table,
        )
        return [name for (name,) in rows]

    def sit_down(self, number):
        """Waits for a round's tables, and opens everyone's socket on theirs."""
        self.hang_up()
        eventually(lambda: all(self.tables_of(number) or [None]))
        self.seating = {table: self.names_at(table) for table in self.tables_of(number)}
        for table, names in self.seating.items():
            people = [self.people[name] for name in names if name in self.people]
            for person in people:
                person.table = table
            for person in people[:1]:  # a page costs more than a move
                assert f'data-call="/tables/{table}/"' in person.http.get(f"{self.url}screen/").text
        self.connect()

    def connect(self):
        for names in self.seating.values():
            for name in self.people.keys() & names:
                self._sockets[name] = self._open.enter_context(self.people[name].socket())
                frame_with(self._sockets[name], 'id="metadata"')

    def hang_up(self):
        self._open.close()
        self._sockets.clear()

    def play_round(self, number):
        self.sit_down(number)
        self.play_on()

    def play_on(self):
        """To the end of the round."""
        self.play(self.play_up_to_the_last_moves())
        for table in self.seating:
            self._go_on(table)

    def play_up_to_the_last_moves(self):
        """Gives them, so that every table can end at the same moment."""
        last = {}
        while moves := self.next_moves(self.seating.keys() - last.keys()):
            last |= {move.table: move for move in moves if move.ends_the_game}
            self.play([move for move in moves if not move.ends_the_game])
        return list(last.values())

    def next_moves(self, tables):
        if time.monotonic() > self._pinged_at + PING_EVERY:
            self._pinged_at = time.monotonic()
            for socket in self._sockets.values():
                socket.send('{"type": "ping"}')
        return [self._next_move(table) for table in tables]

    def _next_move(self, table):
        games = positions(self.site, table)
        game, names = games[-1], self.seating[table]
        if games[-2].to_move is None:  # chance came last, and with it any showdown
            self._go_on(table)
        # Whoever has the turn keeps it if they can, once it has been round any browsers twice.
        keep = self.tabs.keys().isdisjoint(names) or len(games) - 1 > 2 * len(names)
        outcomes = [(move, game.play(game.to_move, move)[0]) for move in game.legal()]
        move, after = max(outcomes, key=lambda each: (each[1].to_move == game.to_move) == keep)
        seat = game.to_move
        return Move(table, len(games) - 1, seat, names[seat], move.to_json(), after.over)

    def _go_on(self, table):
        """Past a showdown. One person really asks, since each tap draws every page again."""
        scene = "SELECT held_at FROM tables_table WHERE id = ? AND interlude = 'scene'"
        for (held_at,) in self.site.sql(scene, table):
            self.site.sql("UPDATE tables_seat SET ready = TRUE WHERE table_id = ?", table)
            person = self.people[self.seating[table][0]]
            person.post(f"/tables/{table}/go-on/", moment=f"scene-{held_at}").raise_for_status()

    def play(self, moves):
        for move in moves:
            self.send(move)
        for move in moves:
            self.await_receipt(move)

    def send(self, move):
        if tab := self.tabs.get(move.name):
            tab.reaches(move.version)
            tab.tap(move.json)
        else:
            send_move(self._sockets[move.name], move.version, move.json)

    def await_receipt(self, move):
        if tab := self.tabs.get(move.name):
            tab.reaches(move.version + 1)
            assert tab.fits_the_screen()
        else:
            receipt = frame_with(self._sockets[move.name], 'id="receipt"')
            assert f'data-version="{move.version}"></div>' in receipt  # with no refusal
        self.acknowledged.append(move)
