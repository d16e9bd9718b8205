"""A third language is added by one file. It has a script in its code, and three plural forms."""

import io
import os
import re
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from django.contrib.staticfiles.finders import find
from django.core.management import call_command
from django.test import Client
from django.utils import translation
from pypdf import PdfReader

from accounts.models import User
from accounts.recovery.actions import mail_links
from config.build_translations import compile_translations
from config.cli.terminal import terminal_language
from config.formats.dates import long_date
from config.languages import find_languages
from games.decks import library
from games.decks.files.spelling import respelt
from games.decks.limits import DeckFileError
from games.decks.models import Card, Collection
from games.decks.offers import by_collection, playable_families
from games.decks.subprocesses.parent import run_in_child
from games.tournaments.pages.wording import ordinal
from tests.decks.child_jobs import refuse
from tests.site.safety.test_sockets import opened

ROOT = Path(__file__).parents[2]
CODE, FOLDER = "sr-latn", "sr_Latn"
HEADER = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\n"
"""
MARKED = [
    "Collections",
    "For decks:",
    "How to play",
    "Open tables",
    "Tablée: choose a new password",
    "This file holds more than %(limit)s cards, which is the limit. Split it.",
    "%(place)dnd",
]
MESSAGES = "".join(f'\nmsgid "{text}"\nmsgstr "[{text}]"\n' for text in MARKED)
MESSAGES += """
msgctxt "this file’s language, in that language"
msgid "English"
msgstr "Treći"

msgid "%(count)s family"
msgid_plural "%(count)s families"
msgstr[0] "%(count)s one"
msgstr[1] "%(count)s few"
msgstr[2] "%(count)s many"

msgid "%(count)s family of %(size)s cards"
msgid_plural "%(count)s families of %(size)s cards"
msgstr[0] "%(count)s one of %(size)s"
msgstr[1] "%(count)s few of %(size)s"
msgstr[2] "%(count)s many of %(size)s"

msgid "%(count)d card"
msgid_plural "%(count)d cards"
msgstr[0] ""
msgstr[1] ""
msgstr[2] ""

#, fuzzy
msgid "See the cards"
msgstr "[A guess]"
"""
DECK = "family,card,type,colour\nVoće,šljiva,,red\n,jabuka\n,kruška\n,breskva\n,grožđe\n,višnja\n"
DECK += ",voćnjak,companion\n"


def install(locale, folder, text):
    source = locale / folder / "LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    source.write_text(text, encoding="utf-8")
    compile_translations(locale)
    return source


@pytest.fixture(scope="module")
def locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("third") / "locale"
    install(folder, FOLDER, HEADER + MESSAGES)
    shutil.copytree(ROOT / "locale/fr", folder / "fr")
    return folder


@pytest.fixture
def third(settings, locale, tmp_path):
    settings.LOCALE_PATHS, settings.LANGUAGES = [locale], find_languages(locale)
    settings.MEDIA_ROOT, settings.WORK_ROOT = tmp_path / "pictures", tmp_path / "work"


@pytest.fixture
def mila(third, db, client):
    person = User.objects.create_user("mila", "mila@example.org", is_staff=True, language=CODE)
    client.force_login(person)
    return person


@pytest.fixture
def fruit(mila, tmp_path):
    (tmp_path / "Fruit.csv").write_text(DECK, encoding="utf-8")
    tablee("import_deck", tmp_path / "Fruit.csv", "--language", CODE)
    Collection.objects.filter(name="Fruit").update(owner=mila)
    return Collection.objects.get(name="Fruit")


def tablee(*arguments):
    call_command(*map(str, arguments), stdout=io.StringIO())


def test_the_file_is_all_that_an_installation_needs(locale, tmp_path):
    """Laid out as a wheel is, with the real settings."""
    shutil.copytree(ROOT / "config", tmp_path / "config")
    shutil.copytree(locale, tmp_path / "config/locale")
    (tmp_path / "config/templates").mkdir()
    program = "from config import cli; cli.main(); cli.execute_from_command_line(%r)"
    done = subprocess.run(
        [sys.executable, "-c", program % ["tablee", "makemigrations", "--check", "--skip-checks"]],
        cwd=tmp_path,
        env=os.environ
        | {"DJANGO_SETTINGS_MODULE": "config.settings", "TABLEE_DATA_DIR": str(tmp_path / "data")}
        | {"LANGUAGE": "sr_RS.UTF-8", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert "[For decks:]" in done.stdout
    assert "No changes detected" in done.stdout


def test_two_languages_offer_only_each_other(client, db, settings):
    settings.LANGUAGES = [("fr", "Français"), ("en", "English")]
    page = client.get("/collections/").text
    assert page.count('name="language"') == 1
    assert 'value="fr" lang="fr">Français<' in page


def test_the_switcher_offers_each_by_its_own_name_and_a_person_keeps_it(third, client, lea):
    client.force_login(lea)
    page = client.get("/collections/", headers={"accept-language": "fr"}).text
    for button in ('"en">English<', '"fr" aria-current="true">Français<', f'"{CODE}">Treći<'):
        assert f"lang={button}" in page
    assert [name for name in re.findall('src="/static/(.*?js)"', page) if not find(name)] == []
    client.post("/language/", {"language": CODE})
    elsewhere = Client()
    elsewhere.force_login(lea)
    page = elsewhere.get("/collections/").text
    assert f'<html lang="{CODE}"' in page
    assert "<h1>[Collections]</h1>" in page
    assert "10 many of 6" in page
    assert "See the cards" in page
    assert f'value="{CODE}"' in elsewhere.get("/account/").text.partition("<main>")[2]


def test_plurals_ordinals_and_dates(third):
    def counted(one, several):
        return [translation.ngettext(one, several, n) % {"count": n} for n in (21, 3, 5)]

    with translation.override(CODE):
        assert counted("%(count)s family", "%(count)s families") == ["21 one", "3 few", "5 many"]
        assert counted("%(count)d card", "%(count)d cards") == ["21 cards", "3 cards", "5 cards"]
        assert (ordinal(2), ordinal(3)) == ("[2nd]", "3rd")
        assert long_date(date(2027, 5, 1)) == "1. maj 2027."
    with translation.override("gcf"):  # which Django lacks
        assert long_date(date(2027, 5, 1)) == "1 May 2027"


def test_mails_and_child_processes_speak_it(mila, mailoutbox):
    mail_links(mila.email, "http://testserver", "fr")
    assert mailoutbox[0].subject == "[Tablée: choose a new password]"
    with translation.override(CODE), pytest.raises(DeckFileError, match=r"^\[This file"):
        run_in_child(refuse, seconds=60)


@pytest.mark.django_db(transaction=True)
def test_sockets_speak_it(third):
    @async_to_sync
    async def lobby():
        async with opened("/ws/lobby/", f"language={CODE}".encode()) as socket:
            return await socket.until("Open tables")

    assert "[Open tables]" in lobby()


def test_a_collection_in_it_is_exported_and_imported_back_the_same(fruit, client, tmp_path):
    def cards():
        return list(Card.objects.filter(family__collection=fruit).values())

    before = cards()
    export = client.get(f"/admin/decks/collection/{fruit.pk}/export.csv").content
    assert export.decode("utf-8-sig").startswith("family;card;")
    (tmp_path / "again.csv").write_bytes(export)
    with translation.override(CODE):
        tablee("import_deck", tmp_path / "again.csv", "--name", "Fruit")
    assert (len(before), cards()) == (7, before)
    assert b"family;card;" in client.get("/admin/decks/collection/template.csv").content


def test_a_collection_in_it_is_printed(fruit, tmp_path):
    tablee("export_deck", "Fruit", tmp_path / "fruit.pdf")
    pdf = PdfReader(tmp_path / "fruit.pdf")
    assert pdf.root_object["/Lang"] == CODE
    assert "[How to play]" in "".join(page.extract_text() for page in pdf.pages)


def test_with_no_dictionary_no_word_is_taken_for_a_slip():
    assert respelt("Voće", "Voce", CODE, noun=True)
    assert not respelt("breskva", "breskve", CODE)
    assert respelt("la girafe", "la giraffe", "fr-ca", vouched=True)


def test_the_picture_library_searches_in_its_own_languages_and_guesses_nothing():
    assert library.search("dog", CODE)[0] == library.Found("🐕", "dog")
    assert library.search("chien", "fr-ca")[0] == library.Found("🐕", "chien")
    assert library.suggest("", ["lion"], CODE) == [""]
    assert library.suggest("", ["lion"], "fr-ca") == ["🦁"]


def test_a_deck_is_in_its_importers_language_unless_its_words_are_anothers():
    spanish, french = ["la luna", "la tierra", "un cometa"], ["la lune", "la pomme", "un chien"]
    assert [library.guess_language(names, "es") for names in (spanish, french)] == ["es", "fr"]
    assert library.guess_language(french, "fr-ca") == "fr-ca"


def test_its_readers_are_offered_their_own_decks_then_the_english_ones(decks, fruit, mila):
    with translation.override(CODE):
        offered = [collection.language for collection in by_collection(playable_families(mila))]
    assert offered == [CODE, "en", "en", "en", "fr", "fr", "fr"]


def test_people_and_collections_outlive_their_language(fruit, mila, client, settings, mailoutbox):
    settings.LANGUAGES = [("fr", "Français"), ("en", "English")]
    page = client.get("/collections/", headers={"accept-language": "fr"}).text
    assert '<html lang="fr"' in page
    assert f"· {CODE}" in page
    mail_links(mila.email, "http://testserver", "fr")
    assert "mot de passe" in mailoutbox[0].subject
    address = f"/admin/decks/collection/{fruit.pk}/change/"
    assert f'value="{CODE}" selected' in client.get(address).text
    client.post(address, {"name": "Renamed", "language": CODE})
    assert Collection.objects.get(name="Renamed").language == CODE


def test_a_language_is_named_by_its_file_or_by_django_and_goes_with_its_file(tmp_path):
    portuguese = install(tmp_path, "pt_BR", HEADER)
    install(tmp_path, "gcf", HEADER)
    others = [("gcf", "Gcf"), ("en", "English")]
    assert find_languages(tmp_path) == [others[0], ("pt-br", "Português Brasileiro"), others[1]]
    portuguese.unlink()
    assert find_languages(tmp_path) == others


@pytest.mark.parametrize(
    ("folder", "text", "cause"),
    [
        ("pt-br", HEADER, "named like de, pt_BR"),
        ("gcf", HEADER.replace("=3", "=INTEGER"), "Plural-Forms"),
        ("de", HEADER + '\nmsgid "%(name)s"\nmsgstr "%(Name)s"', "line 7: .* 'Name'"),
    ],
    ids=["folder", "plurals", "placeholder"],
)
def test_a_file_that_would_break_pages_is_refused_at_install(tmp_path, folder, text, cause):
    with pytest.raises(SystemExit, match=f"django.po: .*{cause}"):
        install(tmp_path, folder, text)


@pytest.mark.parametrize(
    ("said", "code"),
    [("pt_BR.UTF-8", "pt-br"), ("fr:en", "fr"), ("de_DE@euro", "de-de"), ("Polish_Poland", "pl")],
)
def test_the_terminals_language(monkeypatch, said, code):
    monkeypatch.setenv("LANGUAGE", said)
    assert terminal_language() == code
