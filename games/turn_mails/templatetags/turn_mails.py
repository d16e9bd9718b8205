from django import template

from accounts.models import Viewer
from games.turn_mails.actions import may_get_mails, subscription_of

register = template.Library()


@register.simple_tag
def turn_mails_of(viewer: Viewer) -> str:
    """`on`, `off`, `link` while one is awaited, `changed` for a new address, or "" if barred."""
    if not (viewer.is_authenticated and may_get_mails(viewer)):
        return ""
    subscription = subscription_of(viewer)
    if not (subscription and subscription.wanted and viewer.email):
        return "off"
    if subscription.address != viewer.email:
        return "changed"
    return "on" if subscription.confirmed_at else "link"
