"""How the admin panel orders collections, names their languages, and words their history."""

import html
import re

from django.contrib.admin.models import LogEntry
from django.db import connection  # noqa: F401 (so that these run on PostgreSQL too)

from games.decks.models import Collection
from tests.decks.test_admin import COLLECTIONS, FAMILIES, FRENCH

NAMES = ["abeilles", "Bourbons", "école", "Été", "fractions", "Zoo"]


def listed(client, where, **query):
    return [str(each) for each in client.get(where, query).context["cl"].result_list]


def history_of(client, collection):
    page = client.get(f"{COLLECTIONS}{collection.pk}/history/", headers=FRENCH).text
    lines = re.findall("<li><span>(.*?)</span>", page)
    return [html.unescape(line).replace("\xa0", " ") for line in lines]


def test_lists_sort_regardless_of_case(editor):
    for name in sorted(NAMES):
        editor.person.collections.create(name=name).families.create(name=name)
    assert listed(editor, COLLECTIONS) == listed(editor, FAMILIES) == NAMES
    assert listed(editor, COLLECTIONS, o="-1") == NAMES[::-1]
    offered = editor.get(f"{FAMILIES}add/").context["form"].fields["collection"].queryset
    assert [each.name for each in offered] == NAMES


def test_a_collection_is_in_any_language_and_filtered_by_it(editor):
    for name, language in (("Verben", "de"), ("Rosa", "la"), ("Made up", "zz")):
        editor.post(f"{COLLECTIONS}add/", {"name": name, "language": language})
    assert [each.language_name for each in Collection.objects.all()] == ["Latin", "German"]
    page = editor.get(COLLECTIONS, headers=FRENCH)
    assert page.context["cl"].filter_specs[0].lookup_choices == [
        ("de", "Allemand"),
        ("la", "Latin"),
    ]
    assert listed(editor, COLLECTIONS, language__exact="de") == ["Verben"]


def test_the_history_is_in_sentences(editor):
    editor.post(f"{COLLECTIONS}add/", {"name": "Verbs", "language": "en"})
    page = f"{COLLECTIONS}{(mine := Collection.objects.get()).pk}/change/"
    editor.post(page, {"name": "Verbs", "language": "en", "public": "on"}, headers=FRENCH)
    editor.post(page, {"name": "Verben", "language": "de"})
    stored_earlier = [
        {"changed": {"fields": ["public"]}},
        {"added": {"name": "card", "object": "100 %"}},
        {"deleted": {"name": "card", "object": "Ours"}},
    ]
    LogEntry.objects.log_actions(editor.person.pk, [mine], 2, stored_earlier)
    assert history_of(editor, mine) == [
        "Création.",
        "Case « Public » cochée.",
        "Modification des champs « Nom » et « Langue des cartes ». Case « Public » décochée.",
        "Modification du champ « Public ». Carte « 100 % » : ajout. Carte « Ours » : suppression.",
    ]
