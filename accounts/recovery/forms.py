from django.utils.translation import gettext_lazy as _

from accounts.actions import change_password
from accounts.forms import AddressField, NewPasswordForm, PlainForm
from accounts.models import User


class ForgottenForm(PlainForm):
    email = AddressField(label=_("Your account’s e-mail"))


class ResetForm(NewPasswordForm):
    def __init__(self, user: User, **kwargs: object) -> None:
        super().__init__(**kwargs)
        self.person = user

    def save(self) -> User:
        change_password(self.person, self.cleaned_data["password"])
        return self.person
