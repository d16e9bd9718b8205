"""The public pages of collections, and printing from them."""

import pypdfium2
import pytest

from games.decks.models import Card, Collection, Job
from tests.decks.helpers import imported, work

OPTIONS = {"by_clue": False, "jokers": 0, "companions": False, "backs": False}


@pytest.fixture
def zoo(editor):
    imported(editor)
    Collection.objects.update(public=True, name='Zoo "<b>"/é')
    return Collection.objects.get()


def ask(client, collection, *names):
    families = [family.pk for family in collection.families.filter(name__in=names)]
    return client.post(f"/collections/{collection.pk}/print/", {"families": families} | OPTIONS)


def test_anyone_sees_the_cards_but_no_draft(client, zoo):
    Card.objects.filter(name__in=["NA", "null", "007", "TRUE"]).delete()
    page = client.get(f"/collections/{zoo.pk}/").text
    assert ("La girafe" in page, "Pièges" in page, '"<b>"' in page) == (True, False, False)
    assert f"/new/socartes/?collection={zoo.pk}" in page


def test_anyone_prints_the_families_that_they_tick(client, zoo):
    url = ask(client, zoo, "Zoo").url
    assert "<progress" in client.get(url).text
    work()
    assert "Download the PDF" in client.get(url).text
    response = client.get(f"{url[:-1]}.pdf")
    assert response["Content-Disposition"].endswith("Zoo%20b%20%C3%A9.pdf")
    [page] = pypdfium2.PdfDocument(b"".join(response))
    text = page.get_textpage().get_text_bounded()
    assert ("girafe" in text, "Fève" in text) == (True, False)


def test_the_same_cards_are_printed_once_and_changed_ones_again(client, editor, zoo):
    assert ask(client, zoo, "Zoo").url == ask(editor, zoo, "Zoo").url
    Card.objects.filter(name="Lions").update(name="Lion")
    ask(client, zoo, "Zoo")
    assert Job.objects.filter(step="print").count() == 2


def test_a_lost_pdf_is_made_again(client, zoo, folders):
    for _ in range(2):
        url = ask(client, zoo, "Zoo").url
        work()
        assert b"".join(client.get(f"{url[:-1]}.pdf")).startswith(b"%PDF")
        folders()[0].unlink()


def test_a_pdf_is_as_private_as_its_collection(client, editor, zoo):
    pdf = ask(client, zoo, "Zoo").url[:-1] + ".pdf"
    work()
    Collection.objects.update(public=False)
    assert client.get(pdf).status_code == 404
    assert b"".join(editor.get(pdf)).startswith(b"%PDF")


def test_letters_that_cannot_be_printed_are_named(client, zoo):
    Card.objects.filter(name="Lions").update(name="狮子")
    url = ask(client, zoo, "Zoo").url
    work()
    assert "show as boxes: 子 狮" in client.get(url).text


def test_a_long_queue_of_prints_is_refused(client, zoo):
    Job.objects.bulk_create(Job(step="print") for _ in range(30))
    assert "Try again in a minute" in ask(client, zoo, "Zoo").text
