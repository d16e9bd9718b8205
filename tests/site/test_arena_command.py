import io
import json
import re
import subprocess
import sys
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from games.bots.arena import Entrant, play_deals
from games.bots.tally import tally
from games.registry import GAMES
from tests.bots.engines import command_line, engine, running
from tests.live.site import TABLEE, Site, eventually
from tests.releases.stored import programs_of

MANUALS = programs_of("engines.md")  # in each, an engine and then a run of the arena
POKER = ["--game=soft-poker", "--bots=normal,random,random", "--games=6"]


def arena(*flags):
    out = io.StringIO()
    call_command("arena", *POKER, *flags, stdout=out)
    return json.loads(out.getvalue()) if "--json" in flags else out.getvalue().splitlines()


def untimed(report):
    return report | {"bots": [bot | {"mean_ms": 0, "worst_ms": 0} for bot in report["bots"]]}


def test_a_run_reports_its_seed_which_repeats_it():
    first = arena("--json")
    assert untimed(arena("--json", f"--seed={first['seed']}")) == untimed(first)
    assert arena("--json")["seed"] != first["seed"]


def test_games_are_rounded_up_to_whole_deals_and_options_are_filled_in():
    report = arena("--json", "--game=socartes", "--bots=normal, normal", "--games=3")
    assert (report["games"], report["deals"]) == (4, 2)
    assert report["options"] == {"families": 7, "jokers": 0, "companions": [], "family_size": 6}
    assert [*report["bots"][0]] == ["name", "share", "interval", "moves", "mean_ms", "worst_ms"]


SOCARTES = ["--game=socartes", "--bots=expert,normal,easy", "--seed=1", "--json"]


def test_the_family_size_is_a_flag_or_an_option():
    report = arena(*SOCARTES, "--family-size=3")
    assert report["options"]["family_size"] == 3
    assert untimed(report) == untimed(arena(*SOCARTES, '--options={"family_size": 3}'))
    assert report["moves_per_game"] < arena(*SOCARTES)["moves_per_game"] / 2


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--family-size=7"], "A family has 3 to 6 cards, not 7"),
        (["--family-size=0"], "A family has 3 to 6 cards, not 0"),
        (['--options={"family_size": "4"}'], '"family_size" must be a whole number'),
        (["--family-size=4", '--options={"family_size": 5}'], "give different sizes"),
        (["--family-size=4", "--game=soft-poker"], 'Unknown option: "family_size"'),
    ],
)
def test_a_bad_family_size_is_named(flags, message):
    with pytest.raises(CommandError, match=message):
        arena(*SOCARTES, *flags)


def test_the_listing_is_in_english_or_french():
    _, normal, *_, total = arena("--seed=1")
    assert re.fullmatch(r"normal +[\d.]+% +[\d.]+% – [\d.]+% +[\d.]+ +[\d.]+", normal)
    assert re.fullmatch(r"Games: 6\. Deals: 2\. Moves a game: \d+\.\d\. Seed: 1\.", total)
    with translation.override("fr"):
        heading, normal, *_ = arena("--seed=1")
    assert "Part des victoires" in heading
    assert re.match(r"normal +\d+,\d\xa0%", normal)


def test_the_progress_bar_is_on_standard_error_and_can_be_silenced(capsys):
    arena("--json")
    assert "0/6" in capsys.readouterr().err
    arena("--json", "--verbosity=0")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--game=chess", "invalid choice"),
        ("--bots=normal,random", "3 to 4 players, not 2"),
        ("--bots=normal,random,wizard", 'Unknown level: "wizard". Choose from: .*normal'),
        ("--bots=normal,,random", 'Unknown level: ""'),
        ("--bots=normal,random,exec:./nothing", "“exec:./nothing” cannot be started"),
        ("--games=0", "--games must be from 1 to"),
        ("--seed=x", "invalid int value"),
        ("--timeout=0", "--timeout must be above 0"),
        ("--timeout=nan", "--timeout must be above 0"),
        ("--options={up}", "--options must be a JSON object, such as"),
        ("--options=[]", "--options must be a JSON object"),
        ('--options={"final": "up"}', 'Unknown option: "final". Choose from: final_card'),
        ('--options={"final_card": 1}', 'must be "down" or "up"'),
    ],
)
def test_bad_input_gets_one_message(flag, message):
    with pytest.raises(CommandError, match=message):
        arena(flag)


@pytest.mark.parametrize("release", MANUALS)
def test_the_engine_of_the_manual_plays_and_repeats_its_games(release, tmp_path):
    (tmp_path / "mine.py").write_text(MANUALS[release][0])
    bots = f"--bots=normal,normal,exec:{command_line(sys.executable, tmp_path / 'mine.py')}"
    first, second = (arena(bots, "--json", "--seed=1", "--games=30") for _ in range(2))
    assert untimed(first) == untimed(second)


@pytest.mark.parametrize("release", MANUALS)
def test_the_python_of_the_manual_runs(release, capsys):
    exec(MANUALS[release][1], {})
    assert capsys.readouterr().out


@pytest.mark.slow
def test_tablee_engine_plays_as_its_level_does_and_neither_command_makes_a_database(tmp_path):
    bots = f"--bots=exec:{command_line(*TABLEE, 'engine', 'normal')},normal"
    options = {"jokers": 2, "family_size": 4}
    flags = [
        "--game=socartes",
        bots,
        f"--options={json.dumps(options)}",
        "--games=4",
        "--timeout=60",
    ]
    command = [*TABLEE, "arena", *flags, "--seed=1", "--json"]
    done = subprocess.run(command, env=Site(tmp_path).environment, capture_output=True, check=True)

    def as_an_engine(seat, players, options, source):
        seeded = Random(source.getrandbits(31))
        return GAMES["socartes"].bots["normal"](seat, players, options, seeded)

    entrants = [Entrant("inside", as_an_engine), Entrant.of_level("socartes", "normal")]
    inside = tally(entrants, play_deals("socartes", entrants, options, 1, 2))
    outside = [(bot["share"], bot["moves"]) for bot in json.loads(done.stdout)["bots"]]
    assert outside == [(score.share, score.moves) for score in inside.bots]
    assert not list(tmp_path.rglob("*.sqlite3*"))


def test_tablee_engine_names_a_bad_line_in_french(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\nbonjour\n")))
    with translation.override("fr"), pytest.raises(CommandError, match=r"Ligne 2 .*objet JSON"):
        call_command("engine", "normal")


def test_tablee_engine_refuses_an_unknown_level():
    with pytest.raises(CommandError, match=r"invalid choice.*normal"):
        call_command("engine", "wizard")


def against(folder, code):
    bots = f"--bots=normal,normal,exec:{engine(folder, code)}"
    command = [*TABLEE, "arena", *POKER, bots, "--timeout=60"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, env=Site(folder).environment, **pipes)


def test_a_crash_ends_the_run_with_a_message_and_no_traceback(tmp_path):
    process = against(tmp_path, "raise ValueError('oops')")
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert re.search(r"my engine, v2\.py.*stopped with status 1, saying: ValueError: oops", err)
    assert "Traceback" not in err


def test_an_arena_that_is_terminated_ends_its_engines(tmp_path):
    process = against(tmp_path, "next(turns); helper(); time.sleep(60)")
    eventually(lambda: len(running(tmp_path)) == 2)
    process.terminate()
    assert "Traceback" not in process.communicate()[1]
    eventually(lambda: not running(tmp_path), seconds=10)
