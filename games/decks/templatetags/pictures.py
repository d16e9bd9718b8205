from django import template
from django.utils.html import format_html

from games.decks.pictures import picture_url

register = template.Library()


@register.simple_tag
def picture(name: str, css_class: str = "picture") -> str:
    """A decorative image: the text beside it says the same."""
    url = picture_url(name)
    return format_html('<img class="{}" src="{}" alt="">', css_class, url) if url else ""
