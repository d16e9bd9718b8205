from django import template

from games.tables.game_app import game_apps

register = template.Library()


@register.simple_tag
def game_for_collections() -> str:
    """The name of the game that a collection's links lead to."""
    return next(name for name, game_app in game_apps().items() if game_app.has_collections)
