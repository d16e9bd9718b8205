"""Photos that were withdrawn while an import waited, which saving it must not bring back."""

from contextlib import suppress

from games.decks.files.deck import FileDeck
from games.decks.models import Job
from games.decks.pictures import is_photo, is_stored, staging_folder

LIST = "withdrawn.txt"


def note_withdrawn(job: Job, photos: set[str]) -> None:
    with suppress(FileNotFoundError), (job.folder / LIST).open("a", encoding="ascii") as file:
        file.writelines(f"{photo}\n" for photo in photos)


def drop_withdrawn(job: Job, deck: FileDeck, chosen: dict[str, str]) -> dict[str, str]:
    """Takes them out of the deck, and returns the preview's choices without them."""
    listed: set[str] = set()
    with suppress(FileNotFoundError):
        listed.update((job.folder / LIST).read_text(encoding="ascii").split())

    def gone(picture: str) -> bool:
        if not is_photo(picture) or (staging_folder(job.owner_id or 0) / picture).exists():
            return False  # sending it again is a choice
        return picture in listed or not ((job.folder / picture).exists() or is_stored(picture))

    for family in deck.families:
        family.emblem = "" if gone(family.emblem) else family.emblem
        for card in family.cards:
            card.picture = None if gone(card.picture or "") else card.picture
    return {place: picture for place, picture in chosen.items() if not gone(picture)}
