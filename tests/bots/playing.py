from random import Random

from games.bots import make_bot
from games.rules import GAMES
from games.rules.history import History


def played_by(game, levels, seed, options):
    """A whole game between bots of these levels."""
    source = Random(seed)
    history, seen = History(GAMES[game].start(len(levels), options)), 0
    bots = [make_bot(game, lv, n, len(levels), options, source) for n, lv in enumerate(levels)]
    while not (history := history.with_chance(source)[0]).game.over:
        for bot in bots:
            for event in history.seen_by(bot.seat, seen):
                bot.see(event)
        seen, mover = len(history.events), history.game.to_move
        history = history.then(mover, bots[mover].choose(history.game.legal()))
    return history
