"""A revision as a browser with no script goes through it."""

import re
from html import unescape

from games.decks.models import Card, Collection, Family
from tests.site.safety.expected_requests import Forms


def sums(families=7, size=6, **fields):
    """The card whose clue is "sum 203" is named "n203"."""
    collection = Collection.objects.create(name="Sums", language="en", **{"public": True} | fields)
    rows = Family.objects.bulk_create(
        Family(collection=collection, name=f"Family {f}", colour="blue", emblem="🔢", position=f)
        for f in range(1, families + 1)
    )
    Card.objects.bulk_create(
        Card(family=family, name=f"n{number}", clue=f"sum {number}", position=number)
        for family in rows
        for number in range(100 * family.position + 1, 100 * family.position + size + 1)
    )
    return collection


def cards_of(collection):
    return list(Card.objects.filter(family__collection=collection).order_by("position"))


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.text = client, response, unescape(response.text)
        self.address = response.wsgi_request.get_full_path()

    @classmethod
    def open(cls, client, collection, query=""):
        return cls(client, client.get(f"/collections/{collection.pk}/revise/{query}", follow=True))

    def reload(self):
        return Page(self.client, self.client.get(self.address, follow=True))

    def send(self, headers=None, client=None, **fields):
        """The question's form, or with `asking` the one that starts a revision."""
        forms = [
            form for form in Forms(self.response.text).found if "revise" in (form[0] or "revise")
        ]
        action, hidden = forms[-1 if "asking" in fields else 0]
        client, address = client or self.client, action or self.address
        return Page(client, client.post(address, hidden | fields, follow=True, headers=headers))

    def onward(self):
        address = re.search(r'id="next"[^>]* href="([^"]+)"', self.text)[1]
        return Page(self.client, self.client.get(address))

    @property
    def screen(self):
        found = re.search(r"revision-screen at-(\w+)|revision-(start)", self.text)
        return found and (found[1] or found[2])

    @property
    def name(self):
        """The right answer, worked out from the clue."""
        return "n" + re.search(r"sum (\d+)", self.text)[1]

    @property
    def choices(self):
        return re.findall(r'<button[^>]* name="answer" value="([^"]*)"', self.text)

    @property
    def share_done(self):
        most, done = re.search(r'<progress[^>]* max="(\d+)" value="(\d+)"', self.text).groups()
        return int(done) / int(most)

    def finish(self, knows=lambda name: True):
        """The end, and the names asked for on the way."""
        page, asked = self, []
        while page.screen == "question":
            asked.append(page.name)
            verdict = page.send(answer=page.name if knows(page.name) else "no idea")
            assert verdict.share_done > page.share_done
            page = verdict.onward()
        assert (page.screen, page.share_done) == ("end", 1)
        return page, asked


def started(client, collection, asking="pick"):
    return Page.open(client, collection).send(asking=asking)
