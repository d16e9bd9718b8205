"""Games of SoCartes to reason about."""

from random import Random

from games.registry import GAMES
from games.rules.entries import Shuffle
from games.rules.history import History
from games.socartes.rules import SoCartes
from games.socartes.rules.cards import FAMILIES
from tests.rules.dealing import pack_with


def scripted(hands, *entries, stock="", **options):
    """A deal of four families unless told otherwise, then these moves and steals."""
    history = History(SoCartes.start(len(hands), {"families": 4, **options}))
    for entry in (Shuffle(pack_with(hands, stock, **options)), *entries):
        history = history.then(history.game.to_move, entry)
    return history


def any_game(seed, family_size=6):
    """Each position of a game between mixed players, with the events that led to it."""
    source = Random(seed)
    families = source.choice([4, 4, 5, 7])
    options = {
        "families": families,
        "family_size": family_size,
        "jokers": source.choice([0, 1, 6]),
        "companions": [f"{f}+{n}" for f in FAMILIES[:families] for n in range(1, seed % 3 + 1)],
    }
    players = source.randint(2, min(6, families))
    bots = [GAMES["socartes"].bots["normal"](s, players, options, source) for s in range(players)]
    game, whim = SoCartes.start(players, options), source.choice([0, 0.3, 0.7])
    while not game.over:
        if lot := game.lot():
            entry = lot(source)
        elif source.random() < whim:
            entry = source.choice(game.legal())
        else:
            entry = bots[game.to_move].choose(game.legal())
        game, events = game.play(game.to_move, entry)
        for bot in bots:
            for event in events:
                bot.see(event.seen_by(bot.seat))
        yield game, events
