"""An unrated game in which someone never sat is not theirs."""

from importlib import import_module
from unittest.mock import patch

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.stats.actions.upkeep import rebuild, sweep
from games.stats.summaries import summaries_of
from games.tables.actions import attendance, managing
from games.tables.models import Table
from tests.stats.results import account, everything
from tests.tables.helpers import finish, playing, poker, run_out


def left_after_game_one(person, *others, **options):
    first = table = finish(playing(person, *others, match_length=3, **options))
    attendance.leave(first.id, person)
    for _ in range(2):
        table = finish(run_out(table).latest())
    return first


def test_the_rest_of_a_match_is_not_credited_to_whoever_left_it(lea, sam):
    first = left_after_game_one(lea, sam)
    rebuild()
    assert ([credit.table for credit in lea.credits.all()], sam.credits.count()) == ([first], 3)


def test_a_rated_match_still_counts_against_whoever_left_it(decks):
    ana, bob = account("Ana"), account("Bob")
    left_after_game_one(ana, bob, rated=True)
    rebuild()
    assert [credit.place for credit in ana.credits.order_by("finished_at")][1:] == [2, 2]


def test_a_tournament_game_is_not_credited_to_someone_who_never_came(lea, sam):
    model = playing(lea, sam)
    table = Table(game="socartes", options=model.options, choices=model.choices, deck=model.deck)
    table.managed_by = "tournament:x"
    managing.call_to_table(table, [[lea], [sam]])
    attendance.visit(table.id, lea)
    managing.stop(table.id)
    rebuild()
    assert (lea.credits.count(), sam.credits.count()) == (1, 0)


def test_a_stand_ins_chips_are_not_its_players(lea, sam, stranger):
    chips = 20
    while chips == 20:  # one stand-in in twenty ends with what it began with, which shows nothing
        table = poker(lea, sam, stranger)
        attendance.leave(table.id, lea)
        chips = finish(table).result.scores[0]
    rebuild()
    assert lea.credits.get(table=table).counts["chips"] == 20


def test_stats_that_were_stored_before_are_corrected_by_the_upgrade(transactional_db, lea, sam):
    left_after_game_one(lea, sam)
    with patch("games.stats.actions.counting._sat", return_value=True):
        rebuild()
        sweep()
    assert lea.credits.count() == 3
    apps = MigrationLoader(connection).project_state(("stats", "0003_games_never_sat_in")).apps
    import_module("games.stats.migrations.0003_games_never_sat_in").count_again(apps, None)
    sweep()
    [summary] = summaries_of(type(lea).objects.all())[lea.pk]
    swept = everything()
    assert (summary.games, rebuild().corrected, everything()) == (1, 0, swept)
