"""A page of the panel that comes back unsaved: after a mistake, or from the browser's draft."""

import re

import pytest
from django.contrib.admin.models import LogEntry

from games.decks.faces import faces_in
from games.decks.models import Card, Family
from tests.accounts.test_stale_pages import REFUSED, Page
from tests.decks.helpers import imported
from tests.decks.test_admin import FAMILIES

RESTORED = "Here is what you had typed"


@pytest.fixture
def zoo(editor):
    return imported(editor).families.get(name="Zoo")


def cards_on(page):
    return re.findall(r'name="cards-\d+-name" value="([^"]*)"', page.text)


def test_after_a_mistake_the_cards_on_screen_are_in_the_order_that_is_saved(editor, zoo):
    page = Page(editor, zoo)
    before = cards_on(page)
    assert not page.save(name="", order=" ".join(f"cards-{n}" for n in (5, 4, 3, 2, 1, 0)))
    assert cards_on(page) == before[::-1]
    assert page.save(name="Zoo")
    assert [card.name for card in zoo.cards.all()] == before[::-1]


def test_and_so_are_a_collections_families(editor, zoo):
    page, families = Page(editor, zoo.collection), zoo.collection.families
    order, reminder = [str(f.pk) for f in families.reverse()], 'unsaved" role="status">'
    assert reminder not in page.text
    assert not page.save(name="", order=" ".join(order))
    assert (re.findall(r'data-key="(\d+)"', page.text), reminder in page.text) == (order, True)
    assert page.save(name="Mine")
    assert [str(family.pk) for family in families.all()] == order


def test_a_draft_is_shown_and_not_saved(editor, zoo):
    page, before = Page(editor, zoo), (faces_in(zoo.collection), LogEntry.objects.count())
    assert not page.save(_restore="", cards__0__clue="haute")
    assert (RESTORED in page.text, 'class="note bad" role="alert">' in page.text) == (True, False)
    rows = {"cards-TOTAL_FORMS": 0, "cards-INITIAL_FORMS": 0}
    new = {"name": "Neuve", "collection": zoo.collection_id, "colour": "red", "_restore": ""}
    assert RESTORED in editor.post(f"{FAMILIES}add/", new | rows).text
    assert (faces_in(zoo.collection), LogEntry.objects.count()) == before
    assert (page.save(), zoo.cards.first().clue) == (True, "haute")


def test_a_draft_names_a_later_edit_of_the_same_field_and_keeps_the_others(editor, zoo):
    page = Page(editor, zoo)
    Card.objects.filter(name="la girafe").update(clue="au long cou", text="Elle broute.")
    Family.objects.filter(pk=zoo.pk).update(archived=True)
    assert not page.save(_restore="", cards__0__clue="haute")
    assert all(part in page.text for part in (REFUSED, "« au long cou »", "Elle broute."))
    assert (page.form["archived"], zoo.cards.first().clue) == ("on", "au long cou")


def test_the_browser_is_told_once_that_its_draft_is_saved(editor, zoo):
    page = Page(editor, zoo)
    told = f'data-saved="{page.form["draft"]}"'
    assert (page.save(name=""), told in page.text) == (False, False)
    assert page.save(name="Zoo")
    assert [told in Page(editor, zoo.collection).text for _ in range(2)] == [True, False]
