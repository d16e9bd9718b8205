from django import template

from accounts.models import Viewer
from games.tables.offered import games_for, played_with_collections

register = template.Library()


@register.simple_tag
def game_for_collections(viewer: Viewer) -> str:
    """The game that a collection's links lead to. Empty if the viewer is not offered it."""
    return played_with_collections(games_for(viewer))
