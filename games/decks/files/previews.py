"""What an import would save, given what its editor has said so far."""

import pickle
from contextlib import suppress
from dataclasses import dataclass, fields

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from games.decks.files.completing import complete
from games.decks.files.deck import FileDeck, Problem
from games.decks.files.language import language_by_words
from games.decks.files.outline import CORRECTIONS, LAYOUT_ANSWERS, NAMING, Outline
from games.decks.files.uploads import open_deck, read_again
from games.decks.limits import FAMILY_NAME_LENGTH, DeckFileError
from games.decks.models import Collection, Job, is_editor, makes_decks
from games.decks.photos.withdrawn import drop_withdrawn
from games.decks.pictures import shown_file
from games.decks.subprocesses.parent import run_in_child
from games.decks.timing import OPENING_SECONDS, READING_SECONDS, Progress
from games.decks.words import name_key
from games.rules.entries import Json

FIRST_OUTLINE = "outline-4.pickle"  # numbered anew whenever an outline gains a field
READING = ("sheet", "page", *LAYOUT_ANSWERS)  # answers that are given together
BY_PLACE = ("pictures", "was", "names")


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
        _name_families(deck, answers.get("names") or {})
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
    same_sheet = kept.get("sheet") in (None, answers_now.get("sheet"))
    for name in CORRECTIONS:
        answers_now[name] = (kept.get(name, {}) if same_sheet else {}) | answers.get(name, {})
    return answers_now


def _places(answers: Json) -> list[object]:
    columns = answers.get("columns", {})
    return [answers.get("sheet"), answers.get("shape"), *map(columns.get, NAMING)]


def language_of(deck: FileDeck) -> str:
    """As the file says, by its words, or else that of whoever imports it."""
    titles = [family.name for family in deck.families if not family.to_name]
    names = [[card.name for card in family.cards] for family in deck.families]
    return deck.language or language_by_words(titles, names, get_language())


def _name_families(deck: FileDeck, names: dict[str, str]) -> None:
    """Those that were cut from a list."""
    for family in deck.families:
        if family.to_name and (name := names.get(family.place, "")[:FAMILY_NAME_LENGTH]):
            family.name = name
    taken: set[str] = set()
    for number, family in enumerate(deck.families, 1):
        if name_key(name := family.name) in taken:
            family.name = f"{name[: FAMILY_NAME_LENGTH - 7]} ({number})"
            message = _("Two families are called « %(name)s », so the second is numbered.")
            deck.problems.insert(0, Problem(family.row, message % {"name": name}))
        taken.add(name_key(family.name))


def _outline(job: Job, answers: Json) -> Outline:
    with suppress(FileNotFoundError, ImportError, AttributeError):  # gone, or another release's
        first: Outline = pickle.loads((job.folder / FIRST_OUTLINE).read_bytes())
        if first.agrees_with(answers):
            return first
    return run_in_child(read_again, job.folder, answers, seconds=READING_SECONDS)


def maker_of(job: Job) -> User:
    """Checked at each step: since they asked, they may have lost their role or their group."""
    if not makes_decks(job.owner):
        raise DeckFileError(_("You can no longer make decks on this site."))
    return job.owner


def _collection(job: Job, answers: Json) -> Collection:
    """Looked up at each step, since they may have lost the collection too."""
    editor = maker_of(job)
    if into := job.answers["into"]:
        if collection := Collection.objects.editable_by(editor).filter(pk=into).first():
            return collection
        raise DeckFileError(_("This collection no longer exists."))
    name, language = answers.get("name") or job.answers["name"], answers.get("language", "")
    public = is_editor(editor) and bool(answers.get("public"))
    return Collection(name=name, language=language, owner=editor, public=public)


def _choose_pictures(deck: FileDeck, chosen: dict[str, str]) -> None:
    for family in deck.families:
        if (emblem := chosen.get(family.place)) and shown_file(emblem):
            family.emblem = emblem
        for card in family.cards:
            picture = chosen.get(card.place)
            if picture is not None and (not picture or shown_file(picture)):
                card.picture, card.suggested = picture, False
