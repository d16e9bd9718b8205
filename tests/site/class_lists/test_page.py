import html
import logging
import re

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.groups import actions
from accounts.groups.pupils import create_pupils
from accounts.limits import MAX_CLASS_FILE_BYTES
from tests.accounts.groups.people import browser, registered
from tests.decks.helpers import xlsx_of


class Teacher:
    """Sends each page's form back as a browser would."""

    def __init__(self):
        self.person = registered("Durand")
        self.group = actions.create_group(self.person, "CM1", closed=True)
        self.client = browser(self.person)

    def send(self, **fields):
        self.page = self.client.post(f"/groups/{self.group.id}/pupils/", fields)
        return html.unescape(self.page.text)

    def fields(self):
        found = dict(
            re.findall(
                r'<select[^>]* name="(.*?)".*?value="([^"]*)" selected', self.page.text, re.S
            )
        )
        for tag in re.findall("<input[^>]*>", self.page.text):
            if "checkbox" not in tag or " checked" in tag:
                value = re.search('value="([^"]*)"', tag)
                found[re.search('name="(.*?)"', tag)[1]] = html.unescape(value[1]) if value else ""
        return found

    def press(self, label, changes=None):
        button = rf'<button[^>]*?(?: name="(\w+)"(?: value="([^"]*)")?[^>]*)?>(?:<bdi>)?{label}'
        name, value = re.search(button, self.page.text).groups("")
        fields = self.fields() | {name or "button": html.unescape(value)} | (changes or {})
        return self.send(**{name: text for name, text in fields.items() if text is not None})

    def pupils(self):
        people = self.group.memberships.filter(leads=False).order_by("person")
        return list(people.values_list("person__display_name", flat=True))


@pytest.fixture
def teacher(db):
    return Teacher()


def test_a_file_leaves_nothing_but_first_names(teacher, caplog):
    rows = [["Nom", "Prénom", "Né le"], ["ROUX", "Léa", "01/02/2017"], ["PETIT", "Léa", ""]]
    caplog.set_level(logging.DEBUG)
    with CaptureQueriesContext(connection) as queries:
        page = teacher.send(file=SimpleUploadedFile("CM1.xlsx", xlsx_of(rows)))
        assert ("« Né le »" in page, teacher.pupils()) == (True, [])
        assert "no-store" in teacher.page["Cache-Control"]
        teacher.press("Create 2 accounts")
    assert teacher.pupils() == ["Léa R.", "Léa P."]
    sessions = [SessionStore().decode(each.session_data) for each in Session.objects.all()]
    kept = f"{queries.captured_queries} {sessions} {caplog.text} {teacher.page.cookies}"
    assert not re.search("(?i)roux|petit|01/02/2017", kept)


def test_a_question_comes_before_any_account(teacher):
    assert "Which column" in teacher.send(names="Roux\tLéa\nPetit\tHugo\nAubry\tInès", size=1)
    teacher.press("Column 2")
    assert teacher.pupils() == []
    teacher.press("Create 3 accounts")
    assert teacher.pupils() == ["Léa", "Hugo", "Inès"]


def test_rows_are_unticked_edited_and_taken_back(teacher):
    teacher.send(names="Léa\nHugo\nCLASSE Tom")
    changes = {"tick-0-1-0": None, "name-0-2-0": " <b>Hugo ", "tick-0-3-0": "on"}
    assert "Row 3: Write a first name" in teacher.press("Create 2 accounts", changes)
    assert "<b>Hugo" not in teacher.page.text
    teacher.press("Create 2 accounts", {"name-0-3-0": "Tom"})
    assert teacher.pupils() == ["<b>Hugo", "Tom"]


def test_other_columns_are_shown_before_they_make_accounts_and_corrections_stay(teacher):
    teacher.send(names="Prénom;Famille\nLéa;Roux\nLéa;Petit\nHugo;Roy")
    teacher.press("Create 3 accounts", {"column-0-1": "surname", "name-0-4-0": "Ugo"})
    assert teacher.pupils() == []
    teacher.press("Create 3 accounts")
    assert teacher.pupils() == ["Léa R.", "Léa P.", "Ugo"]


def test_a_corrected_list_sent_twice_makes_the_class_once(teacher):
    teacher.send(names="ROUX Léa\nPETIT Hugo")
    fields = teacher.fields() | {"name-0-1-0": "Lili", "size": 1}
    teacher.send(**fields)
    assert "sent twice" in teacher.send(**fields)
    assert "No name is ticked" in teacher.press("No name is ticked")
    assert teacher.pupils() == ["Lili", "Hugo"]


def test_a_namesake_of_a_member_is_ticked_by_hand(teacher):
    create_pupils(teacher.group, teacher.person, ["Léa"])
    assert "Already in the group" in teacher.send(names="ROUX Léa\nPETIT Hugo")
    teacher.press("Create 1 account", {"tick-0-1-0": "on"})
    assert teacher.pupils() == ["Léa", "Léa R.", "Hugo"]


def test_a_list_too_long_for_the_group_can_be_cut_down(teacher, monkeypatch):
    monkeypatch.setattr(actions, "MAX_MEMBERS", 2)
    assert "2 people at most" in teacher.send(names="Léa\nHugo")
    assert "2 people at most" in teacher.press("Create 2 accounts")
    teacher.press("Create 2 accounts", {"tick-0-1-0": None})
    assert teacher.pupils() == ["Hugo"]


def test_going_back_keeps_the_pasted_text(teacher):
    teacher.send(names="Léa\nHugo")
    assert "Léa\nHugo</textarea>" in teacher.press("Change the list")


def test_what_cannot_be_read_is_refused_with_its_cause(teacher):
    heavy = SimpleUploadedFile("a.csv", bytes(MAX_CLASS_FILE_BYTES + 1))
    assert "2 MB at most" in teacher.send(file=heavy)
    assert "not both" in teacher.send(names="Tom", file=SimpleUploadedFile("a.csv", b"Sam"))
    assert "Try again" in teacher.send(cells="not ours", size=1)
    assert "no name" in teacher.send(names="")
    assert teacher.pupils() == []
