"""What an import would save, given what its editor has said so far."""

import pickle
from contextlib import suppress
from dataclasses import dataclass, fields

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.decks import library
from games.decks.files.completing import complete
from games.decks.files.deck import FileDeck
from games.decks.files.headers import Column
from games.decks.files.outline import Outline
from games.decks.files.uploads import open_deck, read_again
from games.decks.limits import DeckFileError
from games.decks.models import Collection, Job, is_editor
from games.decks.photos.withdrawn import drop_withdrawn
from games.decks.pictures import shown_file
from games.decks.subprocesses.parent import run_in_child
from games.decks.timing import OPENING_SECONDS, READING_SECONDS, Progress
from games.rules.entries import Json

FIRST_OUTLINE = "outline-3.pickle"  # numbered anew whenever an outline gains a field
READING = ("sheet", "shape", "columns", "headed")  # answers that are given together
BY_PLACE = ("pictures", "was")


@dataclass(slots=True, kw_only=True)
class Preview(Outline):
    collection: Collection  # not saved yet, if it is new


def open_upload(job: Job, progress: Progress) -> None:
    """Keeps the first outline, so that an import which is not corrected starts only one process."""
    outline = run_in_child(open_deck, job.folder, seconds=OPENING_SECONDS, progress=progress)
    (job.folder / FIRST_OUTLINE).write_bytes(pickle.dumps(outline))


def preview(job: Job, answers: Json) -> Preview:
    collection, outline = _collection(job, answers), _outline(job, answers)
    if deck := outline.deck:
        collection.language = collection.language or language_of(deck)
        chosen = drop_withdrawn(job, deck, answers.get("pictures") or {})
        complete(deck, collection, bool(answers.get("erase")), answers.get("was"))
        _choose_pictures(deck, chosen)
    parts = {part.name: getattr(outline, part.name) for part in fields(outline)}
    return Preview(**parts, collection=collection)


def merged(kept: Json, answers: Json) -> Json:
    """Choices for cards add up. They go by place, so they go when the places are other cards'."""
    reread = "sheet" in answers
    answers_now = {k: v for k, v in kept.items() if not (reread and k in READING)} | answers
    for name in BY_PLACE:
        before = kept.get(name, {}) if _places(kept) == _places(answers_now) else {}
        answers_now[name] = before | answers.get(name, {})
    return answers_now


def _places(answers: Json) -> list[object]:
    columns = answers.get("columns", {})
    deciding = [columns.get(column) for column in (Column.FAMILY, Column.CARD, Column.TYPE)]
    return [answers.get("sheet"), answers.get("shape"), answers.get("headed"), *deciding]


def language_of(deck: FileDeck) -> str:
    """By its words, or else that of whoever imports it."""
    words = [family.name for family in deck.families] + [card.name for card in deck.cards]
    return library.guess_language(words[:1000], get_language())


def _outline(job: Job, answers: Json) -> Outline:
    with suppress(FileNotFoundError, ImportError, AttributeError):  # gone, or another release's
        first: Outline = pickle.loads((job.folder / FIRST_OUTLINE).read_bytes())
        if first.agrees_with(answers):
            return first
    return run_in_child(read_again, job.folder, answers, seconds=READING_SECONDS)


def _collection(job: Job, answers: Json) -> Collection:
    """Checked at each step: an editor may lose their role, or the collection, in the meantime."""
    editor = job.owner
    if not is_editor(editor):
        raise DeckFileError(_("You are no longer a deck editor."))
    if into := job.answers["into"]:
        if collection := Collection.objects.editable_by(editor).filter(pk=into).first():
            return collection
        raise DeckFileError(_("This collection no longer exists."))
    name, language = answers.get("name") or job.answers["name"], answers.get("language", "")
    return Collection(
        name=name, language=language, owner=editor, public=bool(answers.get("public"))
    )


def _choose_pictures(deck: FileDeck, chosen: dict[str, str]) -> None:
    """Each is keyed by its family's place in the deck, and its card's: `2.0`, or `2` alone."""
    for number, family in enumerate(deck.families):
        if (emblem := chosen.get(str(number))) and shown_file(emblem):
            family.emblem = emblem
        for place, card in enumerate(family.cards):
            picture = chosen.get(f"{number}.{place}")
            if picture is not None and (not picture or shown_file(picture)):
                card.picture, card.suggested = picture, False
