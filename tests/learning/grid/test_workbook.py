"""The page of who knows what, as a spreadsheet."""

from datetime import datetime, time

import pytest
from django.utils import timezone

from accounts.groups.pupils import create_pupils
from accounts.models import Group, User
from games.decks.models import Card, Collection
from games.learning.models import SetRevision
from tests.accounts.groups.people import browser
from tests.learning.grid.classroom import card, say, workbook
from tests.learning.logs import learn


def test_it_has_what_the_page_has(cm1, teacher, pupils, tables):
    ines, jade, malo, _noe = pupils
    (tom,) = create_pupils(cm1, teacher, ["Tom"])
    SetRevision.objects.create(group=cm1, collection=tables, card_keys=[card(tables, "7 × 9").key])
    learn(ines, [card(tables, "7 × 8")])
    say(jade, tables, {"7 × 8": "54"}, source="table")
    say(tom, tables, {"7 × 8": "48"}, days=30)
    say(malo, tables, {"7 × 8": "54", "7 × 9": "", "7 × 4": None})
    book = workbook(cm1, teacher)
    today = datetime.combine(timezone.localdate(), time())
    assert list(book["Children"].values)[1:] == [
        ("Malo", "Needs help", 0, 1, 2, 9, 3, today, "yes"),
        ("Noé", "Not started", 0, 0, 0, 12, 0, None, "no"),
        ("Inès", None, 1, 0, 0, 11, 0, None, "no"),
        ("Jade", None, 0, 0, 1, 11, 0, None, "no"),
        ("Tom", None, 0, 0, 1, 11, 0, None, "no"),
    ]
    assert list(book["Most missed"].values)[1:] == [
        ("Table de 7", "56", "7 × 8", 3, 4, "54", 2, "« 48 » (1)"),
        ("Table de 7", "63", "7 × 9", 1, 1, None, None, None),
    ]
    grid = list(book["Grid"].values)
    assert len(grid) == 13
    assert grid[0] == ("Family", "Card", "Clue", "Inès", "Jade", "Malo", "Noé", "Tom")
    assert grid[5] == ("Table de 7", "56", "7 × 8", "✓", "×", "×", "·", "×")
    assert dict(book["Legend"].values)["× Missed"] == "Wrong the last time."
    assert (book["Grid"].print_title_rows, book["Grid"].page_setup.fitToWidth) == ("$1:$1", 1)


@pytest.mark.parametrize(
    "text", ["=1+1", "3/4", "007", "@A1", "#N/A", "TRUE", "<b>&amp;", "a\x01\x0bb\uffff"]
)
def test_names_and_answers_stay_text(cm1, teacher, tables, text):
    (child,) = create_pupils(cm1, teacher, ["Zoé"])
    User.objects.filter(pk=child.pk).update(display_name=text)
    say(child, tables, {"7 × 4": text})
    Card.objects.filter(clue="7 × 4").update(name=text, clue=text)
    book = workbook(cm1, teacher)
    cells = [book["Children"]["A2"], book["Grid"]["D1"], book["Grid"]["B2"], book["Grid"]["C2"]]
    cells.append(book["Most missed"]["F2"])
    kept = "".join(filter(str.isprintable, text))
    assert {(cell.value, cell.data_type) for cell in cells} == {(kept, "s")}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_name_spoils_the_files_name_or_its_sheets(cm1, teacher, tables, language):
    User.objects.filter(pk=teacher.pk).update(language=language)
    Group.objects.update(name='../CM1 "A"&P')
    Collection.objects.update(name="[a]:b\r\n*?")
    response = browser(teacher).get(f"/groups/{cm1.id}/learning.xlsx")
    assert response["Content-Disposition"] == 'attachment; filename="CM1 A &P - [a] b.xlsx"'
    book = workbook(cm1, teacher)
    assert max(map(len, book.sheetnames)) <= 31
    assert book.active.oddHeader.center.text == '../CM1 "A"&&P · [a]:b*?'


def test_with_no_collection_it_leads_to_the_page(cm1, teacher):
    response = browser(teacher).get(f"/groups/{cm1.id}/learning.xlsx")
    assert response.url == f"/groups/{cm1.id}/learning/"
