"""From what a page sends about a locked card to the HTML that replies."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from accounts.limits import LimitReached
from accounts.models import Viewer
from games.learning.table.actions import Key, Outcome, Reply, answer
from games.rules.entries import Card
from games.tables.pages.rendering import active_renderer
from games.tables.refusals import Refusal


def request_question(ask: Callable[[Card], Reply], card: object) -> tuple[str, Reply]:
    """For a tap on a card, which came by socket or GET."""
    card = card[:10] if isinstance(card, str) else ""
    try:
        reply = ask(card)
    except Refusal as refusal:
        reply = _refused(refusal)
    reply = replace(reply, card=card, to_tap=True)
    return _rendered(reply), reply


def submit_answer(table_id: str, viewer: Viewer, fields: Mapping[str, Any]) -> tuple[str, Reply]:
    """Judges a form that came by socket or POST."""
    key = None
    try:
        key = Key.read(fields.get("key"))
        reply = answer(table_id, viewer, key, fields.get("answer"), bool(fields.get("dont_know")))
    except (Refusal, LimitReached) as refusal:
        reply = _refused(refusal)
    if key:  # whatever became of it, the page must know which answer this replies to
        reply = replace(reply, card=key.card, key=key)
    return _rendered(reply), reply


def _refused(refusal: Refusal | LimitReached) -> Reply:
    return Reply(Outcome.REFUSED, message=str(refusal), refusal=refusal)


def _rendered(reply: Reply) -> str:
    return active_renderer().render("learning/table/_reply.html", {"reply": reply})
