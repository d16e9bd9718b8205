"""Games dealt by hand."""

from games.rules.entries import Shuffle
from games.socartes.rules import Options, SoCartes
from games.soft_poker.rules.cards import PACK


def pack_with(hands, stock="", **options):
    """A pack that starts with these hands and this stock, then holds the rest in order."""
    front = " ".join([*hands, stock]).split()
    rest = [card for card in Options.read({"families": 4, **options}).pack if card not in front]
    return (*front, *rest)


def dealt(hands, stock="", **options):
    game = SoCartes.start(len(hands), {"families": 4, **options})
    return game.after(Shuffle(pack_with(hands, stock, **options)))


def poker_pack(table, final, hands):
    """A pack of Soft poker that deals these cards, the hands in playing order."""
    front = f"{table} {final} {hands}".split()
    return (*front, *(card for card in PACK if card not in front))
