"""Which of a collection's families and cards a file speaks of. It sets each one's `before`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from games.decks.faces import card_face
from games.decks.files.deck import FileCard, FileDeck, FileFamily
from games.decks.files.sameness import is_same_card
from games.decks.files.spelling import respelt
from games.decks.models import Card, Family
from games.decks.words import card_key, name_key, plain, without_article
from games.rules.families import FAMILY_SIZES

RENAMED_IF_SHARING = 4  # cards, or all those of a smaller family
# How a file's card is known by its name, the surest way first.
_CARD_KEYS: list[Callable[[Card | FileCard], object]] = [
    lambda card: (card_key(card.name), card.companion, card.clue),
    lambda card: (card_key(card.name), card.companion),
    lambda card: (name_key(card.name), card.companion),
    lambda card: name_key(card.name),
]


def match(
    deck: FileDeck, present: Sequence[Family], language: str, said: Mapping[str, str]
) -> None:
    """`said` gives, by a card's place such as `2.0`, the key of the card that it was, or ""."""
    _match_families(deck.families, present, language)
    free: dict[str, Card] = {}  # what no card of the file has taken yet, by key
    for family in deck.families:
        if family.before:
            family.unnamed = _match_names(family.cards, list(family.before.cards.all()))
            free |= {card.key: card for card in family.unnamed}
    unknown: list[list[FileCard]] = [[] for _family in deck.families]
    for number, family in enumerate(deck.families):
        for card in family.cards:
            card.open_to_doubt, key = not card.before, said.get(card.place)
            if card.open_to_doubt and key is not None:
                card.before = free.pop(key, None)
            elif card.open_to_doubt:
                unknown[number].append(card)
    _match_moves([card for cards in unknown for card in cards], free)
    for family, cards in zip(deck.families, unknown, strict=True):
        left = [card for card in family.unnamed if card.key in free]
        _match_spellings(cards, left, lambda old, new: _respelt_card(old, new, language))
        _match_clues(family, cards, left, language)


def _match_families(given: list[FileFamily], present: Sequence[Family], language: str) -> None:
    """By its name, by its name respelt and a card, or else by most of its cards."""
    named = {name_key(family.name): family for family in reversed(present)}
    for family in given:
        family.before = named.pop(name_key(family.name), None)
    taken = {family.before for family in given}
    free = [family for family in present if family not in taken]
    holders: dict[str, list[Family]] = {}
    for old in free:
        for card in old.cards.all():
            holders.setdefault(name_key(card.name), []).append(old)

    def sharing(family: FileFamily) -> Counter[Family]:
        """A card that several hold, such as « le père », does not tell which one was renamed."""
        held = (holders.get(name_key(card.name), []) for card in family.cards)
        return Counter(olds[0] for olds in held if len(set(olds)) == 1)

    def enough(old: Family) -> int:
        """Two times tables may share four products, so a large family needs more."""
        size = sum(not card.companion for card in old.cards.all())
        return max(FAMILY_SIZES[0], min(size, RENAMED_IF_SHARING), size * 2 // 3)

    def respelt_family(old: Family, family: FileFamily) -> bool:
        # « Son è » is no misspelling of « Son é » unless it has cards of it too.
        shared = any(old in holders.get(name_key(card.name), []) for card in family.cards)
        vouched = sharing(family)[old] >= enough(old)
        return shared and respelt(old.name, family.name, language, vouched, noun=True)

    _match_spellings(given, free, respelt_family)
    if not (taken := {family.before for family in given} - {None}):
        return  # another list altogether, which may well have the same cards
    for family in given:
        for old, count in sharing(family).most_common(1):
            if not family.before and old not in taken and count >= enough(old):
                family.before = old
                taken.add(old)


def _match_names(given: list[FileCard], left: list[Card]) -> list[Card]:
    """Returns the cards that the file does not name."""
    for key in _CARD_KEYS:
        known: dict[object, list[Card]] = {}  # namesakes pair off in their order
        for old in reversed(left):
            known.setdefault(key(old), []).append(old)
        for card in given if left else ():
            if not card.before and (olds := known.get(key(card))):
                card.before = olds.pop()
        taken = {card.before.pk for card in given if card.before}
        left = [card for card in left if card.pk not in taken]
    return left


def _match_moves(given: list[FileCard], free: dict[str, Card]) -> None:
    """A card that leaves one family as it joins another. But 24 is in many a times table."""
    # With its clue, even a number is one card and no other.
    both: list[Card | FileCard] = [*given, *free.values()]
    faces = Counter((name_key(card.name), card.clue) for card in both)
    clued = {(name_key(card.name), card.clue): card for card in free.values() if card.clue}
    for card in given:
        if faces[face := (name_key(card.name), card.clue)] == 2 and face in clued:
            card.before = free.pop(clued[face].key)
    given = [card for card in given if not card.before]
    leaving = {name_key(card.name): card for card in free.values()}
    counts = Counter(map(name_key, [c.name for c in given] + [c.name for c in free.values()]))
    for card in given:
        old = leaving.get(name := name_key(card.name))
        worded = len(name) > 2 and not any(map(str.isdigit, name))
        if old and counts[name] == 2 and worded and card.clue in ("", old.clue):
            card.before = free.pop(old.key)


def _match_spellings(given: Sequence[Any], left: Sequence[Any], same: Callable[..., bool]) -> None:
    """Where one could be either of two, or two the same one, nothing is guessed."""
    names = [plain(without_article(old.name)) for old in left]
    pairs = [
        (left[place], new)
        for new in given
        if left and not new.before
        for _name, _score, place in process.extract(
            plain(without_article(new.name)), names, scorer=ratio, score_cutoff=50, limit=5
        )
        if same(left[place], new)
    ]
    counts = Counter(id(each) for pair in pairs for each in pair)
    for old, new in pairs:
        if counts[id(old)] == counts[id(new)] == 1:
            new.before = old


def _match_clues(
    family: FileFamily, unknown: Sequence[FileCard], left: Sequence[Card], language: str
) -> None:
    """A name that is mended or completed, as on the family's page, if its clue is its own."""
    clues = Counter(name_key(card.clue) for card in family.cards)
    taken = {card.before for card in unknown}
    for card in unknown:
        if not card.before and card.clue and clues[clue := name_key(card.clue)] == 1:
            olds = [old for old in left if name_key(old.clue) == clue and old not in taken]
            if len(olds) == 1 and is_same_card(card_face(olds[0]), card.face, language):
                card.before = olds[0]


def _respelt_card(old: Card, new: FileCard, language: str) -> bool:
    if old.clue and new.clue and ratio(old.clue, new.clue) < 50:
        return False  # « la carpe » is no misspelt « carte » if it is asked for in other words
    # Words that others of its family have too, such as « à l’imparfait », vouch for none of them.
    shared = {"", *(w for c in old.family.cards.all() if c != old for w in (c.clue, c.text))}
    vouched = bool(({old.clue, old.text} & {new.clue, new.text}) - shared)
    return respelt(old.name, new.name, language, vouched)
