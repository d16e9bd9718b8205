"""From a game to its players' logs, and what is kept for how long."""

import json
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.apps import apps
from django.db import OperationalError
from django.db.models import F
from django.utils import timezone

from accounts.actions import erase
from accounts.models import User
from games.decks.actions.copies import copy_deck
from games.decks.faces import copied_families, faces_of
from games.decks.models import Card, Family, new_key
from games.learning import progress, tasks, upkeep
from games.learning.models import Answer, Attempt, Checkpoint, Progress, StudiedCollection
from games.site.backup.contents import holds_anything
from games.site.tasks import clean_up
from games.tables.actions import managing
from games.tables.actions.upkeep import end_table
from games.tables.models import Table
from tests.learning.logs import answer, learn
from tests.site.test_my_data import download
from tests.stats.results import account, finished, group_of
from tests.tables.helpers import finish, later, playing
from tests.tournaments.running import started

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr("games.tables.throttling.sleep", lambda seconds: None)


def attempt(table, person, card, given="", number=0, seat=0):
    """Right, unless something is `given`."""
    fields = {"card": card, "given": given, "right": not given, "number": number}
    return table.attempts.create(seat=seat, person=person, version=table.version, **fields)


def card_at(table, place):
    return Card.objects.get(key=copied_families(table.deck_id)[0].cards[place].key)


@pytest.fixture
def table(lea, sam):
    table = playing(lea, sam, quiz="type")
    attempt(table, lea, "A3", "Pluto")
    attempt(table, lea, "A3", number=1)
    attempt(table, lea, "A4")
    attempt(table, None, "A1", "a team’s mistake", seat=1)
    return table


ENDINGS = {
    "finished": finish,
    "stopped": lambda table: managing.stop(table.id),
    "called off": lambda table: managing.call_off(table.id),
    "deserted": lambda table: later(later(table, minutes=1), days=31),
    "closed": lambda table: end_table(table.id, account("root", is_superuser=True)),
}


@pytest.fixture
def no_quiz_for_the_helper(monkeypatch):
    """`finish` plays as a bot would, without answering."""
    monkeypatch.setattr("games.tables.game_app.Setup.quiz", "")


@pytest.mark.usefixtures("no_quiz_for_the_helper")
@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_answers_reach_the_log_once_and_only_when_the_game_is_over(table, lea, end):
    upkeep.log_game(table.id)
    upkeep.sweep()
    assert not Answer.objects.exists()
    end(table)
    for _ in range(2):
        tasks.sweep()
        assert not Attempt.objects.filter(logged=False).exists()
        Attempt.objects.update(logged=False)  # as two workers would both have read them
    missed, named = card_at(table, 2), card_at(table, 3)
    log = Answer.objects.order_by("answered_at", "pk")
    assert list(log.values_list("person", "name", "right", "first_try")) == [
        (lea.pk, missed.name, False, True),
        (lea.pk, missed.name, True, False),
        (lea.pk, named.name, True, True),
    ]
    assert log[0].answered_at == table.attempts.earliest("pk").answered_at
    assert list(Progress.objects.order_by("state").values_list("card_key", "state", "mistake")) == [
        (named.key, "learning", ""),
        (missed.key, "missed", "Pluto"),
    ]


def test_the_end_only_sends_a_task(table, django_capture_on_commit_callbacks):
    with (
        patch("games.learning.listeners.send_task") as send,
        django_capture_on_commit_callbacks(execute=True),
    ):
        managing.stop(table.id)
    assert not Answer.objects.exists()
    name, arguments = send.call_args.args
    assert tasks.log_game.app.amqp.router.route({}, name)["queue"].name == "imports"
    tasks.log_game.app.tasks[name](*arguments)
    assert Answer.objects.count() == 3


def test_a_failure_loses_nothing_and_holds_up_no_other_game(table, lea, sam, caplog):
    attempt(other := playing(sam, lea, quiz="pick"), sam, "A3")
    Table.objects.update(status="abandoned")
    derive = progress.derive

    def fail_for_lea(person_id, keys):
        if person_id == lea.pk:
            raise OperationalError
        derive(person_id, keys)

    with patch.object(progress, "derive", fail_for_lea):
        upkeep.sweep()
    assert Answer.objects.get().question.startswith(other.id)
    assert "could not be logged" in caplog.text
    upkeep.sweep()
    assert Answer.objects.count() == 4


def test_a_card_that_became_another_during_the_game_gets_none_of_its_answers(table, lea):
    card = card_at(table, 3)
    Card.objects.filter(pk=card.pk).update(name="Ceres", key=(key := new_key()))
    managing.stop(table.id)
    upkeep.sweep()
    assert not Progress.objects.filter(card_key=key).exists()
    assert lea.answers.get(card_key=card.key).name == card.name


def test_a_copy_with_no_keys_credits_the_cards_that_are_still_the_same(table):
    kept, changed = card_at(table, 2), card_at(table, 3)
    keyless = [
        replace(family, cards=tuple(replace(card, key="") for card in family.cards))
        for family in copied_families(table.deck_id)
    ]
    Table.objects.update(deck=copy_deck(keyless), status="abandoned")
    Card.objects.filter(pk=changed.pk).update(clue="Something else")
    upkeep.sweep()
    assert set(Answer.objects.values_list("card_key", flat=True)) == {kept.key}
    assert not Attempt.objects.filter(logged=False).exists()


def test_attempts_go_a_week_after_the_end_and_never_before_they_are_logged(table, lea):
    def left_after(days):
        Table.objects.update(changed_at=timezone.now() - timedelta(days=days))
        lea.revisions.update(touched_at=timezone.now() - timedelta(days=days))
        clean_up()
        return Attempt.objects.count()

    lea.revisions.create(collection=Family.objects.first().collection, steps=[])
    assert (left_after(6), lea.revisions.count()) == (4, 1)
    assert (left_after(20), lea.revisions.count()) == (4, 0)
    managing.call_off(table.id)
    assert left_after(8) == 4
    upkeep.sweep()
    assert [left_after(6), left_after(8), Answer.objects.count()] == [4, 0, 3]


def test_all_goes_with_the_account_even_during_a_game(table, lea, sam):
    card = card_at(table, 0)
    for person in (lea, sam):
        learn(person, [card])
        person.revisions.create(collection=card.family.collection, steps=[])
    erase(lea)
    progress.record(lea.pk, [answer(lea, card)])  # one that was on its way
    managing.stop(table.id)
    upkeep.sweep()
    for model in apps.get_app_config("learning").get_models():
        for field in model._meta.fields:
            if field.related_model is User:
                assert not model.objects.filter(**{field.name: lea}).exists(), model
    assert (sam.answers.count(), sam.progress.count(), sam.revisions.count()) == (2, 1, 1)


def test_a_guest_who_only_revises_stays_until_they_stop_coming(client, lea, sam):
    card = Card.objects.first()
    for guest in (lea, sam):
        learn(guest, [card])
    User.objects.update(seen_on=timezone.localdate() - timedelta(days=91))
    client.force_login(lea)
    client.get(f"/collections/{card.family.collection_id}/revise/")
    clean_up()
    assert [User.objects.get(), Progress.objects.get().person] == [lea, lea]


def test_a_guest_who_registers_keeps_what_they_know(client, lea):
    learn(lea, [Card.objects.first()])
    client.force_login(lea)
    passwords = dict.fromkeys(["password", "password_again"], "a long enough phrase")
    client.post("/account/register/", {"username": "lea2017", **passwords})
    assert Progress.objects.get(state="known").person.username == "lea2017"


def test_the_download_has_my_answers_in_words_but_not_a_game_under_way(client, table, lea, sam):
    card = card_at(table, 0)
    progress.record(lea.pk, [answer(lea, card, "<b>é")])
    progress.record(sam.pk, [answer(sam, card, "Sam’s mistake")])
    Card.objects.filter(pk=card.pk).delete()
    files = download(client, lea)
    assert json.loads(files["answers.jsonl"]) == {
        **{"answered_at": "2026-09-07T09:00:00Z", "utc_offset": 0, "source": "revision"},
        **{"card_key": card.key, "name": card.name, "clue": card.clue, "given": "<b>é"},
        **{"right": False, "first_try": True, "state_today": "missed"},
    }
    assert b"answers.jsonl" in files["README.txt"]


def test_a_sweep_leaves_a_new_site_empty_enough_to_restore_into(decks):
    upkeep.sweep()
    assert not holds_anything()


def studied():
    return set(StudiedCollection.objects.values_list("group", "collection__key"))


def test_a_groups_game_marks_its_collections_as_studied(lea, sam):
    group = group_of(teacher := account("teacher"), lea, sam)
    upkeep.log_game(playing(lea, sam).id)
    assert not studied()
    started(teacher, [lea, sam], table_size=2, group=group)
    upkeep.log_game((table := Table.objects.get(group=group)).id)
    assert studied() == {(group.pk, card_at(table, 0).family.collection.key)}
    assert StudiedCollection.objects.get().used_at == table.started_at


def test_the_sweep_finds_every_game_that_a_group_ever_began(lea, monkeypatch):
    monkeypatch.setattr("games.learning.timing.GAMES_AT_ONCE", 2)
    nature, history, gone = (
        Family.objects.filter(collection__key=key).first()
        for key in ("nature-en", "history-en", "little-en")
    )
    deck, then = copy_deck(faces_of([nature, history, gone])), timezone.now() - timedelta(days=300)
    gone.delete()
    groups = [group_of(lea) for _ in range(6)]
    for group, days in zip(groups[:5], (0, 0, 0, 1, 2), strict=True):
        finished(lea, lea, group=group, deck=deck, started_at=then + timedelta(days=days))
    finished(lea, lea, group=groups[5], deck=deck, status="abandoned")  # never dealt
    finished(lea, lea, group=groups[5], game="soft-poker", started_at=then)
    recent = StudiedCollection.objects.create(group=groups[0], collection=nature.collection)
    upkeep.sweep()
    assert studied() == {(g.pk, key) for g in groups[:5] for key in ("nature-en", "history-en")}
    assert StudiedCollection.objects.get(pk=recent.pk).used_at == recent.used_at

    # The computer's clock was a year ahead.
    Checkpoint.objects.update(noted_to=F("noted_to") + timedelta(days=600))
    upkeep.sweep()
    finished(lea, lea, group=groups[5], deck=deck, started_at=timezone.now())
    monkeypatch.setattr("games.learning.timing.COMMITTED_WITHIN", timedelta())
    upkeep.sweep()
    assert (groups[5].pk, "nature-en") in studied()


def test_the_sweep_does_not_read_again_the_games_of_no_group(lea):
    finished(lea, lea, started_at=(then := timezone.now() - timedelta(days=1)))
    upkeep.sweep()
    assert Checkpoint.objects.get().noted_to == then
