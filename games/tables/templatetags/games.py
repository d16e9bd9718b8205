from django import template

from accounts.models import Viewer
from games.tables.offered import games_for

register = template.Library()


@register.simple_tag
def game_for_collections(viewer: Viewer) -> str:
    """The game that a collection's links lead to. Empty if the viewer is not offered it."""
    return next((name for name, app in games_for(viewer).items() if app.has_collections), "")
