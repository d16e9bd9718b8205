import re

from games.coach.review import turning_points
from games.socartes.rules import Ask
from games.tables.actions import seating, sharing
from games.tables.actions.aids import give_aid
from games.tables.actions.changes import locked
from games.tables.actions.playing import finish_as_it_stands
from games.tables.game_app import game_apps
from games.tables.game_app.coach import Slip
from games.tables.pages.replays import Step
from tests.coach.helpers import plain
from tests.rules.dealing import pack_with
from tests.socartes.bot_games import scripted
from tests.tables.helpers import HANDS, ask, dealing, now, playing, poker, say, showdown, waiting


def get(client, person, table, path=""):
    client.force_login(person)
    return client.get(table.get_absolute_url() + path)


def robbed(lea, sam, **terms):
    """Sam has taken Léa's first planet, and it is her turn."""
    table = playing(lea, sam, stock="D3 D4 D5", **terms)
    ask(table, lea, "C6", 1)
    ask(table, sam, "A1", 0)
    return ask(table, sam, "B6", 0)


def stopped(table):
    with locked(table.id) as table:
        finish_as_it_stands(table)
    return now(table)


def test_both_games_have_a_coach():
    assert all(game_apps()[game].coach for game in ("socartes", "soft-poker"))


def test_a_hint_is_for_the_seat_to_move_alone(client, lea, sam, stranger):
    table = robbed(lea, sam, practice=True, public=True)
    assert 'id="hint"' in get(client, lea, table).text
    assert "Sam took Mercury from you" in plain(get(client, lea, table, "hint/").text)
    assert 'class="suggestion"' in get(client, lea, table, "hint/").text
    for person, status in ((sam, 409), (stranger, 403)):
        assert 'id="hint"' not in get(client, person, table).text
        assert get(client, person, table, "hint/").status_code == status


def test_an_ordinary_table_has_no_coach(client, lea, sam):
    table = robbed(lea, sam)
    assert "data-ask" not in get(client, lea, table).text
    assert get(client, lea, table, "hint/").status_code == 403


def test_each_aid_needs_giving_and_everyone_sees_who_has_it(client, lea, sam, stranger):
    table = robbed(lea, sam, practice=True, public=True)
    assert get(client, sam, table, "notebook/").status_code == 403
    give_aid(table.id, lea, 1, "notebook", True)
    give_aid(table.id, lea, 0, "hints", False)
    assert get(client, sam, table, "notebook/").status_code == 200
    assert get(client, lea, table, "notebook/").status_code == 403
    assert get(client, lea, table, "hint/").status_code == 403
    for person in (lea, sam, stranger):
        seats = re.findall(r'<div id="seat-(\d)"(.*?)</div>', get(client, person, table).text, re.S)
        aids = {seat: re.findall(r'title="(.*?)"', markup) for seat, markup in seats}
        assert aids == {"0": [], "1": ["Gets hints", "Has the notebook"]}


def test_the_coach_says_the_same_however_the_unseen_cards_lie(client, lea, sam):
    answers = set()
    for hand in (HANDS[1], "A4 A5 B5 C4 C5 D6"):
        table = playing(lea, sam, hands=[HANDS[0], hand], practice=True)
        give_aid(table.id, lea, 0, "notebook", True)
        answers.add(tuple(get(client, lea, table, path).text for path in ("hint/", "notebook/")))
    assert len(answers) == 1


def test_on_a_shared_device_the_coach_waits_for_a_hand_to_be_uncovered(client, lea):
    with dealing(pack_with(HANDS)):
        table = waiting(lea, people=2, practice=True)
        sharing.seat_guest_beside(table.id, lea, "Papa", "🐻")
        seating.say_ready(table.id, lea, terms=0)
    assert get(client, lea, table, "hint/").status_code == 403
    sharing.show_cards(table.id, lea, 0)
    assert get(client, lea, table, "hint/").status_code == 200


def test_the_next_round_of_soft_poker_stays_secret_during_a_showdown(client, lea, sam, stranger):
    table = poker(lea, sam, stranger, practice=True)
    assert "Take the 3 of clubs." in get(client, lea, table, "hint/").text
    assert get(client, sam, showdown(table), "hint/").status_code == 403


def test_the_replay_marks_a_turning_point_where_the_move_was_chosen(client, lea, sam):
    table = stopped(ask(robbed(lea, sam), lea, "B5", 1))
    first = get(client, lea, table, "replay/").text
    assert "I found 1 turning point in your game." in first
    assert re.search(r'id="next-point"[^>]*data-step="3"', first)
    there = get(client, lea, table, "replay/3/").text
    assert "but you could ask Sam for Mercury." in plain(there)
    assert 'data-about="card-A1"' in there
    assert "I found no clear slip" in get(client, sam, table, "replay/3/").text
    assert "I found" not in get(client, lea, table, "replay/3/?seat=all").text


def test_a_move_that_the_clock_made_is_nobodys_slip(client, lea, sam):
    table = stopped(ask(robbed(lea, sam), lea, "B5", 1))
    table.log.filter(number=4).update(chosen_by="clock")
    assert "I found" not in get(client, lea, table, "replay/").text  # and no praise either


def test_a_replay_of_soft_poker_marks_a_better_pair(client, lea, sam, stranger):
    table = stopped(say(poker(lea, sam, stranger), "wait"))
    assert "Here you pass the 3 of clubs." in get(client, lea, table, "replay/").text


def test_only_the_costliest_slips_are_kept_in_the_order_of_play():
    class Critic:
        seat, costs = 0, iter([3, 1, 9, 4, 1, 5, 9, 2, 6, 5])

        def see(self, event):
            pass

        def judge(self, move, legal):
            cost = next(self.costs)
            return Slip("", "", cost, subject="again" if cost == 9 else None)

    points = turning_points(Critic(), [Step(scripted(HANDS).game, [], Ask(1, "A3"))] * 11)
    assert [point.step for point in points] == [0, 2, 3, 5, 8, 9]
