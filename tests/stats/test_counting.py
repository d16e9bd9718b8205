import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
from django.db import connection
from django.utils import timezone

from accounts.actions import register
from accounts.models import User
from games.decks.models import Family
from games.stats import timing
from games.stats.actions.counting import count_games
from games.stats.actions.rating import rate_next_games
from games.stats.actions.upkeep import count_game, rebuild, sweep
from games.stats.models import Checkpoint, CountedGame, Credit, MonthlyTotal, Rating
from games.stats.summaries import data_of, summaries_of
from games.tables.actions.attendance import leave
from games.tables.models import Move, Result, Table
from tests.stats.results import BOT, account, counted, everything, finished, played, points
from tests.tables.helpers import ask, finish, playing, poker, showdown


def credit(person):
    return Credit.objects.get(person=person)


def ended_here(table):
    """As an organiser ends a game at a time limit."""
    places = list(range(1, table.players + 1))
    Result.objects.create(table=table, places=places, official_places=places, scores=places)
    count_game(table.id)


def forget():
    for model in (CountedGame, Credit, MonthlyTotal, Rating, Checkpoint):
        model.objects.all().delete()


@pytest.mark.django_db(transaction=True)
def test_the_last_move_only_sends_a_task_which_counts_the_game(lea, sam):
    with patch("games.stats.tasks.send_task") as send:
        table = finish(playing(lea, sam))
    assert not Credit.objects.exists()
    count_game(*send.call_args.args[1])
    assert [credit(person).place for person in (lea, sam)] == table.result.official_places
    assert [credit(person).counts["families"] for person in (lea, sam)] == table.result.scores
    assert len({*credit(lea).families, *credit(sam).families}) == 4


def test_requests_hits_and_lucky_draws_are_counted_from_a_log_that_stops_early(lea, sam):
    table = playing(lea, sam, stock="A4 D3")
    for card in ("A3", "A4", "A5"):  # a hit, a lucky draw, a miss
        table = ask(table, lea, card, 1)
    ended_here(ask(table, sam, "B1", 0))
    assert credit(lea).counts == {"requests": 3, "hits": 1, "families": 0, "lucky_draws": 1}
    assert credit(sam).counts == {"requests": 1, "hits": 1, "families": 0, "lucky_draws": 0}


@pytest.mark.parametrize(("chooser", "families"), [("person", 1), ("clock", 1), ("bot", 0)])
def test_only_ones_own_requests_count_and_a_stand_in_earns_no_family(lea, sam, chooser, families):
    table = playing(lea, sam, hands=["A1 A2 A3 A4 A5 B1", "A6 B3 B4 C3 D1 D2"])
    table = ask(table, lea, "A6", 1)
    table.log.filter(number=1).update(chosen_by=chooser)
    ended_here(table)
    assert credit(lea).counts["requests"] == (chooser == "person")
    assert credit(lea).counts["families"] == len(credit(lea).families) == families


def test_soft_poker_counts_rounds_totals_and_chips(lea, sam, stranger):
    ended_here(showdown(poker(lea, sam, stranger)))
    names = ("rounds", "rounds_won", "rounds_survived", "totals", "chips")
    assert [[credit(one).counts[name] for name in names] for one in (lea, sam, stranger)] == [
        [1, 0, 1, 9, 18],
        [1, 1, 1, 5, 24],
        [1, 0, 0, 21, 18],
    ]


@pytest.mark.django_db(transaction=True)
def test_leaving_a_rated_game_is_last_even_for_one_who_was_ahead(ada, bob):
    hands = ["A1 A2 A3 A4 A5 B1", "A6 B2 B3 B4 B5 C1"]
    table = playing(ada, bob, hands=hands)
    Table.objects.update(rated=True)
    leave(table.id, ada)
    Result.objects.update(places=[1, 2])
    sweep()
    assert (credit(ada).place, credit(ada).won, credit(bob).won) == (2, False, True)
    assert points(ada) < 1000 < points(bob)


def test_when_everybody_left_all_are_last_and_no_rating_moves(ada, bob):
    counted(ada, bob, places=[1, 1], left=[0, 1], rated=True)
    assert list(Credit.objects.values_list("place", "won")) == [(2, False)] * 2
    assert not Rating.objects.exists()


def test_a_first_place_is_a_win_when_shared_but_not_by_all(ada, bob, cleo):
    counted(ada, bob, cleo, places=[1, 1, 3], rated=True)
    counted(ada, bob, places=[1, 1], rated=True)
    assert [one.credits.filter(won=True).count() for one in (ada, bob, cleo)] == [1, 1, 0]
    assert points(ada) == points(bob) > 1000 > points(cleo)


def test_teammates_are_each_credited(ada, bob, cleo):
    families = Family.objects.all()[:4]
    table = played([ada, bob], cleo, source=Random(1), families=families, rated=True)
    count_game(table.id)
    assert credit(ada).families == credit(bob).families != []
    assert credit(ada).counts == credit(bob).counts
    assert points(ada) == points(bob) != points(cleo)


def test_unrated_games_bots_and_shared_devices_move_no_rating(ada, bob):
    counted(ada, bob)
    counted(ada, BOT, rated=True)
    table = finished(ada, bob, rated=True)
    table.seats.filter(number=1).update(device_owner=ada)
    count_game(table.id)
    assert not Rating.objects.exists()
    assert MonthlyTotal.objects.get(person=ada, with_bots=False).games == 2


def test_someone_at_two_seats_is_credited_with_their_own(ada, bob):
    table = finished(ada, bob, ada)
    table.seats.filter(number=0).update(device_owner=ada)
    count_game(table.id)
    assert credit(ada).place == 3


def test_each_game_has_its_own_rating_and_luck_moves_it_less(ada, bob, cleo):
    counted(ada, bob, cleo, rated=True)
    counted(ada, bob, cleo, rated=True, game="soft-poker")
    assert points(ada) > points(ada, "soft-poker") > 1000


def test_a_game_counts_once_however_often_it_is_asked(ada, bob):
    table = counted(ada, bob, rated=True)
    once = everything()
    count_game(table.id)
    sweep()
    assert rebuild() == (1, 0, 1)
    assert everything() == once


@pytest.mark.django_db(transaction=True)
def test_workers_at_once_count_each_game_once(ada, bob):
    tables = [finished(ada, bob, rated=True).id for _ in range(6)]

    def work(seed):
        for table_id in Random(seed).sample(tables, len(tables)):
            count_game(table_id)
            sweep()
        connection.close()

    with ThreadPoolExecutor(3) as workers:
        list(workers.map(work, range(3)))
    assert Rating.objects.get(person=ada).games == 6
    together = everything()
    forget()
    rebuild()
    assert everything() == together


@pytest.mark.parametrize("step", ["counting.add_up", "rating.update_ratings"])
def test_the_sweep_finishes_what_a_crash_cut_short(ada, bob, step):
    table = finished(ada, bob, rated=True)
    with patch(f"games.stats.actions.{step}", side_effect=SystemExit), pytest.raises(SystemExit):
        count_game(table.id)
    sweep()
    assert MonthlyTotal.objects.get(person=ada).games == Rating.objects.get(person=ada).games == 1


def test_the_first_sweeps_count_games_from_before_there_were_stats(ada, bob, monkeypatch):
    monkeypatch.setattr(timing, "BATCH", 2)
    for years in range(5):
        finished(ada, bob, ago=timedelta(days=365 * years))
    sweep()
    assert ada.credits.count() == 5


def test_a_sweep_looks_at_recent_results_only_and_at_all_once_a_day(ada, bob):
    sweep()
    recent = finished(ada, bob, ago=timing.SWEEP_OVERLAP / 2)
    finished(ada, bob, ago=timedelta(days=30))
    sweep()
    assert credit(ada).table == recent
    Checkpoint.objects.update(full_sweep_at=timezone.now() - timing.FULL_SWEEP_EVERY)
    sweep()
    assert ada.credits.count() == 2


def test_an_idle_sweep_writes_nothing(ada, bob, django_assert_num_queries):
    counted(ada, bob, rated=True)
    sweep()
    with django_assert_num_queries(3) as queries:
        sweep()
    assert all(query["sql"].startswith("SELECT") for query in queries.captured_queries)


@pytest.mark.parametrize("line", [{"type": "take", "seat": 2}, {"type": "dance"}, "nonsense"])
def test_a_log_that_does_not_replay_counts_by_its_result_alone(ada, bob, cleo, line, caplog):
    broken, whole = (played(ada, bob, cleo, source=Random(seed)) for seed in (1, 2))
    Move.objects.filter(table=broken, number=1).update(entry=line)
    sweep()
    assert ada.credits.get(table=broken).counts == {}
    assert ada.credits.get(table=whole).counts["games"] == 1
    assert broken.id in caplog.text


def test_a_corrected_result_is_counted_again_with_every_rating_after_it(ada, bob, cleo):
    first = counted(ada, bob, rated=True)
    counted(bob, cleo, rated=True)
    before = points(cleo)
    Result.objects.filter(table=first).update(official_places=[2, 1])
    count_game(first.id)
    assert MonthlyTotal.objects.get(person=ada).wins == 0
    assert points(ada) < 1000
    assert points(cleo) > before


def test_an_erased_account_leaves_the_others_ratings_as_they_were(ada, bob, cleo):
    counted(ada, bob, rated=True)
    counted(cleo, ada, rated=True)
    before = everything()
    User.objects.filter(pk=ada.pk).update(is_erased=True, is_active=False)
    forget()
    rebuild()
    assert everything() == before


def test_a_seat_whose_account_is_gone_is_rated_as_a_newcomer(ada, bob, cleo):
    counted(ada, None, rated=True)
    counted(bob, cleo, rated=True)
    assert points(ada) == points(bob)
    assert not credit(ada).with_bots


def test_a_guest_who_registers_keeps_their_stats(lea, sam):
    counted(lea, sam)
    lea.username = "lea"
    [summary] = summaries_of(User.objects.filter(username=register(lea, "pw").username))[lea.pk]
    assert summary.wins == 1


def test_rebuilding_mends_whatever_was_damaged(ada, bob, cleo):
    for seated in ((ada, bob), (bob, cleo), (cleo, ada)):
        counted(*seated, rated=True)
    right = everything()
    ada.credits.update(mu=99)
    bob.credits.update(place=6)
    MonthlyTotal.objects.update(wins=7)
    cleo.ratings.all().delete()
    assert rebuild().corrected == 2
    assert everything() == right


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_live_figures_are_those_of_a_rebuild_whatever_the_order(decks, seed, monkeypatch):
    monkeypatch.setattr(timing, "BATCH", 3)
    source, start = Random(seed), timezone.now()
    people, families = [account(f"p{n}") for n in range(7)], list(Family.objects.all()[:4])
    tables = []
    for _ in range(20):
        one, mate, *others = source.sample(people, source.choice([4, 5]))
        seated = [source.choice([one, [one, mate]]), *others]
        seated[-1] = source.choice([seated[-1]] * 6 + [BOT, None])
        # Few enough moments that some games end at the very same one.
        when = {"at": start, "ago": timedelta(days=9 * source.randrange(8))}
        details = {"families": source.choice([None, families]), "rated": source.random() < 0.8}
        tables.append(played(*seated, source=source, **details, **when))

    for table in source.choices(tables, k=30):  # some twice, and some never
        if source.random() < 0.2:
            places = [source.randint(1, 3) for _ in range(table.players)]
            Result.objects.filter(table=table).update(official_places=places)
        count_games([table.id])
        for _ in range(source.randrange(3)):
            rate_next_games()
    while CountedGame.objects.count() < len(tables) or Checkpoint.objects.get().rate_from:
        sweep()
    live = everything()
    assert not Credit.objects.filter(rated=True, mu=None).exists()

    assert rebuild().corrected == 0
    assert everything() == live
    forget()
    monkeypatch.setattr(timing, "BATCH", 100)
    assert rebuild().corrected == len(tables)
    assert everything() == live


def test_summaries_keep_games_and_bots_apart_in_four_queries(
    ada, bob, cleo, django_assert_num_queries
):
    counted(ada, bob, rated=True)
    last = counted(bob, ada)
    counted(BOT, ada)
    count_game(played(ada, bob, BOT, source=Random(1)).id)
    with django_assert_num_queries(4):
        summaries = summaries_of(User.objects.all())
    people, bots, cards = summaries[ada.pk]
    assert (people.game, people.games, people.wins, people.mean_place) == ("socartes", 2, 1, 1.5)
    assert (people.rating, people.provisional) == (points(ada), True)
    assert people.last_played == last.result.finished_at
    assert people.figures[0] == ("Requests that hit", None, "–")
    assert (bots.with_bots, bots.games, bots.rating, bots.provisional) == (True, 1, None, False)
    assert cards.figures[-1].number == Result.objects.get(table__game="soft-poker").scores[0]
    assert summaries[cleo.pk] == []


def test_my_data_is_json_and_only_mine(ada, bob):
    table = counted(ada, bob, rated=True)
    data = json.loads(json.dumps(data_of(bob)))
    assert [(game["table"], game["place"]) for game in data["games"]] == [(table.id, 2)]
    assert [rating["points"] for rating in data["ratings"]] == [points(bob)]
    assert [month["games"] for month in data["months"]] == [1]
