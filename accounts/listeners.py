"""What follows from a change to a person, whichever page or command made it."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.actions import forget_failed_logins
from accounts.groups.actions import hand_over
from accounts.groups.devices import announce_players, log_out_taps, logged_in_here
from accounts.live.consumers import close_sockets
from accounts.models import User
from accounts.signals import person_banned, person_erased


@receiver(user_logged_out)
def after_logout(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        close_sockets(user.pk, request.session.session_key)
        announce_players(logged_in_here(request), [])


@receiver(post_save, sender=User)
def after_saving(instance: User, created: bool, **kwargs: Any) -> None:
    # Django keeps a new password there until it is saved, and not one that it only hashed again.
    new_password = getattr(instance, "_password", None) is not None
    if new_password:
        forget_failed_logins(instance)
    if not created and (new_password or not instance.is_active):
        close_sockets(instance.pk)
    if not (created or instance.is_active or instance.is_erased):
        person_banned.send(User, person=instance)
    if instance.is_staff and not created:  # a pupil who has just been given a role, perhaps
        log_out_taps(instance)


@receiver(person_erased)
def before_erasing(person: User, **kwargs: Any) -> None:
    for membership in person.memberships.filter(leads=True):
        hand_over(membership.group, person)
