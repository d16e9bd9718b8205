"""Leaderboards. The site's counts rated games only, and a group's any game between people."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from accounts.groups.class_lists import in_order
from accounts.models import Group, Reach, User, Viewer
from games.stats.actions.totals import latest_skills
from games.stats.models import MonthlyTotal, Rating
from games.stats.months import month_number, months_since, this_month

SITE_LINES = 50
PODIUM_SIZE = 4


@dataclass(frozen=True, slots=True)
class Line:
    person: User
    merit: tuple[int, ...]  # equal merits share a rank
    games: int
    wins: int | None
    rating: Rating | None
    rank: int = 0


@dataclass(frozen=True, slots=True)
class Board:
    lines: list[Line]
    past_months: list[date] = field(default_factory=list)  # since its first game, the latest first
    own: Line | None = None  # the viewer's, when it is below those
    unranked: list[User] = field(default_factory=list)  # members who have not played

    @property
    def people(self) -> list[User]:
        return [line.person for line in (*self.lines, self.own) if line] + self.unranked

    @property
    def podium(self) -> list[Line]:
        """The first three ranks, of those who have won. A step takes all who share it, or none."""
        for last in (3, 2, 1):
            standing = [line for line in self.lines if line.rank <= last and line.wins != 0]
            if len(standing) <= PODIUM_SIZE:
                return standing
        return []

    @property
    def ratings(self) -> list[Rating]:
        return [line.rating for line in (*self.lines, self.own) if line and line.rating]

    @property
    def has_provisional(self) -> bool:
        return any(rating.provisional for rating in self.ratings)


def of_site(viewer: Viewer, game: str, month: date | None) -> Board:
    if Reach.of(viewer).sheltered:
        return Board([])
    # As a visitor sees them: a leader may look up their class, but does not meet it here.
    people = User.objects.visible_to(AnonymousUser()).filter(is_guest=False)
    listed = Exists(people.filter(pk=OuterRef("person")))
    totals = MonthlyTotal.objects.filter(listed, game=game, rated_games__gt=0)
    if month:
        board = _by_rated_wins(totals.filter(month=month_number(month)), viewer, game, month)
    else:
        board = _by_rating(Rating.objects.filter(listed, game=game), viewer)
    return replace(board, past_months=_past_months(totals))


def of_group(group: Group, viewer: Viewer, game: str, month: date | None, by_rating: bool) -> Board:
    members = {person.pk: person for person in in_order(group.members_seen_by(viewer))}
    totals = MonthlyTotal.objects.filter(person__in=list(members), game=game, with_bots=False)
    period = totals.filter(month=month_number(month)) if month else totals
    counted = Sum("rated_games" if by_rating else "games")
    sums = period.values_list("person").annotate(counted, Sum("wins"))
    played = {pk: (games, wins) for pk, games, wins in sums if games}
    ratings = _ratings(played, game, month)
    lines = {
        pk: _rated_line(person, played[pk][0], ratings[pk])
        if by_rating
        else Line(person, (played[pk][1],), *played[pk], ratings.get(pk))
        for pk, person in members.items()
        if pk in (ratings if by_rating else played)
    }
    unranked = [person for pk, person in members.items() if pk not in lines]
    return Board(_ranked(lines.values()), _past_months(totals), unranked=unranked)


def _past_months(totals: QuerySet[MonthlyTotal]) -> list[date]:
    first = totals.order_by("month").values_list("month", flat=True).first()
    return months_since(first) if first else []


def _rated_line(person: User, games: int, rating: Rating) -> Line:
    return Line(person, (not rating.provisional, rating.points), games, None, rating)


def _by_rating(ratings: QuerySet[Rating], viewer: Viewer) -> Board:
    def line(rating: Rating) -> Line:
        return _rated_line(rating.person, rating.games, rating)

    top, own = _top_and_own(ratings.order_by("provisional", "-points", "person_id"), viewer)
    lines = _ranked(map(line, top))
    if not own:
        return Board(lines)
    better = Q(provisional__lt=own.provisional) | Q(
        provisional=own.provisional, points__gt=own.points
    )
    return Board(lines, own=replace(line(own), rank=1 + ratings.filter(better).count()))


def _by_rated_wins(totals: QuerySet[MonthlyTotal], viewer: Viewer, game: str, month: date) -> Board:
    top, own = _top_and_own(totals.order_by("-rated_wins", "person_id"), viewer)
    ratings = _ratings([total.person_id for total in (*top, own) if total], game, month)

    def line(total: MonthlyTotal) -> Line:
        wins, rating = total.rated_wins, ratings.get(total.person_id)
        return Line(total.person, (wins,), total.rated_games, wins, rating)

    lines = _ranked(map(line, top))
    if not own:
        return Board(lines)
    better = totals.filter(rated_wins__gt=own.rated_wins)
    return Board(lines, own=replace(line(own), rank=1 + better.count()))


def _top_and_own(rows: QuerySet[Any], viewer: Viewer) -> tuple[list[Any], Any]:
    rows = rows.select_related("person")
    top = list(rows[:SITE_LINES])
    if not viewer.is_authenticated or any(row.person_id == viewer.pk for row in top):
        return top, None
    return top, rows.filter(person=viewer).first()


def _ratings(people: Collection[int], game: str, month: date | None) -> dict[int, Rating]:
    """As they are, or as they stood at the end of a past month."""
    if not month or month == this_month():
        return {r.person_id: r for r in Rating.objects.filter(person__in=list(people), game=game)}
    skills = latest_skills(list(people), Q(game=game, month__lte=month_number(month)))
    return {
        person: Rating(points=skill.points, games=skill.games, provisional=skill.provisional)
        for (person, _game), skill in skills.items()
    }


def _ranked(lines: Iterable[Line]) -> list[Line]:
    ranks: dict[tuple[int, ...], int] = {}
    best_first = enumerate(sorted(lines, key=lambda line: line.merit, reverse=True), 1)
    return [replace(line, rank=ranks.setdefault(line.merit, rank)) for rank, line in best_first]
