"""A whole class in the same second."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from accounts.groups.pupils import create_pupils, erase_pupils
from games.learning.grid.actions import set_revision
from games.learning.models import Answer, DeckOfTheWeek, Progress, Revision, StudiedCollection
from games.learning.week.actions import set_deck
from tests.accounts.groups.people import browser
from tests.decks.leading import leading
from tests.learning.revision.revising import Page, cards_of, sums

pytestmark = pytest.mark.django_db(transaction=True)


def together(jobs):
    def run(job):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(run, jobs))


def test_a_class_revises_in_two_tabs_each_while_its_teacher_changes_things():
    client = leading("Durand")
    teacher, group = client.person, client.group
    collection = sums(4, 3, public=False, owner=teacher)
    *pupils, leaver = create_pupils(group, teacher, ["Inès", "Jade", "Malo", "Noé"])
    together([partial(set_deck, group, teacher, collection, [], "pick")] * 4)
    assert DeckOfTheWeek.objects.count() == StudiedCollection.objects.count() == 1

    tabs = [browser(pupil) for pupil in (leaver, *pupils) for _tab in range(2)]
    pages = together(partial(Page.open, tab, collection, f"?week={group.pk}") for tab in tabs)
    assert Revision.objects.count() == 4

    answers = [partial(page.send, answer=f"tab {n % 2}") for n, page in enumerate(pages)]
    keys = [card.key for card in cards_of(collection)[:2]]
    changes = [
        partial(erase_pupils, teacher, [leaver]),
        partial(set_revision, group, teacher, collection, keys, ""),
    ]
    verdicts = together(changes + answers)[4:]
    assert {page.screen for page in verdicts} == {"verdict"}
    for model in (Answer, Progress, Revision):
        assert {*model.objects.values_list("person", flat=True)} == {pupil.pk for pupil in pupils}
    for pupil in pupils:
        revision = pupil.revisions.get()
        assert (revision.done, revision.steps[0]["given"]) == (1, pupil.answers.get().given)
