"""The checks can fail: each is shown a site that was damaged on purpose."""

import shutil

import pytest

from tests.live.faults import checks
from tests.live.faults.notes import Notes
from tests.live.faults.trial import playing
from tests.live.site import Site, eventually


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    site, notes = Site(tmp_path_factory.mktemp("played")), Notes()
    with site.migrated().serving():
        with playing(site, notes, 1):
            pass
        eventually(lambda: not checks.stats_are_due(site))
    return site, notes


@pytest.fixture
def site(played, tmp_path):
    shutil.copytree(played[0].folder / "data", tmp_path / "data")
    return Site(tmp_path)


@pytest.fixture
def notes(played):
    copy = Notes()
    copy.sent, copy.receipts = list(played[1].sent), list(played[1].receipts)
    return copy


def test_a_move_that_is_gone_is_lost_and_its_log_does_not_replay(site, notes):
    assert checks.lost(site, notes) == checks.unreplayable(site) == []
    move = notes.receipts[-1].move
    site.sql("DELETE FROM tables_move WHERE table_id = ? AND number = ?", move.table, move.version)
    assert checks.lost(site, notes) == [move]
    assert checks.unreplayable(site) == [move.table]


def test_a_move_that_is_logged_again_is_doubled_and_breaks_the_rules(site, notes):
    assert checks.doubled(site, notes) == []
    move = notes.receipts[-1].move
    site.sql(
        """INSERT INTO tables_move (table_id, number, entry, chosen_by, played_at)
        SELECT table_id, version, entry, chosen_by, played_at FROM tables_move
        JOIN tables_table t ON t.id = table_id WHERE table_id = ? AND number = ?""",
        *(move.table, move.version),
    )
    site.sql("UPDATE tables_table SET version = version + 1 WHERE id = ?", move.table)
    assert checks.doubled(site, notes) == [(move.table, len(site.log(move.table)) - 1)]
    assert checks.unreplayable(site) == [move.table]


def test_a_move_that_is_acknowledged_twice_is_doubled(site, notes):
    notes.receipts.append(receipt := notes.receipts[0])
    assert checks.doubled(site, notes) == [(receipt.move.table, receipt.move.version)]


def test_a_game_left_in_play_is_unfinished_and_a_false_result_does_not_replay(site, notes):
    assert checks.unfinished(site) == []
    table_id = notes.sent[0].table
    site.sql("UPDATE tables_table SET status = 'playing' WHERE id = ?", table_id)
    site.sql("UPDATE tables_result SET scores = '[9, 9]' WHERE table_id = ?", table_id)
    assert checks.unfinished(site) == [(table_id, "playing")]
    assert checks.unreplayable(site) == [table_id]


def test_a_rating_that_has_drifted_differs_from_its_rebuild_and_nothing_else_does(site):
    site.sql("UPDATE stats_rating SET points = points + 1")
    assert {row[0] for row in checks.drifted(site)} == {"stats_rating"}
