from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField, PlainForm, ReauthenticationForm, yes_or_no
from accounts.models import GROUP_NAME_LENGTH, Group, Groups


class GroupForm(PlainForm):
    name = NameField(
        label=_("Name of the group"),
        max_length=GROUP_NAME_LENGTH,
        widget=forms.TextInput({"placeholder": _("Year 4, The Martins, Thursday club…")}),
    )
    closed = yes_or_no(
        _("Who its members play with"),
        _("Everyone on the site"),
        _("Only each other"),
        initial=True,
        help_text=_(
            "“Only each other” makes a closed group, for children: nobody outside it sees them, "
            "their games or their scores."
        ),
    )


class RenamingForm(PlainForm):
    name = NameField(label=_("Name at the table"))


class GroupField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Group) -> str:
        """An open group shows its pupils to the whole site."""
        return obj.name if obj.closed else _("%(name)s (open group)") % {"name": obj.name}


class MovingForm(PlainForm):
    group = GroupField(
        Group.objects.none(), label=_("To one of my groups"), required=False, empty_label="–"
    )
    code = forms.CharField(
        label=_("Or to a colleague’s group, by its code"),
        required=False,
        max_length=40,
        help_text=_("Your colleague must accept, and then looks after them in your place."),
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )

    def __init__(self, groups: Groups, data: Any) -> None:
        super().__init__(data)
        self.fields["group"].queryset = groups  # type: ignore[attr-defined]

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()

    def clean(self) -> None:
        answers = self.cleaned_data
        if not self.errors and bool(answers["group"]) == bool(answers["code"]):
            raise forms.ValidationError(
                _("Choose one of your groups, or type a colleague’s code: one of the two.")
            )


class LeavingLeaderForm(ReauthenticationForm):
    """For someone who deletes their account. Neither answer is ticked for them."""

    erase_pupils = yes_or_no(
        _("What becomes of their accounts?"),
        _("Keep them"),
        _("Delete them too"),
        help_text=_("If you keep them, an administrator can give them another leader."),
        error_messages={"required": _("Choose what becomes of your pupils’ accounts.")},
    )
