"""Setting a revision, and opening a table, on the most missed cards."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from accounts.groups.actions import create_group
from games.decks.models import Collection
from games.learning.grid.actions import withdraw_revision
from games.learning.models import SetRevision, StudiedCollection
from games.tables.game_app import Setup
from games.tables.models import Table
from tests.accounts.groups.people import browser, registered
from tests.learning.grid.classroom import card, form_in, page, say, states, times_tables, words
from tests.learning.revision.revising import Page, sums


@pytest.fixture
def form(cm1, teacher, pupils, tables):
    """As the page was on Friday."""
    say(pupils[0], tables, {"7 × 8": "54", "8 × 9": "71"}, days=1)
    say(pupils[1], tables, {"8 × 9": "71"}, days=1)
    return form_in(page(cm1, teacher), "missed")


@pytest.fixture
def tap(cm1, teacher):
    def send(button, fields):
        url = f"/groups/{cm1.id}/learning/{button}/"
        return browser(teacher).post(url, fields, follow=True).text

    return send


def keys(collection, *clues):
    return [card(collection, clue).key for clue in clues]


def test_a_revision_is_set_once_on_the_cards_that_were_shown(form, tap, pupils, tables):
    say(pupils[2], tables, {"7 × 4": "27"})
    assert "on each child’s home page" in tap("revision", form)
    first = SetRevision.objects.values().get()
    assert first["card_keys"] == keys(tables, "8 × 9", "7 × 8")
    assert "on each child’s home page" in tap("revision", form)
    assert SetRevision.objects.values().get() == first


def test_it_is_done_by_revising_each_of_its_cards_since(form, tap, cm1, teacher, pupils, tables):
    _ines, jade, malo, noe = pupils
    tap("revision", form)
    say(jade, tables, {"7 × 8": None, "8 × 9": "71"})
    for _ in range(2):
        say(malo, tables, {"7 × 8": None, "7 × 4": None})
    say(noe, tables, {"7 × 8": None, "8 × 9": None}, source="table")
    assert "8 × 9, 7 × 8 Done 1 Jade Not yet 3" in words(page(cm1, teacher), "set-revision")
    card(tables, "8 × 9").delete()
    assert "Done 2 Jade Malo Not yet 2" in words(page(cm1, teacher), "set-revision")
    assert "Done 0" in words(tap("revision", form_in(page(cm1, teacher), "missed")), "set-revision")


def test_it_is_withdrawn_however_many_the_taps(form, tap):
    withdrawal = form_in(tap("revision", form), "set-revision") | {"withdraw": ""}
    for _ in range(2):
        assert "The revision is withdrawn." in tap("revision", withdrawal)
        assert not SetRevision.objects.exists()


def test_an_old_page_leaves_a_newer_revision_alone(form, tap, tables):
    shown = form_in(tap("revision", form), "set-revision")
    tap("revision", form | shown | {"card": keys(tables, "7 × 4")})
    for old in (form, form | shown, shown | {"withdraw": ""}):
        assert "Another revision was set meanwhile" in tap("revision", old)
        assert SetRevision.objects.get().card_keys == keys(tables, "7 × 4")


def test_a_revision_with_no_card_left_is_in_nobodys_way(form, tap, cm1, tables):
    SetRevision.objects.create(group=cm1, collection=tables, card_keys=["gone"])
    assert "Done 0" in words(tap("revision", form), "set-revision")


def test_only_a_leader_withdraws_one(form, tap, cm1, pupils):
    (seen,) = form_in(tap("revision", form), "set-revision")["seen"]
    with pytest.raises(PermissionDenied):
        withdraw_revision(cm1, pupils[0], seen)


@pytest.mark.parametrize("button", ["revision", "table"])
def test_cards_that_are_not_the_groups_are_refused(form, tap, button):
    other = times_tables(name="Autre", public=True)
    elsewhere = {"card": keys(other, "7 × 8")}
    for change in (elsewhere, elsewhere | {"collection": other.pk}, {"card": "\0"}, {"card": []}):
        assert "These cards are no longer among the group’s" in tap(button, form | change)
    Collection.objects.update(archived=True)
    assert "These cards are no longer among the group’s" in tap(button, form)
    assert not SetRevision.objects.exists()
    assert not Table.objects.exists()


def test_a_leader_is_told_that_a_revision_shares_her_collection(form, tap, cm1, teacher, tables):
    assert "This collection is private" not in page(cm1, teacher)
    tables.groups.clear()
    StudiedCollection.objects.create(group=cm1, collection=tables)
    assert "This collection is private" in page(cm1, teacher)
    assert "The group can now see and print" in tap("revision", form)
    assert cm1.collections.contains(tables)


def test_she_cannot_share_one_that_she_only_sees_elsewhere(form, tap, cm1, teacher, tables):
    tables.groups.set([create_group(teacher, "Club", closed=False)])
    Collection.objects.update(owner=registered("Martin"))
    StudiedCollection.objects.create(group=cm1, collection=tables)
    assert "Its owner can give it to the group" in tap("revision", form)
    assert not SetRevision.objects.exists()


def test_a_child_does_the_revision_from_the_home_page(cm1, teacher, pupils, tap):
    cm1.collections.add(deck := sums(families=2))
    say(pupils[0], deck, {"sum 101": "n102", "sum 102": "", "sum 203": "n1"}, days=1)
    tap("revision", form_in(page(cm1, teacher), "missed"))
    deck.families.last().cards.exclude(clue="sum 203").delete()  # a draft is not revised
    child, query = browser(pupils[1]), f"?set={cm1.id}"
    assert query in child.get("/").text
    _end, asked = Page.open(child, deck, query).send(asking="type").finish()
    assert sorted(asked) == ["n101", "n102"]
    assert query not in child.get("/").text
    text = page(cm1, teacher)
    assert "Done 1 Jade" in words(text, "set-revision")
    assert "Jade 2 answers" in words(text, "revised")
    assert states(text, "sum 101") == ["Missed", "Being learnt", "Not seen", "Not seen"]


def test_two_taps_open_one_table_on_the_cards_that_were_shown(
    form, tap, cm1, teacher, pupils, tables
):
    times_tables((2, 3, 4, 5), "Autre").families.update(collection=tables)
    say(pupils[2], tables, {"2 × 4": "6"})
    assert "Open a table on these cards" in page(cm1, teacher)
    for _ in range(2):
        assert "you need not sit at it" in tap("table", form)
    table = Table.objects.get()
    setup = Setup.of(table)
    assert (table.group, setup.quiz) == (cm1, "pick")
    assert {each.key for family in setup.families for each in family.cards} >= {*form["card"]}


def test_too_few_families_for_a_table_are_named_as_the_cause(form, tap, cm1, teacher):
    assert "Open a table on these cards" not in page(cm1, teacher)
    assert re.search(r'class="note bad"[^>]*>[^<]*families', tap("table", form))
