"""Every hint of many games, held against what is true of its position."""

from collections import Counter
from random import Random

import pytest
from django.utils import translation

from games.rules.history import History
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.levels import EasyBot, NormalBot
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.rules import SoftPoker, Stake, Take
from tests.coach.helpers import coach_of, hint_at
from tests.soft_poker.test_coach import round_of


def turns(games):
    """The history before each move of seeded games, of three and four, final card down and up."""
    for seed in range(games):
        source, players = Random(seed), 3 + seed % 2
        options = {"final_card": "up" if seed % 4 > 1 else "down"}
        levels = source.choices([EasyBot, NormalBot], k=players)
        bots = [level(seat, players, options, source) for seat, level in enumerate(levels)]
        history, seen = History(SoftPoker.start(players, options)), 0
        while not (history := history.with_chance(source)[0]).game.over:
            for bot in bots:
                for event in history.seen_by(bot.seat, seen):
                    bot.see(event)
            yield history
            seat, seen = history.game.to_move, len(history.events)
            history = history.then(seat, bots[seat].choose(history.game.legal()))


def true_reasons(history, wager):
    """Words of each reason for a stake, and whether it holds here."""
    game, best = history.game, wager.best.chips
    stakes, rivals = game.round.stakes, len(game.round.seats) - 1
    last = len(stakes) == rivals
    endings = {history.then(game.to_move, Stake(chips)).game.chips for chips in range(best, 6)}
    capped = last and max(stakes) == best and len(endings) == 1
    more_loses = best < 5 and wager.chips[best + 1] < wager.chips[best]
    less_loses = best > 1 and wager.chips[best - 1] < wager.chips[best]
    return {
        f"more than your rival has staked, {best} chip": capped and rivals == 1,
        f"nobody has staked more than {best} chip": capped and rivals > 1,
        "risk as little": best == 1 and wager.wins_round * (rivals + 1) < 1,
        f"who stakes more than {best} chip": more_loses and (not last or max(stakes) > best),
        "every rival pays you": less_loses and rivals > 1,
        "a little likelier to win chips": less_loses and 0.5 < wager.wins_round < 0.6,
    }


@pytest.mark.parametrize("games", [60, pytest.param(1000, marks=pytest.mark.release)])
def test_every_stake_is_advised_for_a_reason_that_is_true(games):
    counts = Counter()
    for history in turns(games):
        if Take() in (legal := history.game.legal()):
            continue
        coach = coach_of(history)
        wager, why = weigh_stakes(coach.tracker), coach.hint(legal).why
        given = {
            words: true for words, true in true_reasons(history, wager).items() if words in why
        }
        best, tenths = wager.best.chips, round(10 * wager.wins_round)
        # One reason against a higher stake, and one for staking at all on even chances or less.
        assert list(given.values()) == [True] * ((best < 5) + (best > 1 and tenths <= 5)), why
        counts["low stake, high chances"] += best <= 2 and tenths >= 7
        counts["high stake, low chances"] += best >= 4 and tenths <= 4
    assert min(counts["low stake, high chances"], counts["high stake, low chances"]) > 0


def test_one_chip_on_nine_chances_in_ten_is_explained_in_french():
    history = round_of("AH 3C JS 8D 2S", *[Take()] * 3, Stake(1), Stake(1), hands="9C QD 2H")
    with translation.override("fr"):
        _move, advice, why = hint_at(history)
    assert (advice.split(), "9 chances sur 10" in why) == (["Mise", "1", "jeton."], True)
    assert "Tu ne peux pas gagner plus que la mise de chaque adversaire" in why


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "your total. If you take the card on offer,"),
        ("fr", "Si tu prends la carte proposée"),
    ],
)
def test_a_kings_hint_does_not_seem_to_speak_of_the_ace(language, words):
    with translation.override(language):
        assert words in hint_at(round_of("3C AH JS 8D 2S", final="2H", hands="KH 5C QD"))[2]


def test_a_close_call_is_one():
    said = Counter()
    for history in turns(6):
        if Take() in (legal := history.game.legal()):
            coach = coach_of(history)
            choice, why = weigh_choice(coach.tracker), coach.hint(legal).why
            gap = abs(choice.take.eliminated - choice.wait.eliminated)
            assert "close call" not in why or gap <= 0.1
            said["close"] += "close call" in why
            said["risk"] += "That risk is about" in why
    assert min(said.values()) > 0
