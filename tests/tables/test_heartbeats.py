"""What a round of heartbeats tells the sockets of seated people."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db import connection, transaction
from django.utils import timezone

from games.tables.live.heartbeats import nothing_new_at
from games.tables.models import Seat
from tests.tables.helpers import ask, now, playing


def verified(*checks):
    return checks[0].verify([check.fact for check in checks])


def test_many_sockets_are_answered_by_as_few_queries_as_one(lea, sam, django_assert_num_queries):
    checks = [nothing_new_at(playing(lea, sam), person) for person in (lea, sam) * 3]
    long_ago = timezone.now() - timedelta(seconds=20)
    Seat.objects.update(seen_at=long_ago)
    with django_assert_num_queries(5):  # with BEGIN and COMMIT
        assert verified(*checks) == [True] * 6
    assert Seat.objects.filter(seen_at__gt=long_ago).count() == 6


def test_a_socket_that_missed_a_move_is_behind(lea, sam):
    check = nothing_new_at(table := playing(lea, sam), sam)
    ask(table, lea, "A3", 1)
    assert verified(check) == [False]


def test_a_socket_that_news_still_reaches_is_behind_only_at_the_next_heartbeat(lea, sam):
    check = nothing_new_at(table := playing(lea, sam), sam)
    table.revision = ask(table, lea, "A3", 1).revision
    ask(table, lea, "B3", 1)
    assert verified(check, nothing_new_at(table, sam)) == [True, False]


def test_someone_called_to_another_table_must_look(lea, sam):
    here, there = playing(lea, sam), playing(lea, sam)
    there.seats.filter(user=sam).update(called=True)
    assert verified(nothing_new_at(here, lea), nothing_new_at(now(here), sam)) == [True, False]


def test_on_postgresql_it_does_not_wait_for_a_seat_that_a_move_is_changing(lea, sam):
    def elsewhere():
        try:
            return verified(*checks)
        finally:
            connection.close()

    table = playing(lea, sam)
    checks = [nothing_new_at(table, person) for person in (lea, sam)]
    with ThreadPoolExecutor() as threads:
        with transaction.atomic():
            table.seats.filter(number=0).update(out=True)
            verdicts = threads.submit(elsewhere)
            if connection.vendor == "postgresql":  # SQLite has one lock, so no deadlock
                verdicts.result(30)
        assert verdicts.result(30) == [True, True]


def test_a_spectator_always_looks(lea, sam, stranger):
    table = playing(lea, sam, public=True)
    assert nothing_new_at(table, stranger) is nothing_new_at(table, AnonymousUser()) is None
