from dataclasses import replace

import pytest

from games.bots.arena import BotError, Entrant, play_deal, play_deals
from games.bots.bot import RandomBot
from games.bots.tally import tally
from games.registry import GAMES
from games.rules.history import History
from games.soft_poker.rules import Stake

RANDOM = Entrant("random", RandomBot)


class Hasty(RandomBot):
    def choose(self, legal):
        return legal[0]


def dealt(played):
    """Each round's hands, in playing order."""
    events = [event.in_full() for event in played.history.events]
    return [e.get("cards") or e["card"] for e in events if e["type"] == "dealt"]


def histories(seed, deals=2):
    run = play_deals("soft-poker", [RANDOM] * 3, {}, seed, deals)
    return [played.history for deal in run for played in deal]


@pytest.mark.parametrize("game", GAMES)
def test_every_rotation_of_a_deal_has_the_same_shuffles_and_the_next_deal_has_others(game):
    levels = [Entrant.of_level(game, "normal")] * 2
    first, second = play_deals(game, [*levels, Entrant("hasty", Hasty)], {}, 1, 2)
    assert dealt(first[0]) == dealt(first[1]) == dealt(first[2]) != dealt(second[0])


def test_each_entrant_takes_each_seat_once_a_deal():
    sat = {name: [] for name in "abc"}

    def entrant(name):
        return Entrant(name, lambda seat, *more: sat[name].append(seat) or RandomBot(seat, *more))

    deal = play_deal("soft-poker", [*map(entrant, "abc")], {}, 0, 0)
    assert sat == {"a": [0, 1, 2], "b": [1, 2, 0], "c": [2, 0, 1]}
    assert [played.seats for played in deal] == list(zip(*sat.values(), strict=True))


def test_a_seed_repeats_a_run_and_a_longer_run_begins_as_a_shorter_one():
    assert histories(1) == histories(1, deals=3)[:6] != histories(2)


def test_every_bot_has_a_source_of_its_own_which_does_not_give_the_shuffle():
    shuffles = []

    def make(seat, players, options, source):
        shuffles.append(tuple(start.lot()(source).cards[6:9]))
        return RandomBot(seat, players, options, source)

    start = GAMES["soft-poker"].rules.start(3, {})
    deal = play_deal("soft-poker", [Entrant("guesser", make)] * 3, {}, 0, 0)
    assert len({*shuffles, tuple(dealt(deal[0])[:3])}) == 9 + 1


def test_socartes_has_seven_families_unless_the_options_say():
    normals = [Entrant.of_level("socartes", "normal")] * 2
    for options, families in ({"jokers": 1}, 7), ({"families": 4}, 4):
        [[played, _]] = play_deals("socartes", normals, options, 0, 1)
        assert sum(played.history.game.result.scores) == families


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_dealt_with_its_usual_options(game):
    rules = GAMES[game].rules
    assert rules.start(rules.table_sizes[0], rules.usual_options).lot()


def test_an_illegal_move_names_its_bot():
    class Greedy(RandomBot):
        def choose(self, legal):
            return Stake(9)

    with pytest.raises(BotError, match="“greedy” played an illegal move"):
        play_deal("soft-poker", [RANDOM, Entrant("greedy", Greedy), RANDOM], {}, 0, 0)


def test_the_time_of_a_move_includes_seeing_and_is_counted_to_its_entrant(monkeypatch):
    clock = []
    monkeypatch.setattr("games.bots.arena.perf_counter", lambda: len(clock) / 1000)

    class Slow(RandomBot):
        def see(self, event):
            clock.append(event)

    entrants = [RANDOM, Entrant("slow", Slow), RANDOM]
    deal = play_deal("soft-poker", entrants, {}, 0, 0)
    report = tally(entrants, [deal])
    quick, slow, _ = report.bots
    assert (quick.mean_ms, quick.worst_ms) == (0, 0)
    assert slow.mean_ms * slow.moves == pytest.approx(len(clock))
    assert slow.mean_ms < slow.worst_ms < len(clock)
    shuffles = 2
    assert report.moves_per_game == pytest.approx(
        sum(played.history.version - shuffles for played in deal) / 3
    )


def test_wins_go_to_the_entrant_whatever_its_seat():
    entrants = [RANDOM, Entrant.of_level("socartes", "normal"), RANDOM]
    report = tally(entrants, play_deals("socartes", entrants, {"families": 4}, 0, 5))
    assert (report.games, report.deals) == (15, 5)
    assert report.bots[1].share > 0.6
    assert sum(score.share for score in report.bots) == pytest.approx(1)


def test_a_shared_first_place_is_a_shared_win():
    deal = play_deal("socartes", [RANDOM] * 2, {"families": 4}, 0, 0)
    ties = [replace(played.history.game, laid=()) for played in deal]
    deal = [replace(p, history=History(tie)) for p, tie in zip(deal, ties, strict=True)]
    assert [score.share for score in tally([RANDOM] * 2, [deal]).bots] == [0.5, 0.5]
