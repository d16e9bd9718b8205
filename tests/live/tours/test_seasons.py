"""A club's season, with long names and namesakes, from its form to the group's archive."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.live.entrants import Crowd, organise
from tests.live.people import Person
from tests.live.site import eventually
from tests.live.tours.test_decks_and_admin import account
from tests.live.tours.test_tournaments import CLASSMATES, STAGING, unfold

NAME = "La grande saison d’hiver du club des jeux de Melun"
NO_PAGE = {"seasons/<slug:season_id>/results.xlsx"}


def play_an_evening(site, leader, people, game, **answers):
    crowd = Crowd(site, organise(leader, game, round_count=1, **answers))
    crowd.enter(people)
    leader.post(f"{crowd.url}start/", round=1)
    eventually(lambda: all(crowd.tables_of(1) or [None]))
    leader.post(f"{crowd.url}stop/", round=1)
    crowd.reaches("finished")
    return crowd.url


def test_a_season_from_its_form_to_the_archive(site, new_tab, inspector, language):
    for trigger in STAGING:
        site.sql(trigger)
    leader = account(site, "Durand")
    site.sql("UPDATE accounts_user SET language = ?", language)
    club = leader.post("/groups/new/", name=NAME[:40], closed=False).url.path
    [(group, code)] = site.sql("SELECT id, code FROM accounts_group")
    people = [Person(site, name) for name in CLASSMATES[:8]]
    for person in people:
        person.post(f"/groups/join/{code}/", nickname=person.name)
    for game, some in ("socartes", people), ("soft-poker", people[::-1]), ("socartes", people[2:]):
        evening = play_an_evening(site, leader, some, game, access=group, name=NAME)
    organise(leader, "socartes")

    organiser, guest = (new_tab(site.url, locale=language) for _ in range(2))
    organiser.look_as(leader)
    guest.look_as(people[0])
    page = organiser.page
    inspector.visit(organiser, "/seasons/new/?group=anyone", "season-form-for-all")
    page.goto("/seasons/new/")
    page.fill("[name=name]", NAME)
    expect(page.locator("[name=game]").first).to_be_hidden()
    page.check("[name=repeats][value=fortnightly]")
    page.check("[name=game][value=both]")
    for box in page.locator("[name=tournaments]").all():
        box.check()
    inspector.look(organiser, "season-form")
    page.click(".sticky-actions .primary")
    for weeks, game in enumerate(("socartes", "soft-poker"), 1):
        page.wait_for_url(f"**/tournaments/new/{game}/?*")
        page.fill(
            "[name=starts_at]", f"{datetime.now(UTC) + timedelta(weeks=weeks):%Y-%m-%d}T19:30"
        )
        page.click(".sticky-actions .primary")
    expect(page.locator(".next-date")).to_have_count(2)
    season = page.url
    inspector.look(organiser, "season-organiser")
    inspector.visit(organiser, f"{season}tournaments/", "season-tournaments")
    page.goto(f"{season}settings/")
    unfold(page)
    inspector.look(organiser, "season-settings")
    inspector.visit(guest, season, "season-guest")
    guest.page.locator(".next-date .primary").first.click()
    expect(guest.page.locator(".tournament-join .season-guests")).to_be_visible()
    inspector.look(guest, "season-entering")
    inspector.visit(guest, evening, "season-evening")
    inspector.visit(organiser, club, "season-group")
    inspector.visit(organiser, "/tournaments/", "season-list")

    leader.post(f"{season}end/")
    inspector.visit(organiser, season, "season-over")
    inspector.visit(organiser, f"{season}wide/", "season-projector")
    inspector.visit(organiser, f"{season}diplomas/", "season-diplomas")
    inspector.visit(guest, f"{club}archive/", "season-archive")
    expect(guest.page.locator(".listings a").first).to_contain_text(NAME)
    assert inspector.unvisited("games.tournaments.seasons") == NO_PAGE
