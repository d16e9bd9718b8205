"""The sizes of a game of families. Decks are checked against them, and SoCartes deals by them."""

FAMILY_SIZE = 6
FAMILY_COUNTS = range(4, 11)
JOKER_COUNTS = range(7)
