from games.learning.models.answers import Answer, Progress, State
from games.learning.models.attempts import Attempt
from games.learning.models.checkpoint import Checkpoint
from games.learning.models.groups import DeckOfTheWeek, SetRevision, StudiedCollection
from games.learning.models.revisions import Revision

__all__ = [
    "Answer",
    "Attempt",
    "Checkpoint",
    "DeckOfTheWeek",
    "Progress",
    "Revision",
    "SetRevision",
    "State",
    "StudiedCollection",
]
