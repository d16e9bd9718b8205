"""What a season makes of its tournaments' results, and of its people's names."""

from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.actions import admit_guest, erase
from accounts.groups.actions import create_group
from accounts.models import Membership
from games.tournaments.actions import organising
from games.tournaments.actions.changes import locked
from games.tournaments.actions.rounds import award_places
from games.tournaments.models import Placing, SeasonPlace
from games.tournaments.pages.data import Names
from games.tournaments.seasons.data import SeasonData, evening_of, stamp_of
from games.tournaments.seasons.points import Result
from tests.accounts.groups.people import registered
from tests.tournaments.running import entry, guests, now, play_out, started
from tests.tournaments.seasons.making import evening, new_season


@pytest.fixture
def people(teacher):
    return [admit_guest(name) for name in ("Ana", "Bob", "Cléo", "Dan")]


def table(season, viewer=None):
    data = SeasonData(season)
    names = Names(data, viewer or AnonymousUser())
    return [(row.place, names(row.entrant).name, row.total) for row in data.standings]


def test_both_games_add_up_even_on_one_evening(teacher, people):
    ana, bob, cleo, dan = people
    season, start = new_season(teacher, best=2), datetime(2026, 1, 8, 23, 30, tzinfo=UTC)
    later = evening(season, [bob, ana, cleo, dan], starts_at=start, time_zone="Europe/Paris")
    sooner = evening(season, [ana, cleo, bob], game="socartes", starts_at=start.replace(hour=18))
    assert [(e.tournament, e.field, e.began.date()) for e in SeasonData(season).evenings] == [
        (sooner, 3, date(2026, 1, 8)),
        (later, 4, date(2026, 1, 9)),
    ]
    assert table(season) == [(1, "Ana", 135), (2, "Bob", 105), (3, "Cléo", 90), (4, "Dan", 20)]


@pytest.mark.parametrize("phase", ["entering", "playing", "resting", "cancelled"])
def test_only_finished_tournaments_count(teacher, people, phase):
    season = new_season(teacher)
    evening(season, people, phase=phase)
    data = SeasonData(season)
    assert (data.evenings, data.standings, data.counted) == ([], [], 0)


def test_a_correction_and_a_disqualification_flow_through(teacher, people):
    season = new_season(teacher)
    cup, stamps = evening(season, people[:3]), {stamp_of(season)}
    organising.correct(cup.id, teacher, 1, 1, [(2, 0), (2, 0), (1, 0)])
    assert table(season) == [(1, "Cléo", 75), (2, "Ana", 38), (2, "Bob", 38)]
    stamps.add(stamp_of(season))
    organising.disqualify(cup.id, teacher, entry(cup, people[2]).pk)
    assert table(season) == [(1, "Ana", 50), (1, "Bob", 50), (None, "Cléo", 0)]
    stamps.add(stamp_of(season))
    organising.disqualify(cup.id, teacher, entry(cup, people[2]).pk, lifted=True)
    assert table(season)[0] == (1, "Cléo", 75)
    assert len(stamps | {stamp_of(season), stamp_of(season)}) == 4


def test_a_disqualification_costs_only_that_tournament(teacher, people):
    season = new_season(teacher, people[1::-1], best=2)
    cup = evening(season, people[:2])
    organising.disqualify(cup.id, teacher, entry(cup, people[0]).pk)
    assert table(season) == [(1, "Bob", 117), (2, "Ana", 33)]


def test_a_team_is_one_entry_whose_people_each_get_its_points(teacher, people):
    ana, bob, cleo, dan = people
    season = new_season(teacher, [[ana, bob], cleo, dan])
    assert table(season) == [(1, "Ana", 75), (1, "Bob", 75), (3, "Cléo", 50), (4, "Dan", 25)]


@pytest.mark.parametrize("instead", [{"absent": True}, {"meeting": None, "place": None}])
def test_whoever_played_at_no_table_is_not_in_the_field(teacher, people, instead):
    """They never came, or only sat a round out."""
    season = new_season(teacher)
    cup = evening(season, people)
    Placing.objects.filter(entry=entry(cup, people[3])).update(**instead)
    with locked(cup.id) as cup:
        award_places(cup)
    assert table(season) == [(1, "Ana", 75), (2, "Bob", 50), (3, "Cléo", 25)]
    assert evening_of(cup).results[people[2].pk] == Result(3, 25)


def test_whoever_played_and_then_withdrew_keeps_their_points(teacher, people):
    season = new_season(teacher)
    evening(season, people[:2]).entries.update(state="withdrawn")
    assert table(season) == [(1, "Ana", 67), (2, "Bob", 33)]


def test_bots_do_not_swell_a_field(teacher):
    season = new_season(teacher)
    cup = started(teacher, guests(2), bots="fill", round_count=1, access="anyone", season=season)
    play_out(cup)
    assert Placing.objects.filter(entry=None).count() == 2
    first = now(cup).entries.get(place=1).people[0]
    assert [row[2] for row in table(season)] == [67, 33]
    assert table(season)[0][1] == first.display_name


def test_namesakes_are_numbered_and_the_erased_keep_a_place_with_no_name(teacher, people):
    other_ana, gone = admit_guest("ana"), registered("Eve")
    season = new_season(teacher, [other_ana, gone, people[0]])
    erase(gone)
    assert table(season) == [(1, "ana\xa02", 75), (2, "Someone", 50), (3, "Ana", 25)]


def test_a_child_whose_group_has_closed_is_hidden_from_outsiders(teacher, people, cm1, pupils):
    ana, bob = people[:2]
    season = new_season(teacher, [ana, bob])
    Membership.objects.create(group=cm1, person=ana)
    seen = {viewer: table(season, viewer)[0][1] for viewer in (None, bob, ana, pupils[0], teacher)}
    assert list(seen.values()) == ["Someone", "Someone", "Ana", "Ana", "Ana"]


def test_a_number_does_not_give_a_hidden_namesake_away(teacher, people, cm1):
    season = new_season(teacher, [people[0], admit_guest("Ana")])
    Membership.objects.create(group=cm1, person=people[0])
    assert [row[1] for row in table(season)] == ["Someone", "Ana"]
    assert [row[1] for row in table(season, teacher)] == ["Ana", "Ana\xa02"]


def test_a_leader_still_knows_a_pupil_who_has_moved_on(teacher, cm1, pupils):
    season = new_season(teacher, pupils[:2], group=cm1)
    cm2 = create_group(registered("Martin"), "CM2", closed=True)
    Membership.objects.filter(person=pupils[0]).update(group=cm2)
    assert [table(season, viewer)[0][1] for viewer in (teacher, pupils[1])] == ["Inès", "Someone"]


def test_winners_come_at_the_end_and_keep_the_places_that_were_announced(teacher, people):
    season = new_season(teacher, people)
    assert SeasonData(season).winners == []
    season.ended_at = timezone.now()
    assert [row.entrant for row in SeasonData(season).winners] == [one.pk for one in people[:3]]
    assert not SeasonData(season).keeps_announced_places
    for place, person in enumerate(reversed(people), 1):
        SeasonPlace.objects.create(season=season, person=person, place=place)
    assert SeasonData(season).keeps_announced_places
    assert [row[:2] for row in table(season)] == [(1, "Dan"), (2, "Cléo"), (3, "Bob"), (4, "Ana")]
