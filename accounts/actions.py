"""Every change to people."""

import secrets
from pathlib import Path

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.crypto import constant_time_compare

from accounts.models import User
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
    person.is_guest = False
    person.set_password(password)
    person.save()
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
    person.is_guest, person.is_staff, person.is_superuser = False, True, True
    with transaction.atomic():
        if not opens_administration(token):
            raise PermissionDenied
        person.save()
        _token_file().unlink()
    return person
