"""One name for each player, and a code that always leads somewhere."""

import re

from accounts.actions import admit_guest
from games.tables.players import players_at
from games.tournaments.actions import entering, organising
from games.tournaments.entrants import entrants_of
from tests.accounts.groups.people import browser, tablet, tap
from tests.tournaments.running import (
    entry,
    guests,
    play_out,
    play_round,
    set_up,
    started,
    tables,
    time_up,
    url,
    work,
)


def test_namesakes_keep_one_number_in_the_standings_and_at_each_table(teacher):
    tournament = set_up(teacher, leas := [admit_guest("Léa") for _ in range(4)], table_size=2)
    entering.withdraw(tournament.id, leas.pop(1))
    entering.enter(tournament.id, late := admit_guest("léa"))
    names = dict(zip([*leas, late], ["Léa", "Léa\xa03", "Léa\xa04", "léa\xa05"], strict=True))
    assert [entrant.name for entrant in entrants_of(tournament).values()] == list(names.values())
    organising.start_round(tournament.id, teacher, 1)
    for _round in range(2):
        for table in tables(work(tournament)):
            assert [p.name for p in players_at(table)] == [names[s.user] for s in table.seating]
        if play_round(tournament).is_live:
            time_up(tournament)


def test_a_bot_has_its_tables_name_on_every_page(teacher):
    tournament = started(teacher, guests(2), bots="fill")
    at_table = sorted(player.name for player in players_at(tables(tournament)[0]))
    assert at_table == ["Bip", "Child 1", "Child 2", "Pixel"]
    play_round(tournament)
    for page in ("wide/", "rounds/1/", "rounds/1/1/", "standings/"):
        seen = browser(teacher).get(url(tournament) + page).text
        assert sorted(set(re.findall("<bdi>(.*?)</bdi>", seen)) - {"The cup", "Durand"}) == at_table


def test_a_latecomer_who_is_refused_reads_so_and_can_still_be_let_in(teacher):
    tournament = play_round(started(teacher, guests(2)))
    entering.enter(tournament.id, late := admit_guest("Tom"))
    organising.remove(tournament.id, teacher, entry(tournament, late).pk)
    browser(late).post(url(tournament) + "stay-in/")
    page = browser(late).get(url(tournament)).text
    assert ("could not let you in" in page, "Durand did not let Tom in." in page) == (True, True)
    assert ("taken you out" in page, "withdrew" in page) == (False, False)
    organising.admit(tournament.id, teacher, entry(tournament, late).pk)
    assert tables(time_up(tournament))[0].seat_of(late)


def test_the_code_of_one_that_is_over_leads_to_its_page_or_says_so(teacher):
    def typed(person, tournament):
        return browser(person).get("/join/", {"code": tournament.code}, follow=True)

    tournament = play_out(started(teacher, people := guests(2)))
    for person in (teacher, people[0]):
        assert typed(person, tournament).request["PATH_INFO"] == url(tournament)
    page = typed(None, tournament).text
    assert ("is over" in page, "?next=" in page, "Child" in page) == (True, True, False)
    weekly = play_out(started(teacher, people, repeats="weekly"))
    assert "Enter the tournament" in typed(people[0], weekly).text


def test_until_the_start_a_team_is_whoever_stays_at_its_tablet(teacher, cm1, pupils):
    def teams():
        return [one.people for one in tournament.entries.all()]

    tournament, (a, b, c, d) = set_up(teacher, group=cm1), pupils[:4]
    shared, join_url = tablet(cm1, teacher, a, b), f"/tournaments/join/{tournament.code}/"
    shared.post(join_url)
    tap(shared, a, c)
    assert teams() == [[a, c]]
    tap(shared, d)  # the next child signs up in turn
    shared.post(join_url)
    tap(shared, d, a)
    assert teams() == [[a, c], [d]]
    organising.start_round(tournament.id, teacher, 1)
    work(tournament)
    tap(shared, d, b)
    assert teams() == [[a, c], [d]]


def test_a_team_that_changes_before_the_start_stays_three_at_most(teacher, cm1, pupils):
    tournament, (a, b, c, d) = set_up(teacher, group=cm1), pupils[:4]
    shared = tablet(cm1, teacher, a, b, c)
    shared.post(f"/tournaments/join/{tournament.code}/")
    shared.post("/account/logout/")
    tap(shared, a)
    tap(shared, a, d)
    assert tournament.entries.get().people == [a, d, b]
