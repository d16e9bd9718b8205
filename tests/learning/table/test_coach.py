"""What is said of locked cards: by the coach, to whoever asks to hear, and in the rules."""

from dataclasses import replace

import pytest
from django.utils import translation

from games.decks.models import Card, Family
from games.decks.pictures import picture_url
from games.decks.unnamed import unnamed_url
from games.socartes.coach.coach import SoCartesCoach
from games.socartes.rules import Ask
from games.tables.actions.aids import give_aid
from games.tables.game_app import Setup, TableInfo
from games.tables.pages.prefetch import table_files
from games.tables.pages.screen import Screen
from games.tables.storage.histories import history_of
from tests.coach.helpers import plain
from tests.coach.test_pages import get, stopped
from tests.learning.table.helpers import miss, name
from tests.tables.helpers import ask, now, playing

pytestmark = pytest.mark.django_db

# Once Sam has asked for B3, he can only be holding B6, which nobody has named.
HANDS = ["B1 B2 B3 B4 B5 A1", "B6 C1 C2 C3 D1 D2"]


def face(table, card):
    return Setup.of(table).families["ABCD".index(card[0])].cards[int(card[1]) - 1]


def sure_of_a_locked_card(lea, sam):
    """It is Léa's turn. She may ask for A2, and for B3, which Sam has just taken."""
    table = playing(lea, sam, hands=HANDS, stock="D3 D4 D5", quiz="type", practice=True)
    name(table, lea, "A2")
    ask(table, lea, "A2", 1)
    name(table, sam, "B3", seat=1)
    ask(table, sam, "B3", 0)
    name(table, sam, "C6", seat=1)
    ask(table, sam, "C6", 0)
    return ask(table, lea, "B3", 1)


def hint(client, person, table):
    return get(client, person, table, "hint/").text


def test_a_hint_on_a_locked_card_leads_to_its_question_until_it_is_named(client, lea, sam):
    table = sure_of_a_locked_card(lea, sam)
    card, said = face(table, "B6"), hint(client, lea, table)
    family = Setup.of(table).families[1].name
    assert f"{family} family, answer “{card.clue}”, then ask Sam for that card." in plain(said)
    assert "It can only be this card." in plain(said)
    assert 'data-question="B6"' in said
    assert card.name not in said.lower()
    name(table, lea, "B6")
    said = hint(client, lea, table)
    assert f"Ask Sam for {card.name}." in plain(said)
    assert "data-question" not in said


def test_a_hint_passes_over_a_card_that_must_wait(client, lea, sam):
    table = sure_of_a_locked_card(lea, sam)
    miss(table, lea, "B6")
    said = hint(client, lea, table)
    assert "B6" not in said
    assert "A better card is locked for now" in said


def test_a_player_who_has_missed_every_card_is_told_to_try_again(client, lea, sam):
    table = playing(lea, sam, hands=HANDS, quiz="type", practice=True)
    for card in ("A2", "A3", "A4", "A5", "A6", "B6"):
        miss(table, lea, card)
    said = hint(client, lea, table)
    assert "data-question" in said
    assert "locked for now" not in said


def test_a_card_with_no_clue_is_a_picture_to_name(client, lea, sam):
    Card.objects.update(clue="")
    table = sure_of_a_locked_card(lea, sam)
    give_aid(table.id, lea, 0, "notebook", True)
    said, notebook = hint(client, lea, table), get(client, lea, table, "notebook/").text
    assert "Name this picture" in said
    assert "A picture to name" in notebook
    picture = face(table, "B6").picture
    for markup in (said, notebook):
        assert unnamed_url(picture) in markup
        assert picture_url(picture) not in markup
    assert "Still to name: 4 pictures." in get(client, lea, table, "words/hand/").text


def test_nobody_is_blamed_for_leaving_a_card_that_was_locked(lea, sam):
    table = sure_of_a_locked_card(lea, sam)
    history, info = history_of(table), TableInfo.of(table)
    by_name = replace(info, setup=replace(info.setup, choices={"by_clue": False}))
    slips = []
    for coach in (SoCartesCoach(info, 0), SoCartesCoach(by_name, 0)):
        for event in history.seen_by(0):
            coach.see(event)
        slips.append(coach.judge(Ask(1, "A3"), history.game.legal()))
    assert slips[0] is None
    assert slips[1].element == "card-B6"


def test_leaving_a_sure_card_that_was_named_aloud_is_still_a_turning_point(client, lea, sam):
    table = playing(lea, sam, stock="D3 D4 D5", quiz="type")
    for person, seat, card in ((lea, 0, "C6"), (sam, 1, "A1"), (sam, 1, "B6"), (lea, 0, "C5")):
        name(table, person, card, seat=seat)
        ask(table, person, card, 1 - seat)
    assert "you could ask Sam for Mercury" in plain(
        get(client, lea, stopped(table), "replay/3/").text
    )


def test_the_hand_is_told_with_its_locked_cards_by_their_clues(lea, sam):
    table = playing(lea, sam, hands=["A1 A2 A3 A4 B1 B2", "A5 B3 B4 C3 D1 D2"], quiz="type")
    said = Screen(table, lea, "").in_words("hand")
    assert "missing" not in said[0]
    clues = [face(table, card).clue for card in ("A5", "A6")]
    assert plain(said[1]) == "Still to name: “{}”, “{}”.".format(*clues)
    name(table, lea, "A5")
    with translation.override("fr"):
        said = Screen(now(table), lea, "").in_words("hand")
    assert f"Il te manque {face(table, 'A5').name}" in plain(said[0])
    assert plain(said[1]) == f"Il te reste à trouver\xa0: «\xa0{clues[1]}\xa0»."


@pytest.mark.parametrize(("quiz", "said"), [("pick", "Mars (the red planet)"), ("", "Mars")])
def test_a_request_says_its_clue_so_that_listening_teaches(client, lea, sam, quiz, said):
    Card.objects.update(clue="the red planet")
    table = playing(lea, sam, quiz=quiz)
    if quiz:
        name(table, lea, "A4")
    ask(table, lea, "A4", 1)
    assert f"I would like {said}.”" in plain(get(client, sam, table).text)


@pytest.mark.parametrize(("quiz", "how"), [("pick", "among four"), ("type", "type its name")])
def test_the_rules_of_a_table_by_answer_say_how_to_answer(client, lea, sam, quiz, how):
    table = playing(lea, sam, quiz=quiz)
    client.force_login(lea)
    assert how in client.get(f"/rules/socartes/?table={table.id}").text
    usual = client.get("/rules/socartes/").text
    assert how not in usual
    assert "by answer" in usual


def test_a_waiting_phone_fetches_the_pictures_of_questions_in_no_telling_order(lea, sam):
    Card.objects.update(clue="")
    Family.objects.update(emblem="🧮")
    families = Setup.of(playing(lea, sam, quiz="type")).families
    files = table_files("socartes", families, by_answer=True)
    asked = {unnamed_url(card.picture) for family in families for card in family.cards}
    asked |= {unnamed_url(family.emblem) for family in families}
    assert asked <= set(files)
    assert asked.isdisjoint(table_files("socartes", families))
    reordered = [replace(family, cards=family.cards[::-1]) for family in families]
    assert table_files("socartes", reordered, by_answer=True) == files
