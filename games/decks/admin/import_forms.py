"""What an import asks: the file, then how to read it and what to call it."""

import re
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import Choices
from accounts.languages import site_languages
from accounts.models import User
from games.decks.files.formats.encodings import CHOICES, LEGACY, encoding_label
from games.decks.files.headers import Column
from games.decks.files.layout import Shape
from games.decks.files.previews import Preview
from games.decks.limits import MAX_FILE_BYTES, MAX_PASTED_BYTES, too_heavy
from games.decks.models import COLLECTION_NAME_LENGTH, Collection
from games.decks.words import shortened, tidy
from games.rules.entries import Json


class SendForm(forms.Form):
    file = forms.FileField(label=_("Your file"), required=False, allow_empty_file=True)
    cells = forms.CharField(
        label=_("Or cells copied from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 5,
                "wrap": "off",
                "data-limit": MAX_PASTED_BYTES,
                "data-too-heavy": _("Pasted cells are limited to 10 MB. Send them as a file."),
            }
        ),
    )
    into = forms.ModelChoiceField(
        Collection.objects.none(),
        label=_("Where the cards go"),
        required=False,
        empty_label=_("A new collection"),
        help_text=_("Choosing a collection updates it: nothing is doubled."),
    )

    def __init__(self, data: Any, files: Any, editor: User, into: str | None) -> None:
        super().__init__(data, files, initial={"into": into}, label_suffix="")
        self.fields["into"].queryset = Collection.objects.editable_by(editor)  # type: ignore[attr-defined]

    def clean(self) -> None:
        file = self.cleaned_data.get("file")
        cells = re.search(r"\S", self.cleaned_data.get("cells", ""))  # `strip` would copy them
        if file and file.size > MAX_FILE_BYTES:
            self.add_error("file", str(too_heavy()))
        elif file and cells:
            self.add_error("cells", gettext("Send a file or pasted cells, not both."))
        elif not (file or cells or self.errors):
            self.add_error("file", gettext("Choose a file, or paste cells."))


class NamingForm(forms.Form):
    name = forms.CharField(label=_("The collection’s name"), max_length=COLLECTION_NAME_LENGTH)
    language = forms.ChoiceField(
        label=_("The cards’ language"), choices=site_languages, widget=Choices
    )
    public = forms.BooleanField(label=_("Public: anyone can play and print it"), required=False)

    def clean_name(self) -> str:
        if not (name := tidy(self.cleaned_data["name"])):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name


class ReadingForm(forms.Form):
    """Shows how the file was read. It is never bound: `answers_in` reads what comes back."""

    encoding = forms.ChoiceField(
        label=_("The file’s encoding"),
        help_text=_("If accents or letters look wrong in the cards, choose another."),
    )
    sheet = forms.ChoiceField(label=_("Sheet"))
    shape = forms.ChoiceField(label=_("Layout"), choices=Shape.choices, widget=Choices)
    headed = forms.BooleanField(label=_("The first row holds headers"), required=False)

    def __init__(self, seen: Preview, encoding: str) -> None:
        layout, sheets = seen.layout, seen.contents.sheets
        self.number, self.sample, self.deck = seen.number, seen.sample, seen.deck
        initial = {"sheet": self.number, "shape": layout.shape, "headed": layout.headed}
        super().__init__(
            initial=initial | dict(layout.columns) | {"encoding": encoding}, label_suffix=""
        )
        self.encoding_is_a_guess = any(each in LEGACY for each in seen.contents.encodings)
        detected = ", ".join(dict.fromkeys(map(encoding_label, seen.contents.encodings)))
        self.fields["encoding"].choices = [  # type: ignore[attr-defined]
            ("", gettext("%(encoding)s: detected") % {"encoding": detected}),
            *((each, encoding_label(each)) for each in CHOICES),
        ]
        self.use_required_attribute = False
        self.fields["sheet"].choices = [(n, s.name) for n, s in enumerate(sheets)]  # type: ignore[attr-defined]
        for column in Column:
            self.fields[column] = forms.ChoiceField(
                label=capfirst(column.label), choices=[("", "–"), *seen.columns.items()]
            )

    def columns(self) -> list[forms.BoundField]:
        return [self[column] for column in Column]

    @cached_property
    def accented(self) -> list[str]:
        """The first few words that a wrong encoding would garble."""
        if not self.deck:
            return []
        texts = [family.name for family in self.deck.families]
        texts += [f"{card.name} {card.clue} {card.text}" for card in self.deck.cards]
        words = dict.fromkeys(word for word in " ".join(texts).split() if not word.isascii())
        return [shortened(word, 20) for word in words if len(word) > 1][:5]


def answers_in(data: QueryDict) -> Json:
    """What was said of one sheet, or of one shape, does not hold for another."""

    def place(name: str) -> int | None:
        return int(data.get(name, "")) if re.fullmatch("[0-9]{1,7}", data.get(name, "")) else None

    sheet = place("sheet")
    answers: Json = {"sheet": sheet, "public": "public" in data, "erase": "erase" in data}
    if name := tidy(data.get("name", ""))[:COLLECTION_NAME_LENGTH]:
        answers["name"] = name
    if data.get("language") in dict(site_languages()):
        answers["language"] = data["language"]
    if (encoding := data.get("encoding")) in ("", *CHOICES):
        answers |= {"encoding": encoding, "new_encoding": encoding != data.get("shown_encoding")}
    if sheet is None or data.get("shown_sheet") != data["sheet"]:
        return answers
    if data.get("shape") in Shape.values:
        answers["shape"] = data["shape"]
    if data.get("shape") == Shape.LONG and Column.CARD in data:
        places = {column.value: place(column) for column in Column}
        answers["columns"] = {column: n for column, n in places.items() if n is not None}
        answers["headed"] = "headed" in data
    return answers | {"pictures": _by_place(data, "picture"), "was": _by_place(data, "was")}


def _by_place(data: QueryDict, prefix: str) -> dict[str, str]:
    chosen = (key for name in data if (key := re.fullmatch(prefix + r":([\d.]{1,12})", name)))
    return {key[1]: tidy(data.get(key[0], ""))[:100] for key in chosen}
