from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.choices import yes_or_no
from accounts.forms import NameField, PlainForm
from accounts.groups.rolls import MAX_LETTERS, read_names
from accounts.models import GROUP_NAME_LENGTH
from accounts.names import tidy_name


class GroupForm(PlainForm):
    name = forms.CharField(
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

    def clean_name(self) -> str:
        if name := tidy_name(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(self.fields["name"].error_messages["required"])


class RollForm(PlainForm):
    names = forms.CharField(
        label=_("First names"),
        max_length=MAX_LETTERS,
        strip=False,  # a row may begin with an empty cell
        help_text=_(
            "One on each line, or a column copied from a spreadsheet. Two can be the same."
        ),
        widget=forms.Textarea({"rows": 10, "placeholder": "Léa\nSam\nZoé", "spellcheck": "false"}),
    )

    def clean_names(self) -> list[str]:
        return read_names(self.cleaned_data["names"])


class RenamingForm(PlainForm):
    name = NameField(label=_("Name at the table"))
