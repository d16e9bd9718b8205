"""The places of a season that has ended. They are stored, so that profiles compute no season."""

from django.db.models import Count, OuterRef, Subquery
from django.utils.translation import gettext as _

from accounts.models import User, Viewer
from games.tournaments.models import Season, SeasonPlace
from games.tournaments.pages.listings import LIST_LENGTH, MEDALS, Listing
from games.tournaments.pages.wording import ordinal
from games.tournaments.seasons.data import SeasonData


def store_places(season_id: str) -> None:
    """In the transaction that ends or reopens a season, or changes one of its results."""
    season = Season.objects.select_for_update(no_key=True).get(pk=season_id)
    season.places.all().delete()
    if season.ended_at:
        places = (
            SeasonPlace(season=season, person_id=row.entrant, place=row.place)
            for row in SeasonData(season).computed
            if row.place
        )
        SeasonPlace.objects.bulk_create(places, batch_size=200)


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
