"""What pages outside this app ask about decks."""

from django import template

from games.decks.models import has_made_decks

register = template.Library()
register.filter(has_made_decks)
