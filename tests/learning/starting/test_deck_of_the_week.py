"""Quick games, new tables and tournaments start from the deck of the week."""

from html import unescape

import pytest

from accounts.groups.actions import create_group
from accounts.models import Group
from games.api.actions import set_table
from games.api.shapes import NewTable
from games.decks.models import Card, Collection
from games.learning.models import DeckOfTheWeek
from games.tables.actions import next_games
from games.tables.game_app import Setup
from games.tables.models import Table
from games.tables.refusals import Forbidden
from games.tournaments.actions.repeating import repeat
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, enter
from tests.socartes.lessons import cards_at, lesson
from tests.socartes.test_sizes import open_table
from tests.tables.helpers import finish
from tests.tournaments import running
from tests.tournaments.test_pages import first_answers

pytestmark = pytest.mark.usefixtures("decks")


def set_deck(group, *sizes, only="", asking="pick"):
    """`only` has the letters of its families, if it is not the whole collection."""
    collection = lesson(*sizes, public=False, owner=group.leaders()[0])
    collection.groups.add(group)
    keys = [family.key for family in collection.families.all() if family.name[-1] in only]
    DeckOfTheWeek.objects.create(
        group=group, collection=collection, family_keys=keys, asking=asking
    )
    return collection


def tap(person, query="", game="socartes"):
    page = browser(person).post(f"/play/{game}/?{query}")
    if page.status_code != 302:
        return unescape(page.text)
    return Table.objects.get(pk=page.url.split("/")[2])


def letters(setup):
    """Of the families that come from a lesson."""
    return "".join(f.name[-1] for f in setup.families if f.name.startswith("Family "))


def organised(person, query="", **answers):
    client, address = browser(person), f"/tournaments/new/socartes/?{query}"
    client.post(address, first_answers(client.get(address).text) | answers)
    return Tournament.objects.latest("created_at")


@pytest.mark.parametrize("named", [False, True])
def test_one_tap_deals_the_groups_deck_in_its_way(cm1, ines, named):
    set_deck(cm1, *[8] * 6, only="BCDF", asking="type")
    table = tap(ines, f"group={cm1.id}" if named else "")
    setup = Setup.of(table)
    assert (table.status, table.group, setup.quiz) == ("playing", cm1, "type")
    assert (letters(setup), table.options["family_size"]) == ("BCDF", 6)


@pytest.mark.parametrize(
    ("sizes", "only", "expected", "size"),
    [
        ([5, 3, 5, 6, 2, 5], "C", "ACDF", 5),  # the small family would shrink the others
        ([6, 6, 6, 6, 3], "", "ABCDE", 3),  # no family of the week is left out
        ([6, 6, 6, 6, 3, 6], "ABCDE", "ABCDE", 3),
        ([4] * 12, "CD", "ABCD", 4),  # not the tables of 8 and 9, for those who learn 6 and 7
        ([4, 4, 2, 4, 4], "BC", "ABDE", 4),  # a draft is not dealt
    ],
)
def test_few_or_uneven_families_still_make_a_game(cm1, ines, sizes, only, expected, size):
    set_deck(cm1, *sizes, only=only)
    for table in [tap(ines), *([open_table(ines, "/new/socartes/")] if only else [])]:
        assert (letters(Setup.of(table)), table.options["family_size"]) == (expected, size)


def test_a_game_takes_some_of_many_families(cm1, ines):
    set_deck(cm1, *[3] * 14, only="ABCDEFGHIJKL")
    for table, count in ((tap(ines), 5), (open_table(ines, "/new/socartes/"), 7)):
        drawn = letters(Setup.of(table))
        assert (len(drawn), set(drawn) & set("MN")) == (count, set())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda collection: collection.families.filter(position__gt=2).delete(),
        lambda collection: collection.families.filter(position=0).update(archived=True),
        lambda collection: Card.objects.filter(name="A1").delete(),
        lambda collection: Collection.objects.filter(pk=collection.pk).update(archived=True),
        lambda collection: collection.groups.clear(),
        lambda collection: collection.delete(),
    ],
)
def test_a_deck_that_makes_no_game_says_so_or_gives_way(cm1, ines, spoil):
    spoil(set_deck(cm1, *[3] * 5, only="A"))
    assert "no longer offered, or has fewer than the 4" in tap(ines, f"group={cm1.id}")
    for table in (tap(ines), open_table(ines, f"/new/socartes/?group={cm1.id}")):
        assert (letters(Setup.of(table)), Setup.of(table).quiz, table.group) == ("", "", cm1)


def test_an_outsider_gets_nothing_of_it(cm1, lea):
    set_deck(cm1, 3, 3, 3, 3)
    for visitor in (lea, None):
        assert "no longer offered" in tap(visitor, f"group={cm1.id}")
        assert "A lesson" not in browser(visitor).get(f"/new/socartes/?group={cm1.id}").text
    assert not Table.objects.exists()


def test_the_link_chooses_among_a_leaders_classes_or_else_the_latest_set(teacher, cm1):
    cm2, cm3 = (create_group(teacher, name, closed=True) for name in ("CM2", "CM3"))
    set_deck(cm2, *[3] * 5, asking="clue")
    set_deck(cm1, *[3] * 4)
    for query, group, families, quiz in (
        ("", cm1, "ABCD", "pick"),
        (f"group={cm2.id}", cm2, "ABCDE", ""),
        (f"group={cm3.id}", cm3, "", ""),
    ):
        table, tournament = (
            open_table(teacher, f"/new/socartes/?{query}"),
            organised(teacher, query),
        )
        for made, setup in ((table, Setup.of(table)), (tournament, tournament.setup)):
            assert (made.group, letters(setup), setup.quiz) == (group, families, quiz)
            assert setup.choices["by_clue"] == (group == cm2)


def test_an_adults_quick_game_is_the_groups_only_by_its_link(teacher, lea):
    enter(club := create_group(teacher, "Club", closed=False), lea)
    set_deck(club, 3, 3, 3, 3)
    tables = [tap(lea), tap(lea, f"group={club.id}")]
    assert [(t.group, letters(Setup.of(t))) for t in tables] == [(None, "ABCD"), (club, "ABCD")]
    assert letters(organised(lea).setup) == ""  # which cannot be the group's


def test_a_collections_link_keeps_its_own_cards(cm1, ines):
    own, other = set_deck(cm1, 3, 3, 3, 3), lesson(3, 3, 3, 3, 3)
    tables = [open_table(ines, f"/new/socartes/?collection={c.pk}") for c in (own, other)]
    assert [(len(cards_at(t)), Setup.of(t).quiz) for t in tables] == [(4, "pick"), (5, "")]


def test_little_ones_follow_it_by_name_if_it_has_pictures(cm1, ines):
    set_deck(cm1, *[5] * 5, only="AB", asking="type")
    cards = Card.objects.filter(family__name__startswith="Family ")
    for unpictured, expected in (("B1", ""), ("C1", "ABDE")):
        cards.update(picture="🐼")
        cards.filter(name=unpictured).update(picture="")
        setup = Setup.of(table := tap(ines, "little"))
        assert (letters(setup), setup.quiz, setup.choices["little"]) == (expected, "", True)
        assert (table.players, table.options["family_size"]) == (2, 4)


def test_a_closed_class_opens_no_game_that_it_is_not_offered(teacher, cm1, ines):
    over = finish(tap(ines, game="soft-poker", query=f"group={cm1.id}"))
    Table.objects.update(match_length=1, interlude="")
    weekly = running.set_up(teacher, game="soft-poker", group=cm1, repeats="weekly")
    Group.objects.update(hidden_games=["soft-poker"])
    for address in ("/play/soft-poker/", "/new/soft-poker/"):
        assert browser(ines).post(address).status_code == 403
    for address in ("/new/soft-poker/", "/tournaments/new/soft-poker/"):
        assert f'value="{cm1.id}"' not in browser(teacher).get(f"{address}?group={cm1.id}").text
    assert (
        "Soft poker"
        not in browser(teacher)
        .get(f"/tournaments/new/socartes/?group={cm1.id}")
        .text.split("<form id")[1]
        .split("</form")[0]
    )
    with pytest.raises(Forbidden, match="does not play Soft poker"):
        next_games.play_again(over.id, ines)
    with pytest.raises(Forbidden, match="does not play Soft poker"):
        running.set_up(teacher, game="soft-poker", group=Group.objects.get())
    change = browser(teacher).get(running.url(weekly) + "terms/").text
    assert browser(teacher).post(running.url(weekly) + "terms/", first_answers(change)).url
    ended = running.now(weekly)
    ended.repeats, ended.starts_at, ended.round_number = "weekly", ended.created_at, 1
    repeat(ended)
    assert Tournament.objects.count() == 1


def test_a_child_of_two_classes_plays_in_the_one_that_offers_the_game(teacher, cm1, ines):
    strict = create_group(teacher, "CM2", closed=True)
    strict.memberships.create(person=ines)
    Group.objects.filter(pk=strict.pk).update(hidden_games=["soft-poker"])
    assert tap(ines, game="soft-poker").group == cm1
    assert open_table(ines, "/new/soft-poker/").group == cm1


def test_the_deck_of_a_class_that_has_dropped_the_game_is_passed_over(teacher, cm1, ines):
    create_group(teacher, "CM2", closed=True).memberships.create(person=ines)
    set_deck(cm1, 3, 3, 3, 3)
    Group.objects.filter(pk=cm1.pk).update(hidden_games=["socartes"])
    assert tap(ines).group.name == "CM2"


def test_a_programs_table_does_not_follow_it(cm1, ines):
    set_deck(cm1, *[6] * 7)
    set_table(ines, NewTable(game="socartes", players=2))
    setup = Setup.of(Table.objects.get())
    assert (letters(setup), setup.quiz) == ("", "")
