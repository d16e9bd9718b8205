"""Whatever a class taps, in whatever order."""

import re

import pytest
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from games.stats.actions.counting import count_games
from games.stats.models import Credit
from games.tables.players import players_at
from tests.accounts.groups.classroom import QUICK, TABLETS, Classroom
from tests.tables.helpers import now


class GamesCountForTheirPlayers(Classroom):
    def __init__(self):
        super().__init__()
        self.dealt_to = {}

    def at_a_tablet(self, seat):
        if seat.device_owner:  # a name tapped under "Play on this device"
            return any(seat.device_owner in team for team in self.players)
        return any(set(seat.people) <= team for team in self.players)

    @invariant()
    def a_game_is_dealt_to_those_at_the_tablets(self):
        for table in self.tables.exclude(started_at=None).exclude(pk__in=self.dealt_to):
            seats = [seat for seat in table.teams() if seat.user and not seat.replaced]
            self.dealt_to[table.id] = {person for seat in seats for person in seat.people}
            assert all(map(self.at_a_tablet, seats))
            for team in self.players:  # and none of a team is left out
                if any(set(seat.people) <= team for seat in seats if not seat.device_owner):
                    assert team <= {person for seat in table.seating for person in seat.people}

    @invariant()
    def nobody_who_has_gone_holds_a_waiting_seat(self):
        for table in self.tables.filter(status="waiting"):
            assert all(self.at_a_tablet(s) for s in table.teams() if s.user and not s.called)

    @invariant()
    def nobody_has_two_seats(self):
        for table in self.tables.open():
            people = [person for seat in table.teams() for person in seat.people]
            assert len(people) == len(set(people))

    @rule()
    def games_end(self):
        self.a_game_is_dealt_to_those_at_the_tablets()
        ending = list(self.tables.filter(status="playing", rated=False))
        super().games_end()
        count_games([table.id for table in ending])
        for table in ending:
            credited = {credit.person for credit in Credit.objects.filter(table=table)}
            back = {p for seat in table.teams() if not seat.replaced for p in seat.people}
            assert back <= credited <= self.dealt_to[table.id] | back


class NoDeadEnd(Classroom):
    def play_again(self, number):
        table, user = self.shown[number], self.user(number)
        screen = self.tablets[number].get(table.get_absolute_url()).text
        answer = super().play_again(number)
        if 'id="play-again"' in screen:
            assert "HX-Redirect" in answer.headers, answer.text
            rematch = now(self.shown[number])
            assert rematch.seat_of(user)
            assert rematch.status == "waiting" or rematch.is_under_way
            if "A rematch is waiting" in screen:
                assert any(s.user and not s.called for s in rematch.seating if user not in s.people)

    @rule(number=TABLETS)
    def every_link_leads_somewhere(self, number):
        client, user = self.tablets[number], self.user(number)
        for table in self.tables.reverse()[:3]:
            for link in (table.get_absolute_url(), f"/join/{table.code}/"):
                page = client.get(link, follow=True)
                assert "Nothing here" not in page.text
                assert "No open table has this code" not in page.text
                assert page.status_code == 200 or not table.seat_of(user), link

    @invariant()
    def one_name_a_person(self):
        for table in self.tables.open():
            names = self.names_at(table)
            assert len(set(names.values())) == len(names)
            before = self.names_at(table.previous) if table.previous else {}
            both = names.keys() & before.keys()
            if len({re.sub(r"\xa0\d$", "", names[team]) for team in both}) < len(both):
                assert all(names[team] == before[team] for team in both)

    def names_at(self, table):
        players = players_at(table)
        return {tuple(s.people): players[s.number].name for s in table.seating if s.user}


@pytest.mark.slow
def test_a_game_counts_for_those_who_played_it():
    run_state_machine_as_test(GamesCountForTheirPlayers, settings=QUICK)


@pytest.mark.slow
def test_there_is_no_dead_end_and_one_name_a_person():
    run_state_machine_as_test(NoDeadEnd, settings=QUICK)
