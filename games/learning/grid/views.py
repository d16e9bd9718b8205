"""A leader's page of who knows what, its workbook, and its buttons."""

from collections.abc import Sequence

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from accounts.downloads import download_xlsx
from accounts.groups.access import for_leaders
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from accounts.models import Group, User
from games.decks.models import Card, Collection
from games.decks.naming import file_name_for
from games.learning.grid import actions, wording
from games.learning.grid.layout import pages_of, tables_of
from games.learning.grid.missed_cards import open_table_on
from games.learning.grid.report import MOST_MISSED, Report
from games.learning.grid.revisions import assignment_of, monday_of, revised_since
from games.learning.grid.scope import Selection, children_of, collections_of, select
from games.learning.grid.unfinished import end_deserted_games, unfinished_in
from games.learning.grid.workbook import sheets_of
from games.learning.models import DeckOfTheWeek
from games.learning.week.actions import is_seen_by, version_of
from games.learning.week.banners import game_for
from games.learning.week.contents import Contents
from games.tables.refusals import Refusal


@require_safe
@gzip_page
@for_leaders
def learning(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    people, collections = children_of(group, leader), collections_of(group, leader)
    week = _week_of(group, collections)
    selection = _selection(request.GET, collections, week)
    assignment = assignment_of(group, collections, people)
    context: dict[str, object] = {
        "group": group,
        "people": people,
        "collections": collections,
        "week": week,
        "selection": selection,
        "assignment": assignment,
        "seen": version_of(assignment.revision if assignment else None),
    }
    if (unfinished := unfinished_in(group, people)).games:
        context |= {"unfinished": unfinished, "held_back": wording.held_back(unfinished.games)}
    if selection and people:
        report, monday = Report(selection, people), monday_of(leader)
        missed, revised = report.most_missed(), revised_since(monday, selection.collection, people)
        pages = pages_of(report.rows)
        page = Paginator(pages, 1).get_page(request.GET.get("page"))
        context |= {
            "report": report,
            "missed": missed,
            "is_set": assignment
            and {card.key for card in assignment.cards} == {each.row.card.key for each in missed},
            "private": not is_seen_by(group, selection.collection),
            "game": game_for(group) if Contents.of(selection.collection).makes_a_game else "",
            "pages": [(rows[0].family, rows[-1].family) for rows in pages],
            "page": page,
            "tables": tables_of(page[0], people) if pages else [],
            "today": leader.local_time().date(),
            "monday": monday.date(),
            "revised": [(each, revised[each.pk]) for each in people if each.pk in revised],
            "not_revised": [each for each in people if each.pk not in revised],
            "legend": wording.legend(),
            "help_rule": wording.help_rule(),
            "what_counts": wording.what_counts(),
        }
    return render(request, "learning/grid/learning.html", context)


@require_safe
@for_leaders
def spreadsheet(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    people, collections = children_of(group, leader), collections_of(group, leader)
    selection = _selection(request.GET, collections, _week_of(group, collections))
    if not selection:  # the page says what to do
        return redirect("group_learning", group.id)
    spend(request, EXPORTS)
    report, monday = Report(selection, people), monday_of(leader)
    revised = revised_since(monday, selection.collection, people)
    assignment, unfinished = assignment_of(group, collections, people), unfinished_in(group, people)
    sheets = sheets_of(group, report, monday, revised, assignment, unfinished.games)
    return download_xlsx(sheets, file_name_for(f"{group} - {selection.collection}", "xlsx"))


@require_POST
@for_leaders
def revision(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    seen = request.POST.get("seen", "")
    try:
        if "withdraw" in request.POST:
            actions.withdraw_revision(group, leader, seen)
            messages.success(request, _("The revision is withdrawn."))
        else:
            message = _("The revision is on each child’s home page.")
            if actions.set_revision(group, leader, *_cards_shown(request, group, leader), seen):
                message += " " + _("The group can now see and print the whole collection.")
            messages.success(request, message)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return _back(request, group, leader)


@require_POST
@for_leaders
def table(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    try:
        opened = open_table_on(leader, group, *_cards_shown(request, group, leader))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return _back(request, group, leader)
    message = _(
        "This table waits ten minutes on the children’s home pages, and you need not sit at it. "
        "Once a child has sat down, you can go back and open another."
    )
    messages.success(request, message)
    return redirect(opened)


@require_POST
@for_leaders
def end_games(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    if count := end_deserted_games(group, leader, children_of(group, leader)):
        message = ngettext(
            "%(count)d game is ended, and its answers are counted.",
            "%(count)d games are ended, and their answers are counted.",
            count,
        )
        messages.success(request, message % {"count": count})
    else:
        messages.info(request, _("There is no game left to end."))
    return _back(request, group, leader)


def _week_of(group: Group, collections: Sequence[Collection]) -> DeckOfTheWeek | None:
    weeks = DeckOfTheWeek.objects.filter(group=group, collection__in=collections)
    return weeks.select_related("collection").first()


def _named(query: QueryDict, collections: Sequence[Collection]) -> Collection | None:
    return next((each for each in collections if str(each.pk) == query.get("collection")), None)


def _selection(
    query: QueryDict, collections: Sequence[Collection], week: DeckOfTheWeek | None
) -> Selection | None:
    """All of the collection that is named, or else the deck of the week, or the last one used."""
    if query.get("collection"):
        if not (collection := _named(query, collections)):
            raise Http404
        return select(collection, week, whole=True)
    if not collections:
        return None
    return select(week.collection if week else collections[0], week, whole=False)


def _cards_shown(request: HttpRequest, group: Group, leader: User) -> tuple[Collection, list[str]]:
    """Those that the page listed, whatever has been answered since, less any that has gone."""
    keys = list(dict.fromkeys(request.POST.getlist("card")))[:MOST_MISSED]
    if collection := _named(request.POST, collections_of(group, leader)):
        left = set(Card.objects.askable_in(collection).values_list("key", flat=True))
        if kept := [key for key in keys if key in left]:
            return collection, kept
    raise Refusal(_("These cards are no longer among the group’s. Here is the page as it is now."))


def _back(request: HttpRequest, group: Group, leader: User) -> HttpResponse:
    collection = _named(request.GET, collections_of(group, leader))
    query = {"collection": collection.pk} if collection else {}
    return redirect(reverse("group_learning", args=[group.id], query=query))
