"""Editing a collection, a family and its cards."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import Choices
from games.decks.actions.editing import in_order
from games.decks.admin.drafts import RESTORE
from games.decks.colours import Colour
from games.decks.faces import CardFace
from games.decks.languages import card_languages
from games.decks.limits import THEMES_LENGTH
from games.decks.models import Collection
from games.decks.words import card_key, name_key, shortened, tidy, tidy_themes


class TidyForm(forms.ModelForm):  # type: ignore[type-arg]
    """Texts are saved as a file would give them, so that an export comes back the same."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean(self) -> dict[str, Any]:
        for name, value in list(self.cleaned_data.items()):
            if isinstance(value, str):
                self.cleaned_data[name] = tidy(value)
                if self.fields[name].required and not tidy(value):
                    self.add_error(name, self.fields[name].error_messages["required"])
        return self.cleaned_data


def order_field() -> forms.CharField:
    return forms.CharField(label=_("order"), required=False, widget=forms.HiddenInput)


class LanguageField(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("The cards’ language"))
        kwargs.setdefault("help_text", _("They are read aloud and hyphenated in this language."))
        super().__init__(choices=card_languages, **kwargs)


class CollectionForm(TidyForm):
    language = LanguageField()
    order = order_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:  # so that an order changed on two pages at once is noticed
            families = self.instance.families.values_list("pk", flat=True)
            self.initial["order"] = " ".join(map(str, families))
            # It keeps its language even if the list no longer has it.
            choices = {**card_languages(), self.instance.language: self.instance.language_name}
            self.fields["language"].choices = choices  # type: ignore[attr-defined]


class FamilyForm(TidyForm):
    colour = forms.ChoiceField(label=_("Colour"), choices=Colour.choices, widget=Choices)
    order = order_field()

    class Meta:
        widgets = {"emblem": forms.HiddenInput}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["emblem"].required = False  # one is chosen at saving

    def clean_themes(self) -> str:
        return shortened(tidy_themes(self.cleaned_data["themes"]), THEMES_LENGTH)

    def clean(self) -> dict[str, Any]:
        answers = super().clean()
        if RESTORE in self.data:  # which is what keeps it from being saved
            self.add_error(None, gettext("Here is what you had typed. It is not saved yet."))
        collection: Collection | None = answers.get("collection")
        others = collection.families.exclude(pk=self.instance.pk) if collection else []
        if name_key(answers.get("name", "")) in {name_key(other.name) for other in others}:
            self.add_error("name", gettext("This collection already has a family of that name."))
        return answers


class CardForm(TidyForm):
    class Meta:
        widgets = {
            "name": forms.TextInput,
            "clue": forms.TextInput,
            "text": forms.Textarea({"rows": 4}),
            "picture": forms.HiddenInput,
            "companion": forms.CheckboxInput,
        }

    def has_changed(self) -> bool:
        """A blank card that was only ticked as a companion is still blank."""
        return super().has_changed() and bool(
            self.instance.pk or self.changed_data != ["companion"]
        )

    @property
    def face(self) -> CardFace:
        return CardFace(*(self[name].value() or "" for name in ("name", "clue", "text", "picture")))


class CardFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    @property
    def ordered(self) -> list[Any]:
        """Its forms, as they are both shown and saved."""
        return in_order(self.forms, self.data.get("order", "").split(), lambda form: form.prefix)

    def clean(self) -> None:
        """Namesakes are told apart by their clues: put, put, put."""
        seen = set[tuple[str, str, bool]]()
        for form in self.ordered:
            card = getattr(form, "cleaned_data", {})
            if not card.get("name") or "clue" not in card or card.get("DELETE"):
                continue
            key = (card_key(card["name"]), card_key(card["clue"]), card["companion"])
            if key in seen:
                message = gettext(
                    "Two cards of this family are called « %(name)s ». "
                    "Give them different clues, or remove one."
                )
                form.add_error("clue", message % {"name": card["name"]})
            seen.add(key)


class TransferForm(forms.Form):
    into = forms.ModelChoiceField(
        Collection.objects.none(),
        label=_("To the collection"),
        empty_label=_("Choose a collection"),
    )

    def __init__(self, data: Any, editable: Any) -> None:
        super().__init__(data, label_suffix="")
        self.fields["into"].queryset = editable  # type: ignore[attr-defined]
