from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language, gettext_noop, ngettext, pgettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.admin.base import is_administrator, person_of
from accounts.limits import EXPORTS
from accounts.limits.rate_limits import spend
from accounts.sorting import Folded
from games.decks.actions.editing import duplicate_collection, in_order, reorder_families
from games.decks.admin import importing, photos, picker
from games.decks.admin.base import DeckAdmin
from games.decks.admin.drafts import draft_context
from games.decks.admin.forms import CollectionForm
from games.decks.admin.sharing import GroupsField, asked_groups, leaders_context, take_back
from games.decks.faces import FamilyFace, face_of, faces_in
from games.decks.files.formats.template import template_families
from games.decks.languages import card_language_name
from games.decks.models import Collection, groups_to_give, is_editor
from games.decks.naming import file_name_for
from games.decks.words import name_key
from games.rules.families import FAMILY_COUNTS

MAX_FAMILIES_WITH_CARDS = 60  # beyond which a page lists them without their cards
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


class LanguageFilter(admin.SimpleListFilter):
    title = _("language")
    parameter_name = "language__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        used = Collection.objects.editable_by(request.user).values_list("language", flat=True)
        named = [(code, card_language_name(code)) for code in set(used)]
        return sorted(named, key=lambda language: name_key(language[1]))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(language=self.value()) if self.value() else queryset


@admin.register(Collection)
class CollectionAdmin(DeckAdmin):
    form = CollectionForm
    list_display = ["name", "language_name", "contents", "state", "owner"]
    list_select_related = ["owner"]
    search_fields = ["name", "families__name", "families__cards__name"]
    ordering = ["archived", Folded("name"), "pk"]  # type: ignore[list-item]
    autocomplete_fields = ["owner"]
    actions = ["publish", "withdraw", "duplicate", "archive", "restore"]
    add_title = _("New collection")

    def get_urls(self) -> list[URLPattern]:
        pages: list[tuple[str, Any, str]] = [
            ("import/", importing.send, "import"),
            ("import/<slug:job_id>/", importing.follow, "import_job"),
            ("template.<slug:kind>", download_template, "template"),
            ("<int:pk>/export.<slug:kind>", export, "export"),
            ("<int:pk>/take-back/", take_back, "take_back"),
            ("photos/", photos.withdraw, "photos"),
            ("pictures/search/", picker.search, "picture_search"),
            ("pictures/suggest/", picker.suggest, "picture_suggest"),
            ("pictures/upload/", picker.upload, "picture_upload"),
            ("pictures/card/", picker.card, "card"),
        ]
        guard = self.admin_site.admin_view
        ours = [path(route, guard(view), name=f"decks_{name}") for route, view, name in pages]
        return [*ours, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        size = Count("families", filter=Q(families__archived=False))
        counted: QuerySet[Any] = super().get_queryset(request).annotate(size=size)
        return counted.prefetch_related("groups")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        person = person_of(request)
        context = {} if is_editor(person) else {"leader": leaders_context(person)}
        return super().changelist_view(request, context | (extra_context or {}))

    def get_list_filter(self, request: HttpRequest) -> Any:
        return [LanguageFilter, *["public"] * is_editor(request.user), "archived"]

    @admin.display(description=_("language"), ordering="language")
    def language_name(self, collection: Collection) -> str:
        return collection.language_name

    def get_list_display(self, request: HttpRequest) -> Any:
        return self.list_display if is_administrator(request) else self.list_display[:-1]

    def get_fields(self, request: HttpRequest, obj: Collection | None = None) -> Any:
        person, fields = person_of(request), ["name", "language", "credit"]
        if is_editor(person):
            fields.append("public")
        if groups_to_give(person).exists() or (obj and obj.groups.exists()):
            fields.append("groups")
        if obj:
            fields += ["archived", "owner"] if is_administrator(request) else ["archived"]
        return fields

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, *args, **kwargs)
        if "groups" in form.base_fields:
            form.base_fields["groups"] = GroupsField(person_of(request), obj)
        return form

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"language": get_language(), "groups": asked_groups(request)}

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return is_editor(request.user)

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        context["draft"] = draft_context(request)  # saving a family leads here
        if collection := kwargs.get("obj"):
            order = request.POST.get("order", "").split()
            families = in_order(
                collection.families.prefetch_related("cards"), order, lambda f: f.pk
            )
            ready = collection.families.ready().count()
            context |= {
                "ready": ready,
                "lacking": max(0, FAMILY_COUNTS[0] - ready),
                "families": [(family, face_of(family)) for family in families],
                "with_cards": len(families) <= MAX_FAMILIES_WITH_CARDS,
                "on_offer": Collection.objects.visible_to(request.user).contains(collection),
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Collection, form: Any, change: bool) -> None:
        if not change:
            obj.owner = person_of(request)
        obj.save()
        if order := form.cleaned_data["order"].split():
            reorder_families(obj, order)

    def after_saving(self, request: HttpRequest, obj: Collection) -> str:
        return reverse("admin:decks_collection_change", args=[obj.pk])

    @admin.display(description=_("families"), ordering="size")
    def contents(self, collection: Any) -> str:
        size: int = collection.size
        drafts = size - collection.families.ready().count()
        noted = ngettext(
            "%(size)d, with %(count)d draft", "%(size)d, with %(count)d drafts", drafts
        )
        return noted % {"size": size, "count": drafts} if drafts else str(size)

    @admin.display(description=_("state"))
    def state(self, collection: Collection) -> str:
        if collection.archived:
            return pgettext("collection", "Archived")
        if collection.public:
            return pgettext("collection", "Public")
        if groups := ", ".join(group.name for group in collection.groups.all()):
            return _("For %(groups)s") % {"groups": groups}
        return pgettext("collection", "Private")

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish(self, request: HttpRequest, chosen: QuerySet[Collection]) -> None:
        self.mark(request, chosen, gettext_noop("Published"), public=True)

    @admin.action(description=_("Make private"), permissions=["publish"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Collection]) -> None:
        self.mark(request, chosen, gettext_noop("Made private"), public=False)

    @admin.action(description=_("Duplicate"), permissions=["add"])
    def duplicate(self, request: HttpRequest, chosen: QuerySet[Collection]) -> HttpResponse | None:
        editor = person_of(request)
        copies = [duplicate_collection(c, editor, list(c.families.all())) for c in chosen]
        self.report(request, copies, gettext_noop("Copy made"), new=True)
        return redirect(self.after_saving(request, copies[0])) if len(copies) == 1 else None


@require_safe
def export(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.editable_by(request.user), pk=pk)
    spend(request, EXPORTS)
    families = faces_in(collection)
    return _download(collection.name, kind, families, collection.language, collection.credit)


@require_safe
def download_template(request: HttpRequest, kind: str) -> HttpResponse:
    return _download(str(_("Tablée template")), kind, template_families(), get_language())


def _download(
    name: str, kind: str, families: list[FamilyFace], language: str, credit: str = ""
) -> HttpResponse:
    from games.decks.files.formats.writing import WRITERS  # heavy, and most servers never need it

    if kind not in WRITERS:
        raise Http404
    headers = {
        "Content-Disposition": content_disposition_header(True, file_name_for(name, kind)),
        "Content-Language": language,
    }
    content = WRITERS[kind](families, language, credit)
    return HttpResponse(content, CONTENT_TYPES[kind], headers=headers)
