"""What the form proposes for the minutes that an organiser has."""

import json
import re
from html import unescape

import pytest

from games.decks.models import Collection
from games.socartes.setup.moves import slow_game_moves
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser
from tests.socartes.lessons import lesson
from tests.tournaments.test_pages import fill_in, first_answers

pytestmark = pytest.mark.usefixtures("teacher")


def proposed(game="socartes", **answers):
    page = browser().get(f"/tournaments/new/{game}/proposals/", answers).text
    return [json.loads(unescape(each)) for each in re.findall('data-answers="(.*?)"', page)]


def plans(**answers):
    """Each as its game, its cards in a family, its players at a table and its rounds."""
    return [tuple(plan.values()) for plan in proposed(**answers)]


@pytest.mark.parametrize(
    ("answers", "first"),
    [
        ({"minutes": 25}, ("express", 3, 3, 3)),
        ({"minutes": 25, "table_size": 2}, ("express", 3, 2, 3)),
        ({"minutes": 45}, ("express", 4, 4, 3)),
        ({"minutes": 45, "table_size": 3, "preferred_size": 4}, ("express", 4, 4, 3)),
        ({"minutes": 45, "final_table": True}, ("express", 4, 3, 3)),
        ({"minutes": 120}, ("classic", 6, 4, 3)),
        ({"minutes": 60, "table_size": 6}, ("classic", 4, 6, 3)),
        ({"minutes": 120, "table_size": 6}, ("classic", 5, 6, 4)),
    ],
)
def test_less_time_means_smaller_families_and_then_smaller_tables(answers, first):
    assert plans(**answers)[0] == first


def test_the_organisers_own_tables_are_always_among_the_proposals():
    assert ("express", 3, 4, 3) in plans(minutes=25)
    assert plans(minutes=10, table_size=6)[1:] == [("classic", 3, 6, 1, 5)]  # with a time limit


def test_soft_poker_keeps_its_tables():
    assert proposed("soft-poker", minutes=45) == [{"table_size": 4, "round_count": 2}]


def test_proposals_survive_any_answer():
    for bad in ("", "abc", "-3", "9" * 50):
        answers = dict.fromkeys(["minutes", "preferred_size", "family_size", "collection"], bad)
        assert plans(**answers)[0] == ("express", 4, 4, 3)


def test_only_what_the_cards_allow_is_proposed():
    small = lesson(3, 3, 3, 4, 4)
    assert {plan[:2] for plan in plans(minutes=120, collection=small.pk)} == {("express", 3)}
    picked = {"size": "picked", "families": [f.pk for f in lesson(*[4] * 6).families.all()]}
    assert {plan[:2] for plan in plans(**picked)} == {("picked", 3), ("picked", 4)}


@pytest.mark.parametrize("sizes", [[3] * 4, [10] * 9, [3] * 20, [6, 6, 6, 6, 3]])
def test_a_collections_link_makes_three_rounds_of_25_minutes_with_no_other_choice(teacher, sizes):
    address = f"/tournaments/new/socartes/?collection={lesson(*sizes).pk}"
    shown = first_answers((client := browser(teacher)).get(address).text)
    plan = proposed(**shown | {"minutes": 25})[0]
    assert plan["round_count"] >= 3
    assert [client.post(address, shown | each).status_code for each in ({}, plan)] == [302, 302]


def test_a_site_with_only_four_families_of_three_needs_no_answer(teacher):
    Collection.objects.all().delete()
    lesson(3, 3, 3, 3)
    fill_in(browser(teacher))
    assert Tournament.objects.get().options["family_size"] == 3


def test_a_game_of_eight_families_lasts_between_those_that_were_measured():
    assert [slow_game_moves(families, 4, 4) for families in (7, 8, 10)] == [55, 65, 85]
