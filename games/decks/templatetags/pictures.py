from functools import lru_cache

from django import template
from django.utils.html import format_html

from games.decks.limits import MAX_FILE_BYTES, too_heavy
from games.decks.pictures import picture_url
from games.decks.unnamed import unnamed_url

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=4096)
def picture(name: str, css_class: str = "picture") -> str:
    """A decorative image: the text beside it says the same."""
    url = picture_url(name)
    return format_html('<img class="{}" src="{}" alt="">', css_class, url) if url else ""


@register.simple_tag
@lru_cache(maxsize=4096)
def unnamed_picture(name: str, css_class: str = "picture") -> str:
    """For a question or a locked card: neither its address nor its file says what it shows."""
    url = unnamed_url(name)
    return format_html('<img class="{}" src="{}" alt="">', css_class, url) if url else ""


@register.simple_tag
def file_limit() -> str:
    """For a file's field, so that the page refuses a heavy one without sending it."""
    return format_html('data-limit="{}" data-too-heavy="{}"', MAX_FILE_BYTES, too_heavy())
