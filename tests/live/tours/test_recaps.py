"""The coach's hint on a locked card, and the last screen of a game by answer."""

from playwright.sync_api import expect

from games.socartes.rules import Ask
from tests.live.leaks import faces, positions
from tests.live.people import Person


def test_on_a_shared_device_each_opens_what_they_learnt(site, new_tab, language, inspector):
    lea = Person(site, "Léa").set_table(asking="type", practice=True, family_size=3)
    url = f"/tables/{lea.table}/"
    lea.post(f"{url}share/", nickname="Tom")
    lea.ready()
    tab = new_tab(site.url, locale=language).take_the_seat_of(lea)
    page, game = tab.page, positions(site, lea.table)[-1]
    page.click("#uncover")
    page.click("#hint")
    expect(page.locator("#hinted-question")).to_be_visible()
    inspector.look(tab, "locked-hint")
    page.click("#hinted-question")
    expect(page.locator("#question-answer")).to_be_visible()

    missed, *named = sorted({move.card for move in game.legal() if isinstance(move, Ask)})
    deck = faces(site, lea.table)
    for card, given in [(missed, "Zigzag"), *((card, deck[card]["name"]) for card in named)]:
        lea.post(f"{url}answer/", key=f"{game.to_move}.{card}.0", answer=given)
    lea.post(f"{url}leave/")
    players = page.locator("#recap details")
    expect(players).to_have_count(2, timeout=60_000)
    page.reload()  # past the last families, which open by themselves
    expect(page.locator(".tried-cards")).to_have_count(0)
    mine = page.locator(f"#recap details.seat-{game.to_move}")
    mine.locator("summary").click()
    expect(mine.locator(".tried-cards li")).to_have_count(1 + len(named))
    inspector.look(tab, "recap")
    page.click(f"#recap details.seat-{1 - game.to_move} summary")
    expect(mine.locator(".tried-cards").first).to_be_hidden()
