"""How many answers a child gives in one game of four, at a table by answer.

    python -m benchmarks.answers

The rules and the locks are the real ones, and the children are simulated. Each plays as a
forgetful bot, answers one question during each move of another player, and on their own turn only
when no card is open. The seeds are fixed.
"""

import os
import sys
import tempfile
from random import Random
from statistics import mean, quantiles

import django

from benchmarks.figures import Figure, report
from games.registry import GAMES
from games.rules.history import History
from games.socartes.rules import SoCartes
from tests.live.site import Site

GAMES_PLAYED, PLAYERS = 200, 4
LEVELS = ("easy", "normal")
PACKS = ((4, 4), (5, 4), (5, 6), (7, 6))  # families, and cards in each
USUAL = (5, 6)  # Express
SHARES_KNOWN = (0.5, 0.8, 1.0)  # a child's chance of being right, at each try


def answers_in_a_game(families: int, size: int, known: float, number: int) -> list[int]:
    """By seat."""
    from games.decks.faces import CardFace, FamilyFace
    from games.learning.table.locks import Lock, Try
    from games.socartes.table.locks import SoCartesLocks
    from games.tables.game_app import Setup

    source = Random(f"{families}/{size}/{known}/{number}")
    options = SoCartes.usual_options | {"families": families, "family_size": size}
    family = FamilyFace("", "", "", (CardFace("name", "clue"),) * size)
    setup, bot = Setup(options, {}, [family] * families), LEVELS[number % len(LEVELS)]
    bots = [GAMES[SoCartes.name].bots[bot](s, PLAYERS, options, source) for s in range(PLAYERS)]
    locks = [SoCartesLocks(setup, PLAYERS, seat) for seat in range(PLAYERS)]
    history, seen = History(SoCartes.start(PLAYERS, options)), 0

    def answer(seat: int) -> None:
        locked = locks[seat].locked_cards(history.game.to_move)
        if cards := [card for card, lock in locked.items() if lock == Lock.LOCKED]:
            tries = len(locks[seat].tries.get(card := source.choice(cards), ()))
            locks[seat].add(Try(card, tries, "", source.random() < known, history.version))

    while (mover := (history := history.with_chance(source)[0]).game.to_move) is not None:
        for seat in range(PLAYERS):
            locks[seat].see(events := history.seen_by(seat, since=seen))
            for event in events:
                bots[seat].see(event)
            if seat != mover:
                answer(seat)
        seen = len(history.events)
        while locks[mover].is_stuck(mover):
            answer(mover)
        legal = list(filter(locks[mover].allows, history.game.legal()))
        history = history.then(mover, bots[mover].choose(legal))
    return [sum(map(len, each.tries.values())) for each in locks]


def main() -> bool:
    print("| Families | Cards a family |", " | ".join(f"Right {k:.0%}" for k in SHARES_KNOWN), "|")
    print("|---" * (2 + len(SHARES_KNOWN)) + "|")
    means = {}
    for pack in PACKS:
        row = []
        for known in SHARES_KNOWN:
            games = (answers_in_a_game(*pack, known, number) for number in range(GAMES_PLAYED))
            counts = [count for game in games for count in game]
            means[pack, known] = mean(counts)
            row.append(f"{mean(counts):.1f} ({quantiles(counts, n=10)[0]:.0f})")
        print("| {} | {} |".format(*pack), " | ".join(row), "|")
    print("In brackets, what nine children in ten reach.")
    name = "Answers a child gives in a game of Express, being right 80% of the time"
    return report([Figure(name, means[USUAL, 0.8], "", at_least=15)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(Site(folder).environment)
        django.setup()
        sys.exit(main())
