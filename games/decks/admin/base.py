"""What the pages of collections and of families share."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.admin.base import PanelAdmin, person_of
from games.decks.actions.history import record
from games.decks.admin.drafts import SAVED
from games.decks.models import Collection, makes_decks
from games.decks.quotas import QuotaError, within_quota
from games.decks.words import quoted_list


def asked_collection(request: HttpRequest) -> Collection | None:
    """The one that `?collection=` names, if this person may edit it."""
    editable = Collection.objects.editable_by(request.user)
    return next((each for each in editable if str(each.pk) == request.GET.get("collection")), None)


class DeckAdmin(PanelAdmin):
    """Every page, action and autocomplete starts from `get_queryset`, which is what isolates."""

    def has_access(self, request: HttpRequest) -> bool:
        return makes_decks(request.user)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        editable: QuerySet[Any] = self.model.objects.editable_by(request.user)
        return editable.order_by(*self.ordering or ())

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A page that is past the quota comes back with what was typed."""
        if request.method != "POST":
            return super().changeform_view(request, *args, **kwargs)
        sent = request.POST
        try:
            with within_quota(person_of(request)) as request.quota:  # type: ignore[attr-defined]
                return super().changeform_view(request, *args, **kwargs)
        except QuotaError as error:
            request.session.pop(SAVED, None)  # or the browser would drop its draft
            request.POST, request.refusal = sent, str(error)  # type: ignore[attr-defined]
            return super().changeform_view(request, *args, **kwargs)

    def save_related(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().save_related(request, *args, **kwargs)
        request.quota.check()  # type: ignore[attr-defined]  # before the page says that it is saved

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        try:
            with within_quota(person_of(request)) as request.quota:  # type: ignore[attr-defined]
                return super().response_action(request, queryset)
        except QuotaError as error:
            self.message_user(request, str(error), messages.ERROR)
            return redirect(request.get_full_path())

    def mark(self, request: HttpRequest, chosen: QuerySet[Any], what: str, **fields: bool) -> None:
        things = list(chosen)
        self.model.objects.filter(pk__in=[thing.pk for thing in things]).update(**fields)
        self.report(request, things, what)

    def report(self, request: HttpRequest, things: list[Any], what: str, new: bool = False) -> None:
        request.quota.check()  # type: ignore[attr-defined]
        record(person_of(request), things, what, new)
        names = quoted_list([thing.name for thing in things])
        if names:
            done = _("%(what)s: %(names)s.") % {"what": _(what), "names": names}
            self.message_user(request, done, messages.SUCCESS)

    @admin.action(description=_("Archive"), permissions=["change"])
    def archive(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.mark(request, chosen, gettext_noop("Archived"), archived=True)

    @admin.action(description=_("Take out of the archive"), permissions=["change"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self.mark(request, chosen, gettext_noop("Taken out of the archive"), archived=False)
