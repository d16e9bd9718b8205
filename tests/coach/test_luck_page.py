import re

from games.tables.actions import seating, sharing
from games.tables.actions.playing import play
from games.tables.game_app import Setup
from tests.coach.helpers import plain
from tests.coach.test_pages import get, robbed, stopped
from tests.rules.dealing import poker_pack
from tests.tables.helpers import dealing, now, poker, run_out, say, showdown


def played(*people, **terms):
    """Léa stakes 1 on a total of 4, then 5 on 23. The third player is out after one round."""
    table = poker(*people, table="6H 3C JS 8D 2S", hands="2H 5C QD", **terms)
    with dealing(poker_pack("8C 4H JS 8D", "TS", "3C 9H")):
        say(table, "take", "take", "take", 1, 3, 3)
    return run_out(say(table, "take", "take", 2, 5))


def sums_in(page):
    """Each table, as its amounts by label."""
    return [
        {
            plain(label): int(re.sub(r"[= ]", "", amount).replace("−", "-"))
            for label, amount in re.findall(r"<th.*?>(.*?)</th>\s*<td>([^<]*)", table, re.S)
        }
        for table in re.findall(r"<table.*?</table>", page.text, re.S)
    ]


def test_the_replay_calls_out_both_stakes(client, lea, sam, stranger):
    table = played(lea, sam, stranger)
    assert "I found 3 turning points" in get(client, lea, table, "replay/").text
    assert "Too low a stake" in get(client, lea, table, "replay/3/").text
    assert "Too high a stake" in get(client, lea, table, "replay/10/").text
    assert 'replay/10/?seat=0">3. Too high a stake' in get(client, lea, table, "luck/").text


def test_the_last_screen_and_the_replay_lead_to_sums_that_add_up(client, lea, sam, stranger):
    table = played(lea, sam, stranger)
    for path in ("", "replay/"):
        assert f'href="{table.get_absolute_url()}luck/' in get(client, lea, table, path).text
    sums = [list(table.values()) for table in sums_in(get(client, lea, table, "luck/"))]
    assert all(sum(amounts[:-1]) == amounts[-1] for amounts in sums)
    assert [amounts[-1] for amounts in sums] == [27, 20, 4, 22, 23, 20]
    for game, first, second in zip(*sums[::2], strict=True):
        assert game == first + second


def test_a_turning_point_is_never_called_a_gain(client, lea, sam, stranger):
    """The Ace of clubs and a stake of 3 are no worse than blind play, and are both slips."""
    table = poker(lea, sam, stranger, table="AC 3C JS 8D 2S", hands="7H 5C QD")
    table = stopped(run_out(say(table, "take", "take", "take", 3, 3, 3)))
    page = get(client, lea, table, "luck/").text
    words = " ".join(plain(page).split())
    assert "1. Taken too soon2. Too high a stake" in words
    assert "Bad luck raised your total by 3.Your choices lowered your total by 2." in words
    assert "Your choices − 2 at best − 6" in words
    assert "Your way of staking 0 at best + 1" in words
    assert "saved you 4 points, on average.Other stakes would have left you 1 more chip" in words
    assert not re.search("it helped|luck-good|verdict good", page)


def test_it_opens_on_ones_own_seat_and_stops_where_that_went_out(client, lea, sam, stranger):
    table = played(lea, sam, stranger)
    own = get(client, stranger, table, "luck/")
    assert "you are out" in own.text
    assert "Round 2" not in own.text
    assert sums_in(get(client, lea, table, "luck/?seat=2")) == sums_in(own)
    assert "totals: Léa 4, Sam 15." in plain(own.text).replace("\xa0", " ")
    for seat in ("3", "-1", "all", ""):
        assert get(client, lea, table, f"luck/?seat={seat}").status_code == 404


def test_what_a_bot_or_the_clock_played_is_counted_apart(client, lea, sam, stranger):
    table = played(lea, sam, stranger)
    before = sums_in(get(client, lea, table, "luck/"))
    table.log.filter(number__gt=7, entry__seat=0).update(chosen_by="clock")
    after = sums_in(get(client, lea, table, "luck/"))
    assert after[2:4] == before[2:4]
    stand_in = "Played by a bot or the clock"
    assert after[0]["Your choices"] == before[2]["Your choices"]
    assert after[4][stand_in] == before[4]["Your choices"]
    assert "Your choices" not in after[4]
    assert after[5][stand_in] == before[5]["Your way of staking"]
    table.log.filter(entry__seat=0).update(chosen_by="bot")
    page = get(client, lea, table, "luck/").text
    assert "A bot or the clock chose the cards." in page
    assert "Your choices lowered" not in page


def test_a_stopped_game_counts_only_the_rounds_that_were_shown_down(client, lea, sam, stranger):
    table = stopped(say(poker(lea, sam, stranger), "take"))
    assert "nothing to count" in get(client, lea, table, "luck/").text
    table = showdown(poker(lea, sam, stranger))
    assert get(client, lea, table, "luck/").status_code == 403
    assert len(sums_in(get(client, lea, stopped(say(table, "take")), "luck/"))) == 4


def test_during_a_match_it_leads_back_to_the_game_under_way(client, lea, sam, stranger):
    table = played(lea, sam, stranger, match_length=3)
    assert "luck/" in get(client, lea, table).text
    following = run_out(table).latest()
    assert following != table
    assert following.get_absolute_url() in get(client, lea, table, "luck/").text
    assert get(client, lea, following, "luck/").status_code == 403


def test_on_a_shared_device_each_player_has_a_page(client, lea):
    table = seating.set_table(lea, "soft-poker", seating.Terms(Setup({}, {}), 3))
    for name, avatar in (("Papa", "🐻"), ("<Zoé>", "🦊")):
        sharing.seat_guest_beside(table.id, lea, name, avatar)
    seating.say_ready(table.id, lea, terms=0)
    for move in [{"type": "take"}] * 3 + [{"type": "stake", "chips": 2}] * 3:
        sharing.show_cards(table.id, lea, now(table).to_move)
        play(table.id, lea, now(table).version, move)
    page = get(client, lea, stopped(table), "luck/?seat=1").text
    assert "The whole game · Papa" in plain(page)
    assert "Your choices" in page
    assert re.findall(r'href="\?seat=(\d)"', page) == ["0", "1", "2"]
    assert "<Zoé>" not in page


def test_a_game_whose_coach_does_not_tell_luck_has_no_such_page(client, lea, sam):
    table = stopped(robbed(lea, sam))
    assert get(client, lea, table, "luck/").status_code == 404
    for path in ("", "replay/"):
        assert "luck/" not in get(client, lea, table, path).text
