"""Small decks, and the files that people make of them."""

import io
import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook
from PIL import Image

from games.decks.actions import jobs
from games.decks.files.formats.opening import open_file
from games.decks.files.layout import likeliest_sheet, recognise
from games.decks.files.reading import read_deck
from games.decks.models import Collection, Job

FILES = Path(__file__).parent / "files"
FAMILIES = {
    "Légumes d’été": ["Maïs", "Fève", "Céleri", "Pâtisson", "Œillet", "Épinard"],
    "Pièges": ["1789", "NA", "null", "007", "1/2", "TRUE"],
    "Zoo": ["la girafe", "Lions", "le zèbre", "l’okapi", "un singe", "Éléphant"],
}


def long_rows(families=FAMILIES):
    rows = ([family, card] for family, cards in families.items() for card in cards)
    return [["famille", "carte"], *rows]


def text_of(rows, separator=",", newline="\n"):
    return newline.join(separator.join(row) for row in rows)


def xlsx_of(rows, change=None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if change:
        change(book)
    book.save(file)
    return file.getvalue()


def ods_of(rows):
    def cell(text):
        return f"<table:table-cell><text:p>{text}</text:p></table:table-cell>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell, r))}{rest}</table:table-row>" for r in rows
    )
    body += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    xml = f"<office:document-content {spaces}><table:table>{body}</table:table>"
    return zip_of({"content.xml": xml + "</office:document-content>", "META-INF/manifest.xml": ""})


def zip_of(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def photo(colour="red", size=(60, 40), kind="JPEG", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def opened(content, shape="", encoding=""):
    with TemporaryDirectory() as folder:
        contents = open_file(as_bytes(content), Path(folder), encoding=encoding)
    sheet = contents.sheets[likeliest_sheet(contents)]
    return contents, sheet, recognise(sheet, shape)


def read(content, shape="", encoding=""):
    contents, sheet, layout = opened(content, shape, encoding)
    assert not layout.doubt
    return read_deck(contents, sheet, layout)


def names(deck):
    return {family.name: [card.name for card in family.cards] for family in deck.families}


def work():
    """The worker's turn."""
    for job in Job.objects.filter(state="waiting"):
        jobs.run_job(job.id)


def send(client, content, name="deck.csv", **fields):
    """Up to the preview, whose address it returns."""
    file = io.BytesIO(as_bytes(content))
    file.name = name
    url = client.post("/admin/decks/collection/import/", {"file": file, **fields}).url
    work()
    return url


def confirm(client, url, **answers):
    usual = {"confirm": "", "name": "Mine", "language": "fr", "sheet": 0, "shown_sheet": 0}
    client.post(url, usual | answers)
    work()
    return Collection.objects.get(pk=re.search(r"\d+", client.get(url).url)[0])


def imported(client, content=None, **fields):
    return confirm(client, send(client, content or text_of(long_rows()), **fields))
