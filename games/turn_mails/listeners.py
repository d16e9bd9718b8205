from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import email_changed, person_erased
from games.turn_mails.actions import forget_other_address
from games.turn_mails.models import Subscription


@receiver(email_changed)
def after_changing_address(person: User, **kwargs: Any) -> None:
    forget_other_address(person)


@receiver(post_save, sender=User)
def after_saving(instance: User, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if not created and (update_fields is None or "email" in update_fields):
        forget_other_address(instance)


@receiver(person_erased)
def before_erasing(person: User, **kwargs: Any) -> None:
    Subscription.objects.filter(person=person).delete()
