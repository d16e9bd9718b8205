"""Correcting a table's result."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import PlainForm, pick_one
from games.tournaments.standings import Finish

MAX_SCORE = 9999


class CorrectionForm(PlainForm):
    """A place and a score for each seat of a table, and whether an absent player was there."""

    def __init__(self, data: Any, finishes: Sequence[Finish]) -> None:
        super().__init__(data)
        self.seats = range(len(finishes))
        places = [(seat + 1, seat + 1) for seat in self.seats]
        for seat, finish in enumerate(finishes):
            self.fields[f"place_{seat}"] = pick_one(
                _("Place"), places, coerce=int, initial=finish.place
            )
            self.fields[f"score_{seat}"] = forms.IntegerField(
                min_value=0, max_value=MAX_SCORE, initial=finish.score
            )
            if finish.absent:
                self.fields[f"present_{seat}"] = forms.BooleanField(
                    label=_("Marked absent, but did play"), required=False
                )

    def rows(self) -> list[list[forms.BoundField]]:
        return [[field for field in self if field.name.endswith(f"_{seat}")] for seat in self.seats]

    def results(self) -> list[tuple[int, int]]:
        answers = self.cleaned_data
        return [(answers[f"place_{seat}"], answers[f"score_{seat}"]) for seat in self.seats]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.seats if self.cleaned_data.get(f"present_{seat}")]
