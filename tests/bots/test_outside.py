import psutil
import pytest

from games.bots.arena import BotError, Entrant, play_deals
from games.bots.outside import outside_entrant
from games.bots.program import Program
from tests.bots.engines import engine, running
from tests.live.site import eventually

NORMAL = Entrant.of_level("soft-poker", "normal")


@pytest.fixture(autouse=True)
def nothing_is_left_running(tmp_path):
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before
    eventually(lambda: not running(tmp_path), seconds=10)


def run(command, timeout=30):
    with outside_entrant("soft-poker", command, timeout) as entrant:
        return list(play_deals("soft-poker", [entrant, NORMAL, NORMAL], {}, 0, 2))


def fault(command, timeout=30):
    with pytest.raises(BotError) as refusal:
        run(command, timeout)
    assert f"“exec:{command}”" in str(refusal.value)
    return str(refusal.value)


def test_one_process_plays_every_game_and_may_finish_its_work(tmp_path):
    code = "for turn in turns: answer(turn)\ntime.sleep(0.05); open(__file__ + '.done', 'w')"
    run(engine(tmp_path, code))
    assert len(next(tmp_path.glob("*.pids")).read_text().split()) == 1
    assert list(tmp_path.glob("*.done"))


def test_an_engine_may_write_much_on_standard_error(tmp_path, capfd):
    run(engine(tmp_path, "for turn in turns: sys.stderr.write('x' * 100_000); answer(turn)"))
    assert capfd.readouterr().err == ""


def test_an_engine_that_stays_after_the_run_is_ended_with_its_helper(tmp_path, monkeypatch):
    monkeypatch.setattr("games.bots.program.GRACE", 0.05)
    run(engine(tmp_path, "helper()\nfor turn in turns: answer(turn)\ntime.sleep(60)"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("./no-such-engine", "cannot be started"),
        ('"./unclosed quote', "cannot be started"),
        (".", "cannot be started"),
        (" ", "must be followed by a command"),
    ],
)
def test_an_engine_that_cannot_start_is_named(command, cause):
    assert cause in fault(command)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "stopped with status 0."),
        ("answer(next(turns)); 1 / 0", "status 1, saying: ZeroDivisionError: division by zero"),
        ("helper(); answer(next(turns)); next(turns); os._exit(3)", "stopped with status 3."),
        ("for turn in turns: print('hello', flush=True)", 'not a move: "hello"'),
        ("for turn in turns: os.write(1, b'\\xff\\x1b\\n')", 'not a move: "\\ufffd\\u001b"'),
        ("for turn in turns: print('[' * 50_000, flush=True)", "not a move"),
        ("for turn in turns: answer({'legal': [{'type': 'stake', 'chips': True}]})", "not a move"),
        (
            "for turn in turns: answer({'legal': [{'type': 'stake', 'chips': 9}]})",
            'illegal move: {"type": "stake", "chips": 9}',
        ),
        ("next(turns)\nwhile True: sys.stdout.write('x' * 9999)", "a line of over 65 kB"),
    ],
)
def test_an_engine_that_crashes_or_answers_amiss_is_named(tmp_path, code, cause):
    assert cause in fault(engine(tmp_path, code))


def test_an_engine_that_floods_with_moves_is_named(tmp_path):
    message = fault(engine(tmp_path, 'while True: print(\'{"type": "take"}\')'))
    assert "answers no turn" in message or "illegal move" in message


@pytest.mark.parametrize(
    "code",
    ["time.sleep(60)", "for turn in turns: sys.stdout.write('{'); sys.stdout.flush()"],
)
def test_an_engine_that_hangs_is_named(tmp_path, code):
    assert "did not answer within 0.3 s" in fault(engine(tmp_path, code), timeout=0.3)


def test_an_engine_that_closes_its_output_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("games.bots.program.GRACE", 0.05)
    assert "closed its output" in fault(engine(tmp_path, "os.close(1); time.sleep(60)"))


def test_a_program_that_never_reads_cannot_block_its_sender(tmp_path):
    program = Program(engine(tmp_path, "time.sleep(60)"))
    program.send("x" * 1_000_000)  # more than a pipe holds
    with pytest.raises(TimeoutError):
        program.receive(0.1)
    assert program.close(patiently=False) is None
