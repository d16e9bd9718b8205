"""Making a season, choosing its tournaments, and finding it again."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import limits
from accounts.groups.actions import create_group, delete_group
from accounts.models import Membership
from games.decks.models import Family
from games.tables.offered import offer_games
from games.tables.refusals import Forbidden, Refusal
from games.tournaments.actions.organising import skip
from games.tournaments.models import Season, Tournament
from games.tournaments.pages.listings import past_for
from games.tournaments.seasons import actions
from games.tournaments.seasons.data import SeasonData
from tests.accounts.groups.people import browser, registered
from tests.live.entrants import TERMS
from tests.tournaments.running import guests, now, play_out, set_up, started, url
from tests.tournaments.seasons.making import evening, finished, new_season

NEW = "/seasons/new/"


@pytest.fixture
def teacher(db, decks):
    return registered("Durand")


@pytest.fixture
def colleague(cm1):
    Membership.objects.create(group=cm1, person=(person := registered("Petit")), leads=True)
    return person


def page(address, person=None):
    response = browser(person).get(address)
    assert response.status_code == 200
    return response.text


def order(season):
    data = SeasonData(Season.objects.get(pk=season.pk))
    return [data.numbered_without(frozenset())[row.entrant].name for row in data.standings]


def offered(address, person):
    return set(browser(person).get(address).context["form"].offered)


def add(season, person, *tournaments):
    ticked = {"tournaments": [tournament.id for tournament in tournaments]}
    return browser(person).post(f"{url(season)}tournaments/", ticked)


def test_a_season_is_made_of_past_tournaments_of_both_games(teacher):
    a, b, c = guests(3)
    poker = finished(teacher, [c, b, a])
    families = play_out(started(teacher, [b, c]))
    left_out = finished(teacher, [a, b, c])
    answers = {"name": " The  winter ", "tournaments": [poker.id, families.id]}
    response = browser(teacher).post(NEW, answers, follow=True)
    season = Season.objects.get()
    assert response.redirect_chain == [(url(season), 302)]
    assert (season.name, season.access, season.best) == ("The winter", "anyone", None)
    assert set(season.tournaments.all()) == {poker, families}
    assert order(season) == ["Child 3", "Child 2", "Child 1"]
    assert "Child 3" in response.text
    assert left_out.name not in response.text


def test_a_visitor_makes_one_as_a_guest_but_not_by_a_form_with_a_mistake(db):
    client = browser()
    refused = client.post(NEW, {"name": "x" * 51, "nickname": "Zoé"})
    assert "at most 50 characters" in refused.text
    assert "sessionid" not in client.cookies
    assert (
        "For the organiser"
        in client.post(NEW, {"name": "<i>Z", "nickname": "Zoé"}, follow=True).text
    )
    assert Season.objects.get().organiser.display_name == "Zoé"
    assert "&lt;i&gt;Z" in page(url(Season.objects.get()))


def test_a_teachers_season_is_the_classs_unless_they_say_otherwise(teacher, cm1):
    club = create_group(teacher, "Club", closed=False)
    for query, group in {"": cm1, f"?group={club.id}": club, "?group=anyone": None}.items():
        browser(teacher).post(NEW + query, {"name": "S"})
        assert Season.objects.latest("created_at").group == group


def test_each_season_is_offered_only_tournaments_for_its_own_players(teacher, cm1, colleague):
    people, club = guests(2), create_group(teacher, "Club", closed=False)
    gone = create_group(teacher, "Gone", closed=False)
    classs = {finished(teacher, people, group=cm1), set_up(colleague, group=cm1)}
    own = {finished(teacher, people), finished(teacher, people, access="code"), set_up(teacher)}
    others = [
        finished(teacher, people, group=club),
        finished(teacher, people, group=gone),
        finished(colleague, people),
        finished(teacher, [], phase="cancelled"),
        evening(new_season(teacher), people),
    ]
    delete_group(gone, teacher)
    assert offered(NEW, teacher) == classs
    assert offered(f"{NEW}?group=anyone", teacher) == own
    for season, foreign in (new_season(teacher), classs), (new_season(teacher, group=cm1), own):
        for tournament in (*others, *foreign):
            assert "cannot be added" in add(season, teacher, tournament).text
            with pytest.raises(Refusal, match="cannot be added"):
                actions.add_tournaments(season.id, teacher, [tournament.id])
        assert not season.tournaments.exists()


def test_adding_and_taking_out_change_the_standings_and_nothing_else(teacher):
    a, b = guests(2)
    first, second = finished(teacher, [a, b]), finished(teacher, [b, a, *guests(1)])
    season, listed = new_season(teacher), past_for(teacher)
    for _tap in range(2):
        assert add(season, teacher, first, second).url == url(season)
    assert order(season)[0] == "Child 2"
    assert "counts towards the season “The winter”" in page(url(second))
    for _tap in range(2):
        browser(teacher).post(f"{url(season)}take-out/{second.id}/")
    assert order(season) == ["Child 1", "Child 2"]
    assert "The winter" not in page(url(second))
    assert past_for(teacher) == listed
    assert "Tick the tournaments" in add(season, teacher).text


def test_a_tournament_added_while_it_is_played_counts_when_it_ends(teacher):
    season, live = new_season(teacher), started(teacher, guests(2))
    add(season, teacher, live)
    Tournament.objects.filter(pk__in=[set_up(teacher).pk for _ in range(2)]).update(
        season=season, created_at=timezone.now() - timedelta(days=1)
    )
    assert "Under way" in page(url(season))
    assert not order(season)
    play_out(live)
    assert order(season) == ["Child 1", "Child 2"]


def test_one_season_cannot_take_out_anothers_tournament(teacher):
    theirs = evening(new_season(registered("Victor")), guests(2))
    actions.take_out(new_season(teacher).id, teacher, theirs.id)
    assert now(theirs).season == theirs.season


def test_two_leaders_with_old_pages_undo_nothing_of_each_others(teacher, cm1, colleague, pupils):
    season, other = new_season(teacher, group=cm1), new_season(colleague, group=cm1)
    shown = {"name": season.name, "initial-name": season.name, "best": "", "initial-best": ""}
    browser(teacher).post(f"{url(season)}settings/", shown | {"best": 3})
    browser(colleague).post(f"{url(season)}settings/", shown | {"name": "Spring"})
    season.refresh_from_db()
    assert (season.name, season.best) == ("Spring", 3)

    taken, free = (finished(teacher, pupils, group=cm1) for _ in range(2))
    add(other, colleague, taken)
    refused = add(season, teacher, taken, free).text
    assert "counts towards another season" in refused
    assert f'"{free.id}" checked' in refused
    assert (now(taken).season, now(free).season) == (other, None)

    actions.delete_season(season.id, colleague)
    with pytest.raises(Refusal, match="just been deleted"):
        actions.add_tournaments(season.id, teacher, [free.id])


@pytest.mark.parametrize("best", ["0", "201", "2.5", "x"])
def test_a_number_that_cannot_count_is_refused(teacher, best):
    season = new_season(teacher, best=2)
    response = browser(teacher).post(f"{url(season)}settings/", {"name": "S", "best": best})
    assert list(response.context["form"].errors) == ["best"]
    assert Season.objects.get().best == 2


def test_an_ended_season_keeps_what_counts_but_can_be_renamed(teacher):
    season = new_season(teacher, guests(2), ended_at=timezone.now())
    client, inside = browser(teacher), season.tournaments.get()
    refusals = [
        add(season, teacher, finished(teacher, guests(2))),
        client.post(f"{url(season)}take-out/{inside.id}/", follow=True),
        client.post(f"{url(season)}settings/", {"name": "S", "best": 1}),
    ]
    assert all("Reopen it first" in response.text for response in refusals)
    client.post(f"{url(season)}settings/", {"name": "Spring"})
    season.refresh_from_db()
    assert (season.name, season.best, season.tournaments.get()) == ("Spring", None, inside)


def test_only_its_organiser_may_act_on_it(teacher, cm1, pupils):
    season, tournament = new_season(teacher, group=cm1), finished(teacher, pupils, group=cm1)
    for person in pupils[0], registered("Victor"):
        for action, *arguments in (
            (actions.change_season, {"name": "S"}),
            (actions.add_tournaments, [tournament.id]),
            (actions.take_out, tournament.id),
            (actions.delete_season,),
        ):
            with pytest.raises(Forbidden):
                action(season.id, person, *arguments)
        with pytest.raises(Forbidden):
            actions.create_season(person, "S", cm1)


def test_deleting_a_season_keeps_its_tournaments(teacher):
    administrator = registered("Root", is_staff=True, is_superuser=True)
    own, rude = new_season(teacher, guests(2)), new_season(teacher, guests(2), name="Rude")
    assert "are kept" in browser(teacher).post(f"{url(own)}delete/", follow=True).text
    panel = "/admin/tournaments/season/"
    assert "Rude" in page(f"{panel}?q=rude", administrator)
    assert "Rude" in page(f"{panel}{rude.id}/change/", administrator)
    browser(administrator).post(panel, {"action": "remove", "_selected_action": rude.id})
    assert not Season.objects.exists()
    assert Tournament.objects.filter(season=None, entries__place=1).count() == 2


def test_seasons_and_their_tournaments_are_limited(teacher, monkeypatch):
    seasons = [new_season(teacher) for _ in range(limits.LIVE_SEASONS.each)]
    refused = browser(teacher).post(NEW, {"name": "S"})
    assert refused.status_code == 429
    assert "organising 20 seasons" in refused.text
    Season.objects.filter(pk=seasons[1].pk).update(ended_at=timezone.now())
    assert browser(teacher).post(NEW, {"name": "S"}).status_code == 302

    monkeypatch.setattr("games.tournaments.seasons.admission.MAX_SEASON_TOURNAMENTS", 2)
    three = [finished(teacher, guests(2)) for _ in range(3)]
    assert "holds 2 tournaments at most" in add(seasons[0], teacher, *three).text
    assert add(seasons[0], teacher, *three[:2]).status_code == 302


def test_a_game_that_the_class_is_not_offered_is_not_planned(teacher, cm1):
    offer_games(cm1, teacher, ["socartes"])
    refused = browser(teacher).post(NEW, {"name": "S", "repeats": "weekly", "game": "soft-poker"})
    assert "Choose one of these games" in refused.text
    assert "Soft poker" not in refused.text
    onward = browser(teacher).post(NEW, {"name": "S", "repeats": "weekly"}).url
    season = Season.objects.get()
    assert onward == f"/tournaments/new/socartes/?season={season.id}&repeats=weekly"
    assert "Soft poker" not in page(url(season), teacher)


def test_the_next_date_says_how_to_enter(teacher):
    season, (zoe, tom) = new_season(teacher), guests(2)
    assert "No tournament is planned" in page(url(season))
    soon = timezone.now() + timedelta(days=2)
    date = set_up(teacher, [zoe], season=season, access="anyone", starts_at=soon)
    way_in = f"/tournaments/join/{date.code}/"
    assert way_in in page(url(season))
    assert way_in in page(url(season), tom)
    assert "You are in!" in page(url(season), zoe)
    Tournament.objects.update(guests=False)
    assert "takes an account" in page(url(season), tom)


def test_a_season_of_both_games_repeats_each_on_its_own_dates(teacher):
    client, first = browser(teacher), timezone.now() + timedelta(days=2)
    answers = {"name": "S", "repeats": "fortnightly", "game": "both"}
    address = client.post(NEW, answers).url
    for week in range(2):
        start = f"{first + timedelta(weeks=week):%Y-%m-%dT%H:%M}"
        terms = TERMS | {"timed": True, "repeats": "fortnightly", "time_zone": "UTC"}
        terms |= {
            "starts_at": start,
            "families": list(Family.objects.values_list("pk", flat=True)[:4]),
        }
        address = client.post(address, terms).url
    season = Season.objects.get()
    assert address == url(season)
    for date in season.tournaments.all():
        assert f"{url(date)}date/" in page(address, teacher)
        assert f"{url(date)}date/" not in page(address)
        client.post(f"{url(date)}skip/")
    coming = season.tournaments.live().order_by("starts_at")
    days = [(date.game, (date.starts_at.date() - first.date()).days) for date in coming]
    assert days == [("socartes", 14), ("soft-poker", 21)]
    assert page(address).count("Skipped") == 2


def test_a_repeating_tournament_takes_its_later_dates_in_and_out(teacher):
    season, soon = new_season(teacher), timezone.now() + timedelta(days=1)
    first = set_up(teacher, starts_at=soon, repeats="weekly")
    assert "With its later dates" in page(f"{url(season)}tournaments/", teacher)
    add(season, teacher, first)
    skip(first.id, teacher)
    second = season.tournaments.live().get()
    actions.take_out(season.id, teacher, second.id)
    skip(second.id, teacher)
    assert Tournament.objects.live().get().season is None


def test_seasons_are_listed_for_those_who_may_open_them(teacher, cm1, pupils):
    new_season(teacher, guests(2), name="Public")
    new_season(teacher, name="Unbegun")
    new_season(teacher, group=cm1, name="Autumn")
    new_season(teacher, pupils, group=cm1, name="Bygone", ended_at=timezone.now())

    def names(address, person=None):
        text = page(address, person)
        return {season.name for season in Season.objects.all() if season.name in text}

    assert names("/tournaments/") == {"Public"}
    assert names("/tournaments/", pupils[0]) == {"Autumn", "Bygone"}
    assert names("/tournaments/", teacher) == {"Public", "Unbegun", "Autumn", "Bygone"}
    assert names(url(cm1), pupils[0]) == {"Autumn"}
    assert f"{url(cm1)}archive/" in page(url(cm1), pupils[0])
    assert names(f"{url(cm1)}archive/", pupils[0]) == {"Bygone"}


def test_a_groups_open_page_learns_of_a_new_season(teacher, cm1):
    client = browser(teacher)
    asked = {"stamp": client.get(url(cm1)).context["stamp"]}
    assert client.get(url(cm1), asked).status_code == 204
    new_season(teacher, group=cm1)
    assert "The winter" in client.get(url(cm1), asked).text
