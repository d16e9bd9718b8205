"""What a move sends to pages that follow it."""

import json
import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import translation

from games.decks.models import Card, Family
from games.socartes.rules import Joker, Pass
from games.tables.actions.playing import play
from games.tables.game_app import Turn
from games.tables.pages.screen import Screen
from games.tables.storage.histories import history_of
from tests.live.people import hand_in, moves_in
from tests.tables.helpers import HANDS, ask, finish, now, playing, poker, say

pytestmark = pytest.mark.django_db(transaction=True)

GOLDEN = {"jokers": 4, "companions": ["A+1", "B+1", "D+2"]}


def screen(table, viewer):
    return Screen(now(table), viewer, "http://localhost")


class Follower:
    """A page, kept up to date as its socket would keep it."""

    def __init__(self, table, viewer):
        self.table, self.viewer, self.screen = table, viewer, screen(table, viewer)
        self.shown, self.frames, self.offered, self.repeated = self.screen.page(), [], [], set()

    def hear(self, news):
        if not news["move"]:
            self.screen = screen(self.table, self.viewer)
            self.shown = self.screen.page()
            return
        self.screen.follow(json.loads(json.dumps(news["move"])))
        before, self.shown = self.shown, self.screen.page()
        self.frames.append(self.shown.changes_from(before))
        game = history_of(now(self.table)).game
        legal = game.legal() if game.to_move == self.screen.seat else []
        self.offered.append((moves_in(self.frames[-1]), [move.to_json() for move in legal]))
        for old, new in zip(before.parts, self.shown.parts, strict=True):
            if old != new and old.render() == new.render():
                self.repeated.add(new.id)


@contextmanager
def following(table, *viewers):
    followers = [Follower(table, viewer) for viewer in viewers]

    def relay(group, news):
        for follower in followers if news["type"] == "table.changed" else ():
            follower.hear(news)

    with patch("games.tables.actions.changes.broadcast", relay):
        yield followers


def parts_in(frame):
    return set(re.findall(r'id="(family-\w|extras|no-cards|card-[^"]+|offers)"', frame))


def in_order(moves):
    return sorted(sorted(move.items()) for move in moves)


def test_a_move_that_only_passes_the_turn_sends_no_part_of_the_hand(lea, sam):
    table = playing(lea, sam)
    with following(table, lea, sam) as (asker, asked):
        ask(table, lea, "A6", 1)
    assert parts_in(asked.frames[0]) == {"offers"}
    assert {move["card"][0] for move in moves_in(asked.frames[0])} == set("ABCD")
    # She drew D3, and the families that she held are left alone.
    drawn = {"offers", "family-D", *(f"card-D{number}" for number in range(1, 7))}
    assert (parts_in(asker.frames[0]), moves_in(asker.frames[0])) == (drawn, [])


def test_a_card_that_changes_hands_sends_its_family_alone(lea, sam):
    table = playing(lea, sam)
    with following(table, lea, sam) as followers:
        ask(table, lea, "B3", 1)
    assert [hand_in(one.frames[0]) for one in followers] == [{"B1", "B2", "B3"}, {"B4"}]


@pytest.mark.parametrize("game", ["socartes", "soft-poker"])
def test_an_update_alone_lists_the_legal_moves_and_repeats_nothing_else(lea, sam, stranger, game):
    people = [lea, sam] if game == "socartes" else [lea, sam, stranger]
    table = playing(*people, **GOLDEN) if game == "socartes" else poker(*people)
    with following(table, *people) as followers:
        finish(table if game == "socartes" else say(table, "wait", "take", "wait"))
    for follower in followers:
        assert any(legal for _, legal in follower.offered)
        for offered, legal in follower.offered:
            assert in_order(offered) == in_order(legal)
        assert follower.repeated <= {"offers"}


def test_passing_is_offered_with_the_golden_cards(lea, sam):
    shown, legal = screen(playing(lea, sam), lea), [Joker("*1", 1), Pass()]
    page = "".join(part.render() for part in shown.scene.parts(Turn(shown.players, 0, legal, None)))
    assert 'id="pass"' in page
    assert in_order(moves_in(page)) == in_order(move.to_json() for move in legal)


def test_words_that_pages_share_keep_each_seats_secrets_and_language(lea, sam):
    table = playing(lea, sam, public=True)
    with following(table, lea, sam, AnonymousUser()) as followers:
        ask(table, lea, "A6", 1)
    own, asked, watched = (follower.frames[0] for follower in followers)
    assert ["You draw" in frame for frame in (own, asked, watched)] == [True, False, False]
    assert ["asks you" in frame for frame in (own, asked, watched)] == [False, True, False]
    with translation.override("fr"):
        assert "Go fish" not in screen(table, sam).page().render()


@pytest.mark.parametrize("by_clue", [False, True])
def test_what_people_wrote_stays_escaped(lea, sam, by_clue):
    text = "<x-y z='\">"
    for person in (lea, sam):
        type(person).objects.filter(pk=person.pk).update(display_name=f"{text}{person.pk}")
    Family.objects.update(name=text)
    Card.objects.update(name=text, clue=text, text=text)
    hands = ["*1 A+1 A2 B1 C1 C2", HANDS[1]]
    table = playing(lea, sam, hands=hands, jokers=1, companions=["A+1"], by_clue=by_clue)
    sent = [screen(table, lea).page().render()]
    with following(table, lea, sam) as followers:
        play(table.id, lea, 1, {"type": "companion", "card": "A+1", "target": 1})
        finish(table)
    sent += [*followers[0].frames, *followers[1].frames, screen(table, sam).page().render()]
    for markup in sent:
        assert "&lt;x-y z=" in markup.lower()
        assert not re.search('<x-y|z=[\'"]|z=&#\\w+;"', markup, re.IGNORECASE)
