"""Answering at a table that tests.tables.helpers has dealt."""

import re

from games.learning.table.actions import Key, answer
from games.learning.table.locks import locks_at
from games.tables.pages.screen import Screen
from tests.tables.helpers import now


def locks(table, seat=0):
    """The seat's missing cards that are not open."""
    table = now(table)
    return locks_at(table, seat).locked_cards(table.to_move)


def name(table, person, card, given=None, seat=0):
    """Makes the seat's next try at a card: the right name, unless another is given."""
    known = locks_at(now(table), seat)
    last = known.last_try(card)
    key = Key(seat, card, last.number + 1 if last else 0)
    return answer(table.id, person, key, known.cards[card][1].name if given is None else given)


def miss(table, person, card, seat=0):
    return name(table, person, card, "Pluto", seat)


def page(table, viewer, wide=False):
    return Screen(now(table), viewer, "http://testserver", wide=wide).page().render()


def locks_in(markup):
    return dict(re.findall(r'id="card-(\w+)"[^>]* data-lock="(\w+)"', markup))


def outcome_in(markup):
    return re.search(r'data-outcome="(\w+)"', markup)[1]
