"""A teacher at a real browser, from a spreadsheet to the table and the printer."""

import http.client

import pypdfium2
import pytest
from playwright.sync_api import expect

from games.decks.pictures import emoji_url
from tests.decks.helpers import FILES, photo, zip_of
from tests.live.leaks import positions
from tests.live.people import Person
from tests.live.playing import hits_in
from tests.live.site import eventually
from tests.live.tabs import script_held_back


@pytest.fixture(scope="module")
def site(new_site):
    """Its bundled decks are edited."""
    return new_site()


@pytest.fixture(scope="module")
def teacher(site):
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = "sept familles"
    assert site.run("createsuperuser", "--noinput", "--username", "prof").returncode == 0
    teacher = Person(site, "prof")
    teacher.post("/account/login/", username="prof", password="sept familles")
    return teacher


def open_the_panel(tab, teacher):
    tab.look_as(teacher)
    tab.page.goto("/admin/")
    return tab.page


def log_in(tab):
    tab.page.goto("/admin/")
    return log_in_as(tab.page, "prof")


def log_in_as(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password]", "sept familles")
    page.keyboard.press("Enter")
    return page


def as_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def all_drawn(page):
    return page.evaluate("[...document.images].every((each) => each.complete && each.naturalWidth)")


def test_from_an_upload_to_playing_and_printing_that_deck(site, new_tab, teacher):
    tab = new_tab(site.url, 1280, 800, locale="fr")
    page = log_in(tab)
    page.click(".starts >> text=Importer un tableau")
    sheet = (FILES / "merged-cells.xlsx").read_bytes()
    content = zip_of({"jeu.xlsx": sheet, "baba.jpg": photo()})
    page.set_input_files("[name=file]", as_file("Notre jeu.zip", content))
    page.click("text=Voir l’aperçu")

    expect(page.locator(".pickable")).to_have_count(24)
    expect(page.locator("[data-name=Cochon].suggested")).to_be_visible()
    page.click("[data-name='Tarte Tatin']")
    page.fill("#picker [type=search]", "apple")
    page.click("[data-picture='🍎']")
    expect(page.locator("[data-name='Tarte Tatin'] img")).to_have_attribute(
        "src", emoji_url("1f34e")
    )
    page.wait_for_function("() => !Object.keys(sessionStorage).some((key) => /^unsent/.test(key))")
    page.reload()  # the choice is the server's by now
    expect(page.locator(f"[data-name='Tarte Tatin'] [src='{emoji_url('1f34e')}']")).to_be_visible()
    eventually(lambda: all_drawn(page))
    assert site.sql("SELECT * FROM decks_collection WHERE name = 'Notre jeu'") == []
    page.click("text=Enregistrer ces cartes")

    page.click("text=Imprimer")
    page.click("text=Créer le PDF")
    with page.expect_download() as download:
        page.click("text=Télécharger le PDF")
    pages = pypdfium2.PdfDocument(download.value.path())
    assert "Saturne" in pages[0].get_textpage().get_text_bounded()

    page.goto("/collections/")
    page.click("section:has-text('Notre jeu') >> text=Ouvrir une table")
    expect(page.locator("#gauge")).to_contain_text("4 familles")
    for field, value in {"people": 1, "bots": 1, "pace": "instant"}.items():
        page.check(f"[name={field}][value='{value}']")
    page.click(".sticky-actions button")
    expect(page.locator(".table")).to_be_visible()

    # Neither the game under way nor its photo minds the collection's end.
    collection = "SELECT id FROM decks_collection WHERE name = 'Notre jeu'"
    other = page.context.new_page()
    other.goto(f"/admin/decks/collection/{site.sql(collection)[0][0]}/delete/")
    other.click("main [type=submit]")
    eventually(lambda: site.sql(collection) == [])

    def mine_or_over():
        return page.locator("[data-move]:visible, .finished").count()

    while eventually(mine_or_over) and not page.locator(".finished").count():
        version, game = tab.version, positions(site, tab.table_id)[-1]
        tab.tap((hits_in(game) or game.legal())[0].to_json())
        eventually(lambda: page.locator(".finished").count() or tab.version > version)  # noqa: B023
    page.reload()
    expect(page.locator(".laid-family")).to_have_count(4)
    for card in ("img[src$='.jpg']", "img[src$='1f34e.svg']", ".bare:has-text('1789')"):
        expect(page.locator(f".laid-family {card}")).to_have_count(1)
    eventually(lambda: all_drawn(page))

    # Until the photo is withdrawn, which the open page follows by itself.
    other.goto("/admin/decks/collection/photos/")
    other.check("[name=photo]")
    other.click("#photos button")
    other.click("[name=confirm]")
    expect(other.locator(".note.good")).to_contain_text("1 photo est retirée")
    expect(page.locator("img[src$='.jpg']")).to_have_count(0, timeout=30_000)
    expect(page.locator(".laid-family", has_text="Baba")).to_be_visible()


def test_a_family_is_edited_on_a_phone_and_drawn_as_it_is_typed(site, new_tab, teacher):
    tab = new_tab(site.url)
    page = open_the_panel(tab, teacher)
    page.wait_for_selector(".starts")
    [(family,)] = site.sql("SELECT id FROM decks_family WHERE name = 'Toys'")
    page.goto(f"/admin/decks/family/{family}/change/")
    page.check("[name=colour][value=slate]")
    page.click("text=Add a companion")
    page.keyboard.type("the balloon")
    page.keyboard.press("Tab")
    new = page.locator(".card-editor").last
    expect(new.locator(".card.slate.companion .card-name")).to_have_text("The balloon")
    expect(new.locator(".card > img")).to_have_attribute("src", emoji_url("1f388"))
    new.locator(".card-preview").click()
    page.set_input_files("#picker[open] [type=file]", as_file("notes.jpg", b"not a photo"))
    expect(page.locator("#picker .bad")).to_contain_text("« notes.jpg » is damaged")
    page.set_input_files("#picker[open] [type=file]", as_file("mascot.jpg", photo("blue")))
    expect(new.locator("img[src$='.jpg']")).to_be_visible()
    second = page.input_value("[name=cards-1-name]")
    page.locator("[data-shift='1']").first.click()
    assert tab.fits_the_screen()
    page.click("[name=_save]")
    expect(page.locator(".shown-family.slate .companion img[src$='.jpg']")).to_have_count(1)
    first = "SELECT name FROM decks_card WHERE family_id = ? AND position = 0"
    assert (site.sql(first, family), tab.fits_the_screen()) == ([(second,)], True)


def test_a_family_being_typed_comes_back_to_its_editor_alone(site, new_tab, teacher):
    page = log_in(new_tab(site.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.wait_for_selector(".starts")
    [(family,)] = site.sql("SELECT id FROM decks_family WHERE name = 'Planets'")
    url, name = f"/admin/decks/family/{family}/change/", page.locator(".card-editor [name$=name]")
    discard = page.locator("form [data-discard]")

    def drafts():
        page.wait_for_load_state()
        return page.evaluate("Object.keys(localStorage).filter((key) => /draft/.test(key)).length")

    page.goto(url)
    second = name.nth(1).input_value()
    page.fill("[name=cards-0-clue]", "typed on Friday")
    page.locator("[data-shift='1']").first.click()
    page.click("text=Add a companion")
    page.keyboard.type("Qzz")
    page.locator(".card-preview").last.click()
    page.set_input_files("#picker[open] [type=file]", as_file("me.jpg", photo("green")))
    expect(page.locator(".card-preview img[src$='.jpg']")).to_be_visible()
    page.context.clear_cookies(name="tablee_session")
    page.locator(".card-preview").first.click()
    expect(page.locator("#picker .bad")).to_contain_text("Your session has ended.")
    page.click("#picker [data-close]")
    page.click("[name=_save]")
    page.wait_for_url("**/login/**")

    assert site.run("createsuperuser", "--noinput", "--username", "other").returncode == 0
    log_in_as(page, "other").wait_for_url(f"**{url}")
    page.fill("[name=cards-2-clue]", "typed on Saturday")
    expect(name.first).not_to_have_value(second)
    page.click("[name=_save]")
    expect(page.locator(".note.good")).to_be_visible()
    assert drafts() == 1  # the first person's

    page.context.clear_cookies(name="tablee_session")
    page.goto(url)
    log_in_as(page, "prof")
    expect(discard).to_be_visible()
    page.fill("[name=themes]", "night")
    page.reload()
    expect(page.locator("[name=themes]")).to_have_value("night")
    expect(name.first).to_have_value(second)
    name.last.fill("Qzy")
    expect(page.locator(".card-preview:has(img[src$='.jpg'])")).to_contain_text("Qzy")
    page.click("[name=_save]")
    expect(page.locator(".note.good")).to_be_visible()
    cards = site.sql(
        "SELECT name, clue FROM decks_card WHERE family_id = ? ORDER BY position", family
    )
    assert (cards[0][0], cards[-1][0], drafts()) == (second, "Qzy", 0)
    assert [clue for _, clue in cards[1:3]] == ["typed on Friday", "typed on Saturday"]

    page.goto("/admin/decks/family/add/")
    page.fill("[name=name]", "Second thoughts")
    page.reload()
    discard.click()
    expect(page.locator("[name=name]")).to_have_value("")
    assert drafts() == 0


def test_typing_before_the_scripts_have_come_starts_a_draft_but_replaces_none(
    site, new_tab, teacher
):
    page = open_the_panel(new_tab(site.url), teacher)
    page.on("dialog", lambda dialog: dialog.accept())
    for typed in ("Typed first", "Typed over"):
        with script_held_back(page, "admin/drafts"):
            page.goto("/admin/decks/family/add/", wait_until="commit")
            page.fill("[name=name]", typed)
        page.wait_for_load_state()
        page.reload()
        expect(page.locator("[name=name]")).to_have_value("Typed first")


def tab_to(page, selector):
    target = page.locator(selector).first
    target.wait_for()
    page.wait_for_load_state()
    for _ in range(100):
        if target.evaluate("(each) => each === document.activeElement"):
            return page.keyboard
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_the_panel_is_worked_by_keyboard_alone(site, new_tab, teacher):
    page = open_the_panel(new_tab(site.url, 1280, 800), teacher)
    tab_to(page, ".starts .primary").press("Enter")
    tab_to(page, "[name=cells]").insert_text("family\tcard\nPets\tthe cat\nPets\tthe dog")
    tab_to(page, "#send .primary").press("Enter")
    tab_to(page, "select[name=language]").press("ArrowUp")
    expect(page.locator(".row[lang=fr]")).to_be_visible()  # read again, with the focus kept
    expect(page.locator("select[name=language]")).to_be_focused()
    tab_to(page, ".pickable").press("Enter")
    expect(page.locator(".found button").first).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".pickable:has(.card > img)")).to_be_focused()
    tab_to(page, "[name=confirm]").press("Enter")

    tab_to(page, ".finder input").type("nobody")
    expect(page.locator(".finder [role=status]")).to_have_text("Nothing matches.")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("PRO")
    expect(page.locator("[name=owner] option").first).to_have_text("prof")
    tab_to(page, "[name=_save]").press("Enter")
    expect(page.locator(".note.good")).to_contain_text("Saved")

    tab_to(page, ".panel-menu a[href$='collection/']").press("Enter")
    tab_to(page, "[aria-label='My collection']").press("Enter")  # which must not publish it
    tab_to(page, "[value=archive]").press("Enter")
    expect(page.locator(".note.good")).to_contain_text("Archived")
    mine = "SELECT language, public, archived FROM decks_collection WHERE name = 'My collection'"
    assert site.sql(mine) == [("fr", 0, 1)]


def test_leaving_a_changed_form_asks_first(site, new_tab, teacher):
    page, asked = open_the_panel(new_tab(site.url), teacher), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.click("text=Make a collection by hand")
    tab_to(page, "[name=name]").type("Unsaved")
    page.click(".brand")
    assert asked == ["beforeunload"]


def test_the_page_refuses_what_is_too_heavy_without_sending_it(site, new_tab, teacher, tmp_path):
    page = open_the_panel(new_tab(site.url), teacher)
    page.click(".starts .primary")
    page.wait_for_load_state("networkidle")
    (tmp_path / "big.csv").write_bytes(bytes(51 * 2**20))
    page.set_input_files("[name=file]", tmp_path / "big.csv")
    paste = "(f) => { f.value = 'é'.repeat(6e6); f.dispatchEvent(new Event('input')) }"
    page.eval_on_selector("[name=cells]", paste)
    for field, limit in (("file", "50 MB"), ("cells", "10 MB")):
        assert limit in page.eval_on_selector(f"[name={field}]", "(f) => f.validationMessage")


def test_the_gauge_follows_the_ticks(site, new_tab):
    page = new_tab(site.url).page
    page.goto("/new/socartes/")
    page.check("[name=size][value=picked]")
    page.click("summary:has-text('History and myths')")
    for name in ("Greek gods", "Norse gods", "Egyptian gods", "Planets"):
        page.get_by_label(name).press("Space")
    expect(page.locator("#gauge")).to_contain_text("Tricky")
    expect(page.locator(".close-pair")).to_have_count(3)


def test_a_body_over_the_limit_is_refused_before_it_is_sent(site):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
    connection.request("POST", "/admin/decks/collection/import/", headers={"Content-Length": 10**9})
    response = connection.getresponse()
    assert (response.status, "more than 50 MB" in response.read().decode()) == (413, True)
    connection.close()
