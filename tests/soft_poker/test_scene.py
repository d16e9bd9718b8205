import re
from random import Random

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from accounts.actions import admit_guest
from games.soft_poker.rules.cards import PACK
from games.soft_poker.rules.scoring import total
from games.soft_poker.table.faces import Face
from games.soft_poker.table.sums import Sum, prospects
from games.tables.refusals import Illegal
from tests.tables.helpers import poker, run_out, say, showdown


@pytest.fixture
def three(transactional_db, lea, sam, stranger):
    return lea, sam, stranger


def markup(client, table, person=None, language="en"):
    client.force_login(person) if person else client.logout()
    return client.get(f"/tables/{table.id}/screen/", headers={"accept-language": language}).text


def words(page):
    return " ".join(
        strip_tags(re.sub(r"<svg.*?</svg>", "", page, flags=re.S).replace("<", " <")).split()
    )


def test_a_sum_reads_line_by_line():
    assert Sum("7D", "3C", "TS").sentence == "7 + 3, + 4 for clubs, + 2 for the final card = 16"
    assert Sum("KS", "AH", "AS").sentence == "1 for the final card, − 4 for King and Ace = −3"


def test_the_figures_in_the_words_of_a_sum_add_up_to_its_total():
    source = Random(0)
    for cards in (source.sample(PACK, 3) for _ in range(2000)):
        *terms, result = re.findall(r"-?\d+", re.sub("− ?", "-", Sum(*cards).sentence))
        assert sum(map(int, terms)) == int(result) == total(*cards)


def test_a_king_in_hand_may_become_any_unseen_card_of_its_suit():
    matching, other = prospects("KD", "AS", ["2D", "QD", "5C", "KH"])
    assert (matching.chances, matching.least, matching.most) == (2, "−2", "8")
    assert (other.chances, other.least, other.most, other.change) == (2, "11", "11", "")


def test_a_number_card_has_that_many_pips():
    counts = [sum(map(len, Face(f"{rank}H").pips)) for rank in "A23456789T"]
    assert counts == list(range(1, 11))


def test_before_choosing_i_see_the_pair_and_what_the_final_card_may_do(client, three):
    shown = words(markup(client, poker(*three, hands="7D 5C QD"), three[0]))
    assert "7 + 3 Diamonds and clubs differ, so both cards count. + 4 for clubs" in shown
    assert "= 14 before the final card" in shown
    assert "Final card diamonds 12 chances in 50 14 − 3 = 11" in shown
    assert "Any other 38 chances in 50 14 + 2 = 16" in shown
    assert "Play money" in shown


def test_with_the_final_card_up_the_total_is_known_at_once(client, three):
    shown = words(markup(client, poker(*three, hands="7D 5C QD", up=True), three[0]))
    assert "final card Your card is in diamonds, and that one is not. = 16 in all" in shown
    assert "chances" not in shown


def test_court_cards_have_french_letters_in_french(client, three):
    table = say(poker(*three, table="KS QH JC 8D 2S"), *["wait"] * 6)

    def letters(language):
        board = markup(client, table, three[0], language).split('id="board"')[1]
        return re.findall(r'class="plain"><text[^>]*>(.*?)<', board)[:3]

    assert (letters("fr"), letters("en")) == (["R", "D", "V"], ["K", "Q", "J"])


def test_everyone_sees_who_took_which_card_and_the_stakes(client, three):
    page = markup(client, say(poker(*three, public=True), "take", "wait", "take", "take", 4))
    spots = re.split(r'id="table-card-\d"', page)[1:3]
    assert [re.findall(r"Taken by (\w+)", spot) for spot in spots] == [["Léa", "Zoé"], ["Sam"]]
    assert 'aria-label="Stake: 4"' in page


@pytest.mark.parametrize("viewer", [0, None])
def test_a_page_is_the_same_whatever_the_cards_that_it_may_not_see(client, three, viewer):
    tables = [
        poker(*three, table="3C 4H JS 8D 2S", final="TS", hands="9C 5C QD", public=True),
        poker(*three, table="3C 4H KC AC 7C", final="2C", hands="9C KH AS", public=True),
    ]
    person = None if viewer is None else three[viewer]
    for move in ("wait", "take", "wait", "take", "take", 3, 1):
        pages = [markup(client, say(table, move), person) for table in tables]
        first, second = (re.sub(r'[0-9a-f]{20}|data-now="\d+"', "", page) for page in pages)
        assert first == second


def test_the_showdown_gives_each_sum_the_chips_and_the_verdict(client, three):
    table = showdown(poker(*three, hands="7D 5C 9C"))
    shown = words(markup(client, table, three[0]))
    assert "7 + 3 + 4 for clubs + 2 for the final card = 14 = 16 Out − 2 18" in shown
    assert "Sam has the lowest total, and wins 4 chips. You have the highest" in shown
    assert "A tie" not in shown
    assert "+ 2 for the final card = 14 = 16" in words(markup(client, run_out(table), three[0]))


def test_a_tie_is_explained(client, three):
    table = showdown(poker(*three, hands="7D 7H 5C"))
    shown = words(markup(client, table, three[0]))
    assert "A tie on 16: you are out, for holding the higher card, the 7 of diamonds." in shown
    assert "From low to high: spades, hearts" in shown


def test_a_refusal_names_the_player(three):
    with pytest.raises(Illegal, match="Léa has a pair, and must now stake"):
        say(poker(*three), *["take"] * 4)


def test_markup_in_a_name_stays_text(client, three):
    table = say(poker(admit_guest("<i x='%(a)s'>"), *three[:2]), "take")
    pages = [markup(client, table, three[0])]
    pages.append(markup(client, say(table, "take", "take", 1, 1, 1), three[0]))
    assert all("&lt;i x=" in page and "<i x" not in page for page in pages)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "= 16 in all"),
        ("hand=K&hand_suit=S&taken=A&taken_suit=H&final=A&final_suit=S", "= −3 in all"),
        ("hand=3&hand_suit=C", "Choose three different cards."),
        ("hand=%00&final_suit=<b>", "That is not a card."),
    ],
)
def test_the_calculator_explains_a_total_or_what_is_wrong(client, db, query, expected):
    page = client.get(f"/rules/soft-poker/?{query}").text
    assert expected in words(page.split('id="explanation"')[1].split("</form>")[0])


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("cards", ["9H 4H 6H", "7D 3H TS", "KH 5S 7H", "KH AS 6C"])
def test_the_word_suit_has_its_sign_beside_it_but_not_when_read_aloud(language, cards):
    with translation.override(language):
        pair = Sum(*cards.split())
        shown = " ".join(f"{line.words} {line.why}" for line in pair.lines)
        assert set(re.findall(r"(?:suit|couleur)\s?(.)", shown)) == {"♥"}
        assert "♥" not in pair.sentence
