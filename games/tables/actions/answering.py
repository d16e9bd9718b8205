"""What an answer to a quiz changes at its locked table. It is no move, and no revision."""

from datetime import timedelta

from django.utils import timezone

from games.rules.entries import Json
from games.tables import timing
from games.tables.actions.changes import announce, publish, table_group
from games.tables.models import Presence, Seat, Table
from games.tables.storage.statements import update


def allow_time_to_answer(table: Table, seat: Seat) -> None:
    """For the seat whose turn it is, whether it was right or wrong. No other page is told."""
    if table.unhurried or table.paused or table.interlude or not table.turn_began:
        return
    now = timezone.now()
    if table.clock:  # from the turn's start, so a second answer adds nothing
        deadline = table.turn_began + timedelta(seconds=table.clock) + timing.TIME_TO_ANSWER
    else:
        deadline = min(now + timing.IDLE_AFTER, table.turn_began + timing.IDLE_DESPITE_ANSWERS)
    if deadline <= (table.deadline or now):
        return
    table.deadline = deadline
    if seat.presence == Presence.IDLE:  # the others must stop being offered a bot in its place
        seat.presence = Presence.HERE
        seat.save(update_fields=["presence"])
        publish(table)
    else:
        update(table, "deadline")


def publish_answer(table: Table, seat: Seat, answer: Json) -> Json:
    """Tells the seat's own pages once it is committed. Returns what they are told."""
    seat.answers += 1
    update(seat, "answers")
    news = {
        "type": "seat.answered",
        "seat": seat.number,
        "answers": seat.answers,
        "answer": answer,
        "revision": table.revision,
        "deadline": table.deadline and table.deadline.timestamp(),
    }
    announce(table_group(table.id), news)
    return news
