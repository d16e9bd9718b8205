"""The forms of accounts, and the fields that every page shares."""

import secrets
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.db.models import Q
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.languages import site_languages
from accounts.limits import WRONG_PASSWORDS
from accounts.limits.rate_limits import guess
from accounts.models import User
from accounts.names import (
    ANIMALS,
    MAX_DISPLAY_NAME,
    random_avatar,
    tidy_name,
    unaccented,
    username_key,
)

# Django's own French says « vous ».
TOO_LONG = {"max_length": _("This is too long: at most %(limit_value)d characters.")}


def pick_one(label: Any, choices: Any = (), **kwargs: Any) -> forms.TypedChoiceField:
    """A row of buttons, of which one is down."""
    return forms.TypedChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **kwargs)


def yes_or_no(label: Any, no: Any, yes: Any, **kwargs: Any) -> forms.TypedChoiceField:
    return pick_one(label, [(False, no), (True, yes)], coerce=lambda text: text == "True", **kwargs)


class Choices(forms.RadioSelect):
    """For a form that is not laid out field by field, such as the admin panel's."""

    template_name = "forms/_buttons.html"


class NameField(forms.CharField):
    def __init__(self, max_length: int = MAX_DISPLAY_NAME, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, error_messages=TOO_LONG, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class NewUsernameField(UsernameField):
    def to_python(self, value: Any) -> Any:
        """Its length is counted with the accents joined to their letters."""
        return super().to_python(User.normalize_username((value or "")[:200]))


class AddressField(forms.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        invalid = _("This does not look like an e-mail address.")
        super().__init__(max_length=254, error_messages={"invalid": invalid, **TOO_LONG}, **kwargs)
        self.widget.attrs["autocomplete"] = "email"


class PasswordWidget(forms.PasswordInput):
    """With a button that shows it, and so with no keyboard's help, which would change it."""

    template_name = "accounts/_password.html"

    def __init__(self, kind: str) -> None:
        as_typed = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        super().__init__({"autocomplete": kind, **as_typed})


def password_field(label: Any, kind: str = "new-password", **kwargs: Any) -> forms.CharField:
    widget = PasswordWidget(kind)
    return forms.CharField(
        label=label, strip=False, max_length=200, error_messages=TOO_LONG, widget=widget, **kwargs
    )


def optional_address() -> AddressField:
    return AddressField(
        label=_("E-mail (optional)"),
        required=False,
        help_text=_("For a forgotten password, and mails that you ask for. No player sees it."),
    )


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


class PlainForm(forms.Form):
    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)


class GuestForm(PlainForm):
    """Left empty, the nickname is the animal's: nobody has to type before playing."""

    nickname = NameField(label=_("Your name or nickname"), required=False)
    avatar = forms.ChoiceField(choices=ANIMALS.items(), required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any = None) -> None:
        avatar = data.get("avatar") if data else None
        super().__init__(data)
        self.fields["nickname"].widget.attrs["autocomplete"] = "nickname"
        self._offer(avatar if avatar in ANIMALS else random_avatar())

    def avoid(self, avatars: Iterable[str]) -> None:
        """A child who cannot read tells the players of a table apart by their animals."""
        free = sorted(ANIMALS.keys() - set(avatars))
        if free and self.animal not in free:
            self._offer(secrets.choice(free))

    def _offer(self, animal: str) -> None:
        self.animal = self.initial["avatar"] = animal
        self.fields["nickname"].widget.attrs["placeholder"] = ANIMALS[animal]

    def clean_nickname(self) -> str:
        return str(self.cleaned_data["nickname"] or ANIMALS[self.animal])


class NewPasswordForm(PlainForm):
    password = password_field(_("New password"), help_text=_("At least 8 characters."))
    password_again = password_field(_("Password, again"))

    person: User

    def clean_password(self) -> str:
        validate_password(password := str(self.cleaned_data["password"]), self.person)
        return password

    def clean_password_again(self) -> None:
        again = self.cleaned_data["password_again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError(_("The two passwords are not the same."))


class RegistrationForm(NewPasswordForm, forms.ModelForm):  # type: ignore[type-arg]
    username = NewUsernameField(
        label=_("Username"),
        max_length=30,
        error_messages=TOO_LONG,
        help_text=_("To log in with. Letters and digits, with no space."),
    )
    display_name = NameField(
        label=_("Name at the table"),
        required=False,
        help_text=_("What the other players see. Your username, if you leave it empty."),
    )
    email = optional_address()

    field_order = ["username", "display_name", "password", "password_again", "email"]

    class Meta:
        model = User
        fields = ["username", "display_name", "email"]

    def __init__(self, data: Any, guest: User | None) -> None:
        super().__init__(data, instance=guest, initial={"username": ""})
        self.fields["password"].label = _("Password")

    def clean_password(self) -> str:
        self.person = User(username=self.cleaned_data.get("username", ""))
        return super().clean_password()


class LoginForm(AuthenticationForm):
    error_messages = {
        "invalid_login": _("This username and this password do not go together."),
        "inactive": _("An administrator has banned this account."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = _("Username")
        self.fields["password"].widget = PasswordWidget("current-password")

    def clean_username(self) -> str:
        """A child reads lea75 under « Léa », and types « Léa 75 ». The lock counts it as lea75."""
        typed = str(self.cleaned_data["username"])
        exact = Q(username_key=username_key(typed))
        found = User.objects.filter(exact | Q(is_pupil=True, username_key=unaccented(typed)))
        return typed if found.filter(exact) else next((pupil.username for pupil in found), typed)

    def clean(self) -> dict[str, Any]:
        """The lock is for one account. This is for someone who tries them all."""
        assert self.request
        guess(self.request, WRONG_PASSWORDS, right=True)  # before the slow hash
        try:
            return super().clean()
        except forms.ValidationError:
            guess(self.request, WRONG_PASSWORDS, right=False)
            raise

    def get_invalid_login_error(self) -> forms.ValidationError:
        """Only someone who knows the password is told of a ban."""
        key = username_key(self.cleaned_data["username"])
        banned = User.objects.filter(username_key=key, is_active=False).first()
        locked = getattr(self.request, "axes_locked_out", False)
        if banned and not locked and banned.check_password(self.cleaned_data["password"]):
            return forms.ValidationError(self.error_messages["inactive"])
        return super().get_invalid_login_error()


class ProfileForm(PlainForm):
    display_name = NameField(
        label=_("Name at the table"), help_text=_("What the other players see.")
    )
    language = pick_one(
        _("Language"),
        site_languages,
        error_messages={"invalid_choice": _("Choose one of these languages.")},
    )


class ReauthenticationForm(PlainForm):
    """Asks for the password, if there is one. A wrong guess counts as a failed login."""

    current_password = password_field(_("Your current password"), "current-password")

    def __init__(self, request: HttpRequest, person: User, **kwargs: Any) -> None:
        super().__init__(posted(request), **kwargs)
        self.request, self.person = request, person
        if person.is_guest:
            del self.fields["current_password"]
        elif person.card_salt:
            self.fields["current_password"].help_text = _("The one on your card.")

    def clean_current_password(self) -> None:
        typed = self.cleaned_data["current_password"]
        if not authenticate(self.request, username=self.person.username, password=typed):
            raise forms.ValidationError(_("This is not your password."))


class ChangePasswordForm(ReauthenticationForm, NewPasswordForm):
    field_order = ["current_password"]


class ChangeEmailForm(ReauthenticationForm):
    email = optional_address()

    field_order = ["email"]


class NotTheUsername:
    """A password validator. Django's would also refuse those that merely share its letters."""

    def validate(self, password: str, user: User | None = None) -> None:
        if user and username_key(password.strip()) == username_key(user.username):
            raise forms.ValidationError(self.get_help_text(), code="password_is_username")

    def get_help_text(self) -> str:
        return gettext("The password cannot be the same as the username.")
