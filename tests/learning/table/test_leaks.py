"""Whole games by answer, in which all that each viewer is sent is searched for locked cards."""

import re
from html import unescape
from random import Random

import pytest

from games.decks.faces import faces_in
from games.decks.models import Card, Collection
from games.decks.pictures import picture_url
from games.learning.table.actions import answer, question_for
from games.learning.table.locks import Lock, locks_at
from games.socartes.app import APP
from games.socartes.rules import Ask
from games.socartes.rules.cards import FAMILY_CARDS
from games.socartes.table.table_voice import TableVoice
from games.tables.actions import seating
from games.tables.actions.aids import give_aid
from games.tables.actions.playing import play
from games.tables.game_app import Setup
from games.tables.pages.screen import Screen
from games.tables.storage.histories import history_of
from tests.accounts.groups.people import browser
from tests.live.playing import hits_in
from tests.tables.helpers import now

MISTAKE = "Zigzag"
OPTIONS = {"families": 4, "family_size": 4, "jokers": 2, "companions": ["A+1", "B+1"]}


def families_of(key, clues):
    """No name in these collections is one of the site's own words."""
    if not clues:
        Card.objects.update(clue="")
    return faces_in(Collection.objects.get(key=key))[:4]


class Watched:
    """A game of two, which works out by itself what each seat has been shown."""

    def __init__(self, people, spectator, families, monkeypatch):
        self.people, self.spectator, self.source = people, spectator, Random(3)
        self.browsers = [browser(person) for person in people]
        monkeypatch.setattr("games.tables.actions.playing.SystemRandom", lambda: self.source)
        setup = Setup(OPTIONS, {"by_clue": False, "quiz": "type"}, families)
        terms = seating.Terms(setup, 2, practice=True, public=True)
        table = seating.set_table(people[0], "socartes", terms)
        seating.join(table.id, people[1])
        for seat in range(2):
            give_aid(table.id, people[0], seat, "notebook", True)
        self.table, self.known, self.stamps, self.found = table, [set(), set()], {}, set()
        waiting_room = self.frame(people[0])
        for person in people:
            seating.say_ready(table.id, person, terms=now(table).terms)
        dealt = Setup.of(now(table))
        self.families = dealt.families
        self.cards = {card: face for card, (_, face) in APP.faces(dealt).items()}
        self.search(0, "waiting room", waiting_room)

    def play(self, moves=500):
        for _ in range(moves):
            self.table = now(self.table)
            game = history_of(self.table).game
            if game.over:
                break
            for seat in range(2):
                self.known[seat] |= game.hands[seat]
                self.known[seat] |= {c for c in self.cards for _, f in game.laid if c[0] == f}
                self.look(seat)
                self.answer(seat)
            while not (allowed := self.allowed(game)):
                self.answer(game.to_move)
            hits = [
                move for move in hits_in(game) if move in allowed and self.source.random() < 0.5
            ]
            move = self.source.choice(hits or allowed)
            play(self.table.id, self.people[game.to_move], self.table.version, move.to_json())
            for known in self.known if isinstance(move, Ask) else ():
                known.add(move.card)
        return self.found

    def allowed(self, game):
        known = self.known[game.to_move]
        return [move for move in game.legal() if not isinstance(move, Ask) or move.card in known]

    def answer(self, seat):
        """One card, half the time wrongly, which changes nobody else's page."""
        table, person = self.table, self.people[seat]
        locked = locks_at(table, seat).locked_cards(table.to_move)
        if not (cards := [card for card, lock in locked.items() if lock == Lock.LOCKED]):
            return
        card, right = self.source.choice(cards), self.source.random() < 0.5
        asked = question_for(table, person, card)
        self.fetch(seat, f"question/?card={card}")
        before = self.others_pages(seat)
        reply = answer(table.id, person, asked.key, self.cards[card].name if right else MISTAKE)
        assert reply.verdict.right == right
        assert self.others_pages(seat) == before
        if right:
            self.known[seat].add(card)

    def others_pages(self, seat):
        table, others = now(self.table), (self.people[1 - seat], self.spectator)
        screens = [Screen(table, viewer, "") for viewer in others]
        screens.append(Screen(table, self.people[seat], "", wide=True))
        return [re.sub(r'data-now="\d+"', "", screen.page().render()) for screen in screens]

    def frame(self, person):
        """With the narration and the cues of what happened since the last one."""
        screen = Screen(now(self.table), person, "", self.stamps.get(person, ""))
        self.stamps[person] = screen.stamp
        return screen.page().render()

    def look(self, seat):
        self.search(seat, "table", self.frame(self.people[seat]))
        paths = ["words/hand/", "words/table/", "notebook/"]
        for path in paths + ["hint/"] * (self.table.to_move == seat):
            self.fetch(seat, path)

    def fetch(self, seat, path):
        response = self.browsers[seat].get(self.table.get_absolute_url() + path)
        assert response.status_code == 200
        self.search(seat, path, response.text)

    def search(self, seat, where, markup):
        # A deck's clues and texts may speak of another card, and an emblem may be its picture.
        text, unknown = (
            unescape(markup).lower(),
            (FAMILY_CARDS & self.cards.keys()) - self.known[seat],
        )
        for card, face in self.cards.items():
            for words in filter(None, (face.clue, face.text * (card not in unknown))):
                text = text.replace(words.lower(), "")
        emblems = {picture_url(family.emblem) for family in self.families}
        in_locked_cards = "".join(re.findall(r"data-lock=.*?</button>", text, re.DOTALL))
        for card in unknown:
            face, address = self.cards[card], picture_url(self.cards[card].picture)
            for trace in filter(None, (face.name, face.text, face.key)):
                if re.search(rf"(?<!\w){re.escape(trace.lower())}(?!\w)", text):
                    self.found.add((where, trace))
            if address and address in (in_locked_cards if address in emblems else text):
                self.found.add((where, face.picture))


@pytest.mark.slow
@pytest.mark.parametrize(("key", "clues"), [("nature-en", True), ("nature-fr", False)])
def test_no_locked_name_reaches_its_player_and_no_answer_anyone_else(
    lea, sam, stranger, monkeypatch, key, clues
):
    game = Watched((lea, sam), stranger, families_of(key, clues), monkeypatch)
    assert game.play() == set()
    assert all(
        bool(face.clue) == clues for card, face in game.cards.items() if card in FAMILY_CARDS
    )
    assert game.table.status == "finished"
    assert set(game.table.attempts.values_list("right", flat=True)) == {True, False}


def test_a_page_that_named_locked_cards_would_be_caught(lea, sam, stranger, monkeypatch):
    hand = TableVoice.hand
    monkeypatch.setattr(TableVoice, "hand", lambda voice, view, locked: hand(voice, view))
    monkeypatch.setattr("games.socartes.coach.coach.SoCartesCoach._locked_cards", lambda coach: {})
    game = Watched((lea, sam), stranger, families_of("nature-en", True), monkeypatch)
    found = game.play(moves=8)
    assert {where for where, _ in found} == {"words/hand/", "notebook/", "hint/"}
    assert {trace for _, trace in found} & {face.picture for face in game.cards.values()}
