"""What an import asks: the file, then how to read it and what to call it."""

import re
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import Choices
from accounts.models import User
from games.decks.admin.forms import LanguageField
from games.decks.admin.sharing import GroupsField
from games.decks.files.formats.encodings import CHOICES, LEGACY, encoding_label
from games.decks.files.headers import Column
from games.decks.files.layouts.shapes import Shape
from games.decks.files.outline import Sample
from games.decks.files.previews import Preview
from games.decks.files.sheets import MAX_CELL_LENGTH
from games.decks.languages import card_languages
from games.decks.limits import MAX_FILE_BYTES, MAX_PASTED_BYTES, too_heavy
from games.decks.models import COLLECTION_NAME_LENGTH, Collection, groups_to_give, is_editor
from games.decks.words import shortened, tidy
from games.rules.entries import Json
from games.rules.families import COLLECTION_FAMILY_SIZES

TICKS = ("headed", "clued", "name_is_card")
NUMBER = "[0-9]{1,7}"


class SendForm(forms.Form):
    file = forms.FileField(label=_("Or your file"), required=False, allow_empty_file=True)
    cells = forms.CharField(
        label=_("Paste your lesson: cells of a spreadsheet, or a word list"),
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
    language = LanguageField(help_text="")
    public = forms.BooleanField(label=_("Public: anyone can play and print it"), required=False)

    def __init__(self, data: Any, person: User, initial: Json) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        if not is_editor(person):
            del self.fields["public"]
        if groups_to_give(person).exists():
            self.fields["groups"] = GroupsField(person)

    def clean_name(self) -> str:
        if not (name := tidy(self.cleaned_data["name"])):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name


class ReadingForm(forms.Form):
    """Shows how the file was read. It is never bound: `answers_in` reads what comes back."""

    encoding = forms.ChoiceField(label=_("The file’s encoding"))
    sheet = forms.ChoiceField(label=_("Sheet"))
    shape = forms.ChoiceField(label=_("Layout"), choices=Shape.choices, widget=Choices)

    def __init__(self, seen: Preview, encoding: str) -> None:
        layout, sheets = seen.layout, seen.contents.sheets
        self.seen, self.number, self.deck = seen, seen.number, seen.deck
        initial = {"sheet": self.number, "encoding": encoding, **layout.columns}
        initial |= {name: getattr(layout, name) for name in ("shape", "cut", *TICKS)}
        super().__init__(initial=initial, label_suffix="", use_required_attribute=False)
        self.encoding_is_a_guess = any(each in LEGACY for each in seen.contents.encodings)
        self._offer_encodings(seen.contents.encodings)
        self.fields["sheet"].choices = [(n, s.name) for n, s in enumerate(sheets)]  # type: ignore[attr-defined]
        places = [(column.place, column.label) for column in seen.grid.columns]
        if layout.shape == Shape.LONG:
            self._tick("headed", gettext("The first row holds headers"))
            for column in Column:
                label = capfirst(column.label)
                self.fields[column] = forms.ChoiceField(label=label, choices=[("", "–"), *places])
            self._offer_cuts()
        elif layout.shape == Shape.ROWS:
            self._tick("headed", gettext("The first row holds headers"))
            self.fields[Column.FAMILY] = forms.ChoiceField(label=gettext("Family"), choices=places)
        elif layout.shape:
            self._tick("headed", gettext("The first column holds headers"))
        if layout.shape in (Shape.ROWS, Shape.COLUMNS):
            if layout.headed or layout.clued:
                self._tick("clued", gettext("A card’s header is its clue"))
            self._tick("name_is_card", gettext("A family’s name is also its first card"))

    def _tick(self, name: str, label: str) -> None:
        self.fields[name] = forms.BooleanField(label=label, required=False)

    def _offer_encodings(self, encodings: list[str]) -> None:
        detected = ", ".join(dict.fromkeys(map(encoding_label, encodings)))
        others = {each: encoding_label(each) for each in CHOICES}
        field = self.fields["encoding"]
        field.choices = [("", detected), *((k, v) for k, v in others.items() if v != detected)]  # type: ignore[attr-defined]
        field.help_text = gettext(
            "Detected: %(encoding)s. If accents or letters look wrong in the cards, choose another."
        ) % {"encoding": detected}

    def _offer_cuts(self) -> None:
        layout, families = self.seen.layout, self.deck.families if self.deck else []
        overlong = any(family.size > COLLECTION_FAMILY_SIZES[-1] for family in families)
        if Column.FAMILY not in layout.columns:
            label = gettext("Cut the list into families of")
        elif overlong or layout.cut:
            label = gettext("Cut those of more than 12 cards into families of")
        else:
            return
        sizes = [
            (size, ngettext("%(count)s card", "%(count)s cards", size) % {"count": size})
            for size in COLLECTION_FAMILY_SIZES
        ]
        self.fields["cut"] = forms.ChoiceField(label=label, choices=[(0, "–"), *sizes])

    @property
    def asks(self) -> bool:
        seen = self.seen
        open_question = seen.trouble or seen.layout.doubt or seen.readings
        return bool(open_question or self.encoding_is_a_guess or "cut" in self.fields)

    def ticks(self) -> list[forms.BoundField]:
        return [self[name] for name in TICKS if name in self.fields]

    def columns(self) -> list[forms.BoundField]:
        return [self[column] for column in Column if column in self.fields]

    def samples(self) -> list[tuple[str, str, Sample | None]]:
        shapes = (Shape.COLUMNS, Shape.ROWS, Shape.LONG)
        return [(shape.value, str(shape.label), self.seen.readings.get(shape)) for shape in shapes]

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

    sheet = _number(data, "sheet")
    answers: Json = {"sheet": sheet, "public": "public" in data, "erase": "erase" in data}
    if name := tidy(data.get("name", ""))[:COLLECTION_NAME_LENGTH]:
        answers["name"] = name
    # Until someone chooses a language, it follows the cards.
    language = data.get("language")
    chosen = language != data.get("shown_language") or "confirm" in data
    if chosen and language in card_languages():
        answers["language"] = language
    if "groups" in data or "shown_groups" in data:
        answers["groups"] = [tidy(group)[:40] for group in data.getlist("groups")[:500]]
    if (encoding := data.get("encoding")) in ("", *CHOICES):
        answers |= {"encoding": encoding, "new_encoding": encoding != data.get("shown_encoding")}
    if sheet is None or data.get("shown_sheet") != data["sheet"]:
        return answers
    answers["page"] = _number(data, "page")
    answers["rows"] = {row: bool(kept) for row, kept in _keyed(data, "row", NUMBER).items()}
    answers["cells"] = _keyed(data, "cell", rf"{NUMBER}\.{NUMBER}", MAX_CELL_LENGTH)
    if (shape := data.get("shape")) in Shape.values:
        answers["shape"] = shape
        if data.get("shown_shape", shape) != shape:
            return answers
        answers |= _long_answers(data) if shape == Shape.LONG else _wide_answers(data)
    by_place = {"pictures": "picture", "was": "was", "names": "name"}
    return answers | {name: _keyed(data, key, "[0-9.]{1,14}") for name, key in by_place.items()}


def _long_answers(data: QueryDict) -> Json:
    if Column.CARD not in data:
        return {}
    places = {column.value: _number(data, column) for column in Column}
    cut = _number(data, "cut")
    return {
        "columns": {column: place for column, place in places.items() if place is not None},
        "headed": "headed" in data,
        "cut": cut if cut in COLLECTION_FAMILY_SIZES else 0,
    }


def _wide_answers(data: QueryDict) -> Json:
    if "column" not in data:
        return {}
    unticked = set(data.getlist("column")) - set(data.getlist("kept"))
    family = _number(data, Column.FAMILY)
    return {
        "columns": {} if family is None else {Column.FAMILY.value: family},
        "left_out": sorted(int(place) for place in unticked if re.fullmatch(NUMBER, place)),
        **{name: name in data for name in TICKS},
    }


def _number(data: QueryDict, name: str) -> int | None:
    return int(data.get(name, "")) if re.fullmatch(NUMBER, data.get(name, "")) else None


def _keyed(data: QueryDict, prefix: str, pattern: str, length: int = 100) -> dict[str, str]:
    """Fields such as `picture:2.0`, by what follows the colon."""
    keys = (key for name in data if (key := re.fullmatch(f"{prefix}:({pattern})", name)))
    return {key[1]: tidy(data.get(key[0], "")[: 2 * length])[:length] for key in keys}
