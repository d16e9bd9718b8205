"""The game of tests/high_card/ runs everywhere once it is registered, with no coach or lesson."""

import json
import re
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import override_settings
from django.urls import reverse

from accounts.models import User
from games.registry import GAMES, GameSpec
from games.stats.actions.upkeep import count_game
from games.stats.models import Rating
from games.stats.summaries import summaries_of
from games.tables.actions.changes import locked
from games.tables.actions.playing import finish_as_it_stands
from games.tables.game_app import game_apps
from games.tables.models import Table
from games.tables.storage.histories import history_of
from games.tournaments.actions import entering, organising
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, registered
from tests.api.calls import Caller, refusal
from tests.docs.pages import ROOT
from tests.high_card.bots import BOTS
from tests.high_card.rules import HighCard
from tests.live.people import USUAL_ANSWERS, moves_in, version_in
from tests.tables.helpers import finish, now, run_out
from tests.tournaments import running
from tests.tournaments.test_pages import fill_in


@pytest.fixture
def high_card(transactional_db, settings, monkeypatch):
    reverse("home")  # loads the API's description, which must not keep this game for other tests
    monkeypatch.setitem(GAMES, HighCard.name, GameSpec(HighCard, BOTS))
    with override_settings(
        GAME_APPS=[*settings.GAME_APPS, "tests.high_card"],
        INSTALLED_APPS=[*settings.INSTALLED_APPS, "tests.high_card"],
        TEMPLATES=settings.TEMPLATES,  # so that the apps' folders are listed again
    ):
        game_apps.cache_clear()
        yield
    game_apps.cache_clear()


@pytest.fixture
def ada(high_card):
    return registered("ada")


def quick_game(person):
    return Table.objects.get(pk=browser(person).post("/play/high-card/").url.split("/")[2])


def text(person, address):
    page = browser(person).get(address)
    assert page.status_code == 200
    return page.text


def test_it_is_played_from_its_page_against_a_bot_and_then_replayed(ada):
    table = quick_game(ada)
    address, hand = table.get_absolute_url(), history_of(table).game.hands[0]
    assert re.findall(r'id="card-(\d+)"', text(ada, address)) == list(hand)
    wrong = {"version": table.version, "move": '{"type": "play", "card": "13"}'}
    assert "ada does not hold that card" in browser(ada).post(f"{address}move/", wrong).text
    for _ in range(6):
        page = text(ada, address)
        if moves := moves_in(page):
            move = {"version": version_in(page), "move": json.dumps(moves[0])}
            browser(ada).post(f"{address}move/", move)
        else:
            run_out(table)
    assert sum(now(table).result.scores) == 3
    assert 'id="ranking"' in text(ada, address)

    assert "takes the trick" in text(ada, f"{address}replay/6/")
    assert re.search(r'id="review"[^>]* hidden', text(ada, f"{address}replay/"))


def test_a_game_that_is_stopped_says_so(ada):
    with locked(quick_game(ada).id) as table:
        finish_as_it_stands(table)
    assert "stopped before its end" in text(ada, table.get_absolute_url())


def test_no_page_offers_a_coach_or_a_lesson(ada):
    for address in ("/", "/rules/high-card/", "/play/high-card/", "/new/high-card/"):
        page = text(ada, address)
        assert "High card" in page
        assert "/learn/high-card/" not in page
        assert "practice" not in page
    asked = USUAL_ANSWERS | {"people": 1, "bots": 1, "practice": True}
    browser(ada).post("/new/high-card/", asked)
    quick_game(ada)
    assert [table.practice for table in Table.objects.all()] == [False, False]
    address = Table.objects.first().get_absolute_url()
    assert "data-ask" not in text(ada, address)
    for missing in (f"{address}hint/", f"{address}notebook/", "/learn/high-card/"):
        assert browser(ada).get(missing).status_code == 404


def test_a_tournament_of_it_is_played_to_its_podium(ada):
    fill_in(browser(ada), "high-card", round_count=2, table_size=2)
    tournament, people = Tournament.objects.get(), running.guests(4)
    for person in people:
        entering.enter(tournament.id, person)
    for number in (1, 2):
        organising.start_round(tournament.id, ada, number)
        running.work(tournament)
        assert "High card" in text(people[0], running.url(tournament))
        for table in running.tables(tournament):
            finish(table)
        tournament = running.work(tournament)
    assert not tournament.is_live
    assert sum(running.standing(tournament, person).score for person in people) == 2 * 2 * 3
    assert "Score" in text(ada, f"{running.url(tournament)}standings/")


def test_programs_play_it_through_the_api_and_it_counts_in_their_stats(ada, tmp_path):
    callers = [Caller(ada), Caller("bob")]
    first, second = callers
    terms = {"game": "high-card", "players": 2, "options": {}}
    assert refusal(first.set_table(**terms, families=[1])) == (422, "invalid")
    table_id = first.table(second, **terms, rated=True)
    assert [bool(event["cards"]) for event in second.look(table_id)["events"]] == [False, True]
    while (seen := first.look(table_id))["status"] == "playing":
        assert callers[seen["to_move"]].move(table_id).status_code == 200

    count_game(table_id)
    scores = seen["result"]["scores"]
    [summary] = summaries_of(User.objects.all())[ada.pk]
    assert (summary.game, summary.figures[0].number) == ("high-card", scores[0])
    assert "Tricks taken" in text(ada, f"/players/{ada.handle}/")
    winner = callers[scores.index(max(scores))].person
    assert Rating.objects.filter(game="high-card").latest("points").person == winner
    assert "High card" in text(ada, "/leaderboard/?game=high-card")

    (record := tmp_path / "game.json").write_bytes(first.get(f"{table_id}/record").content)
    call_command("replay", record, stdout=(story := StringIO()))
    assert story.getvalue().count("takes the trick") == 3


ARENA = """
import sys
from games.bots.arena import Entrant, play_deals
from games.bots.tally import tally
from games.registry import GAMES, GameSpec
from tests.high_card.bots import BOTS
from tests.high_card.rules import HighCard

GAMES[HighCard.name] = GameSpec(HighCard, BOTS)
entrants = [Entrant.of_level("high-card", level) for level in ("normal", "random")]
report = tally(entrants, play_deals("high-card", entrants, {}, seed=1, deals=200))
assert report.bots[0].interval[0] > 0.5, report
assert "django" not in sys.modules
"""


def test_its_bot_beats_chance_in_the_arena_with_no_django():
    subprocess.run([sys.executable, "-c", ARENA], cwd=ROOT, check=True)


def test_the_other_tests_site_knows_nothing_of_it(client, db):
    assert list(GAMES) == list(game_apps())
    assert "high-card" not in client.get("/").text + client.get("/api/v1/openapi.json").text


def test_the_guide_quotes_its_code():
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    files = (ROOT / "tests/high_card").glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    quotes = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if quote not in source] == []
