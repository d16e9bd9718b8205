"""The panel in which a locked card is named, while the game goes on around it."""

import json
from itertools import count

from playwright.sync_api import expect

from tests.live.browser.test_keyboard import LISTENER, VOICES
from tests.live.leaks import faces, positions
from tests.live.people import Person, table_of
from tests.live.playing import hits_in
from tests.live.site import eventually

TIMES_TABLES = 8


def play_until(site, people, enough):
    """Everyone names each card rightly, and asks well. Gives the version that is reached."""
    table, cards = people[0].table, faces(site, people[0].table)
    while not enough(game := (games := positions(site, table))[-1]):
        move, person = (hits_in(game) or game.legal())[0], people[game.to_move]
        for number in range(2):  # it may have been missed once
            key = f"{game.to_move}.{move.card}.{number}"
            person.post(f"/tables/{table}/answer/", key=key, answer=cards[move.card]["name"])
        fields = {"version": len(games) - 1, "move": json.dumps(move.to_json())}
        person.post(f"/tables/{table}/move/", **fields)
        assert len(site.log(table)) == len(games)
    return len(games) - 1


def two_families_laid(game):
    """Not just after a refill: with a lucky draw, that can take five lines, and four fit."""
    return len(game.laid) >= 2 and len(game.hands[game.to_move]) > 1


def deal_small_families(site, asking):
    """Two people, neither dealt a whole family: it would open over the table, and take a key."""
    while True:
        people = table_of(site, "Léa", "Sam", asking=asking, collection=TIMES_TABLES, family_size=3)
        if not positions(site, people[0].table)[-1].laid:
            return people


def test_what_is_typed_outlasts_every_move_and_goes_with_the_game(site, new_tab):
    people = deal_small_families(site, "type")
    tab = new_tab(site.url)
    tab.page.add_init_script(LISTENER + VOICES + "localStorage['tablee-comfort'] = 'voice';")
    page, keys = tab.take_the_seat_of(people[0]).page, tab.page.keyboard
    cards, field = faces(site, tab.table_id), page.locator("#question-answer")
    card = page.locator(".locked").first.get_attribute("data-question")

    page.press(f"#card-{card}", "Enter")
    expect(field).to_be_focused()
    keys.type("<b>\n")
    expect(page.locator("#question-error")).to_contain_text("with no < or >")
    keys.press("Escape")
    expect(page.locator(f"#card-{card}")).to_be_focused()
    keys.press("Enter")
    expect(field).to_have_value("<b>")
    field.fill("0")
    keys.press("Enter")
    expect(page.locator(".judged-name")).to_have_text(cards[card]["name"])
    eventually(lambda: any("Not this time." in words for words in page.evaluate("heard")))
    assert any(cards[card]["clue"] in words for words, *_ in page.evaluate("spoken"))

    expect(page.locator("#quiz-retry")).to_be_focused()  # there is nothing else to ask for
    keys.press("Enter")
    expect(field).to_be_focused()
    keys.type(cards[card]["name"] + "\n")
    expect(page.locator("#quiz-ask")).to_be_focused()
    expect(page.locator("#quiz-close")).to_have_accessible_name("Close")  # one way to play
    page.press("#quiz-next", "Enter")
    expect(field).to_be_focused()
    expect(page.locator("#quiz-close")).to_have_accessible_name("Play")

    keys.type("4")
    page.set_viewport_size({"width": 360, "height": 340})  # what a phone's keyboard leaves
    field.evaluate("field => field.onblur = () => (window.blurred = true)")
    tab.reaches(play_until(site, people, two_families_laid))
    page.evaluate("new Promise((done) => setTimeout(done))")  # when a family would be shown
    keys.type("2")
    expect(field).to_have_value("42")
    assert not page.evaluate("window.blurred")
    for part in ("#prompt", ".line:last-child .outcome", "#question-card", "#question-answer"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".line:last-child .outcome > :last-child")).to_be_in_viewport(ratio=0.9)

    play_until(site, people, lambda game: game.over)
    expect(page.locator(".ranking")).to_be_visible()
    expect(field).to_have_count(0)


def deal_with_a_vain_request(site):
    """Two people, and a request that ends Léa's turn and unlocks nothing for Sam."""
    while True:
        people = deal_small_families(site, "pick")
        game = positions(site, people[0].table)[-1]
        avoided = {card[0] for card in game.hands[1]}
        for move in game.legal():
            if move.card[0] not in avoided and game.play(0, move)[0].to_move == 1:
                return people, move


def test_a_verdict_offers_another_try_once_the_turn_comes_with_nothing_to_ask(site, new_tab):
    (lea, sam), move = deal_with_a_vain_request(site)
    page = new_tab(site.url).take_the_seat_of(sam).page
    page.press(".locked >> nth=0", "Enter")
    page.press(".dont-know", "Enter")
    expect(page.locator("#quiz-later")).to_be_visible()

    name = faces(site, lea.table)[move.card]["name"]
    lea.post(f"/tables/{lea.table}/answer/", key=f"0.{move.card}.0", answer=name)
    lea.post(f"/tables/{lea.table}/move/", version=1, move=json.dumps(move.to_json()))
    expect(page.locator("#quiz-retry")).to_be_visible()
    expect(page.locator("#quiz-later")).to_be_hidden()


def test_with_no_socket_an_answer_gets_through_once_and_a_cover_hides_it(site, new_tab):
    host = Person(site, "Maman").set_table(people=3, asking="pick", collection=TIMES_TABLES)
    for nickname in ("Léa", "Sam"):
        host.post(f"/tables/{host.table}/share/", nickname=nickname)
    host.ready()
    page = new_tab(site.url).refuse_sockets().take_the_seat_of(host).page
    page.press("#uncover", "Enter")
    card = page.locator(".locked").first.get_attribute("data-question")
    name = faces(site, host.table)[card]["name"]
    page.press(f"#card-{card}", "Enter")

    tries = count()

    def lose_the_first_reply(route):
        response = route.fetch()
        return route.fulfill(response=response) if next(tries) else route.abort()

    page.route("**/answer/", lose_the_first_reply)
    page.dblclick(f"[name=answer][value='{name}']")
    expect(page.locator(".judged.right")).to_be_visible()
    expect(page.locator("#quiz-ask")).to_be_focused()
    stored = site.sql("SELECT given FROM learning_attempt WHERE table_id = ?", host.table)
    assert stored == [(name,)]

    page.press("#quiz-ask", "Enter")
    expect(page.locator("#chooser [data-target]").first).to_be_focused()
    page.press(".locked >> nth=0", "Enter")
    expect(page.locator(".question")).to_be_visible()
    page.context.new_page().goto(page.url)  # opening the table again covers it
    expect(page.locator("#uncover")).to_be_visible()
    expect(page.locator("#screen")).to_be_focused()
    expect(page.locator(".question")).to_have_count(0)


def test_a_question_still_comes_if_the_socket_is_lost_at_the_tap(site, new_tab):
    host, _other = table_of(site, "Léa", "Sam", asking="pick")
    tab, heard = new_tab(site.url), []

    def close_at_a_tap(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda sent: socket.close() if "question" in sent else server.send(sent))
        server.on_message(lambda frame: (socket.send(frame), heard.append(frame)))

    tab.page.route_web_socket("**/ws/**", close_at_a_tap)
    page = tab.take_the_seat_of(host).page
    eventually(lambda: page.wait_for_timeout(20) or heard)
    with page.expect_request("**/question/*"):
        page.press(".locked >> nth=0", "Enter")
    expect(page.locator(".question")).to_be_visible()
