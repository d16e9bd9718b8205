"""How slow work is followed, waited for, and kept."""

from collections.abc import Callable
from datetime import timedelta

Progress = Callable[[int, int], None]  # how much is done, out of how much

SWEEP_EVERY = timedelta(seconds=20)
SILENT_FOR = timedelta(minutes=2)  # after which a running job is taken for dead
KEPT_FOR = timedelta(hours=24)  # an import that is not confirmed
DRAFT_KEPT_FOR = timedelta(days=7)  # a family that is being typed, and the photos sent for it
UNUSED_KEPT_FOR = timedelta(days=7)  # a photo that nothing uses, out of sight
PDF_KEPT_FOR = timedelta(hours=1)

# For child processes, in seconds. At their low priority, a busy server slows them many times.
TURN_SECONDS = 90  # of waiting for a place: less than SILENT_FOR
PHOTO_SECONDS = 60
OPENING_SECONDS = 600  # a zip may hold thousands of photos
READING_SECONDS = 60
TYPESETTING_SECONDS = 300  # for a batch that usually takes one
