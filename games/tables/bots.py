"""Bots at a table: the level that a person is offered, and each bot's move."""

import logging
from random import Random

from accounts.models import Viewer
from games.bots.bot import Bot
from games.registry import GAMES
from games.rules.entries import Move
from games.tables.models import Seat, Table
from games.tables.storage.cache import BoundedCache
from games.tables.storage.histories import history_of

LADDER = ("easy", "normal", "expert")
STAND_IN_LEVEL = "normal"  # of the bot that plays for an absent person

logger = logging.getLogger(__name__)

# Each with the number of events that it has seen.
_bots: BoundedCache[tuple[Bot, int]] = BoundedCache(2048)


def usual_level(viewer: Viewer, game: str) -> str:
    """The level of the last bots that the viewer chose to play, or else the easiest."""
    if not viewer.is_authenticated:
        return LADDER[0]
    chosen = Table.objects.filter(host=viewer, game=game, managed_by="", started_at__isnull=False)
    met = Seat.objects.filter(table__in=chosen, level__in=LADDER)
    return met.order_by("-table__started_at").values_list("level", flat=True).first() or LADDER[0]


def level_beside(level: str, rungs: int) -> str:
    """The level so many rungs higher, if there is one. Random play is below them all."""
    rung = (LADDER.index(level) if level in LADDER else -1) + rungs
    return LADDER[rung] if level and 0 <= rung < len(LADDER) else ""


def choose_move(table: Table, seat: Seat) -> Move:
    history, key = history_of(table), (table.id, seat.number)
    legal = history.game.legal()
    try:
        known = _bots.take(key)  # taken out, so that two tasks never share a bot
        bot, seen = known if known and known[1] <= len(history.events) else (_new(table, seat), 0)
        for event in history.seen_by(seat.number, since=seen):
            bot.see(event)
        move = legal[legal.index(bot.choose(list(legal)))]
    except Exception as error:
        # Only the kind: the message might name a secret card.
        logger.error("The bot at %s failed with %s.", seat, type(error).__name__)
        return Random().choice(legal)
    _bots.put(key, (bot, len(history.events)))
    return move


def _new(table: Table, seat: Seat) -> Bot:
    make = GAMES[table.game].bots[seat.level or STAND_IN_LEVEL]
    return make(seat.number, table.players, table.options, Random())
