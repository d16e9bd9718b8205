"""A series: its form, its next date, and moving or skipping one."""

from datetime import UTC, datetime
from html import unescape
from itertools import pairwise
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from accounts.groups.actions import create_group
from games.decks.models import Collection, Family
from games.tables.refusals import Forbidden, Refusal
from games.tournaments.actions import creating, entering, organising, upkeep
from games.tournaments.actions.repeating import repeat
from games.tournaments.models import Season, Tournament
from tests.accounts.groups.people import browser, registered
from tests.tournaments.running import (
    guests,
    logged,
    now,
    play_out,
    set_up,
    tables,
    time_up,
    url,
    work,
)
from tests.tournaments.test_pages import change, fill_in, first_answers

PARIS = ZoneInfo("Europe/Paris")
TIMED = {"timed": True, "time_zone": PARIS.key}


def at(day, hour="18:00"):
    """In 2027, whose 7 January is a Thursday."""
    return datetime.fromisoformat(f"2027-{day}T{hour}").replace(tzinfo=PARIS)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time stands still at `clock.time`."""
    clock = SimpleNamespace(time=at("01-04"))
    monkeypatch.setattr("django.utils.timezone.now", lambda: clock.time.astimezone(UTC))
    return clock


def thursdays(teacher, people=(), repeats="weekly", day="01-07", **fields):
    usual = {"game": "soft-poker", "round_count": 1, "time_zone": PARIS.key}
    return set_up(teacher, people, repeats=repeats, starts_at=at(day), **usual | fields)


def live():
    return Tournament.objects.live().get()


def held(clock, people=()):
    """The live date's hour comes, and it is played or left empty. Gives the next one."""
    date = live()
    for person in people:
        entering.enter(date.id, person)
    clock.time = date.starts_at
    play_out(work(date))
    return Tournament.objects.live().first()


def text(response):
    return unescape(response.text)


@pytest.mark.parametrize(
    ("day", "last_week", "rule", "later"),
    [
        ("01-14", True, "The second Thursday", ["02-11", "03-11", "04-08"]),
        ("02-25", False, "The fourth Thursday", ["03-25", "04-22", "05-27"]),
        ("02-25", True, "The last Thursday", ["03-25", "04-29", "05-27"]),
        ("04-29", False, "The last Thursday", ["05-27", "06-24", "07-29"]),
    ],
)
def test_the_form_says_the_monthly_rule_that_the_dates_follow(
    teacher, clock, day, last_week, rule, later
):
    answers = TIMED | {
        "starts_at": f"2027-{day}T18:00",
        "repeats": "monthly",
        "last_week": last_week,
    }
    words = browser().get("/tournaments/dates/", answers).text
    assert (rule in words, "has five Thursdays" in words) == (True, day == "02-25")
    assert rule in fill_in(browser(teacher), "soft-poker", round_count=1, **answers).text
    for date in later:
        assert f"Thursday {at(date).day} {at(date):%B} 2027 at 18:00" in words
        assert held(clock, guests(3)).starts_at == at(date)
        assert rule in change(browser(teacher), live()).text  # which changes nothing


@pytest.mark.parametrize("start", ["", "soon", "0001-01-01T00:00", "9999-12-31T23:59", "\0"])
def test_a_start_that_is_no_use_has_no_rule(db, start):
    answers = TIMED | {"starts_at": start, "repeats": "monthly"}
    assert "The first date sets" in browser().get("/tournaments/dates/", answers).text


@pytest.mark.parametrize(
    ("moved_to", "following"),
    [("01-05", "01-14"), ("01-07", "01-14"), ("01-09", "01-14"), ("01-16", "01-21")],
)
@pytest.mark.parametrize("entrants", [0, 3])
def test_a_moved_date_keeps_its_entrants_and_shifts_no_other(
    teacher, clock, moved_to, following, entrants
):
    date = thursdays(teacher, guests(entrants))
    creating.move(date.id, teacher, at("01-06"))
    creating.move(date.id, teacher, at(moved_to, "10:00"))
    assert (live().deadline, live().entries.count()) == (at(moved_to, "10:00"), entrants)
    change(browser(teacher), date, name="Renamed")
    assert (held(clock).starts_at, live().code) == (at(following), date.code)
    assert now(date).phase == ("finished" if entrants else "cancelled")


def test_a_move_past_the_next_date_is_asked_about_and_logged(teacher):
    address, client = url(date := thursdays(teacher)) + "date/", browser(teacher)
    assert f'href="{address}"' in client.get(url(date)).text
    assert "The next date: Thursday 14 January 2027 at 18:00" in client.get(address).text
    assert "already passed" in client.post(address, {"starts_at": "2027-01-03T18:00"}).text
    late = {"starts_at": "2027-01-16T10:00"}
    assert "place of the next date, Thursday 14 January" in client.post(address, late).text
    later = {"starts_at": "2027-01-23T10:00", "agreed": 1}
    assert "place of the next 2 dates" in client.post(address, later).text
    assert live().starts_at == at("01-07")
    for _tap in range(2):
        page = client.post(address, late | {"agreed": 1}, follow=True).text
    words = "from Thursday 7 January 2027 at 18:00 to Saturday 16 January 2027 at 10:00."
    assert (words in page, logged(date)) == (True, ["moved"])


@pytest.mark.parametrize("how", ["started early", "skipped"])
def test_a_date_that_was_moved_past_another_gives_it_back_when(teacher, how):
    date = thursdays(teacher, guests(3))
    creating.move(date.id, teacher, at("01-16"))
    if how == "skipped":
        organising.skip(date.id, teacher)
    else:
        organising.start_round(date.id, teacher, 1)
        play_out(work(date))
    assert live().starts_at == at("01-14")


@pytest.mark.parametrize(
    ("answers", "following"),
    [
        ({"starts_at": "2027-01-18T17:00"}, at("01-25", "17:00")),
        ({"repeats": "fortnightly"}, at("01-28")),
        ({"repeats": "monthly"}, at("02-11")),
    ],
)
def test_the_options_change_the_whole_series(teacher, clock, answers, following):
    thursdays(teacher)
    creating.move(held(clock).id, teacher, at("01-15"))
    change(browser(teacher), live(), **answers)
    assert held(clock).starts_at == following


@pytest.mark.parametrize(("repeats", "following"), [("fortnightly", "04-01"), ("monthly", "04-01")])
def test_after_weeks_with_no_server_the_next_regular_date_opens(teacher, clock, repeats, following):
    date = thursdays(teacher, repeats=repeats)
    clock.time = at("03-20")
    time_up(work(date))
    assert (live().starts_at, Tournament.objects.count()) == (at(following), 2)


def test_a_series_outlives_a_date_that_was_left_unfinished(teacher, clock):
    date = time_up(thursdays(teacher, guests(3)))
    organising.pause(date.id, teacher)
    clock.time = at("02-20")
    upkeep.sweep()
    assert (now(date).phase, live().starts_at) == ("cancelled", at("02-25"))


def test_a_skipped_date_leads_everyone_to_the_next(teacher):
    date, client = thursdays(teacher, people := guests(3)), browser(teacher)
    for _tap in range(2):
        answer = client.post(url(date) + "skip/")
    assert (answer.url, live().starts_at, live().entries.count()) == (url(live()), at("01-14"), 0)
    assert (now(date).phase, now(date).skipped, logged(date)) == ("cancelled", True, ["skipped"])
    organising.skip(live().id, teacher)
    page = browser(people[0]).get(url(date)).text
    assert "There is no tournament on this date." in page
    assert f"/tournaments/join/{date.code}/" in page
    browser(people[0]).post(f"/tournaments/join/{date.code}/")
    assert (live().starts_at, live().entries.count()) == (at("01-21"), 1)


@pytest.mark.parametrize(("button", "following"), [("skip/", [at("01-14")]), ("cancel/", [])])
def test_cancelling_under_way_skips_the_date_or_ends_the_series(teacher, button, following):
    date, client = time_up(thursdays(teacher, guests(3))), browser(teacher)
    for page in (url(date), url(date) + "desk/"):
        assert all(words in client.get(page).text for words in ("Skip this date", "End the series"))
    with pytest.raises(Refusal, match="before it starts"):
        creating.move(date.id, teacher, at("01-09"))
    client.post(url(date) + button)
    assert [one.starts_at for one in Tournament.objects.live()] == following
    assert logged(date) == ["skipped" if following else "series_ended"]
    assert "playing" not in {table.status for table in tables(date)}


def test_only_an_organiser_moves_or_skips_and_only_in_a_series(teacher):
    date, once, other = thursdays(teacher), thursdays(teacher, repeats=""), registered("Martin")
    for act in (organising.skip, lambda id, person: creating.move(id, person, at("01-09"))):
        with pytest.raises(Forbidden):
            act(date.id, other)
        with pytest.raises(Refusal, match="does not repeat"):
            act(once.id, teacher)


def test_dates_are_skipped_a_year_ahead_at_most(teacher):
    thursdays(teacher, repeats="monthly")
    for _month in range(12):
        organising.skip(live().id, teacher)
    with pytest.raises(Refusal, match="a year ahead"):
        organising.skip(live().id, teacher)


@pytest.mark.parametrize(("repeats", "empty"), [("weekly", 10), ("fortnightly", 5), ("monthly", 3)])
def test_empty_dates_end_a_series_and_skipped_ones_do_not_count(teacher, clock, repeats, empty):
    thursdays(teacher, repeats=repeats)
    for _date in range(empty - 1):
        held(clock)
    for _date in range(2):
        organising.skip(live().id, teacher)
    last = live()
    assert (held(clock), logged(last)) == (None, ["too_few", "deserted"])


def test_a_series_stays_in_its_season_and_ends_with_it(teacher, clock):
    season = Season.objects.create(name="Winter", organiser=teacher)
    first = thursdays(teacher, season=season, access="anyone")
    assert (held(clock).season, repeat(now(first))) == (season, None)
    Season.objects.update(ended_at=timezone.now())
    assert held(clock) is None


def test_a_series_says_so_when_it_outgrows_its_season(teacher, clock, monkeypatch):
    monkeypatch.setattr("games.tournaments.seasons.admission.MAX_SEASON_TOURNAMENTS", 2)
    season = Season.objects.create(name="Winter", organiser=teacher)
    thursdays(teacher, season=season, access="anyone")
    assert (held(clock).season, logged(live())) == (season, [])
    assert held(clock).season is None
    assert "Its season is full" in browser(teacher).get(url(live())).text


def test_a_season_of_both_games_takes_two_forms_for_its_own_players(teacher):
    club, client = create_group(teacher, "Club", closed=False), browser(teacher)
    season = Season.objects.create(name="Winter", organiser=teacher, access="group", group=club)
    address = f"/tournaments/new/socartes/?season={season.id}&repeats=fortnightly&then=soft-poker"
    for day in ("07", "14"):
        page = client.get(address)
        assert "It counts towards the season “Winter”." in text(page)
        answers = {"starts_at": f"2027-01-{day}T18:00", "time_zone": PARIS.key, "access": "anyone"}
        address = client.post(address, first_answers(page.text) | answers).url
    made = season.tournaments.values_list("game", "repeats", "access", "group")
    terms = ("fortnightly", "group", club.id)
    assert ({*made}, address) == ({("socartes", *terms), ("soft-poker", *terms)}, url(season))


def test_only_whoever_runs_a_season_adds_to_it_and_only_until_it_ends(teacher):
    season, client = Season.objects.create(name="Winter", organiser=teacher), browser(teacher)
    address = f"/tournaments/new/soft-poker/?season={season.id}"
    answers = first_answers(client.get(address).text)
    assert browser(registered("Martin")).post(address, answers).status_code == 403
    assert [client.get(address + end).status_code for end in ("x", "%00")] == [404, 404]
    Season.objects.update(ended_at=timezone.now())
    assert "This season is over" in client.post(address, answers, follow=True).text
    assert (client.get(address).url, Tournament.objects.count()) == (url(season), 0)


def families_of(date):
    return {family.key for family in date.setup.families}


def of_ten_families(teacher, **answers):
    """A weekly game of five, from a collection of ten."""
    collection = Collection.objects.get(key="nature-en")
    ten = list(collection.families.values_list("pk", flat=True)[:10])
    collection.families.exclude(pk__in=ten).delete()
    usual = {"size": "express", "collection": collection.pk, "families": ten[:5], "round_count": 1}
    usual |= TIMED | {"starts_at": "2027-01-07T18:00", "repeats": "weekly"}
    fill_in(browser(teacher), **usual | answers)
    assert Family.objects.filter(collection=collection).count() == 10
    return live()


def test_a_small_collection_rotates_and_a_date_not_played_uses_up_nothing(teacher, clock):
    first, people = of_ten_families(teacher, jokers=2, companions=True), guests(3)
    dates = [first, held(clock, people), held(clock, people)]
    assert all(families_of(a).isdisjoint(families_of(b)) for a, b in pairwise(dates))
    assert {(d.options["families"], d.options["jokers"]) for d in dates} == {(5, 2)}
    organising.skip(live().id, teacher)
    assert families_of(live()) == families_of(held(clock)) == families_of(first)


def test_families_picked_by_hand_stay(teacher, clock):
    first = of_ten_families(teacher, size="picked")
    assert families_of(held(clock, guests(3))) == families_of(first)


def test_a_series_open_to_anyone_never_draws_cards_made_for_a_group(teacher, clock):
    first = of_ten_families(teacher, access="anyone")
    others = Family.objects.filter(collection__key="nature-en").exclude(key__in=families_of(first))
    fresh = others.first()
    private = Collection.objects.create(key="ours", name="Ours", owner=teacher, public=False)
    private.groups.add(create_group(teacher, "Club", closed=False))
    others.exclude(pk=fresh.pk).update(collection=private)
    ticked = [*first.choices["collection"], private.pk]
    Tournament.objects.update(choices=first.choices | {"collection": ticked})
    assert families_of(held(clock, guests(3))) - families_of(first) == {fresh.key}
