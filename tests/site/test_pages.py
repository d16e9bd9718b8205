import re

import pytest

from games.registry import GAMES
from tests.tables.helpers import playing

pytestmark = pytest.mark.usefixtures("decks")
GAME_PAGES = [f"/{page}/{game}/" for page in ("rules", "play", "new") for game in GAMES]
PAGES = ["/", *GAME_PAGES, "/join/", "/account/login/"]


@pytest.mark.parametrize("url", [*PAGES, "/nowhere/"])
def test_a_page_needs_no_inline_code_and_no_other_host(client, url):
    page = client.get(url)
    assert page["Content-Security-Policy"].startswith("default-src 'self';")
    assert "Tablée" in page.text
    assert not re.search(
        r'<style|<script(?![^>]* src=)| style=| on\w+=|(src|href)="(https?:)?//', page.text
    )


def test_pages_follow_the_browsers_language_until_the_switch_is_used(client):
    french = {"accept-language": "fr-CA,fr;q=0.9"}
    assert "Jouer contre des robots" in client.get("/", headers=french).text
    client.post("/language/", {"language": "en"})
    assert "Play against bots" in client.get("/", headers=french).text


def test_the_rules_mark_their_rulings_and_say_that_we_are_not_affiliated(client):
    page = client.get("/rules/socartes/").text
    assert page.count('class="ruling"') > 10
    assert "not affiliated" in page


def test_an_unknown_game_has_no_pages(client):
    assert {client.get(f"/{page}/chess/").status_code for page in ("rules", "play", "new")} == {404}


def test_the_home_page_and_the_rules_lead_back_to_ones_own_game(client, lea, sam):
    table = playing(lea, sam)
    link, rules = (
        f'primary big" href="{table.get_absolute_url()}"',
        f"/rules/socartes/?table={table.id}",
    )
    assert link not in client.get("/").text + client.get(rules).text
    client.force_login(lea)
    assert link in client.get("/").text
    assert link in client.get(rules).text
