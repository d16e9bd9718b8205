"""The server's part in keeping a family that is being typed.

The browser keeps the form's fields, since it can do so with no session. It sends them back to have
the form rendered again, merged like any page that was opened earlier, and nothing is saved.
"""

from typing import Any

from django.http import HttpRequest

from accounts.admin.base import person_of
from games.decks.models import new_key
from games.decks.timing import DRAFT_KEPT_FOR

RESTORE = "_restore"  # sent with a draft that is only to be shown
SAVED = "saved_draft"  # in the session, until the next page has told the browser


def draft_context(request: HttpRequest) -> dict[str, Any]:
    return {
        "id": request.POST.get("draft") or new_key(),
        "person": person_of(request).handle,
        "seconds": int(DRAFT_KEPT_FOR.total_seconds()),
        "restored": RESTORE in request.POST,
        "saved": request.session.pop(SAVED, ""),
    }


def note_saved(request: HttpRequest) -> None:
    request.session[SAVED] = request.POST.get("draft", "")[:32]
