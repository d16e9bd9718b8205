from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import person_erased


@receiver(person_erased)
def forget_tokens(person: User, **kwargs: Any) -> None:
    person.tokens.all().delete()
