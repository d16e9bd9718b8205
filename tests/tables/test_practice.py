import pytest
from django.db import IntegrityError

from games.tables.actions import attendance, next_games, seating
from games.tables.actions.aids import give_aid
from games.tables.models import Table
from games.tables.refusals import Forbidden, Refusal
from tests.tables.helpers import finish, later, now, playing, poker, terms, usual_answers, waiting


def aids_at(table):
    return {seat.user: (seat.hints, seat.notebook) for seat in now(table).seating if seat.user}


def test_a_practice_table_is_never_rated(client, decks, django_user_model):
    client.force_login(django_user_model.objects.create_user("ana", display_name="Ana"))
    answer = client.post("/new/socartes/", usual_answers() | {"practice": True, "rated": True})
    assert "A practice table is never rated." in answer.text
    client.post("/new/socartes/", usual_answers() | {"practice": True})
    assert Table.objects.get().practice
    with pytest.raises(IntegrityError):
        Table.objects.update(rated=True)


def test_only_the_host_gives_aids_and_only_to_people(lea, sam):
    table = waiting(lea, sam, practice=True, bots=["easy"])
    with pytest.raises(Forbidden):
        give_aid(table.id, sam, 1, "notebook", True)
    for number, aid in ((2, "hints"), (7, "hints"), (1, "forfeited")):
        with pytest.raises(Refusal):
            give_aid(table.id, lea, number, aid, True)
    assert aids_at(table) == {lea: (True, False), sam: (True, False)}


def test_a_host_whose_phone_sleeps_still_decides_until_they_leave(lea, sam):
    table = later(playing(lea, sam, practice=True), seconds=35)
    with pytest.raises(Forbidden):
        give_aid(table.id, sam, 1, "notebook", True)
    attendance.leave(table.id, lea)
    give_aid(table.id, sam, 1, "notebook", True)
    assert aids_at(table)[sam] == (True, True)


def test_soft_poker_has_nothing_for_a_notebook(lea, sam, stranger):
    with pytest.raises(Refusal):
        give_aid(poker(lea, sam, stranger, practice=True).id, lea, 0, "notebook", True)


def test_aids_follow_their_players_through_new_options(lea, sam):
    table = waiting(lea, sam, practice=True)
    give_aid(table.id, lea, 1, "notebook", True)
    seating.change_terms(table.id, lea, terms(3, practice=True))
    assert aids_at(table) == {lea: (True, False), sam: (True, True)}


def test_aids_follow_their_players_to_the_rematch(lea, sam):
    table = playing(lea, sam, practice=True)
    give_aid(table.id, lea, 0, "hints", False)
    give_aid(table.id, lea, 1, "notebook", True)
    rematch = next_games.play_again(finish(table).id, sam)
    assert (rematch.practice, rematch.host) == (True, lea)
    assert aids_at(rematch) == {lea: (False, False), sam: (True, True)}
