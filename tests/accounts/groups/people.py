"""People, and the browsers that they use."""

import re

from django.test import Client

from accounts.actions import register
from accounts.groups.actions import join_group
from accounts.groups.devices import link_token
from accounts.groups.joining import admit
from accounts.models import User

PASSWORD = "sept familles !"


def registered(name, **fields):
    return register(User(username=name, **fields), PASSWORD)


def enter(group, person):
    """By the code, and by its leader's leave where that is needed."""
    if not join_group(group, person, group.code):
        admit(group, group.leaders().first(), [person.handle])
    assert group.memberships.filter(person=person).exists()


def browser(person=None):
    client = Client()
    if person:
        client.force_login(
            User.objects.get(pk=person.pk), "django.contrib.auth.backends.ModelBackend"
        )
    return client


def tablet(group, leader, *playing):
    """A device set up for the group, on which those people have tapped their names."""
    client = browser()
    client.post(f"/account/device/{link_token(group, leader)}/")
    if playing:
        tap(client, *playing)
    return client


def tap(client, *people):
    return client.post("/account/players/", {"players": [person.handle for person in people]})


def deletion_of_accounts(group, leader):
    """The form that deletes a group, as its page is now, with its box ticked."""
    page = browser(leader).get(f"/groups/{group.id}/delete/").text
    return {"with_accounts": "on", "shown": re.findall(r'name="shown" value="(\w+)"', page)}
