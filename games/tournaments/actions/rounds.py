"""The life of a round, in a locked tournament: paired, opened, counted, and followed or not."""

import secrets
from datetime import timedelta

from django.db.models import Exists, OuterRef, Prefetch
from django.utils import timezone

from games.decks.actions.copies import copy_deck
from games.rules.game import places_with_leavers_last
from games.tables.actions import managing
from games.tables.game_app import game_apps
from games.tables.matches import outcome_of
from games.tables.models import Table
from games.tournaments.actions.changes import log, meetings_of, publish, schedule, tables_in_play
from games.tournaments.actions.creating import take_todays_cards
from games.tournaments.actions.entering import players_of
from games.tournaments.actions.repeating import repeat
from games.tournaments.entrants import entrants_of
from games.tournaments.formats import knockout_rounds, next_round
from games.tournaments.models import (
    Access,
    Entry,
    LogKind,
    Meeting,
    Phase,
    Placing,
    Player,
    Round,
    State,
    Tournament,
)
from games.tournaments.results import cut_of, plan_of, present_in, rounds_of, standings_of
from games.tournaments.seasons.data import store_places
from games.tournaments.standings import PlayedRound

TABLES_AT_ONCE = 5  # in one transaction, so that moves elsewhere wait little


def pair_next(tournament: Tournament) -> PlayedRound | None:
    """Pairs the next round without saving it, which may take a second or two."""
    return next_round(plan_of(tournament), present_in(tournament), rounds_of(tournament))


def begin_round(tournament: Tournament) -> None:
    """Pairs and saves the next round. Later steps open its tables."""
    banned = ~Exists(Player.objects.filter(entry=OuterRef("pk"), person__is_active=True))
    tournament.entries.filter(banned, state=State.IN).update(state=State.WITHDRAWN)
    if not (paired := pair_next(tournament)):
        log(tournament, LogKind.TOO_FEW)
        finish(tournament)
        return
    if not tournament.round_number and not take_todays_cards(tournament):
        tournament.deadline = None  # it waits for its organiser
        publish(tournament, lobby=True)
        return
    if not (tournament.is_knockout or paired.final):  # which most would not have played anyway
        for entry in tournament.entries.filter(state=State.MISSING):
            log(tournament, LogKind.DROPPED, entry=entry)
        tournament.entries.filter(state=State.MISSING).update(state=State.WITHDRAWN)
    if tournament.is_knockout and not tournament.round_number:
        tournament.round_count = knockout_rounds(len(paired.entrants), tournament.sizes)
    if tournament.round_number:
        _log_lots(tournament)
    else:
        tournament.planned_at, tournament.starts_at = tournament.regular_date, timezone.now()
    tournament.round_number += 1
    _save_round(tournament, paired)
    tournament.phase, tournament.deadline = Phase.PLAYING, None
    if tournament.round_minutes:
        tournament.deadline = timezone.now() + timedelta(minutes=tournament.round_minutes)
    tournament.entries.update(ready=False)
    publish(tournament, lobby=True)


def _log_lots(tournament: Tournament) -> None:
    """Logs the lots drawn after a round, once final. Until then, pages work them out."""
    if not (tournament.is_knockout or tournament.round_number >= tournament.round_count):
        return
    if tournament.log.filter(kind=LogKind.LOTS, details__round=tournament.round_number).exists():
        return  # before a round that was then voided
    past, present = rounds_of(tournament), present_in(tournament)
    for draw in cut_of(tournament, past, standings_of(tournament, past, present), present).draws:
        log(tournament, LogKind.LOTS, won=draw.won, lost=draw.lost)


def _save_round(tournament: Tournament, paired: PlayedRound) -> None:
    saved = Round.objects.create(
        tournament=tournament,
        number=tournament.round_number,
        final=paired.final,
        seed=secrets.randbits(63),
    )
    meetings = Meeting.objects.bulk_create(
        Meeting(round=saved, number=number) for number in range(1, len(paired.tables) + 1)
    )
    placings = [
        Placing(round=saved, meeting=meeting, entry_id=finish.entrant, seat=seat)
        for meeting, table in zip(meetings, paired.tables, strict=True)
        for seat, finish in enumerate(table)
    ]
    byes = [Placing(round=saved, entry_id=paired.bye)] if paired.bye else []
    Placing.objects.bulk_create([*placings, *byes])


def open_tables(tournament: Tournament) -> bool:
    """Opens the round's next few tables. Says whether there were any."""
    placings = Prefetch("placings", Placing.objects.select_related("entry"))
    waiting = meetings_of(tournament).to_open()
    meetings = waiting.prefetch_related(placings, "placings__entry__players__person")
    opened = list(meetings[:TABLES_AT_ONCE])
    if not opened:
        return False
    entrants, cards = entrants_of(tournament), _cards_of_round(tournament)
    for meeting in opened:
        teams = [
            players_of(tournament, entry) if entry and entry.state == State.IN else []
            for entry in (placing.entry for placing in meeting.placings.all())
        ]
        numbers = [
            entrants[p.entry_id].namesake if p.entry_id else 1 for p in meeting.placings.all()
        ]
        meeting.table = _table_for(tournament, cards)
        managing.call_to_table(meeting.table, teams, numbers)
        meeting.save()
    publish(tournament)
    return True


def _cards_of_round(tournament: Tournament) -> dict[str, object]:
    """What its tables store of the round's draw, which follows from the round's number."""
    whole = tournament.setup.later(tournament.round_number - 1)
    setup = game_apps()[tournament.game].with_drawn_cards(whole)
    deck_id = tournament.deck_id if setup == whole else copy_deck(setup.families).pk
    return {"choices": setup.choices, "deck_id": deck_id}


def _table_for(tournament: Tournament, cards: dict[str, object]) -> Table:
    terms = ("game", "options", "group_id", "clock", "pace", "match_length")
    return Table(
        managed_by=tournament.manager_key,
        return_url=tournament.get_absolute_url(),
        host_id=tournament.organiser_id,
        public=tournament.access == Access.ANYONE or tournament.group_id is not None,
        stops_at=tournament.deadline,
        **cards,
        **{name: getattr(tournament, name) for name in terms},
    )


def count_results(tournament: Tournament) -> bool:
    """Counts the next few tables that have ended. Says whether there were any."""
    ended = list(meetings_of(tournament).to_count().select_related("table")[:TABLES_AT_ONCE])
    for meeting in ended:
        assert meeting.table
        placings = list(meeting.placings.all())
        outcome = outcome_of(meeting.table, tournament.match_length)
        for placing, seat in zip(placings, outcome, strict=True):
            placing.score, placing.absent = seat.score, bool(placing.entry_id) and seat.left_to_bot
        places = places_with_leavers_last([s.place for s in outcome], [p.absent for p in placings])
        for placing, place in zip(placings, places, strict=True):
            placing.place = place
        Placing.objects.bulk_update(placings, ["place", "score", "absent"])
        if tournament.match_length > 1:
            managing.rank_match(meeting.table.id, places)
        absent = [placing.entry_id for placing in placings if placing.absent]
        # Whoever has said Ready during the round has said that they are still in.
        Entry.objects.filter(pk__in=absent, state=State.IN, ready=False).update(state=State.MISSING)
        meeting.done = True
        meeting.save()
    if ended:
        publish(tournament)
    return bool(ended)


def stop_tables(tournament: Tournament) -> bool:
    """Stops the next few tables, for a later step to count. Says whether there were any."""
    tournament.stopping, tournament.deadline = True, None
    playing = tables_in_play(tournament)[:TABLES_AT_ONCE]
    for table_id in playing:
        managing.stop(table_id)
    return bool(playing)


def end_round(tournament: Tournament) -> None:
    tournament.stopping = False
    if tournament.ending or not plan_of(tournament).has_more_after(rounds_of(tournament)):
        finish(tournament)
        return
    tournament.phase, tournament.deadline = Phase.RESTING, None
    if tournament.rest_seconds is not None:
        since = tournament.paused_at or timezone.now()  # a pause is added on when it ends
        tournament.deadline = since + timedelta(seconds=tournament.rest_seconds)
        schedule(tournament.id, tournament.deadline)
    publish(tournament, lobby=True)


def void_round(tournament: Tournament) -> None:
    """Deletes the latest round, absences included. Its finished games stay in the stats."""
    for table_id in tables_in_play(tournament):
        managing.call_off(table_id)
    latest = tournament.rounds.get(number=tournament.round_number)
    tournament.entries.filter(state=State.MISSING, placings__round=latest).update(state=State.IN)
    latest.delete()
    tournament.round_number, tournament.stopping = tournament.round_number - 1, False


def finish(tournament: Tournament) -> None:
    """Ends a tournament with a podium, or cancels it if nobody has played."""
    played = Placing.objects.filter(round__tournament=tournament, absent=False, place__gte=1)
    close(tournament, Phase.FINISHED if played.exclude(entry=None).exists() else Phase.CANCELLED)
    if tournament.phase == Phase.FINISHED:
        award_places(tournament)
        if tournament.is_knockout and not tournament.rounds.filter(final=True).exists():
            _log_lots(tournament)
    repeat(tournament)


def close(tournament: Tournament, phase: Phase) -> None:
    tournament.phase, tournament.deadline, tournament.paused_at = phase, None, None
    publish(tournament, lobby=True)


def award_places(tournament: Tournament) -> None:
    """Stores each entry's final place, which profiles read too."""
    rows = standings_of(tournament, rounds_of(tournament), present_in(tournament))
    entries = [Entry(pk=row.entrant, place=row.place) for row in rows]
    Entry.objects.bulk_update(entries, ["place"], batch_size=200)
    if tournament.season_id:
        store_places(tournament.season_id)
