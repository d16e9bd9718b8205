"""Every change that a completed deck would make to its collection, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.decks.colours import Colour
from games.decks.files.deck import FileCard, FileDeck, FileFamily
from games.decks.files.headers import Column
from games.decks.models import Card, Collection, Family


class Change(NamedTuple):
    sentence: str
    pictures: tuple[str, ...] = ()  # the old one and the new
    loss: bool = False


def collection_changes(deck: FileDeck, collection: Collection) -> Iterator[Change]:
    yield from _words(capfirst(Column.CREDIT.label), collection.credit, deck.credit)
    order = [family.before.pk for family in deck.families if family.before]
    present = list(collection.families.values_list("pk", flat=True))
    if len(order) == len(present) and order != present:
        yield Change(_("The families take the file’s order."))


def family_changes(family: FileFamily) -> Iterator[Change]:
    if old := family.before:
        if old.name != family.name:
            yield Change(_("It takes the place of « %(name)s ».") % {"name": old.name})
        colours = [str(Colour(each.colour).label) for each in (old, family)]
        yield from _words(capfirst(Column.COLOUR.label), *colours)
        yield from _picture(capfirst(Column.EMBLEM.label), old.emblem, family.emblem)
        yield from _words(capfirst(Column.THEMES.label), old.themes, family.themes)
    else:
        yield Change(_("This family is new."))
    for card in family.cards:
        if card.before:
            yield from _card_changes(card, card.before, old)
        elif old:
            yield Change(_("« %(name)s » is a new card.") % {"name": card.name})
    if old and _reordered(family.cards, old):
        yield Change(_("Its cards take the file’s order."))
    if names := ", ".join(card.name for card in family.removes):
        yield Change(_("Not in the file, so removed: %(names)s.") % {"names": names}, loss=True)


def starting_afresh(name: str) -> str:
    sentence = _("« %(name)s » is now another card to learn: earlier answers no longer count.")
    return sentence % {"name": name}


def _card_changes(card: FileCard, old: Card, family: Family | None) -> Iterator[Change]:
    blanks = {"old": old.name, "name": card.name}
    if card.afresh:
        if old.name != card.name:
            yield Change(_("« %(old)s » becomes « %(name)s ».") % blanks)
        yield Change(starting_afresh(card.name))
    elif old.name != card.name:
        yield Change(_("« %(old)s » becomes « %(name)s », and stays the same card.") % blanks)
    if old.family != family:
        moved = _("« %(name)s » comes from the family « %(family)s ».")
        yield Change(moved % {"name": card.name, "family": old.family.name})
    if card.companion and not old.companion:
        yield Change(_("« %(name)s » becomes a companion.") % blanks)
    elif old.companion and not card.companion:
        yield Change(_("« %(name)s » is no longer a companion.") % blanks)
    if (old.clue, old.text, old.picture) != (card.clue, card.text, card.picture):
        yield from _words(f"{card.name} · {Column.CLUE.label}", old.clue, card.clue)
        yield from _words(f"{card.name} · {Column.TEXT.label}", old.text, card.text)
        yield from _picture(card.name, old.picture, card.picture or "")


def _reordered(cards: Sequence[FileCard], old: Family) -> bool:
    olds = (card.before for card in cards if card.before and not card.companion)
    places = [(each.position, each.pk) for each in olds if each.family_id == old.pk]
    return places != sorted(places)


def _words(what: object, old: str, new: str) -> Iterator[Change]:
    if old == new:
        return
    if old and new:
        sentence = _("%(what)s: « %(old)s » becomes « %(new)s ».")
    else:
        sentence = (
            _("%(what)s: « %(old)s » is erased.") if old else _("%(what)s: « %(new)s » is added.")
        )
    yield Change(sentence % {"what": what, "old": old, "new": new}, loss=not new)


def _picture(what: object, old: str, new: str) -> Iterator[Change]:
    if old != new:
        sentence = _("%(what)s: a new picture.") if new else _("%(what)s: no picture any more.")
        yield Change(sentence % {"what": what}, (old, new), loss=not new)
