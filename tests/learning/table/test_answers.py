"""Questions and answers at a table, and the moves that they allow."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from django.db import connection

from accounts.limits import TABLE_ANSWERS
from games.decks.actions.copies import copy_without
from games.decks.models import Card, CopiedPhoto, DeckCopy, Family
from games.decks.signals import copy_replaced
from games.learning.models import Answer, Attempt
from games.learning.table import actions
from games.learning.table.actions import TRIES_KEPT, Key, answer, question_for
from games.tables.actions import attendance, next_games, seating, sharing
from games.tables.actions.playing import play
from games.tables.models import Seat, Table
from games.tables.refusals import Forbidden, Illegal, Refusal, Stale
from games.tournaments.actions import creating, entering, organising
from games.tournaments.models import Tournament
from tests.accounts.groups.people import browser, registered
from tests.api.calls import Caller
from tests.learning.table.helpers import locks, locks_in, miss, name, outcome_in, page
from tests.live.people import moves_in
from tests.rules.dealing import pack_with
from tests.tables.helpers import HANDS, ask, dealing, now, playing, run_out, terms, waiting
from tests.tournaments import running

pytestmark = pytest.mark.django_db(transaction=True)

EARTH = Key(0, "A3", 0)


@pytest.fixture
def table(lea, sam):
    return playing(lea, sam, quiz="pick")


def post(table, person, key=EARTH, **fields):
    return browser(person).post(f"/tables/{table.id}/answer/", {"key": str(key), **fields})


def get(table, person, card):
    return browser(person).get(f"/tables/{table.id}/question/", {"card": card})


def play_out(table):
    """Each names a card, rightly one time in two, and then asks for one if they can."""
    source = Random(0)
    while (table := now(table)).status == "playing":
        seat = table.seating[table.to_move]
        if free := [card for card, lock in locks(table, seat.number).items() if lock == "locked"]:
            name(table, seat.user, source.choice(free), source.choice([None, "?"]), seat.number)
        if moves := moves_in(page(table, seat.user)):
            play(table.id, seat.user, table.version, source.choice(moves))
    return table


def test_a_card_is_offered_and_can_be_asked_for_only_once_it_is_named(table, lea):
    move = {"version": 1, "move": json.dumps({"type": "ask", "card": "A3", "target": 1})}
    refusal = browser(lea).post(f"/tables/{table.id}/move/", move).text
    assert ("locked" in refusal, "Earth" in refusal, now(table).version) == (True, False, 1)
    assert (moves_in(page(table, lea)), len(locks_in(page(table, lea)))) == ([], 12)

    assert outcome_in(post(table, lea, answer="Earth").text) == "right"
    assert [move["card"] for move in moves_in(page(table, lea))] == ["A3"]
    assert "A3" not in locks_in(page(table, lea))
    assert ask(table, lea, "A3", 1).version == 2


def test_one_seats_answer_opens_nothing_for_another(table, lea, sam):
    name(table, sam, "A4", seat=1)
    with pytest.raises(Illegal, match="locked"):
        ask(table, lea, "A4", 1)


@pytest.mark.parametrize("fields", [{"answer": "Mars"}, {"dont_know": "1"}])
def test_a_miss_shows_the_name_and_the_card_then_waits(table, lea, fields):
    name(table, lea, "B3")
    reply = post(table, lea, **fields).text
    assert (outcome_in(reply), "Earth" in reply) == ("wrong", True)
    assert locks_in(page(table, lea))["A3"] == "waiting"
    for again in (get(table, lea, "A3"), post(table, lea, Key(0, "A3", 1), answer="Earth")):
        assert (outcome_in(again.text), "Earth" in again.text) == ("waiting", False)
    with pytest.raises(Illegal, match="locked"):
        ask(table, lea, "A3", 1)
    assert Attempt.objects.get(card="A3").given == fields.get("answer", "")


def test_with_no_card_to_ask_for_one_tries_until_right_and_few_tries_are_kept(table, lea):
    for _ in range(TRIES_KEPT + 3):
        assert miss(table, lea, "A3").may_retry
    assert not name(table, lea, "A3").may_retry
    kept = Attempt.objects.order_by("number").values_list("number", flat=True)
    assert list(kept) == [*range(TRIES_KEPT - 1), TRIES_KEPT + 3]
    assert ask(table, lea, "A3", 1).version == 2


def test_the_choices_are_the_familys_less_the_hand_and_survive_a_reload(table, lea):
    first, second = (get(table, lea, "A3").text for _ in range(2))
    choices = re.findall(r'name="answer" value="(\w+)"', first)
    assert (first, sorted(choices)) == (second, ["Earth", "Jupiter", "Mars", "Saturn"])


def test_the_right_choice_has_no_usual_place(table, lea):
    places = set()
    for _ in range(4):
        for card in locks(table):
            question = question_for(now(table), lea, card).question
            places.add(question.choices.index(question.card.name))
            miss(table, lea, card)
    assert places == {0, 1, 2, 3}


def test_a_typed_answer_has_no_choices_and_is_forgiven_its_article(lea, sam):
    table = playing(lea, sam, quiz="type")
    assert "elephant" not in get(table, lea, "B3").text
    first, again = (answer(table.id, lea, Key(0, "B3", 0), " ÉLEPHANT") for _ in range(2))
    assert first.verdict == again.verdict == ("ÉLEPHANT", True, True)


@pytest.mark.parametrize("card", ["A1", "D1", "D3", "J6", "*1", "A+1", "", "<b>" * 50])
def test_there_is_no_question_on_a_card_that_is_not_missing_wherever_it_is(table, lea, card):
    refused = get(table, lea, card)
    assert (refused.status_code, "not missing" in refused.text) == (409, True)
    assert "<b>" not in refused.text


def test_an_answer_does_not_reveal_a_card_of_a_family_never_held(table, lea):
    refused = post(table, lea, Key(0, "D1", 0), dont_know="1")
    assert (refused.status_code, "bee" in refused.text) == (409, False)
    assert not Attempt.objects.exists()


def test_nobody_answers_for_another_seat(lea, sam, stranger):
    table = playing(lea, sam, quiz="pick", public=True)
    for person in (sam, stranger, None):
        assert post(table, person, answer="Earth").status_code == 403
    assert [get(table, person, "A4").status_code for person in (stranger, None)] == [403, 403]
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("given", ["", "  ", "x" * 5000, "<b>Earth</b>", None, ["Earth"], 3])
def test_what_is_no_answer_costs_no_try(table, lea, given):
    reply = answer(table.id, lea, EARTH, given)
    assert (reply.outcome, reply.key, bool(reply.message)) == ("question", EARTH, True)
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("given", ["a\0b", "a\ud800b"])
def test_characters_that_a_database_refuses_do_no_harm(table, lea, given):
    assert answer(table.id, lea, EARTH, given).outcome in ("wrong", "question")


@pytest.mark.parametrize("key", ["", "A3", "0.A3", "0.A3.-1", "0.A3." + "9" * 30, "0.A3.٠"])
def test_an_answer_must_name_its_try(table, lea, key):
    assert "could not be read" in post(table, lea, key, answer="Earth").text


def test_a_doubled_answer_counts_once_and_the_first_stands(table, lea):
    replies = {post(table, lea, answer=given).text for given in ("Mars", "Mars", "Earth")}
    assert [outcome_in(reply) for reply in replies] == ["wrong"]
    with pytest.raises(Stale):
        answer(table.id, lea, Key(0, "A3", 5), "Earth")
    assert (Attempt.objects.count(), now(table).seating[0].answers) == (1, 1)


def test_answers_sent_at_the_same_moment_count_once(table, lea):
    def send(given):
        try:
            return answer(table.id, lea, EARTH, given).verdict
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        verdicts = set(threads.map(send, ["Earth", "Mars"] * 2))
    assert (len(verdicts), Attempt.objects.count()) == (1, 1)


def test_a_card_named_aloud_meanwhile_logs_no_answer(table, lea, sam):
    name(table, lea, "A4")
    ask(table, lea, "A4", 1)
    assert outcome_in(post(table, sam, Key(1, "A4", 0), answer="Venus").text) == "open"
    assert outcome_in(get(table, sam, "A4").text) == "open"
    assert ask(table, sam, "A4", 0).version == 3
    assert not Attempt.objects.filter(seat=1).exists()


def test_an_answer_still_counts_if_its_family_was_taken_while_it_was_typed(table, lea, sam):
    key = question_for(table, sam, "A4").key
    name(table, lea, "A3")
    ask(table, lea, "A3", 1)
    assert get(table, sam, "A4").status_code == 409
    assert answer(table.id, sam, key, "Mars").outcome == "right"


def test_a_whole_game_is_played_and_then_takes_no_answer_and_its_rematch_starts_afresh(
    table, lea, sam
):
    table = play_out(table)
    tries = Attempt.objects.count()
    assert "The game is over." in post(table, lea, answer="Earth").text
    assert Attempt.objects.count() == tries > 0
    assert not locks_in(browser(lea).get(f"/tables/{table.id}/replay/1/").text)

    with dealing(pack_with(HANDS, "D3")):
        for person in (lea, sam):
            rematch = next_games.play_again(table.id, person, [], "")
    assert (now(rematch).status, len(locks(rematch))) == ("playing", 12)
    assert not Seat.objects.filter(table=rematch, answers__gt=0).exists()


def test_the_next_game_of_a_match_starts_afresh(lea, sam):
    first = play_out(playing(lea, sam, quiz="type", match_length=2))
    with dealing(pack_with(HANDS, "D3")):
        run_out(first)
    assert len(locks_in(page(first.rematch, sam))) == 12
    assert name(first.rematch, sam, "A3").key == EARTH


def test_a_tournaments_table_asks_and_enforces_too(lea, sam, stranger):
    setup = terms(quiz="pick").setup
    cup = creating.organise(stranger, Tournament(game="socartes", name="Cup", round_count=1), setup)
    for person in (lea, sam):
        entering.enter(cup.id, person)
    with dealing(pack_with(HANDS, "D3")):
        organising.start_round(cup.id, stranger, 1)
        table = running.table_of(running.work(cup), lea)
    first = table.seating[0].user
    with pytest.raises(Illegal, match="locked"):
        ask(table, first, "A3", 1)
    assert get(table, stranger, "A3").status_code == 403
    name(table, first, "A3")
    assert ask(table, first, "A3", 1).version == 2


def test_nothing_reaches_the_log_of_answers_during_the_game(table, lea):
    miss(table, lea, "A3")
    assert (Attempt.objects.get().person, Answer.objects.count()) == (lea, 0)


def test_a_team_answers_for_nobody_from_any_of_its_devices(table, lea, stranger):
    table.seating[0].teammates.add(stranger)
    assert [name(table, *each).outcome for each in [(lea, "A3"), (stranger, "A4")]] == ["right"] * 2
    assert locks_in(page(table, lea)) == locks_in(page(table, stranger))
    assert {*Attempt.objects.values_list("person", flat=True)} == {None}


def test_so_does_a_team_formed_since_the_deal(table, lea, stranger):
    table.seats.filter(number=0).update(next_team=[lea.pk, stranger.pk])
    name(table, lea, "A3")
    assert Attempt.objects.get().person is None


@pytest.mark.parametrize("typed", [True, False])
def test_on_a_shared_device_only_the_uncovered_seat_answers(lea, typed):
    table, noe = waiting(lea, people=2, quiz="pick"), registered("Noé")
    if typed:
        sharing.seat_guest_beside(table.id, lea, "Papa", "")
    else:
        sharing.seat_beside(table.id, lea, noe)
    with dealing(pack_with(HANDS, "D3")):
        seating.say_ready(table.id, lea, terms=0)
    assert (get(table, lea, "A4").status_code, locks_in(page(table, lea))) == (403, {})
    with pytest.raises(Forbidden, match="Show your cards"):
        name(table, lea, "A4")

    sharing.show_cards(table.id, lea, 0)
    name(table, lea, "A4")
    ask(table, lea, "A4", 1)
    sharing.show_cards(table.id, lea, 1)
    with pytest.raises(Forbidden, match="another player"):
        name(table, lea, "A5", seat=0)
    name(table, lea, "A5", seat=1)
    assert dict(Attempt.objects.values_list("seat", "person")) == {
        0: lea.pk,
        1: None if typed else noe.pk,
    }


def test_bots_and_clocks_are_not_quizzed(lea):
    table = run_out(playing(lea, quiz="pick", bots=["easy"], clock=30, stock="D3 D4 D5"))
    while not table.log.filter(chosen_by="bot").exists():
        table = run_out(table)
    assert (table.log.all()[1].chosen_by, Attempt.objects.count()) == ("clock", 0)


def test_a_stand_in_is_not_quizzed_and_its_seat_comes_back_with_its_answers(table, lea):
    name(table, lea, "C6")
    attendance.leave(table.id, lea)
    with pytest.raises(Refusal, match="A bot is playing"):
        name(table, lea, "C5")
    asked = run_out(table).log.all()[1].entry["card"]
    attendance.take_seat_back(table.id, lea)
    assert locks(table)
    assert not {"C6", asked} & {*locks(table)}


def test_a_program_is_not_quizzed_but_a_session_does_not_make_one(sam):
    ada = Caller("ada")
    table = playing(ada.person, sam, quiz="type")
    move = {"version": 1, "move": {"type": "ask", "card": "A3", "target": 1}}
    address, session = f"/api/v1/tables/{table.id}", browser(ada.person)
    assert session.post(f"{address}/moves", move, "application/json").status_code == 401
    assert session.get(f"{address}/cards").status_code == 401
    assert ada.post(f"{table.id}/moves", move).status_code == 200


def test_a_card_whose_only_picture_is_withdrawn_is_open(lea, sam):
    photo = "0" * 32 + ".webp"
    Card.objects.filter(name="Earth").update(clue="", picture=photo)
    table = playing(lea, sam, quiz="pick")
    name(table, lea, "A4")
    miss(table, lea, "A3")
    family = Family.objects.get(key="nature-en/planets")
    copy = copy_without(table.deck_id, [CopiedPhoto(picture=photo, family_key=family.key)])
    copy_replaced.send(CopiedPhoto, old=table.deck_id, new=copy.pk)
    assert not {"A3", "A4"} & {*locks(table)}
    assert ask(table, lea, "A3", 1).version == 2


def test_an_older_copy_with_no_keys_is_asked_like_any(table, lea):
    families = table.deck.families
    for card in (card for family in families for card in family["cards"]):
        del card["key"]
    Table.objects.update(deck=DeckCopy.objects.create(pk="older", families=families))
    assert len(question_for(now(table), lea, "B3").question.choices) == 4
    assert name(table, lea, "B3", "Elephant").outcome == "right"


def test_a_table_by_name_has_no_question(lea, sam):
    table = playing(lea, sam)
    assert "no questions" in post(table, lea, answer="Earth").text
    assert not locks_in(page(table, lea))


def test_answers_are_limited_for_each_person_and_not_for_their_address(
    table, lea, sam, monkeypatch
):
    monkeypatch.setattr(actions, "TABLE_ANSWERS", replace(TABLE_ANSWERS, each=2))
    replies = [post(table, lea, answer="Earth") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert ("Too many answers" in replies[2].text, "Retry-After" in replies[2]) == (True, True)
    assert post(table, sam, Key(1, "A4", 0), answer="Mars").status_code == 200


def test_an_answer_and_the_move_that_it_allows_take_few_queries(
    table, lea, sam, django_assert_num_queries
):
    # BEGIN, table, seats, attempts, teammates, attempt, seat, COMMIT
    with django_assert_num_queries(8):
        answer(table.id, sam, Key(1, "A4", 0), "Mars")
    name(table, lea, "A4")
    move = {"type": "ask", "card": "A4"}
    with django_assert_num_queries(7):  # one more than at other tables
        play(table.id, lea, 1, move | {"target": 1})
    with django_assert_num_queries(6):  # and none more for a card that was named aloud
        play(table.id, sam, 2, move | {"target": 0})
    assert Table.objects.get().version == 3
