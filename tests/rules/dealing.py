"""Games dealt by hand."""

from games.rules.entries import Shuffle
from games.rules.socartes import Options, SoCartes


def pack_with(hands, stock="", **options):
    """A pack that starts with these hands and this stock, then holds the rest in order."""
    front = " ".join([*hands, stock]).split()
    rest = [card for card in Options.read({"families": 4, **options}).pack if card not in front]
    return (*front, *rest)


def dealt(hands, stock="", **options):
    game = SoCartes.start(len(hands), {"families": 4, **options})
    return game.after(Shuffle(pack_with(hands, stock, **options)))
