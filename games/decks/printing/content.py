"""What each card says, in the active language, as the plain data that the layout reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.decks.faces import CardFace, FamilyFace
from games.decks.words import capitalised, tidy, without_article
from games.rules.families import DEFAULT_FAMILY_SIZE

Content = dict[str, Any]

JOKER_PICTURE = "🎭"
TWEMOJI_LINKS = ("github.com/jdecked/twemoji", "creativecommons.org/licenses/by/4.0")
SHORT_TEXT = 120  # a longer one takes room from its own picture, and not from its siblings'


@dataclass(frozen=True, slots=True)
class Printout:
    """What to print, and how."""

    title: str
    credit: str
    language: str  # of everything printed, whatever language is active
    families: Sequence[FamilyFace]  # drafts are left out, since they cannot be dealt
    by_clue: bool = False  # cards list their family's clues rather than its names
    jokers: int = 2
    companions: bool = True
    backs: bool = True


def cards_of(printout: Printout) -> list[Content]:
    """In printing order. The sixes come first, so that two sheets hold three families."""
    families = [family for family in printout.families if len(family.cards) == DEFAULT_FAMILY_SIZE]
    sixes = [card for family in families for card in _six(family, printout.by_clue)]
    companions = [card for f in families if printout.companions for card in _companions(f)]
    return [
        *sixes,
        *companions,
        *[_joker()] * printout.jokers,
        _rules(golden=bool(printout.jokers or companions)),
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


def _face(family: FamilyFace, card: CardFace) -> Content:
    return {
        "colour": family.colour,
        "emblem": family.emblem,
        "initial": _initial(family.name),
        "family": capitalised(tidy(family.name)),
        "picture": card.picture,
        "monogram": _initial(card.name),
        "name": capitalised(tidy(card.name)),
        "text": tidy(card.text),
        "siblings": [],
    }


def _six(family: FamilyFace, by_clue: bool) -> Iterator[Content]:
    six = [(by_clue and tidy(card.clue)) or tidy(card.name) for card in family.cards]
    texts = [tidy(card.text) for card in family.cards if len(card.text) <= SHORT_TEXT]
    shared = {"kind": "family", "six": six, "siblings": texts}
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


def _rules(golden: bool) -> Content:
    set_up = _(
        "2 to 6 players, 4 to 10 families. Deal six cards each; the rest is the stock. "
        "The player on the dealer’s left starts."
    )
    turn = _(
        "Ask a player for a card that you lack, in a family that you hold. If they have it, "
        "take it and go on. If not, draw. The very card? Show it and go on. "
        "Another, or no stock? Your turn ends."
    )
    sections = [
        (_("Setting up."), set_up),
        (_("On your turn."), turn),
        (_("Family!"), _("Lay down all six cards as soon as you hold them, and go on.")),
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
