"""A table for a group, on the cards that it misses most."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from accounts.models import Group, User
from games.decks.models import Collection
from games.learning.asking import BY_ANSWER, Asking
from games.learning.models import DeckOfTheWeek
from games.tables.actions.seating import Terms, set_table_for_group
from games.tables.game_app import game_apps
from games.tables.models import Table
from games.tables.offered import played_with_collections
from games.tables.refusals import NoCards

SEATS = 4


def open_table_on(
    leader: User, group: Group, collection: Collection, card_keys: Sequence[str]
) -> Table:
    """`card_keys` are in order of need. It asks by answer, in the way of the group's own deck."""
    game_app = game_apps()[played_with_collections(game_apps())]
    deck = DeckOfTheWeek.objects.filter(group=group, asking__in=BY_ANSWER).first()
    quiz = deck.asking if deck else Asking.PICK
    try:
        setup = game_app.setup_on_cards(leader, collection, card_keys, quiz)
    except ValidationError as error:
        raise NoCards(error.messages[0]) from None
    return set_table_for_group(leader, game_app.name, Terms(setup, SEATS, public=True, group=group))
