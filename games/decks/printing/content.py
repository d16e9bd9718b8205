"""What each card says, in the active language, as the plain data that the layout reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.decks.faces import CardFace, FamilyFace
from games.decks.lettering import with_fraction_slashes
from games.decks.words import capitalised, tidy, without_article
from games.rules.families import FAMILY_SIZES

Content = dict[str, Any]

JOKER_PICTURE = "🎭"
TWEMOJI_LINKS = ("github.com/jdecked/twemoji", "creativecommons.org/licenses/by/4.0")
SHORT_TEXT = 120  # a longer one takes room from its own picture, and not from its siblings'
MOST_FRACTIONS = 24  # stacked in one text or list: many more would exhaust Typst's memory


@dataclass(frozen=True, slots=True)
class Printout:
    """What to print, and how."""

    title: str
    credit: str
    language: str  # of the cards, and of the rules too if the site has it
    families: Sequence[FamilyFace]  # drafts are left out, since they cannot be dealt
    by_clue: bool = False  # cards list their family's clues rather than its names
    jokers: int = 2
    companions: bool = True
    backs: bool = True
    save_ink: bool = False
    rules_language: str = ""  # where the site lacks that of the cards


def cards_of(printout: Printout) -> list[Content]:
    """In printing order. Families come first, so that two sheets hold three families of six."""
    families = [family for family in printout.families if not family.draft_reason]
    members = [card for family in families for card in _members(family, printout.by_clue)]
    companions = [card for f in families if printout.companions for card in _companions(f)]
    sizes = {len(family.cards) for family in families}
    return [
        *members,
        *companions,
        *[_joker()] * printout.jokers,
        _rules(sizes, golden=bool(printout.jokers or companions)),
        _credits(printout),
    ]


def margin_lines(printout: Printout, sheet: int, sheets: int) -> Content:
    numbers = {"number": sheet, "total": sheets}
    if printout.backs:
        how = _("Print on A4 at 100%%, double-sided, flipping on the long edge.") % {}
    else:
        how = _("Print on A4 at 100%%, single-sided.") % {}
    return {
        "front": _("Sheet %(number)d of %(total)d") % numbers,
        "back": _("Back of sheet %(number)d") % numbers,
        "how": how,
    }


def _initial(name: str) -> str:
    """What stands for a missing emblem: P for « Les planètes »."""
    name = without_article(tidy(name))
    return next(filter(str.isalnum, name), name[:1]).upper()


def _words(text: str) -> str:
    return _within_limit([with_fraction_slashes(tidy(text))])[0]


def _within_limit(texts: list[str]) -> list[str]:
    """With plain slashes again, if they have too many fractions between them."""
    if "".join(texts).count("⁄") <= MOST_FRACTIONS:
        return texts
    return [text.replace("⁄", "/") for text in texts]


def _face(family: FamilyFace, card: CardFace) -> Content:
    return {
        "colour": family.colour,
        "emblem": family.emblem,
        "initial": _initial(family.name),
        "family": capitalised(_words(family.name)),
        "picture": card.picture,
        "name": capitalised(_words(card.name)),
        "caption": capitalised(_words(family.caption(card))),
        "text": _words(card.text),
        "siblings": [],
    }


def _listed(family: FamilyFace, card: CardFace, by_clue: bool) -> str:
    name, clue = _words(card.name), _words(card.clue)
    if clue and by_clue:
        return clue
    return f"{name} ({clue})" if clue and family.shares_name(card) else name


def _members(family: FamilyFace, by_clue: bool) -> Iterator[Content]:
    members = _within_limit([_listed(family, card, by_clue) for card in family.cards])
    texts = [_words(card.text) for card in family.cards if 0 < len(card.text) <= SHORT_TEXT]
    shared = {"kind": "family", "members": members, "siblings": texts}
    for number, card in enumerate(family.cards, 1):
        yield _face(family, card) | shared | {"number": number}


def _companions(family: FamilyFace) -> Iterator[Content]:
    for card in family.companions:
        yield _face(family, card) | {
            "kind": "companion",
            "role": _("Companion card"),
            "power": _(
                "Ask a player for any card of this family: they choose which, "
                "and you go on. If they have none, your turn ends, with no draw."
            ),
        }


def _joker() -> Content:
    name = _("Joker")
    face = CardFace(name, picture=JOKER_PICTURE)
    return _face(FamilyFace(_("Special card"), "joker", JOKER_PICTURE, ()), face) | {
        "kind": "joker",
        "role": _("Take a card!"),
        "power": _("Take a card, unseen, from another player’s hand, then play again."),
    }


def _rules(sizes: set[int], golden: bool) -> Content:
    """As at a table, a hand starts as large as a family, and with six cards at most."""
    hand = min([*sizes, FAMILY_SIZES[-1]])
    set_up = ngettext(
        "2 to 6 players, 4 to 10 families. Deal %(count)d card each; the rest is the stock. "
        "The player on the dealer’s left starts.",
        "2 to 6 players, 4 to 10 families. Deal %(count)d cards each; the rest is the stock. "
        "The player on the dealer’s left starts.",
        hand,
    ) % {"count": hand}
    if len(sizes) == 1:
        laying = ngettext(
            "Lay down its %(count)d card as soon as you hold it, and go on.",
            "Lay down all %(count)d cards as soon as you hold them, and go on.",
            max(sizes),
        ) % {"count": max(sizes)}
    else:
        laying = _("Lay it down as soon as you hold every card on its list, and go on.")
    turn = _(
        "Ask a player for a card that you lack, in a family that you hold. If they have it, "
        "take it and go on. If not, draw. The very card? Show it and go on. "
        "Another, or no stock? Your turn ends."
    )
    sections = [
        (_("Setting up."), set_up),
        (_("On your turn."), turn),
        (_("Family!"), laying),
        (_("No family card?"), _("On your turn, draw until you have one.")),
    ]
    if golden:
        use = _("Play one on your turn, as it says, then put it aside.")
        sections.append((_("Jokers and companions."), use))
    winner = _("Once every family is laid, whoever has the most. In a tie, whoever laid one first.")
    return {
        "kind": "rules",
        "name": _("How to play"),
        "sections": [*sections, (_("Who wins?"), winner)],
        "note": _(
            "SoCartes is somebody else’s published game. Tablée follows its rules, "
            "and is not affiliated with it."
        ),
    }


def _credits(printout: Printout) -> Content:
    twemoji = _("Twemoji, by Twitter, Inc. and other contributors, under the CC BY 4.0 licence.")
    fonts = _("Fredoka and Fraunces, under the SIL Open Font License.")
    return {
        "kind": "credits",
        "name": _("Credits"),
        "title": tidy(printout.title),
        "credit": tidy(printout.credit),
        "sections": [(_("Emoji."), "\n".join([twemoji, *TWEMOJI_LINKS])), (_("Fonts."), fonts)],
        "note": _("A deck made with Tablée."),
    }
