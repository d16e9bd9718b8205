"""Every change to people."""

import secrets
from pathlib import Path

from django.conf import settings
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare

from accounts.models import USERNAME_TAKEN, User
from accounts.names import random_avatar


def admit_guest(nickname: str, avatar: str = "") -> User:
    guest = User(
        username=f"guest-{secrets.token_hex(8)}",
        display_name=nickname,
        avatar=avatar or random_avatar(),
        is_guest=True,
    )
    guest.set_unusable_password()
    guest.save()
    return guest


def register(person: User, password: str) -> User:
    """Gives an account to someone new, or to a guest, who so keeps their games."""
    person.set_password(password)
    return _save_account(person)


def _save_account(person: User) -> User:
    person.is_guest = False
    try:
        with transaction.atomic():
            person.save()
    except IntegrityError:  # someone took the name while the password was being hashed
        raise ValidationError({"username": USERNAME_TAKEN}) from None
    return person


def _token_file() -> Path:
    return Path(settings.DATA_DIR) / "administrator-token"


def _has_administrator() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def offer_administration() -> str | None:
    """The token of the link that creates the administrator, as long as there is none."""
    path = _token_file()
    if _has_administrator():
        path.unlink(missing_ok=True)
        return None
    path.touch(mode=0o600)
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(24))
    return path.read_text()


def opens_administration(token: str) -> bool:
    path = _token_file()
    offered = path.read_text() if path.exists() else ""
    return bool(offered) and constant_time_compare(token, offered) and not _has_administrator()


def create_administrator(token: str, person: User, password: str) -> User:
    person.set_password(password)  # slow, so before the transaction
    person.is_staff = person.is_superuser = True
    with transaction.atomic():
        if not opens_administration(token):
            raise PermissionDenied
        _save_account(person)
        _token_file().unlink()
    return person
