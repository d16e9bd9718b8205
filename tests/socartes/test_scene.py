import html
import json
import re
from unittest.mock import patch

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import translation
from django.utils.html import strip_tags

from games.rules.game import Result
from games.tables.actions.playing import play
from games.tables.game_app import TableInfo, game_apps
from games.tables.pages.screen import Screen
from games.tables.storage.histories import history_of
from tests.live.people import moves_in
from tests.tables.helpers import HANDS, ask, finish, now, playing

pytestmark = pytest.mark.django_db(transaction=True)


def screen(table, viewer):
    return Screen(now(table), viewer, "http://localhost")


def drawn(table, viewer):
    return screen(table, viewer).page().render()


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def anonymous(markup, table):
    return re.sub(r'data-(now|stamp)="[^"]*"', "", markup).replace(table.id, "")


def test_a_page_does_not_depend_on_cards_that_its_viewer_cannot_see(lea, sam):
    pages = []
    for other_hand, stock in [("A3 B3 B4 C3 D1 D2", "D3 C4"), ("A3 A4 A5 C6 D5 *1", "D3 B6")]:
        table = playing(lea, sam, hands=[HANDS[0], other_hand], stock=stock, jokers=1, public=True)
        ask(table, lea, "A6", 1)
        ask(table, sam, "A1", 0)
        ask(table, sam, "A6", 0)
        pages.append([anonymous(drawn(table, v), table) for v in (lea, AnonymousUser(), sam)])
    assert [first == second for first, second in zip(*pages, strict=True)] == [True, True, False]


def test_only_legal_moves_can_be_tapped_and_only_by_the_mover(lea, sam):
    hands = ["*1 A+1 A2 B1 C1 C2", HANDS[1]]
    table = playing(lea, sam, hands=hands, jokers=1, companions=["A+1"], public=True)
    for mover, other in [(lea, sam), (sam, lea)]:
        legal = [move.to_json() for move in history_of(now(table)).game.legal()]
        assert {frozenset(m.items()) for m in moves_in(drawn(table, mover))} == {
            frozenset(m.items()) for m in legal
        }
        assert moves_in(drawn(table, other)) == moves_in(drawn(table, AnonymousUser())) == []
        if mover == lea:
            play(table.id, lea, 1, {"type": "companion", "card": "A+1", "target": 1})
    assert "Choose a card to give. Léa wants any card from the Planets family." in words(
        drawn(table, sam)
    )


def test_a_request_is_said_as_the_rules_say_it(lea, sam):
    table = ask(playing(lea, sam), lea, "A5", 1)
    with translation.override("fr"):
        said = [words(drawn(table, viewer)) for viewer in (lea, sam)]
    assert (
        "« À Sam, dans la famille Planets, je voudrais Jupiter. » « Pioche ! » Tu pioches"
        in said[0]
    )
    assert "Léa pioche une carte." in said[1]


def test_by_clue_a_missing_card_is_never_named(lea, sam):
    page = drawn(ask(playing(lea, sam, by_clue=True), lea, "A5", 1), lea)
    assert "I would like the biggest." in words(page)
    assert "Jupiter" not in page


@pytest.mark.parametrize(("whole_history", "lines"), [(False, 2), (True, 4)])
def test_the_short_history_goes_back_to_the_end_of_ones_last_turn(lea, sam, whole_history, lines):
    table = playing(lea, sam, stock="D3 D4", whole_history=whole_history)
    for card in ("A3", "B3", "A6"):
        ask(table, lea, card, 1)
    ask(table, sam, "B1", 0)
    assert drawn(table, lea).count('class="line ') == lines
    assert drawn(table, sam).count('class="line ') == 4  # still their turn


def test_following_moves_makes_no_query_and_ends_as_a_fresh_page_would(
    lea, sam, django_assert_num_queries
):
    table = playing(lea, sam, jokers=4, companions=["A+1", "B+1", "D+2"], whole_history=True)
    follower = screen(table, sam)
    shown, sizes = follower.page(), []

    def relay(group, news):
        nonlocal shown
        if news.get("move"):
            with django_assert_num_queries(0):
                follower.follow(json.loads(json.dumps(news["move"])))
                page = follower.page()
                sizes.append(page.changes_from(shown).count('class="line '))
            assert page.parts[:-1] == screen(table, sam).page().parts[:-1]
            shown = page

    with patch("games.tables.actions.changes.broadcast", relay):
        finish(table)
    assert len(sizes) > 10
    assert set(sizes) == {1}  # the history is appended to, never sent again


def test_the_end_shows_the_ranking_and_the_families(lea, sam):
    table = finish(playing(lea, sam))
    winner = table.seating[table.result.places.index(1)].user
    assert "You win!" in drawn(table, winner)
    assert f"{winner.display_name} wins!" in drawn(table, sam if winner == lea else lea)
    assert drawn(table, lea).count('class="laid-family') == 4


@pytest.mark.parametrize(
    ("result", "explained"), [(Result((2, 1), (2, 2)), True), (Result((2, 1), (1, 3)), False)]
)
def test_the_tie_break_is_explained_when_it_decided(lea, sam, result, explained):
    scene = game_apps()["socartes"].scene(TableInfo.of(playing(lea, sam)), 0)
    reason = "Sam and Léa have 2 families each: Sam comes first, for laying a first family earlier."
    assert (reason in scene.ending(result)[0].render()) == explained


def test_earlier_moves_are_told_in_a_line_from_the_viewers_side(lea, sam):
    table = playing(lea, sam, hands=["A+1 A2 B1 B2 C1 C2", HANDS[1]], companions=["A+1"])
    ask(table, lea, "B3", 1)
    play(table.id, lea, 2, {"type": "companion", "card": "A+1", "target": 1})
    page = drawn(table, sam)
    gists = [words(gist) for gist in re.findall(r'<p class="gist".*?</p>', page)]
    assert gists == [
        "Léa gets the elephant from you",
        "Léa asks you for any card from the Planets family",
    ]
    assert page.count(' loss"') == 1
