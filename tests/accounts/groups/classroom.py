"""A class at its tablets, for tests that tap at random."""

import re
from itertools import count

from django.contrib.auth import get_user
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from accounts.groups.actions import create_group
from accounts.groups.pupils import create_pupils
from accounts.limits.counters import forget_counts
from accounts.models import User
from games.tables.actions.changes import close, locked
from games.tables.actions.interludes import interlude_key
from games.tables.actions.playing import finish_as_it_stands
from games.tables.models import Table
from tests.accounts.groups.people import tablet, tap
from tests.tables.helpers import later, now, run_out, usual_answers

# Shrinking a failure would take minutes.
QUICK = settings(max_examples=10, stateful_step_count=25, phases=[Phase.generate])

NAMES = ["Léa", "Léa", "Malo", "Noé", "Jade"]
TABLETS, PEOPLE, GAMES = st.integers(0, 2), st.sampled_from([2, 3, 1]), st.integers(1, 2)
TEAMS = st.lists(st.integers(0, len(NAMES) - 1), min_size=1, max_size=3, unique=True)

_teachers = count()


class Classroom(RuleBasedStateMachine):
    """Each tablet shows a page, and its pupils can do only what a browser could."""

    def __init__(self):
        super().__init__()
        forget_counts()
        teacher = User.objects.create(username=f"teacher{next(_teachers)}")
        self.group = create_group(teacher, "CM1", closed=True)
        self.pupils = [create_pupils(self.group, teacher, [name])[0] for name in NAMES]
        self.tablets = [tablet(self.group, teacher, self.pupils[number]) for number in range(3)]
        self.players = [{pupil} for pupil in self.pupils[:3]]
        self.shown = [None] * 3

    def teardown(self):
        for table in self.tables.open():  # or later examples would sweep them
            close(table)

    @property
    def tables(self):
        return Table.objects.filter(group=self.group).order_by("created_at")

    def user(self, number):
        return get_user(self.tablets[number])

    def follow(self, number, answer):
        """To the page that an answer leads to, which is then opened."""
        address = answer.headers.get("HX-Redirect") or answer.headers.get("Location")
        assert answer.status_code < 500
        if address:
            found = re.match(r"/tables/(\w+)/", address)
            self.shown[number] = found and Table.objects.get(pk=found[1])
            assert self.tablets[number].get(address, follow=True).status_code == 200

    def press(self, number, button, **fields):
        if table := self.shown[number]:
            answer = self.tablets[number].post(f"/tables/{table.id}/{button}/", fields)
            self.follow(number, answer)
            return answer
        return None

    @initialize(people=PEOPLE, games=GAMES, rated=st.booleans(), played=st.sampled_from([2, 1, 0]))
    def sit_down(self, people, games, rated, played):
        self.set_a_table(0, people, games, rated)
        for number in range(1, people):
            self.join(number, 0)
        for _ in range(played):
            self.play_a_game((0, 1, 2))

    @rule(number=TABLETS, people=PEOPLE, games=GAMES, rated=st.booleans())
    def set_a_table(self, number, people, games, rated):
        answers = {"people": people, "bots": int(people == 1), "match_length": games}
        answers |= {"rated": rated and people > 1, "size": "express"}
        self.follow(number, self.tablets[number].post("/new/socartes/", usual_answers() | answers))

    @rule(number=TABLETS, other=TABLETS)
    def join(self, number, other):
        if table := self.shown[other]:
            self.follow(number, self.tablets[number].post(f"/join/{table.code}/"))

    @rule(number=TABLETS, team=TEAMS, one_stays=st.booleans())
    def change_players(self, number, team, one_stays):
        chosen = {self.pupils[place] for place in team[:2]}
        chosen |= set(sorted(self.players[number], key=lambda pupil: pupil.pk)[-1:] * one_stays)
        query = f"?table={self.shown[number].id}" if self.shown[number] else ""
        handles = [pupil.handle for pupil in chosen]
        answer = self.tablets[number].post(f"/account/players/{query}", {"players": handles})
        if answer.status_code == 302:  # or one of them is playing elsewhere
            self.players = [set() if others & chosen else others for others in self.players]
            self.players[number] = chosen
            self.follow(number, answer)

    @rule(number=TABLETS)
    def log_out_or_come_back(self, number):
        if self.players[number]:
            self.players[number] = set()
            self.follow(number, self.tablets[number].post("/account/logout/"))
            return
        free = [p for p in self.pupils if not any(p in team for team in self.players)]
        if free and tap(self.tablets[number], free[0]).status_code == 302:
            self.players[number] = {free[0]}

    @rule(number=TABLETS, guest=st.integers(0, len(NAMES) - 1))
    def share_the_tablet(self, number, guest):
        self.press(number, "share", person=self.pupils[guest].handle)

    @rule(
        number=TABLETS,
        button=st.sampled_from(["leave", "take-back", "seat-bot", "free-seat"]),
        seat=TABLETS,
    )
    def press_a_button(self, number, button, seat):
        self.press(number, button, seat=seat)

    @rule(numbers=st.sampled_from([(0,), (1,), (2,), (0, 1, 2), (2, 1, 0)]))
    def go_on(self, numbers):
        """By the big button of whatever page they have."""
        for number in numbers:
            if not (table := self.shown[number] and now(self.shown[number])):
                continue
            if table.status == "waiting":
                self.press(number, "ready", terms=table.terms, ready=1)
            elif table.interlude:
                self.press(number, "go-on", moment=interlude_key(table))
            elif table.status == "finished" and table.is_last_game:
                self.play_again(number)
            elif table.status == "finished":
                self.follow(number, self.tablets[number].get(f"/join/{table.code}/"))

    @rule(numbers=st.sampled_from([(0, 1), (0, 1, 2), (2, 1, 0)]))
    def play_a_game(self, numbers):
        """In one step, or few runs would get as far as a second rematch."""
        self.go_on(numbers)
        self.games_end()

    @rule(number=TABLETS)
    def go_back_a_game(self, number):
        if (table := self.shown[number]) and (before := now(table).previous):
            self.shown[number] = before
            self.go_on([number])

    def play_again(self, number):
        return self.press(number, "rematch")

    @rule()
    def games_end(self):
        for table in self.tables.filter(status="playing"):
            with locked(table.id) as playing:
                finish_as_it_stands(playing)

    @rule()
    def a_minute_passes(self):
        for table in self.tables.under_way() | self.tables.open():
            later(table, minutes=1)
            if table.interlude:
                run_out(table)
