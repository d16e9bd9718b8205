"""Soft poker's own questions: a table's one option, and the calculator of the rules page."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import pick_one
from games.soft_poker.rules.cards import RANKS, SUITS
from games.soft_poker.table.faces import Face, rank_name, suit_name, suit_sign
from games.soft_poker.table.sums import Sum
from games.tables.game_app import SetupForm


class SoftPokerForm(SetupForm):
    final_card = pick_one(
        _("Final card"),
        [("down", _("Face down")), ("up", _("Face up"))],
        initial="down",
        help_text=_("Face up, everyone knows their own total before they choose."),
    )


class Calculator(forms.Form):
    """A rank and a suit for each of three cards. What the query leaves out is the example's."""

    EXAMPLE = {"hand": "7D", "taken": "3C", "final": "TS"}
    LABELS = {"hand": _("Your card"), "taken": _("Table card"), "final": _("Final card")}

    def __init__(self, query: Mapping[str, Any]) -> None:
        ranks = [(rank, rank_name(rank)) for rank in RANKS]
        suits = [(suit, f"{suit_sign(suit)} {capfirst(suit_name(suit))}") for suit in SUITS]
        fields, data = {}, {}
        for role, card in self.EXAMPLE.items():
            for name, choices, usual in ((role, ranks, card[0]), (f"{role}_suit", suits, card[1])):
                fields[name] = forms.ChoiceField(choices=choices)
                data[name] = query.get(name, usual)
        super().__init__(data)
        self.fields.update(fields)

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(gettext("That is not a card. Choose from the lists."))
        if len({self._card(role) for role in self.EXAMPLE}) < len(self.EXAMPLE):
            message = gettext("A pack has only one of each card. Choose three different cards.")
            raise forms.ValidationError(message)

    def pickers(self) -> list[dict[str, object]]:
        self.is_valid()
        return [
            {
                "role": role,
                "label": label,
                "rank": self[role],
                "suit": self[f"{role}_suit"],
                "face": Face(card) if len(card := self._card(role)) == 2 else None,
            }
            for role, label in self.LABELS.items()
        ]

    def sum(self) -> Sum | None:
        return Sum(*map(self._card, self.EXAMPLE)) if self.is_valid() else None

    def _card(self, role: str) -> str:
        return "".join(self.cleaned_data.get(name, "") for name in (role, f"{role}_suit"))
