"""A class, in real browsers: from pasted names to a game, and to its leaderboard."""

import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.live.leaks import positions
from tests.live.people import hand_in
from tests.live.playing import hits_in
from tests.live.site import eventually

PASSWORD = "sept familles !"


@pytest.fixture(scope="module")
def site(new_site):
    """Its stats are counted whole."""
    return new_site()


def press(tab, label):
    """The page is measured before the tap, since after it another may be half loaded."""
    button = tab.page.get_by_role("button", name=label).or_(
        tab.page.get_by_role("link", name=label)
    )
    button.first.wait_for()
    tab.page.wait_for_load_state()
    assert tab.fits_the_screen()
    button.first.click()
    tab.page.wait_for_load_state()


def found_class(teacher, names):
    """Gives each card's username, password and QR link."""
    page = teacher.page
    page.goto("/")
    press(teacher, "Classes, families, clubs")
    press(teacher, "Log in or create an account")
    press(teacher, "Create an account")
    for field, text in (
        ("username", "Durand"),
        ("password", PASSWORD),
        ("password_again", PASSWORD),
    ):
        page.fill(f"[name={field}]", text)
    press(teacher, "Create my account")
    page.fill("[name=name]", "CM1")
    press(teacher, "Create the group")
    press(teacher, "Create accounts")
    page.fill("textarea", "\n".join(names))
    press(teacher, "Continue")
    press(teacher, f"Create {len(names)} accounts")
    expect(page.locator(".login-cards .holder b")).to_have_text(sorted(names))
    return [
        (
            card.locator(".username").inner_text(),
            card.locator(".password").inner_text(),
            card.locator("[data-link]").get_attribute("data-link"),
        )
        for card in page.locator(".login-cards li").all()
    ]


def play_out(site, tabs):
    """`tabs` are by seat, and the last two are one device. They ask well, to be quick."""
    table_id, shown = tabs[0].table_id, None
    while not (game := (games := positions(site, table_id))[-1]).over:
        version, seat = len(games) - 1, game.to_move
        tab = tabs[seat]
        tab.reaches(version)
        if seat >= 2 and seat != shown:
            tab.put_away()
            if shown is not None:
                tab.page.press("#cover", "Enter")
            expect(tab.page.locator("#uncover")).to_be_visible()
            assert hand_in(tab.page.content()) == set()
            tab.page.press("#uncover", "Enter")
            expect(tab.page.locator(".my-turn")).to_be_visible()
            shown = seat
        assert hand_in(tab.page.content()) == set(game.hands[seat])
        hits = hits_in(game)
        # Everyone misses at first, so that the turn goes round.
        misses = [move for move in game.legal() if move not in hits]
        tab.tap(((misses if version <= 8 else hits) or game.legal())[0].to_json())
        tab.reaches(version + 1)
        assert tab.fits_the_screen()


@pytest.mark.release
def test_a_class_goes_from_pasted_names_to_a_game(site, new_tab):
    teacher = new_tab(site.url, 1280, 800)
    first, second, tablet = (new_tab(site.url) for _ in range(3))
    cards = found_class(teacher, ["Léa", "Sam", "Léa", "Zoé", "Tom"])
    teacher.page.go_back()  # to a page that answered a form
    press(teacher, "CM1")
    group = teacher.page.url

    # One Léa types her card, the other scans hers, and three share the class's tablet.
    first.page.goto("/account/login/")
    first.page.fill("[name=username]", cards[0][0])
    first.page.fill("[name=password]", cards[0][1])
    press(first, "Show what is typed")
    expect(first.page.locator("[name=password]")).to_have_attribute("type", "text")
    first.page.press("[name=password]", "Enter")
    second.page.goto(cards[1][2])
    press(second, "That’s me!")
    press(teacher, "Shared devices")
    tablet.page.goto(teacher.page.input_value("#invitation-link"))
    press(tablet, "Set up this device")
    tablet.page.get_by_label("Tom").check()
    press(tablet, "Let’s go!")
    press(tablet, "Change players")
    for name in ("Sam", "Zoé"):
        tablet.page.get_by_label(name).check()
    press(tablet, "Let’s go!")

    press(teacher, "CM1")
    teacher.page.get_by_role("link", name="Tom").focus()
    press(first, "CM1")
    press(first, "Open a table of SoCartes")
    first.page.check("[name=people][value='4']")
    first.page.check("[name=size][value=express]")
    press(first, "Open the table")
    for tab in (second, tablet):
        tab.page.click("#open a")
        press(tab, "Sit down")
    press(tablet, "Play on this device")
    press(tablet, "Tom")
    players = [first, second, tablet]
    for tab in players:
        expect(tab.page.locator(".roster bdi")).to_have_text(
            ["Léa", "Léa\xa02", "Sam & Zoé", "Tom"]
        )
    for tab in players:
        tab.page.wait_for_load_state("networkidle")
        press(tab, "Ready!")
        expect(tab.page.locator("#say-ready")).to_have_count(0)

    # Meanwhile the teacher's page has kept up.
    expect(teacher.page.locator("#under-way")).to_contain_text("Sam & Zoé")
    expect(teacher.page.locator("#members a:focus")).to_contain_text("Tom")

    press(second, "Send a reaction")
    press(second, "Good luck!")
    expect(first.page.locator("#reaction-1")).to_contain_text("Good luck!")
    stranger = new_tab(site.url)
    assert stranger.page.goto(first.page.url).status == 404

    play_out(site, [*players, tablet])
    eventually(lambda: site.sql("SELECT count(*) FROM stats_credit") == [(5,)])

    # Only the tablet's last screen offers to change players, and its rematch has the new team.
    for tab in (first, tablet):
        expect(tab.page.locator("#play-again")).to_be_visible()
        tab.put_away()
    expect(first.page.locator("#change-players")).to_be_hidden()
    sizes = "names => names.map(name => parseFloat(getComputedStyle(name).fontSize))"
    assert min(first.page.locator(".laid .card-name").evaluate_all(sizes)) >= 12
    tablet.page.press("#change-players", "Enter")
    tablet.page.get_by_label("Zoé").check()
    press(tablet, "Let’s go!")
    press(tablet, "Play again")
    expect(tablet.page.locator(".waiting .roster bdi").nth(1)).to_have_text("Zoé")
    expect(first.page.locator("#again")).to_contain_text("A rematch is waiting for you!")
    press(tablet, "Leave the table")
    expect(first.page.locator("#again")).not_to_contain_text("A rematch is waiting for you!")

    teacher.page.goto(group)
    press(teacher, "Who played what")
    expect(teacher.page.locator("#games li")).to_contain_text(["Sam & Zoé"])
    with teacher.page.expect_download() as download:
        press(teacher, "Download all the figures")
    sheet = load_workbook(io.BytesIO(download.value.path().read_bytes()))["SoCartes"]
    played = [(name, games) for name, _, games, *_ in sheet.iter_rows(min_row=2, values_only=True)]
    assert played == [("Durand", 0), *((name, 1) for name in ("Léa", "Léa", "Sam", "Tom", "Zoé"))]
    tablet.page.goto(f"{group}leaderboard/")
    expect(tablet.page.locator("main")).to_contain_text("Zoé")
