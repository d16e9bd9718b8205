import pytest
from django.db.models import F, Value
from django.db.models.functions import Concat

from accounts.models import Group, User
from accounts.tokens.models import Token
from games.decks.models import Card, Collection, Family
from games.tournaments.models import Tournament
from tests.site.safety.bad_values import MARKUP
from tests.site.test_permissions import build_world


def mark(rows, *columns):
    rows.update(**{column: Concat(Value(MARKUP), F(column)) for column in columns})


@pytest.fixture
def world(decks):
    """That of the table of permissions, with markup in every name and text."""
    mark(Collection.objects, "name", "credit")
    mark(Family.objects, "name")
    mark(Card.objects, "name")
    Card.objects.update(text=MARKUP, clue=MARKUP)
    blanks, people = build_world()
    User.objects.update(display_name=MARKUP)
    for model in (Group, Tournament, Token):
        model.objects.update(name=MARKUP)
    return blanks, people
