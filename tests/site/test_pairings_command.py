import io
import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from games.tournaments.pairing import Sizes, mixed_schedule
from tests.live.site import TABLEE, Site


def flags_for(players, size, rounds):
    return [f"--players={players}", f"--table-size={size}", f"--rounds={rounds}"]


def pairings(players, size, rounds, *flags):
    out = io.StringIO()
    call_command("pairings", *flags_for(players, size, rounds), *flags, stdout=out)
    return json.loads(out.getvalue()) if "--json" in flags else out.getvalue().splitlines()


def test_another_process_prints_the_same_schedule_from_an_empty_folder(tmp_path):
    command = [*TABLEE, "pairings", *flags_for(22, 4, 6), "--json"]
    done = subprocess.run(command, env=Site(tmp_path).environment, capture_output=True, check=True)
    schedule = mixed_schedule(22, Sizes(4, 2, 4), 6)
    assert json.loads(done.stdout) == [[*map(list, played.tables)] for played in schedule]


@pytest.mark.parametrize(
    ("players", "size", "flags", "shape"),
    [
        (5, 4, [], [3, 2]),
        (5, 4, ["--game=soft-poker"], [4]),
        (7, 3, ["--game=soft-poker"], [4, 3]),
        (7, 3, ["--game=socartes"], [3, 2, 2]),
        (3, 2, [], [2]),
    ],
)
def test_tables_keep_to_the_limits_of_the_game(players, size, flags, shape):
    (tables,) = pairings(players, size, 1, "--json", *flags)
    assert [len(table) for table in tables] == shape


def test_the_listing_names_who_sits_out():
    assert pairings(3, 2, 1) == [
        "Round 1:",
        "  Table 1: 1, 2",
        "  Player 0 sits out.",
        "",
        "Nobody meets twice.",
    ]


def test_the_listing_counts_the_pairs_that_meet_again():
    assert pairings(2, 2, 3)[-1] == "1 pair meets again."
    assert pairings(4, 4, 2)[-1] == "6 pairs meet again."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, 4, 3), "--players must be from 2 to 1000."),
        ((1001, 4, 3), "--players must be from 2 to 1000."),
        ((2, 4, 3, "--game=soft-poker"), "--players must be from 3 to 1000."),
        ((8, 1, 3), "--table-size must be from 2 to 12."),
        ((8, 5, 3, "--game=soft-poker"), "--table-size must be from 3 to 4."),
        ((8, 4, 0), "--rounds must be from 1 to 200."),
        ((8, 4, 201), "--rounds must be from 1 to 200."),
        ((1000, 4, 21), "With 1000 players, the limit is 20 rounds."),
        (("many", 4, 3), "invalid int value"),
        ((8, 4, 3, "--game=chess"), "invalid choice"),
    ],
)
def test_bad_input_gets_one_message(arguments, message):
    with pytest.raises(CommandError, match=message):
        pairings(*arguments)
