"""Taking in a photo that waits for its card."""

from accounts.models import User
from games.decks.pictures import stage_picture, staging_folder
from games.decks.quotas import QuotaError, within_quota


def stage_photo(content: bytes, suffix: str, person: User) -> str:
    """It counts towards their quota from now on, so giving it to a card takes no more room."""
    with within_quota(person) as quota:
        photo = stage_picture(content, suffix, person.pk)
        try:
            quota.check()
        except QuotaError:
            (staging_folder(person.pk) / photo).unlink(missing_ok=True)
            raise
    return photo
