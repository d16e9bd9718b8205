"""The forms follow the deck of the week of the group that is chosen in them."""

from playwright.sync_api import expect

TWO_CLASSES = """
from django.test import Client
from accounts.groups.actions import create_group
from accounts.models import User
from games.decks.models import Collection
from games.learning.models import DeckOfTheWeek

teacher, client = User.objects.create_user("deux-classes"), Client()
for name, key, asking in (("CM1", "nature-fr", "type"), ("CM2", "nature-en", "clue")):
    group, collection = create_group(teacher, name, True), Collection.objects.get(key=key)
    DeckOfTheWeek.objects.create(group=group, collection=collection, asking=asking)
client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
print(client.cookies["tablee_session"].value)
"""


def test_another_group_brings_its_deck_unless_the_options_were_touched(site, new_tab):
    session = site.run("shell", "--no-imports", "-v0", "-c", TWO_CLASSES).stdout.strip()
    page = new_tab(site.url).page
    page.context.add_cookies([{"name": "tablee_session", "value": session, "url": site.url}])
    asking, note = page.locator("[name=asking]:checked"), page.locator("#group-deck")
    for address in ("/tournaments/new/socartes/", "/new/socartes/"):
        page.goto(address)
        expect(asking).to_have_value("clue")
        page.get_by_role("radio", name="CM1").check()
        expect(note).to_contain_text("CM1")
        expect(asking).to_have_value("type")
    page.check("[name=jokers][value='2']")
    page.get_by_role("radio", name="CM2").check()
    expect(note).to_have_count(0)
    page.click(".sticky-actions button")
    for words in ("Asking by answer, typed", "2 jokers", "CM2"):
        expect(page.locator("#terms")).to_contain_text(words)
