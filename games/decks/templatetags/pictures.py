from functools import lru_cache

from django import template
from django.utils.html import format_html

from games.decks.faces import CardFace
from games.decks.limits import MAX_FILE_BYTES, too_heavy
from games.decks.pictures import picture_url
from games.decks.words import capitalised

register = template.Library()
register.filter(capitalised)


@register.simple_tag
@lru_cache(maxsize=4096)
def picture(name: str, css_class: str = "picture") -> str:
    """A decorative image: the text beside it says the same."""
    url = picture_url(name)
    return format_html('<img class="{}" src="{}" alt="">', css_class, url) if url else ""


@register.simple_tag
def art(card: CardFace) -> str:
    """A card's picture, or else its monogram."""
    letters = card.monogram
    width = sum(1.6 if each in "mwMW" else 0.4 if each in " \xa0,.:/il" else 1 for each in letters)
    return picture(card.picture) or format_html(
        '<svg class="picture monogram" viewBox="0 0 100 100" aria-hidden="true">'
        '<circle cx="50" cy="50" r="48"/><circle cx="50" cy="50" r="42"/>'
        '<text x="50" y="50" dy=".35em" font-size="{}">{}</text></svg>',
        round(min(60, 135 / (width + 0.7))),
        letters,
    )


@register.simple_tag
def file_limit() -> str:
    """For a file's field, so that the page refuses a heavy one without sending it."""
    return format_html('data-limit="{}" data-too-heavy="{}"', MAX_FILE_BYTES, too_heavy())
