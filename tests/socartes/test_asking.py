"""The way of asking, in the forms of tables and tournaments."""

from datetime import timedelta
from html import unescape
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict
from django.utils import timezone

from games.socartes.setup.forms import SoCartesForm
from games.socartes.setup.lengths import length_of, lengths_with
from games.tables.actions import next_games, seating
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.refusals import Refusal
from games.tournaments.actions import entering
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, registered
from tests.socartes.lessons import lesson
from tests.socartes.test_sizes import from_link, open_table, page_of
from tests.tables.helpers import finish, now, terms, usual_answers, waiting
from tests.tournaments import running
from tests.tournaments.test_pages import fill_in, first_answers

pytestmark = pytest.mark.usefixtures("decks")


def stored(table):
    return table.choices["by_clue"], Setup.of(table).quiz


@pytest.mark.parametrize(
    ("asking", "choices", "words"),
    [
        ("name", (False, ""), "Asking by name"),
        ("clue", (True, ""), "Asking by clue"),
        ("pick", (False, "pick"), "Asking by answer, picked among four"),
        ("type", (False, "type"), "Asking by answer, typed"),
    ],
)
def test_each_way_is_stored_shown_and_offered_again(lea, asking, choices, words):
    table = open_table(lea, "/new/socartes/", asking=asking)
    assert (stored(table), words in page_of(table, lea)) == (choices, True)
    assert "none is locked" not in page_of(table, lea)
    assert stored(open_table(lea, f"/tables/{table.id}/options/", jokers=1)) == choices


@pytest.mark.parametrize("by_clue", [False, True])
def test_an_older_table_opens_with_its_choice(lea, by_clue):
    table = waiting(lea, people=2, by_clue=by_clue)
    assert "quiz" not in table.choices
    assert stored(open_table(lea, f"/tables/{table.id}/options/")) == (by_clue, "")


def test_the_summary_says_when_nothing_would_be_locked(lea):
    table = from_link(lea, lesson(4, 4, 4, 4), asking="pick")
    assert "No card has a clue or a picture, so none is locked" in page_of(table, lea)


def test_a_table_by_answer_is_never_rated():
    host = registered("Durand")
    assert "Such a game is never rated." in browser(host).get("/new/socartes/").text
    assert not open_table(host, "/new/socartes/", asking="pick", rated=True).rated
    table = open_table(host, "/new/socartes/", rated=True)
    assert table.rated
    table = open_table(host, f"/tables/{table.id}/options/", asking="type")
    assert (table.rated, stored(table)) == (False, (False, "type"))
    with pytest.raises(Refusal, match="asks by answer is never rated"):
        seating.set_table(host, "socartes", terms(quiz="pick", rated=True))


def test_a_rematch_asks_in_the_same_way(lea):
    table = open_table(lea, "/new/socartes/", asking="type", people=1, bots=1, size="little")
    seating.say_ready(table.id, lea, 0)
    now(table).seats.update(replaced=True)
    Table.objects.update(deadline=timezone.now())
    assert stored(next_games.play_again(finish(table).id, lea)) == (False, "type")


def test_a_tournament_asks_by_answer_in_every_round_and_next_week():
    client = browser(registered("Durand"))
    page = fill_in(client, asking="type", round_count=2).text
    assert "Asking by answer, typed" in unescape(page)
    made = Tournament.objects.get()
    assert first_answers(client.get(running.url(made) + "terms/").text)["asking"] == "type"
    for child in running.guests(2):
        entering.enter(made.id, child)
    hour = timezone.now() + timedelta(hours=1)
    Tournament.objects.update(repeats="weekly", starts_at=hour, deadline=hour)
    following = running.play_out(running.time_up(made)).following
    played = [(Setup.of(table).quiz, table.rated) for table in Table.objects.all()]
    assert (played, following.setup.quiz) == ([("type", False)] * 2, "type")


@pytest.mark.parametrize(("asking", "minutes"), [("clue", 9), ("pick", 10.5), ("type", 12)])
def test_the_planner_allows_time_for_answering(asking, minutes):
    answers = QueryDict(urlencode(usual_answers() | {"family_size": 4, "asking": asking}))
    form = SoCartesForm(answers, AnonymousUser(), {})
    assert length_of(form, 4).seconds == 60 * minutes
    assert length_of(form, 4) in lengths_with(form, 4)
