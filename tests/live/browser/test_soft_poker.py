"""Four people in their own browsers and a projector, against the real server."""

import json
import re
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from tests.live.leaks import Wiretap, poker_leaks, positions
from tests.live.people import Person, moves_in, table_of, version_in
from tests.live.site import eventually

NAMES = ["Léa", "Sam", "Zoé", "Tom"]
SHOWN_AT = """cards => cards.map(card => parseFloat(getComputedStyle(card).animationDelay))"""


def seat_four(tabs, **answers):
    tabs[0].set_table(NAMES[0], "soft-poker", people=4, **answers)
    for name, tab in zip(NAMES[1:], tabs[1:], strict=True):
        tab.join(name, tabs[0])
        expect(tab.page.locator("#say-ready")).to_be_visible()
    for tab in tabs:
        tab.page.wait_for_load_state("networkidle")
        tab.page.press("#say-ready", "Enter")
        expect(tab.page.locator("#say-ready")).to_have_count(0)


def read_the_showdown(tabs, ended):
    for tab in tabs:
        expect(tab.page.locator(".interlude .showdown li")).to_have_count(len(ended.round.seats))
        assert tab.fits_the_screen()
    # Each hand flips after the one before, and the final card last.
    flipping = tabs[1].page.locator(".showdown :is(.duo > :first-child, .last-card .playing-card)")
    final, *hands = flipping.evaluate_all(SHOWN_AT)
    assert sorted({*hands, final}) == [*hands, final]
    tabs[0].page.reload()
    for tab in tabs:
        expect(tab.page.locator(".interlude")).to_be_visible()
        tab.page.press("#go-on", "Enter")


def play_to_the_end(site, tabs, source):
    table_id = tabs[0].table_id
    while not (games := positions(site, table_id))[-1].over:
        game, version = games[-1], len(games) - 1
        tab, move = tabs[game.to_move], source.choice(game.legal()).to_json()
        for other in tabs:
            other.reaches(version)
        expect(tab.page.locator(".interlude")).to_have_count(0)
        if source.random() < 0.2:
            tab.page.reload()  # so that whole pages are searched too, and not only updates
        button = tab.page.locator(f"[data-move='{json.dumps(move)}']")
        expect(button).to_be_in_viewport(ratio=1)
        assert sum(bool(other.page.locator("[data-move]").count()) for other in tabs) == 1
        assert tab.fits_the_screen()
        button.press("Enter")
        eventually(lambda: len(site.log(table_id)) > version)  # noqa: B023
        assert site.log(table_id)[version] == move | {"seat": game.to_move}
        if (after := positions(site, table_id)[version + 1]).to_move is None:
            read_the_showdown(tabs, after)
    return games[-1]


@pytest.mark.release
def test_four_people_play_a_whole_game_and_no_secret_leaks(site, new_tab):
    device = partial(new_tab, site.url)
    tabs = [
        device(locale="fr"),
        device(reduced_motion="no-preference"),
        device(1280, 800),
        device(locale="fr"),
    ]
    wiretaps = [Wiretap(tab.page) for tab in tabs]
    seat_four(tabs, match_length=2, public=True)
    table_id = tabs[0].table_id

    # A visitor, one with no socket, and Léa's own browser showing the table to the room.
    watchers = [device().page, device().refuse_sockets().page, tabs[0].page.context.new_page()]
    overheard = [Wiretap(page) for page in watchers]
    for page, path in zip(watchers, ("", "", "wide/"), strict=True):
        page.goto(f"/tables/{table_id}/{path}")

    end = play_to_the_end(site, tabs, Random(0))
    ranking = sorted(NAMES, key=lambda name: end.result.places[NAMES.index(name)])
    for page in (*(tab.page for tab in tabs), *watchers):
        expect(page.locator(".ranking bdi")).to_have_text(ranking)
        expect(page.locator(".standings td.total")).to_contain_text(["3", "2", "1", "0"])
    for seat, wiretap in enumerate(wiretaps):
        assert poker_leaks(site, table_id, wiretap, seat) == []
        # The same search finds this seat's own cards when they are not to be known.
        assert poker_leaks(site, table_id, wiretap, None)
    for wiretap in overheard:
        assert poker_leaks(site, table_id, wiretap, None) == []

    for tab in tabs:
        tab.page.press("#go-on", "Enter")
    for page in (*(tab.page for tab in tabs), *watchers):
        expect(page.locator(".running b")).to_have_text(re.compile(r"\D+2\D+2"))
        page.wait_for_load_state()  # not for a quiet network: the page with no socket polls
        assert table_id not in page.url
    expect(tabs[1].page.locator("#take")).to_be_visible()  # the second player now starts
    assert watchers[2].url == f"{tabs[0].page.url}wide/"


def test_no_secret_reaches_one_players_browser_or_a_spectators(site, new_tab):
    """As above, for CI: the other seats have no browser."""
    people = table_of(site, *NAMES[:3], game="soft-poker", public=True)
    table_id, source = people[0].table, Random(0)
    tabs = [new_tab(site.url), new_tab(site.url)]
    own, overheard = (Wiretap(tab.page) for tab in tabs)
    tabs[0].look_as(people[0])
    for tab in tabs:
        tab.page.goto(f"/tables/{table_id}/")
    while not (games := positions(site, table_id))[-1].over:
        game, version = games[-1], len(games) - 1
        if games[-2].to_move is None:  # a new round waits behind the last one's showdown
            for person in people:
                person.go_on()
        for tab in tabs:
            tab.reaches(version)
        move = json.dumps(source.choice(game.legal()).to_json())
        people[game.to_move].post(f"/tables/{table_id}/move/", version=version, move=move)
    for person in people:
        person.go_on()
    for tab in tabs:
        expect(tab.page.locator(".ranking bdi")).to_have_count(3)
    assert poker_leaks(site, table_id, own, 0) == []
    assert poker_leaks(site, table_id, overheard, None) == []
    assert poker_leaks(site, table_id, own, None)  # the same search finds the player's own cards


def test_the_calculator_answers_each_choice(site, new_tab):
    page = new_tab(site.url).page
    page.goto("/rules/soft-poker/")
    page.select_option("[name=final_suit]", "D")
    expect(page.locator("#final-card [data-card=TD]")).to_be_visible()
    expect(page.locator("#explanation .equals b")).to_have_text("= 11")


def test_a_match_survives_a_kill_at_a_showdown_and_between_games(own_site):
    lea = Person(own_site.start(), "Léa").set_table("soft-poker", people=1, bots=2, match_length=2)
    kills = set()

    def something_to_tap():
        return re.search(r"data-move=|go-on|play-again|data-follow", page := lea.page()) and page

    while "Final score" not in (page := eventually(something_to_tap)):
        if following := re.search(r'/tables/(\w+)/" data-follow', page):
            lea.table = following[1]
        elif moves := moves_in(page):
            lea.post(
                f"/tables/{lea.table}/move/", version=version_in(page), move=json.dumps(moves[0])
            )
        else:
            moment = re.search(r'name="moment" value="(.*?)"', page)[1]
            if (kind := moment.split("-")[0]) not in kills:
                kills.add(kind)
                own_site.kill()
                own_site.start()
                assert f'value="{moment}"' in lea.page()
            lea.post(f"/tables/{lea.table}/go-on/", moment=moment).raise_for_status()
    assert kills == {"scene", "standings"}
    assert own_site.sql("SELECT COUNT(*) FROM tables_result") == [(2,)]
    assert own_site.errors == ""
