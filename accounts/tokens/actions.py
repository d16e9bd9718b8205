"""Making, recognising and revoking tokens."""

import secrets

from django.db import transaction
from django.utils import timezone

from accounts.actions import note_visit
from accounts.limits.rate_limits import forget_caller, note_caller
from accounts.live.consumers import close_sockets
from accounts.models import User
from accounts.tokens.models import Token, digest_of

PREFIX = "tablee_"  # so that one that has leaked can be searched for


def make_token(person: User, name: str = "") -> str:
    """Returns its secret, which nothing can tell again."""
    secret = PREFIX + secrets.token_hex(24)
    Token.objects.create(person=person, name=name, digest=digest_of(secret))
    return secret


def recognise(authorization: str) -> Token | None:
    """The valid token of an `Authorization` header, with its person."""
    scheme, _space, secret = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    try:
        token = Token.objects.valid().select_related("person").get(digest=digest_of(secret.strip()))
    except Token.DoesNotExist:
        forget_caller(secret.strip())
        return None
    note_caller(secret.strip(), token.person)
    if token.used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(used_on=today)
        note_visit(token.person)
    return token


@transaction.atomic
def revoke(token: Token) -> None:
    """Its sockets are told as a browser's are of a logout, with its id for a session."""
    close_sockets(token.person_id, token.id)
    token.delete()
