import io
import json
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from games.decks.models import Card, Collection
from tests.decks.helpers import FILES, imported, text_of

pytestmark = pytest.mark.usefixtures("db", "folders")


def tablee(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


def test_a_dry_run_prints_the_deck_and_saves_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("family,card,clue,type\nFruit,fig,soft,\n,tree,,companion")
    assert json.loads(tablee("import_deck", tmp_path / "a.csv", "--dry-run", "--json")) == {
        "families": [
            {
                "name": "Fruit",
                "cards": [{"name": "fig", "clue": "soft", "text": ""}],
                "companions": [{"name": "tree", "clue": "", "text": ""}],
            }
        ],
        "problems": [{"row": 2, "message": "« Fruit » has 1 card; a family needs 3 to 12."}],
    }
    assert not Collection.objects.exists()


def test_a_name_is_imported_into_once_and_exported_from(tmp_path):
    for file in ("long.csv", "family-per-row.csv"):
        tablee("import_deck", FILES / file, "--name", "Essai")
    collection = Collection.objects.get(name="Essai")
    assert (collection.language, collection.public) == ("fr", True)
    assert Card.objects.filter(family__collection=collection).count() == 24
    tablee("export_deck", "essai", tmp_path / "out.XLSX")
    first, again = (
        tablee("import_deck", file, "--dry-run", "--json")
        for file in (FILES / "long.csv", tmp_path / "out.XLSX")
    )
    assert again == first
    tablee("export_deck", "Essai", tmp_path / "out.pdf")
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_an_import_that_breaks_halfway_saves_nothing(decks):
    breaking = patch("games.decks.actions.importing.keep_pictures", side_effect=OSError("full"))
    with breaking, pytest.raises(OSError, match="full"):
        tablee("import_deck", FILES / "long.csv")
    assert not Collection.objects.filter(name="long").exists()


@pytest.mark.parametrize("kind", ["csv", "zip"])
def test_our_own_drawings_reach_a_site_that_is_still_empty(tmp_path, folders, kind):
    tablee("export_deck", "History and myths", tmp_path / f"out.{kind}")
    for picture in folders():
        picture.unlink()
    deck = json.loads(tablee("import_deck", tmp_path / f"out.{kind}", "--dry-run", "--json"))
    assert (len(deck["families"]), deck["problems"]) == (10, [])


def test_a_files_name_reaches_nobodys_collection(editor, tmp_path):
    theirs = imported(editor)
    (tmp_path / "Mine.csv").write_text("famille,carte\nZoo,seule")
    tablee("import_deck", tmp_path / "Mine.csv")
    assert Card.objects.filter(family__collection=theirs).count() == 18
    with pytest.raises(CommandError, match=rf"Several.*'#{theirs.pk}' \(editor\)"):
        tablee("export_deck", "Mine", tmp_path / "out.csv")
    tablee("export_deck", f"#{theirs.pk}", tmp_path / "out.csv")
    assert "girafe" in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (
            text_of([[f"{r}{c}" for c in "abcdefg"] for r in "ABCDEFG"]),
            "--shape columns or --shape",
        ),
        (
            "id,title\n1,a",
            "found are « id », « title ». Those expected are « family » and « card »",
        ),
    ],
)
def test_a_file_that_is_not_understood_changes_nothing(tmp_path, folders, cells, message):
    (tmp_path / "a.csv").write_text(cells)
    with pytest.raises(CommandError, match=message):
        tablee("import_deck", tmp_path / "a.csv")
    assert (Collection.objects.count(), folders()) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import_deck", "absent.csv"], "Cannot read absent.csv"),
        (["export_deck", "Nothing", "a.csv"], "No collection is called « Nothing ». There are: «"),
        (["export_deck", "For little ones", "a.doc"], "must end in"),
        (["export_deck", "For little ones", "absent/a.csv"], "Cannot write absent/a.csv"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        tablee(*arguments)


def test_an_update_says_what_changes_and_erases_only_when_told(tmp_path):
    file = tmp_path / "Zoo.csv"
    file.write_text("famille,carte,indice\nZoo,l’éléfant,le gros", encoding="utf-8")
    tablee("import_deck", file)
    card = Card.objects.filter(pk=Card.objects.get(name="l’éléfant").pk).values_list("name", "clue")
    file.write_text("famille,carte,indice\nZoo,l’éléphant,", encoding="utf-8")
    mended = "[Zoo] « l’éléfant » becomes « l’éléphant », and stays the same card."
    assert mended in tablee("import_deck", file, "--dry-run", "--erase")
    assert card.get() == ("l’éléfant", "le gros")
    said = tablee("import_deck", file)
    assert (mended in said, "is kept: see --erase" in said) == (True, True)
    assert card.get() == ("l’éléphant", "le gros")
    out, errors = io.StringIO(), io.StringIO()
    call_command("import_deck", file, "--erase", "--json", stdout=out, stderr=errors)
    assert list(json.loads(out.getvalue())) == ["families", "problems"]
    assert ("« le gros » is erased" in errors.getvalue(), card.get()[1]) == (True, "")


@pytest.mark.parametrize("kind", ["csv", "xlsx", "zip"])
def test_the_credit_goes_out_and_comes_back(tmp_path, kind):
    tablee("export_deck", "Pour les petits", tmp_path / f"out.{kind}")
    tablee("import_deck", tmp_path / f"out.{kind}")
    assert "Twemoji" in Collection.objects.get(name="out").credit
