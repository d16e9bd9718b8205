"""What a screen reader and the voice are given."""

import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from games.tables.pages.screen import Screen
from games.tables.players import whose_turn
from tests.tables.helpers import ask, now, playing, poker, say, showdown


def told(table, person, stamp=""):
    screen = Screen(now(table), person, "", stamp)
    lines = re.findall(r'data-told="(\d+)">(.*?)</p>', screen.page().render())
    return screen.stamp, [(int(number), strip_tags(words)) for number, words in lines]


def asked(client, table, person, about):
    client.force_login(person)
    return strip_tags(client.get(f"/tables/{table.id}/words/{about}/").text)


def test_a_page_is_told_only_what_it_has_missed(lea, sam):
    table = playing(lea, sam)
    stamp, lines = told(table, lea)
    assert lines == [(0, "The cards are dealt.")]
    ask(table, lea, "A3", 1)
    ask(table, lea, "A4", 1)
    request = "Léa: “Sam, from the Planets family, I would like"
    stamp, lines = told(table, lea, stamp)
    assert lines == [
        (1, f"{request} Earth.” Sam: “Here you are!”"),
        (2, f"{request} Mars.” Sam: “Go fish!” You draw the ant."),
    ]
    assert told(table, lea, stamp)[1] == told(table, lea)[1] == []
    assert told(table, sam, "0-0-2")[1][-1][1].endswith("Léa draws a card.")


def test_each_request_has_a_brief_form_for_a_voice_that_is_behind(lea, sam):
    table = ask(ask(playing(lea, sam), lea, "A3", 1), lea, "A4", 1)
    page = Screen(table, sam, "", "0-0-2").page().render()
    assert [*map(strip_tags, re.findall(r"data-in-brief>(.*?)</p>", page))] == [
        "Léa gets Earth from you.",
        "Léa asks you for Mars. “Go fish!”",
    ]


def test_the_deal_goes_round_one_card_at_a_time(lea, sam):
    page = Screen(playing(lea, sam), lea, "").page().render()
    ends = re.findall(r'data-start="stock" data-end="(.*?)"', page)
    assert ends[::2] == [f"card-{card}" for card in ["A1", "A2", "B1", "B2", "C1", "C2"]]
    assert ends[1::2] == ["seat-1"] * 6


def test_each_hears_their_own_hand_and_a_spectator_none(client, lea, sam, stranger):
    table = playing(lea, sam, public=True)
    assert asked(client, table, lea, "hand").startswith(
        "Planets family: you hold Mercury, Venus. You are missing Earth, Mars, Jupiter, Saturn."
    )
    assert asked(client, table, sam, "hand").startswith("Planets family: you hold Earth. ")
    assert asked(client, table, stranger, "hand") == "You have no card in hand."
    assert asked(client, table, stranger, "table") == (
        "Léa has 6 cards. Sam has 6 cards. 12 cards in the stock. It is Léa’s turn…"
    )


def test_a_table_that_asks_by_clue_does_not_name_the_missing_cards(client, lea, sam):
    assert "Jupiter" not in asked(client, playing(lea, sam, by_clue=True), lea, "hand")


def test_soft_poker_is_told_to_its_showdown(client, lea, sam, stranger):
    table = poker(lea, sam, stranger)
    assert [words for _, words in told(table, sam)[1]] == [
        "Round 1.",
        "Your card is the 5 of clubs.",
        "On the table: the 3 of clubs.",
    ]
    assert asked(client, table, sam, "hand").startswith(
        "Your card is the 5 of clubs. With the 3 of clubs, you would have: 5"
    )
    stamp, _ = told(table, sam)
    last = told(showdown(table), sam, stamp)[1][-1][1]
    assert last.startswith("Showdown. The final card is the 10 of spades. You have the lowest")
    assert "Léa shows the 9 of clubs" in last


def test_the_table_of_soft_poker_names_no_hidden_card(client, lea, sam, stranger):
    words = asked(client, say(poker(lea, sam, stranger), "take"), sam, "table")
    assert set(re.findall(r"the \w+ of \w+", words)) == {"the 3 of clubs"}
    assert "Léa has 20 chips. Card taken: the 3 of clubs." in words


def test_a_name_stays_text(client, lea, sam, stranger):
    lea.display_name = "<i>Léa"
    lea.save()
    client.force_login(sam)
    for table in (playing(lea, sam), poker(lea, sam, stranger)):
        assert "&lt;i&gt;Léa" in (words := client.get(f"/tables/{table.id}/words/table/").text)
        assert "<i>" not in words
    say(table, "take")
    assert "<i>Léa" not in Screen(now(table), sam, "", "0-0-0").page().render()


@pytest.mark.parametrize(
    "words",
    ["d’Anna", "d’Éloïse", "d’Hélène", "d’Hugo", "d’Yves", "de Léa", "de Yann", "de Hamza", "de 7"],
)
def test_french_elides_before_a_vowel(words):
    name = words.removeprefix("de ").removeprefix("d’")
    with translation.override("fr"):
        assert whose_turn(name) == f"C’est au tour {words}…"
    assert whose_turn(name) == f"It is {name}’s turn…"
