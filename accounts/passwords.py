"""Our own rule among Django's password validators."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import username_key


class NotTheUsername:
    """Django's similarity rule would also refuse passwords that merely share its letters."""

    def validate(self, password: str, user: User | None = None) -> None:
        if user and username_key(password.strip()) == username_key(user.username):
            raise ValidationError(self.get_help_text(), code="password_is_username")

    def get_help_text(self) -> str:
        return _("The password cannot be the same as the username.")
