from collections import Counter
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.translation import get_language, gettext, gettext_noop, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.base import panel_page, person_of
from games.decks.actions.editing import copy_families, move_families, next_position, settle_family
from games.decks.actions.keys import settle_keys
from games.decks.admin import dropping
from games.decks.admin.base import DeckAdmin, asked_collection
from games.decks.admin.drafts import draft_context, note_saved
from games.decks.admin.forms import CardForm, CardFormSet, FamilyForm, TransferForm
from games.decks.colours import Colour, least_used_colour
from games.decks.faces import FamilyFace, face_of
from games.decks.files.changes import starting_afresh
from games.decks.models import Card, Collection, Families, Family
from games.rules.families import COLLECTION_FAMILY_SIZES, DEFAULT_FAMILY_SIZE


class CardInline(admin.StackedInline):  # type: ignore[type-arg]
    model, form, formset = Card, CardForm, CardFormSet
    fields = ["name", "clue", "text", "picture", "companion"]
    template = "admin/decks/family/_cards.html"

    def get_extra(self, request: HttpRequest, obj: Family | None = None, **kwargs: Any) -> int:
        """Blank cards: those of a usual family for a new one, or else those that a draft lacks."""
        if not obj:
            return DEFAULT_FAMILY_SIZE
        return max(0, COLLECTION_FAMILY_SIZES[0] - obj.cards.filter(companion=False).count())

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True  # whoever reaches a family's page may change its cards

    has_change_permission = has_delete_permission = has_add_permission


class ReadinessFilter(admin.SimpleListFilter):
    title, parameter_name = _("state"), "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("ready", _("Ready to play")), ("draft", _("Draft"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Family]) -> QuerySet[Family]:
        if self.value() == "ready":
            return queryset.filter(pk__in=Family.objects.ready().values("pk"))
        complete = Family.objects.complete().values("pk")
        return queryset.exclude(pk__in=complete) if self.value() == "draft" else queryset


@admin.register(Family)
class FamilyAdmin(DeckAdmin):
    form = FamilyForm
    fields = ["name", "collection", "colour", "emblem", "themes", "archived"]
    inlines = [CardInline]
    list_display = ["name", "pictures", "collection", "state"]
    list_filter = [("collection", admin.RelatedOnlyFieldListFilter), ReadinessFilter, "archived"]
    search_fields = ["name", "themes", "cards__name"]
    ordering = ["collection__name", "collection_id", "position", "pk"]
    actions = ["duplicate", "transfer", "archive", "restore"]
    add_title = _("New family")

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("pictures/match/", guard(dropping.match), name="decks_picture_match"),
            path("pictures/give/", guard(dropping.give), name="decks_picture_give"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("collection").prefetch_related("cards")

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "collection":
            kwargs["queryset"] = Collection.objects.editable_by(request.user)
            kwargs["empty_label"] = _("Choose a collection")
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        collection = asked_collection(request)
        used = collection.families.values_list("colour", flat=True) if collection else []
        return {"collection": collection, "colour": least_used_colour(Counter(used))}

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        form = context["adminform"].form
        name, colour, emblem = (form[field].value() or "" for field in ("name", "colour", "emblem"))
        saved = kwargs.get("obj")
        collection = saved.collection if saved else asked_collection(request)
        context |= {
            "form": form,
            "family": FamilyFace(name, colour if colour in Colour.values else "slate", emblem, ()),
            "cards_language": collection.language if collection else get_language(),
            "draft_reason": face_of(saved).draft_reason if saved else "",
            "draft": draft_context(request),
            "least": COLLECTION_FAMILY_SIZES[0],
            "most": COLLECTION_FAMILY_SIZES[-1],
        }
        if context["draft"]["restored"] and not context.get("conflicts"):
            context["errors"] = []  # nothing was refused
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Family, form: Any, change: bool) -> None:
        if not change or "collection" in form.changed_data:
            obj.position = next_position(obj.collection)
        obj.save()

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        before = list(Card.objects.filter(family=form.instance))
        formset.save()
        cards = [each.instance for each in formset.ordered if each.instance.pk]
        settle_family(form.instance, cards, person_of(request))
        for card in settle_keys(form.instance, before):
            self.message_user(request, starting_afresh(card.name))
        note_saved(request)

    def after_saving(self, request: HttpRequest, obj: Family) -> str:
        if "_addanother" in request.POST:
            return f"{reverse('admin:decks_family_add')}?collection={obj.collection_id}"
        return reverse("admin:decks_collection_change", args=[obj.collection_id])

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        family = self.get_object(request, unquote(object_id))
        response = super().delete_view(request, object_id, extra_context)
        if family and isinstance(response, HttpResponseRedirect):
            return redirect("admin:decks_collection_change", family.collection_id)
        return response

    @admin.display(description=_("cards"))
    def pictures(self, family: Family) -> str:
        return render_to_string("admin/decks/family/_strip.html", {"family": face_of(family)})

    @admin.display(description=_("state"))
    def state(self, family: Family) -> str:
        if family.archived:
            return pgettext("collection", "Archived")
        return face_of(family).draft_reason or gettext("Ready to play")

    @admin.action(description=_("Duplicate"), permissions=["add"])
    def duplicate(self, request: HttpRequest, chosen: Families) -> HttpResponse | None:
        copies = [copy_families([family], family.collection)[0] for family in chosen]
        self.report(request, copies, gettext_noop("Copy made"), new=True)
        return redirect("admin:decks_family_change", copies[0].pk) if len(copies) == 1 else None

    @admin.action(description=_("Move or copy"), permissions=["change"])
    def transfer(self, request: HttpRequest, chosen: Families) -> HttpResponse:
        way, families = request.POST.get("way"), list(chosen)
        editable = Collection.objects.editable_by(request.user)
        form = TransferForm(request.POST if way else None, editable)
        if not form.is_valid():
            context = {"form": form, "families": families, "title": _("Move or copy")}
            return panel_page(request, "admin/decks/family/transfer.html", **context)
        into = form.cleaned_data["into"]
        if way == "move":
            self.report(request, move_families(families, into), gettext_noop("Moved"))
        else:
            self.report(request, copy_families(families, into), gettext_noop("Copy made"), new=True)
        return redirect("admin:decks_collection_change", into.pk)
