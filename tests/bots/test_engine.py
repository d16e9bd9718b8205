import io
import json

import pytest

from games.bots.bot import RandomBot
from games.bots.engine import MAX_LINE_BYTES, LineError, answers
from games.registry import GAMES, GameSpec
from games.soft_poker.rules import SoftPoker, Stake, Take, Wait

START = {"type": "start", "game": "soft-poker", "seat": 0, "players": 3, "options": {}}
CHOICE = [{"type": "take"}, {"type": "wait"}]
STAKES = {"type": "turn", "events": [], "legal": [Stake(n).to_json() for n in range(1, 6)]}


def turn(*events, legal=CHOICE):
    return {"type": "turn", "events": list(events), "legal": legal}


def opening(hand, turned):
    return turn(
        {"type": "round", "number": 1, "seats": [0, 1, 2], "table": 5, "final": None},
        {"type": "dealt", "seat": 0, "card": hand},
        {"type": "turned", "card": turned},
    )


def moves(level, *messages):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages]
    return list(answers(level, io.BytesIO(b"\n".join(lines))))


def test_it_remembers_from_turn_to_turn_and_answers_turns_only():
    later = turn({"type": "turned", "card": "4H"})
    assert moves("normal", START, opening("9H", "QC"), later) == [Wait(), Take()]


def test_a_new_start_begins_a_new_game_of_any_kind():
    other = START | {"game": "socartes"}
    assert moves("normal", other, START, opening("9H", "4H"), other) == [Take()]


def test_a_seed_repeats_its_moves():
    one, again, other = (moves("random", START | {"seed": n}, *[STAKES] * 20) for n in (1, 1, 2))
    assert one == again != other


def test_a_bom_blank_lines_and_unknown_fields_do_no_harm():
    start = b"\xef\xbb\xbf" + json.dumps(START | {"clock": 3}).encode() + b"\r"
    assert moves("normal", start, b"\r", opening("9H", "4H")) == [Take()]


def test_a_level_that_one_game_lacks_is_refused_at_its_start(monkeypatch):
    monkeypatch.setitem(GAMES, "soft-poker", GameSpec(SoftPoker, {"random": RandomBot}))
    with pytest.raises(LineError, match=r'Unknown level: "normal"\. Choose from: random'):
        moves("normal", START)


BAD = {
    'not a JSON object: "hello"': [b"hello"],
    "not a JSON object": [START, b"\xff\xfe\x00"],
    'not a JSON object: "[[[': [b"[" * 100_000],
    'not a JSON object: "[1]"': [[1]],
    "at most 1 MB": [b"x" * (MAX_LINE_BYTES + 1)],
    '"type" must be a string': [{}],
    '"start" or "turn", not "quit"': [{"type": "quit"}],
    'A "start" must come before': [turn()],
    'Unknown game: "chess"': [START | {"game": "chess"}],
    '"seat" must be a whole number': [START | {"seat": "0"}],
    "no seat 3": [START | {"seat": 3}],
    "3 to 4 players, not 9": [START | {"players": 9}],
    '"options" must be a JSON object': [START | {"options": []}],
    '"down" or "up"': [START | {"options": {"final_card": 1}}],
    "3 to 6 cards, not 7": [START | {"game": "socartes", "options": {"family_size": 7}}],
    '"seed" must be a whole number': [START | {"seed": []}],
    '"events" must be a list': [START, {"type": "turn", "legal": CHOICE}],
    '"legal" must be a list of JSON objects': [START, turn(legal=["take"])],
    '"legal" holds no move': [START, turn(legal=[])],
    'no entry of type "ask"': [START, turn(legal=[{"type": "ask"}])],
    "Event 0 does not fit this game (KeyError('card'))": [START, turn({"type": "turned"})],
    "does not fit the events so far": [START, turn()],
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_line_is_refused_by_its_number_and_cause(cause):
    with pytest.raises(LineError) as refusal:
        moves("normal", *BAD[cause])
    assert cause in str(refusal.value)
    assert refusal.value.line == len(BAD[cause])
