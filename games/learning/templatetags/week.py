from typing import Any

from django import template

from accounts.models import Group
from games.decks.models import Collection
from games.learning.week.actions import givable_collections

MOST_LINKS = 4

register = template.Library()


@register.inclusion_tag("learning/week/_links.html", takes_context=True)
def week_links(context: template.RequestContext, collection: Collection) -> dict[str, Any]:
    """A button for each group of which the viewer can make it the deck of the week."""
    viewer = context.request.user
    if collection.archived or not viewer.is_authenticated:
        return {}
    if not (led := list(Group.objects.led_by(viewer).reverse())):
        return {}
    given = set(collection.groups.all())
    anywhere = collection.public or givable_collections(viewer).contains(collection)
    groups = [group for group in led if anywhere or group in given]
    groups.sort(key=lambda group: group not in given)
    return {"collection": collection, "groups": groups[:MOST_LINKS], "several": len(led) > 1}
