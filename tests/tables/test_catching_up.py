"""At an unhurried table, whoever comes back is shown all that they missed, and nothing secret."""

import re
from datetime import timedelta
from itertools import takewhile

import pytest
from django.db.models import F

from games.tables.actions import interludes, next_games, seating, sharing
from games.tables.actions.playing import play
from games.tables.game_app import Setup
from games.tables.pages.replays import steps_of
from games.tables.pages.screen import Screen
from games.tables.refusals import Refusal
from tests.rules.dealing import pack_with, poker_pack
from tests.tables.helpers import (
    HANDS,
    ask,
    dealing,
    finish,
    now,
    playing,
    poker,
    run_out,
    say,
    showdown,
    waiting,
)


@pytest.fixture
def three(lea, sam, stranger):
    return lea, sam, stranger


def screen(table, person, stamp=""):
    return Screen(now(table), person, "http://localhost", stamp)


def story(table, person, stamp=""):
    told = screen(table, person, stamp).story
    return "".join(told.lines) if told else ""


def read(client, table, person):
    """Opens the table and taps Continue to the end. Gives each page, then the last address."""
    client.force_login(person)
    pages, opened = [], client.get(table.get_absolute_url(), follow=True)
    address = opened.request["PATH_INFO"]
    while button := re.search(r'id="catch-up".*?hx-post="(.*?)".*?value="(\d+)"', opened.text):
        pages.append(opened.text)
        assert client.post(button[1], {"version": button[2]}).status_code == 204
        opened = client.get(address)
    return [*pages, opened.text], address


def test_every_request_since_ones_turn_is_shown_until_it_is_read(client, lea, sam):
    table = ask(playing(lea, sam, unhurried=True), lea, "A4", 1)
    assert not story(table, lea)
    for card in ("B1", "B2", "C1"):
        ask(table, sam, card, 0)
    assert story(table, lea).count('class="line ') == 4  # her own comes first
    assert story(table, lea) == story(table, lea)
    (told, present), _ = read(client, table, lea)
    assert "Since your last turn" in told
    assert 'id="hand"' in present
    ask(table, sam, "C2", 0)
    assert story(table, lea).count('class="line ') == 1


def test_a_card_drawn_is_told_only_to_whoever_drew_it(three):
    lea, sam, zoe = three
    table = playing(*three, hands=[*HANDS, "A4 A5 B5 C4 C5 D4"], stock="D3 D6", unhurried=True)
    ask(ask(table, lea, "A6", 1), sam, "B6", 0)
    drawn = screen(table, lea).info.setup.families[3].cards[2].name.lower()
    assert drawn in story(table, lea).lower()
    assert story(table, zoe)
    assert drawn not in screen(table, zoe).page().render().lower()


def test_a_family_laid_meanwhile_is_shown_with_its_cards(lea, sam):
    table = playing(lea, sam, hands=["A1 A2 A3 A4 A5 B1", "A6 B3 B4 C3 D1 D2"], unhurried=True)
    assert "Family!" in story(ask(table, lea, "A6", 1), sam)


def test_someone_who_is_watching_has_nothing_to_tap(lea, sam):
    table = playing(lea, sam, unhurried=True)
    stamp = screen(table, sam).stamp
    ask(table, lea, "A3", 1)
    assert not story(table, sam, stamp)
    ask(table, lea, "B3", 1)
    assert story(table, sam, stamp)  # as for a phone that has slept
    reading = screen(table, sam, stamp).stamp
    assert screen(table, sam, reading).stamp == reading


def test_a_page_left_open_tells_a_move_that_was_long_in_coming(lea, sam):
    table = ask(playing(lea, sam, unhurried=True), lea, "A3", 1)
    stamp = screen(table, sam, screen(table, sam).stamp.replace("r-", "")).stamp
    table.log.update(played_at=F("played_at") - timedelta(hours=1))
    assert not story(table, sam, stamp)
    assert story(ask(table, lea, "B3", 1), sam, stamp).count('class="line ') == 2


def test_a_showdown_waits_for_each_reader_and_holds_nobody_up(client, three):
    _, sam, zoe = three
    table = showdown(poker(*three, unhurried=True))
    assert (table.interlude, table.deadline) == ("", None)
    for person in three:  # even whoever staked last, with the page open
        assert 'class="showdown' in story(table, person, f"0-0-{10**6}")
    (told, present), _ = read(client, table, sam)
    assert "Round 2" not in told
    assert "data-move=" in present
    table = showdown(table)
    assert table.status == "finished"
    (first, second, end), _ = read(client, table, zoe)  # who went out in the first
    assert "so you are out of this game" in first
    assert [page.count('class="total"') for page in (first, second)] == [3, 2]
    assert 'class="finished"' in end


def test_no_hand_of_the_next_round_is_in_anothers_story(client, three):
    table = say(showdown(poker(*three, unhurried=True)), "wait")
    sams = screen(table, three[1]).scene.view.round.hands[1]
    interludes.catch_up(table.id, three[0], screen(table, three[0]).story.end)
    assert "Sam waits." in story(table, three[0])
    assert f'data-card="{sams}"' not in story(table, three[0])


def test_the_next_game_leads_first_to_the_end_that_was_missed(client, three):
    zoe = three[2]
    first = run_out(finish(poker(*three, unhurried=True, match_length=2)))
    second = first.rematch
    pages, address = read(client, second, zoe)
    assert (len(pages), address) == (3, first.get_absolute_url())
    assert f'href="{second.get_absolute_url()}">' in pages[-1]  # with no `data-follow`
    assert read(client, second, zoe)[1] == second.get_absolute_url()
    rematch = next_games.play_again(finish(second).id, three[0])
    assert read(client, rematch, zoe)[1] == second.get_absolute_url()
    assert read(client, rematch, zoe)[1] == rematch.get_absolute_url()


def test_on_a_shared_device_each_reads_their_own_once_it_is_in_their_hands(lea, sam):
    with dealing(pack_with(HANDS, "D3")):
        table = waiting(lea, people=2, unhurried=True)
        sharing.seat_beside(table.id, lea, sam)
        seating.say_ready(table.id, lea, terms=0)
    ask(ask(table, lea, "A3", 1), lea, "A4", 1)
    assert not story(table, lea)
    interludes.catch_up(table.id, lea, now(table).version)
    sharing.show_cards(table.id, lea, 1)
    assert story(table, lea, f"0-0-{10**6}").count('class="line ') == 2


def test_on_a_shared_device_a_showdown_covers_the_hands(three):
    lea = three[0]
    with dealing(poker_pack("3C 4H JS 8D 2S", "TS", "9C 5C QD")):
        terms = seating.Terms(Setup({"final_card": "down"}, {}), 3, unhurried=True)
        table = seating.set_table(lea, "soft-poker", terms)
        for person in three[1:]:
            sharing.seat_beside(table.id, lea, person)
        seating.say_ready(table.id, lea, terms=0)
    for move in [{"type": "take"}] * 3 + [{"type": "stake", "chips": 2}] * 3:
        sharing.show_cards(table.id, lea, now(table).to_move)
        play(table.id, lea, now(table).version, move)
    assert screen(table, lea).seat is None
    assert 'class="showdown' in story(table, lea)
    interludes.catch_up(table.id, lea, screen(table, lea).story.end)
    assert 'id="uncover"' in screen(table, lea).page().render()


def test_only_whoever_ended_the_game_has_seen_its_end(client, lea, sam):
    table = finish(playing(lea, sam, unhurried=True))
    last = table.log.exclude(chosen_by="chance").last().entry["seat"]
    mover, other = table.seating[last], table.seating[1 - last]
    assert (mover.caught_up, other.caught_up) == (table.version, 0)
    assert [len(read(client, table, seat.user)[0]) for seat in (mover, other)] == [1, 2]
    assert now(table).seating[1 - last].caught_up == table.version


def test_nobody_reads_ahead_and_a_late_tap_unreads_nothing(lea, sam):
    table = ask(playing(lea, sam, unhurried=True), lea, "A4", 1)
    with pytest.raises(Refusal):
        interludes.catch_up(table.id, sam, table.version + 1)
    interludes.catch_up(table.id, sam, table.version)
    interludes.catch_up(table.id, sam, 0)
    assert not story(table, sam)


def test_on_a_shared_device_the_end_tells_all_that_either_has_missed(client, lea, sam):
    with dealing(pack_with(HANDS, "D3")):
        table = waiting(lea, people=2, unhurried=True)
        sharing.seat_beside(table.id, lea, sam)
        seating.say_ready(table.id, lea, terms=0)
    movers = [step.seat for step in steps_of(finish(table))]
    last_turn = len(list(takewhile(movers[-1].__eq__, reversed(movers))))
    assert screen(table, lea).seat is None
    assert len(screen(table, lea).story.lines) == 1 + last_turn
    assert len(read(client, table, lea)[0]) == 2
    assert not story(table, lea)
