import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import PlainForm, pick_one
from games.decks.models import Collection
from games.learning.asking import BY_ANSWER, Asking
from games.learning.models import DeckOfTheWeek
from games.learning.week.contents import Contents

FURTHEST = datetime.timedelta(days=366)


class DeckForm(PlainForm):
    """For one collection. It starts from the group's deck, as far as that applies."""

    families = forms.MultipleChoiceField(
        label=_("Only some families?"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick none for the whole collection."),
        error_messages={"invalid_choice": _("A family has just been changed. Try again.")},
    )
    asking = pick_one(
        _("At the table, ask for a card"),
        Asking.choices,
        help_text=_(
            "By answer, a child must name a card before asking for it. "
            "Only those games, and revisions, show you who knows what."
        ),
    )
    date = forms.DateField(
        label=_("For which day? (optional)"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Afterwards the deck stays, without its date, until you change it."),
    )

    def __init__(
        self, data: Any, collection: Collection, deck: DeckOfTheWeek | None, today: datetime.date
    ) -> None:
        self.collection, self.whole, self.today = collection, Contents.of(collection), today
        usual = deck.asking if deck and deck.asking in BY_ANSWER else Asking.PICK
        initial: dict[str, Any] = {"asking": usual if self.whole.counts["askable"] else Asking.NAME}
        if deck and deck.collection_id == collection.pk:
            coming = deck.date if deck.date and deck.date >= today else None
            initial = {"families": deck.family_keys, "asking": deck.asking, "date": coming}
        super().__init__(data, initial=initial)
        self.fields["families"].choices = [(f.key, f.name) for f in self.whole.families]  # type: ignore[attr-defined]
        self.fields["date"].widget.attrs.update(min=str(today), max=str(today + FURTHEST))

    def family_options(self) -> list[tuple[Any, Any]]:
        return list(zip(self["families"], self.whole.families, strict=True))

    def clean_date(self) -> Any:
        day = self.cleaned_data["date"]
        if day and not self.today <= day <= self.today + FURTHEST:
            raise forms.ValidationError(gettext("Choose a day between today and a year from now."))
        return day

    def clean(self) -> None:
        if self.errors:
            return
        contents = Contents.of(self.collection, self.cleaned_data["families"])
        asking, counts = self.cleaned_data["asking"], contents.counts
        if not contents.families:
            raise forms.ValidationError(gettext("No family has 3 to 12 cards yet."))
        if not (counts["askable"] or contents.makes_a_game):
            message = gettext(
                "There would be nothing to do: a game takes 4 families, "
                "and a revision takes cards with a clue or a picture."
            )
            raise forms.ValidationError(message)
        if asking in BY_ANSWER and not counts["askable"]:
            message = gettext(
                "These cards have no clue and no picture, so there is no question to answer. "
                "Choose “%(name)s”."
            )
            self.add_error("asking", message % {"name": Asking.NAME.label})
        elif asking == Asking.CLUE and not counts["clued"]:
            self.add_error("asking", gettext("These cards have no clue. Choose another way."))
