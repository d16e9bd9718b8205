import hashlib
from typing import Any

from django.db import models
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User, new_handle
from accounts.signals import person_erased

NAME_LENGTH = 40


def digest_of(secret: str) -> str:
    """A secret is random and long, so unlike a password it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tokens(models.QuerySet["Token"]):
    def valid(self) -> "Tokens":
        return self.filter(person__is_active=True)


class Token(models.Model):
    """Its secret is shown once, and never stored."""

    id = models.CharField(primary_key=True, max_length=32, default=new_handle, editable=False)
    person = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # none from the command line
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    used_on = models.DateField(null=True, editable=False)

    objects = Tokens.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return self.name


@receiver(person_erased)
def forget_tokens(person: User, **kwargs: Any) -> None:
    person.tokens.all().delete()
