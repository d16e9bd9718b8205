"""Static files collect themselves, once for each version of their sources."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError

from config.server.statics import storage
from config.server.statics.serving import StaticFiles
from config.server.statics.storage import CollectedStorage
from tests.config.server.helpers import get
from tests.live.site import Site


@pytest.fixture
def scripts(settings, tmp_path, monkeypatch):
    """A site whose only files are two scripts."""
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "ours"], tmp_path / "collected"
    monkeypatch.setattr(storage, "LIBRARY_FILES", [])
    (folder := tmp_path / "ours/js").mkdir(parents=True)
    (folder / "page.js").write_text('import "./part.js";')
    (folder / "part.js").write_text("// first")
    return folder


@pytest.fixture
def collections(monkeypatch):
    made, collector = [], storage.Collector
    monkeypatch.setattr(storage, "Collector", lambda **to: made.append(to) or collector(**to))
    return made


def test_servers_that_start_together_or_later_collect_once(scripts, collections):
    with ThreadPoolExecutor() as pool:
        addresses = set(pool.map(lambda _: CollectedStorage().url("js/page.js"), range(4)))
    (scripts / "part.js").touch()
    assert addresses == {CollectedStorage().url("js/page.js")}
    assert len(collections) == 1


def test_a_change_renames_what_imports_it_and_only_the_last_version_is_kept(scripts, settings):
    versions = []
    for number in range(3):
        (scripts / "part.js").write_text(f"// {number}")
        versions.append(CollectedStorage())
    assert len({version.url("js/page.js") for version in versions}) == 3
    assert sum(path.is_dir() for path in settings.STATIC_ROOT.iterdir()) == 2
    assert [version.exists("js") for version in versions] == [False, True, True]


@pytest.mark.parametrize("finished", [True, False])
def test_a_file_that_was_cut_short_is_made_again(scripts, settings, finished):
    folder = storage.collect(settings.STATIC_ROOT)
    [part] = folder.glob("js/part.*.js")
    part.write_text("//")
    if not finished:
        (folder / storage.CHECKSUM).unlink()
    storage.collect(settings.STATIC_ROOT)
    assert part.read_text() == "// first"


def test_a_link_to_a_missing_file_stops_the_start(scripts):
    (scripts / "part.js").unlink()
    with pytest.raises(ValueError, match=r"part\.js"):
        CollectedStorage()


def test_a_folder_that_cannot_be_written_gets_a_clear_message(scripts, settings):
    settings.STATIC_ROOT.touch()
    with pytest.raises(CommandError, match="Set TABLEE_DATA_DIR"):
        CollectedStorage()


def test_plain_storage_serves_an_edit_at_once(scripts):
    site = StaticFiles(None)
    for text in ("// one", "// another"):
        (scripts / "part.js").write_text(text)
        answer = get(site, "/static/js/part.js")
        assert (answer.text, answer.headers["cache-control"]) == (text, "max-age=0, public")
    assert get(site, "/static/django_htmx/django-htmx.js").status_code == 200


@pytest.mark.slow
def test_a_command_collects_only_if_it_needs_an_address_and_never_when_debugging(tmp_path):
    code = "from django.templatetags.static import static; print(static('js/live/live.js'))"
    ask = ("shell", "--no-imports", "-v0", "-c", code)
    Site(tmp_path).run("check").check_returncode()
    assert Site(tmp_path, TABLEE_DEBUG="1").run(*ask).stdout == "/static/js/live/live.js\n"
    assert not (tmp_path / "data/static").exists()
    assert Site(tmp_path).run(*ask).stdout.count(".") == 2
