"""The sizes of a game of families. Decks are checked against them, and SoCartes deals by them."""

FAMILY_SIZES = range(3, 7)  # at a table, where all families have the same
DEFAULT_FAMILY_SIZE = 6  # as in the printed game
COLLECTION_FAMILY_SIZES = range(3, 13)  # a table draws its cards from a larger one
FAMILY_COUNTS = range(4, 11)
JOKER_COUNTS = range(7)
