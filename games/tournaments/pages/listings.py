"""Tournaments in lists: the home page's, a group's, a profile's, and a person's own data."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Group, User, Viewer
from games.rules.entries import Json
from games.tournaments.models import Entry, Phase, Placing, Player, Tournament
from games.tournaments.pages.data import PRIZES
from games.tournaments.pages.wording import ordinal, outline_of

LIST_LENGTH = 20
MEDALS = dict(enumerate("🥇🥈🥉", 1))


@dataclass(frozen=True, slots=True)
class Listing:
    url: str
    name: str
    outline: str
    state: str
    at: datetime | None
    medal: str = ""
    near: bool = False  # the viewer’s own, or their group’s


def coming_for(viewer: Viewer, group: Group | None = None) -> list[Listing]:
    """Live tournaments: first the viewer's own and their groups', then the soonest."""
    tournaments = Tournament.objects.filter(group=group) if group else Tournament.objects.all()
    own = Exists(Player.objects.filter(tournament=OuterRef("pk"), person=viewer.pk or 0))
    near = Q(own) | Q(organiser=viewer.pk or 0) | Q(group__isnull=False)
    live = tournaments.live().visible_to(viewer)
    order = (F("near").desc(nulls_last=True), F("starts_at").asc(nulls_first=True), "-created_at")
    listed = live.annotate(near=near).order_by(*order)[:LIST_LENGTH]
    return [replace(listing_of(one), near=bool(one.near)) for one in listed]  # type: ignore[attr-defined]


def past_for(viewer: Viewer) -> list[Listing]:
    over = Tournament.objects.visible_to(viewer).filter(phase=Phase.FINISHED)
    return [listing_of(tournament) for tournament in over.order_by("-changed_at")[:LIST_LENGTH]]


def listing_of(tournament: Tournament) -> Listing:
    state = _("Paused") if tournament.paused_at else str(Phase(tournament.phase).label)
    return Listing(
        tournament.get_absolute_url(),
        tournament.name,
        " · ".join(outline_of(tournament)),
        pgettext("a date", "Skipped") if tournament.skipped else state,
        tournament.starts_at,
    )


def _entries_of(person: User) -> QuerySet[Entry]:
    return Entry.objects.filter(players__person=person).select_related("tournament")


def results_of(person: User, viewer: Viewer, game: str) -> list[Listing]:
    """A profile's tournaments. One that the viewer cannot open shows a place, but no name."""
    rivals = Entry.objects.filter(tournament=OuterRef("tournament")).exclude(place=None).order_by()
    field = Subquery(rivals.values("tournament").annotate(count=Count("pk")).values("count"))
    played = Placing.objects.filter(entry=OuterRef("pk"), absent=False).exclude(place=None)
    placed = _entries_of(person).filter(tournament__game=game).exclude(place=None)
    entries = list(
        placed.annotate(field=field, took_part=Exists(played)).order_by("-pk")[:LIST_LENGTH]
    )
    visible = Tournament.objects.visible_to(viewer) if entries else Tournament.objects.none()
    shown = set(visible.filter(pk__in=[entry.tournament_id for entry in entries]))
    return [
        Listing(
            entry.tournament.get_absolute_url() if entry.tournament in shown else "",
            entry.tournament.name if entry.tournament in shown else _("Private tournament"),
            " · ".join(outline_of(entry.tournament)),
            _("%(place)s of %(count)d") % {"place": ordinal(entry.place), "count": entry.field},
            entry.tournament.starts_at,
            MEDALS[entry.place] if entry.place <= PRIZES and entry.took_part else "",
        )
        for entry in entries
        if entry.place
    ]


def data_of(person: User) -> Json:
    """A person's tournaments, for the download of their data. It names nobody else."""

    def facts(tournament: Tournament) -> Json:
        names = ("name", "game", "format", "phase", "created_at")
        return {name: getattr(tournament, name) for name in names}

    def rounds(entry: Entry) -> list[Json]:
        placings = entry.placings.order_by("round__number")
        figures = {"number": F("round__number"), "table": F("meeting__number")}
        return [dict(row) for row in placings.values("place", "score", "absent", **figures)]

    organised = Tournament.objects.filter(organiser=person).order_by("created_at")
    return {
        "entered": [
            facts(entry.tournament)
            | {"place": entry.place, "disqualified": entry.disqualified, "rounds": rounds(entry)}
            for entry in _entries_of(person)
        ],
        "organised": [facts(tournament) for tournament in organised],
    }
