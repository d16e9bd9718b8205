"""Two people in their own browsers, and a bot, against the real server."""

from random import Random

from playwright.sync_api import expect

from games.socartes.rules import Companion, Joker
from tests.live.leaks import Wiretap, leaks, positions
from tests.live.playing import hits_in
from tests.live.site import eventually
from tests.live.tabs import sit_down_together


def choose(game, source):
    """Plays jokers and companions on the other person; asks well, so as not to take all day."""
    legal, friend = game.legal(), 1 - game.to_move
    theirs = {card[0] for card in game.hands[friend] if len(card) == 2}
    specials = [
        move
        for move in legal
        if (isinstance(move, Joker) or (isinstance(move, Companion) and move.card[0] in theirs))
        and move.target == friend
    ]
    return source.choice(specials or (hits_in(game) if source.random() < 0.8 else []) or legal)


def play_to_the_end(site, tabs):
    table_id, source = tabs[0].table_id, Random(0)

    def a_persons_turn():
        games = positions(site, table_id)
        return games[-1].to_move != 2 and games

    while not (games := eventually(a_persons_turn))[-1].over:
        game, version = games[-1], len(games) - 1
        tab, move = tabs[game.to_move], choose(game, source).to_json()
        for other in tabs:
            other.reaches(version)
        if source.random() < 0.1:
            tab.page.reload()  # so that whole pages are searched too, and not only updates
        assert not tabs[1 - game.to_move].page.locator("[data-move]").count()
        tab.tap(move)
        eventually(lambda: len(site.log(table_id)) > version)  # noqa: B023
        assert site.log(table_id)[version] == move | {"seat": game.to_move}
        assert tab.fits_the_screen()
    return games[-1]


def test_two_people_and_a_bot_play_a_whole_game_and_no_secret_leaks(site, new_tab):
    played = set()
    # The deal is truly random, and now and then gives the bot every companion.
    for _ in range(6):
        lea = new_tab(site.url, locale="fr")
        sam = new_tab(site.url, 1280, 800)
        wiretaps = [Wiretap(tab.page) for tab in (lea, sam)]
        sit_down_together(
            lea, sam, size="classic", bots=1, pace="instant", jokers=6, companions=True
        )
        table_id = lea.table_id
        end = play_to_the_end(site, [lea, sam])

        names = ["Léa", "Sam", "Bip"]
        ranking = sorted(names, key=lambda name: end.result.places[names.index(name)])
        for seat, tab in enumerate([lea, sam]):
            expect(tab.page.locator(".ranking bdi")).to_have_text(ranking)
            expect(tab.page.locator(".laid-family")).to_have_count(7)
            assert leaks(site, table_id, wiretaps[seat], seat) == []
            # The same search finds plenty when it is given the other seat's traffic.
            assert {trace for *_, trace in leaks(site, table_id, wiretaps[1 - seat], seat)} > {
                "held"
            }
        played |= {line["type"] for line in site.log(table_id) if line.get("seat") in (0, 1)}
        if played >= {"ask", "joker", "companion", "give"}:
            break
    assert played >= {"ask", "joker", "companion", "give"}

    for tab in (lea, sam):
        tab.put_away()
    lea.page.click("#replay")
    expect(lea.page.locator("#review")).to_be_visible()  # turning points, or else praise
    lea.page.go_back()
    lea.page.click("#play-again")
    expect(sam.page.locator("#again").get_by_text("A rematch is waiting for you!")).to_be_visible()
    sam.page.click("#play-again")
    expect(sam.page.locator(".my-turn")).to_be_visible()  # the second player now starts
    expect(lea.page.locator(".table")).to_be_visible()
    for tab in (lea, sam):
        tab.page.wait_for_load_state("networkidle")


def test_no_secret_leaks_with_three_cards_drawn_from_each_family_and_asked_by_clue(site, new_tab):
    tabs = [new_tab(site.url), new_tab(site.url)]
    wiretaps = [Wiretap(tab.page) for tab in tabs]
    sit_down_together(*tabs, family_size=3, asking="clue", jokers=1, companions=True)
    table_id = tabs[0].table_id
    assert play_to_the_end(site, tabs).options.family_size == 3
    for seat, tab in enumerate(tabs):
        expect(tab.page.locator(".laid-family")).to_have_count(5)
        assert leaks(site, table_id, wiretaps[seat], seat) == []
        assert leaks(site, table_id, wiretaps[1 - seat], seat)
