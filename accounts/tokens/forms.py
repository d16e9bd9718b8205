from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField, ReauthenticationForm
from accounts.tokens.models import NAME_LENGTH

MOST_TOKENS = 20


class TokenForm(ReauthenticationForm):
    """It takes the password, or a session left open would give a way in that outlasts it."""

    name = NameField(
        label=_("Name of the program"),
        max_length=NAME_LENGTH,
        help_text=_("So that you recognise its token later."),
    )

    field_order = ["name"]

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        if self.person.tokens.filter(name=name).exists():  # as when the next page is reloaded
            raise forms.ValidationError(_("You already have a token with this name."))
        return name

    def clean(self) -> None:
        if self.person.tokens.count() >= MOST_TOKENS:
            message = _("You can have %(most)d tokens at most. Revoke one first.")
            raise forms.ValidationError(message, params={"most": MOST_TOKENS})
