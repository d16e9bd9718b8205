import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games import records
from games.records import files as record_files
from tests.rules.dealing import poker_pack

CONFORMANCE = Path(__file__).parent.parent / "conformance"
CASES = [
    pytest.param(json.loads(line), id=f"{path.stem}-{number}")
    for path in sorted(CONFORMANCE.glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]
CARDS = [f"{family}{rank}" for rank in range(1, 7) for family in "ABCD"]
RECORD = {
    "format": 1,
    "game": "socartes",
    "players": 2,
    "options": {"families": 4},
    "log": [
        {"type": "shuffle", "cards": CARDS},
        {"seat": 0, "type": "ask", "target": 1, "card": "A4"},
    ],
}
LINE = json.dumps(RECORD)
POKER_LOG = [
    {"type": "shuffle", "cards": poker_pack("3C 4H JS 8D 2S", "TS", "7D KS 5C")},
    *({"seat": seat, "type": "take"} for seat in range(3)),
    *({"seat": seat, "type": "stake", "chips": seat + 1} for seat in range(3)),
]
POKER = {"game": "soft-poker", "players": 3, "options": {}, "log": POKER_LOG}


@pytest.fixture
def replay(tmp_path):
    def run(content, *flags):
        path, out, err, status = tmp_path / "games.jsonl", io.StringIO(), io.StringIO(), 0
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            call_command("replay", str(path), *flags, stdout=out, stderr=err)
        except SystemExit as stop:
            status = stop.code
        lines = out.getvalue().splitlines()
        return status, [*map(json.loads, lines)] if "--json" in flags else lines, err.getvalue()

    return run


def test_all_the_conformance_records_are_found():
    assert len(CASES) == 136


@pytest.mark.parametrize("record", CASES)
def test_a_conformance_record_gives_its_expected_answer(replay, record):
    status, [answer], _ = replay(json.dumps(record), "--seat", "1", "--json")
    expected = record["expected"]
    if "error" in expected:
        assert (status, answer["error"]["entry"]) == (1, expected["error"]["entry"])
        assert answer["error"]["message"]
        return
    for found in (answer, expected):
        found["legal"].sort(key=lambda move: json.dumps(move, sort_keys=True))
    assert (status, {field: answer[field] for field in expected}) == (0, expected)
    assert replay(json.dumps(record))[0] == 0  # and it can be told in sentences


def test_with_no_seat_the_events_are_a_spectators(replay):
    events = replay(LINE, "--json")[1][0]["events"]
    assert [event.get("cards", event.get("card")) for event in events] == [None, None, "A4", "A4"]


def test_without_json_the_game_is_told_in_sentences(replay):
    assert replay(LINE, "--seat", "0")[1][1:5] == [
        "Seat 0 is dealt A1, B1, C1, D1, A2, B2.",
        "Seat 1 is dealt six cards.",
        "Seat 0: “Seat 1, from the A family, I would like A4.” Seat 1: “Go fish!” "
        "Lucky draw! Seat 0 draws A4, and plays again.",
        "Seat 0 is to move.",
    ]


def test_the_deal_is_told_at_the_records_size(replay):
    options = {"families": 4, "family_size": 3}
    pack = [f"{family}{rank}" for rank in "123" for family in "ABCD"]
    record = RECORD | {"options": options, "log": [RECORD["log"][0] | {"cards": pack}]}
    assert replay(json.dumps(record))[1][1] == "Seat 0 is dealt three cards."


def test_soft_poker_is_told_with_its_sums(replay):
    lines = replay(json.dumps(RECORD | POKER), "--seat", "0")[1]
    assert lines[1:7] == [
        "Round 1.",
        "Seat 0 is dealt the 7 of diamonds.",
        "Seat 1 is dealt a card.",
        "Seat 2 is dealt a card.",
        "On the table: the 3 of clubs.",
        "Seat 0 takes the 3 of clubs.",
    ]
    assert lines[13] == (
        "Seat 0 shows the 7 of diamonds, with the 3 of clubs: "
        "7 + 3, + 4 for clubs, + 2 for the final card = 16."
    )
    assert lines[16] == "Seat 2 has the lowest total, and wins 3 chips."


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ('{"format": 1, ', "Line 2 is not valid JSON: it is cut short."),
        ("{", "Line 2 is not valid JSON: it is cut short."),
        ('"text', "Line 2 is not valid JSON: it is cut short."),
        ('{"format": one}', "Line 2 is not valid JSON, at column 12."),
        ("[" * 100_000, "Line 2 has JSON nested too deep, or an endless number."),
    ],
    ids=["object", "brace", "string", "word", "deep"],
)
def test_the_records_around_a_broken_one_are_still_played(replay, broken, message):
    status, answers, _ = replay(f"{LINE}\n{broken}\n{LINE}\n", "--json")
    assert status == 1
    assert answers[1] == {"error": {"entry": None, "message": message}}
    assert answers[0] == answers[2] == replay(LINE, "--json")[1][0]


def test_zeros_after_a_record_cost_only_their_own_line(replay):
    played, broken = replay(f"{LINE}\n" + "\0" * 4096, "--json")[1]
    assert [played] == replay(LINE, "--json")[1]
    assert broken["error"]["message"] == "Line 2 is not valid JSON, at column 1."


def test_each_broken_line_gets_its_own_answer(replay):
    answers = replay("one\ntwo\n[]\n", "--json")[1]
    assert [answer["error"]["message"] for answer in answers] == [
        "Line 1 is not valid JSON, at column 1.",
        "Line 2 is not valid JSON, at column 1.",
        "A record must be a JSON object.",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        f"\ufeff{LINE}\r\n\r\n{LINE}\r\n",
        f"\ufeff{LINE}\n\ufeff{LINE}",
        f"  {LINE}  \r  {LINE}",
        f"{LINE}\n{LINE}\n".encode("utf-16"),
        json.dumps(RECORD, indent=2) + "\n" + json.dumps(RECORD, indent=0),
        (json.dumps(RECORD | {"note": "é"}, ensure_ascii=False) + "\n" + LINE).encode("cp1252"),
        LINE.replace(' "log"', '\n "log"') + f"\n{LINE}",
        json.dumps([RECORD, RECORD], indent=1),
        f"{LINE}\n{LINE}\n".encode("utf-16-be"),
    ],
    ids=["windows", "joined", "spaces", "utf-16", "pretty", "cp1252", "wrapped", "array", "no BOM"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(replay, saved):
    assert replay(saved, "--json") == replay(f"{LINE}\n{LINE}\n", "--json")


@pytest.mark.parametrize(
    ("change", "entry", "message"),
    [
        ({"format": 2}, None, "Unknown record format: 2."),
        ({"game": "chess"}, None, 'Unknown game: "chess".'),
        ({"players": True}, None, '"players" must be a whole number.'),
        ({"players": 10**99}, None, '"players" is far too large.'),
        ({"options": []}, None, '"options" must be a JSON object.'),
        ({"log": None}, None, '"log" must be a list.'),
        ({"log": [7]}, 0, "An entry must be a JSON object."),
        ({"log": [{"type": "shuffle", "cards": CARDS[1:]}]}, 0, 'The shuffle lacks a card: "A1".'),
        ({"log": [RECORD["log"][1]]}, 0, "The game is waiting for an outcome of chance."),
        ({"log": [RECORD["log"][0], {"type": "pass"}]}, 1, '"seat" must be a whole number.'),
        ({"options": {"families": 11}}, None, "A game has 4 to 10 families, not 11."),
        (POKER | {"players": 5}, None, "This game takes 3 to 4 players, not 5."),
        (
            POKER | {"options": {"final_card": ["up"]}},
            None,
            '"final_card" must be "down" or "up", not ["up"].',
        ),
        (POKER | {"log": RECORD["log"]}, 0, 'The shuffle has one card too many: "A1".'),
        (POKER | {"log": [POKER_LOG[0], POKER_LOG[2]]}, 1, "Seat 0 is to move."),
        (
            POKER | {"log": [POKER_LOG[0], RECORD["log"][1]]},
            1,
            'This game has no entry of type "ask".',
        ),
        (
            POKER | {"log": [*POKER_LOG[:4], POKER_LOG[4] | {"chips": "3"}]},
            4,
            '"chips" must be a whole number.',
        ),
        ({"log": [7] * (records.MAX_LOG_ENTRIES + 1)}, None, "A log holds at most 100000 entries."),
    ],
)
def test_a_fault_is_named_and_placed(replay, change, entry, message):
    answer = replay(json.dumps(RECORD | change), "--json")
    assert answer[:2] == (1, [{"error": {"entry": entry, "message": message}}])


def test_a_seat_that_is_not_in_the_game_is_refused(replay):
    assert replay(LINE, "--seat", "2") == (1, [], "Record 1: This game has no seat 2.\n")


def test_a_missing_or_empty_file_gets_a_message(replay, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("replay", str(tmp_path / "nowhere"))
    with pytest.raises(CommandError, match="holds no record"):
        replay("\n")


@pytest.mark.parametrize("name", ["socartes", "soft-poker"])
def test_a_move_after_the_end_is_refused(replay, name):
    whole = (case.values[0] for case in CASES)
    record = next(r for r in whole if r["game"] == name and r["expected"].get("result"))
    longer = record | {"log": [*record["log"], record["log"][-1]]}
    error = {"entry": len(record["log"]), "message": "The game is over."}
    assert replay(json.dumps(longer), "--json")[:2] == (1, [{"error": error}])


def test_a_file_past_a_limit_is_refused_before_any_record_is_played(replay, tmp_path):
    with pytest.raises(CommandError, match="limit of 2000000 lines"):
        replay(LINE + "\n" * (record_files.MAX_FILE_LINES + 1))
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(record_files.MAX_FILE_BYTES + 1)
    with pytest.raises(CommandError, match="limit of 100 MB"):
        call_command("replay", huge.name)


def test_a_record_past_the_limit_is_refused_and_the_next_is_played(replay):
    huge = json.dumps(RECORD | {"note": "x" * record_files.MAX_RECORD_BYTES})
    first, second = replay(f"{huge}\n{LINE}", "--json")[1]
    assert first["error"]["message"] == "What starts at line 1 is over the limit of 20 MB."
    assert second["to_move"] == 0


def test_an_option_nested_to_any_depth_gets_an_error_line(replay):
    line = json.dumps(RECORD | POKER | {"options": {"final_card": "?"}})
    lines = [line.replace('"?"', "[" * depth + "]" * depth) for depth in range(800, 1100)]
    answers = replay("\n".join(lines), "--json")[1]
    assert [list(answer) for answer in answers] == [["error"]] * len(lines)


def test_a_picture_gets_one_error_line(replay):
    answer = replay(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 100)
    assert answer == (1, [], "Record 1: This is not a text file, so it holds no record.\n")


@pytest.mark.parametrize("start", [1, 40, 96, 150])
def test_zeros_cost_only_the_record_that_they_damage(replay, start):
    content = bytearray(f"{LINE}\n{LINE}\n".encode())
    content[start : start + 8] = bytes(8)
    first, second = replay(bytes(content), "--json")[1]
    assert (list(first), second["to_move"]) == (["error"], 0)
