"""Asks a seat's bot for its move."""

import logging
from random import Random

from games.bots.bot import Bot
from games.registry import GAMES
from games.rules.entries import Move
from games.tables.models import Seat, Table
from games.tables.storage.cache import BoundedCache
from games.tables.storage.histories import history_of

STAND_IN_LEVEL = "normal"

logger = logging.getLogger(__name__)

_bots: BoundedCache[tuple[Bot, int]] = BoundedCache(
    2048
)  # each with the number of events that it has seen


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
