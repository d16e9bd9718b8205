"""A class and its cards, and reading its page."""

import html
import re
from datetime import timedelta
from io import BytesIO

from django.utils import timezone
from openpyxl import load_workbook

from games.decks.colours import Colour
from games.decks.models import Card, Collection, Family
from games.learning.progress import record
from tests.accounts.groups.people import browser
from tests.learning.logs import answer


def times_tables(tables=(7, 8), name="Tables", **fields):
    """A family of six cards for each table, from times 4 to times 9."""
    collection = Collection.objects.create(name=name, language="fr", **fields)
    families = Family.objects.bulk_create(
        Family(
            collection=collection, name=f"Table de {n}", emblem="🔢", colour=Colour.values[n % 12]
        )
        for n in tables
    )
    Card.objects.bulk_create(
        Card(family=family, name=str(n * times), clue=f"{n} × {times}")
        for n, family in zip(tables, families, strict=True)
        for times in range(4, 10)
    )
    return collection


def card(collection, clue):
    return Card.objects.get(family__collection=collection, clue=clue)


def say(person, collection, answers, source="revision", **ago):
    """By clue: what was said, or None for the right answer."""
    at = timezone.now() - timedelta(**ago)
    log = [answer(person, card(collection, clue), given, at=at) for clue, given in answers.items()]
    for each in log:
        each.source = source
    record(person.pk, log)


def page(group, leader, query=""):
    response = browser(leader).get(f"/groups/{group.id}/learning/{query}")
    assert response.status_code == 200
    return response.text


def section(text, name):
    found = re.search(rf'<section id="{name}".*?</section>', text, re.S)
    return found[0] if found else ""


def words(text, name=None):
    markup = section(text, name) if name else text
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup.replace("</li>", " "))).split())


def states(text, clue):
    """A card's row, as a screen reader says it."""
    row = re.search(rf'<th scope="row">[^\n]*?{clue}</bdi></small></th>(.*?)</tr>', text)
    return re.findall('aria-label="(.*?)"', row[1])


def form_in(text, name):
    fields = {}
    for field, value in re.findall(
        r'<input type="hidden" name="(\w+)" value="(.*?)"', section(text, name)
    ):
        fields.setdefault(field, []).append(value)
    return fields


def workbook(group, leader, query=""):
    response = browser(leader).get(f"/groups/{group.id}/learning.xlsx{query}")
    return load_workbook(BytesIO(response.content))
