"""Tables of any family size, and the cards that larger families lend them."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.utils import translation

from accounts.groups.actions import create_group
from games.decks.difficulty import close_pairs
from games.decks.models import Card, Collection, Family
from games.decks.offers import by_collection, playable_families, shelves_of
from games.socartes.setup.draws import drawn
from games.tables.actions import next_games, seating
from games.tables.game_app import Setup
from games.tables.models import Table
from tests.accounts.groups.people import browser, registered
from tests.socartes.lessons import cards_at, lesson
from tests.tables.helpers import finish, now, run_out
from tests.tournaments.test_pages import first_answers

pytestmark = pytest.mark.django_db


def open_table(host, address, **answers):
    """Sends the form as it is shown, but for `answers`. Returns the table, or else the page."""
    client = browser(host)
    shown = first_answers(
        client.get(address).text.replace('class="panel setup"', 'id="organising"')
    )
    page = client.post(address, shown | answers)
    if page.status_code != 302:
        return unescape(page.text)
    return Table.objects.get(pk=page.url.split("/")[2])


def from_link(host, collection, **answers):
    return open_table(host, f"/new/socartes/?collection={collection.pk}", **answers)


def page_of(table, person):
    return unescape(browser(person).get(table.get_absolute_url()).text)


@pytest.mark.parametrize(
    ("sizes", "families", "size"),
    [
        ([3] * 4, 4, 3),
        ([10] * 9, 9, 6),
        ([5] * 12, 7, 5),
        ([6, 6, 6, 4, 3], 4, 4),
        ([3] * 8 + [4] * 5, 5, 4),
    ],
)
def test_a_collections_link_gives_the_largest_size_that_makes_a_game(lea, sizes, families, size):
    table = from_link(lea, lesson(*sizes))
    assert [len(cards) for cards in cards_at(table)] == [size] * families
    assert f"{families} families of {size} cards" in page_of(table, lea)


def test_four_families_of_three_are_enough_for_every_way_to_a_table(lea):
    Collection.objects.all().delete()
    lesson(3, 3)
    lesson(3, 3, 3, 3)
    open_table(lea, "/new/socartes/")
    for address in ("/play/socartes/", "/play/socartes/?little"):
        browser(lea).post(address)
    options = [
        (table.options["families"], len(cards_at(table)[0])) for table in Table.objects.all()
    ]
    assert options == [(4, 3)] * 3


def test_the_size_leaves_a_family_for_each_player(lea):
    table = from_link(lea, lesson(6, 6, 6, 6, 4), people=5)
    assert (table.options["families"], table.options["family_size"]) == (5, 4)


def test_smaller_families_are_named_when_left_out_and_come_back_at_a_smaller_size(lea):
    mixed = lesson(5, 5, 5, 5, 3)
    ticked = {"families": [family.pk for family in mixed.families.all()]}
    gauge = browser(lea).get("/collections/gauge/", ticked).text
    assert "Left out, with fewer than 5 cards: Family E." in gauge
    assert (
        "Left out" not in browser(lea).get("/collections/gauge/", ticked | {"family_size": 3}).text
    )
    table = from_link(lea, mixed)
    assert re.search("left out: .{1,2}Family E", page_of(table, lea))
    table = open_table(lea, f"/tables/{table.id}/options/", family_size=3)
    assert (len(cards_at(table)), "left out" in page_of(table, lea)) == (5, False)


def test_a_collection_that_is_left_out_whole_is_named(lea):
    ticked = [lesson(*[6] * 7).pk, lesson(3, 3, names=["To be", "To go"], name="Verbs").pk]
    table = open_table(lea, "/new/socartes/", size="classic", collection=ticked)
    assert re.search("left out: .{1,2}Verbs", page_of(table, lea))


@pytest.mark.parametrize("size", ["classic", "picked"])
def test_a_table_does_not_name_private_cards_that_it_leaves_out(lea, size):
    dealt = lesson(*[6] * 7)
    mine = lesson(3, names=["Secret"], name="Secret", public=False, owner=lea)
    families = [family.pk for family in Family.objects.filter(collection__in=[dealt, mine])]
    ticked = {"collection": [dealt.pk, mine.pk], "families": families, "family_size": 6}
    page = page_of(open_table(lea, "/new/socartes/", size=size, **ticked), lea)
    assert ("too few cards are left out" in page, "Secret" in page) == (True, False)


def test_of_two_families_with_one_name_the_larger_is_played(lea):
    ticked = [lesson(5, 5, 5, 5).pk, lesson(3, 3, 3, 3, name="Its shorter copy").pk]
    table = open_table(lea, "/new/socartes/", size="express", collection=ticked, family_size=5)
    assert [len(cards) for cards in cards_at(table)] == [5] * 4


def test_a_family_deleted_while_the_form_is_open_unticks_no_other(lea):
    ticked = [family.pk for family in lesson(3, 3, 3, 3, 3).families.all()]
    Family.objects.filter(pk=ticked[0]).delete()
    page = open_table(lea, "/new/socartes/", size="picked", families=ticked)
    assert re.findall(r'name="families" value="(\d+)" checked', page) == [*map(str, ticked[1:])]


def test_a_size_that_the_cards_lack_is_explained(lea):
    page = from_link(lea, lesson(4, 4, 4, 3), family_size=4)
    assert re.search("fewer than 4 cards: .{1,2}Family D", page)


def test_a_smaller_size_is_not_advised_when_too_few_families_are_ticked(lea):
    page = from_link(lea, lesson(4, 3, 3), family_size=4)
    assert "A game takes 4 to 10 families, and you have ticked 3." in page


def test_every_card_comes_up_within_a_few_draws_and_in_its_order(lea):
    [family, *_others] = Setup.of(from_link(lea, lesson(6, 6, 6, 6))).families
    ten = replace(family, cards=tuple(replace(family.cards[0], key=str(n)) for n in range(10)))

    def keys(**choices):
        return tuple(card.key for card in drawn([ten], 4, choices)[0].cards)

    draws = [keys(seed="a", draw=draw) for draw in range(6)]
    assert all(list(each) == sorted(set(each)) and len(each) == 4 for each in draws)
    assert len(set().union(*draws[:3])) == len(set().union(*draws[3:])) == 10
    assert draws[:3] != draws[3:]
    assert {key for seed in range(30) for key in keys(seed=seed)} == set("0123456789")


def test_a_match_keeps_its_draw_and_a_rematch_draws_the_other_cards(lea):
    answers = {"people": 1, "bots": 1, "family_size": 3, "match_length": 2}
    first = from_link(lea, lesson(6, 6, 6, 6), **answers)
    second = run_out(finish(first)).rematch
    rematch = next_games.play_again(finish(second).id, lea)
    assert cards_at(second) == cards_at(first)
    assert [len({*a, *b}) for a, b in zip(cards_at(first), cards_at(rematch), strict=True)] == [
        6
    ] * 4


def test_other_options_and_edits_draw_nothing_again(lea, sam):
    table = from_link(lea, lesson(*[12] * 10), family_size=3)
    before = cards_at(table)
    table = open_table(lea, f"/tables/{table.id}/options/", jokers=2)
    Card.objects.filter(name=before[0][0]).update(name="Mended")
    Card.objects.filter(name=before[1][0]).delete()
    seating.join(table.id, sam)
    seating.say_ready(table.id, sam, terms=1)
    after = cards_at(now(table))
    assert (after[0], after[2:]) == (["Mended", *before[0][1:]], before[2:])
    assert set(before[1]) - set(after[1]) == {before[1][0]}
    assert len(after[1]) == 3


def test_a_table_stored_with_no_size_stays_at_six_when_a_family_grows(lea):
    table = finish(from_link(lea, lesson(6, 6, 6, 6), people=1, bots=1))
    Table.objects.update(options={"families": 4, "jokers": 0, "companions": []})
    Table.objects.update(choices={"size": "picked", "by_clue": False, "difficulty": "tricky"})
    Family.objects.get(name="Family A").cards.create(name="One more", position=9)
    rematch = next_games.play_again(table.id, lea)
    assert [len(cards) for cards in cards_at(rematch)] == [6] * 4
    assert len({family.colour for family in Setup.of(rematch).families}) == 4


def test_only_the_cards_drawn_make_families_share_a_colour(lea):
    twins = lesson(6, 6, 6, 6, names=["Oak", "Whale", "Violin", "Bread"])
    Card.objects.filter(name__in=["A1", "B1"]).update(name="Twin")
    table, seen = from_link(lea, twins, family_size=3, tricky=True), set()
    for seed in range(30):
        Table.objects.update(choices=table.choices | {"seed": str(seed)})
        seating.take_todays_cards(table := now(table))
        families = Setup.of(table).families
        seen.add((len(close_pairs(families)), len({family.colour for family in families})))
    assert seen == {(0, 4), (1, 3)}


def test_one_tap_sets_a_table_for_little_ones(lea, shelf):
    assert 'action="/play/socartes/?little"' in browser(lea).get("/").text
    browser(lea).post("/play/socartes/?little")
    table = Table.objects.get()
    assert (table.status, table.players, table.choices["little"]) == ("playing", 2, True)
    assert [len(cards) for cards in cards_at(table)] == [4] * 4
    assert all(family.key.startswith("little-en/") for family in Setup.of(table).families)


def test_little_ones_get_the_families_that_have_pictures(lea):
    some = lesson(*[3] * 9)
    Card.objects.filter(name__regex="^[B-E][1-3]$").update(picture="🦊")
    table = from_link(lea, some, size="little")
    assert [cards[0] for cards in cards_at(table)] == ["B1", "C1", "D1", "E1"]
    assert "For little ones · 4 families of 3 cards" in page_of(table, lea)


def test_lists_start_with_ones_own_then_ones_language_and_fold_the_others(shelf):
    teacher = registered("Durand")
    lesson(3, name="¡hola!", language="es", public=False, owner=teacher)
    lesson(3, name="Zahlen", language="de").groups.add(create_group(teacher, "CM1", closed=True))
    lesson(3, name="école", language="fr")
    lesson(3, name="Colores", language="es")
    with translation.override("fr"):
        shelves = shelves_of(by_collection(playable_families(teacher)), teacher)
    shown, folded = ([shelf.collection for shelf in each] for each in shelves)
    names = [collection.name for collection in shown]
    assert set(names[:2]) == {"¡hola!", "Zahlen"}
    assert names.index("école") < names.index("Histoire et mythes")
    assert [c.key for c in shown[2:] if c.language != "fr"] == ["irregular-verbs-en"]
    assert {collection.language for collection in folded} == {"en", "es"}


def test_the_fold_opens_on_a_collection_that_is_ticked_in_it(lea, decks):
    def folds(query=""):
        page = browser(lea).get(f"/new/socartes/{query}").text
        return re.findall(r"( open)?>\s*<summary>In other languages", page)

    assert folds() == ["", ""]
    assert folds(f"?collection={lesson(3, 3, 3, 3, language='es').pk}") == [" open", " open"]
