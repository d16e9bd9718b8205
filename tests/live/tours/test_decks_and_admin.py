"""The collections, the printer and the whole admin panel, as a teacher finds them."""

import re

import pytest
from playwright.sync_api import expect

from games.decks.pictures import FILE_NAME
from games.decks.unnamed import UNNAMED_FILE
from tests.decks.helpers import photo
from tests.live.entrants import organise
from tests.live.people import Person, table_of

PASSWORD = "sept familles"
COLLECTIONS, FAMILIES = "/admin/decks/collection/", "/admin/decks/family/"
PEOPLE, GROUPS = "/admin/accounts/user/", "/admin/accounts/group/"
TABLES, TOURNAMENTS = "/admin/tables/table/", "/admin/tournaments/tournament/"
LONG_WORD = "Anticonstitutionnellement"
LONG_NAME = f"Les mots {LONG_WORD.lower()} longs de Mme Durand"
# Long names, a card with no picture, a companion, a draft and a card listed twice.
CELLS = "\n".join(
    [
        "famille\tcarte\tindice\ttexte\ttype",
        f"{LONG_NAME}\t{LONG_WORD}\tle plus long de tous les mots\t{'Il est très long. ' * 20}\t",
        *(f"\t{name}\t\t\t" for name in ("le lion", "la girafe", "1789", "le zèbre", "la lune")),
        "\tle dictionnaire\t\t\tcompagne",
        *(f"Fruits\t{name}\t\t\t" for name in ("la pomme", "la poire", "la poire")),
    ]
)

NO_PAGES = {
    *(rf"^pictures/(?P<name>{FILE_NAME})$", rf"^pictures/unnamed/(?P<name>{UNNAMED_FILE})$"),
    *("collections/gauge/", "collections/<int:pk>/print/<slug:job_id>.pdf"),
    *(f"admin/decks/collection/pictures/{part}/" for part in ("search", "suggest", "card")),
    *(f"admin/decks/collection/{file}.<slug:kind>" for file in ("template", "<int:pk>/export")),
}


def account(site, name, url="/account/register/"):
    person = Person(site, name)
    person.post(url, username=name, password=PASSWORD, password_again=PASSWORD)
    [(person.id,)] = site.sql("SELECT id FROM accounts_user WHERE username = ?", name)
    return person


@pytest.fixture
def prof(site):
    return account(site, "prof", re.search(r"/account/administrator/\S+", site.output)[0])


@pytest.fixture
def tab_of(site, new_tab, language):
    def tab_of(person):
        site.sql("UPDATE accounts_user SET language = ? WHERE id = ?", language, person.id)
        tab = new_tab(site.url, locale=language)
        tab.look_as(person)
        tab.page.on("dialog", lambda dialog: dialog.accept())  # yes, leave without saving
        return tab

    return tab_of


def send(page, cells="", file=None):
    page.goto(f"{COLLECTIONS}import/")
    page.fill("[name=cells]", cells)
    if file:
        page.set_input_files("[name=file]", file)
    page.click("#send .primary")


def test_from_a_spreadsheet_to_the_printer(site, prof, tab_of, inspector, language):
    editor = account(site, f"durand-{language}")
    site.sql("UPDATE accounts_user SET is_staff = 1 WHERE id = ?", editor.id)
    page = (tab := tab_of(editor)).page
    inspector.visit(tab, COLLECTIONS, "admin-collections-empty")
    inspector.visit(tab, FAMILIES, "admin-families-empty")

    inspector.visit(tab, f"{COLLECTIONS}import/", "import")
    send(page, file={"name": "photo.csv", "mimeType": "text/csv", "buffer": bytes(range(256))})
    expect(page.locator("#send .bad")).to_be_visible()
    inspector.look(tab, "import-refused")
    send(page, "\n".join("\t".join(f"{a}{n}" for n in range(7)) for a in "abcdefg"))
    expect(page.locator(".one-reading.sampled")).to_have_count(2)
    inspector.look(tab, "import-two-readings")
    send(page, CELLS)
    page.click("#reading summary")
    inspector.look(tab, "import-preview")
    page.click("[data-name='le lion']")
    page.fill("#picker [type=search]", "animal")
    expect(page.locator(".found button").nth(5)).to_be_visible()
    inspector.look(tab, "picker")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.fill("[name=name]", LONG_NAME)
    page.click("[name=confirm]")

    page.click(".menu summary")
    inspector.look(tab, "admin-collection")
    [(mine,)] = site.sql("SELECT id FROM decks_collection WHERE owner_id = ?", editor.id)
    page.locator(".shown-family a").first.click()
    page.fill("[name=cards-1-name]", "")
    page.locator(".card-side button[data-pick]").first.click()
    file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    page.set_input_files("#picker[open] [type=file]", file)
    expect(page.locator(".card-preview img[src$='.jpg']")).to_be_visible()
    page.click("[name=_save]")
    expect(page.locator(".card-editor .bad")).to_be_visible()
    inspector.look(tab, "admin-family-mistake")
    page.fill("[name=cards-1-name]", "le lion")
    page.goto(page.url)
    expect(page.locator("form [data-discard]")).to_be_visible()
    inspector.look(tab, "admin-family-draft")
    page.click("[name=_save]")
    page.click("[href*='photos/']")
    page.check("[name=photo]")
    inspector.look(tab, "admin-photos")
    page.click("#photos button")
    expect(page.locator("[name=confirm]")).to_be_visible()
    inspector.look(tab, "admin-photos-withdraw")
    inspector.visit(tab, f"{COLLECTIONS}{mine}/history/", "admin-history")
    inspector.visit(tab, f"{COLLECTIONS}{mine}/delete/", "admin-collection-delete")
    [(family,)] = site.sql("SELECT max(id) FROM decks_family WHERE collection_id = ?", mine)
    inspector.visit(tab, f"{FAMILIES}{family}/delete/", "admin-family-delete")
    inspector.visit(tab, f"{COLLECTIONS}add/", "admin-collection-add")
    inspector.visit(tab, f"{FAMILIES}add/?collection={mine}", "admin-family-add")
    page.goto(f"{FAMILIES}?archived__exact=0")
    page.check("#tick-all")
    inspector.look(tab, "admin-families")
    page.click("[value=transfer]")
    expect(page.locator("[name=into]")).to_be_visible()
    inspector.look(tab, "admin-transfer")
    inspector.visit(tab, "/admin/", "admin-index")

    inspector.visit(tab, "/collections/", "collections")
    inspector.visit(tab, f"/collections/{mine}/", "collection-long-names")
    inspector.visit(tab, "/collections/1/", "collection-ten-families")
    inspector.visit(tab, "/collections/1/print/", "print")
    page.goto(f"/collections/{mine}/print/")
    page.click(".sticky-actions button")
    page.wait_for_selector("[href$='.pdf']")
    inspector.look(tab, "printout")

    # Both pages that wait, which the worker would not leave up for long enough.
    site.sql("UPDATE decks_job SET state = 'running', percent = 40 WHERE collection_id = ?", mine)
    inspector.visit(tab, page.url, "printout-waiting")
    [(job,)] = site.sql("SELECT id FROM decks_job WHERE collection_id = ? AND step = 'save'", mine)
    inspector.visit(tab, f"{COLLECTIONS}import/{job}/", "import-waiting")

    assert inspector.unvisited("games.decks") == NO_PAGES


def test_an_administrators_pages(site, prof, tab_of, inspector, language):
    page = (tab := tab_of(prof)).page
    leader = account(site, f"{LONG_WORD}-{language}")
    group = leader.post("/groups/new/", name=LONG_NAME[:40], closed=True).url.path
    leader.post(f"{group}pupils/", names="Léa\nMarie-Charlotte", size=1)
    names = ("Marie-Charlotte", "Maximilien", "Léa", "Sam", "Anna", "Wwwwwwwwwwwwwwwwwwww")
    table = table_of(site, *names, size="champions")[0].table
    tournament = organise(leader, "socartes", name=LONG_NAME[:40])

    inspector.visit(tab, COLLECTIONS, "admin-collections")
    inspector.visit(tab, f"{COLLECTIONS}1/change/", "admin-collection-ten-families")
    inspector.visit(tab, f"{FAMILIES}?p=2", "admin-families-pages")
    inspector.visit(tab, PEOPLE, "admin-people")
    inspector.visit(tab, f"{PEOPLE}?q=nobody", "admin-people-none")
    inspector.visit(tab, f"{PEOPLE}add/", "admin-person-add")
    colleague = f"martin-{language}"
    for field, text in {
        "username": colleague,
        "password1": PASSWORD,
        "password2": PASSWORD,
    }.items():
        page.fill(f"[name={field}]", text)
    page.click("[name=_save]")
    expect(page.locator(".note.good")).to_contain_text(colleague)
    inspector.visit(tab, f"{PEOPLE}{leader.id}/change/", "admin-person")
    inspector.visit(tab, f"{PEOPLE}{leader.id}/password/", "admin-password")
    inspector.visit(tab, f"{PEOPLE}{leader.id}/delete/", "admin-person-delete")
    inspector.visit(tab, GROUPS, "admin-groups")
    page.check("#tick-all")
    page.click("[value=delete_selected]")
    expect(page.locator(".chips")).to_be_visible()
    inspector.look(tab, "admin-groups-delete")
    page.goto(f"{GROUPS}{group.split('/')[2]}/change/")
    page.fill(".finder input", colleague)
    expect(page.locator(".finder option:checked")).to_have_text(colleague)
    page.click("[name=_save]")
    expect(page.locator(".member-row")).to_have_count(4)
    inspector.look(tab, "admin-group")
    inspector.visit(tab, "/admin/accounts/siterules/", "admin-site-rules")
    inspector.visit(tab, TOURNAMENTS, "admin-tournaments")
    inspector.visit(tab, f"{TOURNAMENTS}{tournament}/change/", "admin-tournament")
    inspector.visit(tab, f"{TABLES}{table}/change/", "admin-table")
    page.goto(TABLES)
    page.check("#tick-all")
    page.click(".for-good summary")
    inspector.look(tab, "admin-tables")
    page.click("[value=end]")
    expect(page.locator(".note.good")).to_be_visible()
    inspector.visit(tab, f"{TABLES}{table}/change/", "admin-table-ended")
