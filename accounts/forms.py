from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import ANIMALS, MAX_DISPLAY_NAME, random_avatar, tidy_name


class NameField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_DISPLAY_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class GuestForm(forms.Form):
    """Left empty, the nickname is the animal's: nobody has to type before playing."""

    nickname = NameField(label=_("Your name or nickname"), required=False)
    avatar = forms.ChoiceField(choices=ANIMALS.items(), required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None) -> None:
        avatar = data.get("avatar") if data else None
        self.animal = avatar if avatar in ANIMALS else random_avatar()
        super().__init__(data, initial={"avatar": self.animal}, label_suffix="")
        self.fields["nickname"].widget.attrs |= {
            "placeholder": ANIMALS[self.animal],
            "autocomplete": "nickname",
        }

    def clean_nickname(self) -> str:
        return str(self.cleaned_data["nickname"] or ANIMALS[self.animal])


class RegistrationForm(forms.ModelForm):  # type: ignore[type-arg]
    username = UsernameField(
        label=_("Username"),
        max_length=30,
        help_text=_("To log in with. Letters and digits, with no space."),
    )
    display_name = NameField(
        label=_("Name at the table"),
        required=False,
        help_text=_("What the other players see. Your username, if you leave it empty."),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=200,
        help_text=_("At least 8 characters."),
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password_again = forms.CharField(
        label=_("Password, again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = User
        fields = ["username", "display_name"]

    def __init__(self, data: Any, guest: User | None) -> None:
        super().__init__(data, instance=guest, initial={"username": ""}, label_suffix="")
        self.fields["username"].validators.append(
            UnicodeUsernameValidator(message=_("A username has letters and digits, with no space."))
        )

    def clean_password_again(self) -> None:
        again = self.cleaned_data["password_again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError(_("The two passwords are not the same."))


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("This username and this password do not go together."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = _("Username")
