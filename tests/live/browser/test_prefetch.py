"""A phone that has fetched a table's list asks the server for no file at that table."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.decks.pictures import content_name
from tests.decks.helpers import photo
from tests.live.leaks import positions
from tests.live.people import table_of
from tests.live.site import eventually
from tests.live.staged_table import lucky_guess
from tests.live.tabs import files_loaded

LIST = """
from accounts.models import User
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.pages.prefetch import table_files
table = Table.objects.get(pk="%s")
avatars = User.objects.values_list("avatar", flat=True)
print(*table_files(table.game, Setup.of(table).families, avatars))
"""
OFFER = """files => {
    document.getElementById("prefetch")?.remove();
    document.body.insertAdjacentHTML("beforeend", `<p id="prefetch" data-files="${files}">`);
    document.dispatchEvent(new Event("live:updated"));
}"""


@pytest.fixture(scope="module")
def site(new_site):
    """All its people are given a photo."""
    return new_site()


def waiting_page(site, new_tab):
    page = new_tab(site.url).page
    page.add_init_script("Math.random = () => 0; performance.setResourceTimingBufferSize(2000)")
    page.goto("/about/")
    page.add_script_tag(url="/static/js/tournaments/prefetch.js", type="module")
    return page


def give_everyone_a_photo(site):
    (folder := site.folder / "data/pictures").mkdir(exist_ok=True)
    (folder / (name := content_name(photo(), ".jpg"))).write_bytes(photo())
    site.sql("UPDATE accounts_user SET avatar = ?", name)
    return f"/pictures/{name}"


@pytest.mark.parametrize(
    ("game", "answers"),
    [("socartes", {"jokers": 2, "companions": True}), ("soft-poker", {"match_length": 1})],
)
def test_a_whole_game_needs_no_file_from_the_server(site, new_tab, game, answers):
    names = ["Léa", "Sam", "Zoé"][: 2 if game == "socartes" else 3]
    people = table_of(site, *names, game=game, **answers)
    table, avatar = people[0].table, give_everyone_a_photo(site)
    listed = site.run("shell", "--no-imports", "-v0", "-c", LIST % table).stdout.split()

    page = waiting_page(site, new_tab)
    session = {"name": "tablee_session", "value": people[0].http.cookies["tablee_session"]}
    page.context.add_cookies([session | {"url": site.url}])
    page.evaluate("localStorage.setItem('tablee-comfort', 'pictures')")
    page.evaluate(OFFER, " ".join(listed))
    eventually(lambda: len(files_loaded(page, "fetch")) == len(listed))
    assert dict(files_loaded(page, "fetch"))[avatar] > 0

    page.goto(f"/tables/{table}/")
    while not (games := positions(site, table))[-1].over:
        move = json.dumps(lucky_guess(games[-1], len(games)).to_json())
        people[games[-1].to_move].post(f"/tables/{table}/move/", version=len(games) - 1, move=move)
    for person in people:
        person.go_on()
    expect(page.locator("#play-again")).to_be_attached()
    page.wait_for_function("() => [...document.images].every(image => image.complete)")

    loaded = files_loaded(page)
    assert {avatar} < {path for path, _size in loaded} <= set(listed)
    assert [path for path, size in loaded if size] == []


def test_code_comes_first_and_an_update_fetches_only_what_is_new_or_has_failed(site, new_tab):
    page, asked = waiting_page(site, new_tab), []
    panda, fox, sheet = "/emoji/1f43c.svg", "/emoji/1f98a.svg", "/static/css/tables/table.css"
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.route(f"**{fox}", lambda route: route.fulfill(status=429), times=1)
    page.evaluate(OFFER, f"{panda} {sheet}")
    eventually(lambda: len(files_loaded(page, "fetch")) == 2)

    def fox_is_fetched_again():
        page.evaluate(OFFER, f"{panda} {sheet} {fox}")
        return asked.count(fox) == 2

    eventually(fox_is_fetched_again)
    assert [path for path in asked if path in (panda, fox, sheet)] == [sheet, panda, fox, fox]
