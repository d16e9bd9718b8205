"""Seasons in lists, and a season's tournaments as one viewer may know them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Count, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Group, Reach, User, Viewer
from games.rules.entries import Json
from games.tournaments.admission import objection_to
from games.tournaments.models import Phase, Player, Season, SeasonPlace, Seasons, State, Tournament
from games.tournaments.pages.listings import LIST_LENGTH, MEDALS, Listing, listing_of
from games.tournaments.pages.wording import ordinal, rule_in_words


def _counted(seasons: Seasons) -> Seasons:
    held = Count("tournaments", filter=Q(tournaments__phase=Phase.FINISHED))
    return seasons.select_related("group").annotate(held=held)


def _listed_for(viewer: Viewer) -> Seasons:
    """A stranger's empty season is left out. `near` marks the viewer's own, and their groups'."""
    dates = Tournament.objects.filter(season=OuterRef("pk"))
    played = Player.objects.filter(tournament__season=OuterRef("pk"), person=viewer.pk or 0)
    near = Q(organiser=viewer.pk or 0) | Q(group__isnull=False) | Q(Exists(played))
    seasons = Season.objects.visible_to(viewer).filter(near | Q(Exists(dates)))
    return _counted(seasons).annotate(near=Coalesce(near, False))


def current_seasons(viewer: Viewer) -> list[Listing]:
    current = _listed_for(viewer).filter(ended_at=None).order_by("-near", "-created_at")
    return listings_of(current[:LIST_LENGTH])


def past_seasons(viewer: Viewer) -> list[Listing]:
    past = _listed_for(viewer).exclude(ended_at=None).order_by("-near", "-ended_at")
    return listings_of(past[:LIST_LENGTH])


def seasons_of(group: Group) -> tuple[list[Listing], list[Listing]]:
    """Its current seasons and its past ones, the latest first."""
    seasons = list(_counted(group.seasons.all()).order_by("-ended_at", "-created_at"))
    current = (season for season in seasons if not season.ended_at)
    return listings_of(current), listings_of(season for season in seasons if season.ended_at)


def listings_of(seasons: Iterable[Season]) -> list[Listing]:
    return [
        Listing(
            season.get_absolute_url(),
            season.name,
            season.group.name if season.group else _("For everyone"),
            _held(season.held),  # type: ignore[attr-defined]
            season.ended_at,
            "🗓️",
        )
        for season in seasons
    ]


def _held(count: int) -> str:
    if not count:
        return _("No tournament played yet")
    text = ngettext("%(count)d tournament played", "%(count)d tournaments played", count)
    return text % {"count": count}


def season_results_of(person: User, viewer: Viewer) -> list[Listing]:
    """A profile's seasons, of those that the viewer may see, the latest first."""
    rivals = SeasonPlace.objects.filter(season=OuterRef("season")).order_by()
    field = Subquery(rivals.values("season").annotate(count=Count("pk")).values("count"))
    own = SeasonPlace.objects.filter(person=person, season__in=Season.objects.visible_to(viewer))
    latest = own.select_related("season__group").order_by("-season__ended_at")
    return [
        Listing(
            one.season.get_absolute_url(),
            one.season.name,
            one.season.group.name if one.season.group else _("For everyone"),
            _("%(place)s of %(count)d") % {"place": ordinal(one.place), "count": one.field},
            one.season.ended_at,
            MEDALS.get(one.place, "🗓️"),
        )
        for one in latest.annotate(field=field)[:LIST_LENGTH]
    ]


@dataclass(frozen=True, slots=True)
class Date:
    """One of a season's tournaments. If the viewer cannot open it, its listing has no address."""

    tournament: Tournament
    listing: Listing
    entered: bool = False
    objection: str = ""  # to the viewer's entering

    @property
    def rule(self) -> str:
        return rule_in_words(self.tournament)


def dates_of(season: Season, viewer: Viewer) -> list[Date]:
    """In order of time."""
    reach, tournaments = Reach.of(viewer), season.tournaments
    visible = set(tournaments.visible_to(viewer, reach).values_list("pk", flat=True))
    own = Player.objects.filter(
        tournament=OuterRef("pk"), person=viewer.pk or 0, entry__state=State.IN
    )
    in_order = tournaments.by_date()

    def date(tournament: Tournament, entered: bool) -> Date:
        listing = listing_of(tournament)
        if tournament.id not in visible:
            return Date(tournament, replace(listing, url="", name=_("Private tournament")))
        objection = objection_to(tournament, viewer, reach) if viewer.is_authenticated else ""
        return Date(tournament, listing, entered, objection)

    return [date(one, one.entered) for one in in_order.annotate(entered=Exists(own))]  # type: ignore[attr-defined]


def season_shown_with(tournament: Tournament, viewer: Viewer) -> Season | None:
    """Someone who has left a group still sees its tournaments that they played, but no season."""
    if not tournament.season_id:
        return None
    return Season.objects.visible_to(viewer).filter(pk=tournament.season_id).first()


def data_of(person: User) -> Json:
    """A person's seasons, for the download of their data. It names nobody else."""
    facts = ("name", "created_at", "ended_at")
    entered = Player.objects.filter(person=person).values("tournament__season")
    seasons = Season.objects.order_by("created_at")
    places = dict(seasons.filter(places__person=person).values_list("pk", "places__place"))
    return {
        "entered": [
            {name: getattr(season, name) for name in facts} | {"place": places.get(season.pk)}
            for season in seasons.filter(pk__in=entered)
        ],
        "organised": [dict(row) for row in seasons.filter(organiser=person).values(*facts, "best")],
    }
