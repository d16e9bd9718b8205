"""Finished games written straight into the database, with or without a log."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Group, Membership, User
from games.decks.actions.copies import copy_deck
from games.decks.faces import faces_of
from games.registry import GAMES
from games.stats.actions.upkeep import count_game
from games.stats.models import CountedGame, Credit, MonthlyTotal, Rating
from games.tables.models import Move, Result, Seat, Table

BOT = "bot"


def account(name, **fields):
    return User.objects.create(username=name, **fields)


def group_of(leader, *members, closed=False, name="CM1"):
    group = Group.objects.create(name=name, closed=closed)
    Membership.objects.create(group=group, person=leader, leads=True)
    Membership.objects.bulk_create(Membership(group=group, person=one) for one in members)
    return group


def finished(*seated, places=None, left=(), ago=timedelta(), at=None, **fields):
    """Each seat is a person, a list of teammates, BOT or None. They finish in that order."""
    fields = {"game": "socartes", "options": {}, "public": True, "status": "finished"} | fields
    table = Table.objects.create(players=len(seated), **fields)
    for number, holder in enumerate(seated):
        user, *mates = holder if isinstance(holder, list) else [holder]
        who = {"level": "normal", "bot_name": "Bip"} if user == BOT else {"user": user}
        seat = Seat.objects.create(table=table, number=number, replaced=number in left, **who)
        seat.teammates.set(mates)
    places = places or list(range(1, len(seated) + 1))
    Result.objects.create(
        table=table,
        places=places,
        official_places=places,
        scores=[0] * len(seated),
        finished_at=(at or timezone.now()) - ago,
    )
    return table


def counted(*seated, **details):
    table = finished(*seated, **details)
    count_game(table.id)
    return table


def bots_game(name, players, options, source):
    """The log of a game between normal bots, and its result."""
    game, log = GAMES[name].rules.start(players, options), []
    bots = [GAMES[name].bots["normal"](seat, players, options, source) for seat in range(players)]
    while not game.over:
        seat = game.to_move
        entry = game.lot()(source) if seat is None else bots[seat].choose(game.legal())
        log.append(entry.to_json() | ({} if seat is None else {"seat": seat}))
        game, events = game.play(seat, entry)
        for event in events:
            for bot in bots:
                bot.see(event.seen_by(bot.seat))
    return log, game.result


def played(*seated, source, families=None, **details):
    """A real game: SoCartes with these families, or else Soft poker."""
    name, options, deck = "soft-poker", {"final_card": "down"}, None
    if families:
        name, options = "socartes", {"families": len(families), "jokers": 1, "companions": []}
        deck = copy_deck(faces_of(families))
    log, result = bots_game(name, len(seated), options, source)
    terms = {"game": name, "options": options, "deck": deck, "version": len(log)}
    table = finished(*seated, places=list(result.places), **terms, **details)
    Table.objects.filter(pk=table.pk).update(choices={"by_clue": False})
    Result.objects.filter(table=table).update(scores=result.scores)
    Move.objects.bulk_create(
        Move(table=table, number=n, entry=line, chosen_by="person" if "seat" in line else "chance")
        for n, line in enumerate(log)
    )
    return table


def everything():
    """All the stats, in a form that compares."""

    def rows(model):
        names = [field.name for field in model._meta.fields if field.name != "id"]
        return sorted(map(repr, model.objects.values_list(*names)))

    return {model.__name__: rows(model) for model in (CountedGame, Credit, MonthlyTotal, Rating)}


def points(person, game="socartes"):
    return Rating.objects.get(person=person, game=game).points
