from django import template

from games.socartes.table.speech import size_in_words

register = template.Library()
register.filter(size_in_words)
