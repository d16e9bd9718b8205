from random import Random

from games.bots.arena import Entrant, play_game


def played_by(game, levels, seed, options):
    """A whole game between bots of these levels."""
    source = Random(seed)
    seated = [Entrant.of_level(game, level) for level in levels]
    return play_game(game, seated, options, source, [source] * len(levels))[0]
