"""The home page, the rules, the lessons, and a table of each game from its form to its replay."""

import re
from functools import partial

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.coach.helpers import LESSONS
from tests.live.people import Person, table_of
from tests.live.staged_table import LONG_NAMES, StagedTable
from tests.live.tours.inspector import LOOKS, Inspector

NO_PAGES = {
    *("lobby/", "healthz", "manifest.webmanifest", "tables/<slug:table_id>/record/"),
    "lobby/after/<slug:table_id>/",
    *(f"tables/<slug:table_id>/{part}/" for part in ("screen", "wide/screen", "hint", "notebook")),
    *(f"tables/<slug:table_id>/words/{about}/" for about in ("hand", "table")),
}


@pytest.fixture
def phone(site, new_tab, language):
    return partial(new_tab, site.url, locale=language)


def look_inside(inspector, tab, button, name):
    tab.page.press(button, "Enter")
    expect(tab.page.locator("dialog[open]")).to_be_visible()
    inspector.look(tab, name)
    tab.page.keyboard.press("Escape")


def the_way_in(site, phone, inspector):
    tab = phone()
    for url, name in [
        ("/", "home-empty"),
        ("/about/", "about"),
        ("/join/", "code"),
        ("/join/BBBBB/", "wrong-code"),
        ("/nowhere/", "404"),
        ("/account/players/", "403"),
        ("/play/socartes/", "quick"),
        ("/rules/socartes/", "rules-socartes"),
        ("/rules/soft-poker/", "rules-poker"),
        ("/new/soft-poker/", "setup-poker"),
    ]:
        inspector.visit(tab, url, name)
    tab.page.goto("/new/socartes/")
    tab.page.click("form > .more summary")
    tab.page.check("[name=size][value=picked]")
    inspector.look(tab, "setup-socartes")

    Person(site, LONG_NAMES[0]).set_table(people=6, size="champions", public=True)
    inspector.visit(tab, "/", "home-lobby")
    tab.page.click(".listings a")
    inspector.look(tab, "join")


def what_goes_wrong(site, phone, inspector):
    tab = phone()
    tab.page.goto("/play/socartes/")
    tab.page.context.clear_cookies()
    tab.page.click("main button.primary")
    inspector.look(tab, "stale-form")
    for name, context in [("500.html", {}), ("site/refused.html", {"status": 429, "message": "…"})]:
        page = render_to_string(name, context)
        tab.page.route(
            "/broken/",
            lambda route, _, page=page: route.fulfill(body=page, content_type="text/html"),
        )
        inspector.visit(tab, "/broken/", name.replace("/", "-"))


def an_outsider_and_a_shared_device(site, phone, inspector):
    tab, outsider, leader = phone(), phone(), Person(site, "prof")
    password = "a long way round"
    leader.post(
        "/account/register/",
        username=f"prof{id(leader)}",
        password=password,
        password_again=password,
    )
    group = leader.post("/groups/new/", name="CE2", closed=True).url.path.split("/")[2]
    url = f"/tables/{leader.set_table(group=group).table}/"
    tab.look_as(leader)
    inspector.visit(tab, leader.post(url + "invite/").url.path, "outsider")
    link = re.search(r"/invitation/.*", tab.page.input_value("#invitation-link"))[0]
    inspector.visit(outsider, link, "invitation")
    leader.post(url + "leave/")

    host = Person(site, "Maman").set_table()
    host.post(f"/tables/{host.table}/share/", nickname=LONG_NAMES[1])
    host.ready()
    tab.look_as(host)
    inspector.visit(tab, f"/tables/{host.table}/", "cover")
    site.sql("UPDATE tables_table SET status = 'abandoned' WHERE id = ?", host.table)
    inspector.visit(tab, f"/tables/{host.table}/", "closed")


def the_lessons(site, phone, inspector):
    tab = phone()
    for game, lesson in LESSONS.items():
        inspector.visit(tab, f"/learn/{game}/", f"lesson-{game}")
        asides = [number for number, step in enumerate(lesson.steps) if step.aside]
        for step in (2, *asides[:-1], *asides[-1:] * (game == "socartes")):  # they end alike
            inspector.visit(tab, f"/learn/{game}/{step}/", f"lesson-{game}-{step}")
    look_inside(inspector, tab, "#open-menu", "lesson-menu")


def six_players_and_ten_families(site, phone, inspector):
    tab = phone()
    table = StagedTable(site, tab, 6, size="champions", jokers=2, companions=True, practice=True)
    inspector.look(tab, "waiting")
    inspector.visit(tab, table.url + "options/", "options")
    inspector.visit(tab, table.url + "share/", "share")
    table.people[0].post(table.url + "aids/", seat=0, aid="notebook", given=1)
    table.start()
    inspector.look(tab, "dealt")
    look_inside(inspector, tab, "[data-zoom] >> nth=0", "card")
    look_inside(inspector, tab, "#notebook", "notebook")
    look_inside(inspector, tab, "#hint", "hint")
    tab.page.press(".missing[data-move] >> nth=0", "Enter")
    inspector.look(tab, "chooser")
    tab.page.keyboard.press("Escape")

    table.play_until(lambda game: len(game.laid) >= 3 and game.to_move)
    inspector.visit(tab, table.url, "six")
    look_inside(inspector, tab, ".see-piles >> nth=0", "family")
    look_inside(inspector, tab, "#open-reactions", "reactions")
    tab.page.press("#open-menu", "Enter")
    inspector.look(tab, "menu")
    tab.page.press("#menu #open-comfort", "Enter")
    tab.page.press("[data-comfort=pictures]", "Enter")
    inspector.look(tab, "comfort")
    tab.page.keyboard.press("Escape")
    inspector.look(tab, "six-by-pictures")
    inspector.visit(tab, table.url + "replay/", "no-peeking")
    inspector.visit(tab, table.url + "wide/", "six-wide")

    table.play_until(lambda game: game.over)
    inspector.visit(tab, table.url, "six-end")
    inspector.visit(tab, table.url + "replay/9/", "replay")
    look_inside(inspector, tab, "#open-menu", "replay-menu")


def tables_by_answer(site, phone, inspector):
    tab = phone()
    for asking in ("pick", "type"):
        _host, second = table_of(site, *LONG_NAMES[:2], asking=asking)
        tab.take_the_seat_of(second)
        tab.page.press(".locked >> nth=0", "Enter")
        expect(tab.page.locator(".question")).to_be_visible()
        inspector.look(tab, f"question-{asking}")
    tab.page.press(".dont-know", "Enter")
    expect(tab.page.locator("#judged")).to_be_visible()
    inspector.look(tab, "verdict")
    tab.page.keyboard.press("Escape")
    inspector.look(tab, "locked-cards")


def a_match_of_soft_poker(site, phone, inspector):
    tab = phone()
    table = StagedTable(site, tab, 4, "soft-poker", match_length=3)
    table.start()
    inspector.look(tab, "poker")
    table.play_until(lambda game: game.legal()[0].type == "stake" and game.to_move == 0)
    inspector.visit(tab, table.url, "poker-stake")
    table.play_until(lambda game: len(game.round.seats) == 3)
    inspector.visit(tab, table.url, "showdown")
    table.go_on()
    inspector.visit(tab, table.url, "poker-second-round")
    inspector.visit(tab, table.url + "wide/", "poker-wide")
    table.play_until(lambda game: game.over)
    table.go_on()
    inspector.visit(tab, table.url, "standings")
    inspector.visit(tab, table.url + "luck/", "luck")


def test_every_page_of_the_games(site, phone, inspector):
    for tour in (
        the_way_in,
        what_goes_wrong,
        an_outsider_and_a_shared_device,
        the_lessons,
        six_players_and_ten_families,
        tables_by_answer,
        a_match_of_soft_poker,
    ):
        tour(site, phone, inspector)
    modules = ("games.site.views", "games.site.about", "games.tables", "games.coach")
    assert inspector.unvisited(*modules) == NO_PAGES


def test_the_home_page_and_both_tables_on_a_dark_laptop(site, phone):
    """What CI sees of the look that the whole tours take only before a release."""
    tab, inspector = phone(), Inspector(LOOKS[1:])
    inspector.visit(tab, "/", "home-empty")
    for game in ("socartes", "soft-poker"):
        StagedTable(site, tab, 3, game).start()
        inspector.look(tab, game)
    assert inspector.faults == []
