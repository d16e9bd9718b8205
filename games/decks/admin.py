from django import forms
from django.contrib import admin
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from games.decks.models import Card, Collection, Family
from games.decks.pictures import picture_url


def thumbnail(picture: str) -> str:
    url = picture_url(picture)
    return format_html('<img src="{}" alt="" width="32" height="32"> ', url) if url else ""


class FamilyInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Family
    fields = ["name", "colour", "emblem", "position"]
    show_change_link = True
    extra = 0


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "language", "public", "credit"]
    list_filter = ["language", "public"]
    autocomplete_fields = ["owner"]
    inlines = [FamilyInline]


class CardForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {
            "name": forms.TextInput({"size": 12}),
            "clue": forms.Textarea({"cols": 16, "rows": 3}),
            "text": forms.Textarea({"cols": 34, "rows": 3}),
            "picture": forms.TextInput({"size": 3}),
        }


class CardInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Card
    fields = ["preview", "name", "clue", "text", "picture", "companion", "position"]
    readonly_fields = ["preview"]
    form = CardForm
    extra = 0

    @admin.display(description=_("preview"))
    def preview(self, card: Card) -> str:
        return thumbnail(card.picture)


@admin.register(Family)
class FamilyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "collection", "colour", "pictures"]
    list_filter = ["collection"]
    search_fields = ["name", "cards__name"]
    ordering = ["collection", "position"]
    inlines = [CardInline]

    @admin.display(description=_("cards"))
    def pictures(self, family: Family) -> str:
        return format_html_join("", "{}", ([thumbnail(c.picture)] for c in family.cards.all()))
