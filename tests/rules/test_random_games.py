"""What must hold of every game, whatever is played."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.records import replay
from games.registry import GAMES
from games.rules.errors import RuleError
from tests.rules.subjects import SUBJECTS

pytestmark = pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.name)
seeded = given(data=st.data(), seed=st.integers(0, 2**32))


def random_play(subject, players, options, source, most=50_000):
    """Each (seat, entry, position after it, events) of a random game."""
    game, steps = GAMES[subject.name].rules.start(players, options), []
    while not game.over and len(steps) < most:
        seat, lot = game.to_move, game.lot()
        entry = lot(source) if lot else source.choice(game.legal())
        game, events = game.play(seat, entry)
        steps.append((seat, entry, game, events))
    return steps


def test_every_game_has_a_subject(subject):
    assert {other.name for other in SUBJECTS} == set(GAMES)


@settings(max_examples=25)
@seeded
def test_someone_can_always_move_until_the_game_ends(subject, data, seed):
    *steps, (_, _, end, _) = random_play(subject, *data.draw(subject.tables()), Random(seed))
    for _, _, game, _ in steps:
        assert game.result is None
        assert (game.to_move is not None) == bool(game.legal()) == (game.lot() is None)
    assert (end.to_move, end.legal(), end.lot()) == (None, [], None)
    assert min(end.result.places) == 1


@settings(max_examples=25)
@seeded
def test_no_card_is_lost_or_doubled(subject, data, seed):
    entries = []
    for _, entry, game, _ in random_play(subject, *data.draw(subject.tables()), Random(seed), 800):
        entries.append(entry)
        assert sorted(subject.whereabouts(game, entries)) == sorted(subject.pack(game))


@settings(max_examples=25)
@seeded
def test_exactly_the_legal_moves_are_accepted(subject, data, seed):
    source = Random(seed)
    steps = random_play(subject, *data.draw(subject.tables()), source, 400)
    for _, _, game, _ in source.choices(steps, k=6):
        accepted = []
        for move in subject.conceivable_moves(game):
            try:
                game.after(move)
            except RuleError:
                continue
            accepted.append(move)
        assert sorted(map(repr, accepted)) == sorted(map(repr, game.legal()))


@settings(max_examples=60)
@seeded
def test_what_a_seat_sees_does_not_depend_on_cards_that_it_cannot_see(subject, data, seed):
    (players, options), source = data.draw(subject.tables()), Random(seed)
    steps = random_play(subject, players, options, source, most=source.randint(1, 40))
    for viewer in (*range(players), None):
        shown = set().union(*(subject.shown_to(viewer, game, entry) for _, entry, game, _ in steps))
        kinds = {}
        for card in subject.pack(steps[0][2]):
            if card not in shown:
                kinds.setdefault(subject.kind(card), []).append(card)
        names = {a: b for c in kinds.values() for a, b in zip(c, c[1:] + c[:1], strict=True)}

        twin = GAMES[subject.name].rules.start(players, options)
        for seat, entry, game, events in steps:
            twin, twin_events = twin.play(seat, subject.renamed(entry, names))
            assert [e.seen_by(viewer) for e in twin_events] == [e.seen_by(viewer) for e in events]
            assert twin.to_move == game.to_move


@settings(max_examples=25)
@seeded
def test_the_legal_moves_tell_nothing_of_other_hands(subject, data, seed):
    source = Random(seed)
    for _, _, game, _ in random_play(subject, *data.draw(subject.tables()), source, 150):
        if game.to_move is not None:
            assert subject.redealt(game, game.to_move, source).legal() == game.legal()


@settings(max_examples=10)
@seeded
def test_a_log_replays_to_the_same_game(subject, data, seed):
    players, options = data.draw(subject.tables())
    steps = random_play(subject, players, options, Random(seed), 500)
    log = [
        entry.to_json() | ({} if seat is None else {"seat": seat}) for seat, entry, _, _ in steps
    ]
    record = {"format": 1, "game": subject.name, "players": players, "options": options, "log": log}
    assert replay(record).game == steps[-1][2]
